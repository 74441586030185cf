"""Chooses the next step of a rollout. One server is out at a time: removals, restarts, then replacements."""

from collections.abc import Sequence
from typing import NamedTuple

from sutler.nats import labels
from sutler.nats.cluster.reasons import Hold, RestartLosesData, first_few
from sutler.nats.cluster.rollout import guards, removal
from sutler.nats.cluster.rollout.changes import Need
from sutler.nats.cluster.rollout.snapshot import Action, ClusterSnapshot, RolloutStep
from sutler.nats.cluster.servers.server import Server
from sutler.runtime.controls import how_to_accept, loss_accepted, loss_token


class Plan(NamedTuple):
    step: RolloutStep | None = None
    hold: Hold | None = None
    """A removal or restart that cannot begin. The other kind goes on regardless, and may unblock it."""


def plan_rollout(snapshot: ClusterSnapshot) -> Plan:
    if step := removal.spare(snapshot):
        return Plan(step)
    if snapshot.leaving:
        return Plan(removal.resume(snapshot.leaving, snapshot))
    ungated = _ungated(snapshot)
    hold = _loss_hold(snapshot.lost_at_once(ungated.servers), snapshot) if ungated else None
    if step := (None if hold else ungated) or _unbound(snapshot) or _rejoined(snapshot):
        return Plan(step)
    if (step := _disconnect(snapshot)) and step.action is Action.RESTART:
        return Plan(step)
    restarts = [] if hold else snapshot.needing(Need.RESTART)
    for queue in (_surplus(snapshot), restarts, _replacements(snapshot)):
        if not queue:
            continue
        server = _first(queue, snapshot)
        step = _restart(server, snapshot) if queue is restarts else removal.begin(server, snapshot)
        if obstacle := _restart_hold(step, snapshot) if queue is restarts else removal.hold(server, snapshot):
            hold = hold or obstacle
            continue
        if snapshot.paused:
            return Plan(RolloutStep(Action.PAUSE, (server,)), hold)
        return Plan(_repair(snapshot) or step if step.action is Action.WAIT else step, hold)
    rejoining = [server for server in snapshot.servers if snapshot.phase(server) == "Rejoining"]
    return Plan(RolloutStep(Action.WAIT, (rejoining[0],), snapshot.gate()) if rejoining else None, hold)


def pending_servers(snapshot: ClusterSnapshot) -> list[Server]:
    """Returns the servers that still await a step, in order."""
    queue = [*_surplus(snapshot), *snapshot.needing(Need.RESTART), *_replacements(snapshot)]
    return list({server.name: server for server in queue if server is not snapshot.leaving}.values())


def _surplus(snapshot: ClusterSnapshot) -> list[Server]:
    return [server for server in reversed(snapshot.servers) if snapshot.is_surplus(server)]


def _replacements(snapshot: ClusterSnapshot) -> list[Server]:
    requested = [server for server in snapshot.servers if snapshot.phase(server) == "Requested"]
    return requested + snapshot.needing(Need.REPLACE)


def _first(queue: Sequence[Server], snapshot: ClusterSnapshot) -> Server:
    """Prefers an unhealthy server: restarting it loses no capacity, and may fix it."""
    return next((server for server in queue if snapshot.is_unhealthy(server)), queue[0])


def _ungated(snapshot: ClusterSnapshot) -> RolloutStep | None:
    """Returns a restart that skips the gate: one that is forced, or that no waiting could make safer."""
    toggling = [
        server for server in snapshot.needing(Need.REPLACE) if guards.toggles_jetstream(server, snapshot)
    ]
    awaiting = (*snapshot.needing(Need.RESTART), *toggling)
    nothing_to_spare = len(snapshot.existing) == 1 or snapshot.serves_nothing
    if awaiting and (snapshot.restarts_all or (nothing_to_spare and not snapshot.paused)):
        return RolloutStep(Action.RESTART, awaiting)
    forced = tuple(server for server in awaiting if snapshot.is_forced(server))
    return RolloutStep(Action.RESTART, forced) if forced else None


