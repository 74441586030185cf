"""Copies of the logins that objects are to be deleted with, in Sutler's own namespace.

A NatsConnection and its Secrets may go before the objects that use it. In a terminating namespace they do.
"""

import asyncio
import hashlib
from collections.abc import Iterator
from contextlib import suppress
from weakref import WeakValueDictionary

import msgspec
import structlog
from pydantic import ValidationError

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.errors import KubeError
from sutler.kube.resource import Json, Key
from sutler.kube.store import Entry
from sutler.nats.jetstream.objects import Managed
from sutler.nats.jetstream.observe import KINDS
from sutler.nats.jetstream.remote import Remote
from sutler.nats.labels import LOGIN_CONNECTION, RECORD
from sutler.nats.protocol import creds
from sutler.nats.protocol.client import Endpoint
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.rbac import READS_SECRETS, allow
from sutler.runtime.secrets import Secret

LOGIN_RBAC = (READS_SECRETS, allow(SECRETS, "create", "patch", "delete", own_namespace=True))
LABELS = {RECORD: "nats-login"}

_SWEEP_PAUSE = 1

log = structlog.get_logger()


class _Servers(msgspec.Struct, frozen=True):
    urls: tuple[str, ...]
    require_tls: bool
    handshake_first: bool


def secret_name(connection: Key, account: str | None) -> str:
    """Names the copy. Each account has its own, since a connection's creds may change to another account."""
    return "nats-login-" + hashlib.sha256(f"{connection}/{account or ''}".encode()).hexdigest()[:20]


def encode(endpoint: Endpoint) -> dict[str, bytes]:
    servers = _Servers(endpoint.servers, endpoint.require_tls, endpoint.handshake_first)
    optional = {"user.creds": endpoint.creds and endpoint.creds.render(), "ca.crt": endpoint.ca}
    return {"servers": msgspec.json.encode(servers)} | {
        key: text.encode() for key, text in optional.items() if text
    }


def decode(secret: Secret) -> Endpoint | None:
    try:
        servers = msgspec.json.decode(secret.data.get("servers", b""), type=_Servers)
        login = creds.parse(secret.data["user.creds"]) if "user.creds" in secret.data else None
    except (msgspec.DecodeError, creds.InvalidCreds):
        return None
    ca = secret.data.get("ca.crt", b"").decode() or None
    return Endpoint(servers.urls, login, ca, servers.require_tls, handshake_first=servers.handshake_first)


class Logins:
    """Shared by the four kinds: `env.shared(Logins)`. A copy goes with the last resource that needs it."""

    def __init__(self, env: Environment) -> None:
        self._env = env
        self._writing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._written_for: dict[str, tuple[type[Managed], Key]] = {}
        self._changed = asyncio.Event()
        for kind in KINDS:
            env.cache.store(kind).listeners.append(lambda _old, _new: self._changed.set())
        self._sweeps = asyncio.create_task(self._run())

    async def keep(self, ctx: Context[Managed], remote: Remote) -> None:
        connection, data = remote.address.connection, encode(remote.api.client.endpoint)
        key = Key(self._env.namespace, secret_name(connection, remote.account))
        ctx.view(SECRET_METADATA, _exists, key.name, key.namespace)
        async with self._writing.setdefault(key.name, asyncio.Lock()):
            known = await self._env.secrets.get(key)
            if known and known.data == data:
                return
            metadata = {
                "name": key.name,
                "namespace": key.namespace,
                "labels": LABELS,
                "annotations": {LOGIN_CONNECTION: str(connection)},
            }
            self._written_for[key.name] = type(ctx.obj), ctx.obj.key
            self._env.secrets.remember(await ctx.kube.apply(SECRETS, Secret(metadata, data).manifest()))

    async def find(self, connection: Key, account: str | None) -> list[Endpoint]:
        """The login to this account, or with None every login that the connection has had."""
        copies = self._env.cache.store(SECRET_METADATA).find(_index, (self._env.namespace, connection))
        wanted = [copy for copy in copies if not account or copy.key.name == secret_name(connection, account)]
        secrets = [await self._env.secrets.get(copy.key) for copy in wanted]
        return [endpoint for secret in secrets if secret and (endpoint := decode(secret))]

    async def close(self) -> None:
        self._sweeps.cancel()
        await asyncio.wait([self._sweeps])

    async def _run(self) -> None:
        structlog.contextvars.clear_contextvars()  # those of the pass that happened to start it
        while True:
            self._changed.clear()
            try:
                await self._sweep()
            except KubeError as error:
                log.debug("cannot remove an unused login", cause=str(error))
                self._changed.set()
            await self._changed.wait()
            await self._env.clock.sleep(_SWEEP_PAUSE)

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


def _exists(secret: Json) -> bool:
    return True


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
