"""The NatsClusterEvacuation controller."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sutler.kube import resource
from sutler.nats.api.evacuation import (
    NatsClusterEvacuation,
    NatsClusterEvacuationStatus,
    PinnedObject,
    RefusedRequest,
    RequestedMove,
)
from sutler.nats.connection.endpoint import ConnectionNotFound
from sutler.nats.connection.pool import POOL_RBAC, ConnectionFailed, Pool
from sutler.nats.grants import NotPermitted
from sutler.nats.labels import JETSTREAM_FINALIZER
from sutler.nats.placement.evacuation_plan import (
    EvacuationPlan,
    Refusal,
    Situation,
    plan_evacuation,
    to_cancel,
)
from sutler.nats.placement.observe import NotSystemAccount, Supercluster
from sutler.nats.placement.records import MAX_RECORDS, server_streams
from sutler.nats.placement.resources import READS_OWNERS, all_owners, match_owners
from sutler.nats.placement.snapshot import Key, Server
from sutler.nats.placement.wording import some
from sutler.nats.protocol.client import NatsClient
from sutler.nats.protocol.errors import NatsError, NoResponders, PermissionDenied
from sutler.nats.protocol.jetstream import ApiError, Code
from sutler.nats.protocol.moves import Mover
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.controls import ABANDON
from sutler.runtime.environment import Environment
from sutler.runtime.gauges import gauge_per_object
from sutler.runtime.outcome import Failed, Outcome, Ready, Waiting
from sutler.runtime.rbac import reads

BUSY_POLL_SECONDS = 2
WAITING_POLL_SECONDS = 5
IDLE_POLL_SECONDS = 60

_Context = Context[NatsClusterEvacuation]
_WAY_OUT = f'to let them run, annotate with {ABANDON}="true"'


class EvacuationController(Controller[NatsClusterEvacuation]):
    kind = NatsClusterEvacuation
    rbac = (*POOL_RBAC, *READS_OWNERS, reads(NatsClusterEvacuation))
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

    async def reconcile(self, ctx: _Context) -> Ready:
        client = await self.env.shared(Pool).client(ctx, ctx.obj.spec.connection_ref)
        try:
            plan = plan_evacuation(await _observe(ctx, client), ctx.now)
            ctx.status.moved = (ctx.status.moved or 0) + len(plan.done)
            _record(ctx.status, plan)
            # Stored first, so that neither a crash nor a stale read can lead to the same request twice.
            await ctx.save_status()
            for key in plan.done:
                ctx.event("MoveDone", f"{key} has left the cluster")
            await _start_moves(ctx, Mover(client, system=True), plan)
        except NotSystemAccount as error:
            raise Failed("NotSystemAccount", str(error)) from None
        except NatsError as error:
            raise Failed("PassFailed", str(error)) from None
        return _conclude(ctx, plan)

    def summarize(self, ctx: _Context, outcome: Outcome) -> None:
        if outcome.reason == "Moving" or (outcome.reason == "MoveRefused" and ctx.status.in_flight):
            ctx.condition("Progressing", True, "Moving", f"{ctx.status.remaining} streams to go")
        elif outcome.reason in ("MoveRefused", "PinnedObjects", "AwaitingOwners"):
            ctx.condition("Progressing", False, "NothingMovable", outcome.message)
        else:
            ctx.condition("Progressing", False, outcome.reason, outcome.message)

    async def finalize(self, ctx: _Context) -> None:
        if not ctx.obj.status.requested:  # a move is stored before it is asked for
            return
        try:
            await _cancel_moves(ctx, await self.env.shared(Pool).client(ctx, ctx.obj.spec.connection_ref))
        except (ConnectionNotFound, NotPermitted) as gone:
            ctx.event("Orphaned", f"moves under way are not cancelled: {gone.message}", warning=True)
        except ConnectionFailed as failure:
            raise Waiting(failure.reason, f"cannot cancel the moves: {failure.message}; {_WAY_OUT}") from None
        except NatsError as error:
            raise Failed("PassFailed", f"cannot cancel the moves: {error}; {_WAY_OUT}") from None

    @classmethod
    def preview(
        cls, before: NatsClusterEvacuation | None, after: NatsClusterEvacuation, related: Related
    ) -> Iterable[Effect]:
        if before is None:
            source, tags = after.spec.from_.cluster, ", ".join(after.spec.to.server_tags)
            yield Effect(f"moves every account's streams out of cluster {source}, to servers tagged {tags}")


async def _observe(ctx: _Context, client: NatsClient) -> Situation:
    """Raises Waiting unless it is safe to move, and to count what has moved."""
    cluster, tags = ctx.obj.spec.from_.cluster, ctx.obj.spec.to.server_tags
    supercluster = await Supercluster.discover(client)
    clusters = sorted({server.cluster for server in supercluster.servers} - {""})
    if cluster not in clusters:
        known = f"those that do are {some(clusters)}" if clusters else "the server reached is in no cluster"
        raise _refused(ctx, "UnknownCluster", f"no JetStream server of a cluster {cluster} answers; {known}")
    targets = [server for server in supercluster.servers if server.matches(tags)]
    if inside := [server.name for server in targets if server.cluster == cluster]:
        message = f"{some(inside)} of the source match to.serverTags; use a tag that only the target carries"
        raise _refused(ctx, "TargetTagsInSource", message)
    if not targets:
        message = (
            f"no answering server carries the tags {', '.join(tags)}; tag the target's servers, or start them"
        )
        raise _refused(ctx, "NoTargetServers", message)
    _give_way(ctx, supercluster, targets)
    ctx.status.server_ids = supercluster.server_ids(cluster)

    source, arrived = await supercluster.observe(cluster, also={server.cluster for server in targets})
    if source.outages:
        message = f"{some(source.outages)}; nothing moves until each server is back, or is removed as a peer"
        raise Waiting("ServersDown", message, recheck=WAITING_POLL_SECONDS)
    return Situation(
        source,
        arrived,
        tags,
        owners=match_owners([*source.streams, *arrived], all_owners(ctx)),
        requested={Key(move.account, move.stream): move.time for move in ctx.status.requested or ()},
        refused={Key(r.account, r.stream): Refusal(r.time, r.message) for r in ctx.status.refused or ()},
    )


@dataclass(frozen=True)
class _Rival:
    rank: tuple[datetime | None, resource.Key]
    server_ids: frozenset[str]
    tags: Sequence[str]


def _rival(evacuation: NatsClusterEvacuation) -> _Rival:
    rank = evacuation.metadata.creation_timestamp, evacuation.key
    return _Rival(rank, frozenset(evacuation.status.server_ids or ()), evacuation.spec.to.server_tags)


def _give_way(ctx: _Context, supercluster: Supercluster, targets: Sequence[Server]) -> None:
    """A finished evacuation still works, so two in opposite directions would move every stream for ever."""
    source = [server for server in supercluster.servers if server.cluster == ctx.obj.spec.from_.cluster]
    target_ids = {
        each for cluster in {t.cluster for t in targets} for each in supercluster.server_ids(cluster)
    }
    for rival in ctx.all(NatsClusterEvacuation, _rival, None):
        returns = rival.server_ids & target_ids and any(server.matches(rival.tags) for server in source)
        if returns and rival.rank < _rival(ctx.obj).rank:
            message = (
                f"NatsClusterEvacuation {rival.rank[1]} would move the streams back; delete one of the two"
            )
            raise _refused(ctx, "OpposingEvacuation", message)


def _refused(ctx: _Context, reason: str, message: str) -> Waiting:
    ctx.status.server_ids = None  # so that it keeps no other evacuation from its work
    before = ctx.obj.status.condition("Ready")
    if not before or before.reason != reason:
        ctx.event("EvacuationRefused", message, warning=True)
    return Waiting(reason, message, recheck=WAITING_POLL_SECONDS)


async def _start_moves(ctx: _Context, mover: Mover, plan: EvacuationPlan) -> None:
    for index, key in enumerate(plan.start):
        ctx.env.fence()
        try:
            await mover.move_to_tags(key.account, key.stream, ctx.obj.spec.to.server_tags)
            ctx.event("MoveStarted", f"moving {key}")
        except (PermissionDenied, NoResponders):
            plan.put_back(plan.start[index:])
            raise
        except ApiError as error:
            if error.err_code != Code.MOVE_IN_PROGRESS:
                plan.put_back([key])
                plan.refused[key] = Refusal(ctx.now, str(error))
                ctx.event("MoveRefused", f"cannot move {key}: {error}", warning=True)
        except NatsError:
            plan.put_back(plan.start[index + 1 :])  # this one may have begun
            raise
        finally:
            _record(ctx.status, plan)


def _record(status: NatsClusterEvacuationStatus, plan: EvacuationPlan) -> None:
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


def _conclude(ctx: _Context, plan: EvacuationPlan) -> Ready:
    cluster = ctx.obj.spec.from_.cluster
    recheck = BUSY_POLL_SECONDS if plan.in_flight or plan.start else WAITING_POLL_SECONDS
    if refused := plan.unplaceable | {key: refusal.message for key, refusal in plan.refused.items()}:
        key, why = min(refused.items())
        others = f" ({len(refused) - 1} more cannot move either)" if len(refused) > 1 else ""
        raise Waiting("MoveRefused", f"cannot move {key}: {why}{others}", recheck=recheck)
    if plan.remaining:
        message = (
            f"{plan.remaining} streams have yet to leave {cluster}; {len(plan.in_flight)} are on their way"
        )
        raise Waiting("Moving", message, recheck=recheck)
    if plan.pinned:
        message = f"placement.cluster names {cluster} in {some(plan.pinned)}; change it to the target"
        raise Waiting("PinnedObjects", message, recheck=recheck)
    if plan.left_to_owners:
        message = f"waiting for {some(plan.left_to_owners)} to follow their own placement.cluster"
        raise Waiting("AwaitingOwners", message, recheck=recheck)
    ctx.wake_after(IDLE_POLL_SECONDS)
    message = f"cluster {cluster} holds no stream"
    if plan.stale:
        message += f"; the config of {some(plan.stale)} still names it"
    if plan.stale_owners:
        message += (
            f"; set placement.cluster in {some(plan.stale_owners)}, as the server still has {cluster} there"
        )
    return Ready("Evacuated", message)


async def _cancel_moves(ctx: _Context, client: NatsClient) -> None:
    source, _ = await (await Supercluster.discover(client)).observe(ctx.obj.spec.from_.cluster)
    requested = [Key(move.account, move.stream) for move in ctx.obj.status.requested or ()]
    for key in to_cancel(source, match_owners(source.streams, all_owners(ctx)), requested):
        ctx.env.fence()
        if await Mover(client, system=True).cancel(key.account, key.stream):
            ctx.event("MoveCancelled", f"{key} stays in the cluster")
