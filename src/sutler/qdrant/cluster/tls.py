"""The certificate that a cluster's pods mount."""

import hashlib
from collections.abc import Iterable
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


async def read(ctx: Context[QdrantCluster], cluster: QdrantCluster) -> Tls:
    spec, name = cluster.spec, cluster.spec.tls_secret
    if name is None:
        if spec.peer_tls:
            raise Stalled("InvalidSpec", "cluster.p2p.enableTls needs tls.secretRef.name")
        ctx.status.certificate = None
        ctx.drop_condition("CertificateIncomplete")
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
    if leaf.not_after <= ctx.now:
        message = f"the certificate in Secret {name} expired on {leaf.not_after:%Y-%m-%d}; renew it"
        raise Waiting("TlsSecretInvalid", message)
    ctx.wake_at(leaf.not_after)
    if missing := unnamed(cluster, ctx.env.cluster_domain, leaf.hosts):
        message = f"the certificate in Secret {name} does not name {missing}; issue it with that name too"
        ctx.condition("CertificateIncomplete", True, "HostMissing", message)
    else:
        ctx.drop_condition("CertificateIncomplete")
    return Tls(hashlib.sha256(pair.certificate + (authority or b"")).hexdigest(), authority)


def unnamed(cluster: QdrantCluster, cluster_domain: str, hosts: Iterable[str]) -> str | None:
    """The first name that clients or peers dial, and that the certificate lacks."""
    spec, named = cluster.spec, {host.lower() for host in hosts}
    service = cluster.host_in(cluster_domain)
    if spec.tls.enabled and not named & {service, f"*.{service.partition('.')[2]}"}:
        return service
    # A wildcard needs two labels after it, and these have one.
    peers = (f"{cluster.workload}-{n}.{cluster.headless_service}" for n in range(spec.replicas))
    return next((peer for peer in peers if peer not in named), None) if spec.replicas > 1 else None
