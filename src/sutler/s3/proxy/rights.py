"""The proxy faces the network, so it may read the namespace of the S3 Secrets and nothing else."""

from sutler.kube.builtin import SECRETS
from sutler.runtime.rights import may

RIGHTS = (may(SECRETS, "get", "list", "watch", at_home=True),)
