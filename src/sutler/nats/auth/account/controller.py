"""The controllers of NatsAccount and NatsSystemAccount."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, ClassVar, NamedTuple

from sutler.credentials.metrics import Lifetime, export_lifetimes
from sutler.nats import grants, labels
from sutler.nats.api.account import AnyAccount, NatsAccount, NatsAccountStatus, NatsSystemAccount
from sutler.nats.auth import reasons, views
from sutler.nats.auth.account import closing, dependants, key_ownership, preview
from sutler.nats.auth.account.apply import apply, save_and_push
from sutler.nats.auth.account.delivery import Delivery
from sutler.nats.auth.account.key_ownership import AccountBinding, AccountContext
from sutler.nats.auth.account.observe import observe
from sutler.nats.auth.account.plan import plan_account, plan_recovery
from sutler.nats.auth.account.status import report_renewal
from sutler.nats.auth.failures import AdoptionNotPermitted, KeyInUse, NotFound, NotReferenced, StreamsRemain
from sutler.nats.auth.keys import read_signer
from sutler.nats.auth.reasons import (
    AccountCondition,
    AccountDeletionReason,
    AccountReason,
    KeyReason,
    SigningCondition,
    SigningReason,
)
from sutler.nats.auth.servers.operator_servers import RECHECK_SECONDS, SystemConnections
from sutler.nats.auth.servers.settings import AuthSettings
from sutler.nats.declared import DECLARED_RBAC
from sutler.nats.protocol.nkeys import Role
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import NotReady, Ready, Waiting
from sutler.runtime.rbac import RbacRule


class _Checked(NamedTuple):
    """An account that has been compared with what the servers hold, and may be signed."""

    binding: AccountBinding
    delivery: Delivery


class _AccountController(Controller[AnyAccount]):
    rbac: ClassVar[tuple[RbacRule, ...]] = views.AUTH_RBAC
    settings = (AuthSettings,)

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, self.kind, _lifetimes)

    async def reconcile(self, ctx: AccountContext) -> Ready:
        failure = None
        try:
            checked = await _check_servers(ctx, await key_ownership.acquire(ctx))
            former = views.operator_of(ctx.obj)
            if former != checked.binding.operator.key and isinstance(ctx.obj, NatsAccount):
                await key_ownership.release(ctx, former)
        except NotReady as error:
            failure, checked = error, await _as_last_signed(ctx, error)
        failures = await _publish(ctx, *checked)
        if isinstance(failure, grants.NotPermitted):
            grants.refuse(ctx, failure)
        if failure := failure or next(iter(failures), None):
            raise failure
        if ctx.status.holds(AccountCondition.DISTRIBUTED):
            return Ready(AccountReason.DISTRIBUTED, "every server holds the account's JWT")
        return Ready(
            KeyReason.SIGNED, "the JWT is signed; the condition Distributed says why servers lack it"
        )

    @classmethod
    def preview(cls, before: AnyAccount | None, after: AnyAccount, related: Related) -> Iterable[Effect]:
        return preview.effects(before, after, related.now)


class AccountController(_AccountController):
    kind = NatsAccount
    rbac = (*views.AUTH_RBAC, *DECLARED_RBAC)
    reports = reasons.ACCOUNT
    finalizer = labels.ACCOUNT_FINALIZER

    async def finalize(self, ctx: AccountContext) -> None:
        operator = views.operator_of(ctx.obj)
        if not self.env.cache.covers(operator.namespace):
            return
        if declared := dependants.of(ctx):  # meanwhile the account is renewed, and revokes, as usual
            try:
                binding = await key_ownership.reuse(ctx)
            except grants.NotPermitted:
                binding = None
            except NotFound:  # nothing can sign it, but the servers still serve it
                raise dependants.waiting_for(declared) from None
            if binding:
                await _publish(ctx, *await _check_servers(ctx, binding))
                raise dependants.waiting_for(declared)
        ctx.status.signer = None
        if not await key_ownership.release(ctx, operator):
            message = f"NatsOperator {operator} has yet to list it in status.deletedAccounts"
            raise Waiting(AccountDeletionReason.DELETING, message)
        await closing.close_without_operator(ctx, operator)

    async def abandon(self, ctx: AccountContext) -> None:
        with suppress(NotReady):  # a record that cannot be read must not block the deletion
            await key_ownership.abandon(ctx, views.operator_of(ctx.obj))


class SystemAccountController(_AccountController):
    kind = NatsSystemAccount
    reports = reasons.SYSTEM_ACCOUNT


async def _publish(ctx: AccountContext, binding: AccountBinding, delivery: Delivery) -> Sequence[NotReady]:
    """Observes, plans and applies. If nothing can be signed, the last JWT stays on the servers."""
    operator, record = binding.operator, binding.record
    assert operator.signer
    try:
        key = await read_signer(ctx, operator.signer, Role.OPERATOR, operator.key.namespace)
        for may_wait in (True, False):
            snapshot = await observe(ctx, binding, delivery, key)
            ctx.now = ctx.env.clock.now()
            plan = plan_account(snapshot, ctx.now)
            if not (plan.wait and may_wait):
                break
            await ctx.env.clock.sleep(plan.wait)
            await delivery.look_up()
    except NotReady as blocked:
        if record.token is None or record.header.state != "Active":
            raise
        return await save_and_push(ctx, binding, delivery, blocked)
    if any(isinstance(failure, StreamsRemain) for failure in plan.failures):
        ctx.wake_after(ctx.env.settings(AuthSettings).jwt_check_period.seconds)
    return await apply(ctx, binding, delivery, snapshot, plan, key)


async def _check_servers(ctx: AccountContext, binding: AccountBinding) -> _Checked:
    """Asks the servers which JWT they hold. Raises if the account must not be signed."""
    record, servers = binding.record, await ctx.env.shared(SystemConnections).of(ctx, binding.operator)
    delivery = Delivery(ctx, servers, record.account)
    await delivery.look_up()
    all_answered = delivery.complete if servers.configured else None
    binding = plan_recovery(ctx.obj, binding, delivery.others(record.token), all_answered, ctx.now)
    if binding.incomplete and all_answered is False:
        message = "not every server has said which users it revokes, so the JWT is held back"
        spread = ctx.obj.status.distribution
        ctx.condition(SigningCondition.REVOCATIONS_UNRECOVERED, True, SigningReason.UNREACHABLE, message)
        if not (record.token or record.revocations) and spread and (spread.last_push_time or spread.current):
            raise Waiting(AccountReason.RECOVERING_REVOCATIONS, message, recheck=RECHECK_SECONDS)
    else:
        ctx.drop_condition(SigningCondition.REVOCATIONS_UNRECOVERED)
    return _Checked(binding, delivery)


async def _as_last_signed(ctx: AccountContext, failure: NotReady) -> _Checked:
    """A bad edit must not let the account expire. Raises `failure` if there is no JWT to go on with."""
    try:
        if binding := await key_ownership.reuse(ctx):
            return await _check_servers(ctx, binding)
        cause = failure
    except NotReady as error:
        cause = error
    await _take_out_of_service(ctx, cause)
    raise failure


async def _take_out_of_service(ctx: AccountContext, cause: NotReady) -> None:
    status, operator = ctx.status, views.operator_of(ctx.obj)
    if isinstance(cause, grants.NotPermitted) and isinstance(status, NatsAccountStatus):
        status.signer = None
        if await key_ownership.awaits_grant(ctx, operator):
            return
        if await key_ownership.release(ctx, operator):
            status.jwt = status.jwt_hash = status.distribution = None
            status.imports = []
            ctx.drop_condition(AccountCondition.DISTRIBUTED)
    elif isinstance(cause, NotFound | grants.NotPermitted | NotReferenced):
        await key_ownership.suspend(ctx, operator)
        status.signer = None
    elif isinstance(cause, KeyInUse | AdoptionNotPermitted):
        status.signer = status.jwt = status.jwt_hash = None
    if status.condition(AccountCondition.DISTRIBUTED):
        ctx.condition(AccountCondition.DISTRIBUTED, None, AccountReason.UNOBSERVED, cause.message)
    if isinstance(cause, NotFound):
        ctx.drop_condition(grants.GrantCondition.REFERENCES_RESOLVED)
    report_renewal(ctx, views.token_in(status.jwt), cause)


def _lifetimes(account: Any) -> Iterable[Lifetime]:
    if token := views.token_in(account.status.jwt):
        expires = datetime.fromtimestamp(token.expires_at, UTC) if token.expires_at else None
        yield Lifetime("account-jwt", datetime.fromtimestamp(token.issued_at, UTC), expires)
