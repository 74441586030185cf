"""Builds the Kubernetes objects of a QdrantCluster. A function returns None if its object is unwanted."""

from collections.abc import Sequence

from sutler.kube.resource import Json
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster import config, pods, resources
from sutler.qdrant.cluster.keyring import API_KEY, READ_ONLY_KEY, Keyring
from sutler.workloads import objects

IN_USE = "sutler.dev/volume-in-use"
"""On the ConfigMap: the UID of a claim that held data, so that the loss of all claims is noticed."""
_COMPONENT = "app.kubernetes.io/component"


def _metadata(cluster: QdrantCluster, name: str = "", labels: dict[str, str] | None = None) -> Json:
    return {"name": name or cluster.workload, "labels": (labels or {}) | resources.selector_labels(cluster)}


def service_account(cluster: QdrantCluster) -> Json:
    return {"metadata": _metadata(cluster)}


def config_map(
    cluster: QdrantCluster, peering: pods.Peering, members: Sequence[int], in_use: str | None
) -> Json:
    files = config.files(cluster, peering is pods.Peering.REQUIRES_KEY)
    marks = {"annotations": {IN_USE: in_use}} if in_use else {}
    return {"metadata": _metadata(cluster) | marks, "data": files | config.members(members)}


def services(cluster: QdrantCluster) -> list[Json]:
    ports = [objects.service_port(name, port) for name, port in pods.ports(cluster.spec).items()]
    shared, given = {"selector": resources.selector_labels(cluster), "ports": ports}, cluster.spec.service
    # Whoever reaches the peer port has every right, with no key or with any token.
    offered = ports if given.type == "ClusterIP" else [port for port in ports if port["name"] != "p2p"]
    return [
        {
            "metadata": _metadata(cluster) | {"annotations": given.annotations or {}},
            "spec": shared | {"type": given.type, "ports": offered},
        },
        {
            "metadata": _metadata(cluster, cluster.headless_service, {_COMPONENT: "cluster-discovery"}),
            "spec": shared | objects.HEADLESS,
        },
    ]


def claim_templates(cluster: QdrantCluster) -> list[Json]:
    data, snapshots = cluster.spec.persistence, cluster.spec.snapshot_persistence
    volumes = [(pods.STORAGE, data.size, data.storage_class_name)]
    if snapshots.enabled:
        volumes.append((pods.SNAPSHOTS, snapshots.size, snapshots.storage_class_name))
    return [
        {
            "metadata": {"name": name},
            "spec": {"accessModes": data.access_modes, "resources": {"requests": {"storage": size}}}
            | ({"storageClassName": class_} if class_ else {}),
        }
        for name, size, class_ in volumes
    ]


def stateful_set(cluster: QdrantCluster, replicas: int, template: Json) -> Json:
    return {
        "metadata": _metadata(cluster),
        "spec": {
            "replicas": replicas,
            "serviceName": cluster.headless_service,
            "selector": {"matchLabels": resources.selector_labels(cluster)},
            "podManagementPolicy": "Parallel",
            # A partition could not reach a broken pod without restarting the healthy ones above it.
            "updateStrategy": {"type": "OnDelete"},
            "minReadySeconds": cluster.spec.min_ready_seconds,
            "template": template,
            "volumeClaimTemplates": claim_templates(cluster),
        },
    }


def disruption_budget(cluster: QdrantCluster, replicas: int) -> Json | None:
    budget = cluster.spec.pod_disruption_budget
    if not (replicas > 1 if budget.enabled is None else budget.enabled):
        return None
    bound = {name: value for name, value in budget.to_json().items() if name != "enabled"}
    return {
        "metadata": _metadata(cluster),
        "spec": objects.disruption_budget_spec(resources.selector_labels(cluster), bound),
    }


def service_monitor(cluster: QdrantCluster, ring: Keyring, host: str, has_authority: bool) -> Json | None:
    spec, monitor = cluster.spec, cluster.spec.metrics.service_monitor
    if not (spec.metrics.enabled and monitor.enabled):
        return None
    endpoint: Json = {
        "port": "http",
        "path": "/metrics",
        "interval": monitor.interval,
        "scheme": cluster.scheme,
    }
    if ring.read_only or ring.current:
        key = {"name": cluster.served_keys, "key": READ_ONLY_KEY if ring.read_only else API_KEY}
        endpoint["authorization"] = {"type": "Bearer", "credentials": key}
    if spec.tls.enabled:
        authority = {"ca": {"secret": {"name": spec.tls_secret, "key": spec.tls.ca_key}}}
        endpoint["tlsConfig"] = {"serverName": host, **(authority if has_authority else {})}
    not_headless = [{"key": _COMPONENT, "operator": "DoesNotExist"}]
    return {
        "metadata": _metadata(cluster, labels=monitor.labels),
        "spec": {
            "selector": {
                "matchLabels": resources.selector_labels(cluster),
                "matchExpressions": not_headless,
            },
            "endpoints": [endpoint],
        },
    }
