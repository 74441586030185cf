"""The state of Raft groups, pieced together from each server's report.

A follower's view of its peers is stale, so only the server that names itself leader is believed.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sutler.nats.protocol.monitoring import ClusterInfo, Jsz


@dataclass(frozen=True)
class Group:
    """The meta group, whose `stream` is empty, or the group of a stream or consumer."""

    account: str = ""
    stream: str = ""
    consumer: str = ""
    leader: str = ""
    members: frozenset[str] = frozenset()
    """With the leader, and with every server that still holds a copy."""
    offline: frozenset[str] = frozenset()
    behind: frozenset[str] = frozenset()
    moving: bool = False
    config: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)

    @property
    def healthy(self) -> bool:
        return bool(self.leader) and not self.offline and not self.behind

    @property
    def replicas(self) -> int:
        """How many members its config asks for; 0 if it does not say."""
        return int(self.config.get("num_replicas", 0))

    def __str__(self) -> str:
        if not self.stream:
            return "the meta group"
        stream = f"stream {self.stream}" + ("" if self.account == "$G" else f" in account {self.account}")
        return f"consumer {self.consumer} of {stream}" if self.consumer else stream


def groups(reports: Mapping[str, Jsz]) -> list[Group]:
    """Every stream's and consumer's group, from the reports by server name."""
    views: dict[tuple[str, str, str], dict[str, ClusterInfo]] = defaultdict(dict)
    configs: dict[tuple[str, str, str], Mapping[str, Any]] = {}
    for server, report in reports.items():
        for account in report.accounts:
            for stream in account.streams:
                held = [("", stream.cluster, stream.config)]
                held += [(consumer.name, consumer.cluster, consumer.config) for consumer in stream.consumers]
                for consumer, view, config in held:
                    key = (account.id, stream.name, consumer)
                    views[key][server] = view or ClusterInfo(leader=server)
                    configs[key] = config
    return [_judge(key, views[key], configs[key]) for key in sorted(views)]


def meta_group(reports: Mapping[str, Jsz]) -> Group | None:
    """None if no server is clustered. The leader is empty also when its own report is missing."""
    views = {server: report.meta for server, report in reports.items() if report.meta}
    if not views:
        return None
    # A server that was removed, or has not been admitted yet, reports on the group without belonging to it.
    leaders = {server: view for server, view in views.items() if view.leader == server}
    return _judge(("", "", ""), leaders or views, {})


def _judge(key: tuple[str, str, str], views: Mapping[str, ClusterInfo], config: Mapping[str, Any]) -> Group:
    leaders = [server for server, view in views.items() if view.leader == server]
    if len(leaders) != 1:  # two are an election caught halfway
        named = {peer.name for view in views.values() for peer in view.replicas}
        moving = any(view.desired for view in views.values())
        return Group(*key, members=frozenset(named | set(views)), moving=moving, config=config)
    view = views[leaders[0]]
    return Group(
        *key,
        leader=view.leader,
        members=frozenset({*views, *(peer.name for peer in view.replicas)}),
        offline=frozenset(peer.name for peer in view.replicas if peer.offline),
        behind=frozenset(peer.name for peer in view.replicas if not peer.current and not peer.offline),
        moving=view.desired is not None,
        config=config,
    )
