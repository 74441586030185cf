"""Ends the accounts that are gone or have lost their grant, and closes or deletes them on the servers."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from sutler.kube.resource import Key
from sutler.kube.store import Entry
from sutler.nats import grants, labels
from sutler.nats.api.account import NatsAccount
from sutler.nats.api.operator import NatsOperator
from sutler.nats.auth import orphans, records, user_records, views
from sutler.nats.auth.account import key_ownership
from sutler.nats.auth.account.delivery import Delivery
from sutler.nats.auth.keys import read_signer
from sutler.nats.auth.operator import plan
from sutler.nats.auth.reasons import OperatorCondition, OperatorEvent, SigningReason
from sutler.nats.auth.records import AccountRecord, RecordHeader
from sutler.nats.auth.servers.operator_servers import RECHECK_SECONDS, OperatorServers, SystemConnections
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.runtime.context import Context
from sutler.runtime.outcome import NotReady, Stalled

DELETION_REPEATED_FOR = timedelta(days=1)

OperatorContext = Context[NatsOperator]


class _LiveAccount(NamedTuple):
    """A NatsAccount that Sutler still reconciles."""

    first_uid: str
    public_key: str | None


async def end_accounts(ctx: OperatorContext) -> OperatorServers:
    """Sets status.deletedAccounts and the condition DeletionsPending. Returns the servers that it told."""
    status, signer = ctx.status, None
    operator = views.operator_view(ctx.obj.model_copy(update={"status": status}))
    servers = await ctx.env.shared(SystemConnections).of(ctx, operator)
    with suppress(NotReady):  # Ready says why
        if status.signer:
            signer = await read_signer(ctx, status.signer, Role.OPERATOR, ctx.obj.namespace)
    unfinished = await _sweep(ctx, operator, servers, signer)
    if signer:
        unfinished = await _close(ctx, servers, signer) or unfinished

    # Read last, so that no account can come back between this and the request.
    headers = [
        each for state in ("Closed", "Deleted") for each in records.of_operator(ctx, operator.key, state)
    ]
    if headers or status.deleted_accounts:
        headers += records.of_operator(ctx, operator.key, "Active")
    status.deleted_accounts = plan.deleted_accounts(
        status.deleted_accounts, headers, operator.system_account, ctx.now
    )
    for end in filter(None, (each.expires for each in status.deleted_accounts)):
        ctx.wake_at(end)
    accounts = [each.public_key for each in status.deleted_accounts if not each.retained]
    if signer and accounts and (left := await servers.delete(accounts, signer, int(ctx.now.timestamp()))):
        unfinished = f"they need allow_delete: {left}"
    if unfinished:
        message = f"servers may still serve a deleted account; {unfinished}"
        ctx.condition(OperatorCondition.DELETIONS_PENDING, True, SigningReason.SERVERS_BEHIND, message)
        ctx.wake_after(RECHECK_SECONDS)
    else:
        ctx.drop_condition(OperatorCondition.DELETIONS_PENDING)
    return servers


async def _sweep(
    ctx: OperatorContext, operator: views.OperatorView, servers: OperatorServers, signer: KeyPair | None
) -> str:
    """Ends the accounts that have lost their grant or their NatsAccount. Returns what is left to do."""
    unfinished = ""
    for header in records.of_operator(ctx, operator.key, "Active"):
        owner = header.owner
        if owner.kind != NatsAccount.resource.kind:
            continue
        admitted = grants.permitted(ctx, NatsAccount, owner.namespace, NatsOperator, operator.key)
        if admitted and _owns(_cached_account(ctx, owner.key), header):
            continue
        if records.is_awaited(ctx, operator.key, header.account) or views.awaits_restore(
            ctx, operator.origin, header.operator_uid
        ):
            continue
        gone = await _is_gone(ctx, header)
        try:
            record = await records.read(ctx, operator.key, header.account)
        except Stalled as damage:  # it must not hold up the others
            unfinished = damage.message
            continue
        if record is None or record.header != header:
            continue
        # Version 0.1 recorded neither the operator's UID nor that an account was abandoned.
        if admitted and (header.abandoned or not header.operator_uid):
            if gone and signer:
                unfinished = await _revoke_orphans(ctx, operator, servers, signer, record) or unfinished
        elif gone or not admitted:
            record = await key_ownership.end(ctx, operator.key, record)
            cause = "it is gone" if admitted else "no grant admits it"
            ctx.event(OperatorEvent.ACCOUNT_ENDED, f"ended the account of {owner}, since {cause}")
            if gone:
                await key_ownership.remove_user_records(ctx, operator.key, record)
    return unfinished


async def _revoke_orphans(
    ctx: OperatorContext,
    operator: views.OperatorView,
    servers: OperatorServers,
    signer: KeyPair,
    record: AccountRecord,
) -> str:
    """For an abandoned account: revokes the users that are gone or have lost their grant."""
    assert record.token
    found, expires = await orphans.find(ctx, operator, record), record.token.expires_at
    if not found or (expires and expires <= ctx.now.timestamp()):
        return ""
    delivery = Delivery(ctx, servers, record.account)
    await delivery.look_up()
    if any(each.issued_at >= record.token.issued_at for each in delivery.others(record.token)):
        return ""  # something else signs the account now
    requests = [each for stored in found for each in stored.record.revocations()]
    record = await records.write(ctx, operator.key, plan.with_revocations(record, requests, signer, ctx.now))
    assert record.token
    _, error = await servers.push(record.token)
    if not error:  # until then, these records are what repeats the push
        revoked = claims.revocations(record.token)
        await user_records.remove(ctx, (each for each in found if each.record.covered_by(revoked)))
    return error


async def _close(ctx: OperatorContext, servers: OperatorServers, signer: KeyPair) -> str:
    """Pushes each closed account's JWT, and deletes those with no streams. Returns what is left to do."""
    operator, unfinished = ctx.obj.key, ""
    for header in records.of_operator(ctx, operator, "Closed"):
        try:
            record = await records.read(ctx, operator, header.account)
        except Stalled as damage:
            unfinished = damage.message
            continue
        if record is None or record.header.state != "Closed":
            continue
        if (closed := _with_closed_jwt(record, signer, int(ctx.now.timestamp()))) is not record:
            record = await records.write(ctx, operator, closed)
        assert record.token
        if not records.is_current(ctx.env, record):  # the account may be back
            continue
        sent, error = await servers.push(record.token)
        unfinished = error or unfinished
        if sent and not error and await servers.holds_no_streams(record.account):
            expires = record.header.expires and max(record.header.expires, ctx.now + DELETION_REPEATED_FOR)
            expires = expires and expires.replace(microsecond=0)
            await records.write(ctx, operator, record.with_header(state="Deleted", expires=expires))
    return unfinished


