"""spec.suspend, under which Sutler leaves a Barbican's objects and status as they are."""

from sutler.barbican.api.barbican import Barbican
from sutler.barbican.reasons import BarbicanEvent, BarbicanReason
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting
from sutler.runtime.reasons import CommonCondition

_MESSAGE = "nothing is changed, repaired or renewed until spec.suspend is removed"


def stop_if_suspended(ctx: Context[Barbican]) -> None:
    before = ctx.obj.status.condition(CommonCondition.SUSPENDED)
    was_suspended = before is not None and before.reason == BarbicanReason.RECONCILIATION_SUSPENDED
    if ctx.obj.spec.suspend:
        if not was_suspended:
            ctx.event(BarbicanReason.RECONCILIATION_SUSPENDED, _MESSAGE)
        raise Waiting(BarbicanReason.RECONCILIATION_SUSPENDED, _MESSAGE)
    if was_suspended:
        ctx.event(BarbicanEvent.RECONCILIATION_RESUMED, "spec.suspend is no longer set")


def freeze_status(ctx: Context[Barbican]) -> None:
    """Takes back what the outcome of a suspended pass did to status, unless there was none before."""
    if not ctx.obj.spec.suspend or ctx.obj.deleting:
        return
    before = ctx.obj.status
    if before.condition(CommonCondition.READY):
        ctx.status.conditions = list(before.conditions)
        ctx.status.observed_generation = before.observed_generation
    ctx.condition(CommonCondition.SUSPENDED, True, BarbicanReason.RECONCILIATION_SUSPENDED, _MESSAGE)
