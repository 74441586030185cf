"""Sets a QdrantAccessKey's status fields and conditions."""

from collections.abc import Sequence

from sutler.qdrant import irrevocable
from sutler.qdrant.access import claims
from sutler.qdrant.access.point_writer import SweepFailure
from sutler.qdrant.access.reasons import KeyCondition, KeyEvent, KeyReason
from sutler.qdrant.api.access_key import REVOCABLE, TOKEN, QdrantAccessKey, TokenRef
from sutler.qdrant.protocol import tokens
from sutler.qdrant.records import Record
from sutler.runtime.context import Context
from sutler.runtime.controls import parse_bool
from sutler.runtime.outcome import NotReady, Ready, Waiting


def report_warnings(
    ctx: Context[QdrantAccessKey], rotation_refusal: str | None, failure: SweepFailure | None
) -> None:
    if parse_bool(ctx.obj.metadata.annotations.get(REVOCABLE)) is None:
        message = f'{REVOCABLE} is ignored; write "true" or "false"'
        ctx.event(KeyEvent.INVALID_ANNOTATION, message, warning=True)
    if rotation_refusal:
        if not ctx.obj.status.holds(KeyCondition.ROTATION_REFUSED):
            ctx.event(KeyEvent.ROTATION_REFUSED, rotation_refusal, warning=True)
        ctx.condition(KeyCondition.ROTATION_REFUSED, True, KeyReason.NO_TTL, rotation_refusal)
    else:
        ctx.drop_condition(KeyCondition.ROTATION_REFUSED)
    if failure:
        message = f"Sutler can neither revoke nor repair tokens on {ctx.obj.cluster}: {failure.message}"
        ctx.condition(KeyCondition.TOKENS_UNCHECKED, True, KeyReason.CHECK_FAILING, message)
    else:
        ctx.drop_condition(KeyCondition.TOKENS_UNCHECKED)


def report_token(
    ctx: Context[QdrantAccessKey],
    times: claims.Timeline,
    api_key: bytes,
    earlier: Sequence[irrevocable.Token],
) -> str:
    """Returns the scope that `sutler credentials` shows."""
    status, scope = ctx.status, claims.scope(ctx.obj.spec)
    status.secret_ref = TokenRef(name=ctx.obj.secret_name, key=TOKEN)
    status.issued_at, status.expires_at, status.renew_at = times.issued_at, times.expires_at, times.renew_at
    status.key_fingerprint = tokens.fingerprint(api_key)
    if not earlier:
        ctx.drop_condition(KeyCondition.IRREVOCABLE_TOKENS)
        return scope
    message = f"an earlier token cannot be revoked, and works {irrevocable.describe_end(earlier)}"
    ctx.condition(KeyCondition.IRREVOCABLE_TOKENS, True, KeyReason.EARLIER_TOKENS_WORK, message)
    if last := irrevocable.last_expiry(earlier):
        ctx.wake_at(last)
    return f"{scope} (an earlier token cannot be revoked, and still works)"


def report_withdrawal(ctx: Context[QdrantAccessKey], error: NotReady | None) -> None:
    """`error` is why Qdrant may still accept one of the key's tokens."""
    if error:
        ctx.condition(KeyCondition.TOKENS_UNCHECKED, True, error.reason, f"not yet revoked: {error.message}")
    else:
        ctx.drop_condition(KeyCondition.TOKENS_UNCHECKED)
    status = ctx.status
    status.secret_ref = status.credential = status.key_fingerprint = None
    status.issued_at = status.expires_at = status.renew_at = None


def readiness(
    ctx: Context[QdrantAccessKey], token_id: str | None, record: Record, failure: SweepFailure | None
) -> Ready:
    if failure and token_id in failure.missing:
        message = f"Qdrant refuses the token, and Sutler cannot put its point back: {failure.message}"
        raise Waiting(KeyReason.POINT_MISSING, message)
    later = "" if record.ids == set(ctx.status.token_ids or ()) else ", and works once Qdrant is up"
    return Ready(KeyReason.TOKEN_ISSUED, f"the token is in Secret {ctx.obj.secret_name}{later}")