def _with_closed_jwt(record: AccountRecord, signer: KeyPair, now: int) -> AccountRecord:
    """That JWT never expires, since servers do not load an expired account or its streams."""
    assert record.token
    wanted = claims.Account.of(record.token).closed().claims()
    if (record.token.claims, record.token.issuer) == (wanted, signer.public_key):
        return record
    return replace(record, token=jwt.sign(wanted, signer, max(now, record.token.issued_at + 1)), ttl=0)


async def _is_gone(ctx: OperatorContext, header: RecordHeader) -> bool:
    """Asks the API server, since a stale cache must not end an account."""
    owner = header.owner
    if not ctx.env.cache.covers(owner.namespace):
        return False
    live = await ctx.kube.get(NatsAccount.resource, owner.key)
    try:
        return live is None or not _owns(Entry(live, NatsAccount).view(_live_account), header)
    except ValueError:  # a spec that cannot be read is no reason to end it
        assert live
        return not _owns(
            _LiveAccount(live["metadata"]["uid"], live.get("status", {}).get("publicKey")), header
        )


def _owns(account: _LiveAccount | None, header: RecordHeader) -> bool:
    return bool(account and (account.first_uid == header.uid or account.public_key == header.account))


def _cached_account(ctx: OperatorContext, key: Key) -> _LiveAccount | None:
    return next(iter(ctx.find(NatsAccount, _live_account, _by_key, key)), None)


def _by_key(account: NatsAccount) -> list[Key]:
    return [account.key]


def _live_account(account: NatsAccount) -> _LiveAccount | None:
    if views.is_finalized(account, labels.ACCOUNT_FINALIZER):
        return None
    return _LiveAccount(account.first_uid, account.status.public_key)
