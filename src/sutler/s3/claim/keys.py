"""A claim's stored access keys, and the rules for choosing and expiring them."""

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
"""On a claim, each new value asks for a rotation. On a key, it is the value that it was issued for."""
EARLIER_REQUESTS = "broker.stowage.io/rotated-before"
"""On a key: digests of the values that were handled before that one."""


@dataclass(frozen=True)
class AccessKey:
    credential: Credential
    generation: int
    rotated_for: str | None = None
    stored: Secret | None = None
    earlier_requests: tuple[str, ...] = ()

    @classmethod
    def read(cls, secret: Secret) -> Self:
        """Raises Unusable."""
        written = secret.labels.get(contract.GENERATION, "")
        generation = int(written) if written.isdecimal() else 0
        before = tuple(secret.annotations.get(EARLIER_REQUESTS, "").split())
        return cls(Credential.read(secret), generation, secret.annotations.get(ROTATE), secret, before)

    def is_due(self, request: str | None) -> bool:
        """Whether this value of ROTATE is new. An old one that git puts back does not count."""
        if request is None or request == self.rotated_for:
            return False
        return request_digest(request) not in self.earlier_requests

    def successor(self, credential: Credential, request: str | None) -> "AccessKey":
        rotated_for, before = self.rotated_for, self.earlier_requests
        if self.is_due(request):
            before = (*before, request_digest(rotated_for))[-MAX_EARLIER_REQUESTS:] if rotated_for else before
            rotated_for = request
        return AccessKey(credential, self.generation + 1, rotated_for, None, before)

    def annotations(self) -> dict[str, str]:
        requests = {ROTATE: self.rotated_for, EARLIER_REQUESTS: " ".join(self.earlier_requests)}
        return self.credential.annotations() | {name: value for name, value in requests.items() if value}

    @property
    def id(self) -> str:
        return self.credential.access_key_id

    @property
    def bucket(self) -> str:
        return self.credential.scopes[0].bucket


def random_pair() -> tuple[str, str]:
    return f"AKIA{base64.b32encode(secrets.token_bytes(10)).decode()}", secrets.token_urlsafe(30)


def without_expiry(keys: Iterable[AccessKey], retired: Collection[str]) -> list[AccessKey]:
    return [key for key in keys if key.credential.expires_at is None and key.id not in retired]


def newest(keys: Iterable[AccessKey], delivered: str | None) -> AccessKey | None:
    """Returns the key to deliver. If the application has an older one, a rotation was interrupted."""
    return max(keys, key=lambda key: (key.generation, key.id == delivered), default=None)


def expiry_times(
    earlier: Sequence[AccessKey], ledger: Mapping[str, datetime], now: datetime, overlap: timedelta
) -> dict[str, datetime]:
    """Returns when each earlier key expires. The proxy enforces that, even while the operator is down.

    Tenants can edit the ledger. So it never revives a key, and a key that it omits still expires.
    """
    ends = {}
    for position, key in enumerate(sorted(earlier, key=lambda key: -key.generation)):
        expires_at = key.credential.expires_at
        if position >= MAX_OVERLAPPING or (expires_at and expires_at <= now):
            ends[key.id] = now
        else:
            ends[key.id] = ledger.get(key.id) or expires_at or now.replace(microsecond=0) + overlap
    return ends
