"""Runs the servers of a NatsCluster."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta

from sutler.credentials.metrics import Lifetime, export_lifetimes
from sutler.kube.errors import Forbidden, Invalid
from sutler.nats import grants
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.trust import NatsAccountTrust, NatsOperatorTrust
from sutler.nats.cluster import (
    acting,
    config,
    defaults,
    deletion,
    growth,
    guards,
    leaves,
    manifests,
    names,
    preview,
    progress,
    reloading,
    report,
    requests,
    rollout,
    servers,
    tls,
    trust,
    volumes,
    watched,
    writes,
)
from sutler.nats.cluster.contact import Contact
from sutler.nats.cluster.holds import CertificateNotReady, Hold, some
from sutler.nats.cluster.inputs import Inputs
from sutler.nats.cluster.losses import RestartLosesData
from sutler.nats.cluster.observation import Observation
from sutler.nats.cluster.servers import Server
from sutler.nats.cluster.settings import ClusterSettings
from sutler.nats.cluster.situation import Situation
from sutler.nats.cluster.verdict import Need
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, NotReady, Ready, Stalled, Waiting
from sutler.runtime.rbac import OWNS_SECRETS, allow, owns, reads

Pass = Context[NatsCluster]

# Servers announce none of what a gate waits for, so they are asked: often at first, and then less.
RECHECK_AT_REST, RECHECK_WAITING, RECHECK_BUSY = 60, 10, 1
BUSY_FOR = timedelta(minutes=1)
TRUST_DELAY = timedelta(seconds=20)
"""An upgrade of Sutler may also sign the operator's JWT again. Waiting for that saves a second restart."""


class ClusterController(Controller[NatsCluster]):
    kind = NatsCluster
    finalizer = names.FINALIZER
    settings = (ClusterSettings,)
    rbac = (
        OWNS_SECRETS,
        grants.READS_GRANTS,
        reads(NatsAccountTrust),
        reads(NatsConnection),
        reads(NatsOperatorTrust),
        reads(watched.PODS),
        allow(watched.PODS, "patch", "delete"),
        allow(watched.PODS, "update", subresource="ephemeralcontainers"),
        reads(watched.CLAIMS),
        allow(watched.CLAIMS, "patch", "delete"),
        owns(watched.CERTIFICATES),
        owns(watched.CONFIG_MAPS),
        owns(watched.DISRUPTION_BUDGETS),
        owns(watched.NETWORK_POLICIES),
        owns(watched.SERVICES),
        owns(watched.STATEFUL_SETS),
    )

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, NatsCluster, _certificates)

    async def reconcile(self, ctx: Pass) -> Ready:
        await deletion.remove_owner_references(ctx)
        members = servers.read(ctx)
        await acting.note_replacement(ctx, members)
        async with Contact(ctx, members) as contact:
            hold = await _maintain(ctx, members, await contact.observe(), contact)
        return _readiness(ctx, members, hold)

    async def finalize(self, ctx: Pass) -> None:
        if await deletion.is_orphaning(ctx):
            return
        members = servers.read(ctx)
        if _guards_deletion(ctx.obj, members):
            async with Contact(ctx, members) as contact:
                seen = await contact.observe()
                if obstacle := _deletion_hold(ctx.obj, members, seen):
                    ctx.condition("Deleting", True, obstacle.reason, obstacle.message)
                    # The servers may run on for long, so grants and certificates must still take effect.
                    with suppress(NotReady, Forbidden):
                        await _maintain(ctx, members, seen, contact)
                    raise Waiting(obstacle.reason, obstacle.message, recheck=RECHECK_WAITING)
        await deletion.delete_objects(ctx)

    async def abandon(self, ctx: Pass) -> None:
        if not await deletion.is_orphaning(ctx):
            await deletion.delete_objects(ctx)

    @classmethod
    def preview(cls, before: NatsCluster | None, after: NatsCluster, related: Related) -> Iterator[Effect]:
        return preview.effects(before, after)


def _guards_deletion(cluster: NatsCluster, members: Sequence[Server]) -> bool:
    storing = cluster.spec.jetstream or any("jetstream" in server.config for server in members)
    return bool(storing) and not requests.skips_deletion_guard(cluster.metadata.annotations)


def _deletion_hold(cluster: NatsCluster, members: Sequence[Server], seen: Observation) -> Hold | None:
    force = f'annotate the NatsCluster with {names.FORCE_DELETE}: "true"'
    if seen.streams:
        return Hold("JetStreamDataRemains", f"it still holds {some(seen.streams)}; delete them, or {force}")
    silent = [server.name for server in members if server.exists and server.name in seen.silent]
    if silent and (cluster.status.version or any(server.ready for server in members)):
        return Hold("ObservationFailed", f"the silent {some(silent)} may hold streams; wait, or {force}")
    return None


async def _maintain(ctx: Pass, members: Sequence[Server], seen: Observation, contact: Contact) -> Hold | None:
    """Brings the servers one step closer to the spec, and returns what holds that up."""
    hold = None
    report.observed(ctx, members, seen)
    try:
        await _converge(ctx, members, seen, contact)
    except Hold as found:
        hold = found
        progress.held(ctx, hold)
        if not isinstance(hold, CertificateNotReady):  # it may have been ordered by the same edit
            await acting.spend_requests(ctx, None)
    except (Stalled, Invalid) as fault:  # someone else's object, or a value that Kubernetes refuses
        ctx.condition("Progressing", False, "ReconcileFailed", str(fault))
        raise Failed("ReconcileFailed", str(fault)) from None
    ctx.wake_after(_recheck(ctx))
    return hold


