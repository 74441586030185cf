"""What an access key needs from its cluster: consent, a URL and the key to sign with."""

import re
from dataclasses import dataclass, field

from sutler.kube.model import Model, ObjectMeta
from sutler.kube.resource import Key
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster.keyring import Keyring
from sutler.qdrant.marks import API_KEY, bare, is_of_cluster, is_of_release
from sutler.qdrant.protocol import tokens
from sutler.runtime.outcome import Waiting
from sutler.runtime.reader import Reader

ALLOW_NAMESPACES = "sutler.dev/allow-namespaces"
ALLOW_IRREVOCABLE = "sutler.dev/allow-irrevocable"


class QdrantSettings(Model):
    qdrant_allow_all_namespaces: bool = False
    """Let a QdrantAccessKey in any namespace use any QdrantCluster, without that cluster's consent."""


@dataclass(frozen=True)
class Signer:
    """A view of a QdrantCluster that a rollout does not change, so that it wakes no access key."""

    cluster: QdrantCluster
    """Its name and spec, and no status."""
    allowed: tuple[str, ...]
    allowed_irrevocable: tuple[str, ...]
    has_run: bool
    deleting: bool


def signer_of(cluster: QdrantCluster) -> Signer:
    def listed(annotation: str) -> tuple[str, ...]:
        return tuple(re.findall(r"[^,\s]+", cluster.metadata.annotations.get(annotation, "")))

    metadata = ObjectMeta(name=cluster.name, namespace=cluster.namespace, uid=cluster.metadata.uid)
    return Signer(
        QdrantCluster(metadata=metadata, spec=cluster.spec),
        listed(ALLOW_NAMESPACES),
        listed(ALLOW_IRREVOCABLE),
        has_run=cluster.status.version is not None,
        deleting=cluster.deleting,
    )


def admits(ctx: Reader, cluster: Key, signer: Signer | None, namespace: str) -> bool:
    """Whether keys in `namespace` may use the cluster. One that does not exist lists no namespace."""
    return _consents(ctx, cluster, signer.allowed if signer else (), namespace)


def admits_irrevocable(ctx: Reader, signer: Signer, namespace: str) -> bool:
    """Whether keys in `namespace` may have tokens that would outlive the cluster's consent."""
    return _consents(ctx, signer.cluster.key, signer.allowed_irrevocable, namespace)


def _consents(ctx: Reader, cluster: Key, listed: tuple[str, ...], namespace: str) -> bool:
    if namespace == cluster.namespace or ctx.env.settings(QdrantSettings).qdrant_allow_all_namespaces:
        return True
    return namespace in listed or "*" in listed


@dataclass(frozen=True)
class SigningKey:
    value: bytes = field(repr=False)
    trouble: Waiting | None = None
    """Its source is gone. The pods still have it, so tokens go on being renewed."""


async def accepted_keys(ctx: Reader, cluster: QdrantCluster) -> frozenset[str] | None:
    """The fingerprints of the API keys that the pods accept. None if that is not known."""
    try:
        key = await signing_key(ctx, cluster)
    except Waiting:
        return None
    served = await ctx.secret(cluster.served_keys, cluster.namespace)
    return Keyring.stored(served.data if served else {}, None).fingerprints() | {
        tokens.fingerprint(key.value)
    }


async def signing_key(ctx: Reader, cluster: QdrantCluster) -> SigningKey:
    """The pods' own copy where there is one: a key that they do not have yet would lock clients out."""
    namespace, source = cluster.namespace, cluster.spec.api_key.secret_ref
    if not (source or cluster.spec.api_key.auto_generate):
        cure = "set its apiKey.secretRef or apiKey.autoGenerate"
        raise Waiting("ApiKeyMissing", f"QdrantCluster {cluster.key} has no API key; {cure}")
    served = await ctx.secret(cluster.served_keys, namespace)
    copy = bare(served.data.get(API_KEY, b"")) if served else b""
    if not source:
        if not copy:
            cure = f"see `kubectl describe qdrantcluster {cluster.name} -n {namespace}`"
            raise Waiting("ApiKeyMissing", f"Secret {namespace}/{cluster.served_keys} has no key yet; {cure}")
        return SigningKey(copy)

    if served and not (
        is_of_cluster(served.metadata, cluster.key) or is_of_release(served.metadata, cluster.workload)
    ):
        copy = b""
    secret = await ctx.secret(source.name, namespace)
    if own := secret and secret.data.get(source.key):
        return SigningKey(copy or own)
    lack = f"has nothing under {source.key}; add it" if secret else "does not exist; create it"
    trouble = Waiting("ApiKeyMissing", f"the API key's Secret {namespace}/{source.name} {lack}")
    if not copy:
        raise trouble
    return SigningKey(copy, trouble)