def _unbound(snapshot: ClusterSnapshot) -> RolloutStep | None:
    """Replaces a server whose claim never bound. It has no data to move, so there is no gate."""
    for server in snapshot.needing(Need.REPLACE):
        must_leave_meta = snapshot.is_surplus(server) and snapshot.health.in_meta(server.name)
        if server.claim_unbound and snapshot.is_down(server) and not (must_leave_meta or snapshot.paused):
            return RolloutStep(Action.RECORD, (server,), phase="Deleting")
    return None


def _disconnect(snapshot: ClusterSnapshot) -> RolloutStep | None:
    """Restarts a leaf that is still connected without its grant, past a pause or a hold for data loss."""
    leaves, reports = snapshot.target.inputs.leaves, snapshot.health.reports
    extra = [name for name, report in reports.items() if report.hub_connections > len(leaves.remotes)]
    connected = [each for each in snapshot.needing(Need.RESTART) if leaves.refused and each.name in extra]
    return _restart(_first(connected, snapshot), snapshot) if connected else None


def _loss_hold(lost: Sequence[str], snapshot: ClusterSnapshot) -> Hold | None:
    """The owner's consent covers the whole rollout of one edit, and no later one."""
    metadata = snapshot.cluster.metadata
    token = loss_token(metadata.uid, metadata.generation, snapshot.target.revision)
    if not lost or loss_accepted(metadata.annotations, token):
        return None
    fix = "remove restart-all" if snapshot.restarts_all else "add replicas"
    return RestartLosesData(
        f"a restart would destroy {first_few(lost)}, of which no other server and no volume has a copy; "
        f"{fix}, or revert, or to give that up {how_to_accept(token)}"
    )


def _rejoined(snapshot: ClusterSnapshot) -> RolloutStep | None:
    """Ends a replacement once the new server has caught up."""
    for server in snapshot.servers:
        if snapshot.phase(server) == "Rejoining" and not snapshot.gate():
            return RolloutStep(Action.RECORD, (server,))
    return None


def _restart_hold(step: RolloutStep, snapshot: ClusterSnapshot) -> Hold | None:
    """Holds a rollout in which any restart would lose data. An unhealthy server is checked alone."""
    if step.action is Action.WAIT:  # copies that are catching up would count as lost
        return None
    affected = step.servers if snapshot.is_unhealthy(step.server) else snapshot.needing(Need.RESTART)
    return _loss_hold(snapshot.lost_in_turn(affected), snapshot)


def _restart(server: Server, snapshot: ClusterSnapshot) -> RolloutStep:
    # If an updated server is down, the new spec may be the cause, and must not replace a revision that works.
    updated_is_down = any(snapshot.is_down(each) for each in snapshot.needing(Need.NOTHING))
    proven = {each.annotation(labels.CONFIG_REVISION) for each in snapshot.servers if each.ready}
    keeps_revision = updated_is_down and server.annotation(labels.CONFIG_REVISION) in proven
    if snapshot.is_down(server) and not keeps_revision:
        return RolloutStep(Action.RESTART, (server,))
    gate = snapshot.gate(ignoring=server if snapshot.is_unhealthy(server) else None)
    return RolloutStep(Action.WAIT if gate else Action.RESTART, (server,), gate)


def _repair(snapshot: ClusterSnapshot) -> RolloutStep | None:
    """Returns a later step of the queue, if it is for the unhealthy server that keeps the gate closed."""
    unhealthy = filter(snapshot.is_unhealthy, snapshot.needing(Need.RESTART))
    restarts = (_restart(server, snapshot) for server in unhealthy)
    steps = [step for step in restarts if not _restart_hold(step, snapshot)]
    steps += [
        removal.begin(server, snapshot)
        for server in _replacements(snapshot)
        if snapshot.is_unhealthy(server) and not removal.hold(server, snapshot)
    ]
    return next((step for step in steps if step.action is not Action.WAIT), None)
