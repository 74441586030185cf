"""The names, labels, annotations and ports of a cluster's objects."""

from sutler.nats.api.cluster import NatsCluster

_PREFIX = NatsCluster.resource.group

CLUSTER, SERVER = f"{_PREFIX}/cluster", f"{_PREFIX}/server"
FINALIZER = f"{_PREFIX}/jetstream-data"

# What Sutler notes on a server's objects
REVISION = f"{_PREFIX}/config-revision"
SPEC_DIGEST = f"{_PREFIX}/spec-digest"
APPLY = f"{_PREFIX}/config-apply"
RESTART_REASON = f"{_PREFIX}/restart-reason"
RELOAD_SINCE = f"{_PREFIX}/reload-since"
ROUTE_AUTHORITIES = "sutler.dev/route-authorities"
START = "sutler.dev/start"
REFRESHED = "sutler.dev/refreshed"
SIGNALLED = "sutler.dev/signalled"
STANDALONE = "sutler.dev/standalone"
EPHEMERAL = "sutler.dev/ephemeral"
FILE_LIMIT = "sutler.dev/max-file-store"

# Argo CD can take an object with no owner reference for its own, by the label app.kubernetes.io/instance.
NOT_FOR_ARGO_CD = {
    "argocd.argoproj.io/compare-options": "IgnoreExtraneous",
    "argocd.argoproj.io/sync-options": "Prune=false,Delete=false",
}

# What Sutler notes on the NatsCluster, where a backup keeps it
HANDLED_REQUESTS = "sutler.dev/handled-requests"

# What users ask of a NatsCluster
FORCE_STEP = f"{_PREFIX}/force-step"
REPLACE_SERVER = f"{_PREFIX}/replace-server"
RESTART_ALL = f"{_PREFIX}/restart-all"
FORCE_DELETE = f"{_PREFIX}/force-delete"
ALLOW_GATEWAY_CHANGE = "sutler.dev/allow-gateway-change"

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


def selecting(cluster: NatsCluster, server: str | None = None) -> dict[str, str]:
    return {CLUSTER: cluster.name} | ({SERVER: server} if server else {})


def labels(cluster: NatsCluster, server: str | None = None) -> dict[str, str]:
    return {
        "app.kubernetes.io/name": "nats",
        "app.kubernetes.io/instance": cluster.name,
        "app.kubernetes.io/managed-by": "cluster-controller",
    } | selecting(cluster, server)
