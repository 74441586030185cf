"""Runs the servers of a QdrantCluster."""

from collections.abc import Iterator, Sequence
from itertools import chain

from sutler.credentials.metrics import Lifetime, export_lifetimes
from sutler.credentials.observe import ROTATION_RBAC
from sutler.kube.builtin import NETWORK_POLICIES, SECRETS
from sutler.kube.errors import Invalid
from sutler.kube.resource import Json, Key
from sutler.qdrant import irrevocable, records
from sutler.qdrant.api.access_key import QdrantAccessKey
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster import (
    gates,
    in_force,
    keys,
    manifests,
    network,
    peering,
    pods,
    preview,
    storage,
    tls,
    volumes,
    watched,
)
from sutler.qdrant.cluster.adoption import adoptable, apply, apply_or_remove
from sutler.qdrant.cluster.gates import Hold
from sutler.qdrant.cluster.keyring import Keyring
from sutler.qdrant.cluster.survey import Access
from sutler.qdrant.cluster.workload import Workload
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, Outcome, Ready, Stalled, Waiting
from sutler.runtime.ownership import APPLIED
from sutler.runtime.rbac import allow, owns, reads

Pass = Context[QdrantCluster]


class ClusterController(Controller[QdrantCluster]):
    kind = QdrantCluster
    finalizer = "qdrant.io/finalizer"
    rbac = (
        *ROTATION_RBAC,
        reads(QdrantAccessKey),
        reads(watched.PODS),
        allow(watched.PODS, "delete"),
        reads(watched.CLAIMS),
        allow(watched.CLAIMS, "patch", "delete"),
        owns(NETWORK_POLICIES),
        owns(watched.CONFIG_MAPS),
        owns(watched.DISRUPTION_BUDGETS),
        owns(watched.SERVICE_ACCOUNTS),
        owns(watched.SERVICE_MONITORS),
        owns(watched.SERVICES),
        owns(watched.STATEFUL_SETS),
    )

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, QdrantCluster, _certificate)

    async def reconcile(self, ctx: Pass) -> Ready:
        try:
            return await _converge(ctx)
        except Invalid as error:  # such as a bad label or affinity, which the CRD cannot check
            raise Stalled("InvalidSpec", f"Kubernetes refuses what the spec asks for: {error}") from None

    async def finalize(self, ctx: Pass) -> None:
        generated = await keys.keep_generated(ctx)
        if ctx.obj.spec.persistence.reclaim_policy != "Delete":
            return
        key = Key(ctx.obj.namespace, ctx.obj.workload)
        if live := await ctx.kube.get(watched.STATEFUL_SETS, key):
            if not _ours(ctx, live):
                return
            # It goes first, or it would make the claims again.
            await ctx.kube.delete(watched.STATEFUL_SETS, key, uid=live["metadata"]["uid"])
        await volumes.delete_all(ctx)
        if generated:
            await ctx.kube.delete(SECRETS, generated.key, uid=generated.metadata["uid"])

    def summarize(self, ctx: Pass, outcome: Outcome) -> None:
        status = ctx.status
        if ctx.obj.deleting:
            status.phase = "Terminating"
        elif isinstance(outcome, Stalled | Failed):
            status.phase = "Failed"
        elif isinstance(outcome, Ready):
            status.phase = "Running"
        else:
            status.phase = "Upgrading" if status.version else "Pending"

    @classmethod
    def preview(
        cls, before: QdrantCluster | None, after: QdrantCluster, related: Related
    ) -> Iterator[Effect]:
        return preview.effects(before, after)


async def _converge(ctx: Pass) -> Ready:
    key, domain = Key(ctx.obj.namespace, ctx.obj.workload), ctx.env.cluster_domain
    ctx.status.endpoint, ctx.status.helm_release = ctx.obj.url_in(domain), key.name
    _report_ignored(ctx)
    live = ctx.get(watched.STATEFUL_SETS, key.name) or await ctx.kube.get(watched.STATEFUL_SETS, key)
    if live and not _ours(ctx, live):
        cure = "delete it, or use another name"
        raise Stalled("ResourceConflict", f"StatefulSet {key} does not belong to this QdrantCluster; {cure}")
    members = ctx.find(watched.PODS, pods.seen, watched.by_workload, key)
    claims = ctx.find(watched.CLAIMS, volumes.seen, watched.by_workload, key)
    settled = await in_force.settle(ctx, live, members, claims)
    cluster = settled.cluster
    has_peers = max(cluster.spec.replicas, live["spec"]["replicas"] if live else len(members)) > 1
    served = await keys.serve(ctx, cluster, members, has_peers)
    _report_irrevocable(ctx, served.ring)
    await network.keep_policy(ctx, cluster)
    certificate = await tls.read(ctx, cluster)

    access = Access(cluster, domain, keys.credentials(served.ring), certificate.authority)
    workload = Workload(ctx, members, access)
    replicas, shrink_hold = await workload.size(live, settled.claims)
    if shrink_hold and not cluster.spec.cluster.enabled:
        raise Waiting("ScaleDownHeld", shrink_hold.message)
    joined = storage.members(await volumes.note_who_left(ctx, settled.claims, replicas), replicas)
    peer_auth = peering.wanted(cluster.spec, served.ring, served.checksum, members)
    await apply(ctx, watched.SERVICE_ACCOUNTS, manifests.service_account(cluster))
    await apply(ctx, watched.CONFIG_MAPS, manifests.config_map(cluster, peer_auth, joined, settled.in_use))
    for service in manifests.services(cluster):
        await apply(ctx, watched.SERVICES, service)
    await volumes.grow(ctx, claims, replicas)
    template = pods.template(
        cluster, replicas, served.checksum, certificate.checksum, peer_auth, ctx.env.fixed_user_ids
    )
    live = await workload.write(live, manifests.stateful_set(cluster, replicas, template))
    await apply_or_remove(ctx, watched.DISRUPTION_BUDGETS, manifests.disruption_budget(cluster, replicas))
    host, has_authority = cluster.host_in(domain), bool(certificate.authority)
    await _monitor(ctx, manifests.service_monitor(cluster, served.ring, host, has_authority))

    ctx.status.replicas, ctx.status.applied_hash = replicas, live["metadata"]["annotations"][APPLIED]
    ctx.status.ready_replicas = sum(pod.ready for pod in members)
    if live.get("status", {}).get("observedGeneration") != live["metadata"]["generation"]:
        ctx.condition("Progressing", True, "HelmReleaseApplied", "the pods are being brought up to date")
        raise Waiting("ReplicasNotReady", "Kubernetes has not seen the new StatefulSet yet")
    _judge(ctx, cluster, live, members, joined, await workload.roll(live, peer_auth))
    if settled.hold:
        raise Stalled(*settled.hold)
    if shrink_hold:
        raise Waiting("ScaleDownHeld", shrink_hold.message)
    return Ready("AllReplicasReady", f"{replicas} of {replicas} pods are ready")


