"""Writes the server's values into the fields that an adopting spec omits."""

from sutler.kube.client import FIELD_MANAGER
from sutler.kube.resource import Json
from sutler.nats.jetstream import held, plan, report
from sutler.nats.jetstream.objects import Managed, server_object
from sutler.nats.jetstream.reasons import JetStreamReason
from sutler.nats.jetstream.remote import Info
from sutler.nats.labels import HELD_FIELDS
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting


async def copy_into_spec(ctx: Context[Managed], found: Info) -> None:
    """Replaces the spec's values with the server's.

    Call it before marking the object, or after a crash the old spec would be applied to it.
    """
    if ctx.suspended:
        raise Waiting(
            JetStreamReason.SYNC_FAILED, "Adopt writes the spec, which is held; remove sutler.dev/suspend"
        )
    if contradicted := plan.contradicted(ctx.obj, found.config, ctx.now):
        # Git will apply these values again, so they are held. Admission lets no fixed field change, so
        # they are removed here and filled in next.
        adopted = server_object(ctx.obj).spec_of(found.config)
        annotations = {HELD_FIELDS: held.annotation(ctx.obj, contradicted, adopted)}
        await ctx.patch({"metadata": {"annotations": annotations}, "spec": dict.fromkeys(contradicted)})
    await _fill(ctx, found)
    await _give_up_fields(ctx)


async def initialise(ctx: Context[Managed], info: Info) -> None:
    ownership, adopts = ctx.obj.status.ownership, ctx.obj.spec.adoption_policy != "Never"
    if adopts and not ctx.suspended:
        await _fill(ctx, info)
    from_earlier_release = ownership is not None and ownership.connection is None
    # Filling in raises the generation, and a reconcile that failed may have filled in too.
    if (adopts and not report.is_applied(ctx.obj)) or from_earlier_release:
        await _give_up_fields(ctx)


def without_our_spec(managed_fields: list[Json]) -> list[Json]:
    return [
        entry | {"fieldsV1": {name: part for name, part in entry["fieldsV1"].items() if name != "f:spec"}}
        if entry.get("manager") == FIELD_MANAGER and "fieldsV1" in entry
        else entry
        for entry in managed_fields
    ]


async def _fill(ctx: Context[Managed], info: Info) -> None:
    if fields := plan.late_fields(ctx.obj, info.config, ctx.now):
        await ctx.patch({"spec": fields})


async def _give_up_fields(ctx: Context[Managed]) -> None:
    """Removes Sutler as field manager of the spec, so that a server-side apply meets no conflict."""
    live = await ctx.kube.get(ctx.obj.resource, ctx.obj.key)  # the cache leaves managedFields out
    managed_fields = live["metadata"].get("managedFields", []) if live else []
    if (released := without_our_spec(managed_fields)) != managed_fields:
        await ctx.patch({"metadata": {"managedFields": released}})
