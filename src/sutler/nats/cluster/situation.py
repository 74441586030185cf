"""All that a decision about the next step rests on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.cluster_status import ServerRemoval
from sutler.nats.cluster import losses, names, requests
from sutler.nats.cluster.observation import Observation
from sutler.nats.cluster.servers import Server
from sutler.nats.cluster.target import Target
from sutler.nats.cluster.verdict import NEEDS_CREDENTIALS, Need, Verdict, judge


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
        found = {
            each.name: judge(each, self.target, self.seen.reports.get(each.name)) for each in self.servers
        }
        # A reload by signal leaves a container in the pod's spec, so it is used only to save data.
        reloadable = [each for each in self.servers if found[each.name].causes == (NEEDS_CREDENTIALS,)]
        if reloadable and self.lost_in_turn(self.existing):
            found |= {
                each.name: Verdict(Need.RELOAD) for each in reloadable if each.name in self.seen.reports
            }
        return found

    def lost_at_once(self, servers: Sequence[Server]) -> list[str]:
        return losses.lost_by_restart(servers, self.existing, self.seen)

    def lost_in_turn(self, servers: Iterable[Server]) -> list[str]:
        return list(dict.fromkeys(loss for server in servers for loss in self.lost_at_once([server])))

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
        return requests.restarts_all(self.annotations) and not self._predates_rollout(names.RESTART_ALL)

    def is_forced(self, server: Server) -> bool:
        asked = requests.pending(self.annotations, names.FORCE_STEP) == server.name
        return asked and not self._predates_rollout(names.FORCE_STEP)

    def _predates_rollout(self, request: str) -> bool:
        """Whether a request without `@` meets a restart that an upgrade of Sutler can cause by itself.

        The first release kept no record of requests, so one that has stayed in git looks new.
        """
        jetstream = self.cluster.spec.jetstream
        keys = {"operator"}
        if jetstream and not jetstream.sync_interval:
            keys.add("jetstream.sync_interval")
        if jetstream and not (jetstream.limits and jetstream.limits.max_file_store):
            keys.add("jetstream.max_file_store")
        causes = {cause for each in self.needing(Need.RESTART) for cause in self.verdicts[each.name].causes}
        unasked = bool(causes) and causes <= {f"{key} is restart-only" for key in keys}
        return unasked and "@" not in self.annotations[request]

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
    if server.claim and server.claim_unbound and "storageClassName" not in server.claim["spec"]:
        return (
            f"; claim {names.claim(server.name)} finds no default storage class, so name one in "
            "jetstream.volumeClaimTemplate or set jetstream.ephemeral"
        )
    return (
        f"; pod {server.pod.name} is in {server.pod.waiting_reason}"
        if server.pod and server.pod.waiting_reason
        else ""
    )
