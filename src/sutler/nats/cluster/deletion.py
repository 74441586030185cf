"""Keeps the servers from the garbage collector, and deletes them once the deletion guard allows it.

A foreground deletion, which Argo CD uses to prune, deletes dependants whatever finalizers their owner has.
So nothing that the servers need has an owner reference.
"""

from sutler.kube.builtin import SECRETS
from sutler.kube.resource import Key
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names, watched
from sutler.runtime import ownership
from sutler.runtime.context import Context
from sutler.runtime.reader import whole

Pass = Context[NatsCluster]

UNCOLLECTED = (watched.STATEFUL_SETS, watched.CONFIG_MAPS, watched.SERVICES, watched.NETWORK_POLICIES)


async def remove_owner_references(ctx: Pass) -> None:
    """Removes those that nats-operator or an earlier release wrote. This restarts no pod."""
    for resource in UNCOLLECTED:
        for live in ctx.find(resource, whole, watched.by_cluster, ctx.obj.key):
            metadata = live["metadata"]
            if ctx.owns(metadata) and any(
                each.get("controller") for each in metadata.get("ownerReferences", ())
            ):
                marked = ownership.marked(metadata, ctx.obj, collected=False)
                changes = {
                    "annotations": marked["annotations"] | names.NOT_FOR_ARGO_CD,
                    "ownerReferences": marked.get("ownerReferences"),
                    "resourceVersion": metadata["resourceVersion"],
                }
                ctx.env.cache.wrote(
                    resource, await ctx.kube.patch(resource, Key.of(live), {"metadata": changes})
                )


async def is_orphaning(ctx: Pass) -> bool:
    """Returns whether the NatsCluster was deleted with `--cascade=orphan`.

    Kubernetes drops that finalizer once it has removed the owner references, as from the disruption budget.
    """
    if "orphan" in ctx.obj.metadata.finalizers:
        return True
    budget = await ctx.kube.get(watched.DISRUPTION_BUDGETS, ctx.obj.key)
    return bool(budget and ctx.owns(budget["metadata"]) and not budget["metadata"].get("ownerReferences"))


async def delete_objects(ctx: Pass) -> None:
    """Deletes all but the claims. Reads uncached, so that a new object is not missed."""
    cluster = ctx.obj
    for resource in UNCOLLECTED:
        for live in await ctx.kube.list(resource, cluster.namespace):
            if ctx.owns(live["metadata"]):
                await ctx.kube.delete(resource, Key.of(live), uid=live["metadata"]["uid"])
    for name in (names.leaf_secret(cluster), f"{cluster.name}-routes-tls", names.route_ca_secret(cluster)):
        if (secret := await ctx.secret(name, fresh=True)) and ctx.owns(secret.metadata):
            await ctx.kube.delete(SECRETS, secret.key, uid=secret.metadata["uid"])
