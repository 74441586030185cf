"""What the servers' monitoring pages report, and whether the cluster is settled."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from sutler.nats.cluster.reasons import HealthReason, first_few
from sutler.nats.protocol import groups
from sutler.nats.protocol.groups import Group
from sutler.nats.protocol.membership import peer_id
from sutler.nats.protocol.monitoring import Gatewayz, Jsz, Leafz, Varz
from sutler.runtime.reasons import Reason

EVACUATES_FROM = 15


@dataclass(frozen=True)
class ServerReport:
    varz: Varz
    jsz: Jsz = field(default_factory=lambda: Jsz(disabled=True))
    complaint: str = ""
    gatewayz: Gatewayz = field(default_factory=Gatewayz)
    leafz: Leafz = field(default_factory=Leafz)

    @property
    def revision(self) -> str:
        return self.varz.metadata.get("config_revision", "")

    @property
    def hub_connections(self) -> int:
        return sum(leaf.is_spoke for leaf in self.leafz.leafs or ())


class Cause(NamedTuple):
    reason: Reason
    message: str


def minor(version: str) -> int:
    number = version.partition(".")[2].partition(".")[0]
    return int(number) if number.isdecimal() else 0


@dataclass(frozen=True)
class ClusterHealth:
    servers: Sequence[str]
    """The names of the servers that should answer."""
    reports: Mapping[str, ServerReport]
    distant_leader: Mapping[str, Jsz] = field(default_factory=dict)
    """The report of a meta leader in another cluster, by its name."""

    @property
    def silent(self) -> list[str]:
        return [name for name in self.servers if name not in self.reports]

    @cached_property
    def groups(self) -> list[Group]:
        """The Raft groups of streams and consumers. Those that only a silent server holds are missing."""
        return [self._named(group) for group in groups.groups(self._states)]

    @property
    def streams(self) -> list[Group]:
        return [group for group in self.groups if not group.consumer]

    @property
    def distant_leader_name(self) -> str | None:
        """The meta leader, if most servers here agree on one that is not among them."""
        named = [state.meta.leader for state in self._states.values() if state.meta and state.meta.leader]
        agreed = next((name for name in named if named.count(name) > len(named) / 2), None)
        return None if agreed in self.servers else agreed

    @cached_property
    def meta(self) -> Group | None:
        """The meta group, limited to this cluster's servers. None without clustered JetStream."""
        found = groups.meta_group({**self._states, **self.distant_leader})
        if found is None:
            return None
        if not found.leader and (leader := self.distant_leader_name):
            # That leader could not be asked, so rely on which leader each server names.
            cut_off = {
                name for name, state in self._states.items() if not state.meta or state.meta.leader != leader
            }
            return Group(leader=leader, members=frozenset(self.servers), behind=frozenset(cut_off))
        found, here = self._named(found), frozenset(self.servers)
        return replace(
            found, members=found.members & here, offline=found.offline & here, behind=found.behind & here
        )

    @property
    def meta_size(self) -> int:
        """The number of servers in the meta group, across the supercluster."""
        return max((state.meta.cluster_size for state in self._states.values() if state.meta), default=0)

    @property
    def can_evacuate(self) -> bool:
        return all(minor(report.varz.version) >= EVACUATES_FROM for report in self.reports.values())

    def held_by(self, server: str) -> list[Group]:
        return [group for group in self.groups if server in group.members]

    def only_on(self, server: str) -> list[Group]:
        return [group for group in self.groups if group.members == {server}]

    def in_meta(self, server: str) -> bool:
        return bool(self.meta and server in self.meta.members)

    def is_cut_off(self, server: str) -> bool:
        """Returns whether the server is silent, offline or outside the meta group."""
        meta = self.meta
        return server not in self.reports or bool(meta and server not in meta.members - meta.offline)

    def fault(self, ignoring: str = "") -> Cause | None:
        """Returns why the cluster is not settled. Faults of the server `ignoring` do not count."""
        return next(self._faults(ignoring), None)

    def _faults(self, ignoring: str) -> Iterator[Cause]:
        others = [name for name in self.servers if name != ignoring]
        if silent := [name for name in others if name not in self.reports]:
            yield Cause(HealthReason.SERVERS_SILENT, f"no answer from {first_few(silent)}")
            return
        every = [self.meta, *self.groups] if self.meta else self.groups
        # A group of one or two has no quorum without the ignored server.
        excused = [group for group in every if ignoring in group.members and len(group.members) <= 2]
        if leaderless := [group for group in every if not group.leader and group not in excused]:
            yield Cause(HealthReason.GROUPS_LEADERLESS, f"no leader for {first_few(leaderless)}")
        if outside := [name for name in others if self.meta and self.meta.leader and not self.in_meta(name)]:
            wait = "a name that was removed is refused for five minutes"
            yield Cause(
                HealthReason.MEMBERS_OFFLINE, f"the meta group has not admitted {first_few(outside)}; {wait}"
            )
        if offline := [group for group in every if group.offline - {ignoring}]:
            yield Cause(
                HealthReason.MEMBERS_OFFLINE,
                f"{first_few(sorted(offline[0].offline))} is offline in {first_few(offline)}",
            )
        if behind := [group for group in every if self._is_catching_up(group, ignoring)]:
            yield Cause(HealthReason.GROUPS_CATCHING_UP, f"copies are not current in {first_few(behind)}")
        # For a moment after a restart, a leader still takes the server for as current as it was before.
        for name in others:
            if complaint := self.reports[name].complaint:
                yield Cause(HealthReason.GROUPS_CATCHING_UP, f"{name} reports: {complaint}")

    def _is_catching_up(self, group: Group, ignoring: str) -> bool:
        copies = len(group.members | {ignoring} - {""})
        short = copies < min(group.replicas, len(self.servers))
        ignores_silent = bool(ignoring) and ignoring not in self.reports
        return short or bool(group.behind - {ignoring}) or (group.moving and not ignores_silent)

    @property
    def _states(self) -> dict[str, Jsz]:
        return {name: report.jsz for name, report in self.reports.items()}

    def _named(self, group: Group) -> Group:
        """Replaces peer IDs with names. A leader knows a server that it has not met only by its ID."""

        def resolved(peers: frozenset[str]) -> frozenset[str]:
            return frozenset(
                self._by_peer_id.get(peer.rstrip(")").rpartition(" ")[2], peer) for peer in peers
            )

        members, offline, behind = map(resolved, (group.members, group.offline, group.behind))
        return replace(group, members=members, offline=offline, behind=behind)

    @cached_property
    def _by_peer_id(self) -> dict[str, str]:
        return {peer_id(name): name for name in self.servers}
