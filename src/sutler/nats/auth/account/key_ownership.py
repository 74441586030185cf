"""Decides which resource owns an account key under an operator, and ends the account when it lets go."""

from dataclasses import dataclass, replace
from typing import Any

from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api.account import ACCOUNT_KINDS, AnyAccount, NatsAccount, NatsSystemAccount
from sutler.nats.api.operator import NatsOperator
from sutler.nats.auth import records, revocations, user_records, views
from sutler.nats.auth.failures import AdoptionNotPermitted, KeyInUse, NotFound, NotReferenced, NotSigned
from sutler.nats.auth.keys import KeySet, load_keys, never_had_identity
from sutler.nats.auth.reasons import AccountReason, KeyReason
from sutler.nats.auth.records import AccountRecord, Owner, RecordHeader
from sutler.nats.auth.user_index import UserIndex
from sutler.nats.protocol import claims, nkeys
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled

MAX_RECORDED_USER_KEYS = 1000

AccountContext = Context[AnyAccount]


@dataclass(frozen=True)
class AccountBinding:
    """An account's operator, record and keys."""

    operator: views.OperatorView
    record: AccountRecord
    keys: KeySet | None
    """None while the spec's keys are unusable."""
    record_lost: bool = False
    """The account has had users before, and its record of them is lost."""
    incomplete: bool = False
    """Servers may know revocations that the record lacks."""


async def awaits_grant(ctx: AccountContext, operator: Key) -> bool:
    """Whether a restore may yet bring the missing grant back, so that the account is not to be ended."""
    record = await own_record(ctx, operator)
    if record is None or record.header.state != "Active":
        return False
    if records.is_awaited(ctx, operator, record.account):
        return True
    origin = ctx.view(NatsOperator, views.origin, operator.name, operator.namespace)
    return origin is None or views.awaits_restore(ctx, origin, record.header.operator_uid)


def _operator(ctx: AccountContext, key: Key) -> views.OperatorView:
    account = ctx.obj
    grants.require(ctx, NatsOperator, key)
    view = ctx.view(NatsOperator, views.operator_view, key.name, key.namespace)
    if view is None:
        raise NotFound(NatsOperator, key)
    if isinstance(account, NatsSystemAccount):
        signed_for = view.system_account is not None and view.system_account == account.status.public_key
        if view.system_account_ref != account.key and not signed_for:
            raise NotReferenced(key)
    if view.signer is None or view.system_account is None:
        raise NotSigned(NatsOperator, key)
    return view


async def acquire(ctx: AccountContext) -> AccountBinding:
    """Returns the binding that the spec asks for. Raises if its keys are unusable, or another's."""
    account, home = ctx.obj, views.operator_of(ctx.obj)
    operator, keys = account.spec.operator_ref.key(account.namespace), None
    known = records.held_by(ctx, home, account) or account.status.public_key
    former = records.last_held_by(ctx, home, Owner.of(account))
    if isinstance(account, NatsSystemAccount):  # its operator cannot be signed without this key
        keys, ctx.status.public_key = await _keys(ctx, known, former)
    view = _operator(ctx, operator)
    keys, key = (keys, ctx.status.public_key or "") if keys else await _keys(ctx, known, former)
    if isinstance(account, NatsSystemAccount) and key != view.system_account:
        raise NotSigned(NatsOperator, operator)
    record = await records.read(ctx, operator, key) or _first_record(ctx, view, key)
    _check_free(ctx, view, record)
    consented = account.namespace == operator.namespace or (key, account.namespace) in view.adoptions
    if record.header.owner.namespace != account.namespace and not consented:
        raise AdoptionNotPermitted(account.namespace, operator, key, "another namespace has held")
    record_lost = (
        record.token is None
        and account.status.jwt is None
        and (keys.inherited or key in (_deleted_accounts(ctx, operator) or ()))
    )
    if _starts_over(ctx, record):
        record = record.revoking_all_users(ctx.now)
    record = replace(
        _admitted(record, view).with_header(
            owner=Owner.of(account), uid=account.first_uid, abandoned=views.asks_to_be_abandoned(account)
        ),
        proven=record.proven or consented or keys.identity is not None,
        recovered=record.recovered or keys.brand_new,
    )
    return AccountBinding(view, record, keys, record_lost)


