"""Writes a key's token: first its record, then its point, then its Secret."""

from datetime import timedelta

from sutler.credentials.ledger import Ledger
from sutler.credentials.rotation import Cause, RotationPlan
from sutler.credentials.secret_writer import SecretWriter
from sutler.qdrant import records
from sutler.qdrant.access import decide, revocation
from sutler.qdrant.access.decide import Action, Held, Timeline
from sutler.qdrant.access.signer import Signer
from sutler.qdrant.api.access_key import TOKEN, URL, QdrantAccessKey, TokenRef
from sutler.qdrant.protocol import tokens
from sutler.qdrant.records import Record
from sutler.runtime.context import Context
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
    if action is Action.REPLACE:
        record = record.with_next() if obj.revocable else record
        id_ = record.next if obj.revocable else None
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
    await _store(ctx, signer, key, plan, writer, times, id_)
    record = Record(record.ids).keeping({id_, *(each.id for each in plan.ledger.retired)})
    await records.write(ctx, record)
    if trouble:
        raise trouble
    return record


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
    )


async def _store(
    ctx: Pass,
    signer: Signer,
    key: bytes,
    plan: RotationPlan,
    writer: SecretWriter,
    times: Timeline,
    id_: str | None,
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
    writer.report(
        plan,
        scope=decide.scope(spec),
        expires_at=times.expires_at,
        renews_at=times.renew_at,
        revocable=id_ is not None,
    )
