"""Writes the objects of a QdrantCluster, and replaces its pods one at a time."""

from collections.abc import Callable

from sutler.kube.builtin import NETWORK_POLICIES
from sutler.kube.resource import Json, Key
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster import (
    adoption,
    keys,
    manifests,
    network,
    peers,
    pods,
    resources,
    status,
    storage,
    tls,
    volumes,
)
from sutler.qdrant.cluster.plan import (
    ClusterPlan,
    ClusterSnapshot,
    next_restart,
    plan_peering,
    replicas_with_data,
    restart_hold,
    shrink_hold,
)
from sutler.qdrant.cluster.reasons import ClusterCondition, ClusterEvent, ClusterReason, Hold
from sutler.qdrant.protocol.rest import QdrantError
from sutler.runtime.context import Context
from sutler.runtime.outcome import Ready, Stalled, Waiting

RETRY_SECONDS = 3


async def apply(ctx: Context[QdrantCluster], snapshot: ClusterSnapshot, plan: ClusterPlan) -> Ready:
    stored = {each.uid: each for each in snapshot.claims}
    for claim in plan.claims:
        await volumes.record(ctx, stored[claim.uid], claim.state)
    if (cluster := plan.cluster) is None:
        assert plan.held_change
        raise Stalled(*plan.held_change)
    spec, live = cluster.spec, snapshot.stateful_set
    has_peers = max(spec.replicas, live["spec"]["replicas"] if live else len(snapshot.pods)) > 1
    served = await keys.serve(ctx, cluster, snapshot.pods, has_peers)
    status.report_irrevocable(ctx, snapshot.replaced_tokens, served.ring)
    if network.wanted(cluster):
        await ctx.apply(NETWORK_POLICIES, network.policy(cluster, ctx.env.namespace, bool(snapshot.policies)))
    else:
        await ctx.remove(NETWORK_POLICIES, cluster.network_policy)
    status.report_peer_port(ctx, cluster, snapshot.policies)
    certificate = await tls.read(ctx, cluster)
    access = peers.PodAccess(
        cluster, ctx.env.cluster_domain, keys.credentials(served.ring), certificate.authority
    )

    replicas, shrink = spec.replicas, None
    if present := replicas_with_data(snapshot, spec.replicas):
        shrink = await _ask_peers(ctx, snapshot, access, shrink_hold, spec.replicas)
        replicas = present if shrink else spec.replicas
    status.report_scale_down(ctx, replicas, shrink)
    if shrink and not spec.cluster.enabled:
        raise Waiting(ClusterReason.SCALE_DOWN_HELD, shrink.message)

    members = storage.members(await volumes.record_departures(ctx, plan.claims, replicas), replicas)
    peering = plan_peering(spec, served.ring, served.checksum, snapshot.pods)
    config_map = manifests.config_map(cluster, peering, members, plan.claim_in_use)
    await adoption.apply(ctx, resources.SERVICE_ACCOUNTS, manifests.service_account(cluster))
    await adoption.apply(ctx, resources.CONFIG_MAPS, config_map)
    for service in manifests.services(cluster):
        await adoption.apply(ctx, resources.SERVICES, service)
    await volumes.grow(ctx, snapshot.claims, replicas)
    template = pods.template(
        cluster, replicas, served.checksum, certificate.checksum, peering, ctx.env.fixed_user_ids
    )
    live = await _write_stateful_set(ctx, live, manifests.stateful_set(cluster, replicas, template))
    budget = manifests.disruption_budget(cluster, replicas)
    await adoption.apply_or_remove(ctx, resources.DISRUPTION_BUDGETS, budget)
    host, has_authority = cluster.host_in(ctx.env.cluster_domain), bool(certificate.authority)
    await _write_monitor(ctx, manifests.service_monitor(cluster, served.ring, host, has_authority))

    status.report_stateful_set(ctx, live, snapshot.pods)
    blocked = await _restart_pods(ctx, snapshot, access, live, peering)
    status.report_rollout(ctx, cluster, live, snapshot.pods, members, blocked)
    if hold := plan.data_loss or plan.held_change:
        raise Stalled(*hold)
    if shrink:
        raise Waiting(ClusterReason.SCALE_DOWN_HELD, shrink.message)
    return Ready(ClusterReason.ALL_REPLICAS_READY, f"{replicas} of {replicas} pods are ready")


async def _write_stateful_set(ctx: Context[QdrantCluster], live: Json | None, manifest: Json) -> Json:
    """Creates it again if its claim templates change, which cannot be edited, or if it has Helm's fields."""
    if live:
        metadata = live["metadata"]
        old, new = (volumes.shape(each["spec"].get("volumeClaimTemplates", ())) for each in (live, manifest))
        deleting = "deletionTimestamp" in metadata
        if not deleting and (adoption.adoptable(ctx.obj, metadata) or (ctx.owns(metadata) and old != new)):
            await ctx.kube.delete(
                resources.STATEFUL_SETS, Key.of(live), uid=metadata["uid"], propagation="Orphan"
            )
            deleting = True
        if deleting:
            message = "the StatefulSet is being created again; its pods keep running"
            raise Waiting(ClusterReason.REPLACING_STATEFUL_SET, message)
    return await ctx.apply(resources.STATEFUL_SETS, manifest)


async def _write_monitor(ctx: Context[QdrantCluster], manifest: Json | None) -> None:
    if manifest and not ctx.installed(resources.SERVICE_MONITORS):
        message = "there is no ServiceMonitor CRD; install the Prometheus operator"
        ctx.condition(
            ClusterCondition.SERVICE_MONITOR_MISSING, True, ClusterReason.CRD_NOT_INSTALLED, message
        )
    else:
        await adoption.apply_or_remove(ctx, resources.SERVICE_MONITORS, manifest)
        ctx.drop_condition(ClusterCondition.SERVICE_MONITOR_MISSING)


async def _restart_pods(
    ctx: Context[QdrantCluster],
    snapshot: ClusterSnapshot,
    access: peers.PodAccess,
    live: Json,
    peering: pods.Peering,
) -> Hold | None:
    """Deletes the pods whose turn it is, or returns why that has to wait."""
    replicas, revision = live["spec"]["replicas"], live["status"]["updateRevision"]
    available, transport = live["status"].get("availableReplicas", 0), pods.transport(access.cluster.spec)
    restart = next_restart(snapshot.pods, replicas, available, revision, transport, peering)
    # A lone pod has no peer whose copy could stand in for it.
    gated = restart.gated and replicas > 1 and ctx.obj.spec.rollout.strategy == "ShardHealth"
    if gated and (hold := await _ask_peers(ctx, snapshot, access, restart_hold, replicas)):
        return hold
    for pod in restart.pods:
        await ctx.kube.delete(resources.PODS, Key(ctx.obj.namespace, pod.name), uid=pod.uid)
        ctx.event(ClusterEvent.RESTARTING_POD, f"replacing {pod.name}")
    return None


async def _ask_peers(
    ctx: Context[QdrantCluster],
    snapshot: ClusterSnapshot,
    access: peers.PodAccess,
    rule: Callable[[peers.PeerReport, int], Hold | None],
    replicas: int,
) -> Hold | None:
    """Qdrant is asked only when a pod is about to stop, so its answer is not part of the snapshot."""
    staying = [pod for pod in snapshot.pods if pod.ready and pod.ordinal < replicas]
    try:
        hold = rule(await peers.ask(access, staying), replicas)
    except QdrantError as error:
        hold = Hold(ClusterReason.QDRANT_UNREACHABLE, str(error))
    if hold:
        ctx.wake_after(RETRY_SECONDS)
    return hold
