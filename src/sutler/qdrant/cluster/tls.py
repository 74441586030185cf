"""The certificate that a cluster's pods mount."""

from collections.abc import Iterable
from dataclasses import dataclass

from sutler.credentials.certificates import CertificateError
from sutler.qdrant.api.cluster import CertificateStatus, QdrantCluster
from sutler.qdrant.cluster.reasons import ClusterCondition, ClusterReason
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled, Waiting
from sutler.runtime.reasons import CommonReason
from sutler.workloads.tls import IncompleteSecret, covers, parse_tls_secret


@dataclass(frozen=True)
class Tls:
    checksum: str | None = None
    """Qdrant reloads a certificate for REST only, so pods restart when this changes."""
    authority: bytes | None = None


async def read(ctx: Context[QdrantCluster], cluster: QdrantCluster) -> Tls:
    spec, name = cluster.spec, cluster.spec.tls_secret
    if name is None:
        if spec.peer_tls:
            raise Stalled(CommonReason.INVALID_SPEC, "cluster.p2p.enableTls needs tls.secretRef.name")
        ctx.status.certificate = None
        ctx.drop_condition(ClusterCondition.CERTIFICATE_INCOMPLETE)
        return Tls()
    try:
        tls = parse_tls_secret(name, await ctx.secret(name), needs_ca=spec.peer_tls, ca_key=spec.tls.ca_key)
        leaf = tls.leaf
        ctx.status.certificate = CertificateStatus(
            secret=name, issued_at=leaf.not_before, expires_at=leaf.not_after
        )
        tls.check_expiry(ctx.now)
    except IncompleteSecret as error:
        raise Waiting(
            ClusterReason.TLS_SECRET_MISSING, f"create the Secret {name} with {', '.join(error.required)}"
        ) from None
    except CertificateError as error:
        raise Waiting(ClusterReason.TLS_SECRET_INVALID, str(error)) from None
    ctx.wake_at(leaf.not_after)
    if missing := missing_host(cluster, ctx.env.cluster_domain, leaf.hosts):
        message = f"the certificate in Secret {name} does not name {missing}; issue it with that name too"
        ctx.condition(ClusterCondition.CERTIFICATE_INCOMPLETE, True, ClusterReason.HOST_MISSING, message)
    else:
        ctx.drop_condition(ClusterCondition.CERTIFICATE_INCOMPLETE)
    return Tls(tls.digest, tls.ca or None)


def missing_host(cluster: QdrantCluster, cluster_domain: str, hosts: Iterable[str]) -> str | None:
    """The first name that clients or peers connect to, and that the certificate lacks."""
    spec, named = cluster.spec, {host.lower() for host in hosts}
    service = cluster.host_in(cluster_domain)
    if spec.tls.enabled and not covers(named, service):
        return service
    # A wildcard needs two labels after it, and these have one.
    peers = (f"{cluster.workload}-{n}.{cluster.headless_service}" for n in range(spec.replicas))
    return next((peer for peer in peers if peer not in named), None) if spec.replicas > 1 else None
