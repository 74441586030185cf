"""Runs one reconcile of any kind: adds the finalizer, calls the controller, and writes status."""

import asyncio
from typing import Any

import msgspec
import structlog
from pydantic import ValidationError

from sutler.kube.errors import Conflict, KubeError
from sutler.kube.model import FIRST_UID, HeldSpec, Kind, ObjectMeta, Status, explain
from sutler.kube.store import Entry
from sutler.runtime import restore, suspension
from sutler.runtime.conditions import set_outcome
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller
from sutler.runtime.controls import ABANDON, RECONCILE, SUSPEND, parse_bool
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, NotReady, Outcome, Ready, Stalled, Waiting
from sutler.runtime.reasons import CommonCondition, CommonEvent, CommonReason
from sutler.runtime.tracker import Dependant

TIMEOUT_SECONDS = 120

log = structlog.get_logger()


async def run_pass(controller: Controller[Any], ctx: Context[Any], report_conflict: bool) -> Outcome | None:
    """Returns the outcome, or None for a deleted resource whose cleanup is done.

    A Conflict means that the reconcile worked from a stale read. It is raised for a quiet retry, unless
    it has come so often that the user should hear of it.
    """
    outcome: Outcome
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            if ctx.obj.deleting:
                await _finalize(controller, ctx)
                return None
            await _prepare(controller, ctx)
            outcome = await controller.reconcile(ctx)
    except NotReady as not_ready:
        outcome = not_ready.with_traceback(None)
    except KubeError as error:
        if isinstance(error, Conflict) and not report_conflict:
            raise
        outcome = Failed(CommonReason.RECONCILE_ERROR, str(error))
    except TimeoutError:
        outcome = Failed(
            CommonReason.RECONCILE_ERROR, "a server did not answer in time; check that it is running"
        )
    except Exception as error:
        log.exception("unexpected error")
        # The exception's text may quote a secret, so it stays out of status and the log.
        outcome = Failed(
            CommonReason.RECONCILE_ERROR, f"unexpected {type(error).__name__}; see the operator's log"
        )
    if controller.kind.has_status():
        await _report(controller, ctx, outcome)
    return outcome


async def report_malformed(
    env: Environment, controller: Controller[Any], dependant: Dependant, entry: Entry, error: ValidationError
) -> Outcome:
    """Sets InvalidSpec on a resource that an older or looser CRD admitted. Other status fields stay."""
    outcome = Stalled(CommonReason.INVALID_SPEC, explain(error))
    manifest, resource = entry.manifest(), controller.kind.resource
    metadata = ObjectMeta.model_validate(manifest["metadata"])
    if metadata.deletion_timestamp and parse_bool(metadata.annotations.get(ABANDON)):
        kept = [name for name in metadata.finalizers if name != controller.finalizer]
        changes = {"metadata": {"finalizers": kept, "resourceVersion": entry.version}}
        await env.kube.patch(resource, dependant.key, changes)
    elif controller.kind.has_status():
        stored = manifest.get("status", {})
        status = Status.model_validate(stored)
        set_outcome(status, outcome, metadata.generation, env.clock.now())
        if (wanted := stored | status.to_json()) != stored:
            await env.kube.replace(resource, manifest | {"status": wanted}, "status")
            log.warning("not ready", reason=outcome.reason, cause=outcome.message)
            about = controller.kind.model_construct(metadata=metadata)
            env.events.record(about, outcome.reason, outcome.message, warning=True)
    return outcome


async def _prepare(controller: Controller[Any], ctx: Context[Kind]) -> None:
    metadata, changes = ctx.obj.metadata, dict[str, object]()
    if controller.finalizer and controller.finalizer not in metadata.finalizers:
        changes["finalizers"] = [*metadata.finalizers, controller.finalizer]
    suspend = False
    if FIRST_UID not in metadata.annotations:
        first_uid = restore.inherited_uid(ctx) or metadata.uid
        suspend = suspension.lost_in_restore(ctx, first_uid)
        if controller.keeps_first_uid or ctx.suspended or suspend:
            changes["annotations"] = {FIRST_UID: first_uid} | ({SUSPEND: "true"} if suspend else {})
    if changes:
        await ctx.patch({"metadata": changes})
    if suspend:
        message = f"it was suspended at the backup, with another spec; remove {SUSPEND} to apply this one"
        ctx.event(CommonReason.SUSPENDED, message, warning=True)
    await restore.mark_arrived(ctx)
    await suspension.save_held_spec(ctx)


async def _finalize(controller: Controller[Any], ctx: Context[Kind]) -> None:
    if controller.finalizer not in ctx.obj.metadata.finalizers:
        return
    if parse_bool(ctx.obj.metadata.annotations.get(ABANDON)):
        await controller.abandon(ctx)
        ctx.event(CommonEvent.ABANDONED, f"released without cleanup, as {ABANDON} asks", warning=True)
    else:
        await controller.finalize(ctx)
    kept = [name for name in ctx.obj.metadata.finalizers if name != controller.finalizer]
    await ctx.patch({"metadata": {"finalizers": kept}})


async def _report(controller: Controller[Any], ctx: Context[Any], outcome: Outcome) -> None:
    before: Status = ctx.obj.status
    _report_controls(ctx)
    set_outcome(ctx.status, outcome, ctx.obj.metadata.generation, ctx.now)
    controller.summarize(ctx, outcome)
    await ctx.save_status()

    was = before.condition(CommonCondition.READY)
    if was and (was.reason, was.message) == (outcome.reason, outcome.message):
        return
    if isinstance(outcome, Stalled | Failed):
        log.warning("not ready", reason=outcome.reason, cause=outcome.message)
        ctx.event(outcome.reason, outcome.message, warning=True)
    elif isinstance(outcome, Waiting):
        log.info("waiting", reason=outcome.reason, cause=outcome.message)
    elif isinstance(outcome, Ready) and was and was.status != "True":
        log.info("ready", reason=outcome.reason)


def _report_controls(ctx: Context[Any]) -> None:
    metadata: ObjectMeta = ctx.obj.metadata
    status: Status = ctx.status
    status.last_handled_reconcile = metadata.annotations.get(RECONCILE, status.last_handled_reconcile)
    for annotation in (SUSPEND, ABANDON):
        if parse_bool(metadata.annotations.get(annotation)) is None:
            ctx.event(
                CommonEvent.INVALID_ANNOTATION,
                f'{annotation} is ignored; write "true" or "false"',
                warning=True,
            )
    if ctx.suspended:
        spec = msgspec.json.encode(ctx.entry.manifest()["spec"]).decode()
        status.held = status.held or HeldSpec(generation=metadata.generation, spec=spec)
        ctx.condition(
            CommonCondition.SUSPENDED,
            True,
            CommonReason.SUSPENDED,
            f"spec changes wait until {SUSPEND} is removed",
        )
    else:
        status.held = None
        ctx.drop_condition(CommonCondition.SUSPENDED)