async def _converge(ctx: Pass, members: Sequence[Server], seen: Observation, contact: Contact) -> None:
    inputs = await _inputs(ctx, members, seen)
    cluster = volumes.with_default(ctx.obj, members)
    members = await growth.grow(ctx, cluster, members)
    target = defaults.target(cluster, members, seen, inputs)
    now = Situation(
        target, members, seen, {each.name: each for each in ctx.status.removals}, ctx.status.spare
    )
    report.stores(ctx, now)
    if hold := guards.hold(now):
        raise hold
    for resource, name, manifest in manifests.surroundings(ctx.obj, ctx.env.namespace):
        if manifest:
            await ctx.apply(resource, manifest, collected=resource not in deletion.UNCOLLECTED)
        else:
            await ctx.remove(resource, name)
    if await leaves.store(ctx, target.inputs.leaves, members):
        for server in members:
            await writes.refresh(ctx, server)

    plan = rollout.plan(now)
    if plan.step:
        plan = plan._replace(step=await acting.take(ctx, now, contact, plan.step))
    if not (plan.step and plan.step.is_bookkeeping) and not isinstance(plan.hold, RestartLosesData):
        await acting.spend_requests(ctx, plan.step)
    for server in now.needing(Need.CREATE):
        if not now.is_surplus(server) and not server.claim_terminating:
            await writes.create(ctx, target, server)
    for server in now.needing(Need.NOTHING):
        await writes.mend(ctx, target, server)
    progress.made(ctx, now, plan, await reloading.reload(ctx, now, contact))
    if now.paused or isinstance(plan.hold, RestartLosesData):
        await reloading.reload_certificates(ctx, now, contact)


async def _inputs(ctx: Pass, members: Sequence[Server], seen: Observation) -> Inputs:
    spec, hubs = ctx.obj.spec, None
    await leaves.withdraw(ctx)
    try:
        if (
            spec.gateway
            and not spec.gateway.tls
            and not ctx.env.settings(ClusterSettings).allow_gateway_without_tls
        ):
            raise Hold(
                "GatewayWithoutTLS",
                "whoever reaches a gateway without TLS joins every account; "
                "set gateway.tls, or run Sutler with --allow-gateway-without-tls",
            )
        operator = trust.read_operator(ctx)
        hubs = await leaves.read(ctx, operator)
    finally:
        report.leaf_remotes(ctx, hubs, seen)
    if hubs.refused and (leaves.awaits_grants(ctx) or not any(server.exists for server in members)):
        raise Hold("NoGrant", next(iter(hubs.refused.values())))
    certificates = await tls.provide(ctx, config.is_clustered(spec, len(members)))
    inputs = Inputs(
        operator,
        certificates,
        hubs,
        fixed_user_ids=ctx.env.fixed_user_ids,
        trust_may_change=_trust_may_change(ctx),
    )
    report.given(ctx, inputs)
    return inputs


def _trust_may_change(ctx: Pass) -> bool:
    risk = ctx.obj.status.condition("DataAtRisk")
    return bool(ctx.obj.spec.auth) and (risk is None or ctx.now - risk.last_transition_time < TRUST_DELAY)


def _readiness(ctx: Pass, members: Sequence[Server], hold: Hold | None) -> Ready:
    """Ready tells whether clients are served. Whether the spec is applied is for Progressing to say."""
    existing = [server for server in members if server.exists]
    if hold and (not existing or hold.reason == "GatewayWithoutTLS"):
        needs_edit = hold.reason in ("GatewayWithoutTLS", "UnsupportedSpec", "ScaleUpBlocked")
        raise (Stalled if needs_edit else Waiting)(hold.reason, hold.message)
    counted = existing if hold else [server for server in members if server.ordinal < ctx.obj.spec.replicas]
    unready = [server for server in counted if not server.ready]
    message = f"{len(counted) - len(unready)} of {len(counted)} servers are ready"
    if not unready:
        return Ready("AllServersReady", message)
    message += f"; if that lasts, see `kubectl describe pod {names.pod(unready[0].name)}`"
    if len(unready) < len(counted) / 2:
        return Ready("QuorumAvailable", message)
    raise Waiting("QuorumUnavailable", message)


def _recheck(ctx: Pass) -> int:
    restful = {"Progressing": "False", "Blocked": "False"}
    restful |= dict.fromkeys(("Settled", "GatewaysConnected", "LeafnodesConnected"), "True")
    unrest = [each for each in ctx.status.conditions if restful.get(each.type, each.status) != each.status]
    if ctx.status.condition("DataAtRisk") and _trust_may_change(ctx):
        return RECHECK_BUSY
    if not unrest:
        return RECHECK_AT_REST
    moments = [each.last_transition_time for each in unrest] + [each.since for each in ctx.status.removals]
    return RECHECK_BUSY if any(each and ctx.now - each < BUSY_FOR for each in moments) else RECHECK_WAITING


def _certificates(cluster: NatsCluster) -> Iterator[Lifetime]:
    for secret, each in {each.secret: each for each in cluster.status.certificates}.items():
        yield Lifetime(secret, each.issued_at, each.expires_at)