async def reuse(ctx: AccountContext) -> AccountBinding | None:
    """Returns the binding that was last signed, if it is still active. For when `acquire` fails."""
    account, operator = ctx.obj, views.operator_of(ctx.obj)
    view = _operator(ctx, operator)
    if isinstance(account, NatsSystemAccount) and ctx.status.public_key not in (None, view.system_account):
        return None
    record = await own_record(ctx, operator)
    if record is None or record.header.state != "Active":
        return None
    return AccountBinding(view, _admitted(record, view), None)


async def own_record(ctx: AccountContext, operator: Key) -> AccountRecord | None:
    account = ctx.obj
    key = records.held_by(ctx, operator, account) or account.status.public_key
    if key is None:
        return None
    record = await records.read(ctx, operator, key)
    view = ctx.view(NatsOperator, views.operator_view, operator.name, operator.namespace)
    if record is None and view:
        record = _first_record(ctx, view, key)
    return record if record and record.token and record.header.owner == Owner.of(account) else None


async def suspend(ctx: AccountContext, operator: Key) -> None:
    """Records the user keys of an account that cannot be signed for now. Servers keep its JWT."""
    record = await own_record(ctx, operator)
    if record and record.user_keys is None:
        await records.write(ctx, operator, _with_user_keys(ctx, record, {}))


async def release(ctx: AccountContext, operator: Key) -> bool:
    """Ends the account. Returns False until the NatsOperator lists it in status.deletedAccounts, if due."""
    record = await own_record(ctx, operator)
    if record is None:
        return True
    if record.header.state == "Active":
        record = await end(ctx, operator, record)
    header = record.header
    expires = header.expires if header.state == "Deleted" else None
    listed = _deleted_accounts(ctx, operator)
    if (
        header.state == "Released"
        or listed is None
        or record.account in listed
        or (expires and expires <= ctx.now)
    ):
        if ctx.obj.deleting:
            await remove_user_records(ctx, operator, record)
        return True
    if expires:
        ctx.wake_at(expires)
    return False


async def abandon(ctx: AccountContext, operator: Key) -> None:
    record = await own_record(ctx, operator)
    if record and record.header.state == "Active":
        await records.write(ctx, operator, record.with_header(abandoned=True))


async def end(ctx: Context[Any], operator: Key, record: AccountRecord) -> AccountRecord:
    """Marks an active record as ended. The NatsOperator's reconcile then tells the servers.

    Deleting an account from a server drops its memory streams, and a cluster serves its file streams again
    only after a restart. So one with JetStream is closed instead: it gets a JWT that lets nobody in.
    """
    assert record.token
    expires = record.token.expires_at
    found = user_records.of_account(ctx.env, operator, record.account, record.header.owner.namespace)
    recorded = {key: issued.signed for each in found for key, issued in each.record.keys.items()}
    state = "Closed" if claims.Account.of(record.token).has_jetstream else "Deleted"
    ended = _with_user_keys(ctx, record, recorded).with_header(
        ended=int(ctx.now.timestamp()),
        state=state if record.proven else "Released",
        expires=revocations.as_time(expires) if expires else None,
    )
    return await records.write(ctx, operator, ended)


async def remove_user_records(ctx: Context[Any], operator: Key, record: AccountRecord) -> None:
    """For an account that is gone. Its own record has their keys now."""
    found = user_records.of_account(ctx.env, operator, record.account, record.header.owner.namespace)
    await user_records.remove(ctx, (each for each in found if each.record.covered_by(record.user_keys or {})))


def _with_user_keys(ctx: Context[Any], record: AccountRecord, more: dict[str, int]) -> AccountRecord:
    """Records the users' keys, since one that is deleted while the account is away cannot be revoked then."""
    now, owner, keys = int(ctx.now.timestamp()), record.header.owner, dict[str, int]()
    for known in (more, UserIndex(ctx, owner.kind, owner.key).keys(), record.user_keys or {}):
        keys |= {key: max(signed, now, keys.get(key, 0)) for key, signed in known.items()}
    if len(keys) > MAX_RECORDED_USER_KEYS:
        keys = {claims.ALL_USERS: max(keys.values())}
    return replace(record, user_keys=keys)


