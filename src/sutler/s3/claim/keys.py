"""A claim's keys, and the pure decisions about them."""

import base64
import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from sutler.credentials.ledger import MAX_EARLIER_REQUESTS, MAX_OVERLAPPING
from sutler.credentials.status import request_digest
from sutler.runtime.secrets import Secret
from sutler.s3 import contract
from sutler.s3.contract import Credential

ROTATE = "broker.stowage.io/rotate"
"""On a claim, each new value asks for a rotation. On a key, it is the value that the key answered."""
EARLIER_REQUESTS = "broker.stowage.io/rotated-before"
"""On a key: digests of the values that were answered before that one."""


@dataclass(frozen=True)
class AccessKey:
    credential: Credential
    generation: int
    answered: str | None = None
    stored: Secret | None = None
    answered_before: tuple[str, ...] = ()

    @classmethod
    def read(cls, secret: Secret) -> Self:
        """Raises Unusable."""
        written = secret.labels.get(contract.GENERATION, "")
        generation = int(written) if written.isdecimal() else 0
        before = tuple(secret.annotations.get(EARLIER_REQUESTS, "").split())
        return cls(Credential.read(secret), generation, secret.annotations.get(ROTATE), secret, before)

    def is_due(self, request: str | None) -> bool:
        """Each value acts once, also one that git puts back."""
        if request is None or request == self.answered:
            return False
        return request_digest(request) not in self.answered_before

    def followed_by(self, credential: Credential, generation: int, request: str | None) -> "AccessKey":
        answered, before = self.answered, self.answered_before
        if self.is_due(request):
            before = (*before, request_digest(answered))[-MAX_EARLIER_REQUESTS:] if answered else before
            answered = request
        return AccessKey(credential, generation, answered, None, before)

    def annotations(self) -> dict[str, str]:
        requests = {ROTATE: self.answered, EARLIER_REQUESTS: " ".join(self.answered_before)}
        return self.credential.annotations() | {name: value for name, value in requests.items() if value}

    @property
    def id(self) -> str:
        return self.credential.access_key_id

    @property
    def bucket(self) -> str:
        return self.credential.scopes[0].bucket


def random_pair() -> tuple[str, str]:
    return f"AKIA{base64.b32encode(secrets.token_bytes(10)).decode()}", secrets.token_urlsafe(30)


def open_ended(keys: Iterable[AccessKey], retired: Collection[str]) -> list[AccessKey]:
    return [key for key in keys if key.credential.expires_at is None and key.id not in retired]


def newest(keys: Iterable[AccessKey], delivered: str | None) -> AccessKey | None:
    """The key that the application is to have. If it has an older one, a rotation was cut short."""
    return max(keys, key=lambda key: (key.generation, key.id == delivered), default=None)


def endings(
    earlier: Sequence[AccessKey], ledger: Mapping[str, datetime], now: datetime, overlap: timedelta
) -> dict[str, datetime]:
    """When each key but the current one ends. The proxy enforces this, with or without the operator.

    Tenants can edit the ledger. So it never revives a key, and one that it leaves out ends all the same.
    """
    ends = {}
    for position, key in enumerate(sorted(earlier, key=lambda key: -key.generation)):
        stamped = key.credential.expires_at
        if position >= MAX_OVERLAPPING or (stamped and stamped <= now):
            ends[key.id] = now
        else:
            ends[key.id] = ledger.get(key.id) or stamped or now.replace(microsecond=0) + overlap
    return ends
