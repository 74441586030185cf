"""The NatsBalancer controller: one account in one cluster, pool by pool."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sutler.kube import resource
from sutler.nats.api.balancer import DEFAULT_POOL, Move, NatsBalancer, NatsSystemBalancer, PoolStatus
from sutler.nats.placement.balancer import records
from sutler.nats.placement.balancer.apply import (
    BALANCER_RBAC,
    BALANCER_REPORTS,
    LEADER_SKEW,
    Balancing,
    Hold,
    connect,
)
from sutler.nats.placement.balancer.plan import Rules
from sutler.nats.placement.observe import observe_account
from sutler.nats.placement.owners import Owner, all_owners, selecting_pools
from sutler.nats.placement.reasons import (
    AccountBalancerCondition,
    AccountBalancerReason,
    BalancerCondition,
    BalancerReason,
    PlacementReason,
    short_list,
)
from sutler.nats.placement.snapshot import Snapshot, Stream, leader_counts, skew
from sutler.nats.protocol.client import NatsClient
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.jetstream import explain
from sutler.nats.protocol.moves import Mover, own_account
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller
from sutler.runtime.environment import Environment
from sutler.runtime.gauges import Points, gauge_per_object
from sutler.runtime.outcome import Failed, Outcome, Ready, Stalled, Waiting
from sutler.runtime.reasons import CommonCondition

_Context = Context[NatsBalancer]


class AccountBalancerController(Controller[NatsBalancer]):
    kind = NatsBalancer
    rbac = BALANCER_RBAC
    reports = (
        *BALANCER_REPORTS,
        AccountBalancerCondition,
        AccountBalancerReason,
        PlacementReason.PASS_FAILED,
    )
    keeps_first_uid = False

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        gauge_per_object(env, NatsBalancer, *LEADER_SKEW, _leader_skews)

    async def reconcile(self, ctx: _Context) -> Ready:
        for pool in ctx.obj.spec.pools:
            if fault := pool.selector.fault():
                raise Stalled(
                    AccountBalancerReason.INVALID_POOL,
                    f"the selector of pool {pool.name} is invalid: {fault}",
                )
        try:
            return await _balance(ctx, await connect(ctx))
        except NatsError as error:
            raise Failed(PlacementReason.PASS_FAILED, explain(error)) from None

    def summarize(self, ctx: _Context, outcome: Outcome) -> None:
        if not isinstance(outcome, Ready):
            ctx.drop_condition(BalancerCondition.HOLDING)


async def _balance(ctx: _Context, client: NatsClient) -> Ready:
    account = ctx.status.account = await own_account(client)
    _refuse_duplicate(ctx)
    snapshot = await observe_account(client, account)
    connection = ctx.obj.spec.connection_ref.key(ctx.obj.namespace)
    owners = [owner for owner in all_owners(ctx, ctx.obj.namespace) if owner.connection == connection]
    pools = _sort_into_pools(ctx, snapshot, owners)
    hold = _unlisted(snapshot, owners)
    if not hold and not snapshot.unsettled():
        ctx.status.pools = [_pool_status(name, streams, snapshot) for name, streams in pools.items()]

    overrides: list[Move] = []
    for system in ctx.all(NatsSystemBalancer, _system_balancer, None):
        if system.cluster == snapshot.cluster:
            overrides += system.overrides
            if account in system.moving:
                message = f"NatsSystemBalancer {system.key} is moving a stream or consumer of this account"
                hold = Hold(AccountBalancerReason.YIELDING_TO_SYSTEM_BALANCER, message)
    fixed_copies = records.keys_of(overrides, "Placement")
    if client.server.release < (2, 15):
        # Nothing would show an account that a lone copy is being sent to another cluster.
        fixed_copies |= {stream.key for stream in snapshot.streams if stream.replicas == 1}
    rules = Rules(fixed_leaders=records.keys_of(overrides, "Leader"), fixed_copies=fixed_copies)
    return await Balancing(ctx, Mover(client, system=False), snapshot).run(pools, rules, hold)


def _sort_into_pools(
    ctx: _Context, snapshot: Snapshot, owners: Sequence[Owner]
) -> Mapping[str, list[Stream]]:
    declared = ctx.obj.spec.pools
    selected = selecting_pools(declared, owners)
    pools: dict[str, list[Stream]] = {pool.name: [] for pool in declared} | {DEFAULT_POOL: []}
    for stream in snapshot.streams:
        pools[selected.get(stream.key.stream, [DEFAULT_POOL])[0]].append(stream)
    if declared and not pools[DEFAULT_POOL]:
        del pools[DEFAULT_POOL]

    reason, message = AccountBalancerReason.POOLS_DISJOINT, "no stream is selected twice"
    if shared := [f"{name} ({', '.join(found)})" for name, found in sorted(selected.items()) if found[1:]]:
        reason = AccountBalancerReason.STREAMS_IN_SEVERAL_POOLS
        message = f"several pools select {short_list(shared)}; each stream is balanced in the first of them"
    ctx.condition(AccountBalancerCondition.OVERLAPPING, bool(shared), reason, message)
    return pools


def _unlisted(snapshot: Snapshot, owners: Sequence[Owner]) -> Hold | None:
    """A listing can leave out a stream whose servers are down."""
    listed = {stream.key.stream for stream in snapshot.streams}
    for owner in owners:
        if owner.ready and owner.cluster == snapshot.cluster and owner.stream not in listed:
            return Hold(
                BalancerReason.UNSETTLED,
                f"{owner} is placed in this cluster, and NATS does not list it there",
            )
    return None


def _pool_status(name: str, streams: Sequence[Stream], snapshot: Snapshot) -> PoolStatus:
    leaders = leader_counts(snapshot.names, (stream.group for stream in streams))
    return PoolStatus(name=name, streams=len(streams), leader_skew=skew(leaders))


@dataclass(frozen=True)
class _SystemBalancer:
    key: resource.Key
    cluster: str | None
    moving: frozenset[str | None]
    overrides: Sequence[Move]


def _system_balancer(balancer: NatsSystemBalancer) -> _SystemBalancer:
    status = balancer.status
    # One that has lost its connection will never see its move end.
    pending = (status.pending or ()) if status.holds(CommonCondition.READY) else ()
    moving = frozenset(move.account for move in pending)
    return _SystemBalancer(balancer.key, status.cluster, moving, status.overrides or ())


@dataclass(frozen=True)
class _Other:
    rank: tuple[datetime | None, str]
    scope: tuple[str | None, str | None]


def _other(balancer: NatsBalancer) -> _Other | None:
    status = balancer.status
    other = _Other((balancer.metadata.creation_timestamp, balancer.name), (status.cluster, status.account))
    return other if status.holds(CommonCondition.READY) else None


def _refuse_duplicate(ctx: _Context) -> None:
    """Two balancers with different pools would undo each other's moves."""
    rank = ctx.obj.metadata.creation_timestamp, ctx.obj.name
    scope = ctx.status.cluster, ctx.status.account
    for other in ctx.all(NatsBalancer, _other, ctx.obj.namespace):
        if other.scope == scope and other.rank < rank:
            message = (
                f"NatsBalancer {other.rank[1]} already balances this account here; delete one of the two"
            )
            raise Waiting(BalancerReason.DUPLICATE_BALANCER, message)


def _leader_skews(balancer: NatsBalancer) -> Points:
    return [([pool.name], pool.leader_skew or 0) for pool in balancer.status.pools or ()]
