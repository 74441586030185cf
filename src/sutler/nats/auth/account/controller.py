"""The controllers of NatsAccount and NatsSystemAccount."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, ClassVar

from sutler.credentials.metrics import Lifetime, export_lifetimes
from sutler.nats import grants
from sutler.nats.api.account import (
    ACCOUNT_FINALIZER,
    AnyAccount,
    NatsAccount,
    NatsAccountStatus,
    NatsSystemAccount,
)
from sutler.nats.api.operator import NatsOperator
from sutler.nats.api.user import NatsUser
from sutler.nats.auth import preview, views
from sutler.nats.auth.account import dependants, key_ownership
from sutler.nats.auth.account.key_ownership import AccountBinding, AccountContext
from sutler.nats.auth.account.publication import Publication, report_blocked
from sutler.nats.auth.servers.operator_servers import SystemConnections
from sutler.nats.auth.servers.settings import AuthSettings
from sutler.nats.connection.pool import POOL_RBAC
from sutler.nats.declared import DECLARED_RBAC
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import NotReady, Ready, Waiting
from sutler.runtime.rbac import OWNS_SECRETS, RbacRule, reads

AUTH_RBAC = (
    *POOL_RBAC,
    OWNS_SECRETS,
    *map(reads, (NatsOperator, NatsAccount, NatsSystemAccount, NatsUser)),
)


class _AccountController(Controller[AnyAccount]):
    rbac: ClassVar[tuple[RbacRule, ...]] = AUTH_RBAC
    settings = (AuthSettings,)

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, self.kind, _lifetimes)

    async def reconcile(self, ctx: AccountContext) -> Ready:
        fault = None
        try:
            publication = await self._as_asked(ctx)
        except NotReady as error:
            fault, publication = error, await self._as_before(ctx, error)
        await publication.publish()
        if isinstance(fault, grants.NotPermitted):
            grants.refuse(ctx, fault)
        if fault := fault or next(iter(publication.faults), None):
            raise fault
        if ctx.status.holds("Distributed"):
            return Ready("Distributed", "every server holds the account's JWT")
        return Ready("Signed", "the JWT is signed; the condition Distributed says why servers lack it")

    async def _as_asked(self, ctx: AccountContext) -> Publication:
        binding = await key_ownership.acquire(ctx)
        publication = await self._prepared(ctx, binding)
        if (former := views.operator_of(ctx.obj)) != binding.root.key and isinstance(ctx.obj, NatsAccount):
            await key_ownership.release(ctx, former)
        return publication

    async def _as_before(self, ctx: AccountContext, fault: NotReady) -> Publication:
        """A bad edit must not let the account lapse. Raises `fault` if there is nothing to go on with."""
        try:
            if binding := await key_ownership.reuse(ctx):
                return await self._prepared(ctx, binding)
            cause = fault
        except NotReady as error:
            cause = error
        await self._stand_down(ctx, cause)
        raise fault

    async def _prepared(self, ctx: AccountContext, binding: AccountBinding) -> Publication:
        publication = Publication(
            ctx, binding, await self.env.shared(SystemConnections).of(ctx, binding.root)
        )
        await publication.prepare()
        return publication

    async def _stand_down(self, ctx: AccountContext, cause: NotReady) -> None:
        status, operator = ctx.status, views.operator_of(ctx.obj)
        if cause.reason == "ReferenceNotPermitted" and isinstance(status, NatsAccountStatus):
            status.signer = None
            if await key_ownership.awaits_grant(ctx, operator):
                return
            if await key_ownership.release(ctx, operator):
                status.jwt = status.jwt_hash = status.distribution = None
                status.imports = []
                ctx.drop_condition("Distributed")
        elif cause.reason in ("ReferenceNotFound", "ReferenceNotPermitted", "NotReferenced"):
            await key_ownership.suspend(ctx, operator)
            status.signer = None
        elif cause.reason in ("PublicKeyInUse", "AdoptionNotPermitted"):
            status.signer = status.jwt = status.jwt_hash = None
        if status.condition("Distributed"):
            ctx.condition("Distributed", None, "Unobserved", cause.message)
        if cause.reason == "ReferenceNotFound":
            ctx.drop_condition("ReferencesResolved")
        report_blocked(ctx, views.token_in(status.jwt), cause)

    @classmethod
    def preview(cls, before: AnyAccount | None, after: AnyAccount, related: Related) -> Iterable[Effect]:
        return preview.of_account(before, after)


class AccountController(_AccountController):
    kind = NatsAccount
    rbac = (*AUTH_RBAC, *DECLARED_RBAC)
    finalizer = ACCOUNT_FINALIZER

    async def finalize(self, ctx: AccountContext) -> None:
        operator = views.operator_of(ctx.obj)
        if not self.env.cache.covers(operator.namespace):
            return
        await self._await_streams(ctx)
        ctx.status.signer = None
        if not await key_ownership.release(ctx, operator):
            raise Waiting("Deleting", f"NatsOperator {operator} has yet to list it in status.deletedAccounts")

    async def abandon(self, ctx: AccountContext) -> None:
        with suppress(NotReady):  # a record that cannot be read must not block the way out
            await key_ownership.abandon(ctx, views.operator_of(ctx.obj))

    async def _await_streams(self, ctx: AccountContext) -> None:
        """Meanwhile the account stays in service, so it is renewed and revokes as ever."""
        declared = dependants.of(ctx)
        if not declared:
            return
        try:
            binding = await key_ownership.reuse(ctx)
        except NotReady as fault:
            if fault.reason in ("ReferenceNotPermitted", "ReferenceNotFound"):
                return
            raise
        if binding:
            await (await self._prepared(ctx, binding)).publish()
            raise dependants.waiting_for(declared)


class SystemAccountController(_AccountController):
    kind = NatsSystemAccount


def _lifetimes(account: Any) -> Iterable[Lifetime]:
    if token := views.token_in(account.status.jwt):
        expires = datetime.fromtimestamp(token.expires_at, UTC) if token.expires_at else None
        yield Lifetime("account-jwt", datetime.fromtimestamp(token.issued_at, UTC), expires)