def _judge(
    ctx: Pass,
    cluster: QdrantCluster,
    live: Json,
    members: Sequence[pods.Pod],
    joined: Sequence[int],
    hold: Hold | None,
) -> None:
    """Raises Waiting unless every pod is up to date and ready."""
    status, replicas, revision = ctx.status, live["spec"]["replicas"], live["status"]["updateRevision"]
    updated = [pod for pod in members if pod.revision == revision and pod.ordinal < replicas]
    status.update_revision, status.updated_replicas = revision, len(updated)
    if hold:
        ctx.condition("RolloutBlocked", True, hold.reason, hold.message)
    else:
        ctx.drop_condition("RolloutBlocked")
    done = sum(pod.ready for pod in updated)
    if done == replicas:
        status.current_revision, status.version = revision, cluster.spec.version
    if status.current_revision == revision:
        ctx.condition("Progressing", False, "RolloutComplete")
    else:
        ctx.condition("Progressing", True, "HelmReleaseApplied", "the pods are being brought up to date")
    if hold:
        cure = "to go on regardless, set rollout.strategy to Readiness"
        raise Waiting("RolloutBlocked", f"{hold.message}; {cure}")
    if done < replicas:
        unready = min((pod.name for pod in members if not pod.ready), default=None)
        subject = f"pod {unready}" if unready else f"statefulset {ctx.obj.workload}"
        progress = f"{done} of {replicas} pods are up to date and ready"
        message = f"{progress}; if that lasts, see `kubectl describe {subject}`"
        if joined and any(pod.restarted and not pod.ready and pod.ordinal not in joined for pod in members):
            message += (
                ". A pod whose volume was replaced cannot join while its old peer is listed: restore "
                "the volume, or give up that peer's copies with DELETE /cluster/peer/ID?force=true"
            )
        raise Waiting("ReplicasNotReady", message)


async def _monitor(ctx: Pass, manifest: Json | None) -> None:
    if manifest and not ctx.installed(watched.SERVICE_MONITORS):
        message = "there is no ServiceMonitor CRD; install the Prometheus operator"
        ctx.condition("ServiceMonitorMissing", True, "CrdNotInstalled", message)
    else:
        await apply_or_remove(ctx, watched.SERVICE_MONITORS, manifest)
        ctx.drop_condition("ServiceMonitorMissing")


def _report_ignored(ctx: Pass) -> None:
    if switches := [f"scaling.{name}" for name, on in ctx.obj.spec.scaling.to_json().items() if on]:
        message = f"not acted on: {', '.join(switches)}; move shards and remove peers through Qdrant's API"
        ctx.condition("ScalingIgnored", True, "NotSupported", message)
    else:
        ctx.drop_condition("ScalingIgnored")


def _report_irrevocable(ctx: Pass, ring: Keyring) -> None:
    left: dict[Key, tuple[irrevocable.Token, ...]] = {}
    for holder, found in records.replaced_tokens(ctx, ctx.obj.key):
        if tokens := found.working(ctx.now, ring.fingerprints()).tokens:
            left[holder] = (*left.get(holder, ()), *tokens)
            if last := irrevocable.last_expiry(tokens):
                ctx.wake_at(last)
    if left:
        names, end = gates.some(sorted(map(str, left))), irrevocable.describe_end(chain(*left.values()))
        message = f"earlier tokens of QdrantAccessKey {names} cannot be revoked, and work {end}"
        ctx.condition("IrrevocableTokens", True, "EarlierTokensWork", message)
    else:
        ctx.drop_condition("IrrevocableTokens")


def _ours(ctx: Pass, live: Json) -> bool:
    return ctx.owns(live["metadata"]) or adoptable(ctx.obj, live["metadata"])


def _certificate(cluster: QdrantCluster) -> Iterator[Lifetime]:
    if found := cluster.status.certificate:
        yield Lifetime(found.secret, found.issued_at, found.expires_at)
