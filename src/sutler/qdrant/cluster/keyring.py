"""The keys that the pods accept, and the steps by which the API key changes.

    key A  ->  A signs, B is next  ->  B signs, A is previous  ->  key B

Each arrow waits until every running pod has what the step before wrote. The state is one Secret.
"""

import hashlib
import json
from codecs import BOM_UTF8
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

from sutler.qdrant.protocol import tokens

API_KEY, READ_ONLY_KEY = "api-key", "read-only-api-key"
NEXT_KEY, PREVIOUS_KEY, FILE = "next-api-key", "previous-api-key", "local.yaml"


def strip_key(key: bytes) -> bytes:
    """Returns a key as the pods have it, without the whitespace or BOM that an editor or `echo` adds.

    Helm's chart loses that on its way through YAML. It must go, since peers send each other the key in a
    header, and Qdrant panics on a line end there.
    """
    return key.removeprefix(BOM_UTF8).strip()


@dataclass(frozen=True)
class Keyring:
    """An empty key is no key."""

    current: str = field(default="", repr=False)
    """What tokens are signed with."""
    read_only: str = field(default="", repr=False)
    next: str | None = field(default=None, repr=False)
    previous: str | None = field(default=None, repr=False)
    previous_since: datetime | None = None

    @classmethod
    def stored(cls, data: Mapping[str, bytes], previous_since: datetime | None) -> Self:
        text = {name: strip_key(value).decode(errors="replace") for name, value in data.items()}
        keys = text.get(API_KEY, ""), text.get(READ_ONLY_KEY, ""), text.get(NEXT_KEY), text.get(PREVIOUS_KEY)
        return cls(*keys, previous_since)

    def fingerprints(self) -> frozenset[str]:
        """Those of the keys whose tokens the pods may accept."""
        keys = (self.current, self.next, self.previous)
        return frozenset(tokens.fingerprint(key.encode()) for key in keys if key)

    def settings(self, two_keys: bool) -> dict[str, str]:
        """Qdrant's `service` settings. `two_keys` says whether its version has `alt_api_key`."""
        first, second = self.current, self.next or self.previous
        if self.next is not None and not (two_keys and self.next):
            first, second = self.next, None
        keys = {"api_key": first, "alt_api_key": two_keys and second, "read_only_api_key": self.read_only}
        return {name: key for name, key in keys.items() if key}

    def data(self, two_keys: bool) -> dict[str, str]:
        """Empty when there is no key at all."""
        held = {
            API_KEY: self.current or None,
            READ_ONLY_KEY: self.read_only or None,
            NEXT_KEY: self.next,
            PREVIOUS_KEY: self.previous,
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
class KeySnapshot:
    two_keys: bool
    pods_run: bool
    rolled_out: bool
    """Every running pod has the keyring as it stands."""
    overlap_over: bool
    now: datetime


def advance(ring: Keyring, wanted: str, snapshot: KeySnapshot) -> Keyring:
    """Returns the keyring after one step towards `wanted` as its only key."""
    if ring.previous is not None:
        if wanted == ring.previous:  # the change was taken back, and the pods still have both
            return replace(ring, current=wanted, previous=ring.current, previous_since=snapshot.now)
        done = not snapshot.two_keys or (snapshot.rolled_out and snapshot.overlap_over)
        return replace(ring, previous=None, previous_since=None) if done else ring
    if wanted == ring.current or not ring.current or (ring.next is None and not snapshot.pods_run):
        return replace(ring, current=wanted, next=None)
    if ring.next != wanted or not snapshot.rolled_out:
        return replace(ring, next=wanted)
    if snapshot.two_keys and wanted:
        return replace(ring, current=wanted, next=None, previous=ring.current, previous_since=snapshot.now)
    return replace(ring, current=wanted, next=None)
