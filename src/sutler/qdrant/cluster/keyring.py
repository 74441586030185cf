"""The keys that the pods accept, and the steps by which the API key changes.

    key A  ->  A signs, B is coming  ->  B signs, A is going  ->  key B

Each arrow waits until every running pod has what the step before wrote. The state is one Secret.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

from sutler.qdrant.marks import API_KEY, READ_ONLY_KEY, bare
from sutler.qdrant.protocol import tokens

NEXT_KEY, PREVIOUS_KEY, FILE = "next-api-key", "previous-api-key", "local.yaml"


@dataclass(frozen=True)
class Keyring:
    """An empty key is no key."""

    current: str = field(default="", repr=False)
    """What tokens are signed with."""
    read_only: str = field(default="", repr=False)
    coming: str | None = field(default=None, repr=False)
    going: str | None = field(default=None, repr=False)
    going_since: datetime | None = None

    @classmethod
    def stored(cls, data: Mapping[str, bytes], going_since: datetime | None) -> Self:
        text = {name: bare(value).decode(errors="replace") for name, value in data.items()}
        keys = text.get(API_KEY, ""), text.get(READ_ONLY_KEY, ""), text.get(NEXT_KEY), text.get(PREVIOUS_KEY)
        return cls(*keys, going_since)

    def fingerprints(self) -> frozenset[str]:
        """Those of the keys whose tokens the pods may accept."""
        keys = (self.current, self.coming, self.going)
        return frozenset(tokens.fingerprint(key.encode()) for key in keys if key)

    def settings(self, two_keys: bool) -> dict[str, str]:
        """Qdrant's `service` settings. `two_keys` says whether its version has `alt_api_key`."""
        first, second = self.current, self.coming or self.going
        if self.coming is not None and not (two_keys and self.coming):
            first, second = self.coming, None
        keys = {"api_key": first, "alt_api_key": two_keys and second, "read_only_api_key": self.read_only}
        return {name: key for name, key in keys.items() if key}

    def data(self, two_keys: bool) -> dict[str, str]:
        """Empty when there is no key at all."""
        held = {
            API_KEY: self.current or None,
            READ_ONLY_KEY: self.read_only or None,
            NEXT_KEY: self.coming,
            PREVIOUS_KEY: self.going,
        }
        data = {name: key for name, key in held.items() if key is not None}
        return data and data | {FILE: json.dumps({"service": self.settings(two_keys)}, ensure_ascii=False)}

    def checksum(self, two_keys: bool, peers_authenticate: bool) -> str:
        """Pods restart when it changes. Which key comes first matters only where peers check each other."""
        settings = self.settings(two_keys)
        keys = [settings.get("api_key", ""), settings.get("alt_api_key", "")]
        text = json.dumps([keys if peers_authenticate and all(keys) else sorted(keys), self.read_only])
        return hashlib.sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class Situation:
    two_keys: bool
    pods_run: bool
    rolled_out: bool
    """Every running pod has the keyring as it stands."""
    overlap_over: bool
    now: datetime


def advance(ring: Keyring, wanted: str, seen: Situation) -> Keyring:
    """One step towards `wanted` being the only key."""
    if ring.going is not None:
        if wanted == ring.going:  # the change was taken back, and the pods still have both
            return replace(ring, current=wanted, going=ring.current, going_since=seen.now)
        done = not seen.two_keys or (seen.rolled_out and seen.overlap_over)
        return replace(ring, going=None, going_since=None) if done else ring
    if wanted == ring.current or not ring.current or (ring.coming is None and not seen.pods_run):
        return replace(ring, current=wanted, coming=None)
    if ring.coming != wanted or not seen.rolled_out:
        return replace(ring, coming=wanted)
    if seen.two_keys and wanted:
        return replace(ring, current=wanted, coming=None, going=ring.current, going_since=seen.now)
    return replace(ring, current=wanted, coming=None)
