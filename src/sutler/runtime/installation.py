"""The ID by which Sutler tells this Kubernetes cluster from others that share a server."""

from typing import Any

from sutler.kube.builtin import NAMESPACES, SECRETS
from sutler.kube.resource import Key
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting
from sutler.runtime.rbac import READS_SECRETS, allow
from sutler.runtime.reasons import Reason
from sutler.runtime.secrets import Secret

CLUSTER_ID_SECRET = "sutler-cluster-id"

USES_CLUSTER_ID = (
    READS_SECRETS,
    allow(SECRETS, "create", own_namespace=True),
    allow(NAMESPACES, "get", names=("kube-system",)),
)
"""The RBAC rules of a controller that calls `cluster_id`."""


class InstallationReason(Reason):
    SECRET_INVALID = "SecretInvalid"
    """The Secret sutler-cluster-id has no key `id`; restore the key, or delete the Secret."""


async def cluster_id(ctx: Context[Any]) -> str:
    """Returns the ID. It is kept in a Secret, so that a cluster restored from the Secrets keeps it.

    It starts as the UID of `kube-system`, so that installing Sutler again does not change it either.
    """
    home = ctx.env.namespace
    secret = await ctx.secret(CLUSTER_ID_SECRET, home) or await ctx.secret(
        CLUSTER_ID_SECRET, home, fresh=True
    )
    if secret is None:
        system = await ctx.kube.request("GET", NAMESPACES.path(*Key("", "kube-system")))
        data = {"id": system["metadata"]["uid"].encode()}
        secret = await ctx.store_secret(Secret({"name": CLUSTER_ID_SECRET, "namespace": home}, data))
    if found := secret.data.get("id", b"").decode(errors="replace").strip():
        return found
    raise Waiting(
        InstallationReason.SECRET_INVALID,
        f"Secret {secret.key} has no entry id; restore it, or delete the Secret",
    )
