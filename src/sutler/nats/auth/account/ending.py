"""How an account ends: by its deletion, with its grant, or by vanishing.

Deleting an account from a server drops its memory streams, and a cluster serves its file streams again only
after a restart. So one with JetStream is closed instead: it gets a JWT that lets nobody in.
"""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from sutler.kube.resource import Key
from sutler.kube.store import Entry
from sutler.nats import grants
from sutler.nats.api.account import ACCOUNT_FINALIZER, NatsAccount
from sutler.nats.api.operator import NatsOperator
from sutler.nats.auth import records, user_records, views
from sutler.nats.auth.records import AccountRecord, RecordHeader
from sutler.nats.auth.servers.operator_servers import OperatorServers
from sutler.nats.auth.user_index import UserIndex
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import KeyPair
from sutler.runtime import restore
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled

MAX_REMEMBERED_MEMBERS = 1000
DELETION_REPEATED_FOR = timedelta(days=1)


class LiveAccount(NamedTuple):
    """A NatsAccount that Sutler still looks after."""

    first_uid: str
    public_key: str | None


async def end(ctx: Context[Any], operator: Key, record: AccountRecord) -> AccountRecord:
    """Marks an active record. The operator's pass then tells the servers."""
    assert record.token
    header, expires = record.header, record.token.expires_at
    found = user_records.of_account(ctx.env, operator, record.account, header.holder.namespace)
    noted = {key: issued.signed for each in found for key, issued in each.note.keys.items()}
    state = "Closed" if claims.Account.of(record.token).has_jetstream else "Deleted"
    ended = with_members(ctx, record, noted).with_header(
        state=state if record.proven else "Released",
        expires=datetime.fromtimestamp(expires, UTC) if expires else None,
    )
    return await records.write(ctx, operator, ended)


def with_members(ctx: Context[Any], record: AccountRecord, others: dict[str, int]) -> AccountRecord:
    """Users that are deleted while the account is away cannot be revoked then, so their keys are noted."""
    now, holder = int(ctx.now.timestamp()), record.header.holder
    members: dict[str, int] = {}
    for known in (others, UserIndex(ctx, holder.kind, holder.key).keys(), record.members or {}):
        members |= {key: max(signed, now, members.get(key, 0)) for key, signed in known.items()}
    if len(members) > MAX_REMEMBERED_MEMBERS:
        members = {claims.ALL_USERS: max(members.values())}
    return replace(record, members=members)


async def forget_notes(ctx: Context[Any], operator: Key, record: AccountRecord) -> None:
    """For an account that is gone. Its record names their keys now."""
    found = user_records.of_account(ctx.env, operator, record.account, record.header.holder.namespace)
    await user_records.remove(ctx, (each for each in found if each.note.covered_by(record.members or {})))


async def sweep(ctx: Context[NatsOperator], root: views.OperatorView) -> str:
    """Ends the accounts that have lost their grant or their NatsAccount. Returns what is left to do."""
    unfinished = ""
    for header in records.of_operator(ctx, root.key, "Active"):
        holder = header.holder
        if holder.kind != NatsAccount.resource.kind:
            continue
        admitted = grants.permitted(ctx, NatsAccount, holder.namespace, NatsOperator, root.key)
        # Version 0.1 noted neither the operator's UID nor that an account was abandoned.
        spared = header.abandoned or not header.operator_uid
        if admitted and (spared or _is_held(header, _cached_holder(ctx, holder.key))):
            continue
        if views.awaits_restore(ctx, root.origin, header.operator_uid):
            continue
        gone = await _is_gone(ctx, header)
        try:
            record = await records.read(ctx, root.key, header.account)
        except Stalled as damage:  # it must not hold up the others
            unfinished = damage.message
            continue
        if record and record.header == header and (gone or not admitted):
            record = await end(ctx, root.key, record)
            cause = "it is gone" if admitted else "no grant admits it"
            ctx.event("AccountEnded", f"ended the account of {holder}, since {cause}")
            if gone:
                await forget_notes(ctx, root.key, record)
    return unfinished


async def close(ctx: Context[NatsOperator], servers: OperatorServers, signer: KeyPair) -> str:
    """Gets each closed account's JWT onto the servers. Returns what is left to do."""
    operator, unfinished = ctx.obj.key, ""
    for header in records.of_operator(ctx, operator, "Closed"):
        try:
            record = await records.read(ctx, operator, header.account)
        except Stalled as damage:
            unfinished = damage.message
            continue
        if record is None or record.header.state != "Closed":
            continue
        if (closed := closed_record(record, signer, int(ctx.now.timestamp()))) is not record:
            record = await records.write(ctx, operator, closed)
        assert record.token
        if not records.is_current(ctx.env, record):  # the account may be back
            continue
        sent, fault = await servers.push(record.token)
        unfinished = fault or unfinished
        if sent and not fault and await servers.holds_no_streams(record.account):
            expires = record.header.expires and max(record.header.expires, ctx.now + DELETION_REPEATED_FOR)
            expires = expires and expires.replace(microsecond=0)
            await records.write(ctx, operator, record.with_header(state="Deleted", expires=expires))
    return unfinished


def closed_record(record: AccountRecord, signer: KeyPair, now: int) -> AccountRecord:
    """With a closed JWT by `signer`. It never expires, since servers do not load an expired account."""
    assert record.token
    wanted = claims.Account.of(record.token).closed().claims()
    if (record.token.claims, record.token.issuer) == (wanted, signer.public_key):
        return record
    return replace(record, token=jwt.sign(wanted, signer, max(now, record.token.issued_at + 1)), ttl=0)


async def _is_gone(ctx: Context[Any], header: RecordHeader) -> bool:
    """Too grave a step for the cache's word."""
    holder = header.holder
    if not ctx.env.cache.covers(holder.namespace):
        return False
    if until := restore.awaited_until(ctx, holder.kind, holder.key):
        ctx.wake_at(until)
        return False
    return not _is_held(header, await _live_holder(ctx, holder.key))


def _is_held(header: RecordHeader, standing: LiveAccount | None) -> bool:
    return bool(standing and (standing.first_uid == header.uid or standing.public_key == header.account))


def _cached_holder(ctx: Context[Any], key: Key) -> LiveAccount | None:
    return next(iter(ctx.find(NatsAccount, _standing, _own_key, key)), None)


async def _live_holder(ctx: Context[Any], key: Key) -> LiveAccount | None:
    live = await ctx.kube.get(NatsAccount.resource, key)
    if live is None:
        return None
    try:
        return Entry(live, NatsAccount).view(_standing)
    except ValueError:  # a spec that cannot be read is no reason to end it
        return LiveAccount(live["metadata"]["uid"], live.get("status", {}).get("publicKey"))


def _own_key(account: NatsAccount) -> list[Key]:
    return [account.key]


def _standing(account: NatsAccount) -> LiveAccount | None:
    if views.is_released(account, ACCOUNT_FINALIZER):
        return None
    return LiveAccount(account.first_uid, account.status.public_key)
