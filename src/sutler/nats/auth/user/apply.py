"""Carries out a UserPlan. It writes the revocations, then the user's record, then the Secret, then status."""

from collections.abc import Sequence

from sutler.credentials.ledger import LEDGER
from sutler.credentials.reasons import CredentialEvent
from sutler.credentials.secret_writer import SecretWriter
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.errors import ApiError
from sutler.nats import grants
from sutler.nats.auth import orphans, revocations, user_records, views
from sutler.nats.auth.reasons import UserEvent
from sutler.nats.auth.revocations import Revocation
from sutler.nats.auth.user.observe import KeySnapshot, UserContext, UserSnapshot
from sutler.nats.auth.user.plan import Credential, Issue, UserPlan
from sutler.nats.auth.user_records import StoredRecord, UserRecord
from sutler.nats.protocol import jwt
from sutler.nats.protocol.creds import Creds
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.runtime.outcome import NotReady


async def apply(ctx: UserContext, snapshot: UserSnapshot, plan: UserPlan) -> jwt.Token:
    """Returns the user's JWT. Raises the plan's failure if there is none to store."""
    writer = await revoke(ctx, snapshot, plan)
    credential, status = plan.credential, ctx.status
    if credential is None:
        assert plan.failure
        raise plan.failure
    token, key = _sign(snapshot, credential.token)
    record = await _save_record(ctx, snapshot, credential, token)
    if writer:
        assert key
        await _write_secret(ctx, snapshot, writer, credential, Creds(token, key), record)
    elif plan.issue:
        ctx.event(CredentialEvent.ISSUED, "signed a JWT for the client's key (status.jwt)")
    status.public_key, status.signed_by = token.subject, token.issuer
    status.jwt = None if writer else token.text
    list_revocations(ctx, snapshot, credential.revocations, max(plan.last_signed, token.issued_at))
    await user_records.remove(ctx, snapshot.inherited)
    if writer:
        user = ctx.obj
        if user.credential and user.credential.secret != user.secret_name:
            await ctx.remove(SECRET_METADATA, user.credential.secret)
        writer.report(credential.rotation, scope=f"{user.spec.account_ref.kind} {user.account}")
    return token


async def revoke(ctx: UserContext, snapshot: UserSnapshot, plan: UserPlan) -> SecretWriter | None:
    """Stores the plan's requests and its ledger. Returns the writer of the Secret, if the user has one."""
    status, rotation = ctx.status, plan.rotation
    writer = SecretWriter(ctx, snapshot.rotation) if ctx.obj.secret_name else None
    if plan.releases_key:
        status.public_key = status.jwt = None
    if plan.skipped_foreign_key:
        ctx.event(
            UserEvent.NOT_REVOKED, "the ledger names a key that is not this user's to revoke", warning=True
        )
    if plan.failure and plan.revoke_by and plan.revoke_by > ctx.now:
        ctx.wake_at(plan.revoke_by)
    if writer and rotation:
        await writer.save_ledger(rotation)
    list_revocations(ctx, snapshot, plan.revocations, plan.last_signed)
    if plan.deletes_secrets:
        await ctx.save_status()  # the Secrets may be all that knows of a key
        await delete_secrets(ctx, snapshot)
        status.credential = None
    if rotation and not writer:
        if rotation.ledger.retired != snapshot.rotation.ledger.retired:
            changed = rotation.ledger.annotations() if rotation.ledger.retired else {LEDGER: None}
            await ctx.patch({"metadata": {"annotations": changed}})
        if rotation.wake_at:
            ctx.wake_at(rotation.wake_at)
    return writer


def list_revocations(
    ctx: UserContext, snapshot: KeySnapshot, requests: Sequence[Revocation], last_signed: int
) -> None:
    """Lists the revocations in status, where the account finds them. Watches its JWT while there are any."""
    revocations.to_user_status(requests, ctx.status)
    ctx.status.signed_at = revocations.as_time(last_signed) if last_signed else None
    if requests and watch_revocations(ctx) != snapshot.revoked:
        ctx.wake_after(0)  # it changed since the snapshot, while nothing watched it


def watch_revocations(ctx: UserContext) -> views.RevocationView | None:
    """Wakes the user on each new JWT of its account, so it is only for a user that waits."""
    account = ctx.obj.account
    return ctx.view(ctx.obj.account_kind, views.revocation_view, account.name, account.namespace)


async def delete_secrets(ctx: UserContext, snapshot: KeySnapshot) -> None:
    for secret in snapshot.secrets:
        await ctx.remove(SECRET_METADATA, secret.key.name)


def _sign(snapshot: UserSnapshot, wanted: jwt.Token | Issue) -> tuple[jwt.Token, KeyPair | None]:
    """Returns the JWT, and the user's seed unless the client holds it."""
    if isinstance(wanted, jwt.Token):
        return wanted, snapshot.user_key
    key, public_key = snapshot.user_key, wanted.key
    if public_key is None:
        key = KeyPair.generate(Role.USER)
        public_key = key.public_key
    assert snapshot.signing_key
    body = wanted.user.claims(public_key, snapshot.user.name)
    return jwt.sign(body, snapshot.signing_key, wanted.issued_at), key


async def _save_record(
    ctx: UserContext, snapshot: UserSnapshot, credential: Credential, token: jwt.Token
) -> StoredRecord:
    user, operator = ctx.obj, snapshot.account.operator
    before, keys = snapshot.record, credential.recorded_keys
    assert snapshot.operator_uid is not None
    if token is not credential.token:
        keys = user_records.with_key(keys, token, client_held=user.secret_name is None)
    record = UserRecord(
        operator=operator.name,
        operator_uid=snapshot.operator_uid,
        account=snapshot.account_key,
        namespace=user.namespace,
        name=user.name,
        uids=tuple(dict.fromkeys((user.first_uid, user.metadata.uid))),
        keys=dict(keys),
        abandoned=views.asks_to_be_abandoned(user),
    )
    if before and before.record == record and not before.restored_until:
        return before
    known_namespace = user_records.any_from(ctx.env, operator, record.account, user.namespace)
    restored = before is not None and before.record.operator_uid != record.operator_uid
    stored = await user_records.write(
        ctx, user_records.secret_key(operator, record.account, user), record, before
    )
    # The account must watch this namespace's grants, and must not miss what changed during the write.
    permitted = grants.permitted(ctx, type(user), user.namespace, user.account_kind, user.account)
    if not known_namespace or restored or not permitted or not orphans.user_exists(ctx.env, record):
        ctx.env.notify(orphans.topic(user.account), urgent=False)
    return stored


async def _write_secret(
    ctx: UserContext,
    snapshot: UserSnapshot,
    writer: SecretWriter,
    credential: Credential,
    creds: Creds,
    record: StoredRecord,
) -> None:
    place, secret, before = ctx.obj.creds_place, snapshot.rotation.secret, snapshot.record
    # Rendering unchanged creds again could change their text, and restart whatever uses them.
    text = secret.data.get(place.key, b"") if secret and creds.token is credential.token else b""
    text = text if creds.token.text.encode() in text else creds.render().encode()
    try:
        await writer.write(credential.rotation, place.name, {place.key: text})
    except (ApiError, NotReady) as error:
        refused = not (isinstance(error, ApiError) and error.code >= 500)
        if refused and before is None:  # nobody got the key, so it needs no revocation
            await user_records.remove(ctx, [record])
        elif refused and before and record is not before:
            await user_records.write(ctx, record.secret, before.record, record)
        raise
