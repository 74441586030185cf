"""Looks up an account's users through one index, so that no reconcile scans them all."""

from collections.abc import Iterator

from sutler.kube.resource import Key
from sutler.nats import labels
from sutler.nats.api.account import AnyAccount
from sutler.nats.api.user import NatsUser
from sutler.nats.auth import revocations
from sutler.nats.auth.revocations import Revocation
from sutler.nats.auth.views import is_finalized, key_of
from sutler.runtime.reader import Reader


class UserIndex:
    def __init__(self, reader: Reader, kind: str, account: Key) -> None:
        self._reader, self._account = reader, f"{kind}/{account}"

    @classmethod
    def of(cls, reader: Reader, account: AnyAccount) -> "UserIndex":
        return cls(reader, account.resource.kind, account.key)

    @classmethod
    def of_user(cls, reader: Reader, user: NatsUser) -> "UserIndex":
        return cls(reader, user.spec.account_ref.kind, user.account)

    def requests(self) -> list[Revocation]:
        found = self._reader.find(NatsUser, _requests, _index, f"revoking {self._account}")
        return [request for requests in found for request in requests]

    def owners(self, key: str, *, watch: bool = True) -> list[Key]:
        """The users whose current key this is, oldest first. A key that several have is always watched."""
        value = f"{key} {self._account}"
        if not watch and len(entries := self._reader.env.cache.store(NatsUser).find(_index, value)) < 2:
            return [entry.key for entry in entries]
        return [user for _, user in sorted(self._reader.find(NatsUser, _age, _index, value))]

    def former_owners(self, key: str) -> list[Key]:
        """The users that had this key, and have yet to see it revoked."""
        return self._reader.find(NatsUser, key_of, _index, f"had {key} {self._account}")

    # These two are not watched: each change to a user would cost its account a reconcile.

    def any_signed_by(self, key: str) -> bool:
        return self._reader.env.cache.store(NatsUser).has(_index, f"by {key} {self._account}")

    def keys(self) -> dict[str, int]:
        """Every key that a user has or is retiring, with the latest time that a JWT of it can bear."""
        found = {}
        for entry in self._reader.env.cache.store(NatsUser).find(_index, self._account):
            user: NatsUser = entry.parse()
            if is_finalized(user, labels.USER_FINALIZER):
                continue
            signed = int(user.status.signed_at.timestamp()) if user.status.signed_at else 0
            found.update(dict.fromkeys(filter(None, (user.status.public_key, *_former_keys(user))), signed))
        return found


def _former_keys(user: NatsUser) -> set[str]:
    overlapping = user.status.credential.previous if user.status.credential else ()
    return {each.public_key for each in user.status.replaced_keys} | {
        revocations.ledger_key(each) for each in overlapping
    }


def _index(user: NatsUser) -> Iterator[str]:
    status, reference = user.status, user.spec.account_ref
    account = f"{reference.kind}/{reference.key(user.namespace)}"
    yield account
    if status.public_key:
        yield f"{status.public_key} {account}"
        yield f"by {status.signed_by} {account}"
    if status.replaced_keys or status.revoking:
        yield f"revoking {account}"
    yield from (f"had {key} {account}" for key in _former_keys(user))


def _requests(user: NatsUser) -> list[Revocation]:
    return revocations.from_user_status(user.status, client_held=bool(user.spec.public_key))


def _age(user: NatsUser) -> tuple[float, Key]:
    created = user.metadata.creation_timestamp
    return created.timestamp() if created else 0, user.key
