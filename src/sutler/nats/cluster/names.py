"""The names, labels, paths and ports of a cluster's objects."""

from sutler.kube import builtin
from sutler.kube.resource import Json, Key
from sutler.nats import labels
from sutler.nats.api.cluster import NatsCluster
from sutler.workloads import tls

SIGNALLED = "sutler.dev/signalled"
"""On a pod: when its server was last sent a signal to reload."""
FILE_LIMIT = "sutler.dev/max-file-store"
"""On a claim: the limit under which it was filled, in bytes."""

# Argo CD can take an object with no owner reference for its own, by the label app.kubernetes.io/instance.
NOT_FOR_ARGO_CD = {
    "argocd.argoproj.io/compare-options": "IgnoreExtraneous",
    "argocd.argoproj.io/sync-options": "Prune=false,Delete=false",
}

# The objects that are watched: those with a cluster's label
CERTIFICATES = tls.CERTIFICATES.where(labels.CLUSTER)
CLAIMS = builtin.PERSISTENT_VOLUME_CLAIMS.where(labels.CLUSTER)
CONFIG_MAPS = builtin.CONFIG_MAPS.where(labels.CLUSTER)
DISRUPTION_BUDGETS = builtin.DISRUPTION_BUDGETS.where(labels.CLUSTER)
NETWORK_POLICIES = builtin.NETWORK_POLICIES.where(labels.CLUSTER)
PODS = builtin.PODS.where(labels.CLUSTER)
SERVICES = builtin.SERVICES.where(labels.CLUSTER)
STATEFUL_SETS = builtin.STATEFUL_SETS.where(labels.CLUSTER)

PORTS = {
    "client": 4222,
    "route": 6222,
    "monitor": 8222,
    "gateway": 7222,
    "leafnodes": 7422,
    "websocket": 8080,
    "mqtt": 1883,
    "metrics": 7777,
}

CONFIG_DIR, CONFIG_FILE = "/etc/nats-config", "nats.conf"
DATA_DIR, PID_DIR = "/data", "/var/run/nats"
PID_FILE = f"{PID_DIR}/nats.pid"
STORE_DIR = f"{DATA_DIR}/jetstream"
AUTHORITIES_FILE = "authorities.pem"


def server(cluster: NatsCluster, ordinal: int) -> str:
    return f"{cluster.name}-{ordinal}"


def ordinal(cluster: NatsCluster, name: str) -> int | None:
    """None if the cluster can have no server of this name."""
    number = name.rpartition("-")[2]
    return int(number) if number.isdecimal() and name == server(cluster, int(number)) else None


def config_map(server: str) -> str:
    return f"{server}-config"


def pod(server: str) -> str:
    return f"{server}-0"


def claim(server: str) -> str:
    return f"data-{server}-0"


def headless(cluster: NatsCluster) -> str:
    return f"{cluster.name}-headless"


def leaf_secret(cluster: NatsCluster) -> str:
    return f"{cluster.name}-leaf-remotes"


def route_ca_secret(cluster: NatsCluster) -> str:
    return f"{cluster.name}-routes-ca"


def service_host(cluster: NatsCluster, service: str) -> str:
    return f"{service}.{cluster.namespace}.svc"


def host(cluster: NatsCluster, server: str) -> str:
    return f"{pod(server)}.{service_host(cluster, headless(cluster))}"


def tls_dir(listener: str) -> str:
    return f"/etc/nats-{listener}-tls"


def tls_secret(cluster: NatsCluster, listener: str) -> str:
    given = cluster.spec.certificates[listener].secret_ref
    return given.name if given else f"{cluster.name}-{listener}-tls"


def selector(cluster: NatsCluster, server: str | None = None) -> dict[str, str]:
    return {labels.CLUSTER: cluster.name} | ({labels.SERVER: server} if server else {})


def object_labels(cluster: NatsCluster, server: str | None = None) -> dict[str, str]:
    return {
        "app.kubernetes.io/name": "nats",
        "app.kubernetes.io/instance": cluster.name,
        "app.kubernetes.io/managed-by": "cluster-controller",
    } | selector(cluster, server)


def by_cluster(manifest: Json) -> list[Key]:
    metadata = manifest["metadata"]
    return [Key(metadata["namespace"], metadata.get("labels", {}).get(labels.CLUSTER, ""))]
