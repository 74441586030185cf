"""Derives a Barbican's conditions and Events from its spec, stores, Deployment, route and health check."""

import aiohttp

from sutler.barbican import watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.reasons import BarbicanCondition, BarbicanEvent, BarbicanReason
from sutler.barbican.server import config, jobs, mariadb
from sutler.barbican.server.plan import Snapshot, ignored
from sutler.barbican.stores import projection
from sutler.kube.resource import Json
from sutler.net import http
from sutler.runtime.context import Context
from sutler.runtime.controls import parse_bool
from sutler.runtime.outcome import Ready, Waiting

HEALTH_LIMITS = http.Limits(seconds=10, reply_mib=1)
HEALTHY_RECHECK_SECONDS = 30
UNHEALTHY_RECHECK_SECONDS = 3


def report_spec(ctx: Context[Barbican]) -> None:
    """Sets the conditions that do not count towards Ready."""
    _report_extra_config(ctx)
    unsupported = [f"{field} (the image lacks its flag)" for field in jobs.unsupported_batching(ctx)]
    if fields := [*ignored(ctx.obj.spec), *unsupported]:
        ctx.condition(
            BarbicanCondition.FIELDS_IGNORED,
            True,
            BarbicanReason.NO_EFFECT,
            f"these have no effect: {', '.join(fields)}",
        )
    else:
        ctx.drop_condition(BarbicanCondition.FIELDS_IGNORED)
    if parse_bool(ctx.obj.metadata.annotations.get(mariadb.DELETE_DATABASE)) is None:
        message = f'{mariadb.DELETE_DATABASE} is ignored; write "true" or "false"'
        ctx.event(BarbicanEvent.INVALID_ANNOTATION, message, warning=True)


def _report_extra_config(ctx: Context[Barbican]) -> None:
    spec, type_ = ctx.obj.spec, BarbicanCondition.EXTRA_CONFIG_HEALTHY
    checked = config.check_options(spec) if spec.extra_config else []
    findings, overridden = checked or [], config.overridden(spec)
    texts = [finding.text for finding in findings]
    if overridden:
        texts.insert(0, f"spec.extraConfig replaces options that Sutler sets: {', '.join(overridden)}")
        before = ctx.status.condition(type_)
        if not before or before.message.partition(". ")[0] != texts[0]:
            ctx.event(BarbicanEvent.EXTRA_CONFIG_OWNED_KEY_OVERRIDE, texts[0], warning=True)
        reason = BarbicanReason.OWNED_KEYS_OVERRIDDEN
    elif any(finding.unknown for finding in findings):
        reason = BarbicanReason.UNKNOWN_OPTIONS
    else:
        reason = BarbicanReason.DEPRECATED_OPTIONS if findings else BarbicanReason.NO_OWNED_KEYS_OVERRIDDEN
    if checked is None:
        texts.append(f"names are not checked: Sutler has no list of the options of {spec.open_stack_release}")
    ctx.condition(type_, not (findings or overridden), reason, ". ".join(texts))


def report_stores(ctx: Context[Barbican], snapshot: Snapshot) -> None:
    """Lists the attached stores, and warns once when the one in use is deleted or fails its check."""
    stores, in_use = snapshot.attached, set(ctx.status.projected_secret_stores or ())
    names = [store.name for store in stores]
    for name in in_use & set(ctx.status.attached_secret_stores or ()) - set(names):
        ctx.event(
            BarbicanEvent.SECRET_STORE_DETACHED,
            f"BarbicanSecretStore {name} is gone; attach another",
            warning=True,
        )
    ctx.status.attached_secret_stores = names
    in_config = len(stores) == 1 and stores[0].spec.is_default and names[0] in in_use
    if in_config and (fault := projection.fault_of(stores[0])):
        before = ctx.status.condition(BarbicanCondition.SECRET_STORES_READY)
        if not before or before.message != fault:
            ctx.event(
                BarbicanEvent.BARBICAN_SECRET_STORE_SKIPPED,
                f"{fault}. The pods keep their config",
                warning=True,
            )


