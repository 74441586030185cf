"""The proxy faces the network, so it has rights in the namespace of the S3 Secrets alone, and writes none."""

from sutler.kube.builtin import LEASES, SECRETS
from sutler.runtime.rbac import allow

RBAC = (
    allow(SECRETS, "get", "list", "watch", own_namespace=True),
    allow(
        LEASES, "get", "list", "watch", "create", "update", "delete", own_namespace=True
    ),  # for hard quotas
)
