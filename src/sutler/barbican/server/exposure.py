"""The optional objects around the pods, and the check that the API answers."""

from collections.abc import Iterable

import aiohttp

from sutler.barbican import watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.server import manifests
from sutler.kube.resource import Json
from sutler.net import http
from sutler.runtime.context import Context
from sutler.runtime.outcome import Ready, Waiting
from sutler.workloads.objects import apply_or_remove

HEALTH_LIMITS = http.Limits(seconds=10, reply_mib=1)
HEALTHY_RECHECK_SECONDS = 30
UNHEALTHY_RECHECK_SECONDS = 3


async def autoscaler(ctx: Context[Barbican]) -> Ready:
    present = await apply_or_remove(ctx, watched.AUTOSCALERS, ctx.obj.name, manifests.autoscaler(ctx.obj))
    return Ready("HPAReady" if present else "HPANotRequired")


async def network_policy(ctx: Context[Barbican], store_urls: Iterable[str]) -> Ready:
    wanted = manifests.network_policy(ctx.obj, store_urls, ctx.env.namespace)
    present = await apply_or_remove(ctx, watched.NETWORK_POLICIES, ctx.obj.name, wanted)
    return Ready("NetworkPolicyReady" if present else "NetworkPolicyNotRequired")


async def route(ctx: Context[Barbican]) -> Ready:
    wanted = manifests.http_route(ctx.obj)
    if wanted and not ctx.installed(watched.HTTP_ROUTES):
        raise Waiting("GatewayAPINotInstalled", "install the Gateway API's CRDs, or remove spec.gateway")
    live = await apply_or_remove(ctx, watched.HTTP_ROUTES, ctx.obj.name, wanted)
    if not live:
        return Ready("HTTPRouteNotRequired")
    causes = [watched.unmet({"status": parent}, "Accepted") for parent in _current_parents(live)]
    if not causes or all(causes):
        cause = causes[0] if causes else "no Gateway has answered; check spec.gateway.parentRef"
        raise Waiting("HTTPRouteNotAccepted", f"HTTPRoute {ctx.obj.name} is not accepted: {cause}")
    return Ready("HTTPRouteAccepted")


async def health(ctx: Context[Barbican], deployment: Json | None) -> Ready:
    if not deployment or not deployment.get("status", {}).get("availableReplicas"):
        raise Waiting("EndpointNotReady", "no API pod is available")
    url = f"{ctx.obj.service_url(ctx.env.cluster_domain)}/healthcheck"
    try:
        async with http.new_session() as session:
            reply = await http.request(session, "GET", url, HEALTH_LIMITS, direct=True)
        if 200 <= reply.status < 300:
            ctx.wake_after(HEALTHY_RECHECK_SECONDS)
            return Ready("APIHealthy", f"{url} answers")
        reason, cause = "APIUnhealthy", f"answered {reply.status}; see the pods' logs"
    except TimeoutError:
        reason, cause = "HealthCheckTimeout", "timed out; check that no NetworkPolicy keeps Sutler out"
    except aiohttp.ClientConnectionError:
        reason, cause = "ConnectionFailed", "cannot be reached; check the Service's endpoints and DNS"
    except aiohttp.ClientError:
        reason, cause = "HealthCheckFailed", "did not answer in HTTP; see the pods' logs"
    raise Waiting(reason, f"{url} {cause}", recheck=UNHEALTHY_RECHECK_SECONDS)


def _current_parents(route: Json) -> list[Json]:
    """The Gateways' verdicts on the route as it is now."""
    generation = route["metadata"]["generation"]
    return [
        parent
        for parent in route.get("status", {}).get("parents", ())
        if all(each.get("observedGeneration", generation) == generation for each in parent["conditions"])
    ]
