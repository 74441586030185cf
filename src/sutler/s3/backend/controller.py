"""S3Backend: probes the store, and gives the proxy the settings that have passed the probe."""

from collections.abc import Iterable

from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.outcome import Ready
from sutler.runtime.rbac import OWNS_SECRETS, reads
from sutler.runtime.reasons import CommonReason
from sutler.s3 import cleanup, proxy_secrets
from sutler.s3.api.backend import S3Backend
from sutler.s3.api.claim import BucketClaim
from sutler.s3.backend.apply import apply
from sutler.s3.backend.observe import observe
from sutler.s3.backend.plan import plan_backend
from sutler.s3.backend.preview import effects
from sutler.s3.reasons import BackendReason, SharedReason
from sutler.s3.settings import S3Settings
from sutler.s3.stores import probe_topic


class S3BackendController(Controller[S3Backend]):
    kind = S3Backend
    rbac = (OWNS_SECRETS, reads(BucketClaim))
    reports = (BackendReason, SharedReason, CommonReason.SECRET_CONFLICT)
    settings = (S3Settings,)
    keeps_first_uid = False

    async def reconcile(self, ctx: Context[S3Backend]) -> Ready:
        backend = ctx.obj
        ctx.subscribe(probe_topic(backend.name))
        # Before the probe, so that keys are revoked even while the store is down.
        await proxy_secrets.revoke_namespaces(ctx, backend.name, lambda name: not backend.spec.admits(name))
        snapshot = await observe(ctx)
        return await apply(ctx, snapshot, plan_backend(snapshot))

    async def while_leading(self) -> None:
        await cleanup.delete_unneeded(self.env)

    @classmethod
    def preview(cls, before: S3Backend | None, after: S3Backend, related: Related) -> Iterable[Effect]:
        return effects(before.spec, after.spec) if before else ()
