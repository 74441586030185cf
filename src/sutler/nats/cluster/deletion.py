"""Keeps the servers from the garbage collector, and deletes them once the deletion guard allows it.

A foreground deletion, which Argo CD uses to prune, deletes dependants whatever finalizers their owner has.
So nothing that the servers need has an owner reference.
"""

from collections.abc import Mapping, Sequence

from sutler.kube.builtin import SECRETS
from sutler.kube.resource import Key
from sutler.nats import labels
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names
from sutler.nats.cluster.reasons import HealthReason, Hold, HoldReason, first_few
from sutler.nats.cluster.rollout import requests
from sutler.nats.cluster.servers.health import ClusterHealth
from sutler.nats.cluster.servers.server import Server
from sutler.runtime import ownership
from sutler.runtime.context import Context
from sutler.runtime.reader import whole

Pass = Context[NatsCluster]

UNCOLLECTED = (names.STATEFUL_SETS, names.CONFIG_MAPS, names.SERVICES, names.NETWORK_POLICIES)


async def remove_owner_references(ctx: Pass) -> None:
    """Removes those that nats-operator or an earlier release wrote. This restarts no pod."""
    for resource in UNCOLLECTED:
        for live in ctx.find(resource, whole, names.by_cluster, ctx.obj.key):
            metadata = live["metadata"]
            controlled = any(each.get("controller") for each in metadata.get("ownerReferences", ()))
            if controlled and ctx.owns(metadata):
                marked = ownership.marked(metadata, ctx.obj, collected=False)
                changes = {
                    "annotations": marked["annotations"] | names.NOT_FOR_ARGO_CD,
                    "ownerReferences": marked.get("ownerReferences"),
                    "resourceVersion": metadata["resourceVersion"],
                }
                written = await ctx.kube.patch(resource, Key.of(live), {"metadata": changes})
                ctx.env.cache.wrote(resource, written)
    for name in _secret_names(ctx.obj):
        if (secret := await ctx.secret(name)) and ctx.owns(secret.metadata):
            await write_secret(ctx, name, secret.data)


async def write_secret(ctx: Pass, name: str, data: Mapping[str, bytes], type_: str = "Opaque") -> None:
    """Writes a Secret that the servers need, with no owner reference."""
    marks = names.object_labels(ctx.obj)
    await ctx.write_secret(
        name, data, labels=marks, annotations=names.NOT_FOR_ARGO_CD, type_=type_, collected=False
    )


async def is_orphaning(ctx: Pass) -> bool:
    """Returns whether the NatsCluster was deleted with `--cascade=orphan`.

    Kubernetes drops that finalizer once it has removed the owner references, as from the disruption budget.
    """
    if "orphan" in ctx.obj.metadata.finalizers:
        return True
    budget = await ctx.kube.get(names.DISRUPTION_BUDGETS, ctx.obj.key)
    return bool(budget and ctx.owns(budget["metadata"]) and not budget["metadata"].get("ownerReferences"))


async def delete_objects(ctx: Pass) -> None:
    """Deletes all but the claims. Reads uncached, so that a new object is not missed."""
    cluster = ctx.obj
    for resource in UNCOLLECTED:
        for live in await ctx.kube.list(resource, cluster.namespace):
            if ctx.owns(live["metadata"]):
                await ctx.kube.delete(resource, Key.of(live), uid=live["metadata"]["uid"])
    for name in _secret_names(cluster):
        if (secret := await ctx.secret(name, fresh=True)) and ctx.owns(secret.metadata):
            await ctx.kube.delete(SECRETS, secret.key, uid=secret.metadata["uid"])


def _secret_names(cluster: NatsCluster) -> list[str]:
    return [names.leaf_secret(cluster), f"{cluster.name}-routes-tls", names.route_ca_secret(cluster)]


def is_guarded(cluster: NatsCluster, servers: Sequence[Server]) -> bool:
    storing = cluster.spec.jetstream or any("jetstream" in server.config for server in servers)
    return bool(storing) and not requests.skips_deletion_guard(cluster.metadata.annotations)


def hold(cluster: NatsCluster, servers: Sequence[Server], health: ClusterHealth) -> Hold | None:
    """Returns why the deletion must wait: the servers hold streams, or might."""
    force = f'annotate the NatsCluster with {labels.FORCE_DELETE}: "true"'
    if health.streams:
        return Hold(
            HoldReason.JETSTREAM_DATA_REMAINS,
            f"it still holds {first_few(health.streams)}; delete them, or {force}",
        )
    silent = [server.name for server in servers if server.exists and server.name in health.silent]
    if silent and (cluster.status.version or any(server.ready for server in servers)):
        return Hold(
            HealthReason.OBSERVATION_FAILED,
            f"the silent {first_few(silent)} may hold streams; wait, or {force}",
        )
    return None
