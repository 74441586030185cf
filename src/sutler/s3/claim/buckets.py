"""Binds a claim to its bucket, and removes the bucket when asked to."""

import time

from sutler.kube.builtin import SECRET_METADATA
from sutler.runtime.context import Context
from sutler.runtime.controls import loss_accepted
from sutler.runtime.outcome import Failed, Stalled, Waiting
from sutler.runtime.ownership import mark_of
from sutler.s3 import proxy_secrets, records, strays
from sutler.s3.api.backend import S3BackendSpec
from sutler.s3.api.claim import BucketClaim
from sutler.s3.backend import plan as losses
from sutler.s3.protocol.admin import AdminClient, StoreError, Version
from sutler.s3.records import Origin, Record
from sutler.s3.settings import S3Settings

EMPTYING_SECONDS = 20
"""A large bucket takes many passes, so that an edit to the claim can stop the emptying."""
NOT_EMPTY_RECHECK_SECONDS = 60


async def bind(
    ctx: Context[BucketClaim], client: AdminClient, bucket: str, has_key: bool, backend: S3BackendSpec
) -> Record:
    """Makes sure that the bucket is there, and this claim's."""
    claim = ctx.obj
    record = records.for_bucket(ctx.env, claim.spec.backend_ref.name, bucket)
    held = record is not None and record.mark == mark_of(claim)
    if record and not held and records.in_use(ctx.env, record):
        raise _in_use(ctx, record)
    standing = record if held or (record and record.origin is not Origin.REQUESTED) else None
    was_bound = has_key or ctx.status.bucket_name is not None or (held and _confirmed(record))
    earlier = record.losses if record else 0
    token = losses.bucket_token(claim.first_uid, bucket, earlier)
    accepted = loss_accepted(claim.metadata.annotations, token)
    # Once the bucket is there, however it got there, the owner's word is used up.
    lost_times = earlier + accepted
    exists = await _exists(ctx, client, bucket, was_bound)
    created_at = await client.created_at(bucket) if exists else ""
    replaced = held and record is not None and record.was_replaced(created_at)
    if was_bound and (replaced or not exists) and not accepted:
        lost = losses.bucket_lost(bucket, token, replaced)
        ctx.status.bucket_name = bucket
        ctx.condition("BucketCreated", False, lost.reason, lost.message)
        _watch(ctx, bucket)
        raise lost
    if exists:
        try:
            origin = records.entitlement(claim.namespace, bucket, standing, has_key, backend)
        except Stalled:
            _watch(ctx, bucket)
            raise
        record = await records.write(ctx, record, bucket, origin, lost_times, created_at)
        if origin is not Origin.INHERITED:  # the other operator may have let two namespaces share it
            await strays.end_in_bucket(ctx, bucket)
        return record

    # One wrong 404 must not hand us another's bucket, so a standing record changes only on success.
    record = standing or await records.write(ctx, record, bucket, Origin.REQUESTED)
    try:
        ctx.env.fence()
        await client.create(bucket)
    except StoreError as error:
        # If someone else makes it, it must not pass for ours. But an earlier pass's request may land late.
        landed_late = held and error.code == "BucketAlreadyOwnedByYou"
        if error.refused and record.mark == mark_of(claim) and not was_bound and not landed_late:
            await records.drop(ctx.env, record)
        raise
    if not await client.exists(bucket):
        raise Failed("CreationInconsistent", f"the store made the bucket {bucket}, and does not show it yet")
    record = await records.write(
        ctx, record, bucket, Origin.CREATED, lost_times, await client.created_at(bucket)
    )
    await strays.end_in_bucket(ctx, bucket)
    if was_bound:
        ctx.event("BucketRecreated", f"the bucket {bucket} was lost, and was made again, empty", warning=True)
    else:
        ctx.event("Creating", f"made the bucket {bucket}")
    return record


def _confirmed(record: Record | None) -> bool:
    return record is not None and record.origin is not Origin.REQUESTED


async def _exists(ctx: Context[BucketClaim], client: AdminClient, bucket: str, was_bound: bool) -> bool:
    """On Amazon all accounts share the names, and asking for another's bucket is refused or redirected."""
    try:
        return await client.exists(bucket)
    except StoreError as error:
        # The list shows that the admin key itself works.
        if was_bound or error.status not in (301, 400, 403) or bucket in await client.buckets():
            raise
    _watch(ctx, bucket)
    raise Stalled(
        "BucketNameTaken",
        f"the name {bucket} belongs to another account of the store, or the admin key may not use it; "
        "claim another with bucketName, or have the backend's admin put a prefix of their own in "
        "bucketNameTemplate",
    )


def _in_use(ctx: Context[BucketClaim], record: Record) -> Stalled:
    _watch(ctx, record.bucket)
    if ctx.env.cache.covers(record.claim.namespace):
        ctx.view(BucketClaim, mark_of, record.claim.name, record.claim.namespace)
    neighbour = record.claim.namespace == ctx.obj.namespace
    holder = f"BucketClaim {record.claim.name}" if neighbour else "a claim in another namespace"
    return Stalled(
        "BucketInUse", f"the bucket {record.bucket} is bound to {holder}; claim another with bucketName"
    )


def _watch(ctx: Context[BucketClaim], bucket: str) -> None:
    """For a claim that was refused: the record may change, or the bucket may go."""
    ctx.get(
        SECRET_METADATA, records.name_for(ctx.obj.spec.backend_ref.name, bucket), proxy_secrets.home(ctx.env)
    )
    ctx.wake_after(ctx.env.settings(S3Settings).s3_probe_period.seconds)


async def remove(ctx: Context[BucketClaim], client: AdminClient, bucket: str) -> None:
    if not await client.exists(bucket):
        return
    deadline = time.monotonic() + EMPTYING_SECONDS
    last: list[Version] = []
    while True:
        versions = await client.versions(bucket)
        if versions and not ctx.obj.spec.force_delete:
            ctx.wake_after(NOT_EMPTY_RECHECK_SECONDS)
            raise Stalled(
                "BucketNotEmpty",
                f"the bucket {bucket} holds objects or versions; set forceDelete to lose them, "
                "or deletionPolicy: Retain to keep them",
            )
        page = versions or await client.uploads(bucket)
        if not page:
            break
        if page == last:
            raise StoreError("the store still lists what it said it had deleted", 200)
        if time.monotonic() > deadline:
            raise Waiting("Emptying", f"deleting the objects of the bucket {bucket}", recheck=0)
        ctx.env.fence()
        if versions:
            await client.delete_versions(bucket, versions)
        else:
            for upload in page:
                await client.abort(bucket, upload)
        last = page
    ctx.env.fence()
    await client.delete(bucket)
