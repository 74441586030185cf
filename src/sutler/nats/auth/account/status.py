"""The status and conditions of an account. Distributed is set in delivery.py, from the servers' answers."""

from datetime import UTC, datetime

from sutler.kube.model import format_time
from sutler.nats.api.account import NatsAccount, NatsAccountStatus
from sutler.nats.api.keys import Signer
from sutler.nats.auth import revocations, views
from sutler.nats.auth.account import signing
from sutler.nats.auth.account.key_ownership import AccountContext
from sutler.nats.auth.account.observe import AccountSnapshot
from sutler.nats.auth.account.plan import AccountPlan
from sutler.nats.auth.keys import KeySet
from sutler.nats.auth.reasons import (
    AccountCondition,
    AccountReason,
    KeyReason,
    ReferenceReason,
    SigningCondition,
    SigningReason,
)
from sutler.nats.auth.records import AccountRecord
from sutler.nats.auth.user_index import UserIndex
from sutler.nats.grants import GrantCondition, GrantReason
from sutler.nats.protocol import claims, jwt
from sutler.runtime.outcome import NotReady


def report_plan(ctx: AccountContext, snapshot: AccountSnapshot, plan: AccountPlan) -> None:
    status, imports = ctx.status, snapshot.imports
    if not isinstance(status, NatsAccountStatus):
        ctx.condition(GrantCondition.REFERENCES_RESOLVED, True, ReferenceReason.RESOLVED)
    else:
        status.imports = list(imports.statuses)
        failed = GrantReason.NO_GRANT if imports.lacks_grant else AccountReason.IMPORTS_UNRESOLVED
        reason = failed if imports.problems else AccountReason.ALL_IMPORTS_RESOLVED
        ctx.condition(
            GrantCondition.REFERENCES_RESOLVED, not imports.problems, reason, "; ".join(imports.problems)
        )
    if plan.near_limit:
        ctx.condition(AccountCondition.REVOCATIONS_NEAR_LIMIT, True, AccountReason.HALF_FULL, plan.near_limit)
    else:
        ctx.drop_condition(AccountCondition.REVOCATIONS_NEAR_LIMIT)
    if plan.recovered:
        status.last_recovery_time = ctx.now


def report_identity(ctx: AccountContext, keys: KeySet, operator: views.OperatorView) -> None:
    """Warns of an account that was regained by name, as the seed of its identity may be in other hands."""
    if keys.identity or ctx.obj.spec.public_key or operator.strict:
        ctx.drop_condition(AccountCondition.IDENTITY_EXPOSED)
        return
    message = (
        "the account came back without its identity seed, and any copy of that can still sign users; "
        f"turn on strict signing key usage for NatsOperator {operator.key}, or use another spec.keys.identity"
    )
    ctx.condition(AccountCondition.IDENTITY_EXPOSED, True, AccountReason.NOT_STRICT, message)


def report_renewal(ctx: AccountContext, token: jwt.Token | None, blocked: NotReady | None) -> None:
    """`token` is the JWT that servers hold, and `blocked` why no newer one can be signed or pushed."""
    if blocked and token and token.expires_at:
        end = format_time(datetime.fromtimestamp(token.expires_at, UTC))
        message = f"the account expires at {end}: {blocked.message}"
        ctx.condition(AccountCondition.RENEWAL_BLOCKED, True, blocked.reason, message)
    else:
        ctx.drop_condition(AccountCondition.RENEWAL_BLOCKED)


def report_jwt(ctx: AccountContext, record: AccountRecord, keys: KeySet | None, has_servers: bool) -> None:
    status, token = ctx.status, record.token
    assert token and record.secret
    status.signer = _signer(ctx, keys, token, has_servers) if keys else status.signer or record.signer
    status.public_key = record.account
    status.operator = f"{record.secret.key.namespace}/{record.header.operator}"
    status.jwt, status.jwt_hash = token.text, jwt.fingerprint(token.text)
    status.revocations = revocations.to_account_status(record.revocations)
    status.revocation_count = len(record.revocations) or None
    if (renewal := signing.renewal_time(record)) and renewal > ctx.now.timestamp():
        ctx.wake_at(datetime.fromtimestamp(renewal, UTC))
    if keys:
        _report_retiring(ctx, keys.retiring)


def _signer(ctx: AccountContext, keys: KeySet, token: jwt.Token, has_servers: bool) -> Signer | None:
    """The key that signs users. They move to a new one only once servers know it."""
    status = ctx.status
    if keys.wanted.public_key not in claims.signing_keys(token):
        return status.signer
    old = keys.find(status.signer.public_key) if status.signer else None
    known = status.holds(AccountCondition.DISTRIBUTED) or not has_servers
    return keys.wanted if known or old is None else old


def _report_retiring(ctx: AccountContext, retiring: frozenset[str]) -> None:
    signer, users = ctx.status.signer, UserIndex.of(ctx, ctx.obj)
    used = sorted(
        key
        for key in retiring
        if (signer and key == signer.public_key)
        or users.any_signed_by(key)
        or ctx.find(NatsAccount, views.key_of, views.account_index, views.SignedBy(key))
    )
    if used:
        message = f"users or imports are still signed by {', '.join(used)}"
        ctx.condition(SigningCondition.RETIRING_KEYS_IN_USE, True, KeyReason.IN_USE, message)
        ctx.wake_after(2)
    elif retiring:
        message = "remove the retiring keys once applications have read their new creds"
        ctx.condition(SigningCondition.RETIRING_KEYS_IN_USE, False, SigningReason.NONE_IN_USE, message)
    else:
        ctx.drop_condition(SigningCondition.RETIRING_KEYS_IN_USE)
