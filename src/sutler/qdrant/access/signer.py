"""What an access key needs from its cluster: consent, a URL and the key to sign with."""

import re
import shlex
from dataclasses import dataclass, field

from sutler.kube.resource import Key
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.api.settings import ApiKey
from sutler.qdrant.marks import API_KEY, bare, is_of_release
from sutler.qdrant.protocol.versions import Version
from sutler.runtime.outcome import Waiting
from sutler.runtime.ownership import OWNER
from sutler.runtime.reader import Reader

ALLOW_NAMESPACES = "sutler.dev/allow-namespaces"


@dataclass(frozen=True)
class Signer:
    """A view of a QdrantCluster. Its status is left out, so that a rollout wakes no access key."""

    cluster: Key
    url: str
    version: Version
    api_key: ApiKey
    allowed: tuple[str, ...]
    workload: str
    served_keys: str

    def admits(self, namespace: str) -> bool:
        return namespace in (self.cluster.namespace, *self.allowed) or "*" in self.allowed

    def command_to_admit(self, namespace: str) -> str:
        annotation = shlex.quote(f"{ALLOW_NAMESPACES}={','.join((*self.allowed, namespace))}")
        where, name = self.cluster
        return f"kubectl annotate qdrantcluster {name} -n {where} --overwrite {annotation}"


def signer_of(cluster: QdrantCluster) -> Signer:
    allowed = re.findall(r"[^,\s]+", cluster.metadata.annotations.get(ALLOW_NAMESPACES, ""))
    spec = cluster.spec
    return Signer(
        cluster.key,
        cluster.url,
        spec.release,
        spec.api_key,
        tuple(allowed),
        cluster.workload,
        cluster.served_keys,
    )


@dataclass(frozen=True)
class SigningKey:
    value: bytes = field(repr=False)
    trouble: Waiting | None = None
    """Its source is gone. The pods still have it, so tokens go on being renewed."""


async def signing_key(ctx: Reader, signer: Signer) -> SigningKey:
    """The pods' own copy where there is one: a key that they do not have yet would lock clients out."""
    namespace, source = signer.cluster.namespace, signer.api_key.secret_ref
    if not (source or signer.api_key.auto_generate):
        cure = "set its apiKey.secretRef or apiKey.autoGenerate"
        raise Waiting("ApiKeyMissing", f"QdrantCluster {signer.cluster} has no API key; {cure}")
    served = await ctx.secret(signer.served_keys, namespace)
    copy = bare(served.data.get(API_KEY, b"")) if served else b""
    if not source:
        if not copy:
            cure = f"see `kubectl describe qdrantcluster {signer.cluster.name} -n {namespace}`"
            raise Waiting("ApiKeyMissing", f"Secret {namespace}/{signer.served_keys} has no key yet; {cure}")
        return SigningKey(copy)

    if served and not (
        served.annotations.get(OWNER, "").startswith(f"QdrantCluster/{signer.cluster}/")
        or is_of_release(served.metadata, signer.workload)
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
