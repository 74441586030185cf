"""Snapshots of a cluster, as a system user sees it and as the user of one account does."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self, TypeVar

from sutler.nats.jetstream.marker import Marker
from sutler.nats.placement.snapshot import NO_JETSTREAM_TAG, Group, Key, Server, Snapshot, Stream
from sutler.nats.protocol import jetstream
from sutler.nats.protocol.client import NatsClient
from sutler.nats.protocol.errors import NatsError, NoResponders, PermissionDenied
from sutler.nats.protocol.groups import groups
from sutler.nats.protocol.jetstream import Config, ConsumerInfo, JetStream, StreamInfo
from sutler.nats.protocol.monitoring import Jsz, Monitor, Statsz

T = TypeVar("T")
R = TypeVar("R")

REQUESTS_AT_ONCE = 16


class NotSystemAccount(NatsError):
    def __init__(self, cause: NatsError) -> None:
        super().__init__(
            f"{cause}; connectionRef must name a NatsConnection whose user is in the system account, "
            "such as a NatsUser with the preset jetstream-controller"
        )


class Supercluster:
    """The JetStream servers that answered a system user, in every cluster."""

    def __init__(self, monitor: Monitor, stats: Sequence[Statsz]) -> None:
        self._monitor = monitor
        self._stats = stats
        self.servers = tuple(
            Server(info.name, info.cluster, frozenset(tag.lower() for tag in info.tags))
            for info in (entry.server for entry in stats)
            if info.jetstream
        )

    @classmethod
    async def discover(cls, client: NatsClient) -> Self:
        monitor = Monitor(client)
        try:
            return cls(monitor, await monitor.roster())
        except (NoResponders, PermissionDenied) as error:
            raise NotSystemAccount(error) from None

    def server_ids(self, cluster: str) -> list[str]:
        return sorted(entry.server.id for entry in self._stats if entry.server.cluster == cluster)

    async def observe(
        self, cluster: str, *, also: Collection[str] = (), expected: Collection[str] | None = None
    ) -> tuple[Snapshot, list[Stream]]:
        """The cluster, and the streams that lie wholly in the clusters `also`.

        Nothing tells which cluster a lost server was in. Where there are several clusters, one counts as
        an outage only if it is among those `expected`; with None, any does.
        """
        here = [server for server in self.servers if server.cluster == cluster]
        elsewhere = tuple(server for server in self.servers if server.cluster != cluster)
        others = [server.name for server in elsewhere if server.cluster in also]
        # In this order, a stream that leaves meanwhile is seen twice, and never not at all.
        reports = await self._monitor.jsz(server.name for server in here)
        reports |= await self._monitor.jsz(others)

        names = {server.name for server in here}
        routed = {name for entry in self._stats if entry.server.cluster == cluster for name in entry.routes}
        silent = {name for name in (*names, *others) if name not in reports or reports[name].disabled}
        silent |= routed - {entry.server.name for entry in self._stats}
        lost = await self._lost_peers(reports)
        silent |= {name for name in lost or () if expected is None or not elsewhere or name in expected}
        outages = [f"server {name} is offline or does not answer" for name in sorted(silent)]
        if lost is None:
            outages.append("JetStream has no meta leader")

        streams = _streams_in(reports)
        held = tuple(stream for stream in streams if not names.isdisjoint(stream.group.members))
        holders = {member for stream in held for member in stream.group.members}
        servers = tuple(
            _with_limits(server, reports.get(server.name, Jsz()))
            for server in here
            if server.name in holders or NO_JETSTREAM_TAG not in (server.tags or ())
        )
        gone = [stream for stream in streams if names.isdisjoint(stream.group.members)]
        return Snapshot(cluster, servers, held, elsewhere, tuple(outages)), gone

    async def _lost_peers(self, reports: Mapping[str, Jsz]) -> set[str] | None:
        """The members of the meta group that are down. None if it has no leader."""
        named = {report.meta.leader for report in reports.values() if report.meta}
        if len(named) != 1 or not (leader := named.pop()):
            return None
        report = reports.get(leader) or (await self._monitor.jsz([leader], details=False)).get(leader)
        if not report or not report.meta or report.meta.leader != leader:
            return None
        answering = {server.name for server in self.servers}
        return {peer.name for peer in report.meta.replicas if peer.offline or peer.name not in answering}


async def observe_account(client: NatsClient, account: str) -> Snapshot:
    """Returns the snapshot as an account's user sees it: only servers with its streams, and no tags."""
    api, cluster = JetStream(client), client.server.cluster
    listed, missing = await api.streams()
    outages = [f"{Key(account, name)} does not answer" for name in missing]

    async def with_consumers(info: StreamInfo) -> Stream:
        consumers, silent = await api.consumers(info.name) if info.state.consumer_count else ([], [])
        outages.extend(f"{Key(account, info.name, name)} does not answer" for name in silent)
        return stream_of(account, info, consumers)

    here = {
        info.name: info
        for info in listed
        if info.cluster and cluster in (info.cluster.name, (info.cluster.desired or {}).get("name"))
    }
    streams = await in_parallel(with_consumers, here.values())
    names = sorted({member for stream in streams for member in stream.group.members})
    servers = tuple(Server(name, cluster, tags=None) for name in names)
    return Snapshot(cluster, servers, tuple(streams), outages=tuple(sorted(outages)))


