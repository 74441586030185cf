"""Writes the API's Deployment, its Service and the Secrets that its pods use."""

from collections.abc import Iterable, Sequence

from sutler.barbican import labels, watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.server import manifests, pods
from sutler.barbican.server.logins import Login
from sutler.barbican.stores.projection import Projection
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.resource import Json, Key
from sutler.runtime import ownership
from sutler.runtime.context import Context

OLDER_CONFIGS_KEPT = 3


async def write_config(ctx: Context[Barbican], files: dict[str, str]) -> str:
    name = manifests.config_name(ctx.obj, files)
    marks = labels.of(ctx.obj.name) | {labels.CONFIG_BASE: f"{ctx.obj.name}-config"}
    await ctx.write_secret(name, files, labels=marks, immutable=True)
    return name


async def write_login(ctx: Context[Barbican], login: Login) -> None:
    await ctx.write_secret(login.secret, {login.key: login.value}, labels=labels.of(ctx.obj.name))


async def provide_store_ca(ctx: Context[Barbican], store: Projection) -> str | None:
    """Returns the Secret that the pods mount. In a target cluster, that is a copy of the store's."""
    if not ctx.obj.spec.target_cluster_ref or not store.server.ca:
        return store.ca_secret
    name = f"{ctx.obj.name}-store-ca"
    await ctx.write_secret(name, {"ca.crt": store.server.ca}, labels=labels.of(ctx.obj.name))
    return name


async def roll(
    ctx: Context[Barbican],
    live: Json | None,
    config: str,
    logins: Sequence[Login],
    store: Projection,
    *,
    timeouts: bool,
) -> Json:
    barbican, store_ca = ctx.obj, await provide_store_ca(ctx, store)
    for login in logins:
        await write_login(ctx, login)
    if live and barbican.spec.autoscaling and manifests.AUTOSCALED not in live["metadata"]["annotations"]:
        # A field that its only manager stops setting falls back to its default, here one pod.
        kept = {"metadata": barbican.key._asdict(), "spec": {"replicas": live["spec"]["replicas"]}}
        await ctx.kube.apply(watched.DEPLOYMENTS, kept, manager="sutler-autoscaling")
    service = await ctx.apply(watched.SERVICES, manifests.service(barbican))
    platform = pods.Platform(ctx.env.fixed_user_ids, pods.is_ipv6(service))
    await ctx.apply(watched.DISRUPTION_BUDGETS, manifests.disruption_budget(barbican))
    wanted = manifests.deployment(barbican, config, logins, store_ca, platform, timeouts=timeouts)
    applied = await ctx.apply(watched.DEPLOYMENTS, wanted)
    # An autoscaler does not scale up from zero.
    return applied if applied["spec"].get("replicas", 1) else await scale(ctx, barbican.spec.min_replicas)


async def dry_run(ctx: Context[Barbican], config: str, logins: Sequence[Login], store_ca: str | None) -> None:
    """Raises Invalid or Forbidden if the API server would refuse the Deployment."""
    wanted = manifests.deployment(ctx.obj, config, logins, store_ca, pods.Platform(ctx.env.fixed_user_ids))
    wanted["metadata"] = ownership.marked(wanted["metadata"], ctx.obj, collected=True)
    await ctx.kube.apply(watched.DEPLOYMENTS, wanted, dry_run=True)


async def scale(ctx: Context[Barbican], replicas: int) -> Json:
    return await _patch(ctx, {"replicas": replicas})


async def _patch(ctx: Context[Barbican], spec: Json) -> Json:
    patched = await ctx.kube.patch(watched.DEPLOYMENTS, ctx.obj.key, {"spec": spec})
    ctx.env.cache.wrote(watched.DEPLOYMENTS, patched)
    return patched


def accounts(live: Json) -> list[str]:
    return str(live["metadata"]["annotations"].get(manifests.ACCOUNTS, "")).split(",")


async def renew_logins(ctx: Context[Barbican], live: Json, logins: Iterable[Login]) -> Json:
    """Gives new passwords and secret IDs to pods that keep their image and config."""
    carried = live["spec"]["template"]["metadata"].get("annotations", {})
    changed = {}
    for login in logins:
        if login.account in accounts(live):
            await write_login(ctx, login)
            if carried.get(login.annotation) != login.digest:
                changed[login.annotation] = login.digest
    return await _patch(ctx, {"template": {"metadata": {"annotations": changed}}}) if changed else live


async def prune_configs(ctx: Context[Barbican], live: Json | None, current: str) -> None:
    """Deletes old config Secrets, except the newest and any that a pod or the Deployment mounts."""
    base = Key(ctx.obj.namespace, f"{ctx.obj.name}-config")
    older = [name for _, name in sorted(ctx.find(SECRET_METADATA, _age, _by_base, base)) if name != current]
    if surplus := older[:-OLDER_CONFIGS_KEPT]:
        mounted = set(ctx.find(watched.PODS, _config_of, _by_barbican, ctx.obj.key))
        if live:
            mounted.add(_config_of(live["spec"]["template"]) or "")
        for name in set(surplus) - mounted:
            await ctx.remove(SECRET_METADATA, name)


def _config_of(pod: Json) -> str | None:
    return None if pod.get("status", {}).get("phase") in ("Succeeded", "Failed") else pods.config_of(pod)


def _age(secret: Json) -> tuple[tuple[str, int], str]:
    metadata = secret["metadata"]
    return (metadata["creationTimestamp"], int(metadata["resourceVersion"])), metadata["name"]


def _by_base(secret: Json) -> list[Key]:
    base = (secret["metadata"].get("labels") or {}).get(labels.CONFIG_BASE)
    return [Key(secret["metadata"]["namespace"], base)] if base else []


def _by_barbican(pod: Json) -> list[Key]:
    return [labels.component_of(pod)[0]]
