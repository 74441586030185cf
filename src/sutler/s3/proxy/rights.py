"""The proxy faces the network, so it has rights in the namespace of the S3 Secrets alone, and writes none."""

from sutler.kube.builtin import LEASES, SECRETS
from sutler.runtime.rights import may

RIGHTS = (
    may(SECRETS, "get", "list", "watch", at_home=True),
    may(LEASES, "get", "list", "watch", "create", "update", "delete", at_home=True),  # for hard quotas
)
