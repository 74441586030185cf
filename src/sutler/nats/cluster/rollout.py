"""The next step of a rollout. One server is out at a time: removals, then restarts, then replacements."""

from collections.abc import Sequence
from typing import NamedTuple

from sutler.nats.cluster import guards, names, removal
from sutler.nats.cluster.holds import Hold, some
from sutler.nats.cluster.inputs import Remote
from sutler.nats.cluster.losses import RestartLosesData
from sutler.nats.cluster.servers import Server
from sutler.nats.cluster.situation import Situation
from sutler.nats.cluster.steps import Action, Step
from sutler.nats.cluster.verdict import Need
from sutler.runtime.controls import how_to_accept, loss_accepted, loss_token


class Plan(NamedTuple):
    step: Step | None = None
    hold: Hold | None = None
    """A removal or restart that cannot begin. The other kind goes on regardless, and may be its cure."""


def plan(now: Situation) -> Plan:
    if step := removal.spare(now):
        return Plan(step)
    if now.leaving:
        return Plan(removal.carry_on(now.leaving, now))
    ungated = _ungated(now)
    hold = _loss_hold(now.lost_at_once(ungated.servers), now) if ungated else None
    if step := (None if hold else ungated) or _unbound(now) or _rejoined(now):
        return Plan(step)
    if (step := _disconnect(now)) and step.action is Action.RESTART:
        return Plan(step)
    restarts = [] if hold else now.needing(Need.RESTART)
    for queue in (_surplus(now), restarts, _replacements(now)):
        if not queue:
            continue
        server = _first(queue, now)
        step = _restart(server, now) if queue is restarts else removal.begin(server, now)
        if obstacle := _restart_hold(step, now) if queue is restarts else removal.hold(server, now):
            hold = hold or obstacle
            continue
        if now.paused:
            return Plan(Step(Action.PAUSE, (server,)), hold)
        return Plan(_repair(now) or step if step.action is Action.WAIT else step, hold)
    rejoining = [server for server in now.servers if now.phase(server) == "Rejoining"]
    return Plan(Step(Action.WAIT, (rejoining[0],), now.gate()) if rejoining else None, hold)


def pending(now: Situation) -> list[Server]:
    """The servers that still await a step, in order."""
    queue = [*_surplus(now), *now.needing(Need.RESTART), *_replacements(now)]
    return list({server.name: server for server in queue if server is not now.leaving}.values())


def _surplus(now: Situation) -> list[Server]:
    return [server for server in reversed(now.servers) if now.is_surplus(server)]


def _replacements(now: Situation) -> list[Server]:
    return [server for server in now.servers if now.phase(server) == "Requested"] + now.needing(Need.REPLACE)


def _first(queue: Sequence[Server], now: Situation) -> Server:
    """One that is out already costs nothing more, and the step may be what mends it."""
    return next((server for server in queue if now.is_troubled(server)), queue[0])


def _ungated(now: Situation) -> Step | None:
    toggling = [server for server in now.needing(Need.REPLACE) if guards.toggles_jetstream(server, now)]
    awaiting = (*now.needing(Need.RESTART), *toggling)
    nothing_to_spare = len(now.existing) == 1 or now.serves_nothing
    if awaiting and (now.restarts_all or (nothing_to_spare and not now.paused)):
        return Step(Action.RESTART, awaiting)
    forced = tuple(server for server in awaiting if now.is_forced(server))
    return Step(Action.RESTART, forced) if forced else None


def _unbound(now: Situation) -> Step | None:
    """A server that never got its volume has nothing to move, and the new template may be what fixes it."""
    stuck = [server for server in now.needing(Need.REPLACE) if server.claim_unbound and now.is_down(server)]
    return Step(Action.RECORD, (stuck[0],), phase="Deleting") if stuck and not now.paused else None


def _disconnect(now: Situation) -> Step | None:
    """Restarts a leaf whose grant is gone. Its owner must not keep the hub's data by a pause or a hold."""
    files = [
        f'"{names.CONFIG_DIR}/{Remote(key, ()).file("creds")}"' for key in now.target.inputs.leaves.refused
    ]
    connected = [
        server
        for server in now.needing(Need.RESTART)
        if server.given and any(file in server.given.text for file in files)
    ]
    return _restart(_first(connected, now), now) if connected else None


def _loss_hold(lost: Sequence[str], now: Situation) -> Hold | None:
    """The owner's consent covers the whole rollout of one edit, and no later one."""
    metadata = now.cluster.metadata
    token = loss_token(metadata.uid, metadata.generation, now.target.revision)
    if not lost or loss_accepted(metadata.annotations, token):
        return None
    cure = "remove restart-all" if now.restarts_all else "add replicas"
    return RestartLosesData(
        f"a restart would destroy {some(lost)}, of which no other server and no volume has a copy; "
        f"{cure}, or revert, or to give that up {how_to_accept(token)}"
    )


def _rejoined(now: Situation) -> Step | None:
    for server in now.servers:
        if now.phase(server) == "Rejoining" and not now.gate():
            return Step(Action.RECORD, (server,))
    return None


def _restart_hold(step: Step, now: Situation) -> Hold | None:
    """A rollout that could not finish does not begin. A server in trouble answers only for itself."""
    if step.action is Action.WAIT:  # copies that are catching up would count as lost
        return None
    affected = step.servers if now.is_troubled(step.server) else now.needing(Need.RESTART)
    return _loss_hold(now.lost_in_turn(affected), now)


def _restart(server: Server, now: Situation) -> Step:
    # If an updated server is down, the new spec may be the cause, and must not displace one that works.
    updated_is_down = any(now.is_down(each) for each in now.needing(Need.NOTHING))
    proven = {each.note(names.REVISION) for each in now.servers if each.ready}
    if now.is_down(server) and not (updated_is_down and server.note(names.REVISION) in proven):
        return Step(Action.RESTART, (server,))
    gate = now.gate(ignoring=server if now.is_troubled(server) else None)
    return Step(Action.WAIT if gate else Action.RESTART, (server,), gate)


def _repair(now: Situation) -> Step | None:
    """A step further down the queue, for the very server that keeps the gate closed."""
    restarts = (_restart(server, now) for server in now.needing(Need.RESTART) if now.is_troubled(server))
    steps = [step for step in restarts if not _restart_hold(step, now)]
    steps += [
        removal.begin(server, now)
        for server in _replacements(now)
        if now.is_troubled(server) and not removal.hold(server, now)
    ]
    return next((step for step in steps if step.action is not Action.WAIT), None)
