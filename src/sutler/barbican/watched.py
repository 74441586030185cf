"""The other resources that the two controllers read and write."""

from dataclasses import replace

from sutler.barbican import labels
from sutler.barbican.labels import SELECTOR
from sutler.kube import builtin
from sutler.kube.resource import Json, Key, Resource
from sutler.runtime.reader import Reader
from sutler.workloads.pods import Pod, summarize_pod

AUTOSCALERS = builtin.AUTOSCALERS.where(SELECTOR)
CRON_JOBS = builtin.CRON_JOBS.where(SELECTOR)
DEPLOYMENTS = builtin.DEPLOYMENTS.where(SELECTOR)
DISRUPTION_BUDGETS = builtin.DISRUPTION_BUDGETS.where(SELECTOR)
JOBS = builtin.JOBS.where(SELECTOR)
NETWORK_POLICIES = builtin.NETWORK_POLICIES.where(SELECTOR)
PODS = builtin.PODS.where(SELECTOR)
SERVICES = builtin.SERVICES.where(SELECTOR)

CONFIG_MAP_METADATA = replace(builtin.CONFIG_MAPS, metadata_only=True)
PRIORITY_CLASSES = Resource("scheduling.k8s.io", "v1", "PriorityClass", "priorityclasses", namespaced=False)

HTTP_ROUTES = Resource(
    "gateway.networking.k8s.io", "v1", "HTTPRoute", "httproutes", optional=True, selector=SELECTOR
)

VERTICAL_AUTOSCALERS = replace(
    HTTP_ROUTES, group="autoscaling.k8s.io", kind="VerticalPodAutoscaler", plural="verticalpodautoscalers"
)

MARIADBS = Resource("k8s.mariadb.com", "v1alpha1", "MariaDB", "mariadbs", optional=True)
SQL_DATABASES = replace(MARIADBS, kind="Database", plural="databases", selector=SELECTOR)
SQL_USERS = replace(SQL_DATABASES, kind="User", plural="users")
SQL_GRANTS = replace(SQL_DATABASES, kind="Grant", plural="grants")

OWNED = (
    *(HTTP_ROUTES, AUTOSCALERS, VERTICAL_AUTOSCALERS, DEPLOYMENTS, SERVICES, DISRUPTION_BUDGETS, CRON_JOBS),
    *(JOBS, SQL_GRANTS, SQL_USERS, SQL_DATABASES, builtin.SECRET_METADATA, NETWORK_POLICIES),
)
"""What Sutler writes for a Barbican, in the order of deletion."""
READ = (PODS, CONFIG_MAP_METADATA, MARIADBS)
"""What else it watches in the cluster that has those."""

OPENBAO_CLUSTERS = Resource("openbao.org", "v1alpha1", "OpenBaoCluster", "openbaoclusters", optional=True)

_EXTERNAL = Resource("external-secrets.io", "v1", "SecretStore", "secretstores", optional=True)
EXTERNAL_STORES = {
    "SecretStore": _EXTERNAL,
    "ClusterSecretStore": replace(
        _EXTERNAL, kind="ClusterSecretStore", plural="clustersecretstores", namespaced=False
    ),
}


def unmet(manifest: Json, type_: str = "Ready") -> str:
    """Returns why a condition of another operator's object is not True, or "" if it is."""
    for condition in manifest.get("status", {}).get("conditions") or ():
        if condition.get("type") == type_:
            if condition.get("status") == "True":
                return ""
            return str(condition.get("message") or condition.get("reason") or f"it is not {type_}")[:300]
    return f"its operator has not reported {type_} yet"


def pods_of(ctx: Reader, barbican: Key, component: str) -> list[Pod]:
    return ctx.find(PODS, summarize_pod, by_component, (barbican, component))


def secret_ids_in_use(ctx: Reader, barbican: Key) -> set[str]:
    """Returns the digest of each API pod's secret ID, terminating pods included."""
    return set(ctx.find(PODS, secret_id_of, by_component, (barbican, "api")))


def secret_id_of(pod: Json) -> str | None:
    if pod.get("status", {}).get("phase") in ("Succeeded", "Failed"):
        return None
    return str(pod["metadata"].get("annotations", {}).get(labels.STORE_HASH, ""))


def by_component(manifest: Json) -> list[tuple[Key, str]]:
    return [labels.component_of(manifest)]
