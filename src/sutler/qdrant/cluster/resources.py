"""The objects that make up a cluster. Their names and labels are those of Qdrant's Helm chart."""

from sutler.kube import builtin
from sutler.kube.resource import Json, Key, Resource
from sutler.qdrant.api.cluster import QdrantCluster

NAME, INSTANCE = "app.kubernetes.io/name", "app.kubernetes.io/instance"
_SELECTOR = f"{NAME}=qdrant"

CLAIMS = builtin.PERSISTENT_VOLUME_CLAIMS.where(_SELECTOR)
CONFIG_MAPS = builtin.CONFIG_MAPS.where(_SELECTOR)
DISRUPTION_BUDGETS = builtin.DISRUPTION_BUDGETS.where(_SELECTOR)
PODS = builtin.PODS.where(_SELECTOR)
SERVICE_ACCOUNTS = builtin.SERVICE_ACCOUNTS.where(_SELECTOR)
SERVICES = builtin.SERVICES.where(_SELECTOR)
STATEFUL_SETS = builtin.STATEFUL_SETS.where(_SELECTOR)
SERVICE_MONITORS = Resource(
    "monitoring.coreos.com", "v1", "ServiceMonitor", "servicemonitors", optional=True, selector=_SELECTOR
)


def selector_labels(cluster: QdrantCluster) -> dict[str, str]:
    return {"app": "qdrant", NAME: "qdrant", INSTANCE: cluster.workload}


def by_workload(manifest: Json) -> list[Key]:
    metadata = manifest["metadata"]
    return [Key(metadata["namespace"], metadata["labels"].get(INSTANCE, ""))]


def ordinal(name: str, prefix: str) -> int | None:
    head, _, number = name.rpartition("-")
    return int(number) if head == prefix and number.isdecimal() else None
