"""Carries out a BackendPlan: writes the proxy's settings, and compares the store with the bucket records."""

from contextlib import suppress
from datetime import datetime

from sutler.kube.errors import Conflict, NotFound
from sutler.kube.model import format_time
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Ready
from sutler.s3 import cleanup, contract, proxy_secrets, records
from sutler.s3.api.backend import S3Backend
from sutler.s3.backend.observe import BackendSnapshot
from sutler.s3.backend.plan import BackendPlan, RecordChange, plan_missing_bucket
from sutler.s3.protocol.admin import StoreError
from sutler.s3.settings import S3Settings
from sutler.s3.stores import Stores, bucket_topic


async def apply(ctx: Context[S3Backend], snapshot: BackendSnapshot, plan: BackendPlan) -> Ready:
    name = ctx.obj.name
    ctx.status.bucket_count = len(snapshot.buckets)
    ctx.wake_after(ctx.env.settings(S3Settings).s3_probe_period.seconds)
    if plan.publish:
        data = contract.Backend(name, snapshot.endpoint).data()
        labels = {contract.ROLE: contract.BACKEND_ROLE, contract.BACKEND: contract.shortened(name)}
        await proxy_secrets.put(ctx, snapshot.published, proxy_secrets.backend_secret(name), data, labels)
        await cleanup.save(ctx, data)
        await _compare_records(ctx.env, snapshot, ctx.now)
    if isinstance(plan.outcome, Ready):
        return plan.outcome
    raise plan.outcome


async def _compare_records(env: Environment, snapshot: BackendSnapshot, now: datetime) -> None:
    """Wakes the claims whose bucket may be gone, or back. Updates the records of missing buckets."""
    backend, buckets, stores = snapshot.backend.name, snapshot.buckets, env.shared(Stores)
    known = records.on_backend(env, backend)
    unlisted = [record for record in known if record.bucket not in buckets]
    redated = [record for record in known if buckets.get(record.bucket, "") not in ("", record.created_at)]
    claims = {record.claim for record in unlisted + redated if records.in_use(env, record)}
    before, stores.unlisted[backend] = stores.unlisted.get(backend, set()), claims
    for claim in claims | before:
        env.notify(bucket_topic(claim), urgent=False)
    client = stores.client(backend, snapshot.endpoint)
    all_missing = not any(record.confirmed and record.bucket in buckets for record in known)
    for record in known:
        with suppress(StoreError, Conflict, NotFound):  # the next probe tries again
            if record.bucket in buckets:
                if record.missing_since:
                    await records.annotate(env, record, records.MISSING_SINCE, None)
                continue
            change = plan_missing_bucket(record, records.in_use(env, record), all_missing, now)
            if change is None or await client.exists(record.bucket):
                continue
            if change is RecordChange.DELETE:
                await records.delete(env, record)
            else:
                await records.annotate(env, record, records.MISSING_SINCE, format_time(now))
