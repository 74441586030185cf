"""What both balancers do in a pass: see the last move through, hold if need be, then make one move."""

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
from sutler.nats.placement import records
from sutler.nats.placement.lease import MoveLeases
from sutler.nats.placement.observe import stream_of
from sutler.nats.placement.planner import Rules, Step, next_move
from sutler.nats.placement.records import Fate
from sutler.nats.placement.resources import READS_OWNERS, match_owners, placing_owners
from sutler.nats.placement.snapshot import Key, Snapshot, Stream
from sutler.nats.protocol.client import NatsClient
from sutler.nats.protocol.errors import NoResponders, PermissionDenied
from sutler.nats.protocol.jetstream import ApiError
from sutler.nats.protocol.moves import Mover
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, Ready, Waiting
from sutler.runtime.rbac import reads

Balancer = NatsBalancer | NatsSystemBalancer

BALANCER_RBAC = (
    *POOL_RBAC,
    *READS_OWNERS,
    *map(reads, (NatsBalancer, NatsSystemBalancer, NatsClusterEvacuation)),
)

BUSY_POLL_SECONDS = 5.0
SHORTEST_POLL_SECONDS = 0.1
SUSPENDED = "PlacementSuspended"
LEADER_SKEW = ("sutler_balancer_leader_skew", "The most leaders on a server, less the fewest.", ("pool",))


@dataclass(frozen=True)
class Hold:
    reason: str
    message: str


