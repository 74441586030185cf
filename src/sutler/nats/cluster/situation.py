"""All that a decision about the next step rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.cluster_status import ServerRemoval
from sutler.nats.cluster import names, requests
from sutler.nats.cluster.observation import Observation
from sutler.nats.cluster.servers import Server
from sutler.nats.cluster.target import Target
from sutler.nats.cluster.verdict import Need, Verdict, judge


class Gate(NamedTuple):
    """What stands before the next step."""

    waiting_for: Literal["Settled", "Ready", "TargetRevision", "Evacuated"]
    message: str


@dataclass(frozen=True)
class Situation:
    target: Target
    servers: Sequence[Server]
    seen: Observation
    removals: Mapping[str, ServerRemoval] = field(default_factory=dict)
    spare: str | None = None

    @property
    def cluster(self) -> NatsCluster:
        return self.target.cluster

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        return {
            each.name: judge(each, self.target, self.seen.reports.get(each.name)) for each in self.servers
        }

    @property
    def existing(self) -> list[Server]:
        return [server for server in self.servers if server.exists]

    @property
    def leaving(self) -> Server | None:
        """The server whose removal has begun. Its successor does not count."""
        begun = ("Evacuating", "Removed", "Deleting")
        return next((server for server in self.servers if self.phase(server) in begun), None)

    @property
    def serves_nothing(self) -> bool:
        return not any(server.ready for server in self.servers) and not self.seen.streams

    @property
    def paused(self) -> bool:
        return bool(self.cluster.spec.rollout and self.cluster.spec.rollout.paused)

    @property
    def annotations(self) -> Mapping[str, str]:
        return self.cluster.metadata.annotations

    @property
    def restarts_all(self) -> bool:
        return requests.restarts_all(self.annotations)

    def is_forced(self, server: Server) -> bool:
        return requests.pending(self.annotations, names.FORCE_STEP) == server.name

    def phase(self, server: Server) -> str | None:
        return self.removals[server.name].phase if server.name in self.removals else None

    def is_surplus(self, server: Server) -> bool:
        return server.ordinal >= self.cluster.spec.replicas and server.name != self.spare

    def is_troubled(self, server: Server) -> bool:
        return not server.ready or self.seen.is_astray(server.name)

    def is_down(self, server: Server) -> bool:
        return not server.ready and server.name not in self.seen.reports

    def needing(self, need: Need) -> list[Server]:
        """In the order of a rollout: the highest first, and the meta leader last."""
        leader = self.seen.meta.leader if self.seen.meta else None
        found = [
            each
            for each in self.servers
            if self.verdicts[each.name].need is need and each is not self.leaving
        ]
        return sorted(found, key=lambda server: (server.name == leader, -server.ordinal))

    def gate(self, ignoring: Server | None = None) -> Gate | None:
        """None if the cluster can spare a server. What is wrong with `ignoring` does not count."""
        others = [
            server for server in self.servers if server is not ignoring and not self.never_joined(server)
        ]
        seen = self.seen
        if absent := {server.name for server in self.servers if self.never_joined(server)}:
            seen = Observation(
                [name for name in seen.servers if name not in absent], seen.reports, seen.distant_leader
            )
        if fault := seen.fault(ignoring.name if ignoring else ""):
            return Gate("Settled", fault.message + "".join(map(_trouble, others)))
        for server in others:
            if not (server.ready and server.rolled):
                return Gate("Ready", f"pod {names.pod(server.name)} is not yet up to date and ready")
        for server in others:
            updated = self.verdicts[server.name].need in (Need.NOTHING, Need.RELOAD)
            if updated and seen.reports[server.name].revision != self.target.revision:
                return Gate(
                    "TargetRevision", f"{server.name} does not report revision {self.target.revision}"
                )
        return None

    def never_joined(self, server: Server) -> bool:
        """A surplus server that is down, and that no group misses, as after a scale-up that found no room."""
        meta = self.seen.meta
        unmissed = (
            bool(meta.leader) and server.name not in meta.members
            if meta
            else "jetstream" not in server.config
        )
        return self.is_surplus(server) and self.is_down(server) and unmissed


def _trouble(server: Server) -> str:
    return (
        f"; pod {server.pod.name} is in {server.pod.waiting_reason}"
        if server.pod and server.pod.waiting_reason
        else ""
    )
