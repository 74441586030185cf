"""The controller of NatsUser."""

from collections.abc import Iterable
from dataclasses import replace

from sutler.credentials.metrics import Lifetime, export_lifetimes, in_status
from sutler.credentials.observe import ROTATION_RBAC
from sutler.kube.errors import ApiError, Conflict
from sutler.nats import grants, labels
from sutler.nats.api.user import NatsUser
from sutler.nats.auth import reasons
from sutler.nats.auth.servers.settings import AuthSettings
from sutler.nats.auth.user import deletion, preview, reconnects, status
from sutler.nats.auth.user.apply import apply, revoke
from sutler.nats.auth.user.observe import UserContext, observe, with_signing_key
from sutler.nats.auth.user.plan import plan_user
from sutler.nats.auth.views import AUTH_RBAC
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, NotReady, Ready
from sutler.runtime.reasons import CommonReason


class UserController(Controller[NatsUser]):
    kind = NatsUser
    rbac = (*AUTH_RBAC, *ROTATION_RBAC)
    reports = reasons.USER
    settings = (AuthSettings,)
    finalizer = labels.USER_FINALIZER

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, NatsUser, _lifetimes)

    async def reconcile(self, ctx: UserContext) -> Ready:
        try:
            grants.require(ctx, ctx.obj.account_kind, ctx.obj.account)
        except grants.NotPermitted:
            if not deletion.awaits_grant(ctx):
                await deletion.withdraw(ctx)
            raise
        snapshot = await observe(ctx)
        status.report_account(ctx, snapshot.account)
        plan = plan_user(snapshot, ctx.now)
        if plan.issue:
            snapshot = await with_signing_key(ctx, snapshot)
            plan = plan_user(snapshot, ctx.now) if snapshot.blocked else plan
        try:
            token = await apply(ctx, snapshot, plan)
        except (NotReady, ApiError) as error:
            if plan.issue and plan.revoke_by and not isinstance(error, Conflict):
                # The new creds could not be stored. The old ones must end all the same.
                snapshot = replace(
                    await observe(ctx), blocked=Failed(CommonReason.RECONCILE_ERROR, str(error))
                )
                await revoke(ctx, snapshot, plan_user(snapshot, ctx.now))
            raise
        await reconnects.prompt(ctx, snapshot.account.operator, token.account)
        if plan.failure:
            raise plan.failure
        return status.ready(ctx, token)

    async def finalize(self, ctx: UserContext) -> None:
        await deletion.finalize(ctx)

    async def abandon(self, ctx: UserContext) -> None:
        await deletion.abandon(ctx)

    @classmethod
    def preview(cls, before: NatsUser | None, after: NatsUser, related: Related) -> Iterable[Effect]:
        return preview.effects(before, after, related.now)


def _lifetimes(user: NatsUser) -> Iterable[Lifetime]:
    yield from in_status(user)
    if user.status.jwt and user.status.signed_at:  # the client holds the key
        yield Lifetime("user-jwt", user.status.signed_at)
