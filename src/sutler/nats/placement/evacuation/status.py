"""Turns an evacuation's plan into its status and its Ready condition."""

from sutler.nats.api.evacuation import (
    NatsClusterEvacuation,
    NatsClusterEvacuationStatus,
    PinnedObject,
    RefusedRequest,
    RequestedMove,
)
from sutler.nats.placement.evacuation.plan import EvacuationPlan
from sutler.nats.placement.reasons import EvacuationReason, short_list
from sutler.nats.placement.snapshot import MAX_RECORDS, server_streams
from sutler.runtime.context import Context
from sutler.runtime.outcome import Ready, Waiting

BUSY_POLL_SECONDS = 2
WAITING_POLL_SECONDS = 5
IDLE_POLL_SECONDS = 60


def record_plan(status: NatsClusterEvacuationStatus, plan: EvacuationPlan) -> None:
    status.in_flight, status.remaining = len(plan.in_flight), plan.remaining
    status.requested = [
        RequestedMove(account=key.account, stream=key.stream, time=time)
        for key, time in sorted(plan.in_flight.items())
    ]
    status.refused = [
        RefusedRequest(account=key.account, stream=key.stream, time=time, message=message)
        for key, (time, message) in sorted(plan.refused.items())[:MAX_RECORDS]
    ]
    status.pinned = [
        PinnedObject(kind=owner.kind, namespace=owner.key.namespace, name=owner.key.name)
        for owner in plan.pinned[:MAX_RECORDS]
    ]
    status.stale_placement = server_streams(plan.stale[:MAX_RECORDS])


def outcome_of(ctx: Context[NatsClusterEvacuation], plan: EvacuationPlan) -> Ready:
    cluster = ctx.obj.spec.from_.cluster
    recheck = BUSY_POLL_SECONDS if plan.in_flight or plan.start else WAITING_POLL_SECONDS
    if refused := plan.unplaceable | {key: refusal.message for key, refusal in plan.refused.items()}:
        key, why = min(refused.items())
        others = f" ({len(refused) - 1} more cannot move either)" if len(refused) > 1 else ""
        raise Waiting(EvacuationReason.MOVE_REFUSED, f"cannot move {key}: {why}{others}", recheck=recheck)
    if plan.remaining:
        message = (
            f"{plan.remaining} streams have yet to leave {cluster}; {len(plan.in_flight)} are on their way"
        )
        raise Waiting(EvacuationReason.MOVING, message, recheck=recheck)
    if plan.pinned:
        message = f"placement.cluster names {cluster} in {short_list(plan.pinned)}; change it to the target"
        raise Waiting(EvacuationReason.PINNED_OBJECTS, message, recheck=recheck)
    if plan.left_to_owners:
        message = f"waiting for {short_list(plan.left_to_owners)} to follow their own placement.cluster"
        raise Waiting(EvacuationReason.AWAITING_OWNERS, message, recheck=recheck)
    ctx.wake_after(IDLE_POLL_SECONDS)
    message = f"cluster {cluster} holds no stream"
    if plan.stale:
        message += f"; the config of {short_list(plan.stale)} still names it"
    if plan.stale_owners:
        message += (
            f"; set placement.cluster in {short_list(plan.stale_owners)}, "
            f"as the server still has {cluster} there"
        )
    return Ready(EvacuationReason.EVACUATED, message)
