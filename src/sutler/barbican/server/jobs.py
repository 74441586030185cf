"""The db-sync Job and the db-clean CronJob."""

import re
from datetime import timedelta

from sutler.barbican import labels, watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.server import manifests, record, upgrades
from sutler.barbican.server.logins import Login
from sutler.barbican.server.pods import Platform
from sutler.barbican.server.upgrades import Installed
from sutler.barbican.sightings import pods_of
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.outcome import Ready, Stalled, Waiting
from sutler.workloads.jobs import JobResult, delete_unless_running, job_result
from sutler.workloads.pods import Pod

RETRY_AFTER = timedelta(minutes=5)
"""For a failure whose cure lies outside Kubernetes, such as a missing grant."""

_PASSWORD_IN_URL = re.compile(r"(://[^:/@\s]*:)[^@\s]*@")


def last_run(ctx: Context[Barbican], component: str) -> JobResult | None:
    runs = ctx.find(watched.JOBS, job_result, _by_component, (ctx.obj.key, component))
    return max(runs, key=lambda run: run.finished_at, default=None)


async def record_installed(ctx: Context[Barbican]) -> Installed | None:
    """Takes note of a migration that has succeeded, whatever the spec has become since it began."""
    job, known = ctx.get(watched.JOBS, f"{ctx.obj.name}-db-sync"), await record.read(ctx)
    migrated = None
    if job and ctx.owns(job["metadata"]) and (end := job_result(job)) and end.succeeded:
        migrated = Installed.noted_in(job["metadata"].get("annotations", {}))
    news = migrated not in (None, known.installed)
    current = upgrades.installed(ctx.obj, migrated, known.installed)
    noted = Installed.noted_in(ctx.obj.metadata.annotations)
    if current:
        # An older value that git puts back is left there: the record has the newer.
        if current != noted and (news or not noted):
            await ctx.patch({"metadata": {"annotations": current.annotations}})
        ctx.status.installed_release, ctx.status.installed_image = current.release, current.image
    if news:
        await record.write(ctx, known.model_copy(update={"installed": migrated}))
    return current


async def migrate(ctx: Context[Barbican], config: str, database: Login) -> Ready:
    """Returns once a Job has succeeded with this image, config and login."""
    wanted = manifests.db_sync_job(ctx.obj, config, database, Platform(ctx.env.fixed_user_ids))
    key, release = Key.of(wanted), ctx.obj.spec.open_stack_release
    job = ctx.get(watched.JOBS, key.name)
    if job and "deletionTimestamp" in job["metadata"]:
        raise Waiting("DBSyncInProgress", f"the previous Job {key.name} is being removed")
    if not job or not ctx.owns(job["metadata"]):
        job = await ctx.apply(watched.JOBS, wanted)
    end = job_result(job)
    pods = [pod for pod in pods_of(ctx, ctx.obj.key, "db-sync") if pod.owner_uid == job["metadata"]["uid"]]
    if _hash(job) != _hash(wanted):
        await _replace(ctx, job)
    elif end and end.succeeded:
        return Ready("DatabaseSynced", f"the schema is that of {release}")
    elif end and ctx.now < end.finished_at + RETRY_AFTER and not ctx.requested:
        ctx.wake_at(end.finished_at + RETRY_AFTER)
        raise Stalled(
            "DBSyncFailed",
            f"Job {key.name} failed: {cause(pods) or end.message}. It runs again once the spec or the"
            " database's Secret changes, and every 5 minutes",
        )
    elif end:
        await _replace(ctx, job)
    trouble = f"; so far: {text}" if (text := cause(pods)) else ""
    raise Waiting("DBSyncInProgress", f"Job {key.name} is migrating the schema to {release}{trouble}")


def cause(pods: list[Pod]) -> str:
    """Returns the error line of the newest pod that has failed or cannot start, without any password."""
    failed = max((pod for pod in pods if pod.error), key=lambda pod: pod.created, default=None)
    lines = [line.strip() for line in failed.error.splitlines() if line.strip()] if failed else []
    # barbican-manage ends with "ERROR: ...", and SQLAlchemy may add lines after that.
    telling = [line for line in lines if line.startswith("ERROR:")] or lines
    return _PASSWORD_IN_URL.sub(r"\1***@", telling[-1])[:400].rstrip(".") if telling else ""


async def schedule_clean(ctx: Context[Barbican], config: str, database: Login, *, migrated: bool) -> Ready:
    platform = Platform(ctx.env.fixed_user_ids)
    wanted = manifests.db_clean_cron_job(ctx.obj, config, database, platform, migrated=migrated)
    await ctx.apply(watched.CRON_JOBS, wanted)
    if not migrated:
        return Ready("DBCleanSuspended", "paused until the schema is migrated")
    if wanted["spec"]["suspend"]:
        return Ready("DBCleanSuspended", "deleted rows pile up while spec.dbClean.suspend is set")
    if (run := last_run(ctx, "db-clean")) and not run.succeeded:
        raise Waiting(
            "DBCleanJobFailed",
            f"Job {run.name} failed: {run.message}; to try again now, run"
            f" `kubectl create job {ctx.obj.name}-retry --from=cronjob/{ctx.obj.name}-db-clean`",
        )
    return Ready("DBCleanScheduled", f"deleted rows are purged at `{wanted['spec']['schedule']}`")


async def pause_clean(ctx: Context[Barbican]) -> None:
    live = ctx.get(watched.CRON_JOBS, f"{ctx.obj.name}-db-clean")
    if live and ctx.owns(live["metadata"]) and not live["spec"].get("suspend"):
        await ctx.kube.patch(watched.CRON_JOBS, Key.of(live), {"spec": {"suspend": True}})


async def _replace(ctx: Context[Barbican], job: Json) -> None:
    """Deletes the Job, unless it is at work: MariaDB cannot roll back half a migration."""
    if not await delete_unless_running(ctx.kube, job, watched.PODS):
        raise Waiting("DBSyncInProgress", f"waiting for an earlier run of Job {Key.of(job).name} to end")


def _hash(job: Json) -> object:
    return job["metadata"].get("annotations", {}).get(labels.POD_SPEC_HASH)


def _by_component(job: Json) -> list[tuple[Key, str]]:
    return [labels.place_of(job)]
