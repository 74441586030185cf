"""Takes a server out, for good or to give it a new volume: evacuate, leave the meta group, delete."""

from sutler.nats.cluster import names, requests
from sutler.nats.cluster.holds import Hold, some
from sutler.nats.cluster.servers import Server
from sutler.nats.cluster.situation import Gate, Situation
from sutler.nats.cluster.steps import Action, Step
from sutler.nats.cluster.verdict import Need


def hold(server: Server, now: Situation) -> Hold | None:
    """Why this server's removal must not begin."""
    if "jetstream" not in server.config and not now.seen.meta:
        return None
    reason = "ScaleDownBlocked" if now.is_surplus(server) else "ReplacementBlocked"
    message = _obstacle(server, now)
    if message and now.phase(server) == "Requested":
        message += f"; an empty {names.REPLACE_SERVER} withdraws the request"
    return Hold(reason, message) if message else None


def spare(now: Situation) -> Step | None:
    """Adds a server for as long as replacements last, if one needs an evacuation that has no room."""
    replicas = now.cluster.spec.replicas
    replaced = [
        server
        for server in now.servers
        if server.ordinal < replicas and (now.phase(server) or now.verdicts[server.name].need is Need.REPLACE)
    ]
    if present := next((server for server in now.servers if server.name == now.spare), None):
        return None if replaced and present.ordinal == replicas else Step(Action.RELEASE_SPARE, (present,))
    if not now.seen.can_evacuate or any(map(now.is_surplus, now.servers)):
        return None
    for server in replaced:
        due = server is now.leaving or not (now.paused or hold(server, now))
        full = any(group.replicas >= replicas for group in now.seen.held_by(server.name))
        if due and full and now.seen.in_meta(server.name) and now.seen.only_on(server.name):
            return Step(Action.ADD_SPARE, (server,))
    return None


def begin(server: Server, now: Situation) -> Step:
    if gate := now.gate(ignoring=server if now.is_troubled(server) else None):
        return Step(Action.WAIT, (server,), gate)
    if not now.seen.in_meta(server.name):
        return Step(Action.RECORD, (server,), phase="Deleting")
    return (
        _evacuate(server, now)
        if _is_unseen(server, now)
        else Step(Action.RECORD, (server,), phase="Evacuating")
    )


def carry_on(server: Server, now: Situation) -> Step:
    phase = now.phase(server)
    if phase == "Evacuating":
        return Step(Action.RECORD, (server,)) if _is_called_off(server, now) else _evacuate(server, now)
    if phase == "Removed":
        if now.seen.meta and now.seen.meta.leader and now.seen.in_meta(server.name):
            return Step(Action.REMOVE_PEER, (server,))
        gate = now.gate(ignoring=server)
        return (
            Step(Action.WAIT, (server,), gate) if gate else Step(Action.RECORD, (server,), phase="Deleting")
        )
    return Step(Action.DELETE, (server,))


def _obstacle(server: Server, now: Situation) -> str | None:
    seen, spec = now.seen, now.cluster.spec
    if "cluster" not in server.config and server.config:
        if seen.streams:
            cure = "back up and delete the streams, or revert"
            return f"the only server holds {some(seen.streams)}; {cure}"
        if server.name in seen.silent and not now.is_forced(server) and now.cluster.status.version:
            return _unseen_advice(server, now)
        return None
    if now.never_joined(server):
        return None
    if not spec.system_credentials:
        return "taking a server out of JetStream needs auth.systemCredentials; set it, or revert"
    if not spec.tls and all(report.varz.tls_required for report in seen.reports.values()) and seen.reports:
        return "Sutler can log in once a server has been restarted without TLS"
    if now.is_surplus(server):
        if spec.replicas == 1 and not spec.gateway and seen.streams:
            cure = "keep more servers, or delete the streams"
            return f"a lone server cannot take over {some(seen.streams)}; {cure}"
        if wide := [group for group in seen.groups if group.replicas > spec.replicas]:
            return (
                f"{spec.replicas} servers are too few for {some(wide)}; lower their replicas first, or revert"
            )
    if not seen.can_evacuate and (sole := seen.only_on(server.name)):
        cure = "add replicas, or upgrade to 2.15, which can move them"
        return f"{server.name} has the only copy of {some(sole)}; {cure}"
    return None


def _evacuate(server: Server, now: Situation) -> Step:
    seen, name = now.seen, server.name
    evacuates = seen.can_evacuate and _has_room(server, now)
    if _is_unseen(server, now):
        if not now.is_forced(server):
            return Step(Action.WAIT, (server,), Gate("Evacuated", _unseen_advice(server, now)))
    elif remaining := seen.held_by(name) if evacuates else seen.only_on(name):
        # Asked again for what is not moving: a new stream may have been placed there since.
        ask = evacuates and any(not group.moving for group in remaining if not group.consumer)
        gate = Gate("Evacuated", f"{name} still holds {some(remaining)}")
        return Step(Action.EVACUATE if ask else Action.WAIT, (server,), gate)
    if closed := now.gate(ignoring=server):
        return Step(Action.WAIT, (server,), closed)
    if seen.meta and seen.meta.leader == name:
        return Step(Action.STEP_DOWN, (server,))
    return Step(Action.REMOVE_PEER, (server,), phase="Removed")


def _has_room(server: Server, now: Situation) -> bool:
    """A stream that is evacuated with no server to go to bars this name for good, and stays a copy short."""
    meta = now.seen.meta
    others = meta.members - meta.offline - meta.behind - {server.name} if meta else frozenset()
    return all(group.replicas <= len(others) for group in now.seen.held_by(server.name))


def _is_called_off(server: Server, now: Situation) -> bool:
    """The spec was reverted, and the cluster is whole with the server still in it."""
    wanted = now.removals[server.name].requested or now.is_surplus(server)
    return not wanted and now.verdicts[server.name].need is not Need.REPLACE and now.seen.fault() is None


def _is_unseen(server: Server, now: Situation) -> bool:
    """A member that does not answer may hold streams that no other server knows the state of."""
    return server.name in now.seen.silent and now.seen.in_meta(server.name)


def _unseen_advice(server: Server, now: Situation) -> str:
    consent = requests.how_to_ask(now.annotations, names.FORCE_STEP, server.name)
    return f"{server.name} does not answer, so what only it holds cannot be moved; to give that up, {consent}"
