"""The stored keys of a claim or a BucketAccess, and the rules for choosing and expiring them."""

import base64
import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Self

from sutler.credentials.ledger import MAX_EARLIER_REQUESTS, MAX_OVERLAPPING
from sutler.credentials.rotation import Cause, RotationPlan, RotationSnapshot, plan_rotation
from sutler.credentials.status import request_digest
from sutler.runtime.secrets import Secret
from sutler.s3 import contract
from sutler.s3.api.access import BucketAccessStatus
from sutler.s3.api.claim import BucketClaimStatus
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


@dataclass
class StoredKeys:
    """The Secrets in the proxy's namespace that are labelled with a resource's name."""

    keys: list[AccessKey] = field(default_factory=list)
    binding: Secret | None = None
    """The one that allows anonymous access."""
    cors: Secret | None = None
    leftovers: list[Secret] = field(default_factory=list)
    """Unusable, or left by an earlier resource of the same name."""
    names: set[str] = field(default_factory=set)
    """The names of all of them."""


@dataclass(frozen=True)
class KeyPlan:
    stored: StoredKeys
    due: RotationPlan
    """Before any step. `revoked` and `issued` are the same plan after each step."""
    revoked: RotationPlan
    issued: RotationPlan
    delete_all: bool
    expired: tuple[AccessKey, ...]
    kept: tuple[AccessKey, ...]
    current: AccessKey | None
    """The kept key that goes into the application's Secret. None asks for a new one."""
    request: str | None = None


def plan_keys(
    rotation: RotationSnapshot,
    stored: StoredKeys,
    status: BucketClaimStatus | BucketAccessStatus,
    request: str | None,
    now: datetime,
) -> KeyPlan:
    """`request` is the value of ROTATE on a claim."""
    delivered = status.access_key_id
    if secret := rotation.secret:
        delivered = secret.data.get("AWS_ACCESS_KEY_ID", b"").decode(errors="replace")
    due = plan_rotation(rotation, now, delivered)
    # Once the revocation is on record, a stored key can only be its replacement, not yet delivered.
    on_record = rotation.ledger.ended_at or (status.credential and status.credential.ended_at)
    delete_all = due.revokes_all and not on_record
    keys, expired = [] if delete_all else stored.keys, [each.id for each in due.expired]
    revoked, kept = due.revoked(expired), tuple(key for key in keys if key.id not in expired)

    candidates = without_expiry(kept, {each.id for each in revoked.ledger.retired})
    in_use = next((key for key in candidates if key.id == delivered), None)
    current, issued = newest(candidates, delivered), revoked
    interrupted = current is not in_use and (in_use is not None or revoked.cause is Cause.ENDED)
    if current is None or (not interrupted and (revoked.cause or current.is_due(request))):
        current, issued = None, revoked.issued(current.id if current else None)
    elif interrupted or revoked.first:
        issued = revoked.issued(in_use.id if interrupted and in_use else None)
    to_delete = tuple(key for id_ in expired for key in keys if key.id == id_)
    return KeyPlan(stored, due, revoked, issued, delete_all, to_delete, kept, current, request)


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
