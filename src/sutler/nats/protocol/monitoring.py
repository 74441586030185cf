"""What servers report about themselves, and how to ask for it through the system account."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct, field

from sutler.nats.protocol.client import REQUEST_TIMEOUT, NatsClient
from sutler.nats.protocol.errors import BadReply, NatsError, NoReply, NoResponders
from sutler.nats.protocol.jetstream import StreamState, decode

T = TypeVar("T")

ACCOUNTS_PER_PAGE = 256


class ServerInfo(Struct, frozen=True):
    name: str
    id: str = ""
    cluster: str = ""
    version: str = field(name="ver", default="")
    tags: tuple[str, ...] = ()
    metadata: dict[str, str] = {}
    jetstream: bool = False


class _Named(Struct, frozen=True):
    name: str = ""


class _Stats(Struct, frozen=True):
    routes: tuple[_Named, ...] = ()
    gateways: tuple[_Named, ...] = ()


class Statsz(Struct, frozen=True):
    server: ServerInfo
    statsz: _Stats = _Stats()

    @property
    def routes(self) -> set[str]:
        """The other servers of its cluster that it is connected to."""
        return {route.name for route in self.statsz.routes if route.name}

    @property
    def gateways(self) -> set[str]:
        """The other clusters that it is connected to."""
        return {gateway.name for gateway in self.statsz.gateways if gateway.name}


class Peer(Struct, frozen=True):
    name: str = ""
    current: bool = False
    offline: bool = False
    lag: int = 0
    pending: bool = False
    """Assigned to the group, but not yet a member."""


class Desired(Struct, frozen=True):
    """Where a group is moving or scaling to. Servers report it from 2.15."""

    created: datetime | None = None
    name: str = ""
    replicas: tuple[Peer, ...] = ()


class ClusterInfo(Struct, frozen=True):
    """A Raft group as one server sees it. `replicas` leaves out that server."""

    name: str = ""
    leader: str = ""
    replicas: tuple[Peer, ...] = ()
    desired: Desired | None = None
    cluster_size: int = 0
    """Of the meta group only."""


class ConsumerDetail(Struct, frozen=True):
    name: str
    config: dict[str, Any] = {}
    cluster: ClusterInfo | None = None


class StreamDetail(Struct, frozen=True):
    name: str
    config: dict[str, Any] = {}
    state: StreamState = StreamState()
    cluster: ClusterInfo | None = None
    consumers: tuple[ConsumerDetail, ...] = field(name="consumer_detail", default=())


class AccountDetail(Struct, frozen=True):
    id: str
    name: str = ""
    streams: tuple[StreamDetail, ...] = field(name="stream_detail", default=())


class StoreConfig(Struct, frozen=True):
    max_memory: int = 0
    max_storage: int = 0
    unique_tag: str = ""


class ServerLimits(Struct, frozen=True):
    max_ha_assets: int = 0


class Jsz(Struct, frozen=True):
    """One server's JetStream state. It lists only the streams and consumers that the server holds."""

    disabled: bool = False
    config: StoreConfig = StoreConfig()
    limits: ServerLimits = ServerLimits()
    memory: int = 0
    storage: int = 0
    reserved_memory: int = 0
    reserved_storage: int = 0
    ha_assets: int = 0
    meta: ClusterInfo | None = field(name="meta_cluster", default=None)
    accounts: tuple[AccountDetail, ...] = field(name="account_details", default=())
    total: int = 0


class Listener(Struct, frozen=True):
    tls_cert_not_after: datetime | None = None


class Varz(Struct, frozen=True):
    server_id: str = ""
    server_name: str = ""
    version: str = ""
    metadata: dict[str, str] = {}
    config_digest: str = ""
    tls_cert_not_after: datetime | None = None
    cluster: Listener = Listener()
    gateway: Listener = Listener()
    leaf: Listener = Listener()
    websocket: Listener = Listener()
    mqtt: Listener = Listener()
    tls_required: bool = False