def rollout(ctx: Context[Barbican], deployment: Json) -> Ready:
    status = deployment.get("status", {})
    # An autoscaler that is adding pods is no reason to be unready.
    needed = max(1, min(deployment["spec"]["replicas"], ctx.obj.spec.min_replicas))
    if (
        status.get("observedGeneration", 0) >= deployment["metadata"]["generation"]
        and status.get("updatedReplicas", 0) == status.get("replicas", 0)
        and status.get("availableReplicas", 0) >= needed
    ):
        return Ready(BarbicanReason.DEPLOYMENT_READY, "every pod is up to date")
    message = f"waiting for {needed} up-to-date and available pods"
    if failing := next((pod for pod in watched.pods_of(ctx, ctx.obj.key, "api") if pod.error), None):
        message += f"; see why one is failing with `kubectl describe pod {failing.name}`"
    raise Waiting(BarbicanReason.WAITING_FOR_DEPLOYMENT, message)


def autoscaler(barbican: Barbican, live: Json | None) -> Ready:
    if not live or not barbican.spec.autoscaling:
        return Ready(BarbicanReason.HPA_NOT_REQUIRED)
    asked, kept = barbican.spec.autoscaling.to_json().get("behavior", {}), live["spec"].get("behavior", {})
    dropped = any(
        "tolerance" in rules and "tolerance" not in kept.get(way, {}) for way, rules in asked.items()
    )
    return Ready(BarbicanReason.HPA_READY, "this cluster ignores the behavior's tolerance" if dropped else "")


def route(live: Json | None) -> Ready:
    if not live:
        return Ready(BarbicanReason.HTTP_ROUTE_NOT_REQUIRED)
    causes = [watched.unmet({"status": parent}, "Accepted") for parent in _current_parents(live)]
    if not causes or all(causes):
        cause = causes[0] if causes else "no Gateway has answered; check spec.gateway.parentRef"
        raise Waiting(
            BarbicanReason.HTTP_ROUTE_NOT_ACCEPTED,
            f"HTTPRoute {live['metadata']['name']} is not accepted: {cause}",
        )
    return Ready(BarbicanReason.HTTP_ROUTE_ACCEPTED)


async def health(ctx: Context[Barbican], deployment: Json | None) -> Ready:
    if not deployment or not deployment.get("status", {}).get("availableReplicas"):
        raise Waiting(BarbicanReason.ENDPOINT_NOT_READY, "no API pod is available")
    if ctx.obj.spec.target_cluster_ref:  # its Service has no address in this cluster
        ctx.wake_after(HEALTHY_RECHECK_SECONDS)
        return Ready(BarbicanReason.API_HEALTHY, "the pods' readiness probes pass")
    url = f"{ctx.obj.service_url(ctx.env.cluster_domain)}/healthcheck"
    try:
        async with http.new_session() as session:
            reply = await http.request(session, "GET", url, HEALTH_LIMITS, direct=True)
        if 200 <= reply.status < 300:
            ctx.wake_after(HEALTHY_RECHECK_SECONDS)
            return Ready(BarbicanReason.API_HEALTHY, f"{url} answers")
        reason, cause = BarbicanReason.API_UNHEALTHY, f"answered {reply.status}; see the pods' logs"
    except TimeoutError:
        reason, cause = (
            BarbicanReason.HEALTH_CHECK_TIMEOUT,
            "timed out; check that no NetworkPolicy keeps Sutler out",
        )
    except aiohttp.ClientConnectionError:
        reason, cause = (
            BarbicanReason.CONNECTION_FAILED,
            "cannot be reached; check the Service's endpoints and DNS",
        )
    except aiohttp.ClientError:
        reason, cause = BarbicanReason.HEALTH_CHECK_FAILED, "did not answer in HTTP; see the pods' logs"
    raise Waiting(reason, f"{url} {cause}", recheck=UNHEALTHY_RECHECK_SECONDS)


def _current_parents(route: Json) -> list[Json]:
    """Returns the Gateways' statuses for the route's current generation."""
    generation = route["metadata"]["generation"]
    return [
        parent
        for parent in route.get("status", {}).get("parents", ())
        if all(each.get("observedGeneration", generation) == generation for each in parent["conditions"])
    ]
