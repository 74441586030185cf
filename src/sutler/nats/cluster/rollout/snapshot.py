"""The snapshot that a rollout is planned from, its gate, and the steps that a plan can have."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Literal, NamedTuple

from sutler.nats import labels
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.cluster_status import Phase, ServerRemoval
from sutler.nats.cluster import names
from sutler.nats.cluster.render.target import Target
from sutler.nats.cluster.rollout import requests
from sutler.nats.cluster.rollout.changes import NEEDS_CREDENTIALS, Need, RequiredChange, required_change
from sutler.nats.cluster.servers import volumes
from sutler.nats.cluster.servers.health import ClusterHealth
from sutler.nats.cluster.servers.server import Server
from sutler.nats.protocol.groups import Group


class Gate(NamedTuple):
    """What the next step waits for."""

    waiting_for: Literal["Settled", "Ready", "TargetRevision", "Evacuated"]
    message: str


@dataclass(frozen=True)
class ClusterSnapshot:
    target: Target
    servers: Sequence[Server]
    health: ClusterHealth
    removals: Mapping[str, ServerRemoval] = field(default_factory=dict)
    spare: str | None = None

    @property
    def cluster(self) -> NatsCluster:
        return self.target.cluster

    @cached_property
    def changes(self) -> dict[str, RequiredChange]:
        found = {
            each.name: required_change(each, self.target, self.health.reports.get(each.name))
            for each in self.servers
        }
        # A reload by signal leaves a container in the pod's spec, so it is used only to save data.
        signalled = [name for name in self.health.reports if found[name].causes == (NEEDS_CREDENTIALS,)]
        if signalled and self.lost_in_turn(self.existing):
            found |= dict.fromkeys(signalled, RequiredChange(Need.RELOAD))
        return found

    def lost_at_once(self, servers: Sequence[Server]) -> list[str]:
        """Returns the streams and durable consumers that are lost if these servers restart together."""
        health, down = self.health, {server.name for server in servers}
        on_volumes = {server.name for server in self.existing if volumes.keeps_files(server)}
        in_memory = {
            (each.account, each.stream) for each in health.streams if each.config.get("storage") == "memory"
        }

        def is_lost(group: Group) -> bool:
            on_disk = (group.account, group.stream) not in in_memory and not group.config.get("mem_storage")
            if not group.members & down or (on_disk and group.members & on_volumes):
                return False
            return not (group.members & health.reports.keys()) - down - group.behind

        # Clients recreate their other consumers, such as those of KV watchers.
        durable = [group for group in health.groups if group.consumer and group.config.get("durable_name")]
        lost = [str(group) for group in (*health.streams, *durable) if is_lost(group)]
        unknown = [server.name for server in servers if _may_hold_unknown_data(server, health)]
        return lost + [f"whatever only the silent {name} holds" for name in unknown]

    def lost_in_turn(self, servers: Iterable[Server]) -> list[str]:
        return list(dict.fromkeys(loss for server in servers for loss in self.lost_at_once([server])))

    @property
    def existing(self) -> list[Server]:
        return [server for server in self.servers if server.exists]

    @property
    def leaving(self) -> Server | None:
        """The server whose removal has begun. Its replacement does not count."""
        begun = ("Evacuating", "Removed", "Deleting")
        return next((server for server in self.servers if self.phase(server) in begun), None)

    @property
    def serves_nothing(self) -> bool:
        return not any(server.ready for server in self.servers) and not self.health.streams

    @property
    def paused(self) -> bool:
        return self.cluster.spec.paused

    @property
    def annotations(self) -> Mapping[str, str]:
        return self.cluster.metadata.annotations

    @property
    def restarts_all(self) -> bool:
        return requests.restarts_all(self.annotations) and not self._predates_rollout(labels.RESTART_ALL)

    def is_forced(self, server: Server) -> bool:
        asked = requests.pending(self.annotations, labels.FORCE_STEP) == server.name
        return asked and not self._predates_rollout(labels.FORCE_STEP)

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
        causes = {cause for each in self.needing(Need.RESTART) for cause in self.changes[each.name].causes}
        unasked = bool(causes) and causes <= {f"{key} is restart-only" for key in keys}
        return unasked and "@" not in self.annotations[request]

    def phase(self, server: Server) -> str | None:
        return self.removals[server.name].phase if server.name in self.removals else None

    def is_surplus(self, server: Server) -> bool:
        return server.ordinal >= self.cluster.spec.replicas and server.name != self.spare

    def is_unhealthy(self, server: Server) -> bool:
        return not server.ready or self.health.is_cut_off(server.name)

    def is_down(self, server: Server) -> bool:
        return not server.ready and server.name not in self.health.reports

    def needing(self, need: Need) -> list[Server]:
        """Returns the servers with this need in rollout order: highest first, and the meta leader last."""
        leader = self.health.meta.leader if self.health.meta else None
        found = [
            each for each in self.servers if self.changes[each.name].need is need and each is not self.leaving
        ]
        return sorted(found, key=lambda server: (server.name == leader, -server.ordinal))

    def gate(self, ignoring: Server | None = None) -> Gate | None:
        """Returns None if one more server can go down. Faults of `ignoring` do not count."""
        joined = [server for server in self.servers if not self.never_joined(server)]
        others, health = [server for server in joined if server is not ignoring], self.health
        if len(joined) < len(self.servers):
            health = replace(health, servers=[server.name for server in joined])
        if fault := health.fault(ignoring.name if ignoring else ""):
            return Gate("Settled", fault.message + "".join(map(_why_down, others)))
        for server in others:
            if not (server.ready and server.rolled):
                return Gate("Ready", f"pod {names.pod(server.name)} is not yet up to date and ready")
        for server in others:
            updated = self.changes[server.name].need in (Need.NOTHING, Need.RELOAD)
            if updated and health.reports[server.name].revision != self.target.revision:
                return Gate(
                    "TargetRevision", f"{server.name} does not report revision {self.target.revision}"
                )
        return None

    def never_joined(self, server: Server) -> bool:
        """Returns whether a surplus server is down and not in the meta group, as after a failed scale-up."""
        if not (self.is_surplus(server) and self.is_down(server)):
            return False
        if meta := self.health.meta:
            return bool(meta.leader) and server.name not in meta.members
        return "jetstream" not in server.config


def _why_down(server: Server) -> str:
    if server.claim and server.claim_unbound and "storageClassName" not in server.claim["spec"]:
        return (
            f"; claim {names.claim(server.name)} finds no default storage class, so name one in "
            "jetstream.volumeClaimTemplate or set jetstream.ephemeral"
        )
    pod = server.pod
    return f"; pod {pod.name} is in {pod.waiting_reason}" if pod and pod.waiting_reason else ""


class Action(Enum):
    WAIT = auto()
    PAUSE = auto()
    RESTART = auto()
    RECORD = auto()
    """Only moves the removal to `phase`; None ends it."""
    EVACUATE = auto()
    STEP_DOWN = auto()
    REMOVE_PEER = auto()
    DELETE = auto()
    ADD_SPARE = auto()
    """For the replacement of this server."""
    RELEASE_SPARE = auto()
    """The spare becomes a surplus server, and is removed like any other."""


@dataclass(frozen=True)
class RolloutStep:
    action: Action
    servers: tuple[Server, ...]
    """Only a restart can have several."""
    gate: Gate | None = None
    phase: Phase | None = None

    @property
    def server(self) -> Server:
        return self.servers[0]

    @property
    def only_updates_status(self) -> bool:
        """If so, requests by annotation are left to the next pass, which follows at once."""
        ends_removal = self.action is Action.RECORD and self.phase is None
        return ends_removal or self.action in (Action.ADD_SPARE, Action.RELEASE_SPARE)


def _may_hold_unknown_data(server: Server, health: ClusterHealth) -> bool:
    """Returns whether a silent server may have data. An emptyDir outlasts a crashing container."""
    pod = server.pod
    if server.name in health.reports or "jetstream" not in server.config or not pod or pod.terminating:
        return False
    return pod.ready or (pod.has_been_ready and not volumes.keeps_files(server))
