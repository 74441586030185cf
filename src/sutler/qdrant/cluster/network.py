"""The NetworkPolicy that keeps other pods from the peer port. Pure."""

from collections.abc import Sequence
from typing import NamedTuple

from sutler.kube.core import LabelSelector
from sutler.kube.resource import Json
from sutler.qdrant.api.cluster import GRPC_PORT, HTTP_PORT, QdrantCluster
from sutler.qdrant.cluster import pods, resources
from sutler.workloads.objects import namespace_peer, network_policy_spec, pod_peer, tcp_ports


class OtherPolicy(NamedTuple):
    name: str
    selector: LabelSelector
    ingress: Sequence[Json]

    def restricts(self, cluster: QdrantCluster) -> bool:
        return self.name != cluster.network_policy and self.selector.matches(pods.labels(cluster))


def wanted(cluster: QdrantCluster) -> bool:
    return not (cluster.spec.network_policy and cluster.spec.network_policy.enabled is False)


def opens_peer_port(rule: Json, cluster: QdrantCluster) -> bool:
    """Whether an ingress rule admits anything but the cluster's own pods to the peer port."""
    number = cluster.spec.cluster.p2p.port

    def is_peer(source: Json) -> bool:
        labels = source.get("podSelector", {}).get("matchLabels", {})
        return "namespaceSelector" not in source and labels.get(resources.INSTANCE) == cluster.workload

    def covers(port: Json) -> bool:
        first = port.get("port", number)
        last = port.get("endPort") or first
        within = first == "p2p" if isinstance(first, str) else first <= number <= last
        return within and port.get("protocol", "TCP") == "TCP"

    sources, ports = rule.get("from") or [{}], rule.get("ports") or [{}]
    return cluster.spec.cluster.enabled and any(map(covers, ports)) and not all(map(is_peer, sources))


def policy(cluster: QdrantCluster, operator_namespace: str, restricted: bool) -> Json:
    """Policies add up. If another one already restricts the pods, admitting every client would undo it."""
    labels = resources.selector_labels(cluster)
    # A shard moves through the REST port.
    peers = {"from": [pod_peer(labels)], "ports": tcp_ports(cluster.spec.cluster.p2p.port, HTTP_PORT)}
    operator = {"from": [namespace_peer(operator_namespace)], "ports": tcp_ports(HTTP_PORT)}
    everyone = {"ports": tcp_ports(HTTP_PORT, GRPC_PORT)}
    return {
        "metadata": {"name": cluster.network_policy, "labels": labels},
        "spec": network_policy_spec(labels, [peers, operator if restricted else everyone]),
    }


def summarize(manifest: Json) -> OtherPolicy | None:
    spec = manifest["spec"]
    if "Ingress" not in spec["policyTypes"]:
        return None
    selector = LabelSelector.model_validate(spec.get("podSelector", {}))
    return OtherPolicy(manifest["metadata"]["name"], selector, spec.get("ingress", ()))
