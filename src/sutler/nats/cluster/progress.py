"""The parts of status that tell how far the spec has been applied."""

from collections.abc import Mapping
from datetime import timedelta

from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.cluster_status import ConfigStatus, RolloutGate, RolloutStatus
from sutler.nats.cluster import names, rollout, volumes
from sutler.nats.cluster.holds import CertificateNotReady, Hold, some
from sutler.nats.cluster.observation import Finding
from sutler.nats.cluster.situation import Situation
from sutler.nats.cluster.steps import Action, Step
from sutler.nats.cluster.verdict import Need
from sutler.runtime.context import Context

Pass = Context[NatsCluster]

GATE_PATIENCE = timedelta(minutes=10)


def held(ctx: Pass, hold: Hold) -> None:
    ctx.condition("Progressing", isinstance(hold, CertificateNotReady), hold.reason, hold.message)
    _blocked(ctx, hold.reason, hold.message)


def made(ctx: Pass, now: Situation, plan: rollout.Plan, reloading: Mapping[str, str]) -> None:
    """`reloading` has the servers that have not confirmed a reload, each with the cause."""
    step, status = plan.step, ctx.status
    status.config = _config(now)
    status.rollout = _rollout(ctx, now, step) if step else None
    gate = status.rollout.gate if status.rollout else None
    if step and step.gate and gate and gate.since and ctx.now - gate.since >= GATE_PATIENCE:
        message = f"the rollout has waited for over ten minutes: {step.gate.message}"
        ctx.condition("Progressing", True, "GateBlocked", message)
        _blocked(ctx, "GateBlocked", message)
        return
    refused = [Hold("NoGrant", cure) for cure in now.target.inputs.leaves.refused.values()]
    hold = plan.hold or next(iter(refused), None)
    if work := _work(ctx, now, step, reloading):
        ctx.condition("Progressing", True, work.reason, work.message)
    elif hold:
        ctx.condition("Progressing", False, hold.reason, hold.message)
    else:
        ctx.condition("Progressing", False, "UpToDate", f"every server has revision {now.target.revision}")
    if hold:
        _blocked(ctx, hold.reason, hold.message)
    else:
        ctx.drop_condition("Blocked")


def _blocked(ctx: Pass, reason: str, message: str) -> None:
    before = ctx.status.condition("Blocked")
    ctx.condition("Blocked", True, reason, message)
    if not before or before.reason != reason:
        ctx.event(reason, message, warning=True)


def _work(ctx: Pass, now: Situation, step: Step | None, reloading: Mapping[str, str]) -> Finding | None:
    missing = [
        server for server in now.needing(Need.CREATE) if not now.phase(server) and not now.is_surplus(server)
    ]
    if stuck := [names.claim(server.name) for server in missing if server.claim_terminating]:
        return Finding("ClaimTerminating", f"waiting until {some(stuck)} is gone")
    if missing:
        return Finding("Creating", f"creating {some(server.name for server in missing)}")
    if step:
        return _step(now, step)
    if reloading:
        name, cause = next(iter(reloading.items()))
        return Finding("ReloadPending", f"{name} has not loaded revision {now.target.revision}: {cause}")
    if growing := [names.claim(server.name) for server in now.existing if volumes.is_growing(server)]:
        cure = f"if that lasts, see `kubectl describe pvc {growing[0]}`"
        return Finding("GrowingVolumes", f"waiting until the storage has expanded {some(growing)}; {cure}")
    # The last server of a rollout, or a new one, counts until the gate would open again.
    if (reason := _last_work(ctx, now)) and (gate := now.gate()):
        return Finding(reason, gate.message)
    return None


def _last_work(ctx: Pass, now: Situation) -> str | None:
    """Status alone cannot tell, since a crash may have come between the work and its report."""
    before, reported = ctx.obj.status.condition("Progressing"), ctx.obj.status.config
    if before is None:
        return None if any(server.ready for server in now.existing) else "Creating"
    if reported and reported.revision != now.target.revision and _config(now).restart_reason:
        return "RollingRestart"
    if before.status != "True" or before.reason in ("ReloadPending", "GrowingVolumes"):
        return None
    return "Creating" if before.reason == "Creating" else "RollingRestart"


def _step(now: Situation, step: Step) -> Finding:
    server, waiting = step.server, f": {step.gate.message}" if step.gate else ""
    if step.action is Action.PAUSE:
        return Finding("RolloutPaused", f"{server.name} is next, once rollout.paused is unset")
    if step.action is Action.RELEASE_SPARE:
        return Finding("ScaleDownPending", f"the spare {server.name} is to be removed")
    if step.action is not Action.RESTART and now.is_surplus(server):
        if step.action is Action.WAIT and server is not now.leaving:
            return Finding("ScaleDownPending", f"{server.name} is to be removed{waiting}")
        return Finding("ScalingDown", f"removing {server.name}{waiting}")
    if step.action is not Action.RESTART and (
        now.phase(server) or now.verdicts[server.name].need is Need.REPLACE
    ):
        return Finding("ReplacingServer", f"replacing {server.name}{waiting}")
    return Finding(
        "RollingRestart", f"{server.name} is next{waiting}" if waiting else f"restarting {server.name}"
    )


def _config(now: Situation) -> ConfigStatus:
    causes, reloaded = list[str](), False
    for server in now.existing:
        verdict, notes = now.verdicts[server.name], server.given.notes if server.given else {}
        if verdict.need is Need.NOTHING:
            causes += filter(None, notes.get(names.RESTART_REASON, "").split("; "))
            reloaded |= notes.get(names.APPLY) == "Reload"
        causes += verdict.causes
        reloaded |= verdict.need is Need.RELOAD
    return ConfigStatus(
        revision=now.target.revision,
        applied_by="Reload" if reloaded and not causes else "Restart",
        restart_reason="; ".join(dict.fromkeys(causes)) or None,
    )


def _rollout(ctx: Pass, now: Situation, step: Step) -> RolloutStatus:
    before, updated = ctx.status.rollout, now.needing(Need.NOTHING)
    waiting = step.action in (Action.WAIT, Action.PAUSE) and not now.phase(step.server)
    # Between two steps, the server being worked on is the one that has not come back.
    returning = next((server for server in updated if now.is_troubled(server) or not server.rolled), None)
    current = returning if waiting else step.server
    since = before.gate.since if before and before.gate else None
    return RolloutStatus(
        target_revision=now.target.revision,
        updated=sorted(
            server.name for server in updated if server is not current and not now.is_surplus(server)
        ),
        current=current.name if current else None,
        pending=[server.name for server in rollout.pending(now) if server is not current],
        gate=RolloutGate(waiting_for=step.gate.waiting_for, since=since or ctx.now) if step.gate else None,
    )
