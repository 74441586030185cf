"""The NetworkPolicy that keeps other pods from the peer port."""

from collections.abc import Sequence
from typing import NamedTuple

from sutler.kube.builtin import NETWORK_POLICIES
from sutler.kube.core import LabelSelector
from sutler.kube.resource import Json
from sutler.qdrant.api.cluster import GRPC_PORT, HTTP_PORT, QdrantCluster
from sutler.qdrant.cluster import pods, watched
from sutler.runtime.context import Context
from sutler.workloads.objects import namespace_peer, network_policy_spec, pod_peer, tcp_ports


class OtherPolicy(NamedTuple):
    name: str
    selector: LabelSelector
    ingress: Sequence[Json]


async def keep_policy(ctx: Context[QdrantCluster], cluster: QdrantCluster) -> None:
    if cluster.spec.network_policy and cluster.spec.network_policy.enabled is False:
        await ctx.remove(NETWORK_POLICIES, cluster.network_policy)
        ctx.drop_condition("PeerPortOpen")
        return
    others = [
        each
        for each in ctx.all(NETWORK_POLICIES, _ingress_policy, cluster.namespace)
        if each.name != cluster.network_policy and each.selector.matches(pods.labels(cluster))
    ]
    await ctx.apply(NETWORK_POLICIES, policy(cluster, ctx.env.namespace, bool(others)))
    if names := [each.name for each in others if any(opens_peer_port(r, cluster) for r in each.ingress)]:
        message = (
            f"NetworkPolicy {', '.join(names)} admits other pods to port {cluster.spec.cluster.p2p.port}, "
            f"where they can get every right; limit it to ports {HTTP_PORT} and {GRPC_PORT} for these pods"
        )
        ctx.condition("PeerPortOpen", True, "OpenedByPolicy", message)
    else:
        ctx.drop_condition("PeerPortOpen")


def opens_peer_port(rule: Json, cluster: QdrantCluster) -> bool:
    """Whether an ingress rule admits anything but the cluster's own pods to the peer port."""
    number = cluster.spec.cluster.p2p.port

    def is_peer(source: Json) -> bool:
        labels = source.get("podSelector", {}).get("matchLabels", {})
        return "namespaceSelector" not in source and labels.get(watched.INSTANCE) == cluster.workload

    def covers(port: Json) -> bool:
        first = port.get("port", number)
        last = port.get("endPort") or first
        within = first == "p2p" if isinstance(first, str) else first <= number <= last
        return within and port.get("protocol", "TCP") == "TCP"

    sources, ports = rule.get("from") or [{}], rule.get("ports") or [{}]
    return cluster.spec.cluster.enabled and any(map(covers, ports)) and not all(map(is_peer, sources))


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


def _ingress_policy(manifest: Json) -> OtherPolicy | None:
    spec = manifest["spec"]
    if "Ingress" not in spec["policyTypes"]:
        return None
    selector = LabelSelector.model_validate(spec.get("podSelector", {}))
    return OtherPolicy(manifest["metadata"]["name"], selector, spec.get("ingress", ()))
