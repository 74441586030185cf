"""The db-sync and db-index Jobs, and the db-clean CronJob."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from sutler.barbican import labels, watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.reasons import BarbicanCondition, BarbicanReason
from sutler.barbican.server import manifests, scripts
from sutler.barbican.server.logins import Login
from sutler.barbican.server.pods import BATCH_FLAGS, Platform
from sutler.kube.errors import Forbidden, Invalid
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.outcome import NotReady, Ready, Stalled, Waiting
from sutler.workloads.jobs import JobResult, delete_unless_running, job_result
from sutler.workloads.pods import Pod

RETRY_AFTER = timedelta(minutes=5)
"""For a failure whose fix lies outside Kubernetes, such as a missing grant."""
LONGEST_START = timedelta(minutes=2)
"""How long a dynamic login waits for the db-sync Job to get a pod that can try it."""

_PASSWORD_IN_URL = re.compile(r"(://[^:/@\s]*:)[^@\s]*@")


@dataclass(frozen=True)
class _Step:
    in_progress: BarbicanReason
    failed: BarbicanReason
    doing: str


def last_run(ctx: Context[Barbican], component: str) -> JobResult | None:
    runs = ctx.find(watched.JOBS, job_result, watched.by_component, (ctx.obj.key, component))
    return max(runs, key=lambda run: run.finished_at, default=None)


async def migrate(ctx: Context[Barbican], config: str, database: Login) -> Ready:
    """Returns once a Job has succeeded with this image, config and login."""
    wanted = manifests.db_sync_job(ctx.obj, config, database, Platform(ctx.env.fixed_user_ids))
    release = ctx.obj.spec.open_stack_release
    doing = f"migrating the schema to {release}"
    await _run(ctx, wanted, _Step(BarbicanReason.DB_SYNC_IN_PROGRESS, BarbicanReason.DB_SYNC_FAILED, doing))
    return Ready(BarbicanReason.DATABASE_SYNCED, f"the schema is that of {release}")


def sync_is_stuck(ctx: Context[Barbican]) -> bool:
    """Whether the db-sync Job has waited too long for a pod to start."""
    job = ctx.get(watched.JOBS, f"{ctx.obj.name}-db-sync")
    deadline = start_deadline(job, watched.pods_of(ctx, ctx.obj.key, "db-sync")) if job else None
    if deadline and deadline > ctx.now:
        ctx.wake_at(deadline)
    return deadline is not None and deadline <= ctx.now


def start_deadline(job: Json, pods: list[Pod]) -> datetime | None:
    """Returns None once the Job has ended, or one of its pods has started."""
    metadata = job["metadata"]
    if job_result(job) or any(pod.owner_uid == metadata["uid"] and pod.phase != "Pending" for pod in pods):
        return None
    return datetime.fromisoformat(metadata["creationTimestamp"]) + LONGEST_START


async def add_indexes(ctx: Context[Barbican], config: str, database: Login) -> None:
    """Sets DBIndexReady. No other step waits: on a large table the Job takes long, and pods work without."""
    wanted = manifests.db_index_job(ctx.obj, config, database, Platform(ctx.env.fixed_user_ids))
    step = _Step(BarbicanReason.DB_INDEX_IN_PROGRESS, BarbicanReason.DB_INDEX_FAILED, "adding the indexes")
    job, type_ = ctx.get(watched.JOBS, Key.of(wanted).name), BarbicanCondition.DB_INDEX_READY
    try:
        if not (job and ctx.owns(job["metadata"]) and _has_indexed(job, wanted)):
            await _run(ctx, wanted, step)
    except Waiting as waiting:
        ctx.condition(type_, None, waiting.reason, waiting.message)
    except NotReady as failure:
        ctx.condition(type_, False, failure.reason, failure.message)
    except (Forbidden, Invalid) as error:
        ctx.condition(type_, False, step.failed, str(error))
    else:
        ctx.condition(type_, True, BarbicanReason.DB_INDEXED)


def _has_indexed(job: Json, wanted: Json) -> bool:
    end, annotations = job_result(job), job["metadata"].get("annotations", {})
    same = annotations.get(manifests.INDEXES) == wanted["metadata"]["annotations"][manifests.INDEXES]
    return bool(same and end and end.succeeded)


async def _run(ctx: Context[Barbican], wanted: Json, step: _Step) -> None:
    """Returns once the Job has succeeded with the wanted pod template."""
    name = Key.of(wanted).name
    job = ctx.get(watched.JOBS, name)
    if job and "deletionTimestamp" in job["metadata"]:
        raise Waiting(step.in_progress, f"the previous Job {name} is being removed")
    if not job or not ctx.owns(job["metadata"]):
        job = await ctx.apply(watched.JOBS, wanted)
    end, uid = job_result(job), job["metadata"]["uid"]
    pods = [pod for pod in watched.pods_of(ctx, *labels.component_of(wanted)) if pod.owner_uid == uid]
    if _hash(job) != _hash(wanted):
        await _replace(ctx, job, step)
    elif end and end.succeeded:
        return
    elif end and ctx.now < end.finished_at + RETRY_AFTER and not ctx.requested:
        ctx.wake_at(end.finished_at + RETRY_AFTER)
        raise Stalled(
            step.failed,
            f"Job {name} failed: {cause(pods) or end.message}. It runs again once the spec or the"
            " database's Secret changes, and every 5 minutes",
        )
    elif end:
        await _replace(ctx, job, step)
    so_far = f"; so far: {text}" if (text := cause(pods)) else ""
    raise Waiting(step.in_progress, f"Job {name} is {step.doing}{so_far}")


def cause(pods: list[Pod]) -> str:
    """Returns the error line of the newest pod that has failed or cannot start, without any password."""
    failed = max((pod for pod in pods if pod.error), key=lambda pod: pod.created, default=None)
    lines = [line.strip() for line in failed.error.splitlines() if line.strip()] if failed else []
    # barbican-manage ends with "ERROR: ...", and SQLAlchemy may add lines after that.
    errors = [line for line in lines if line.startswith("ERROR:")] or lines
    return _PASSWORD_IN_URL.sub(r"\1***@", errors[-1])[:400].rstrip(".") if errors else ""


async def schedule_clean(ctx: Context[Barbican], config: str, database: Login, *, migrated: bool) -> Ready:
    platform = Platform(ctx.env.fixed_user_ids)
    wanted = manifests.db_clean_cron_job(ctx.obj, config, database, platform, migrated=migrated)
    await ctx.apply(watched.CRON_JOBS, wanted)
    await _delete_outdated_failures(ctx)
    if not migrated:
        return Ready(BarbicanReason.DB_CLEAN_SUSPENDED, "paused until the schema is migrated")
    if wanted["spec"]["suspend"]:
        return Ready(
            BarbicanReason.DB_CLEAN_SUSPENDED, "deleted rows pile up while spec.dbClean.suspend is set"
        )
    if (run := last_run(ctx, "db-clean")) and not run.succeeded:
        raise Waiting(
            BarbicanReason.DB_CLEAN_JOB_FAILED,
            f"Job {run.name} failed: {run.message}; to try again now, run"
            f" `kubectl create job {ctx.obj.name}-retry --from=cronjob/{ctx.obj.name}-db-clean`",
        )
    return Ready(
        BarbicanReason.DB_CLEAN_SCHEDULED, f"deleted rows are purged at `{wanted['spec']['schedule']}`"
    )


async def _delete_outdated_failures(ctx: Context[Barbican]) -> None:
    """Alerts on failed Jobs would else go on after a later clean-up has succeeded."""
    runs = ctx.find(watched.JOBS, job_result, watched.by_component, (ctx.obj.key, "db-clean"))
    for run in runs:
        if not run.succeeded and any(each.succeeded and each.finished_at > run.finished_at for each in runs):
            await ctx.kube.delete(watched.JOBS, Key(ctx.obj.namespace, run.name), uid=run.uid)


def unsupported_batching(ctx: Context[Barbican]) -> list[str]:
    """The fields of spec.dbClean whose flag the image lacked in the last clean-up."""
    reports = ctx.find(watched.PODS, _report_of, watched.by_component, (ctx.obj.key, "db-clean"))
    _, message = max(reports, default=("", ""))
    missing = message.split() if message.startswith(scripts.UNSUPPORTED) else []
    given = ctx.obj.spec.cleaning.to_json()
    return [
        f"spec.dbClean.{field}" for field, flag in BATCH_FLAGS.items() if field in given and flag in missing
    ]


def _report_of(pod: Json) -> tuple[str, str] | None:
    """When a finished pod was created, and its termination message."""
    for container in pod.get("status", {}).get("containerStatuses", ()):
        if ended := container.get("state", {}).get("terminated"):
            return pod["metadata"]["creationTimestamp"], ended.get("message", "")
    return None


async def pause_clean(ctx: Context[Barbican]) -> None:
    live = ctx.get(watched.CRON_JOBS, f"{ctx.obj.name}-db-clean")
    if live and ctx.owns(live["metadata"]) and not live["spec"].get("suspend"):
        await ctx.kube.patch(watched.CRON_JOBS, Key.of(live), {"spec": {"suspend": True}})


async def _replace(ctx: Context[Barbican], job: Json, step: _Step) -> None:
    """Deletes the Job, unless it is running: MariaDB cannot roll back half a migration."""
    if not await delete_unless_running(ctx.kube, job, watched.PODS):
        raise Waiting(step.in_progress, f"waiting for an earlier run of Job {Key.of(job).name} to end")


def _hash(job: Json) -> object:
    return job["metadata"].get("annotations", {}).get(labels.POD_SPEC_HASH)
