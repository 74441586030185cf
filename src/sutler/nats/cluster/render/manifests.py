"""Renders a cluster's Services, disruption budget, network policy and Certificates."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sutler.kube.resource import Json, Resource
from sutler.nats.api.cluster import Monitor, NatsCluster
from sutler.nats.api.listeners import IssuerReference, ServiceTemplate
from sutler.nats.cluster import names
from sutler.nats.cluster.render import pods
from sutler.net.address import host_of
from sutler.workloads import objects
from sutler.workloads.tls import certificate_spec


class Wanted(NamedTuple):
    resource: Resource
    name: str
    manifest: Json | None
    """None if the object should not exist."""


def shared_objects(cluster: NatsCluster, operator_namespace: str) -> Iterator[Wanted]:
    spec, ports = cluster.spec, pods.open_ports(cluster.spec)
    for_clients = [port for port in ports if port in ("client", "websocket", "mqtt")]
    for_peers = [port for port in ports if port in ("client", "route", "monitor", "metrics", "gateway")]
    # Servers become ready only once they have a meta leader, so peers must reach them before that.
    early = {"publishNotReadyAddresses": True}
    gateway = spec.gateway.service if spec.gateway else None
    yield _service(cluster, cluster.name, for_clients, ServiceTemplate())
    yield _service(cluster, names.headless(cluster), for_peers, ServiceTemplate(), objects.HEADLESS)
    yield _service(cluster, f"{cluster.name}-gateway", ["gateway"], gateway, early)
    hub = (spec.leafnodes.service or ServiceTemplate()) if spec.leafnodes else None
    yield _service(cluster, f"{cluster.name}-leafnodes", ["leafnodes"], hub)
    # A successor is ready long before the meta group admits it, so Kubernetes would evict a second server.
    short = any(each.phase in ("Deleting", "Rejoining") for each in cluster.status.removals)
    budget = objects.disruption_budget_spec(names.selector(cluster), {"maxUnavailable": 0 if short else 1})
    yield Wanted(names.DISRUPTION_BUDGETS, cluster.name, _object(cluster, cluster.name, budget))
    policy = _policy(cluster, operator_namespace) if (spec.monitor or Monitor()).network_policy else None
    yield Wanted(names.NETWORK_POLICIES, cluster.name, policy)


def certificate(cluster: NatsCluster, listener: str, issuer: IssuerReference, domain: str) -> Json:
    hosts = certificate_hosts(cluster, listener, domain)
    secret, mutual = names.tls_secret(cluster, listener), listener in ("routes", "gateway")
    spec = certificate_spec(secret, issuer.to_json(), hosts, client_auth=mutual)
    return _object(cluster, f"{cluster.name}-{listener}", spec)


def certificate_hosts(cluster: NatsCluster, listener: str, domain: str) -> list[str]:
    order = cluster.spec.certificates[listener].cert_manager
    extra = (order.extra_names if order else None) or ()
    return list(dict.fromkeys([*_own_hosts(cluster, listener, domain), *extra]))


def _own_hosts(cluster: NatsCluster, listener: str, domain: str) -> list[str]:
    spec = cluster.spec
    if listener == "routes":
        return [f"*.{host}" for host in _in_cluster(cluster, names.headless(cluster), domain)]
    if listener == "gateway" and spec.gateway:
        own = [remote.url for remote in spec.gateway.remotes if remote.name == cluster.name]
        return _hosts([*own, spec.gateway.advertise])
    if listener == "leafnodes" and spec.leafnodes:
        return _hosts([spec.leafnodes.advertise]) or _in_cluster(cluster, f"{cluster.name}-leafnodes", domain)
    return [cluster.name, f"{cluster.name}.{cluster.namespace}", *_in_cluster(cluster, cluster.name, domain)]


def _in_cluster(cluster: NatsCluster, service: str, domain: str) -> list[str]:
    host = names.service_host(cluster, service)
    return [host, f"{host}.{domain}"]


def _hosts(addresses: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(host for each in addresses if each and (host := host_of(each))))


def _object(cluster: NatsCluster, name: str, spec: Json) -> Json:
    return {"metadata": {"name": name, "labels": names.object_labels(cluster)}, "spec": spec}


def _service(
    cluster: NatsCluster,
    name: str,
    ports: list[str],
    template: ServiceTemplate | None,
    extra: Json | None = None,
) -> Wanted:
    if template is None:
        return Wanted(names.SERVICES, name, None)
    spec = {
        "type": template.type or "ClusterIP",
        "selector": names.selector(cluster),
        "ports": [objects.service_port(port, names.PORTS[port], target=port) for port in ports],
    }
    manifest = _object(cluster, name, spec | (extra or {}))
    manifest["metadata"]["annotations"] = names.NOT_FOR_ARGO_CD | (template.annotations or {})
    return Wanted(names.SERVICES, name, manifest)


def _policy(cluster: NatsCluster, operator_namespace: str) -> Json:
    servers, exporter = names.selector(cluster), cluster.spec.exporter
    operator = objects.namespace_peer(operator_namespace)
    scrapers = [peer.to_json() for peer in (exporter.from_ if exporter else None) or ()]
    limited = {"route": [objects.pod_peer(servers)], "monitor": [operator], "metrics": [operator, *scrapers]}
    ingress = [
        {"ports": objects.tcp_ports(names.PORTS[port])} | ({"from": limited[port]} if port in limited else {})
        for port in pods.open_ports(cluster.spec)
    ]
    manifest = _object(cluster, cluster.name, objects.network_policy_spec(servers, ingress))
    manifest["metadata"]["annotations"] = names.NOT_FOR_ARGO_CD
    return manifest
