"""Creates, records and deletes a claim's bucket: the steps that need the store."""

import time

from sutler.kube.builtin import SECRET_METADATA
from sutler.runtime.context import Context
from sutler.runtime.outcome import Failed, Stalled, Waiting
from sutler.runtime.ownership import mark_of
from sutler.s3 import cleanup, proxy_secrets, records
from sutler.s3.api.backend import S3Backend, S3BackendSpec
from sutler.s3.api.claim import BucketClaim
from sutler.s3.claim.observe import backend_view, observe_bucket
from sutler.s3.claim.plan import BucketLost, ClaimPlan, backend_problem, may_delete, plan_bucket, was_bound
from sutler.s3.claim.scans import Scans, usage_of
from sutler.s3.protocol.admin import AdminClient, StoreError, Version
from sutler.s3.reasons import ClaimCondition, ClaimEvent, ClaimReason, SharedReason
from sutler.s3.records import Origin, Record
from sutler.s3.settings import S3Settings
from sutler.s3.stores import Stores, probe_topic

EMPTYING_SECONDS = 20
"""A large bucket is emptied over many reconciles, so that an edit to the claim can stop it."""
NOT_EMPTY_RECHECK_SECONDS = 60
STORE_RECHECK_SECONDS = 30


async def bind(ctx: Context[BucketClaim], spec: S3BackendSpec, plan: ClaimPlan) -> None:
    """Makes sure that the bucket exists, and is recorded as this claim's."""
    claim, bucket, stores = ctx.obj, plan.bucket, ctx.env.shared(Stores)
    backend = claim.spec.backend_ref.name
    client = await stores.published(ctx, backend)
    record = records.for_bucket(ctx.env, backend, bucket)
    if record and record.mark != mark_of(claim) and records.in_use(ctx.env, record):
        raise _in_use(ctx, record)
    existed = was_bound(claim, plan, record)
    with stores.reporting(backend, f"bind the bucket {bucket}"):
        found = await observe_bucket(client, bucket, record, existed)
        step = plan_bucket(claim, spec, plan, found)
        if isinstance(step, BucketLost):
            ctx.status.bucket_name = bucket
            ctx.condition(ClaimCondition.BUCKET_CREATED, False, step.reason, step.message)
        if isinstance(step, Stalled):
            if record and found.exists is False and not isinstance(step, BucketLost):
                ctx.env.notify(probe_topic(backend), urgent=False)  # the probe may delete the record
            _retry_on_change(ctx, bucket)
            raise step
        if step.origin:
            await records.write(ctx, record, bucket, step.origin, step.losses, found.created_at)
        else:
            record = await _create(ctx, client, bucket, record, existed)
            await records.write(
                ctx, record, bucket, Origin.CREATED, step.losses, await client.created_at(bucket)
            )
    if step.origin is not Origin.INHERITED:  # the other operator may have let two namespaces share it
        await proxy_secrets.revoke_namespaces(ctx, backend, lambda name: name != claim.namespace, bucket)
    if step.origin is None:
        ctx.status.usage = usage_of(0, 0)
        ctx.env.shared(Scans).forget(claim.key)
    if step.origin is None and existed:
        message = f"the bucket {bucket} was lost, and was made again, empty"
        ctx.event(ClaimEvent.BUCKET_RECREATED, message, warning=True)
    elif step.origin is None:
        ctx.event(ClaimEvent.CREATING, f"made the bucket {bucket}")
    stores.unlisted.get(backend, set()).discard(claim.key)
    ctx.status.bucket_name = bucket
    ctx.condition(ClaimCondition.BUCKET_CREATED, True, ClaimReason.CREATED_ON_BACKEND)


async def check_quota_rights(ctx: Context[BucketClaim], bucket: str) -> None:
    """The proxy refuses all writes under a hard quota while it cannot list the unfinished uploads."""
    backend = ctx.obj.spec.backend_ref.name
    client = await ctx.env.shared(Stores).published(ctx, backend)
    try:
        await client.check_lists_uploads(bucket)
    except StoreError as error:
        if error.status in (403, 405, 501):  # the backend's probe reports any other failure
            raise Failed(
                SharedReason.BACKEND_ERROR,
                f"a hard quota needs ListMultipartUploads, so writes are refused: {error}; have the admin of "
                f"S3Backend {backend} allow it for the admin key, or remove quota.hard and maxQuota",
            ) from None


