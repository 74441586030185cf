"""A user's side of revocation: it lists keys in its status, and its account signs them in."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from sutler.credentials.status import Retired
from sutler.nats.api.account import ACCOUNT_KINDS
from sutler.nats.api.user import NatsUser, VoidKey
from sutler.nats.auth import views
from sutler.nats.auth.user_index import NARROWED, UserIndex
from sutler.nats.protocol import claims, jwt, nkeys
from sutler.runtime.context import Context

UserContext = Context[NatsUser]


def narrowed_id(token: jwt.Token) -> str:
    return f"{token.subject}{NARROWED}{token.issued_at}"


def with_earlier(expired: Sequence[Retired], retired: Sequence[Retired]) -> list[Retired]:
    """Rights that were taken away must not live on in an older credential with a longer overlap."""
    ended = [position for position, each in enumerate(retired) if each in expired and NARROWED in each.id]
    return [
        each for position, each in enumerate(retired) if each in expired or position < max(ended, default=0)
    ]


class Revoker:
    def __init__(self, ctx: UserContext) -> None:
        self._ctx, self._status = ctx, ctx.status
        reference = ctx.obj.spec.account_ref
        self.kind, self.account = ACCOUNT_KINDS[reference.kind], reference.key(ctx.obj.namespace)
        self._members = UserIndex.beside(ctx, ctx.obj)

    @property
    def requests(self) -> list[VoidKey]:
        return list(filter(None, (*self._status.replaced_keys, self._status.revoking)))

    def enforcement(self) -> views.RevocationView | None:
        """Wakes the user on each new JWT of its account, so it is only for one that waits."""
        return self._ctx.view(self.kind, views.revocation_view, self.account.name, self.account.namespace)

    def void_until(self, key: str) -> tuple[int, int]:
        """Up to when JWTs are void, or about to be: those of this key, and those of all users."""
        account = self._untracked()
        revoked = account.revocations if account else {}
        asked = (int(each.at.timestamp()) for each in self.requests if each.public_key == key)
        return max([revoked.get(key, 0), *asked]), revoked.get(claims.ALL_USERS, 0)

    def revoked_until(self, key: str) -> int:
        """Up to when the account has signed this key's JWTs away."""
        account = self._untracked()
        return claims.revoked_until(account.revocations, key) if account else 0

    def is_worthless(self, token: jwt.Token) -> bool:
        """Whether the account is known to refuse this JWT."""
        account = self._untracked()
        if account is None or not account.issuers:
            return False
        revoked = token.issued_at <= claims.revoked_until(account.revocations, token.subject)
        return revoked or token.issuer not in account.issuers

    def rival(self, key: str) -> str | None:
        """Another user that has the better claim to this key."""
        own, holders = self._ctx.obj.key, self._members.holding(key)
        others = holders[: holders.index(own)] if own in holders else holders + self._members.retiring(key)
        return next((f"NatsUser {other}" for other in others if other != own), None)

    def is_ours(self, key: str) -> bool:
        """Whether a key from a Secret, which a tenant can edit, may be revoked on this user's word."""
        try:
            nkeys.check_public_key(key, nkeys.Role.USER)
        except nkeys.InvalidKey:
            return False
        return self._members.holding(key)[:1] in ([], [self._ctx.obj.key])

    def request(self, key: str, at: datetime) -> None:
        status, at = self._status, at.replace(microsecond=0)
        if any(each.public_key == key and each.at >= at for each in self.requests):
            return
        if key == status.public_key:
            if status.revoking and status.revoking.public_key != key:
                status.replaced_keys = [*status.replaced_keys, status.revoking]
            status.revoking = VoidKey(public_key=key, at=at)
        else:
            others = [each for each in status.replaced_keys if each.public_key != key]
            status.replaced_keys = [*others, VoidKey(public_key=key, at=at)]

    def request_all(self, key: str) -> None:
        """Every JWT that this user has had for the key."""
        latest = self._status.signed_at
        if not any(each.public_key == key and (not latest or each.at >= latest) for each in self.requests):
            self.request(key, max(self._ctx.now, latest or self._ctx.now))

    def settle(self, due: Iterable[Retired] = ()) -> list[str]:
        """Asks for these to be revoked, and drops what servers now refuse. Returns the ids that are done."""
        keys = {each.id: self._request_retired(each) for each in due}
        if not self.requests:
            return []
        found, status = self.enforcement(), self._status
        if found and found.distributed:
            status.replaced_keys = [e for e in status.replaced_keys if not found.covers(e.public_key, e.at)]
            if status.revoking and found.covers(status.revoking.public_key, status.revoking.at):
                status.revoking = None
        waiting = {each.public_key for each in self.requests}
        return [id_ for id_, key in keys.items() if key and key not in waiting]

    def _untracked(self) -> views.RevocationView | None:
        entry = self._ctx.env.cache.store(self.kind).get(self.account)
        return entry.view(views.revocation_view) if entry else None

    def _request_retired(self, retired: Retired) -> str | None:
        key, _, issued = retired.id.partition(NARROWED)
        if not self.is_ours(key):
            self._ctx.event(
                "NotRevoked", "the ledger names a key that is not this user's to revoke", warning=True
            )
            return None
        latest = max(retired.replaced_at, self._status.signed_at or retired.replaced_at)
        if issued.isdecimal() and len(issued) <= 10:
            self.request(key, min(datetime.fromtimestamp(int(issued), UTC), latest))
        elif all(each.public_key != key or each.at < retired.replaced_at for each in self.requests):
            self.request(key, latest)
        return key
