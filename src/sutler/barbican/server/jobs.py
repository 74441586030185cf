"""The db-sync Job and the db-clean CronJob."""

import re
from datetime import timedelta

from sutler.barbican import labels, watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.reasons import BarbicanReason
from sutler.barbican.server import manifests
from sutler.barbican.server.logins import Login
from sutler.barbican.server.pods import Platform
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.outcome import Ready, Stalled, Waiting
from sutler.workloads.jobs import JobResult, delete_unless_running, job_result
from sutler.workloads.pods import Pod

RETRY_AFTER = timedelta(minutes=5)
"""For a failure whose fix lies outside Kubernetes, such as a missing grant."""

_PASSWORD_IN_URL = re.compile(r"(://[^:/@\s]*:)[^@\s]*@")


def last_run(ctx: Context[Barbican], component: str) -> JobResult | None:
    runs = ctx.find(watched.JOBS, job_result, watched.by_component, (ctx.obj.key, component))
    return max(runs, key=lambda run: run.finished_at, default=None)


async def migrate(ctx: Context[Barbican], config: str, database: Login) -> Ready:
    """Returns once a Job has succeeded with this image, config and login."""
    wanted = manifests.db_sync_job(ctx.obj, config, database, Platform(ctx.env.fixed_user_ids))
    key, release = Key.of(wanted), ctx.obj.spec.open_stack_release
    job = ctx.get(watched.JOBS, key.name)
    if job and "deletionTimestamp" in job["metadata"]:
        raise Waiting(BarbicanReason.DB_SYNC_IN_PROGRESS, f"the previous Job {key.name} is being removed")
    if not job or not ctx.owns(job["metadata"]):
        job = await ctx.apply(watched.JOBS, wanted)
    end = job_result(job)
    pods = [
        pod for pod in watched.pods_of(ctx, ctx.obj.key, "db-sync") if pod.owner_uid == job["metadata"]["uid"]
    ]
    if _hash(job) != _hash(wanted):
        await _replace(ctx, job)
    elif end and end.succeeded:
        return Ready(BarbicanReason.DATABASE_SYNCED, f"the schema is that of {release}")
    elif end and ctx.now < end.finished_at + RETRY_AFTER and not ctx.requested:
        ctx.wake_at(end.finished_at + RETRY_AFTER)
        raise Stalled(
            BarbicanReason.DB_SYNC_FAILED,
            f"Job {key.name} failed: {cause(pods) or end.message}. It runs again once the spec or the"
            " database's Secret changes, and every 5 minutes",
        )
    elif end:
        await _replace(ctx, job)
    so_far = f"; so far: {text}" if (text := cause(pods)) else ""
    raise Waiting(
        BarbicanReason.DB_SYNC_IN_PROGRESS, f"Job {key.name} is migrating the schema to {release}{so_far}"
    )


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


async def pause_clean(ctx: Context[Barbican]) -> None:
    live = ctx.get(watched.CRON_JOBS, f"{ctx.obj.name}-db-clean")
    if live and ctx.owns(live["metadata"]) and not live["spec"].get("suspend"):
        await ctx.kube.patch(watched.CRON_JOBS, Key.of(live), {"spec": {"suspend": True}})


async def _replace(ctx: Context[Barbican], job: Json) -> None:
    """Deletes the Job, unless it is running: MariaDB cannot roll back half a migration."""
    if not await delete_unless_running(ctx.kube, job, watched.PODS):
        raise Waiting(
            BarbicanReason.DB_SYNC_IN_PROGRESS, f"waiting for an earlier run of Job {Key.of(job).name} to end"
        )


def _hash(job: Json) -> object:
    return job["metadata"].get("annotations", {}).get(labels.POD_SPEC_HASH)
