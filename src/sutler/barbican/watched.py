"""The other resources that the two controllers read and write."""

from dataclasses import replace

from sutler.barbican.labels import SELECTOR
from sutler.kube import builtin
from sutler.kube.resource import Json, Resource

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

MARIADBS = Resource("k8s.mariadb.com", "v1alpha1", "MariaDB", "mariadbs", optional=True)
SQL_DATABASES = replace(MARIADBS, kind="Database", plural="databases", selector=SELECTOR)
SQL_USERS = replace(SQL_DATABASES, kind="User", plural="users")
SQL_GRANTS = replace(SQL_DATABASES, kind="Grant", plural="grants")

OPENBAO_CLUSTERS = Resource("openbao.org", "v1alpha1", "OpenBaoCluster", "openbaoclusters", optional=True)

_EXTERNAL = Resource("external-secrets.io", "v1", "SecretStore", "secretstores", optional=True)
EXTERNAL_STORES = {
    "SecretStore": _EXTERNAL,
    "ClusterSecretStore": replace(
        _EXTERNAL, kind="ClusterSecretStore", plural="clustersecretstores", namespaced=False
    ),
}


def unmet(manifest: Json, type_: str = "Ready") -> str:
    """Why a condition of another operator's object does not hold. Empty if it does."""
    for condition in manifest.get("status", {}).get("conditions") or ():
        if condition.get("type") == type_:
            if condition.get("status") == "True":
                return ""
            return str(condition.get("message") or condition.get("reason") or f"it is not {type_}")[:300]
    return f"its operator has not reported {type_} yet"
