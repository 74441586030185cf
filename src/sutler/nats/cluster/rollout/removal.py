"""Takes a server out, for good or to give it a new volume: evacuate, leave the meta group, delete."""

from sutler.nats import labels
from sutler.nats.cluster.reasons import Hold, HoldReason, first_few
from sutler.nats.cluster.rollout import requests
from sutler.nats.cluster.rollout.changes import Need
from sutler.nats.cluster.rollout.snapshot import Action, ClusterSnapshot, Gate, RolloutStep
from sutler.nats.cluster.servers.server import Server


def hold(server: Server, snapshot: ClusterSnapshot) -> Hold | None:
    """Returns why this server's removal must not begin."""
    if "jetstream" not in server.config and not snapshot.health.meta:
        return None
    reason = HoldReason.SCALE_DOWN_BLOCKED if snapshot.is_surplus(server) else HoldReason.REPLACEMENT_BLOCKED
    message = _obstacle(server, snapshot)
    if message and snapshot.phase(server) == "Requested":
        message += f"; an empty {labels.REPLACE_SERVER} withdraws the request"
    return Hold(reason, message) if message else None


def spare(snapshot: ClusterSnapshot) -> RolloutStep | None:
    """Adds a server for as long as replacements last, if one needs an evacuation that has no room."""
    replicas = snapshot.cluster.spec.replicas
    replaced = [
        server
        for server in snapshot.servers
        if server.ordinal < replicas
        and (snapshot.phase(server) or snapshot.changes[server.name].need is Need.REPLACE)
    ]
    if present := next((server for server in snapshot.servers if server.name == snapshot.spare), None):
        needed = replaced and present.ordinal == replicas
        return None if needed else RolloutStep(Action.RELEASE_SPARE, (present,))
    if not snapshot.health.can_evacuate or any(map(snapshot.is_surplus, snapshot.servers)):
        return None
    for server in replaced:
        due = server is snapshot.leaving or not (snapshot.paused or hold(server, snapshot))
        full = any(group.replicas >= replicas for group in snapshot.health.held_by(server.name))
        if due and full and snapshot.health.in_meta(server.name) and snapshot.health.only_on(server.name):
            return RolloutStep(Action.ADD_SPARE, (server,))
    return None


def begin(server: Server, snapshot: ClusterSnapshot) -> RolloutStep:
    if gate := snapshot.gate(ignoring=server if snapshot.is_unhealthy(server) else None):
        return RolloutStep(Action.WAIT, (server,), gate)
    if not snapshot.health.in_meta(server.name):
        return RolloutStep(Action.RECORD, (server,), phase="Deleting")
    if _is_silent_member(server, snapshot):
        return _evacuate(server, snapshot)
    return RolloutStep(Action.RECORD, (server,), phase="Evacuating")


def resume(server: Server, snapshot: ClusterSnapshot) -> RolloutStep:
    phase = snapshot.phase(server)
    if phase == "Evacuating":
        if _is_cancelled(server, snapshot):
            return RolloutStep(Action.RECORD, (server,))
        return _evacuate(server, snapshot)
    if phase == "Removed":
        if snapshot.health.meta and snapshot.health.meta.leader and snapshot.health.in_meta(server.name):
            return RolloutStep(Action.REMOVE_PEER, (server,))
        if gate := snapshot.gate(ignoring=server):
            return RolloutStep(Action.WAIT, (server,), gate)
        return RolloutStep(Action.RECORD, (server,), phase="Deleting")
    return RolloutStep(Action.DELETE, (server,))


def _obstacle(server: Server, snapshot: ClusterSnapshot) -> str | None:
    health, spec = snapshot.health, snapshot.cluster.spec
    if "cluster" not in server.config and server.config:
        if health.streams:
            fix = "back up and delete the streams, or revert"
            return f"the only server holds {first_few(health.streams)}; {fix}"
        unknown = server.name in health.silent and snapshot.cluster.status.version
        return _silent_member_advice(server, snapshot) if unknown and not snapshot.is_forced(server) else None
    if snapshot.never_joined(server):
        return None
    if not spec.system_credentials:
        return "taking a server out of JetStream needs auth.systemCredentials; set it, or revert"
    if not spec.tls and health.reports and all(each.varz.tls_required for each in health.reports.values()):
        return "Sutler can log in once a server has been restarted without TLS"
    if snapshot.is_surplus(server):
        if spec.replicas == 1 and not spec.gateway and health.streams:
            fix = "keep more servers, or delete the streams"
            return f"a lone server cannot take over {first_few(health.streams)}; {fix}"
        if wide := [group for group in health.groups if group.replicas > spec.replicas]:
            fix = "lower their replicas first, or revert"
            return f"{spec.replicas} servers are too few for {first_few(wide)}; {fix}"
    if not health.can_evacuate and (sole := health.only_on(server.name)):
        fix = "add replicas, or upgrade to 2.15, which can move them"
        return f"{server.name} has the only copy of {first_few(sole)}; {fix}"
    return None


def _evacuate(server: Server, snapshot: ClusterSnapshot) -> RolloutStep:
    health, name = snapshot.health, server.name
    evacuates = health.can_evacuate and _has_room(server, snapshot)
    if _is_silent_member(server, snapshot):
        if not snapshot.is_forced(server):
            gate = Gate("Evacuated", _silent_member_advice(server, snapshot))
            return RolloutStep(Action.WAIT, (server,), gate)
    elif remaining := health.held_by(name) if evacuates else health.only_on(name):
        # Asked again for what is not moving: a new stream may have been placed there since.
        ask = evacuates and any(not group.moving for group in remaining if not group.consumer)
        gate = Gate("Evacuated", f"{name} still holds {first_few(remaining)}")
        return RolloutStep(Action.EVACUATE if ask else Action.WAIT, (server,), gate)
    if closed := snapshot.gate(ignoring=server):
        return RolloutStep(Action.WAIT, (server,), closed)
    if health.meta and health.meta.leader == name:
        return RolloutStep(Action.STEP_DOWN, (server,))
    return RolloutStep(Action.REMOVE_PEER, (server,), phase="Removed")


def _has_room(server: Server, snapshot: ClusterSnapshot) -> bool:
    """Returns whether the other servers can take every copy that this one holds.

    If a stream is evacuated with nowhere to go, it refuses this server's name for good and stays a copy
    short.
    """
    meta = snapshot.health.meta
    others = meta.members - meta.offline - meta.behind - {server.name} if meta else frozenset()
    return all(group.replicas <= len(others) for group in snapshot.health.held_by(server.name))


def _is_cancelled(server: Server, snapshot: ClusterSnapshot) -> bool:
    """Returns whether the spec was reverted, and the cluster is settled with the server still in it."""
    wanted = snapshot.removals[server.name].requested or snapshot.is_surplus(server)
    replaced = snapshot.changes[server.name].need is Need.REPLACE
    return not (wanted or replaced or snapshot.health.fault())


def _is_silent_member(server: Server, snapshot: ClusterSnapshot) -> bool:
    """Returns whether it is in the meta group and silent, and so may hold the only copy of a stream."""
    return server.name in snapshot.health.silent and snapshot.health.in_meta(server.name)


def _silent_member_advice(server: Server, snapshot: ClusterSnapshot) -> str:
    consent = requests.how_to_ask(snapshot.annotations, labels.FORCE_STEP, server.name)
    return f"{server.name} does not answer, so what only it holds cannot be moved; to give that up, {consent}"
