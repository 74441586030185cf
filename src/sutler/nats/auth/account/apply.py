"""Signs an account's JWT as planned, saves it in the record, pushes it to the servers, and reads it back."""

from collections.abc import Sequence
from dataclasses import replace

from sutler.nats.api.account import NatsAccountStatus
from sutler.nats.auth import records, user_records
from sutler.nats.auth.account import signing, status, storage
from sutler.nats.auth.account.delivery import Delivery
from sutler.nats.auth.account.key_ownership import AccountBinding, AccountContext
from sutler.nats.auth.account.observe import AccountSnapshot
from sutler.nats.auth.account.plan import AccountPlan
from sutler.nats.auth.reasons import AccountCondition, SigningReason
from sutler.nats.protocol import claims
from sutler.nats.protocol.nkeys import KeyPair
from sutler.runtime.outcome import NotReady


async def apply(
    ctx: AccountContext,
    binding: AccountBinding,
    delivery: Delivery,
    snapshot: AccountSnapshot,
    plan: AccountPlan,
    operator_key: KeyPair,
) -> Sequence[NotReady]:
    """Returns the failures: the plan's, then the servers'."""
    status.report_plan(ctx, snapshot, plan)
    if binding.keys:
        status.report_identity(ctx, binding.keys, binding.operator)
    record = plan.record
    if plan.sign:
        record = signing.signed(record, plan.sign, operator_key, snapshot.server_jwts, ctx.now.timestamp())
    failures = await save_and_push(ctx, replace(binding, record=record), delivery, None)
    assert record.token
    if isinstance(ctx.status, NatsAccountStatus) and record.proven:
        ctx.status.closed_jwt = signing.closed_in_advance(record.token, operator_key).text
    revoked = claims.revocations(record.token)
    await user_records.remove(ctx, (each for each in snapshot.orphans if each.record.covered_by(revoked)))
    return [*plan.failures, *failures]


async def save_and_push(
    ctx: AccountContext, binding: AccountBinding, delivery: Delivery, blocked: NotReady | None
) -> Sequence[NotReady]:
    """`blocked` is why the JWT could not be signed anew. The last one then never replaces a newer one."""
    record = await records.write(ctx, binding.operator.key, binding.record)
    assert record.token
    others = delivery.others(record.token)
    if blocked and (binding.incomplete or any(each.issued_at >= record.token.issued_at for each in others)):
        message = f"the JWT is held back: {blocked.message}"
        ctx.condition(AccountCondition.DISTRIBUTED, False, SigningReason.SERVERS_BEHIND, message)
    else:
        blocked = await delivery.deliver(record.token, binding.incomplete or not record.proven) or blocked
    status.report_renewal(ctx, min(others, key=lambda token: token.issued_at, default=record.token), blocked)
    refused = await storage.report(ctx, delivery.servers, record.token)
    status.report_jwt(ctx, record, binding.keys, delivery.servers.configured)
    return [failure for failure in (blocked, refused) if failure]
