"""BucketAccess: a key to the buckets of claims, limited by mode and prefix."""

from collections.abc import Iterable

from sutler.credentials.metrics import export_lifetimes
from sutler.credentials.observe import ROTATION_RBAC
from sutler.credentials.reasons import ROTATION
from sutler.kube.builtin import SECRET_METADATA
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Ready
from sutler.runtime.rbac import reads
from sutler.runtime.reasons import CommonReason
from sutler.s3.access.apply import apply, revoke_access
from sutler.s3.access.consent import ConsentWatcher
from sutler.s3.access.observe import observe
from sutler.s3.access.plan import plan_access
from sutler.s3.access.preview import effects
from sutler.s3.api.access import FINALIZER, BucketAccess
from sutler.s3.api.backend import S3Backend
from sutler.s3.api.claim import BucketClaim
from sutler.s3.reasons import AccessReason, SharedReason
from sutler.s3.settings import S3Settings


class BucketAccessController(Controller[BucketAccess]):
    kind = BucketAccess
    rbac = (*ROTATION_RBAC, reads(BucketClaim), reads(S3Backend))
    reports = (
        AccessReason,
        SharedReason.BACKEND_NOT_READY,
        SharedReason.NAMESPACE_MISSING,
        CommonReason.SECRET_CONFLICT,
        *ROTATION,
    )
    settings = (S3Settings,)
    finalizer = FINALIZER

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, BucketAccess)

    async def reconcile(self, ctx: Context[BucketAccess]) -> Ready:
        snapshot = await observe(ctx)
        return await apply(ctx, snapshot, plan_access(snapshot, ctx.now))

    async def finalize(self, ctx: Context[BucketAccess]) -> None:
        await revoke_access(ctx)
        await ctx.remove(SECRET_METADATA, ctx.obj.secret_name)

    async def while_leading(self) -> None:
        await ConsentWatcher(self.env).run()

    @classmethod
    def preview(cls, before: BucketAccess | None, after: BucketAccess, related: Related) -> Iterable[Effect]:
        return effects(before, after, related)
