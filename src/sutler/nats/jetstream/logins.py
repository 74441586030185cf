"""The copies of the logins that streams, buckets and consumers are to be deleted with."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress

from pydantic import ValidationError

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.resource import Json, Key
from sutler.kube.store import Entry
from sutler.nats.connection.logins import KeptLogins
from sutler.nats.jetstream.objects import Managed
from sutler.nats.jetstream.observe import KINDS
from sutler.nats.jetstream.remote import Remote
from sutler.nats.labels import LOGIN_CONNECTION
from sutler.nats.protocol.client import Endpoint
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment


def secret_name(connection: Key, account: str | None) -> str:
    """Names the copy. Each account has its own, since a connection's creds may change to another account."""
    return "nats-login-" + hashlib.sha256(f"{connection}/{account or ''}".encode()).hexdigest()[:20]


class Logins(KeptLogins):
    """Shared by the four kinds: `env.shared(Logins)`. A copy goes with the last resource that needs it."""

    def __init__(self, env: Environment) -> None:
        super().__init__(env, "nats-login", KINDS)
        self._written_for: dict[str, tuple[type[Managed], Key]] = {}

    async def keep(self, ctx: Context[Managed], remote: Remote) -> None:
        connection = remote.address.connection
        name = secret_name(connection, remote.account)
        self._written_for[name] = type(ctx.obj), ctx.obj.key
        await self._write(ctx, name, {LOGIN_CONNECTION: str(connection)}, remote.api.client.endpoint)

    async def find(self, connection: Key, account: str | None) -> list[Endpoint]:
        """The login to this account, or with None every login that the connection has had."""
        copies = self._env.cache.store(SECRET_METADATA).find(_index, (self._env.namespace, connection))
        return await self._read(
            [copy for copy in copies if not account or copy.key.name == secret_name(connection, account)]
        )

    async def _sweep(self) -> None:
        for copy in self._env.cache.store(SECRET_METADATA).find(_index, self._env.namespace):
            if not self._is_needed(copy):
                await self._env.kube.delete(SECRETS, copy.key, version=copy.version)
                self._written_for.pop(copy.key.name, None)

    def _is_needed(self, copy: Entry) -> bool:
        cache, connection = self._env.cache, copy.view(_connection)
        if connection is None or not cache.covers(connection.namespace):
            return True
        if any(cache.store(kind).has(_deletes_through, connection) for kind in KINDS):
            return True
        # A consumer that borrows its stream's connection names it only once its status is written.
        if (writer := self._written_for.get(copy.key.name)) and (
            entry := cache.store(writer[0]).get(writer[1])
        ):
            with suppress(ValidationError):
                return entry.view(_is_new)
        return False


def _connection(secret: Json) -> Key | None:
    namespace, _, name = secret["metadata"].get("annotations", {}).get(LOGIN_CONNECTION, "").partition("/")
    return Key(namespace, name) if name else None


def _index(secret: Json) -> Iterator[object]:
    if connection := _connection(secret):
        yield secret["metadata"]["namespace"]
        yield secret["metadata"]["namespace"], connection


def _deletes_through(resource: Managed) -> Iterator[Key]:
    ownership = resource.status.ownership
    reference = resource.spec.connection_ref or (ownership and ownership.connection)
    if reference and resource.spec.deletion_policy == "Delete":
        yield reference.key(resource.namespace)


def _is_new(resource: Managed) -> bool:
    ownership = resource.status.ownership
    return resource.spec.deletion_policy == "Delete" and not (ownership and ownership.connection)