async def connect(ctx: Context[Balancer]) -> NatsClient:
    client = await ctx.env.shared(Pool).client(ctx, ctx.obj.spec.connection_ref)
    status: BalancerStatus = ctx.status
    status.cluster = client.server.cluster or None
    if not status.cluster:
        raise Waiting(
            "NotClustered",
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
        self._evacuees = frozenset(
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
        due = (
            status.last_move.time + self._spec.pause.delta
            if status.last_move and status.last_move.time
            else None
        )
        if not hold and due and due > ctx.now:
            ctx.wake_at(due)
        elif not hold:
            await self._move(pools, self._with_shared_rules(rules))
            hold = self._own_hold() or self._lease_hold()

        pause = max(self._spec.pause.seconds, SHORTEST_POLL_SECONDS)
        ctx.wake_after(min(pause, BUSY_POLL_SECONDS) if hold else pause)
        if hold:
            ctx.condition("Holding", True, hold.reason, hold.message)
            ctx.env.shared(_held_passes).labels(ctx.obj.resource.kind, hold.reason).inc()
        else:
            ctx.condition("Holding", False, "Settled", "every stream and consumer is led and up to date")
        return Ready("Balancing", f"balancing cluster {self._snapshot.cluster}")

    async def _follow_pending(self) -> None:
        status, cluster = self._status, self._snapshot.cluster
        status.refused = records.recent(status.refused, self._ctx.now)
        for move in list(status.pending or ()):
            match records.fate(move, self._snapshot, self._ctx.now):
                case Fate.ASTRAY if records.key_of(move) not in self._evacuees:
                    await self._call_back(move)
                case Fate.DONE:
                    status.pending = []
                    self._ctx.event("MoveDone", f"moved {records.describe(move)}")
                case Fate.FAILED:
                    self._refuse(move, "the move did not take effect")
        if status.pending:
            self._leases.hold(cluster, self._me)
        else:
            self._leases.release(cluster, self._me)

    def _own_hold(self) -> Hold | None:
        unsettled = self._snapshot.unsettled()
        if self._status.pending:
            outage = f"; {self._snapshot.outages[0]}" if self._snapshot.outages else ""
            return Hold("MovePending", f"moving {records.describe(self._status.pending[0])}{outage}")
        return Hold("Unsettled", unsettled) if unsettled else None

    def _lease_hold(self) -> Hold | None:
        holder = self._leases.other_holder(self._snapshot.cluster, self._me, self._ctx.now)
        return Hold("MoveLeaseHeld", f"{holder} is making a move in this cluster") if holder else None

    def _with_shared_rules(self, rules: Rules) -> Rules:
        suspension = self._status.condition(SUSPENDED)
        if suspension and suspension.observed_generation != self._ctx.obj.metadata.generation:
            self._ctx.drop_condition(SUSPENDED)
        refused = self._status.refused or ()
        leaving = {g.key for s in self._snapshot.streams if s.key in self._evacuees for g in s.groups}
        fixed: set[Key] = leaving | {key for key, owner in self._owners.items() if owner.preferred}
        return replace(
            rules,
            leader=self._spec.moves.leader,
            placement=self._spec.moves.placement and not self._status.holds(SUSPENDED),
            fixed_leaders=rules.fixed_leaders | fixed | records.keys_of(refused, "Leader"),
            fixed_copies=rules.fixed_copies | fixed | records.keys_of(refused, "Placement"),
        )

    async def _move(self, pools: Mapping[str, Sequence[Stream]], rules: Rules) -> None:
        ctx, status, snapshot = self._ctx, self._status, self._snapshot
        bets = records.read_bets(status.placement_history, snapshot)
        plan = await asyncio.to_thread(next_move, snapshot, pools, rules, bets)
        if plan.step and self._lease_hold():
            return
        before = status.last_move, status.placement_history
        status.placement_history = records.write_bets(plan.bets, snapshot)
        if not plan.step:
            return
        move = records.move_of(plan.step, ctx.env.clock.now())
        self._leases.hold(snapshot.cluster, self._me)
        status.last_move, status.pending = move, [move]
        if plan.step.overrides and isinstance(status, NatsSystemBalancerStatus):
            status.overrides = [*(status.overrides or ()), move][-records.MAX_RECORDS :]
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

    async def _request(self, step: Step, move: Move) -> None:
        account, stream, consumer = step.key
        self._ctx.env.fence()
        if step.kind == "Leader":
            await self._mover.hand_over(account, stream, consumer or None, step.target)
            astray = False
        else:
            info = await self._mover.move_copy(
                account, stream, step.source, self._snapshot.cluster, step.tags
            )
            astray = self._snapshot.is_leaving(stream_of(account, info))
        self._ctx.event("MoveStarted", f"moving {records.describe(move)}")
        self._ctx.wake_after(1)
        if astray:
            await self._call_back(move)

    async def _call_back(self, move: Move) -> None:
        """NATS found no server in this cluster, for a reason that the snapshot does not show."""
        key = records.key_of(move)
        message = (
            f"NATS began to send {key} to another cluster, as no server here would take it; "
            "look for a unique_tag or a full server, then edit this spec to resume placement moves"
        )
        self._ctx.condition(SUSPENDED, True, "MoveLeftCluster", message)
        self._ctx.env.fence()
        try:
            cancelled = await self._mover.cancel(key.account, key.stream)
        except (ApiError, PermissionDenied) as error:
            # Not a refusal of the move, which goes on: it stays pending, and this is tried again.
            raise Failed("PassFailed", f"cannot keep {key} from leaving the cluster: {error}") from None
        if cancelled:
            self._ctx.event("MoveCancelled", message, warning=True)

    def _refuse(self, move: Move, why: str) -> None:
        self._status.pending = []
        self._status.refused = [*(self._status.refused or ()), RefusedMove(**dict(move), message=why)]
        self._ctx.event("MoveRefused", f"cannot move {records.describe(move)}: {why}", warning=True)


def _cluster_being_emptied(evacuation: NatsClusterEvacuation) -> str | None:
    return evacuation.spec.from_.cluster if evacuation.status.remaining else None


def _held_passes(env: Environment) -> Counter:
    description = "Passes of balancers that ended in Holding."
    return Counter(
        "sutler_balancer_held_passes", description, ["kind", "reason"], registry=env.metrics.registry
    )