def _deleted_accounts(ctx: AccountContext, operator: Key) -> frozenset[str] | None:
    return ctx.view(NatsOperator, views.deleted_accounts, operator.name, operator.namespace)


def _starts_over(ctx: AccountContext, record: AccountRecord) -> bool:
    """Whether the account was deleted with all its users, as with its namespace, and is now applied again."""
    header, account = record.header, ctx.obj
    successor = header.owner == Owner.of(account) and header.uid != account.first_uid
    return successor and header.state in ("Closed", "Deleted") and not UserIndex.of(ctx, account).keys()


def _admitted(record: AccountRecord, view: views.OperatorView) -> AccountRecord:
    """Records the NatsOperator's UID. If that is new, as after a restore, the imports are awaited."""
    if record.header.operator_uid == view.origin.uid:
        return record
    imports = claims.Account.of(record.token).imports if record.token else ()
    awaited = frozenset((each.account, each.name) for each in imports)
    return replace(record.with_header(operator_uid=view.origin.uid), awaited=awaited)


async def _keys(ctx: AccountContext, known: str | None, former: str | None) -> tuple[KeySet, str]:
    """Returns the keys and the account's public key. `former` is the key that this name last had.

    The operator signs an account, so the identity's seed is not needed to regain that key.
    """
    spec = ctx.obj.spec
    offline = spec.public_key
    named = offline or (spec.keys and spec.keys.identity)
    if former and not named and await never_had_identity(ctx):
        offline = former
    keys = await load_keys(ctx, bool(offline))
    key = keys.identity.public_key if keys.identity else (offline or "").strip()
    try:
        nkeys.check_public_key(key, nkeys.Role.ACCOUNT)
    except nkeys.InvalidKey as error:
        raise Stalled(KeyReason.INVALID_KEYS, f"spec.publicKey is unusable: {error}") from None
    if known not in (None, key):
        raise Stalled(
            AccountReason.IDENTITY_CHANGED,
            f"the account is {known}, and {key} would be another, without its streams and users; "
            "put the identity back, or delete this resource and create it anew",
        )
    return keys, key


def _first_record(ctx: AccountContext, view: views.OperatorView, key: str) -> AccountRecord:
    """The record for a key that has none. It starts from status, which nats-operator may have written."""
    account, status = ctx.obj, ctx.obj.status
    record = AccountRecord(RecordHeader(view.key.name, key, Owner.of(account), account.first_uid))
    token = views.token_in(status.jwt)
    known = revocations.merged({}, revocations.from_account_status(status.revocations, key))
    if token is None or token.subject != key:
        return replace(record, revocations=known)
    known = revocations.merged(known, revocations.from_jwt(token))
    if token.issuer not in view.signing_keys or len(known) > len(claims.revocations(token)):
        return replace(record, revocations=known)
    ttl = token.expires_at - token.issued_at if token.expires_at else 0
    return replace(record, token=token, ttl=ttl, revocations=known, proven=True)


def _check_free(ctx: AccountContext, view: views.OperatorView, record: AccountRecord) -> None:
    account, key, owner = ctx.obj, record.account, record.header.owner
    other_owner = None
    if isinstance(account, NatsAccount) and key == view.system_account:
        other_owner = "the system account"
    elif owner != Owner.of(account) and record.header.state == "Active":
        theirs = ctx.view(ACCOUNT_KINDS[owner.kind], views.public_key_of, owner.name, owner.namespace)
        # "" is an owner whose status is not back yet. Without a grant it never will be.
        returning = theirs == "" and grants.permitted(
            ctx, ACCOUNT_KINDS[owner.kind], owner.namespace, NatsOperator, view.key
        )
        other_owner = str(owner) if theirs == key or returning else None
    elif record.secret is None and record.token is None:
        signed = ctx.find(NatsAccount, views.key_of, views.account_index, views.HasKey(view.key, key))
        other_owner = next((f"NatsAccount {other}" for other in signed if other != account.key), None)
    if other_owner:
        raise KeyInUse(f"{other_owner} has the key {key}; use another, or delete that account")
