"""The revocations that a user asks its account for. Pure: `plan_user` builds the list, `apply` stores it."""

from collections.abc import Sequence
from datetime import datetime

from sutler.credentials.ledger import Ledger
from sutler.credentials.rotation import RotationPlan
from sutler.credentials.status import Retired
from sutler.nats.auth import revocations
from sutler.nats.auth.revocations import Revocation, State
from sutler.nats.auth.user.observe import KeySnapshot, creds_in
from sutler.nats.protocol import claims, jwt, nkeys

MAX_CLOCK_SKEW = 60
"""A JWT in a Secret, which a tenant can edit, counts as issued at most this many seconds from now."""


class Requests:
    """Starts with the requests in the user's status."""

    def __init__(self, snapshot: KeySnapshot, now: datetime) -> None:
        self._snapshot, self._now, self._by_key = snapshot, int(now.timestamp()), dict[str, Revocation]()
        self.in_jwt = snapshot.revoked.revocations if snapshot.revoked else {}
        self.last_signed = int(snapshot.status.signed_at.timestamp()) if snapshot.status.signed_at else 0
        """No JWT of this user was issued later. 0 if none is known."""
        self.skipped_foreign_key = False
        for each in revocations.from_user_status(snapshot.status):
            self.add(each)

    def listed(self) -> tuple[Revocation, ...]:
        """Each request, with how far it has got."""
        distributed = bool(self._snapshot.revoked and self._snapshot.revoked.distributed)
        return tuple(
            each._replace(state=revocations.state_of(each, self.in_jwt, distributed))
            for each in self._by_key.values()
        )

    def up_to(self, key: str) -> int:
        """The time up to which this key is revoked, signed or requested. Ignores the entry for all users."""
        return max(self.in_jwt.get(key, 0), self._requested(key))

    def is_revoked(self, key: str) -> bool:
        """Whether every JWT that the user has had for this key is revoked, signed or requested."""
        return 0 < self.last_signed <= self.up_to(key)

    def may_revoke(self, key: str) -> bool:
        """Whether the key is valid and no other user's. It may come from a Secret that a tenant edited."""
        try:
            nkeys.check_public_key(key, nkeys.Role.USER)
        except nkeys.InvalidKey:
            return False
        return list(self._snapshot.owners.get(key, ())[:1]) in ([], [self._snapshot.user.key])

    def add(self, revocation: Revocation) -> None:
        if revocation.up_to > self._requested(revocation.key):
            self._by_key[revocation.key] = revocation

    def add_key(self, key: str | None) -> None:
        """Requests the revocation of every JWT of this key, unless that is done."""
        if key and not self.is_revoked(key):
            self._add_key(key)

    def add_all(self) -> None:
        """Requests the revocation of every key of the user. Status may know some, and the Secrets others."""
        snapshot, status = self._snapshot, self._snapshot.status
        keys, retired = [status.public_key], list(status.credential.previous if status.credential else ())
        for secret in snapshot.secrets:
            # Any namespace can write such a Secret, so it counts only if the account accepts its creds.
            found = creds_in(secret, snapshot.user.creds_place.key)
            if found and not self._is_rejected(found.token):
                keys.append(found.token.subject)
                retired += ledger.retired if (ledger := Ledger.read(secret.annotations)) else ()
                self.last_signed = max(
                    self.last_signed, min(found.token.issued_at, self._now + MAX_CLOCK_SKEW)
                )
        for key in filter(None, (*keys, *map(revocations.ledger_key, retired))):
            self._add_key(key)

    def add_expired(self, rotation: RotationPlan) -> RotationPlan:
        """Requests the credentials whose overlap is over. Returns the plan without those that are refused."""
        requested = {}
        for retired in _with_earlier(rotation.expired, rotation.ledger.retired):
            revocation = revocations.from_ledger(retired, self.last_signed)
            if not self.may_revoke(revocation.key):
                self.skipped_foreign_key = True
                continue
            requested[retired.id] = revocation.key
            if (
                revocations.is_narrowed(retired)
                or self._requested(revocation.key) < retired.replaced_at.timestamp()
            ):
                self.add(revocation)
        self.drop_distributed()
        return rotation.revoked([id_ for id_, key in requested.items() if key not in self._by_key])

    def drop_distributed(self) -> None:
        self._by_key = {each.key: each for each in self.listed() if each.state < State.DISTRIBUTED}

    def _requested(self, key: str) -> int:
        return self._by_key[key].up_to if key in self._by_key else -1

    def _add_key(self, key: str) -> None:
        if self._requested(key) < self.last_signed and self.may_revoke(key):
            self.add(Revocation(key, max(self._now, self.last_signed)))

    def _is_rejected(self, token: jwt.Token) -> bool:
        account = self._snapshot.revoked
        if account is None or not account.issuers:
            return False
        return token.issuer not in account.issuers or token.issued_at <= claims.revoked_until(
            self.in_jwt, token.subject
        )


def _with_earlier(expired: Sequence[Retired], retired: Sequence[Retired]) -> list[Retired]:
    """Adds all that is older than an expired, narrowed credential: those have the removed permissions too."""
    ends = [index for index, each in enumerate(retired) if each in expired and revocations.is_narrowed(each)]
    return [each for index, each in enumerate(retired) if each in expired or index < max(ends, default=0)]
