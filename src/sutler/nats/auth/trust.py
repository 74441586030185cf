"""The controllers of the trust kinds. They copy what a reference names, and check what is given by value."""

from sutler.nats import grants
from sutler.nats.api.account import NatsAccount
from sutler.nats.api.operator import NatsOperator
from sutler.nats.api.trust import NatsAccountTrust, NatsOperatorTrust, Roots, TrustedAccount
from sutler.nats.auth import reasons, views
from sutler.nats.auth.failures import NotSigned
from sutler.nats.auth.reasons import KeyReason, TrustReason
from sutler.nats.grants import GrantCondition
from sutler.nats.protocol import claims, jwt, nkeys
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller
from sutler.runtime.outcome import Ready, Stalled
from sutler.runtime.rbac import reads


class OperatorTrustController(Controller[NatsOperatorTrust]):
    kind = NatsOperatorTrust
    reports = reasons.OPERATOR_TRUST
    rbac = (reads(NatsOperator), grants.READS_GRANTS)
    keeps_first_uid = False

    async def reconcile(self, ctx: Context[NatsOperatorTrust]) -> Ready:
        spec, status = ctx.obj.spec, ctx.status
        status.operator_jwt = status.system_account_jwt = None
        if spec.operator_ref is None:
            ctx.drop_condition(GrantCondition.REFERENCES_RESOLVED)
            _check_roots(spec.operator_jwt or "", spec.system_account_jwt or "")
            return Ready(TrustReason.VALID, "the two JWTs belong together")
        key = spec.operator_ref.key(ctx.obj.namespace)
        grants.require(ctx, NatsOperator, key)
        roots = views.resolve(ctx, NatsOperator, _roots, key)
        if not all(roots):
            raise NotSigned(NatsOperator, key)
        status.operator_jwt, status.system_account_jwt = roots
        return Ready(TrustReason.MIRRORED, f"status holds the JWTs of NatsOperator {key}")


class AccountTrustController(Controller[NatsAccountTrust]):
    kind = NatsAccountTrust
    reports = reasons.ACCOUNT_TRUST
    rbac = (reads(NatsAccount), grants.READS_GRANTS)
    keeps_first_uid = False

    async def reconcile(self, ctx: Context[NatsAccountTrust]) -> Ready:
        spec, status = ctx.obj.spec, ctx.status
        status.public_key = status.jwt = None
        if spec.account_ref is None:
            ctx.drop_condition(GrantCondition.REFERENCES_RESOLVED)
            _check_account((spec.public_key or "").strip(), spec.jwt)
            return Ready(TrustReason.VALID, "the account is well-formed")
        key = spec.account_ref.key(ctx.obj.namespace)
        grants.require(ctx, NatsAccount, key)
        account = views.resolve(ctx, NatsAccount, _account, key)
        if not all(account):
            raise NotSigned(NatsAccount, key)
        status.public_key, status.jwt = account
        return Ready(TrustReason.MIRRORED, f"status holds the key and JWT of NatsAccount {key}")


def _roots(operator: NatsOperator) -> Roots:
    system = operator.status.system_account
    return Roots(operator.status.jwt or "", (system.jwt if system else None) or "")


def _account(account: NatsAccount) -> TrustedAccount:
    return TrustedAccount(account.status.public_key or "", account.status.jwt)


def _decoded(text: str, type_: str, field: str) -> jwt.Token:
    try:
        return jwt.decode(text, type_)
    except jwt.InvalidJWT as error:
        raise Stalled(KeyReason.INVALID_JWT, f"spec.{field} is unusable: {error}") from None


def _check_roots(operator_jwt: str, system_account_jwt: str) -> None:
    operator = _decoded(operator_jwt, "operator", "operatorJWT")
    system = _decoded(system_account_jwt, "account", "systemAccountJWT")
    if system.issuer not in (operator.subject, *claims.signing_keys(operator)):
        raise Stalled(
            KeyReason.INVALID_JWT, "spec.systemAccountJWT is not signed by a key of spec.operatorJWT"
        )
    if operator.nats.get("system_account") not in (None, system.subject):
        raise Stalled(
            KeyReason.INVALID_JWT, "spec.operatorJWT names another system account than spec.systemAccountJWT"
        )


def _check_account(public_key: str, text: str | None) -> None:
    try:
        nkeys.check_public_key(public_key, nkeys.Role.ACCOUNT)
    except nkeys.InvalidKey as error:
        raise Stalled(KeyReason.INVALID_KEYS, f"spec.publicKey is unusable: {error}") from None
    if text and _decoded(text, "account", "jwt").subject != public_key:
        raise Stalled(KeyReason.INVALID_JWT, "spec.jwt is of another account than spec.publicKey")
