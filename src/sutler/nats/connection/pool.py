"""One client for each NatsConnection and inbox prefix, shared by all controllers: `env.shared(Pool)`."""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sutler.kube.resource import Key
from sutler.kube.store import Entry
from sutler.nats import grants
from sutler.nats.api.common import ObjectReference
from sutler.nats.api.connection import NatsConnection
from sutler.nats.connection.endpoint import Material, UnusableSecret, read_material
from sutler.nats.connection.reasons import PoolReason
from sutler.nats.protocol import presets
from sutler.nats.protocol.client import JETSTREAM_INBOX, Endpoint, NatsClient
from sutler.nats.protocol.permissions import UserPermissions
from sutler.runtime.clock import Timer
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Waiting
from sutler.runtime.rbac import READS_SECRETS, reads
from sutler.runtime.reader import Reader

POOL_RBAC = (reads(NatsConnection), READS_SECRETS, grants.READS_GRANTS)

FAILOVER_SECONDS = 2
"""A disconnection is reported this late, so that a failover to the next server changes no status."""


class ConnectionFailed(Waiting):
    def __init__(self, key: Key, cause: str) -> None:
        super().__init__(PoolReason.CONNECTION_FAILED, f"NatsConnection {key} is not connected: {cause}")


@dataclass
class _Link:
    material: Material
    endpoint: Endpoint
    clients: dict[str, NatsClient] = field(default_factory=dict)
    """By the inbox prefix asked for. Two prefixes may share a client."""
    announcement: Timer | None = None


class Pool:
    """A reconcile that gets a client is woken when its spec, Secrets, grant or connection state change.

    Keep no client beyond the reconcile: one whose Secrets have changed is closed.
    """

    def __init__(self, env: Environment) -> None:
        self._env = env
        self._links: dict[Key, _Link] = {}
        self._closing: set[asyncio.Task[None]] = set()
        env.cache.store(NatsConnection).listeners.append(self._connection_changed)

    async def client(
        self, ctx: Context[Any], reference: ObjectReference, inbox: str = JETSTREAM_INBOX
    ) -> NatsClient:
        """For the resource's own reference. Raises NotPermitted, ConnectionNotFound or ConnectionFailed."""
        key = reference.key(ctx.obj.namespace)
        grants.require(ctx, NatsConnection, key)
        ctx.drop_condition(grants.GrantCondition.REFERENCES_RESOLVED)
        return await self.client_for(ctx, key, inbox)

    async def client_for(self, reader: Reader, key: Key, inbox: str = JETSTREAM_INBOX) -> NatsClient:
        """Checks no grant. Raises ConnectionNotFound or ConnectionFailed."""
        try:
            client = await self.dial(reader, key, inbox)
        except UnusableSecret as fault:
            raise ConnectionFailed(key, fault.message) from None
        if not client.connected:
            raise ConnectionFailed(key, client.problem)
        return client

    async def dial(self, reader: Reader, key: Key, inbox: str = JETSTREAM_INBOX) -> NatsClient:
        """The client once it has tried, connected or not. Raises ConnectionNotFound or UnusableSecret."""
        reader.subscribe((Pool, key))
        try:
            link = self._link(key, await read_material(reader, key))
        except UnusableSecret:
            self._drop(key)  # creds that were taken away must not live on in an open socket
            raise
        client = link.clients.get(inbox) or self._open(key, link, inbox)
        await client.first_attempt()
        return client

    async def close(self) -> None:
        for key in list(self._links):
            self._drop(key)
        await asyncio.gather(*self._closing)

    def _link(self, key: Key, material: Material) -> _Link:
        link = self._links.get(key)
        if link is None or link.material != material:
            self._drop(key)
            link = self._links[key] = _Link(material, material.endpoint())
        return link

    def _open(self, key: Key, link: _Link, inbox: str) -> NatsClient:
        usable = usable_inbox(link.endpoint, inbox)
        if usable not in link.clients:
            link.clients[usable] = NatsClient(
                link.endpoint, usable, partial(self._changed, key, link, usable)
            )
            link.clients[usable].start()
        return link.clients.setdefault(inbox, link.clients[usable])

    def _changed(self, key: Key, link: _Link, inbox: str) -> None:
        client = link.clients[inbox]
        if client.reports == 1:  # reconciles wait for the first attempt, so none needs waking
            return
        if link.announcement:
            link.announcement.cancel()
        link.announcement = self._env.clock.call_later(
            0 if client.connected else FAILOVER_SECONDS, partial(self._env.notify, (Pool, key), urgent=False)
        )

    def _connection_changed(self, old: Entry | None, new: Entry | None) -> None:
        if old and not new:
            self._drop(old.key)

    def _drop(self, key: Key) -> None:
        link = self._links.pop(key, None)
        if link is None:
            return
        for client in set(link.clients.values()):
            task = asyncio.create_task(client.close())
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)
        self._env.notify((Pool, key), urgent=False)


def usable_inbox(endpoint: Endpoint, wanted: str = JETSTREAM_INBOX) -> str:
    """The wanted prefix, unless the user may only listen under another."""
    if endpoint.creds is None:
        return wanted
    token = endpoint.creds.token
    return (
        wanted
        if UserPermissions.from_wire(token.nats).subscribe.permits(f"{wanted}.>")
        else presets.inbox_prefix(token)
    )
