"""The controller of NatsOperator."""

from collections.abc import Iterator
from dataclasses import dataclass

from sutler.kube.resource import Key
from sutler.nats import grants, labels
from sutler.nats.api.account import NatsAccount, NatsSystemAccount
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.operator import NatsOperator, SystemAccount
from sutler.nats.auth import reasons, views
from sutler.nats.auth.failures import KeyInUse, NotSigned
from sutler.nats.auth.keys import KeySet, keys_by_name, load_keys
from sutler.nats.auth.operator import plan
from sutler.nats.auth.operator.ended_accounts import OperatorContext, end_accounts
from sutler.nats.auth.reasons import (
    KeyReason,
    OperatorCondition,
    OperatorReason,
    SigningCondition,
    SigningReason,
)
from sutler.nats.auth.servers.logins import SystemLogins
from sutler.nats.auth.servers.operator_servers import SystemConnections
from sutler.nats.auth.servers.settings import AuthSettings
from sutler.nats.connection.logins import LOGIN_RBAC
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.outcome import NotReady, Ready, Stalled, Waiting


@dataclass(frozen=True)
class _SystemAccountView:
    operator: Key
    public_key: str | None
    jwt: str | None
    unrecovered: str | None


class OperatorController(Controller[NatsOperator]):
    kind = NatsOperator
    rbac = (*views.AUTH_RBAC, *LOGIN_RBAC)
    reports = reasons.OPERATOR
    settings = (AuthSettings,)

    async def reconcile(self, ctx: OperatorContext) -> Ready:
        try:
            await _sign(ctx)
        except NotReady:
            await end_accounts(ctx)
            raise
        await self.env.shared(SystemLogins).keep(ctx, await end_accounts(ctx))
        for connection in ctx.obj.spec.system_connections:
            grants.require(ctx, NatsConnection, connection.key(ctx.obj.namespace))
        return Ready(KeyReason.SIGNED, "the JWTs of the operator and its system account are signed")

    async def while_leading(self) -> None:
        self.env.shared(SystemLogins)  # it removes those that are no longer needed

    @classmethod
    def preview(cls, before: NatsOperator | None, after: NatsOperator, related: Related) -> Iterator[Effect]:
        if before is None:
            return
        try:
            old, new = keys_by_name(before), keys_by_name(after)
        except Stalled:
            return
        after = after.model_copy(update={"status": before.status})
        signed = [
            (spec.jwt, spec.keys and spec.keys.identity, plan.operator_claims(each, "", keys, str(system)))
            for each, spec, keys in ((before, before.spec, old), (after, after.spec, new))
            for system in [spec.system_account_ref.key(each.namespace)]
        ]
        if signed[0] != signed[1]:
            yield Effect("changes the operator JWT: every server that trusts it must restart")
        if old.wanted != new.wanted:
            yield Effect("signs every account again, once the servers trust the new key")


async def _sign(ctx: OperatorContext) -> None:
    operator, status = ctx.obj, ctx.status
    keys = await load_keys(ctx, offline=bool(operator.spec.jwt))
    status.seed_secrets = plan.seed_secrets(operator)
    reference = operator.spec.system_account_ref.key(operator.namespace)
    system, system_key = _system_account(ctx, reference)
    token = plan.plan_jwt(ctx.obj, keys, system_key, ctx.now)
    if keys.identity and ctx.obj.metadata.annotations.get(labels.OPERATOR_JWT) != token.text:
        # A restore drops status, and signing again would restart every server.
        await ctx.patch({"metadata": {"annotations": {labels.OPERATOR_JWT: token.text}}})
    servers = await ctx.env.shared(SystemConnections).of(ctx, views.operator_view(operator), system_key)

    status.public_key, status.jwt, status.signing_keys = token.subject, token.text, list(keys.listed)
    trusted = list(filter(servers.trusts, keys.listed))
    status.signer, untrusted = plan.plan_signer(keys, token, status.signer, trusted, servers.all_reachable)
    if untrusted:
        key = keys.wanted.public_key
        message = f"not every server is known to trust {key}; restart them with the JWT in status.jwt"
        ctx.condition(OperatorCondition.SIGNING_KEY_UNTRUSTED, True, untrusted, message)
    else:
        ctx.drop_condition(OperatorCondition.SIGNING_KEY_UNTRUSTED)
    last = status.system_account
    kept = last.jwt if last and last.public_key == system_key else None
    status.system_account = SystemAccount(name=reference.name, public_key=system_key, jwt=system.jwt or kept)
    _report_retiring(ctx, keys, status.system_account.jwt)
    if system.unrecovered:
        ctx.condition(
            SigningCondition.REVOCATIONS_UNRECOVERED, True, SigningReason.UNREACHABLE, system.unrecovered
        )
    else:
        ctx.drop_condition(SigningCondition.REVOCATIONS_UNRECOVERED)
    if status.system_account.jwt is None:
        raise NotSigned(NatsSystemAccount, reference)


def _system_account(ctx: OperatorContext, key: Key) -> tuple[_SystemAccountView, str]:
    grants.require(ctx, NatsSystemAccount, key)
    system = views.resolve(ctx, NatsSystemAccount, _system_account_view, key)
    if system.operator != ctx.obj.key:
        message = f"NatsSystemAccount {key} names {system.operator} in its operatorRef"
        raise Waiting(OperatorReason.OPERATOR_MISMATCH, message)
    if system.public_key is None:
        raise NotSigned(NatsSystemAccount, key)
    if others := ctx.find(
        NatsAccount, views.key_of, views.account_index, views.HasKey(ctx.obj.key, system.public_key)
    ):
        raise KeyInUse(f"NatsSystemAccount {key} has the key of NatsAccount {others[0]}")
    return system, system.public_key


def _system_account_view(account: NatsSystemAccount) -> _SystemAccountView:
    status, operator = account.status, account.spec.operator_ref.key(account.namespace)
    unrecovered = status.condition(SigningCondition.REVOCATIONS_UNRECOVERED)
    return _SystemAccountView(
        operator, status.public_key, status.jwt, unrecovered.message if unrecovered else None
    )


def _report_retiring(ctx: OperatorContext, keys: KeySet, system_jwt: str | None) -> None:
    system, condition = views.token_in(system_jwt), SigningCondition.RETIRING_KEYS_IN_USE
    for key in sorted(keys.retiring):
        signed = ctx.find(NatsAccount, views.key_of, views.account_index, views.SignedBy(key))
        if signed or (system and system.issuer == key):
            ctx.condition(condition, True, KeyReason.IN_USE, f"accounts are still signed by {key}")
            return
    ctx.condition(condition, False, SigningReason.NONE_IN_USE, "no account is signed by a retiring key")
