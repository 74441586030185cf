"""Runs the servers of a NatsCluster."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta

from sutler.credentials.metrics import Lifetime, export_lifetimes
from sutler.kube.errors import Forbidden, Invalid
from sutler.kube.model import Model
from sutler.nats import grants, labels
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.trust import NatsAccountTrust, NatsOperatorTrust
from sutler.nats.cluster import apply, deletion, names, preview, status
from sutler.nats.cluster.observe import ServerClient, read_servers
from sutler.nats.cluster.plan import plan_rollout
from sutler.nats.cluster.reasons import (
    CertificateNotReady,
    ClusterCondition,
    ClusterEvent,
    HealthReason,
    Hold,
    HoldReason,
    ProgressReason,
    RiskReason,
)
from sutler.nats.cluster.references import leaves, tls, trust
from sutler.nats.cluster.render import config
from sutler.nats.cluster.render.inputs import Inputs
from sutler.nats.cluster.rollout import defaults, guards
from sutler.nats.cluster.rollout.snapshot import ClusterSnapshot
from sutler.nats.cluster.servers import volumes
from sutler.nats.cluster.servers.health import ClusterHealth
from sutler.nats.cluster.servers.server import Server
from sutler.nats.grants import GrantReason
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, NotReady, Ready, Stalled, Waiting
from sutler.runtime.rbac import OWNS_SECRETS, allow, owns, reads
from sutler.runtime.reasons import CommonReason

Pass = Context[NatsCluster]

# Servers announce none of what a gate waits for, so they are asked: often at first, and then less.
RECHECK_AT_REST, RECHECK_WAITING, RECHECK_BUSY = 60, 10, 1
BUSY_FOR = timedelta(minutes=1)
TRUST_DELAY = timedelta(seconds=20)
"""An upgrade of Sutler may also sign the operator's JWT again. Waiting for that saves a second restart."""


class ClusterSettings(Model):
    allow_gateway_without_tls: bool = False
    """Run a NatsCluster whose gateway has no TLS. Whoever reaches such a gateway joins every account."""


class ClusterController(Controller[NatsCluster]):
    kind = NatsCluster
    finalizer = labels.CLUSTER_FINALIZER
    settings = (ClusterSettings,)
    reports = (
        ClusterCondition,
        HealthReason,
        ProgressReason,
        HoldReason,
        RiskReason,
        ClusterEvent,
        GrantReason.NO_GRANT,
        CommonReason.RESOURCE_CONFLICT,
    )
    rbac = (
        OWNS_SECRETS,
        grants.READS_GRANTS,
        reads(NatsAccountTrust),
        reads(NatsConnection),
        reads(NatsOperatorTrust),
        reads(names.PODS),
        allow(names.PODS, "patch", "delete"),
        allow(names.PODS, "update", subresource="ephemeralcontainers"),
        reads(names.CLAIMS),
        allow(names.CLAIMS, "patch", "delete"),
        owns(names.CERTIFICATES),
        owns(names.CONFIG_MAPS),
        owns(names.DISRUPTION_BUDGETS),
        owns(names.NETWORK_POLICIES),
        owns(names.SERVICES),
        owns(names.STATEFUL_SETS),
    )

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, NatsCluster, _certificates)

    async def reconcile(self, ctx: Pass) -> Ready:
        await deletion.remove_owner_references(ctx)
        servers = read_servers(ctx)
        await apply.accept_replace_request(ctx, servers)
        async with ServerClient(ctx, servers) as client:
            hold = await _maintain(ctx, servers, await client.observe(), client)
        return status.readiness(ctx, servers, hold)

    async def finalize(self, ctx: Pass) -> None:
        if await deletion.is_orphaning(ctx):
            return
        servers = read_servers(ctx)
        if deletion.is_guarded(ctx.obj, servers):
            async with ServerClient(ctx, servers) as client:
                health = await client.observe()
                if obstacle := deletion.hold(ctx.obj, servers, health):
                    ctx.condition(ClusterCondition.DELETING, True, obstacle.reason, obstacle.message)
                    # The servers may run on for long, so grants and certificates must still take effect.
                    with suppress(NotReady, Forbidden):
                        await _maintain(ctx, servers, health, client)
                    raise Waiting(obstacle.reason, obstacle.message, recheck=RECHECK_WAITING)
        await deletion.delete_objects(ctx)

    async def abandon(self, ctx: Pass) -> None:
        if not await deletion.is_orphaning(ctx):
            await deletion.delete_objects(ctx)

    @classmethod
    def preview(cls, before: NatsCluster | None, after: NatsCluster, related: Related) -> Iterator[Effect]:
        return preview.effects(before, after)


