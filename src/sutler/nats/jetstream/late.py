"""Writes the server's values into the fields that an adopting spec omits."""

from sutler.kube.client import FIELD_MANAGER
from sutler.kube.resource import Json
from sutler.nats.jetstream import decide
from sutler.nats.jetstream.remote import Info
from sutler.nats.jetstream.shapes import Managed
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting


async def copy_into_spec(ctx: Context[Managed], found: Info) -> None:
    """Before marking, or a crash would leave the old spec to be applied to the object."""
    if ctx.suspended:
        raise Waiting("SyncFailed", "Adopt writes the spec, which is held; remove sutler.dev/suspend")
    if contradicted := decide.contradicted(ctx.obj, found.config, ctx.now):
        await ctx.patch({"spec": dict.fromkeys(contradicted)})  # admission lets no fixed field change
    await _fill(ctx, found)


async def initialise(ctx: Context[Managed], info: Info) -> None:
    ownership, adopts = ctx.obj.status.ownership, ctx.obj.spec.adoption_policy != "Never"
    if adopts and not ctx.suspended:
        await _fill(ctx, info)
    edited = ctx.obj.metadata.generation != ctx.obj.status.observed_generation
    from_earlier_release = ownership is not None and ownership.connection is None
    if (adopts and edited) or from_earlier_release:
        await _give_up_fields(ctx)


def without_our_spec(managed_fields: list[Json]) -> list[Json]:
    return [
        entry | {"fieldsV1": {name: part for name, part in entry["fieldsV1"].items() if name != "f:spec"}}
        if entry.get("manager") == FIELD_MANAGER and "fieldsV1" in entry
        else entry
        for entry in managed_fields
    ]


async def _fill(ctx: Context[Managed], info: Info) -> None:
    if fields := decide.late_fields(ctx.obj, info.config, ctx.now):
        await ctx.patch({"spec": fields})


async def _give_up_fields(ctx: Context[Managed]) -> None:
    """A field that has no manager can be set by a server-side apply without a conflict."""
    live = await ctx.kube.get(ctx.obj.resource, ctx.obj.key)  # the cache leaves managedFields out
    managed_fields = live["metadata"].get("managedFields", []) if live else []
    if (released := without_our_spec(managed_fields)) != managed_fields:
        await ctx.patch({"metadata": {"managedFields": released}})
