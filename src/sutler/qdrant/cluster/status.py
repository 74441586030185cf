"""Sets a QdrantCluster's status fields and conditions."""

from collections.abc import Sequence

from sutler.kube.resource import Json, Key
from sutler.qdrant import irrevocable
from sutler.qdrant.api.cluster import GRPC_PORT, HTTP_PORT, QdrantCluster
from sutler.qdrant.cluster import network, pods
from sutler.qdrant.cluster.keyring import Keyring
from sutler.qdrant.cluster.plan import join_some
from sutler.qdrant.cluster.reasons import ClusterCondition, ClusterReason, Hold
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting
from sutler.runtime.ownership import APPLIED

_UPDATING = "the pods are being brought up to date"


def report_hold(ctx: Context[QdrantCluster], condition: ClusterCondition, hold: Hold | None) -> None:
    if hold:
        ctx.condition(condition, True, *hold)
    else:
        ctx.drop_condition(condition)


def report_spec(ctx: Context[QdrantCluster]) -> None:
    ctx.status.endpoint, ctx.status.helm_release = ctx.obj.url_in(ctx.env.cluster_domain), ctx.obj.workload
    if switches := [f"scaling.{name}" for name, on in ctx.obj.spec.scaling.to_json().items() if on]:
        message = f"not acted on: {', '.join(switches)}; move shards and remove peers through Qdrant's API"
        ctx.condition(ClusterCondition.SCALING_IGNORED, True, ClusterReason.NOT_SUPPORTED, message)
    else:
        ctx.drop_condition(ClusterCondition.SCALING_IGNORED)


def report_irrevocable(
    ctx: Context[QdrantCluster], replaced: Sequence[tuple[Key, irrevocable.Irrevocable]], ring: Keyring
) -> None:
    owners, tokens, api_keys = set[str](), list[irrevocable.Token](), ring.fingerprints()
    for owner, found in replaced:
        if working := found.working(ctx.now, api_keys).tokens:
            owners.add(str(owner))
            tokens += working
            if last := irrevocable.last_expiry(working):
                ctx.wake_at(last)
    if tokens:
        names, end = join_some(sorted(owners)), irrevocable.describe_end(tokens)
        message = f"earlier tokens of QdrantAccessKey {names} cannot be revoked, and work {end}"
        ctx.condition(ClusterCondition.IRREVOCABLE_TOKENS, True, ClusterReason.EARLIER_TOKENS_WORK, message)
    else:
        ctx.drop_condition(ClusterCondition.IRREVOCABLE_TOKENS)


def report_peer_port(
    ctx: Context[QdrantCluster], cluster: QdrantCluster, policies: Sequence[network.OtherPolicy]
) -> None:
    if names := [p.name for p in policies if any(network.opens_peer_port(r, cluster) for r in p.ingress)]:
        message = (
            f"NetworkPolicy {', '.join(names)} admits other pods to port {cluster.spec.cluster.p2p.port}, "
            f"where they can get every right; limit it to ports {HTTP_PORT} and {GRPC_PORT} for these pods"
        )
        ctx.condition(ClusterCondition.PEER_PORT_OPEN, True, ClusterReason.OPENED_BY_POLICY, message)
    else:
        ctx.drop_condition(ClusterCondition.PEER_PORT_OPEN)


def report_scale_down(ctx: Context[QdrantCluster], replicas: int, hold: Hold | None) -> None:
    keeping = hold and Hold(ClusterReason.SHARDS_UNSAFE, f"keeping {replicas} pods; {hold.message}")
    report_hold(ctx, ClusterCondition.SCALING_DOWN, keeping)
    report_hold(ctx, ClusterCondition.SCALE_DOWN_UNSAFE, hold)


def report_stateful_set(ctx: Context[QdrantCluster], live: Json, members: Sequence[pods.Pod]) -> None:
    """Raises Waiting until its status is that of its present spec."""
    ctx.status.replicas = live["spec"]["replicas"]
    ctx.status.applied_hash = live["metadata"]["annotations"][APPLIED]
    ctx.status.ready_replicas = sum(pod.ready for pod in members)
    if live.get("status", {}).get("observedGeneration") != live["metadata"]["generation"]:
        ctx.condition(ClusterCondition.PROGRESSING, True, ClusterReason.HELM_RELEASE_APPLIED, _UPDATING)
        raise Waiting(ClusterReason.REPLICAS_NOT_READY, "Kubernetes has not seen the new StatefulSet yet")


def report_rollout(
    ctx: Context[QdrantCluster],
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
    report_hold(ctx, ClusterCondition.ROLLOUT_BLOCKED, hold)
    done = sum(pod.ready for pod in updated)
    if done == replicas:
        status.current_revision, status.version = revision, cluster.spec.version
    if status.current_revision == revision:
        ctx.condition(ClusterCondition.PROGRESSING, False, ClusterReason.ROLLOUT_COMPLETE)
    else:
        ctx.condition(ClusterCondition.PROGRESSING, True, ClusterReason.HELM_RELEASE_APPLIED, _UPDATING)
    if hold:
        fix = "to go on regardless, set rollout.strategy to Readiness"
        raise Waiting(ClusterReason.ROLLOUT_BLOCKED, f"{hold.message}; {fix}")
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
        raise Waiting(ClusterReason.REPLICAS_NOT_READY, message)
