"""Parts of the Services, PodDisruptionBudgets and NetworkPolicies around a service's pods."""

from collections.abc import Mapping

from sutler.kube.model import Kind
from sutler.kube.resource import Json, Resource
from sutler.runtime.context import Context

HEADLESS: Json = {"clusterIP": "None", "publishNotReadyAddresses": True}
"""Service spec fields that give each pod a DNS name. Peers need it before they can become ready."""


async def apply_or_remove(
    ctx: Context[Kind], resource: Resource, name: str, manifest: Json | None
) -> Json | None:
    """Applies `manifest` and returns the live object. With no manifest, deletes `name` if `ctx` owns it."""
    if manifest:
        return await ctx.apply(resource, manifest)
    await ctx.remove(resource, name)
    return None


def service_port(name: str, port: int, target: str | None = None) -> Json:
    """`target` names a container port. By default it is the one with the same number."""
    return {"name": name, "port": port, "targetPort": target or port}


def disruption_budget_spec(labels: Mapping[str, str], limit: Json | None = None) -> Json:
    """`limit` sets minAvailable or maxUnavailable. By default one pod may be evicted at a time."""
    return {"selector": {"matchLabels": dict(labels)}, **(limit or {"maxUnavailable": 1})}


def network_policy_spec(
    labels: Mapping[str, str], ingress: list[Json], egress: list[Json] | None = None
) -> Json:
    """With `egress` None, outgoing traffic is not restricted."""
    spec = pod_peer(labels) | {"policyTypes": ["Ingress"], "ingress": ingress}
    return spec if egress is None else spec | {"policyTypes": ["Ingress", "Egress"], "egress": egress}


def pod_peer(labels: Mapping[str, str]) -> Json:
    """A NetworkPolicy peer: the pods with these labels."""
    return {"podSelector": {"matchLabels": dict(labels)}}


def namespace_peer(name: str) -> Json:
    """A NetworkPolicy peer: every pod in this namespace."""
    return {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": name}}}


def tcp_ports(*ports: int) -> list[Json]:
    """The `ports` of a NetworkPolicy rule."""
    return [{"protocol": "TCP", "port": port} for port in ports]
