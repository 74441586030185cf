"""An account's users, found through one index, so that no pass looks at users that do not concern it."""

from collections.abc import Iterator
from typing import NamedTuple

from sutler.kube.resource import Key
from sutler.nats.api.account import AnyAccount
from sutler.nats.api.user import FINALIZER, NatsUser
from sutler.nats.auth.views import is_released, key_of
from sutler.runtime.reader import Reader

NARROWED = "@"
"""A retired credential's id is its user key. After narrowing, this and its time of issue follow."""


class Request(NamedTuple):
    """A user's wish for a revocation."""

    key: str
    at: int
    client_held: bool


class UserIndex:
    def __init__(self, reader: Reader, kind: str, account: Key) -> None:
        self._reader, self._account = reader, f"{kind}/{account}"

    @classmethod
    def of(cls, reader: Reader, account: AnyAccount) -> "UserIndex":
        return cls(reader, account.resource.kind, account.key)

    @classmethod
    def beside(cls, reader: Reader, user: NatsUser) -> "UserIndex":
        return cls(reader, user.spec.account_ref.kind, user.spec.account_ref.key(user.namespace))

    def requests(self) -> list[Request]:
        found = self._reader.find(NatsUser, _requests, _index, f"revoking {self._account}")
        return [request for requests in found for request in requests]

    def holding(self, key: str) -> list[Key]:
        """The users whose current key this is, oldest first."""
        return [
            user for _, user in sorted(self._reader.find(NatsUser, _age, _index, f"{key} {self._account}"))
        ]

    def retiring(self, key: str) -> list[Key]:
        """The users that had this key, and have yet to see it revoked."""
        return self._reader.find(NatsUser, key_of, _index, f"had {key} {self._account}")

    # These two are not tracked: each user's change would cost its account a pass.

    def any_signed_by(self, key: str) -> bool:
        return self._reader.env.cache.store(NatsUser).has(_index, f"by {key} {self._account}")

    def keys(self) -> dict[str, int]:
        """Every key that a user has or is retiring, with the latest time that a JWT of it can bear."""
        found = {}
        for entry in self._reader.env.cache.store(NatsUser).find(_index, self._account):
            user: NatsUser = entry.parse()
            if is_released(user, FINALIZER):
                continue
            signed = int(user.status.signed_at.timestamp()) if user.status.signed_at else 0
            found.update(dict.fromkeys(filter(None, (user.status.public_key, *_former_keys(user))), signed))
        return found


def _former_keys(user: NatsUser) -> set[str]:
    overlapping = user.status.credential.previous if user.status.credential else ()
    return {each.public_key for each in user.status.replaced_keys} | {
        each.id.partition(NARROWED)[0] for each in overlapping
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


def _requests(user: NatsUser) -> tuple[Request, ...]:
    wanted = filter(None, (*user.status.replaced_keys, user.status.revoking))
    return tuple(
        Request(each.public_key, int(each.at.timestamp()), bool(user.spec.public_key)) for each in wanted
    )


def _age(user: NatsUser) -> tuple[float, Key]:
    created = user.metadata.creation_timestamp
    return created.timestamp() if created else 0, user.key