class _Link(Struct, frozen=True):
    pass


class Gatewayz(Struct, frozen=True):
    outbound_gateways: dict[str, _Link] | None = None
    inbound_gateways: dict[str, tuple[_Link, ...]] | None = None


class Leaf(Struct, frozen=True):
    account: str = ""
    is_spoke: bool = False
    """This server dialled the link."""


class Leafz(Struct, frozen=True):
    leafs: tuple[Leaf, ...] | None = None


class _Reply(Struct, Generic[T]):
    data: T


async def all_pages(read: Callable[[int], Awaitable[Jsz]]) -> Jsz:
    """One Jsz with every account, from a function that reads the page at an offset."""
    first = page = await read(0)
    accounts = {account.id: account for account in first.accounts}
    offset = len(page.accounts)
    while page.accounts and offset < page.total:
        page = await read(offset)
        accounts.update((account.id, account) for account in page.accounts)
        offset += len(page.accounts)
    return msgspec.structs.replace(first, accounts=tuple(accounts.values()))


class Monitor:
    """Asks through a connection to the system account. Every method raises a NatsError."""

    def __init__(self, client: NatsClient) -> None:
        self._client = client

    async def roster(self, cluster: str | None = None) -> list[Statsz]:
        """The servers of one cluster, or of the whole supercluster, by name.

        It returns once every server and cluster that an answer mentions has answered too.
        """
        subject = "$SYS.REQ.SERVER.PING.STATSZ"
        servers: list[Statsz] = []

        def complete(replies: list[bytes]) -> bool:
            try:
                servers.extend([decode(subject, reply, Statsz) for reply in replies[len(servers) :]])
            except NatsError:
                return True  # raised below
            names = {entry.server.name for entry in servers}
            clusters = {entry.server.cluster for entry in servers}
            return all(e.routes <= names and (cluster or e.gateways <= clusters) for e in servers)

        body = {"cluster": cluster, "exact_match": True} if cluster else {}
        replies = await self._client.gather(subject, msgspec.json.encode(body), until=complete)
        if not replies:
            raise BadReply(f"no server{f' of cluster {cluster}' if cluster else ''} answered on {subject}")
        return sorted((decode(subject, reply, Statsz) for reply in replies), key=lambda e: e.server.name)

    async def jsz(
        self, servers: Iterable[str], *, details: bool = True, timeout: float = REQUEST_TIMEOUT
    ) -> dict[str, Jsz]:
        """The state of each named server, with its streams and consumers. A silent server is left out."""

        async def read(server: str) -> Jsz | None:
            try:
                return await all_pages(lambda offset: self._jsz_page(server, offset, details, timeout))
            except (NoReply, NoResponders):
                return None

        names = list(servers)
        reports = await asyncio.gather(*map(read, names))
        return {name: report for name, report in zip(names, reports, strict=True) if report}

    async def varz(self, server_id: str) -> Varz:
        subject = f"$SYS.REQ.SERVER.{server_id}.VARZ"
        return decode(subject, await self._client.request(subject), _Reply[Varz]).data

    async def reload(self, server_id: str) -> None:
        """Have a server read its config file again. Raises ApiError if it refuses what it finds."""
        subject = f"$SYS.REQ.SERVER.{server_id}.RELOAD"
        decode(subject, await self._client.request(subject), _Link)

    async def _jsz_page(self, server: str, offset: int, details: bool, timeout: float) -> Jsz:
        subject = "$SYS.REQ.SERVER.PING.JSZ"  # the one JSZ subject that every controller preset allows
        body = {
            "server_name": server,
            "exact_match": True,
            "offset": offset,
            "limit": ACCOUNTS_PER_PAGE,
            **dict.fromkeys(("accounts", "streams", "consumer", "config"), details),
        }
        reply = await self._client.request(subject, msgspec.json.encode(body), timeout=timeout)
        return decode(subject, reply, _Reply[Jsz]).data
