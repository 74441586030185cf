"""BucketClaim: a bucket, and a key that opens only this bucket."""

import asyncio
from collections.abc import Iterable

from sutler.credentials.metrics import export_lifetimes
from sutler.credentials.observe import ROTATION_RBAC
from sutler.credentials.reasons import ROTATION, CredentialEvent
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Outcome, Ready, Waiting
from sutler.runtime.rbac import reads
from sutler.s3 import records
from sutler.s3.api.backend import S3Backend
from sutler.s3.api.claim import FINALIZER, BucketClaim, Phase
from sutler.s3.claim import buckets
from sutler.s3.claim.apply import apply, remove_application_secrets, revoke_access
from sutler.s3.claim.observe import observe, stored_keys
from sutler.s3.claim.orphans import Orphans
from sutler.s3.claim.plan import plan_claim
from sutler.s3.claim.preview import effects
from sutler.s3.claim.scans import Scans
from sutler.s3.reasons import ClaimCondition, ClaimEvent, ClaimReason, SharedReason
from sutler.s3.records import Origin
from sutler.s3.settings import S3Settings


class BucketClaimController(Controller[BucketClaim]):
    kind = BucketClaim
    rbac = (*ROTATION_RBAC, reads(S3Backend))
    reports = (ClaimCondition, ClaimReason, SharedReason, ClaimEvent, CredentialEvent.REVOKED, *ROTATION)
    settings = (S3Settings,)
    finalizer = FINALIZER

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, BucketClaim)

    async def reconcile(self, ctx: Context[BucketClaim]) -> Ready:
        snapshot = await observe(ctx)
        return await apply(ctx, snapshot, plan_claim(snapshot, ctx.now))

    async def finalize(self, ctx: Context[BucketClaim]) -> None:
        claim = ctx.obj
        record = records.owned_by(self.env, claim)
        # Keys from another operator are all that shows whose bucket this is, so record it before they go.
        keys = [] if record else (await stored_keys(ctx)).keys
        if keys and not records.for_bucket(self.env, claim.spec.backend_ref.name, keys[0].bucket):
            record = await records.write(ctx, None, keys[0].bucket, Origin.INHERITED)
        await revoke_access(ctx)
        await remove_application_secrets(ctx)
        if record and claim.spec.deletion_policy == "Delete":
            await buckets.delete(ctx, record)
        elif record:
            if claim.spec.bucket_name and not record.named_in_claim:  # release 0.1.0 did not record that
                await records.annotate(self.env, record, records.NAMED_IN_CLAIM, "true")
            ctx.event(ClaimEvent.DELETED, f"ended the keys, and kept the bucket {record.bucket}")

    async def while_leading(self) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(Orphans(self.env).run())
            group.create_task(self.env.shared(Scans).run())

    def summarize(self, ctx: Context[BucketClaim], outcome: Outcome) -> None:
        ctx.status.phase = phase_of(outcome, ctx.obj.deleting, ctx.status.bucket_name is not None)

    @classmethod
    def preview(cls, before: BucketClaim | None, after: BucketClaim, related: Related) -> Iterable[Effect]:
        return effects(before, after, related)


def phase_of(outcome: Outcome, deleting: bool, has_bucket: bool) -> Phase:
    if deleting:
        return "Deleting"
    if isinstance(outcome, Ready):
        return "Bound"
    if outcome.reason is ClaimReason.CREATION_INCONSISTENT:
        return "Creating"
    return "Pending" if isinstance(outcome, Waiting) and not has_bucket else "Failed"
