"""Asks NATS to start an evacuation's moves, or to cancel them."""

from sutler.nats.api.evacuation import NatsClusterEvacuation
from sutler.nats.placement.evacuation.plan import EvacuationPlan, Refusal, to_cancel
from sutler.nats.placement.evacuation.status import record_plan
from sutler.nats.placement.observe import Supercluster
from sutler.nats.placement.owners import all_owners, match_owners
from sutler.nats.placement.reasons import MoveEvent
from sutler.nats.placement.snapshot import Key
from sutler.nats.protocol.client import NatsClient
from sutler.nats.protocol.errors import NatsError, NoResponders, PermissionDenied
from sutler.nats.protocol.jetstream import ApiError, Code
from sutler.nats.protocol.moves import Mover
from sutler.runtime.context import Context


async def start_moves(ctx: Context[NatsClusterEvacuation], mover: Mover, plan: EvacuationPlan) -> None:
    for index, key in enumerate(plan.start):
        ctx.env.fence()
        try:
            await mover.move_to_tags(key.account, key.stream, ctx.obj.spec.to.server_tags)
            ctx.event(MoveEvent.STARTED, f"moving {key}")
        except (PermissionDenied, NoResponders):
            plan.put_back(plan.start[index:])
            raise
        except ApiError as error:
            if error.err_code != Code.MOVE_IN_PROGRESS:
                plan.put_back([key])
                plan.refused[key] = Refusal(ctx.now, str(error))
                ctx.event(MoveEvent.REFUSED, f"cannot move {key}: {error}", warning=True)
        except NatsError:
            plan.put_back(plan.start[index + 1 :])  # this one may have begun
            raise
        finally:
            record_plan(ctx.status, plan)


async def cancel_moves(ctx: Context[NatsClusterEvacuation], client: NatsClient) -> None:
    source, _ = await (await Supercluster.discover(client)).observe(ctx.obj.spec.from_.cluster)
    requested = [Key(move.account, move.stream) for move in ctx.obj.status.requested or ()]
    for key in to_cancel(source, match_owners(source.streams, all_owners(ctx)), requested):
        ctx.env.fence()
        if await Mover(client, system=True).cancel(key.account, key.stream):
            ctx.event(MoveEvent.CANCELLED, f"{key} stays in the cluster")
