"""What both balancers do in a reconcile: follow the last move, wait if need be, then start one move."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from prometheus_client import Counter

from sutler.nats.api.balancer import (
    BalancerStatus,
    Move,
    NatsBalancer,
    NatsSystemBalancer,
    NatsSystemBalancerStatus,
    RefusedMove,
)
from sutler.nats.api.evacuation import NatsClusterEvacuation
from sutler.nats.connection.pool import POOL_RBAC, Pool
from sutler.nats.connection.reasons import PoolReason
from sutler.nats.grants import GrantCondition, GrantReason
from sutler.nats.placement.balancer import records
from sutler.nats.placement.balancer.lease import MoveLeases
from sutler.nats.placement.balancer.plan import BalanceStep, Rules, next_move
from sutler.nats.placement.balancer.records import MoveState
from sutler.nats.placement.observe import stream_of
from sutler.nats.placement.owners import READS_OWNERS, match_owners, placing_owners
from sutler.nats.placement.reasons import BalancerCondition, BalancerReason, MoveEvent, PlacementReason
from sutler.nats.placement.snapshot import MAX_RECORDS, Key, Snapshot, Stream
from sutler.nats.protocol.client import NatsClient
from sutler.nats.protocol.errors import NoResponders, PermissionDenied
from sutler.nats.protocol.jetstream import ApiError
from sutler.nats.protocol.moves import Mover
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, Ready, Waiting
from sutler.runtime.rbac import reads
from sutler.runtime.reasons import Reason

Balancer = NatsBalancer | NatsSystemBalancer

BALANCER_RBAC = (
    *POOL_RBAC,
    *READS_OWNERS,
    *map(reads, (NatsBalancer, NatsSystemBalancer, NatsClusterEvacuation)),
)

BALANCER_REPORTS = (BalancerCondition, BalancerReason, MoveEvent, PoolReason, GrantCondition, GrantReason)

BUSY_POLL_SECONDS = 5.0
SHORTEST_POLL_SECONDS = 0.1
LEADER_SKEW = ("sutler_balancer_leader_skew", "The most leaders on a server, less the fewest.", ("pool",))


@dataclass(frozen=True)
class Hold:
    reason: Reason
    message: str


async def connect(ctx: Context[Balancer]) -> NatsClient:
    client = await ctx.env.shared(Pool).client(ctx, ctx.obj.spec.connection_ref)
    status: BalancerStatus = ctx.status
    status.cluster = client.server.cluster or None
    if not status.cluster:
        raise Waiting(
            BalancerReason.NOT_CLUSTERED,
            f"server {client.server.server_name} is in no cluster, so there is nothing to balance; "
            "point connectionRef at a cluster",
        )
    return client


class Balancing:
    """One pass of a balancer over one snapshot."""

    def __init__(self, ctx: Context[Balancer], mover: Mover, snapshot: Snapshot) -> None:
        self._ctx, self._mover, self._snapshot = ctx, mover, snapshot
        self._status: BalancerStatus = ctx.status
        self._spec = ctx.obj.spec
        self._leases = ctx.env.shared(MoveLeases)
        self._me = f"{ctx.obj.resource.kind} {ctx.obj.key}"
        self._owners = match_owners(snapshot.streams, placing_owners(ctx))
        evacuated = snapshot.cluster in ctx.all(NatsClusterEvacuation, _cluster_being_emptied, None)
        self._evacuating = frozenset(
            stream.key
            for stream in (snapshot.streams if evacuated else ())
            if stream.key not in self._owners or not self._owners[stream.key].cluster
        )

    async def run(
        self, pools: Mapping[str, Sequence[Stream]], rules: Rules, hold: Hold | None = None
    ) -> Ready:
        """`rules` and `hold` are what the kind of balancer adds to those that all share."""
        ctx, status = self._ctx, self._status
        await self._follow_pending()
        hold = self._own_hold() or hold or self._lease_hold()
        moved = status.last_move.time if status.last_move else None
        due = moved + self._spec.pause.delta if moved else None
        if not hold and due and due > ctx.now:
            ctx.wake_at(due)
        elif not hold:
            await self._move(pools, self._with_shared_rules(rules))
            hold = self._own_hold() or self._lease_hold()

        pause = max(self._spec.pause.seconds, SHORTEST_POLL_SECONDS)
        ctx.wake_after(min(pause, BUSY_POLL_SECONDS) if hold else pause)
        if hold:
            ctx.condition(BalancerCondition.HOLDING, True, hold.reason, hold.message)
            ctx.env.shared(_held_passes).labels(ctx.obj.resource.kind, hold.reason.value).inc()
        else:
            message = "every stream and consumer is led and up to date"
            ctx.condition(BalancerCondition.HOLDING, False, BalancerReason.SETTLED, message)
        return Ready(BalancerReason.BALANCING, f"balancing cluster {self._snapshot.cluster}")

    async def _follow_pending(self) -> None:
        status, cluster = self._status, self._snapshot.cluster
        status.refused = records.recent(status.refused, self._ctx.now)
        for move in list(status.pending or ()):
            match records.state_of(move, self._snapshot, self._ctx.now):
                case MoveState.LEAVING_CLUSTER if records.key_of(move) not in self._evacuating:
                    await self._cancel(move)
                case MoveState.DONE:
                    status.pending = []
                    self._ctx.event(MoveEvent.DONE, f"moved {records.describe(move)}")
                case MoveState.FAILED:
                    self._refuse(move, "the move did not take effect")
        if status.pending:
            self._leases.hold(cluster, self._me)
        else:
            self._leases.release(cluster, self._me)

    def _own_hold(self) -> Hold | None:
        unsettled = self._snapshot.unsettled()
        if self._status.pending:
            outage = f"; {self._snapshot.outages[0]}" if self._snapshot.outages else ""
            return Hold(
                BalancerReason.MOVE_PENDING, f"moving {records.describe(self._status.pending[0])}{outage}"
            )
        return Hold(BalancerReason.UNSETTLED, unsettled) if unsettled else None

    def _lease_hold(self) -> Hold | None:
        if holder := self._leases.other_holder(self._snapshot.cluster, self._me, self._ctx.now):
            return Hold(BalancerReason.MOVE_LEASE_HELD, f"{holder} is making a move in this cluster")
        return None

    def _with_shared_rules(self, rules: Rules) -> Rules:
        suspension = self._status.condition(BalancerCondition.PLACEMENT_SUSPENDED)
        if suspension and suspension.observed_generation != self._ctx.obj.metadata.generation:
            self._ctx.drop_condition(BalancerCondition.PLACEMENT_SUSPENDED)
        refused = self._status.refused or ()
        leaving = {g.key for s in self._snapshot.streams if s.key in self._evacuating for g in s.groups}
        fixed: set[Key] = leaving | {key for key, owner in self._owners.items() if owner.preferred}
        return replace(
            rules,
            leader=self._spec.moves.leader,
            placement=self._spec.moves.placement
            and not self._status.holds(BalancerCondition.PLACEMENT_SUSPENDED),
            fixed_leaders=rules.fixed_leaders | fixed | records.keys_of(refused, "Leader"),
            fixed_copies=rules.fixed_copies | fixed | records.keys_of(refused, "Placement"),
        )

    async def _move(self, pools: Mapping[str, Sequence[Stream]], rules: Rules) -> None:
        ctx, status, snapshot = self._ctx, self._status, self._snapshot
        attempts = records.read_attempts(status.placement_history, snapshot)
        plan = await asyncio.to_thread(next_move, snapshot, pools, rules, attempts)
        if plan.step and self._lease_hold():
            return
        before = status.last_move, status.placement_history
        status.placement_history = records.write_attempts(plan.attempts, snapshot)
        if not plan.step:
            return
        move = records.move_of(plan.step, ctx.env.clock.now())
        self._leases.hold(snapshot.cluster, self._me)
        status.last_move, status.pending = move, [move]
        if plan.step.overrides and isinstance(status, NatsSystemBalancerStatus):
            status.overrides = [*(status.overrides or ()), move][-MAX_RECORDS:]
        # Stored first, so that neither a crash nor a stale read can lead to the same request twice.
        await ctx.save_status()
        try:
            await self._request(plan.step, move)
        except (ApiError, NoResponders, PermissionDenied) as refusal:
            status.last_move, status.placement_history = before
            self._leases.release(snapshot.cluster, self._me)
            if isinstance(refusal, PermissionDenied):
                status.pending = []
                raise
            self._refuse(move, str(refusal))

    async def _request(self, step: BalanceStep, move: Move) -> None:
        account, stream, consumer = step.key
        self._ctx.env.fence()
        if step.kind == "Leader":
            await self._mover.hand_over(account, stream, consumer or None, step.target)
            leaving = False
        else:
            info = await self._mover.move_copy(
                account, stream, step.source, self._snapshot.cluster, step.tags
            )
            leaving = self._snapshot.is_leaving(stream_of(account, info))
        self._ctx.event(MoveEvent.STARTED, f"moving {records.describe(move)}")
        self._ctx.wake_after(1)
        if leaving:
            await self._cancel(move)

    async def _cancel(self, move: Move) -> None:
        """Cancels a move that NATS is taking to another cluster, because no server here would accept it."""
        key = records.key_of(move)
        message = (
            f"NATS began to send {key} to another cluster, as no server here would take it; "
            "look for a unique_tag or a full server, then edit this spec to resume placement moves"
        )
        self._ctx.condition(
            BalancerCondition.PLACEMENT_SUSPENDED, True, BalancerReason.MOVE_LEFT_CLUSTER, message
        )
        self._ctx.env.fence()
        try:
            cancelled = await self._mover.cancel(key.account, key.stream)
        except (ApiError, PermissionDenied) as error:
            # Not a refusal of the move, which goes on: it stays pending, and this is tried again.
            raise Failed(
                PlacementReason.PASS_FAILED, f"cannot keep {key} from leaving the cluster: {error}"
            ) from None
        if cancelled:
            self._ctx.event(MoveEvent.CANCELLED, message, warning=True)

    def _refuse(self, move: Move, why: str) -> None:
        self._status.pending = []
        self._status.refused = [*(self._status.refused or ()), RefusedMove(**dict(move), message=why)]
        self._ctx.event(MoveEvent.REFUSED, f"cannot move {records.describe(move)}: {why}", warning=True)


def _cluster_being_emptied(evacuation: NatsClusterEvacuation) -> str | None:
    return evacuation.spec.from_.cluster if evacuation.status.remaining else None


def _held_passes(env: Environment) -> Counter:
    description = "Passes of balancers that ended in Holding."
    return Counter(
        "sutler_balancer_held_passes", description, ["kind", "reason"], registry=env.metrics.registry
    )
