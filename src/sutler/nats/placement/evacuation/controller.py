"""The NatsClusterEvacuation controller."""

from collections.abc import Iterable

from sutler.nats.api.evacuation import NatsClusterEvacuation
from sutler.nats.connection.endpoint import ConnectionNotFound
from sutler.nats.connection.pool import POOL_RBAC, ConnectionFailed, Pool
from sutler.nats.connection.reasons import PoolReason
from sutler.nats.grants import GrantCondition, GrantReason, NotPermitted
from sutler.nats.labels import JETSTREAM_FINALIZER
from sutler.nats.placement.evacuation.apply import cancel_moves, start_moves
from sutler.nats.placement.evacuation.observe import observe
from sutler.nats.placement.evacuation.plan import plan_evacuation
from sutler.nats.placement.evacuation.status import outcome_of, record_plan
from sutler.nats.placement.observe import NotSystemAccount
from sutler.nats.placement.owners import READS_OWNERS
from sutler.nats.placement.reasons import (
    EvacuationCondition,
    EvacuationEvent,
    EvacuationReason,
    MoveEvent,
    PlacementReason,
)
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.moves import Mover
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.controls import ABANDON
from sutler.runtime.environment import Environment
from sutler.runtime.gauges import gauge_per_object
from sutler.runtime.outcome import Failed, Outcome, Ready, Waiting
from sutler.runtime.rbac import reads

_HOW_TO_SKIP = f'to let them run, annotate with {ABANDON}="true"'
_BLOCKED = (EvacuationReason.MOVE_REFUSED, EvacuationReason.PINNED_OBJECTS, EvacuationReason.AWAITING_OWNERS)


class EvacuationController(Controller[NatsClusterEvacuation]):
    kind = NatsClusterEvacuation
    rbac = (*POOL_RBAC, *READS_OWNERS, reads(NatsClusterEvacuation))
    reports = (
        EvacuationCondition,
        EvacuationReason,
        EvacuationEvent,
        MoveEvent,
        PlacementReason,
        PoolReason,
        GrantCondition,
        GrantReason,
    )
    finalizer = JETSTREAM_FINALIZER
    keeps_first_uid = False

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        gauge_per_object(
            env,
            NatsClusterEvacuation,
            "sutler_evacuation_remaining",
            "Streams that an evacuation has yet to move.",
            (),
            lambda obj: [] if obj.status.remaining is None else [((), obj.status.remaining)],
        )
        gauge_per_object(
            env,
            NatsClusterEvacuation,
            "sutler_evacuation_stale_placements",
            "Moved streams whose config still names the source.",
            (),
            lambda obj: [((), len(obj.status.stale_placement or ()))],
        )

    async def reconcile(self, ctx: Context[NatsClusterEvacuation]) -> Ready:
        client = await self.env.shared(Pool).client(ctx, ctx.obj.spec.connection_ref)
        try:
            plan = plan_evacuation(await observe(ctx, client), ctx.now)
            ctx.status.moved = (ctx.status.moved or 0) + len(plan.done)
            record_plan(ctx.status, plan)
            # Stored first, so that neither a crash nor a stale read can lead to the same request twice.
            await ctx.save_status()
            for key in plan.done:
                ctx.event(MoveEvent.DONE, f"{key} has left the cluster")
            await start_moves(ctx, Mover(client, system=True), plan)
        except NotSystemAccount as error:
            raise Failed(PlacementReason.NOT_SYSTEM_ACCOUNT, str(error)) from None
        except NatsError as error:
            raise Failed(PlacementReason.PASS_FAILED, str(error)) from None
        return outcome_of(ctx, plan)

    def summarize(self, ctx: Context[NatsClusterEvacuation], outcome: Outcome) -> None:
        reason, message = outcome.reason, outcome.message
        if reason == EvacuationReason.MOVE_REFUSED and ctx.status.in_flight:
            reason = EvacuationReason.MOVING
        if reason == EvacuationReason.MOVING:
            message = f"{ctx.status.remaining} streams to go"
        elif reason in _BLOCKED:
            reason = EvacuationReason.NOTHING_MOVABLE
        ctx.condition(EvacuationCondition.PROGRESSING, reason == EvacuationReason.MOVING, reason, message)

    async def finalize(self, ctx: Context[NatsClusterEvacuation]) -> None:
        if not ctx.obj.status.requested:  # a move is stored before it is asked for
            return
        try:
            await cancel_moves(ctx, await self.env.shared(Pool).client(ctx, ctx.obj.spec.connection_ref))
        except (ConnectionNotFound, NotPermitted) as gone:
            ctx.event(
                EvacuationEvent.ORPHANED, f"moves under way are not cancelled: {gone.message}", warning=True
            )
        except ConnectionFailed as failure:
            raise Waiting(
                failure.reason, f"cannot cancel the moves: {failure.message}; {_HOW_TO_SKIP}"
            ) from None
        except NatsError as error:
            raise Failed(
                PlacementReason.PASS_FAILED, f"cannot cancel the moves: {error}; {_HOW_TO_SKIP}"
            ) from None

    @classmethod
    def preview(
        cls, before: NatsClusterEvacuation | None, after: NatsClusterEvacuation, related: Related
    ) -> Iterable[Effect]:
        if before is None:
            source, tags = after.spec.from_.cluster, ", ".join(after.spec.to.server_tags)
            yield Effect(f"moves every account's streams out of cluster {source}, to servers tagged {tags}")
