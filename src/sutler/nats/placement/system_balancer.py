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
from sutler.nats.placement import records
from sutler.nats.placement.balancing import BALANCER_RBAC, LEADER_SKEW, Balancing, Hold, connect
from sutler.nats.placement.observe import NotSystemAccount, Supercluster, in_parallel
from sutler.nats.placement.planner import Rules
from sutler.nats.placement.resources import all_owners, selecting_pools
from sutler.nats.placement.snapshot import Key, Snapshot, copy_counts, leader_counts, skew
from sutler.nats.placement.wording import some
from sutler.nats.protocol.client import NatsClient
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.moves import Mover
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller
from sutler.runtime.environment import Environment
from sutler.runtime.gauges import Points, gauge_per_object
from sutler.runtime.outcome import Failed, Outcome, Ready, Waiting

PROBE_LASTS = timedelta(minutes=1)

_Context = Context[NatsSystemBalancer]


class SystemBalancerController(Controller[NatsSystemBalancer]):
    kind = NatsSystemBalancer
    rbac = BALANCER_RBAC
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
            raise Failed("NotSystemAccount", str(error)) from None
        except NatsError as error:
            raise Failed("PassFailed", str(error)) from None

    def summarize(self, ctx: _Context, outcome: Outcome) -> None:
        if not isinstance(outcome, Ready):
            ctx.drop_condition("Holding")
        if outcome.reason not in ("Balancing", "DuplicateBalancer", "ConnectionFailed", "PassFailed"):
            ctx.status.server_ids = None  # so that it keeps no other balancer from its work

    async def _balance(self, ctx: _Context, client: NatsClient) -> Ready:
        status, cluster = ctx.status, client.server.cluster
        supercluster = await Supercluster.discover(client)
        status.server_ids = supercluster.server_ids(cluster)
        hold = _give_way(ctx, cluster)
        known = [load.name for load in status.servers] if status.servers else None
        snapshot, _ = await supercluster.observe(cluster, expected=known)

        mover = Mover(client, system=True)
        accounts = sorted({stream.key.account for stream in snapshot.streams})
        closed = await self._without_export(ctx, client, accounts) if ctx.obj.spec.moves.leader else None
        if not snapshot.unsettled():
            status.capabilities = _capabilities(accounts, closed)
            status.servers, status.skew = _loads(snapshot)
            if not status.pending:
                status.overrides = records.standing(status.overrides or (), snapshot)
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
class _Rival:
    rank: tuple[datetime | None, resource.Key]
    server_ids: frozenset[str] | None
    """None before its first pass."""


def _rival(balancer: NatsSystemBalancer) -> _Rival:
    ids = frozenset(balancer.status.server_ids or ()) if balancer.status.conditions else None
    return _Rival((balancer.metadata.creation_timestamp, balancer.key), ids)


def _give_way(ctx: _Context, cluster: str) -> Hold | None:
    """Raises if an older system balancer has this cluster, and holds while one might."""
    hold = None
    for rival in ctx.all(NatsSystemBalancer, _rival, None):
        if rival.rank >= _rival(ctx.obj).rank:
            continue
        name = f"NatsSystemBalancer {rival.rank[1]}"
        if rival.server_ids is None:
            hold = Hold("MoveLeaseHeld", f"the older {name} has yet to report its cluster")
        elif not rival.server_ids.isdisjoint(ctx.status.server_ids or ()):
            ctx.status.pending = None
            raise Waiting(
                "DuplicateBalancer", f"{name} already balances cluster {cluster}; delete one of the two"
            )
    return hold


@dataclass(frozen=True)
class _Tenant:
    namespace: str
    connection: resource.Key
    cluster: str | None
    account: str | None
    pools: Sequence[Pool]


def _tenant(balancer: NatsBalancer) -> _Tenant | None:
    spec, status = balancer.spec, balancer.status
    connection = spec.connection_ref.key(balancer.namespace)
    tenant = _Tenant(balancer.namespace, connection, status.cluster, status.account, spec.pools)
    return tenant if status.holds("Ready") else None


def _account_pools(ctx: _Context, snapshot: Snapshot) -> Iterator[tuple[Key, str]]:
    selected = {}
    for tenant in ctx.all(NatsBalancer, _tenant, None):
        if tenant.cluster == snapshot.cluster:
            owners = all_owners(ctx, tenant.namespace) if tenant.pools else []
            own = (owner for owner in owners if owner.connection == tenant.connection)
            selected[tenant.account] = selecting_pools(tenant.pools, own)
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
        leader_reason=f"add the export preset jetstream-stepdown to account {some(sorted(closed))}",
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
