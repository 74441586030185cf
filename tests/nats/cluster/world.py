"""Builds the snapshots that decisions are made on: a healthy cluster, which a test then disturbs."""

from dataclasses import replace

from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.cluster_status import ServerRemoval
from sutler.nats.cluster.plan import plan_rollout
from sutler.nats.cluster.render.inputs import Inputs, Store, Trust
from sutler.nats.cluster.render.target import render
from sutler.nats.cluster.rollout import defaults, guards
from sutler.nats.cluster.rollout.snapshot import ClusterSnapshot
from sutler.nats.cluster.servers import volumes
from sutler.nats.cluster.servers.health import ClusterHealth, ServerReport
from sutler.nats.cluster.servers.server import Server, current_config
from sutler.nats.protocol.monitoring import (
    AccountDetail,
    ClusterInfo,
    ConsumerDetail,
    Jsz,
    Leaf,
    Leafz,
    Peer,
    StreamDetail,
    Varz,
)
from sutler.workloads.pods import Pod
from tests.nats.cluster.rig import AUTH, manifest, volume


class World:
    def __init__(self, released=False, **spec):
        """With `released`, the servers start with the defaults of the first release."""
        self.consumers, self.links = {}, 0
        self.generation, self.in_memory, self.reserved = 1, set(), 0
        self.spec = manifest(**{"auth": AUTH, "jetstream": volume()} | spec)["spec"]
        self.spec = {key: value for key, value in self.spec.items() if value is not None}
        self.annotations, self.removals, self.streams = {}, {}, {}
        self.silent, self.behind, self.outside, self.complaints = set(), set(), set(), {}
        self.leader, self.inputs, self.spare = "nats-1", {}, None
        self.servers, self.running = {f"nats-{n}": None for n in range(self.spec["replicas"])}, {}
        first = self._released_target() if released else self.target()
        for name in self.servers:
            self.start(name, first)

    def edit(self, **changes):
        self.spec = {key: value for key, value in (self.spec | changes).items() if value is not None}
        self.generation += 1
        return self

    def target(self):
        cluster = volumes.with_default(self._cluster, self._members)
        return defaults.target(cluster, self._members, self._seen, self._inputs)

    def _released_target(self):
        template = self._cluster.spec.claim_template
        limit = volumes.requested(template.spec.to_json()) * 95 // 100 if template else None
        store = Store("syncInterval" in self.spec["jetstream"], limit)
        return render(self._cluster, self.names, replace(self._inputs, store=store))

    @property
    def _cluster(self):
        metadata = {"name": "nats", "namespace": "ns", "annotations": self.annotations}
        metadata["generation"], status = self.generation, {"version": "2.15.3"}
        return NatsCluster.model_validate({"metadata": metadata, "spec": self.spec, "status": status})

    @property
    def _inputs(self):
        trust = Trust("operator", "SYS", "system") if "auth" in self.spec else None
        return Inputs(**{"trust": trust} | self.inputs)

    @property
    def _members(self):
        return [self.servers.get(name) or Server(name, int(name[-1])) for name in self.names]

    @property
    def _seen(self):
        answering = [name for name, server in self.servers.items() if server and name not in self.silent]
        return ClusterHealth(self.names, {name: self._report(name) for name in answering})

    @property
    def names(self):
        planned = (f"nats-{n}" for n in range(self.spec["replicas"]))
        return sorted({*self.servers, *planned, self.spare} - {None})

    def start(self, name, target=None):
        """The server comes up as the spec now is."""
        target = target or self.target()
        stateful_set = target.stateful_set(name, 1) | {
            "status": {"observedGeneration": 1, "updateRevision": "r"}
        }
        stateful_set["metadata"]["generation"] = 1
        pod = Pod(f"{name}-0", revision="r")
        self.servers[name] = Server(
            name, int(name[-1]), stateful_set, current_config(target.config_map(name, {})), pod
        )
        self.running[name] = Varz(version=self.spec["version"], metadata={"config_revision": target.revision})

    def stop(self, name, **pod):
        self.silent.add(name)
        pod = {"ready": False, "has_been_ready": False} | pod
        self.servers[name] = replace(self.servers[name], pod=Pod(f"{name}-0", revision="r", **pod))

    def bind(self, requested, capacity=None):
        """Gives every server its claim."""
        claim = {"metadata": {}, "status": {"capacity": {"storage": capacity or requested}}}
        for name, server in self.servers.items():
            self.servers[name] = replace(server, claim=claim | volume(requested)["volumeClaimTemplate"])
        return self

    def unbound(self, **spec):
        """No claim finds a volume, and so no pod starts."""
        claim = {"metadata": {}, "status": {"phase": "Pending"}} | volume(**spec)["volumeClaimTemplate"]
        for name in self.servers:
            self.stop(name)
            self.servers[name] = replace(self.servers[name], claim=claim)
        return self

    def stream(self, name, *ordinals, replicas=None, memory=False):
        """Led by the first of them."""
        self.streams[name] = ([f"nats-{n}" for n in ordinals], replicas or len(ordinals))
        self.in_memory |= {name} if memory else set()
        return self

    def removing(self, name, phase, **more):
        self.removals[name] = ServerRemoval(name=name, phase=phase, **more)
        return self

    @property
    def snapshot(self):
        return ClusterSnapshot(self.target(), self._members, self._seen, self.removals, self.spare)

    @property
    def next(self):
        """The hold's reason, or the action with its servers and its gate or phase."""
        if hold := guards.hold(self.snapshot):
            return hold.reason
        step, hold = plan_rollout(self.snapshot)
        if step is None:
            return hold and hold.reason
        detail = step.gate.waiting_for if step.gate else step.phase
        return " ".join(filter(None, [step.action.name, *(each.name for each in step.servers), detail]))

    def _report(self, name):
        leafz = Leafz((Leaf(is_spoke=True),) * self.links)
        if "jetstream" not in self.servers[name].config:
            return ServerReport(self.running[name], leafz=leafz)
        held = tuple(
            StreamDetail(
                stream,
                {"num_replicas": replicas, "storage": "memory" if stream in self.in_memory else "file"},
                cluster=self._view(name, members[0], members),
                consumers=(ConsumerDetail("C", self.consumers[stream]),)
                if stream in self.consumers and name == members[0]
                else (),
            )
            for stream, (members, replicas) in self.streams.items()
            if name in members
        )
        members = [each for each in self.servers if each not in self.outside]
        meta = self._view(name, self.leader, members) if len(self.servers) > 1 else None
        state = Jsz(meta=meta, reserved_storage=self.reserved, accounts=(AccountDetail("A", streams=held),))
        return ServerReport(self.running[name], state, self.complaints.get(name, ""), leafz=leafz)

    def _view(self, viewer, leader, members):
        peers = tuple(
            Peer(each, current=each not in self.silent | self.behind, offline=each in self.silent)
            for each in members
            if each != viewer
        )
        return ClusterInfo(leader=leader, replicas=peers)
