"""The certificate that a cluster's pods mount."""

import hashlib
from dataclasses import dataclass

from sutler.credentials.certificates import CertificateError, KeyPair, check_bundle, check_pair
from sutler.qdrant.api.cluster import CertificateStatus, QdrantCluster
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled, Waiting


@dataclass(frozen=True)
class Tls:
    checksum: str | None = None
    """Qdrant reloads a certificate for REST only, so pods restart when this changes."""
    authority: bytes | None = None


async def read(ctx: Context[QdrantCluster]) -> Tls:
    spec, name = ctx.obj.spec, ctx.obj.spec.tls_secret
    if name is None:
        if spec.peer_tls:
            raise Stalled("InvalidSpec", "cluster.p2p.enableTls needs tls.secretRef.name")
        ctx.status.certificate = None
        return Tls()
    secret = await ctx.secret(name)
    needed = ["tls.crt", "tls.key", *([spec.tls.ca_key] if spec.peer_tls else [])]
    if not secret or not all(secret.data.get(key) for key in needed):
        raise Waiting("TlsSecretMissing", f"create the Secret {name} with {', '.join(needed)}")
    pair, authority = (
        KeyPair(secret.data["tls.crt"], secret.data["tls.key"]),
        secret.data.get(spec.tls.ca_key),
    )
    try:
        leaf = check_pair(pair)
        if authority:
            check_bundle(authority)
    except CertificateError as error:
        raise Waiting("TlsSecretInvalid", f"Secret {name} is unusable: {error}") from None
    ctx.status.certificate = CertificateStatus(
        secret=name, issued_at=leaf.not_before, expires_at=leaf.not_after
    )
    return Tls(hashlib.sha256(pair.certificate + (authority or b"")).hexdigest(), authority)
