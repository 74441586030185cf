"""The NetworkPolicy that keeps other pods from the peer port."""

from sutler.kube.builtin import NETWORK_POLICIES
from sutler.kube.core import LabelSelector
from sutler.kube.resource import Json
from sutler.qdrant.api.cluster import GRPC_PORT, HTTP_PORT, QdrantCluster
from sutler.qdrant.cluster import pods, watched
from sutler.runtime.context import Context
from sutler.workloads.objects import namespace_peer, network_policy_spec, pod_peer, tcp_ports


async def keep_policy(ctx: Context[QdrantCluster]) -> None:
    cluster = ctx.obj
    if cluster.spec.network_policy and cluster.spec.network_policy.enabled is False:
        await ctx.remove(NETWORK_POLICIES, cluster.network_policy)
        return
    guarded = any(
        name != cluster.network_policy and selector.matches(pods.labels(cluster))
        for name, selector in ctx.all(NETWORK_POLICIES, _ingress_selector, cluster.namespace)
    )
    await ctx.apply(NETWORK_POLICIES, policy(cluster, ctx.env.namespace, guarded))


def policy(cluster: QdrantCluster, operator_namespace: str, guarded: bool) -> Json:
    """Policies add up. Where another one `guarded` the pods, admitting every client would undo it."""
    labels = watched.selecting(cluster)
    # A shard moves through the REST port.
    peers = {"from": [pod_peer(labels)], "ports": tcp_ports(cluster.spec.cluster.p2p.port, HTTP_PORT)}
    operator = {"from": [namespace_peer(operator_namespace)], "ports": tcp_ports(HTTP_PORT)}
    everyone = {"ports": tcp_ports(HTTP_PORT, GRPC_PORT)}
    return {
        "metadata": {"name": cluster.network_policy, "labels": labels},
        "spec": network_policy_spec(labels, [peers, operator if guarded else everyone]),
    }


def _ingress_selector(manifest: Json) -> tuple[str, LabelSelector] | None:
    spec = manifest["spec"]
    if "Ingress" not in spec["policyTypes"]:
        return None
    return manifest["metadata"]["name"], LabelSelector.model_validate(spec.get("podSelector", {}))
