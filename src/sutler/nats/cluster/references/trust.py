"""Reads and checks the operator and the local accounts that a cluster trusts."""

from sutler.kube.model import Kind
from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.common import ObjectReference
from sutler.nats.api.trust import NatsAccountTrust, NatsOperatorTrust, Roots, TrustedAccount
from sutler.nats.cluster.reasons import Hold, HoldReason
from sutler.nats.cluster.render.inputs import Trust
from sutler.nats.grants import GrantReason
from sutler.nats.protocol import claims, jwt, nkeys
from sutler.runtime.context import Context

Pass = Context[NatsCluster]


def read_operator(ctx: Pass) -> Trust | None:
    if not (auth := ctx.obj.spec.auth):
        return None
    key = granted(ctx, NatsOperatorTrust, auth.trust_ref)
    roots = ctx.view(NatsOperatorTrust, _roots, key.name, key.namespace)
    if roots is None:
        raise Hold(HoldReason.TRUST_NOT_FOUND, f"NatsOperatorTrust {key} does not exist; create it")
    if not all(roots):
        raise Hold(
            HoldReason.TRUST_NOT_READY, f"NatsOperatorTrust {key} has no JWTs yet; its conditions say why"
        )
    try:
        return checked_operator(roots)
    except jwt.InvalidJWT as error:
        raise Hold(HoldReason.TRUST_INVALID, f"correct NatsOperatorTrust {key}: {error}") from None


def read_account(ctx: Pass, reference: ObjectReference, trust: Trust) -> TrustedAccount:
    key = granted(ctx, NatsAccountTrust, reference)
    account = ctx.view(NatsAccountTrust, _account, key.name, key.namespace)
    if account is None:
        raise Hold(HoldReason.LEAF_REMOTE_NOT_FOUND, f"NatsAccountTrust {key} does not exist; create it")
    if not account.public_key:
        raise Hold(
            HoldReason.LEAF_REMOTE_NOT_READY, f"NatsAccountTrust {key} has no key yet; its conditions say why"
        )
    try:
        return checked_account(account, trust)
    except (jwt.InvalidJWT, nkeys.InvalidKey) as error:
        raise Hold(HoldReason.LEAF_REMOTE_INVALID, f"correct NatsAccountTrust {key}: {error}") from None


def granted(ctx: Pass, target: type[Kind], reference: ObjectReference) -> Key:
    home = ctx.obj.namespace
    key = reference.key(home)
    if not grants.permitted(ctx, NatsCluster, home, target, key):
        raise Hold(GrantReason.NO_GRANT, grants.NotPermitted(NatsCluster, home, target, key).message)
    return key


def checked_operator(roots: Roots) -> Trust:
    operator = jwt.decode(roots.operator_jwt, "operator")
    system = jwt.decode(roots.system_account_jwt, "account")
    signers = frozenset({operator.subject, *claims.signing_keys(operator)})
    if system.issuer not in signers:
        raise jwt.InvalidJWT("the system account is not signed by a key of the operator")
    if operator.nats.get("system_account") not in (None, "", system.subject):
        raise jwt.InvalidJWT("the operator names another system account")
    return Trust(operator.text, system.subject, system.text, signers)


def checked_account(account: TrustedAccount, trust: Trust) -> TrustedAccount:
    public_key = account.public_key.strip()
    nkeys.check_public_key(public_key, nkeys.Role.ACCOUNT)
    if not account.jwt:
        return TrustedAccount(public_key, None)
    token = jwt.decode(account.jwt, "account")
    if token.subject != public_key:
        raise jwt.InvalidJWT("its JWT is of another account than its key")
    if token.issuer not in trust.signers:
        raise jwt.InvalidJWT("its JWT is not signed by the operator that this cluster trusts")
    return TrustedAccount(public_key, token.text)


def _roots(trust: NatsOperatorTrust) -> Roots:
    return trust.roots or Roots("", "")


def _account(trust: NatsAccountTrust) -> TrustedAccount:
    return trust.account or TrustedAccount("", None)
