"""Each listener's certificate: from a Secret, from cert-manager, or for routes from Sutler itself."""

from contextlib import suppress
from datetime import datetime

from sutler.credentials import certificates
from sutler.credentials.certificates import CertificateError, KeyPair
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import deletion, names
from sutler.nats.cluster.reasons import CertificateNotReady, HoldReason
from sutler.nats.cluster.render import manifests
from sutler.runtime.context import Context
from sutler.runtime.secrets import Secret
from sutler.workloads.tls import IncompleteSecret, TlsSecret, covers, parse_tls_secret

Pass = Context[NatsCluster]

_REASONS = {
    "client": HoldReason.CLIENT_CERTIFICATE_NOT_READY,
    "routes": HoldReason.ROUTE_CERTIFICATE_NOT_READY,
    "gateway": HoldReason.GATEWAY_CERTIFICATE_NOT_READY,
    "leafnodes": HoldReason.LEAFNODES_CERTIFICATE_NOT_READY,
    "websocket": HoldReason.WEBSOCKET_CERTIFICATE_NOT_READY,
    "mqtt": HoldReason.MQTT_CERTIFICATE_NOT_READY,
}


async def provide(ctx: Pass, clustered: bool) -> dict[str, TlsSecret]:
    """Returns the certificates by listener. Raises CertificateNotReady, but only after ordering them all."""
    sources = {
        name: each for name, each in ctx.obj.spec.certificates.items() if clustered or name != "routes"
    }
    found, faults = {}, {}
    for listener in _REASONS:
        source = sources.get(listener)
        try:
            if source and source.cert_manager:
                await _order(ctx, listener)
            else:
                await ctx.remove(names.CERTIFICATES, f"{ctx.obj.name}-{listener}")
            if source and not source.cert_manager and not source.secret_ref:
                await _issue_for_routes(ctx)
            if source:
                name = names.tls_secret(ctx.obj, listener)
                found[listener] = checked(ctx.obj, listener, await ctx.secret(name), ctx.now)
        except CertificateError as error:
            faults[listener] = error
    for listener, fault in faults.items():
        raise CertificateNotReady(_REASONS[listener], f"the {listener} certificate is not usable: {fault}")
    return found


def checked(cluster: NatsCluster, listener: str, secret: Secret | None, now: datetime) -> TlsSecret:
    """Returns the listener's certificate. Raises CertificateError if the servers could not use it."""
    name = names.tls_secret(cluster, listener)
    try:
        tls = parse_tls_secret(name, secret, needs_ca=listener in ("routes", "gateway"))
    except IncompleteSecret as error:
        fix = "create or fill it"
        if cluster.spec.certificates[listener].cert_manager:
            fix = f"see `kubectl describe certificate {cluster.name}-{listener}`"
        raise CertificateError(f"{error}; {fix}") from None
    tls.check_expiry(now)
    if listener == "routes":
        hosts = (names.host(cluster, names.server(cluster, n)) for n in range(cluster.spec.replicas))
        if not all(covers(tls.leaf.hosts, host) for host in hosts):
            wildcard = f"*.{names.service_host(cluster, names.headless(cluster))}"
            raise CertificateError(f"the one in Secret {name} must name every server, as {wildcard} does")
    return tls


async def _order(ctx: Pass, listener: str) -> None:
    if not ctx.installed(names.CERTIFICATES):
        raise CertificateError("cert-manager is not installed; install it, or use secretRef")
    if not manifests.certificate_hosts(ctx.obj, listener, ctx.env.cluster_domain):
        raise CertificateError(f"it has no host; list {ctx.obj.name} in gateway.remotes, or set advertise")
    if order := ctx.obj.spec.certificates[listener].cert_manager:
        manifest = manifests.certificate(ctx.obj, listener, order.issuer_ref, ctx.env.cluster_domain)
        await ctx.apply(names.CERTIFICATES, manifest)


async def _issue_for_routes(ctx: Pass) -> None:
    cluster, authority = ctx.obj, await _authority(ctx)
    name = names.tls_secret(cluster, "routes")
    hosts = manifests.certificate_hosts(cluster, "routes", ctx.env.cluster_domain)
    secret = await ctx.own_secret(name)
    leaf = _pair_in(secret)
    if leaf is None or certificates.needs_issuing(leaf, authority, hosts, ctx.now):
        leaf = certificates.issue(authority, hosts, ctx.now)
    await _store(ctx, name, leaf, {"ca.crt": authority.certificate})
    ctx.wake_at(certificates.inspect(leaf.certificate).renew_at)


async def _authority(ctx: Pass) -> KeyPair:
    name = names.route_ca_secret(ctx.obj)
    stored = _pair_in(await ctx.own_secret(name))
    if stored and ctx.now < certificates.inspect(stored.certificate).renew_at:
        return stored
    if stored:
        authority = certificates.renew_authority(stored, ctx.now)
    else:
        authority = certificates.new_authority(f"{ctx.obj.name} routes", ctx.now)
    await _store(ctx, name, authority, {})
    return authority


async def _store(ctx: Pass, name: str, pair: KeyPair, more: dict[str, bytes]) -> None:
    data = {"tls.crt": pair.certificate, "tls.key": pair.key} | more
    await deletion.write_secret(ctx, name, data, "kubernetes.io/tls")


def _pair_in(secret: Secret | None) -> KeyPair | None:
    """Returns the Secret's key pair, if valid. Another operator's CA may use `tls.*` or `ca.*` keys."""
    data = secret.data if secret else {}
    for stem in ("tls", "ca"):
        with suppress(KeyError, CertificateError):
            pair = KeyPair(data[f"{stem}.crt"], data[f"{stem}.key"])
            certificates.check_pair(pair)
            return pair
    return None
