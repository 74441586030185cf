"""Copies of NatsConnections' logins, in Sutler's own namespace.

A NatsConnection and its Secrets may go before the resources whose deletion needs it. In a terminating
namespace they do.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any
from weakref import WeakValueDictionary

import msgspec
import structlog

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.errors import KubeError
from sutler.kube.model import Kind
from sutler.kube.resource import Json, Key
from sutler.kube.store import Entry
from sutler.nats.labels import RECORD
from sutler.nats.protocol import creds
from sutler.nats.protocol.client import Endpoint
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.rbac import READS_SECRETS, allow
from sutler.runtime.secrets import Secret

LOGIN_RBAC = (READS_SECRETS, allow(SECRETS, "create", "patch", "delete", own_namespace=True))

_SWEEP_PAUSE = 1

log = structlog.get_logger()


class _Servers(msgspec.Struct, frozen=True):
    urls: tuple[str, ...]
    require_tls: bool
    handshake_first: bool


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


class KeptLogins(ABC):
    """Writes and reads copies. After a resource of `kinds` changes, it deletes those that are unused."""

    def __init__(self, env: Environment, record: str, kinds: Iterable[type[Kind]]) -> None:
        self._env, self._labels = env, {RECORD: record}
        self._writing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._changed = asyncio.Event()
        for kind in kinds:
            env.cache.store(kind).listeners.append(lambda _old, _new: self._changed.set())
        self._sweeps = asyncio.create_task(self._run())

    async def close(self) -> None:
        self._sweeps.cancel()
        await asyncio.wait([self._sweeps])

    @abstractmethod
    async def _sweep(self) -> None:
        """Deletes the copies that nothing needs any more."""

    async def _write(
        self, ctx: Context[Any], name: str, annotations: Mapping[str, str], endpoint: Endpoint
    ) -> None:
        key, data = Key(self._env.namespace, name), encode(endpoint)
        ctx.view(SECRET_METADATA, _exists, key.name, key.namespace)
        async with self._writing.setdefault(name, asyncio.Lock()):
            known = await self._env.secrets.get(key)
            if known and known.data == data:
                return
            metadata = {
                "name": name,
                "namespace": key.namespace,
                "labels": self._labels,
                "annotations": annotations,
            }
            self._env.secrets.remember(await ctx.kube.apply(SECRETS, Secret(metadata, data).manifest()))

    async def _read(self, copies: Iterable[Entry]) -> list[Endpoint]:
        secrets = [await self._env.secrets.get(copy.key) for copy in copies]
        return [endpoint for secret in secrets if secret and (endpoint := decode(secret))]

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


def _exists(secret: Json) -> bool:
    return True
