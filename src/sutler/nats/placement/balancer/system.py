"""The NatsSystemBalancer controller: one cluster, every account, one pool."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sutler.kube import resource
from sutler.nats.api.balancer import (
    DEFAULT_POOL,
    Capabilities,
    NatsBalancer,
    NatsSystemBalancer,
    Pool,
    ServerLoad,
    Skew,
)
from sutler.nats.connection.reasons import PoolReason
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
from sutler.nats.placement.observe import NotSystemAccount, Supercluster, in_parallel
from sutler.nats.placement.owners import all_owners, selecting_pools
from sutler.nats.placement.reasons import BalancerCondition, BalancerReason, PlacementReason, short_list
from sutler.nats.placement.snapshot import Key, Snapshot, copy_counts, leader_counts, skew
from sutler.nats.protocol.client import NatsClient
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.moves import Mover
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller
from sutler.runtime.environment import Environment
from sutler.runtime.gauges import Points, gauge_per_object
from sutler.runtime.outcome import Failed, Outcome, Ready, Waiting
from sutler.runtime.reasons import CommonCondition

PROBE_LASTS = timedelta(minutes=1)

_Context = Context[NatsSystemBalancer]


class SystemBalancerController(Controller[NatsSystemBalancer]):
    kind = NatsSystemBalancer
    rbac = BALANCER_RBAC
    reports = (*BALANCER_REPORTS, PlacementReason)
    keeps_first_uid = False

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        self._probes: dict[tuple[NatsClient, str], tuple[datetime, bool]] = {}
        kind = NatsSystemBalancer
        gauge_per_object(env, kind, *LEADER_SKEW, _leader_skew)
        description = "Moves asked for and not yet seen to end."
        gauge_per_object(env, kind, "sutler_balancer_pending_moves", description, ["move_kind"], _pending)

    async def reconcile(self, ctx: _Context) -> Ready:
        try:
            return await self._balance(ctx, await connect(ctx))
        except NotSystemAccount as error:
            raise Failed(PlacementReason.NOT_SYSTEM_ACCOUNT, str(error)) from None
        except NatsError as error:
            raise Failed(PlacementReason.PASS_FAILED, str(error)) from None

    def summarize(self, ctx: _Context, outcome: Outcome) -> None:
        if not isinstance(outcome, Ready):
            ctx.drop_condition(BalancerCondition.HOLDING)
        if outcome.reason not in (
            BalancerReason.BALANCING,
            BalancerReason.DUPLICATE_BALANCER,
            PoolReason.CONNECTION_FAILED,
            PlacementReason.PASS_FAILED,
        ):
            ctx.status.server_ids = None  # so that it keeps no other balancer from its work

    async def _balance(self, ctx: _Context, client: NatsClient) -> Ready:
        status, cluster = ctx.status, client.server.cluster
        supercluster = await Supercluster.discover(client)
        status.server_ids = supercluster.server_ids(cluster)
        hold = _yield_to_older(ctx, cluster)
        known = [load.name for load in status.servers] if status.servers else None
        snapshot, _ = await supercluster.observe(cluster, expected=known)

        mover = Mover(client, system=True)
        accounts = sorted({stream.key.account for stream in snapshot.streams})
        closed = await self._without_export(ctx, client, accounts) if ctx.obj.spec.moves.leader else None
        if not snapshot.unsettled():
            status.capabilities = _capabilities(accounts, closed)
            status.servers, status.skew = _loads(snapshot)
            if not status.pending:
                status.overrides = records.still_in_effect(status.overrides or (), snapshot)
        rules = Rules(
            fixed_leaders=frozenset(g.key for g in snapshot.groups() if g.key.account in (closed or ())),
            account_pools=dict(_account_pools(ctx, snapshot)),
        )
        return await Balancing(ctx, mover, snapshot).run({DEFAULT_POOL: snapshot.streams}, rules, hold)

    async def _without_export(self, ctx: _Context, client: NatsClient, accounts: Sequence[str]) -> set[str]:
        self._probes = {key: probe for key, probe in self._probes.items() if ctx.now - probe[0] < PROBE_LASTS}
        known = {} if ctx.requested else dict(self._probes)
        unknown = [account for account in accounts if (client, account) not in known]
        answers = await in_parallel(Mover(client, system=True).can_hand_over, unknown)
        for account, exports in zip(unknown, answers, strict=True):
            known[client, account] = self._probes[client, account] = ctx.now, exports
        return {account for account in accounts if not known[client, account][1]}


@dataclass(frozen=True)
class _Other:
    rank: tuple[datetime | None, resource.Key]
    server_ids: frozenset[str] | None
    """None before its first pass."""


def _other(balancer: NatsSystemBalancer) -> _Other:
    ids = frozenset(balancer.status.server_ids or ()) if balancer.status.conditions else None
    return _Other((balancer.metadata.creation_timestamp, balancer.key), ids)


def _yield_to_older(ctx: _Context, cluster: str) -> Hold | None:
    """Raises if an older system balancer has this cluster, and holds while one might."""
    hold = None
    for other in ctx.all(NatsSystemBalancer, _other, None):
        if other.rank >= _other(ctx.obj).rank:
            continue
        name = f"NatsSystemBalancer {other.rank[1]}"
        if other.server_ids is None:
            hold = Hold(BalancerReason.MOVE_LEASE_HELD, f"the older {name} has yet to report its cluster")
        elif not other.server_ids.isdisjoint(ctx.status.server_ids or ()):
            ctx.status.pending = None
            raise Waiting(
                BalancerReason.DUPLICATE_BALANCER,
                f"{name} already balances cluster {cluster}; delete one of the two",
            )
    return hold


@dataclass(frozen=True)
class _AccountBalancer:
    namespace: str
    connection: resource.Key
    cluster: str | None
    account: str | None
    pools: Sequence[Pool]


def _account_balancer(balancer: NatsBalancer) -> _AccountBalancer | None:
    spec, status = balancer.spec, balancer.status
    connection = spec.connection_ref.key(balancer.namespace)
    view = _AccountBalancer(balancer.namespace, connection, status.cluster, status.account, spec.pools)
    return view if status.holds(CommonCondition.READY) else None


def _account_pools(ctx: _Context, snapshot: Snapshot) -> Iterator[tuple[Key, str]]:
    selected = {}
    for view in ctx.all(NatsBalancer, _account_balancer, None):
        if view.cluster == snapshot.cluster:
            owners = all_owners(ctx, view.namespace) if view.pools else []
            own = (owner for owner in owners if owner.connection == view.connection)
            selected[view.account] = selecting_pools(view.pools, own)
    for key in (stream.key for stream in snapshot.streams if stream.key.account in selected):
        yield key, f"{key.account}/{selected[key.account].get(key.stream, [DEFAULT_POOL])[0]}"


def _capabilities(accounts: Sequence[str], closed: set[str] | None) -> Capabilities:
    if closed is None:
        return Capabilities(placement=True)
    if not closed:
        return Capabilities(placement=True, leader="Full")
    return Capabilities(
        placement=True,
        leader="None" if len(closed) == len(accounts) else "Partial",
        leader_reason=f"add the export preset jetstream-stepdown to account {short_list(sorted(closed))}",
    )


def _loads(snapshot: Snapshot) -> tuple[list[ServerLoad], Skew]:
    leaders = leader_counts(snapshot.names, snapshot.groups())
    copies = copy_counts(snapshot.names, snapshot.streams)
    loads = [ServerLoad(name=name, leaders=leaders[name], replicas=copies[name]) for name in leaders]
    return loads, Skew(leaders=skew(leaders), replicas=skew(copies))


def _leader_skew(balancer: NatsSystemBalancer) -> Points:
    spread = balancer.status.skew
    return [([DEFAULT_POOL], spread.leaders or 0)] if spread else []


def _pending(balancer: NatsSystemBalancer) -> Points:
    kinds = [move.kind for move in balancer.status.pending or ()]
    return [(["Leader"], kinds.count("Leader")), (["Placement"], kinds.count("Placement"))]