async def _create(
    ctx: Context[BucketClaim], client: AdminClient, bucket: str, record: Record | None, existed: bool
) -> Record:
    asked_before = record is not None and record.mark == mark_of(ctx.obj)
    # One wrong 404 must not give away another's bucket, so a valid record changes only after success.
    if record is None or not record.counts_for(ctx.obj):
        record = await records.write(ctx, record, bucket, Origin.REQUESTED)
    try:
        ctx.env.fence()
        await client.create(bucket)
    except StoreError as error:
        # If someone else created it, it must not count as ours. But our earlier request may arrive late.
        arrived_late = asked_before and error.code == "BucketAlreadyOwnedByYou"
        if error.refused and record.mark == mark_of(ctx.obj) and not existed and not arrived_late:
            await records.delete(ctx.env, record)
        raise
    if not await client.exists(bucket):
        message = f"the store made the bucket {bucket}, and does not show it yet"
        raise Failed(ClaimReason.CREATION_INCONSISTENT, message)
    return record


def _in_use(ctx: Context[BucketClaim], record: Record) -> Stalled:
    _retry_on_change(ctx, record.bucket)
    if ctx.env.cache.covers(record.claim.namespace):
        ctx.view(BucketClaim, mark_of, record.claim.name, record.claim.namespace)
    same_namespace = record.claim.namespace == ctx.obj.namespace
    owner = f"BucketClaim {record.claim.name}" if same_namespace else "a claim in another namespace"
    message = f"the bucket {record.bucket} is bound to {owner}; claim another with bucketName"
    return Stalled(ClaimReason.BUCKET_IN_USE, message)


def _retry_on_change(ctx: Context[BucketClaim], bucket: str) -> None:
    """Wakes a refused claim when the bucket's record changes, and from time to time for the store."""
    name = records.name_for(ctx.obj.spec.backend_ref.name, bucket)
    ctx.get(SECRET_METADATA, name, proxy_secrets.namespace(ctx.env))
    ctx.wake_after(ctx.env.settings(S3Settings).s3_probe_period.seconds)


async def delete(ctx: Context[BucketClaim], cached: Record) -> None:
    """Deletes the bucket and its record, if the API server confirms that they are this claim's."""
    claim, backend, stores = ctx.obj, ctx.obj.spec.backend_ref.name, ctx.env.shared(Stores)
    live = await ctx.secret(cached.secret.key.name, proxy_secrets.namespace(ctx.env), fresh=True)
    if live is None or (record := Record.of({"metadata": live.metadata})).mark != mark_of(claim):
        return
    keep = "set deletionPolicy: Retain to finish without deleting the bucket"
    view = ctx.view(S3Backend, backend_view, backend)
    saved_spec, saved_endpoint = await cleanup.load(ctx, backend)
    spec, problem = view.spec if view else saved_spec, backend_problem(claim, view)
    if problem:
        message = f"the keys are ended, but {problem.message}, or {keep}"
        problem = Waiting(problem.reason, message, recheck=STORE_RECHECK_SECONDS)
    if spec is None or (problem and saved_endpoint is None):
        assert problem
        raise problem
    if not may_delete(record, spec):
        raise Stalled(
            ClaimReason.DELETION_NOT_ALLOWED,
            f"Sutler did not make the bucket {record.bucket}; {keep}, "
            "or have the backend's admin set allowDelete under adoptions",
        )
    client = (
        stores.client(backend, saved_endpoint) if saved_endpoint else await stores.published(ctx, backend)
    )
    try:
        with stores.reporting(backend, f"delete the bucket {record.bucket}"):
            await _empty_and_delete(ctx, client, record.bucket)
    except Failed as error:
        raise problem or error from None
    await records.delete(ctx.env, record)
    ctx.event(ClaimEvent.DELETED, f"ended the keys, and deleted the bucket {record.bucket}")


async def _empty_and_delete(ctx: Context[BucketClaim], client: AdminClient, bucket: str) -> None:
    if not await client.exists(bucket):
        return
    deadline = time.monotonic() + EMPTYING_SECONDS
    last: list[Version] = []
    while True:
        versions = await client.versions(bucket)
        if versions and not ctx.obj.spec.force_delete:
            ctx.wake_after(NOT_EMPTY_RECHECK_SECONDS)
            raise Stalled(
                ClaimReason.BUCKET_NOT_EMPTY,
                f"the bucket {bucket} holds objects or versions; set forceDelete to lose them, "
                "or deletionPolicy: Retain to keep them",
            )
        page = versions or await client.uploads(bucket)
        if not page:
            break
        if page == last:
            raise StoreError("the store still lists what it said it had deleted", 200)
        if time.monotonic() > deadline:
            raise Waiting(ClaimReason.EMPTYING, f"deleting the objects of the bucket {bucket}", recheck=0)
        ctx.env.fence()
        if versions:
            await client.delete_versions(bucket, versions)
        else:
            for upload in page:
                await client.abort(bucket, upload)
        last = page
    ctx.env.fence()
    await client.delete(bucket)
