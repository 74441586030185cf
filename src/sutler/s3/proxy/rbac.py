"""The proxy's RBAC rules. It faces the network, so they cover one namespace, and it can write no Secret."""

from sutler.kube.builtin import LEASES, SECRETS
from sutler.runtime.rbac import allow

RBAC = (
    allow(SECRETS, "get", "list", "watch", own_namespace=True),
    allow(
        LEASES, "get", "list", "watch", "create", "update", "delete", own_namespace=True
    ),  # for hard quotas
)
