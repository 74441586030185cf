"""Deletes a Barbican's objects in a target cluster, where no garbage collector knows their owner."""

from sutler.barbican import labels, watched
from sutler.barbican.api.barbican import Barbican
from sutler.kube.resource import Key
from sutler.runtime.context import Context

FINALIZER = "openstack.c5c3.io/remote-children"
"""Added before the first write to the target. Without it, a deletion does not wait for that cluster."""


def is_needed(barbican: Barbican) -> bool:
    return FINALIZER in barbican.metadata.finalizers


async def set_needed(ctx: Context[Barbican], needed: bool) -> None:
    if is_needed(ctx.obj) != needed:
        others = [name for name in ctx.obj.metadata.finalizers if name != FINALIZER]
        await ctx.patch({"metadata": {"finalizers": [*others, FINALIZER] if needed else others}})


async def delete_objects(ctx: Context[Barbican], keep_secret: str) -> None:
    """Lists them uncached, so that none that was just written is missed."""
    selector = f"{labels.SELECTOR},{labels.INSTANCE}={ctx.obj.name}"
    for resource in filter(ctx.installed, watched.OWNED):
        for live in await ctx.kube.list(resource.where(selector), ctx.obj.namespace):
            key = Key.of(live)
            if ctx.owns(live["metadata"]) and (resource.kind, key.name) != ("Secret", keep_secret):
                await ctx.kube.delete(resource, key, uid=live["metadata"]["uid"])