async def _maintain(
    ctx: Pass, servers: Sequence[Server], health: ClusterHealth, client: ServerClient
) -> Hold | None:
    """Brings the servers one step closer to the spec, and returns what holds that up."""
    hold = None
    status.set_health(ctx, servers, health)
    try:
        await _converge(ctx, servers, health, client)
    except Hold as found:
        hold = found
        status.set_held(ctx, hold)
        if not isinstance(hold, CertificateNotReady):  # it may have been ordered by the same edit
            await apply.mark_requests_handled(ctx, None)
    except (Stalled, Invalid) as fault:  # someone else's object, or a value that Kubernetes refuses
        ctx.condition(ClusterCondition.PROGRESSING, False, HealthReason.RECONCILE_FAILED, str(fault))
        raise Failed(HealthReason.RECONCILE_FAILED, str(fault)) from None
    ctx.wake_after(_recheck(ctx))
    return hold


async def _converge(
    ctx: Pass, servers: Sequence[Server], health: ClusterHealth, client: ServerClient
) -> None:
    inputs = await _inputs(ctx, servers, health)
    cluster = volumes.with_default(ctx.obj, servers)
    servers = await apply.grow_claims(ctx, cluster, servers)
    target = defaults.target(cluster, servers, health, inputs)
    snapshot = ClusterSnapshot(
        target, servers, health, {each.name: each for each in ctx.status.removals}, ctx.status.spare
    )
    status.set_storage(ctx, snapshot)
    if hold := guards.hold(snapshot):
        raise hold
    await apply.apply_plan(ctx, snapshot, plan_rollout(snapshot), client)


async def _inputs(ctx: Pass, servers: Sequence[Server], health: ClusterHealth) -> Inputs:
    spec, hubs = ctx.obj.spec, None
    await leaves.withdraw(ctx)
    try:
        plain_allowed = ctx.env.settings(ClusterSettings).allow_gateway_without_tls
        if spec.gateway and not spec.gateway.tls and not plain_allowed:
            raise Hold(
                HoldReason.GATEWAY_WITHOUT_TLS,
                "whoever reaches a gateway without TLS joins every account; "
                "set gateway.tls, or run Sutler with --allow-gateway-without-tls",
            )
        operator = trust.read_operator(ctx)
        hubs = await leaves.read(ctx, operator)
    finally:
        status.set_leaf_remotes(ctx, hubs, health)
    if hubs.refusal and (leaves.awaits_grants(ctx) or not any(server.exists for server in servers)):
        raise Hold(GrantReason.NO_GRANT, hubs.refusal)
    certificates = await tls.provide(ctx, config.is_clustered(spec, len(servers)))
    status.set_certificates(ctx, certificates)
    return Inputs(operator, certificates, hubs, ctx.env.fixed_user_ids, _trust_may_change(ctx))


def _trust_may_change(ctx: Pass) -> bool:
    risk = ctx.obj.status.condition(ClusterCondition.DATA_AT_RISK)
    return bool(ctx.obj.spec.auth) and (risk is None or ctx.now - risk.last_transition_time < TRUST_DELAY)


def _recheck(ctx: Pass) -> int:
    settled: dict[str, str] = {ClusterCondition.PROGRESSING: "False", ClusterCondition.BLOCKED: "False"}
    settled |= dict.fromkeys(
        (ClusterCondition.SETTLED, ClusterCondition.GATEWAYS_CONNECTED, ClusterCondition.LEAFNODES_CONNECTED),
        "True",
    )
    unsettled = [each for each in ctx.status.conditions if settled.get(each.type, each.status) != each.status]
    if ctx.status.condition(ClusterCondition.DATA_AT_RISK) and _trust_may_change(ctx):
        return RECHECK_BUSY
    if not unsettled:
        return RECHECK_AT_REST
    moments = [each.last_transition_time for each in unsettled] + [each.since for each in ctx.status.removals]
    return RECHECK_BUSY if any(each and ctx.now - each < BUSY_FOR for each in moments) else RECHECK_WAITING


def _certificates(cluster: NatsCluster) -> Iterator[Lifetime]:
    for secret, each in {each.secret: each for each in cluster.status.certificates}.items():
        yield Lifetime(secret, each.issued_at, each.expires_at)
