"""Finds changes on the servers by listing, so that an unchanged object costs no request of its own.

Each reconcile records what it saw. Periodically, this lists the streams of every connection and the
consumers of every stream that has a NatsConsumer, and wakes the resources whose object has changed.
"""

import asyncio
import time
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
import structlog

from sutler.kube.resource import Key
from sutler.nats.jetstream import loss
from sutler.nats.jetstream.marker import Marker, user_metadata
from sutler.nats.jetstream.remote import Address, Info, Remote, with_leader
from sutler.nats.jetstream.settings import JetStreamSettings
from sutler.nats.protocol.errors import Disconnected, NatsError
from sutler.nats.protocol.jetstream import ConsumerInfo, JetStream, StreamInfo
from sutler.runtime.environment import Environment
from sutler.runtime.reader import Reader

LISTINGS_AT_ONCE = 8  # per connection

log = structlog.get_logger()


class _Seen(NamedTuple):
    fingerprint: int | None
    at: float
    position: loss.Position | None


class _Listed(NamedTuple):
    fingerprint: int
    position: loss.Position | None
    text: bytes
    """The object as JSON, which takes a fraction of the memory."""


@dataclass
class _Scope:
    """What one listing covers."""

    api: JetStream
    last_seen: dict[Address, _Seen] = field(default_factory=dict)
    listing: asyncio.Task[dict[str, _Listed] | None] | None = None
    listed_at: float = 0
    listed_in_session: int = 0


class DriftWatcher:
    """Shared by the four kinds: `env.shared(DriftWatcher)`."""

    def __init__(self, env: Environment) -> None:
        settings = env.settings(JetStreamSettings)
        self._env = env
        self._period = settings.drift_check_period.seconds
        self._abandoned_after = 2 * settings.resync_period.seconds + 60
        self._scopes: dict[tuple[Key, str | None], _Scope] = {}
        self._slots: dict[Key, asyncio.Semaphore] = {}
        self._rounds = asyncio.create_task(self._run())

    def watch(self, reader: Reader, remote: Remote, seen: Info | None) -> None:
        """Wakes the resource once its object is no longer as `seen`."""
        reader.subscribe(remote.address)
        self._scope(remote).last_seen[remote.address] = _Seen(
            fingerprint(seen) if seen else None, time.monotonic(), loss.position(seen)
        )

    def position(self, remote: Remote) -> loss.Position | None:
        """Returns how far the stream had got at its last listing or reconcile."""
        seen = self._scope(remote).last_seen.get(remote.address)
        return seen.position if seen else None

    def forget(self, address: Address) -> None:
        if scope := self._scopes.get(_scope_key(address)):
            scope.last_seen.pop(address, None)

    async def cached(self, remote: Remote) -> Info | None:
        """Returns the object from a listing newer than its last reconcile. Too stale to base a write on."""
        scope, address = self._scope(remote), remote.address
        current = scope.listed_in_session == scope.api.client.sessions
        if scope.listing is None or not current or time.monotonic() - scope.listed_at > 2 * self._period:
            self._start_listing(_scope_key(address), scope)
        seen = scope.last_seen.get(address)
        if scope.listing is None or (seen and seen.at > scope.listed_at):
            return None
        listed = (await asyncio.shield(scope.listing) or {}).get(address.consumer or address.stream)
        if listed is None:
            return None
        if address.consumer:
            return msgspec.json.decode(listed.text, type=ConsumerInfo)
        return msgspec.json.decode(listed.text, type=StreamInfo)

    async def close(self) -> None:
        tasks = [self._rounds, *(scope.listing for scope in self._scopes.values() if scope.listing)]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    def _scope(self, remote: Remote) -> _Scope:
        key = _scope_key(remote.address)
        scope = self._scopes.setdefault(key, _Scope(remote.api))
        if scope.api.client is not remote.api.client:  # new credentials, and so perhaps another account
            scope.api, scope.listing = remote.api, None
        return scope

    async def _run(self) -> None:
        structlog.contextvars.clear_contextvars()  # those of the pass that happened to start it
        while True:
            await self._env.clock.sleep(self._period)
            oldest = time.monotonic() - self._abandoned_after
            for key, scope in list(self._scopes.items()):
                scope.last_seen = {at: seen for at, seen in scope.last_seen.items() if seen.at > oldest}
                if scope.listing and not scope.listing.done():
                    continue
                if not scope.last_seen:
                    del self._scopes[key]
                elif scope.api.client.connected:
                    self._start_listing(key, scope)
            self._slots = {key: self._slots[key] for key, _ in self._scopes if key in self._slots}

    def _start_listing(self, key: tuple[Key, str | None], scope: _Scope) -> None:
        scope.listed_at, scope.listed_in_session = time.monotonic(), scope.api.client.sessions
        scope.listing = asyncio.create_task(self._list_and_compare(*key, scope, scope.listed_at))

    async def _list_and_compare(
        self, connection: Key, stream: str | None, scope: _Scope, began: float
    ) -> dict[str, _Listed] | None:
        listing: dict[str, _Listed] | None
        try:
            async with self._slots.setdefault(connection, asyncio.Semaphore(LISTINGS_AT_ONCE)):
                listing = await _list(scope.api, stream)
        except Disconnected:
            return None  # the pool wakes everyone
        except NatsError as error:
            log.debug(
                "cannot list; asking for each object instead", connection=str(connection), cause=str(error)
            )
            listing = None
        for address, seen in scope.last_seen.items():
            listed = (listing or {}).get(address.consumer or address.stream)
            changed = listing is None or seen.fingerprint != (listed and listed.fingerprint)
            if seen.at >= began:
                continue
            latest = listed.position if listed else None
            if changed or (latest and seen.position and latest.is_behind(seen.position)):
                self._env.notify(address, urgent=listing is not None)
            elif latest != seen.position:
                scope.last_seen[address] = seen._replace(position=latest)
        return listing


async def _list(api: JetStream, stream: str | None) -> dict[str, _Listed]:
    listing = {}
    async for page in api.pages(f"CONSUMER.LIST.{stream}" if stream else "STREAM.LIST"):
        for entry in page.streams or page.consumers or ():
            info = with_leader(entry, api)
            text = bytes(memoryview(msgspec.json.encode(info)))  # the copy drops the encoder's spare room
            listing[info.name] = _Listed(fingerprint(info), loss.position(info), text)
    return listing


def fingerprint(info: Info) -> int:
    """Hashes all that a reconcile acts on or reports. Of the messages, only the first one changes it."""
    metadata, group = info.config.get("metadata"), info.cluster
    config = msgspec.json.encode(info.config | {"metadata": user_metadata(metadata)}, order="sorted")
    members = group and (group.leader, group.settled, frozenset(peer.name for peer in group.replicas))
    origins = info.origins if isinstance(info, StreamInfo) else ()
    copying = frozenset((origin.name, origin.error, origin.active < 0) for origin in origins)
    moving = bool(group and group.desired)
    start = loss.has_stored(info), loss.began(info)
    return hash((config, Marker.read(metadata), info.created, members, moving, copying, start))


def _scope_key(address: Address) -> tuple[Key, str | None]:
    return address.connection, address.stream if address.consumer else None