def stream_of(account: str, info: StreamInfo, consumers: Iterable[ConsumerInfo] = ()) -> Stream:
    """Builds a Stream from the replies of the JetStream API."""
    return _stream(
        _group_of(Key(account, info.name), info.cluster),
        [_group_of(Key(account, info.name, consumer.name), consumer.cluster) for consumer in consumers],
        info.config,
        (info.cluster.desired or {}).get("name", "") if info.cluster else "",
    )


async def in_parallel(ask: Callable[[T], Awaitable[R]], items: Iterable[T]) -> list[R]:
    pending, results = list(items), list[R]()
    for start in range(0, len(pending), REQUESTS_AT_ONCE):
        results += await asyncio.gather(*map(ask, pending[start : start + REQUESTS_AT_ONCE]))
    return results


def _group_of(key: Key, view: jetstream.Group | None) -> Group:
    view = view or jetstream.Group()
    members = frozenset({view.leader, *(peer.name for peer in view.replicas)} - {""})
    unhealthy = frozenset(peer.name for peer in view.replicas if peer.offline or not peer.current)
    return Group(key, view.leader, members, view.desired is not None, unhealthy)


def _streams_in(reports: Mapping[str, Jsz]) -> list[Stream]:
    bound_for = {
        Key(account.id, stream.name): stream.cluster.desired.name
        for report in reports.values()
        for account in report.accounts
        for stream in account.streams
        if stream.cluster and stream.cluster.desired and stream.cluster.desired.name
    }
    configs: dict[Key, Mapping[str, object]] = {}
    found: defaultdict[Key, list[Group]] = defaultdict(list)
    for seen in groups(reports):  # sorted, so each stream comes before its consumers
        key = Key(seen.account, seen.stream)
        configs.setdefault(key, seen.config)
        own_key = key._replace(consumer=seen.consumer)
        found[key].append(Group(own_key, seen.leader, seen.members, seen.moving, seen.offline | seen.behind))
    return [
        _stream(group, consumers, dict(configs[key]), bound_for.get(key, ""))
        for key, (group, *consumers) in found.items()
    ]


def _stream(group: Group, consumers: Sequence[Group], config: Config, bound_for: str) -> Stream:
    placement = config.get("placement") or {}
    replicas = config.get("num_replicas") or 1
    return Stream(
        # Before 2.15, the number of members is the only sign of a move.
        replace(group, moving=True) if len(group.members) > replicas else group,
        tuple(consumers),
        replicas,
        cluster=placement.get("cluster", ""),
        tags=tuple(placement.get("tags") or ()),
        storage=config.get("storage", "file"),
        max_bytes=max(config.get("max_bytes", 0), 0),
        marker=Marker.read(config.get("metadata")),
        bound_for=bound_for,
    )


def _with_limits(server: Server, report: Jsz) -> Server:
    most_groups = report.limits.max_ha_assets
    return replace(
        server,
        free_bytes={
            "file": max(report.config.max_storage - max(report.storage, report.reserved_storage), 0),
            "memory": max(report.config.max_memory - max(report.memory, report.reserved_memory), 0),
        },
        free_groups=most_groups - report.ha_assets if most_groups else None,
        unique_tag=report.config.unique_tag.lower(),
    )
