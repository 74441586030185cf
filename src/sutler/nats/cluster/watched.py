"""The objects that make up clusters, picked out by the label that they all carry."""

from sutler.kube import builtin
from sutler.kube.resource import Json, Key
from sutler.nats.cluster.names import CLUSTER
from sutler.workloads import tls

CERTIFICATES = tls.CERTIFICATES.where(CLUSTER)
CLAIMS = builtin.PERSISTENT_VOLUME_CLAIMS.where(CLUSTER)
CONFIG_MAPS = builtin.CONFIG_MAPS.where(CLUSTER)
DISRUPTION_BUDGETS = builtin.DISRUPTION_BUDGETS.where(CLUSTER)
NETWORK_POLICIES = builtin.NETWORK_POLICIES.where(CLUSTER)
PODS = builtin.PODS.where(CLUSTER)
SERVICES = builtin.SERVICES.where(CLUSTER)
STATEFUL_SETS = builtin.STATEFUL_SETS.where(CLUSTER)


def by_cluster(manifest: Json) -> list[Key]:
    metadata = manifest["metadata"]
    return [Key(metadata["namespace"], metadata.get("labels", {}).get(CLUSTER, ""))]
