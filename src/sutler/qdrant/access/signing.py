"""What an access key needs from its cluster: consent, a URL and the key to sign with."""

import re
from dataclasses import dataclass, field

from sutler.kube.model import Model, ObjectMeta
from sutler.kube.resource import Key
from sutler.qdrant.access.reasons import KeyReason
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster.adoption import is_of_cluster, is_of_release
from sutler.qdrant.cluster.keyring import API_KEY, Keyring, strip_key
from sutler.qdrant.protocol import tokens
from sutler.runtime.outcome import Waiting
from sutler.runtime.reader import Reader

ALLOW_NAMESPACES = "sutler.dev/allow-namespaces"
ALLOW_IRREVOCABLE = "sutler.dev/allow-irrevocable"


class QdrantSettings(Model):
    qdrant_allow_all_namespaces: bool = False
    """Let a QdrantAccessKey in any namespace use any QdrantCluster, without that cluster's consent."""


@dataclass(frozen=True)
class ClusterView:
    """The parts of a QdrantCluster that a rollout does not change, so that a rollout wakes no access key."""

    cluster: QdrantCluster
    """Its name and spec, and no status."""
    allowed: tuple[str, ...]
    allowed_irrevocable: tuple[str, ...]
    has_run: bool
    deleting: bool


def view_of(cluster: QdrantCluster) -> ClusterView:
    def listed(annotation: str) -> tuple[str, ...]:
        return tuple(re.findall(r"[^,\s]+", cluster.metadata.annotations.get(annotation, "")))

    metadata = ObjectMeta(name=cluster.name, namespace=cluster.namespace, uid=cluster.metadata.uid)
    return ClusterView(
        QdrantCluster(metadata=metadata, spec=cluster.spec),
        listed(ALLOW_NAMESPACES),
        listed(ALLOW_IRREVOCABLE),
        has_run=cluster.status.version is not None,
        deleting=cluster.deleting,
    )


def admits(ctx: Reader, cluster: Key, view: ClusterView | None, namespace: str) -> bool:
    """Whether keys in `namespace` may use the cluster. One that does not exist lists no namespace."""
    return _consents(ctx, cluster, view.allowed if view else (), namespace)


def admits_irrevocable(ctx: Reader, view: ClusterView, namespace: str) -> bool:
    """Whether keys in `namespace` may have tokens that would outlive the cluster's consent."""
    return _consents(ctx, view.cluster.key, view.allowed_irrevocable, namespace)


def _consents(ctx: Reader, cluster: Key, listed: tuple[str, ...], namespace: str) -> bool:
    if namespace == cluster.namespace or ctx.env.settings(QdrantSettings).qdrant_allow_all_namespaces:
        return True
    return namespace in listed or "*" in listed


@dataclass(frozen=True)
class SigningKey:
    value: bytes = field(repr=False)
    accepted: frozenset[str]
    """The fingerprints of all API keys that the pods accept, this one included."""
    error: Waiting | None = None
    """Set if the user's Secret is gone. The pods still have the key, so tokens go on being renewed."""


async def signing_key(ctx: Reader, cluster: QdrantCluster) -> SigningKey:
    """Returns the pods' own copy if there is one, as a key that they lack would lock clients out."""
    namespace, source = cluster.namespace, cluster.spec.api_key.secret_ref
    if not (source or cluster.spec.api_key.auto_generate):
        fix = "set its apiKey.secretRef or apiKey.autoGenerate"
        raise Waiting(KeyReason.API_KEY_MISSING, f"QdrantCluster {cluster.key} has no API key; {fix}")
    served = await ctx.secret(cluster.served_keys, namespace)
    copy = strip_key(served.data.get(API_KEY, b"")) if served else b""
    others = Keyring.stored(served.data if served else {}, None).fingerprints()

    def found(key: bytes, error: Waiting | None = None) -> SigningKey:
        return SigningKey(key, others | {tokens.fingerprint(key)}, error)

    if not source:
        if not copy:
            fix = f"see `kubectl describe qdrantcluster {cluster.name} -n {namespace}`"
            raise Waiting(
                KeyReason.API_KEY_MISSING, f"Secret {namespace}/{cluster.served_keys} has no key yet; {fix}"
            )
        return found(copy)

    if served and not (
        is_of_cluster(served.metadata, cluster.key) or is_of_release(served.metadata, cluster.workload)
    ):
        copy = b""
    secret = await ctx.secret(source.name, namespace)
    if own := secret and secret.data.get(source.key):
        return found(copy or own)
    lack = f"has nothing under {source.key}; add it" if secret else "does not exist; create it"
    error = Waiting(KeyReason.API_KEY_MISSING, f"the API key's Secret {namespace}/{source.name} {lack}")
    if not copy:
        raise error
    return found(copy, error)
