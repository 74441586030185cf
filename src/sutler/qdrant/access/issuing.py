"""Writes a key's token: first its record, then its point, then its Secret."""

from dataclasses import replace
from datetime import timedelta

from sutler.credentials.ledger import Ledger
from sutler.credentials.rotation import Cause, RotationPlan
from sutler.credentials.secret_writer import SecretWriter
from sutler.qdrant import irrevocable, records
from sutler.qdrant.access import decide, revocation
from sutler.qdrant.access.decide import Action, Held, Timeline
from sutler.qdrant.access.signer import ALLOW_IRREVOCABLE, Signer, accepted_keys, admits_irrevocable
from sutler.qdrant.api.access_key import REVOCABLE, TOKEN, URL, QdrantAccessKey, TokenRef
from sutler.qdrant.irrevocable import Token
from sutler.qdrant.protocol import tokens
from sutler.qdrant.records import Record
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting
from sutler.runtime.secrets import Secret

ISSUED_FOR = "sutler.dev/issued-for"
TOKEN_ID = "sutler.dev/token-id"
OPTED_OUT = "none"
"""As TOKEN_ID, tells a token that was asked to be plain from one that an earlier release issued."""

Pass = Context[QdrantAccessKey]


def token_id(secret: Secret | None) -> str | None:
    noted = secret.annotations.get(TOKEN_ID) if secret else None
    return None if noted == OPTED_OUT else noted


async def keep_token(
    ctx: Pass, signer: Signer, key: bytes, plan: RotationPlan, writer: SecretWriter, record: Record
) -> Record:
    """Raises if Qdrant could not be brought to accept the token."""
    obj = ctx.obj
    held = _held(ctx, key, await ctx.secret(obj.secret_name), record)
    requested = plan.cause in (Cause.REQUESTED, Cause.ENDED)
    action = decide.action(obj, held, ctx.now, requested=requested, due=plan.cause is not None)
    id_, times = (held.id, held.times) if held else (None, None)
    record, digest = decide.with_held(obj, held, record), decide.digest(obj.spec)
    if action is Action.REPLACE and obj.revocable:
        record = record.with_next()
        id_ = record.next
    elif action is Action.REPLACE:
        if not (admits_irrevocable(ctx, signer, obj.namespace) or record.irrevocable.renewable_for == digest):
            await records.write(ctx, record)
            raise _irrevocable_refused(obj)
        id_, expires = None, decide.timeline(obj.spec, ctx.now).expires_at
        new = Token(signed_by=tokens.fingerprint(key), expires_at=expires, issued_for=digest)
        record = replace(record, irrevocable=record.irrevocable.adding(new))
    await records.write(ctx, record)
    trouble = await revocation.confirm(ctx, signer, record.ids)
    if held and held.works(ctx.now) and plan.cause is not Cause.ENDED and action is Action.REPLACE:
        if trouble and id_ and id_ not in (ctx.status.token_ids or ()):
            if held.times.expires_at:
                ctx.wake_at(held.times.expires_at)
            raise trouble  # a token that works is not swapped for one that does not
        next_second = held.times.issued_at + timedelta(seconds=1)
        if not (id_ or held.id) and held.current and held.intact and ctx.now < next_second:
            ctx.wake_at(next_second)  # within one second, the new token would equal the old
            action = Action.KEEP
    if action is not Action.KEEP or times is None:
        times = decide.timeline(obj.spec, ctx.now)
        plan = plan.issued(previous=held.id if held and held.id != id_ else None)
    left = record.irrevocable.replacing(None if id_ else digest)
    if left.tokens:
        left = left.working(ctx.now, await accepted_keys(ctx, signer.cluster))
    await _store(ctx, signer, key, plan, writer, times, id_, left.replaced)
    record = Record(record.ids, None, left).keeping({id_, *(each.id for each in plan.ledger.retired)})
    await records.write(ctx, record)
    if trouble:
        raise trouble
    return record


def _irrevocable_refused(obj: QdrantAccessKey) -> Waiting:
    cause = "spec.valueExists" if obj.spec.value_exists else f"the annotation {REVOCABLE}"
    return Waiting(
        "IrrevocableNotAllowed",
        f"with {cause}, QdrantCluster {obj.cluster} could not revoke the token; remove it, or have the "
        f"cluster's owner add {obj.namespace} to the comma-separated annotation {ALLOW_IRREVOCABLE}",
    )


def _held(ctx: Pass, key: bytes, secret: Secret | None, record: Record) -> Held | None:
    """What the Secret holds. None if it is missing, or its token is revoked."""
    id_ = token_id(secret)
    if secret is None or (id_ and id_ not in record.ids):
        return None
    spec, ledger = ctx.obj.spec, Ledger.read(secret.annotations)
    # An issue date in the future would let whoever edits the Secret choose the expiry.
    dated = ledger is not None and ledger.issued_at <= ctx.now
    times = decide.timeline(spec, ledger.issued_at if ledger and dated else ctx.now)
    return Held(
        id_,
        times,
        current=secret.annotations.get(ISSUED_FOR) == decide.digest(spec),
        intact=dated and secret.data.get(TOKEN) == decide.token(spec, key, times, id_).encode(),
        signed=tokens.is_signed(secret.data.get(TOKEN, b""), key),
        opted_out=secret.annotations.get(TOKEN_ID) == OPTED_OUT,
        irrevocable=decide.irrevocable_token(
            secret.data.get(TOKEN, b""), key, secret.annotations.get(ISSUED_FOR)
        ),
    )


async def _store(
    ctx: Pass,
    signer: Signer,
    key: bytes,
    plan: RotationPlan,
    writer: SecretWriter,
    times: Timeline,
    id_: str | None,
    earlier: list[Token],
) -> None:
    spec, status = ctx.obj.spec, ctx.status
    noted = {ISSUED_FOR: decide.digest(spec), TOKEN_ID: id_ or (OPTED_OUT if ctx.obj.opts_out else None)}
    stored = await writer.write(
        plan,
        ctx.obj.secret_name,
        {TOKEN: decide.token(spec, key, times, id_), URL: signer.cluster.url_in(ctx.env.cluster_domain)},
        annotations=noted,
    )
    status.secret_ref = TokenRef(name=stored.key.name, key=TOKEN)
    status.issued_at, status.expires_at, status.renew_at = times.issued_at, times.expires_at, times.renew_at
    status.key_fingerprint = tokens.fingerprint(key)
    scope = decide.scope(spec)
    if earlier:
        message = f"an earlier token cannot be revoked, and works {irrevocable.describe_end(earlier)}"
        ctx.condition("IrrevocableTokens", True, "EarlierTokensWork", message)
        scope += " (an earlier token cannot be revoked, and still works)"
        if last := irrevocable.last_expiry(earlier):
            ctx.wake_at(last)
    else:
        ctx.drop_condition("IrrevocableTokens")
    writer.report(
        plan,
        scope=scope,
        expires_at=times.expires_at,
        renews_at=times.renew_at,
        revocable=id_ is not None,
    )
