"""Which resource may have an account key under an operator, and what happens when it gives the key up."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from sutler.kube.model import Kind
from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api.account import ACCOUNT_KINDS, AnyAccount, NatsAccount, NatsSystemAccount
from sutler.nats.api.operator import NatsOperator
from sutler.nats.auth import guests, records, revocations, seeds, views
from sutler.nats.auth.members import Members
from sutler.nats.auth.records import Heading, Holder, Record
from sutler.nats.protocol import claims, nkeys
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled, Waiting

MAX_REMEMBERED_MEMBERS = 1000

AccountContext = Context[AnyAccount]


@dataclass(frozen=True)
class Seat:
    """An account's place under an operator."""

    root: views.Root
    record: Record
    keys: seeds.KeySet | None
    """None while the spec's keys are unusable."""


def awaits_grant(ctx: Context[Any]) -> bool:
    """Whether a missing grant may just not be restored yet, so that nothing is to be taken away for it."""
    return not ctx.status.public_key and grants.may_be_restored_yet(ctx)


def admit(ctx: AccountContext, key: Key) -> views.Root:
    account = ctx.obj
    grants.require(ctx, NatsOperator, key)
    root = ctx.view(NatsOperator, views.root, key.name, key.namespace)
    if root is None:
        raise views.not_found(NatsOperator, key)
    if isinstance(account, NatsSystemAccount):
        signed_for = root.system_account is not None and root.system_account == account.status.public_key
        if root.system_account_ref != account.key and not signed_for:
            raise Waiting("NotReferenced", f"NatsOperator {key} names another in spec.systemAccountRef")
    if root.signer is None or root.system_account is None:
        raise views.pending(NatsOperator, key)
    return root


async def take(ctx: AccountContext) -> Seat:
    """The seat that the spec asks for."""
    account, home = ctx.obj, views.operator_of(ctx.obj)
    operator, keys = account.spec.operator_ref.key(account.namespace), None
    known = records.held_by(ctx, home, account) or account.status.public_key
    if isinstance(account, NatsSystemAccount):  # its operator cannot be signed without this key
        keys, ctx.status.public_key = await _keys(ctx, known)
    root = admit(ctx, operator)
    keys, key = (keys, ctx.status.public_key or "") if keys else await _keys(ctx, known)
    if isinstance(account, NatsSystemAccount) and key != root.system_account:
        raise views.pending(NatsOperator, operator)
    record = await records.read(ctx, operator, key) or _first_record(ctx, root, key)
    _check_free(ctx, root, record)
    consented = account.namespace == operator.namespace or (key, account.namespace) in root.adoptions
    if record.heading.holder.namespace != account.namespace and not consented:
        raise needs_consent(account, operator, key, "another namespace has held")
    record = replace(
        record.headed(holder=Holder.of(account), uid=account.first_uid),
        proven=record.proven or consented or keys.identity is not None,
        recovered=record.recovered or keys.brand_new,
    )
    return Seat(root, record, keys)


async def keep(ctx: AccountContext) -> Seat | None:
    """The seat that the account had before its spec went wrong, if any."""
    account, operator = ctx.obj, views.operator_of(ctx.obj)
    root = admit(ctx, operator)
    if isinstance(account, NatsSystemAccount) and ctx.status.public_key not in (None, root.system_account):
        return None
    record = await own_record(ctx, operator)
    return Seat(root, record, None) if record and record.heading.state == "Active" else None


async def own_record(ctx: AccountContext, operator: Key) -> Record | None:
    account = ctx.obj
    key = records.held_by(ctx, operator, account) or account.status.public_key
    if key is None:
        return None
    record = await records.read(ctx, operator, key)
    root = ctx.view(NatsOperator, views.root, operator.name, operator.namespace)
    if record is None and root:
        record = _first_record(ctx, root, key)
    return record if record and record.token and record.heading.holder == Holder.of(account) else None


async def park(ctx: AccountContext, operator: Key) -> None:
    """For an account that nobody can sign for now. Servers keep what they have."""
    record = await own_record(ctx, operator)
    if record and record.members is None:
        await records.write(ctx, operator, _with_members(ctx, record, {}))


async def give_up(ctx: AccountContext, operator: Key) -> bool:
    """Has the account deleted from the operator's servers. True once the operator has taken that on."""
    record = await own_record(ctx, operator)
    if record is None or record.token is None:
        return True
    if record.heading.state == "Active":
        end = record.token.expires_at
        noted = {guest.key: guest.signed for guest in guests.of(ctx, record.account)}  # their notes go too
        record = _with_members(ctx, record, noted).headed(
            state="Deleted" if record.proven else "Released",
            expires=datetime.fromtimestamp(end, UTC) if end else None,
        )
        await records.write(ctx, operator, record)
    expires = record.heading.expires
    if record.heading.state == "Released" or (expires and expires <= ctx.now):
        return True
    listed = ctx.view(NatsOperator, views.deleted_accounts, operator.name, operator.namespace)
    if listed is not None and record.account not in listed and expires:
        ctx.wake_at(expires)
    return listed is None or record.account in listed


def needs_consent(account: Kind, operator: Key, key: str, why: str) -> Stalled:
    return Stalled(
        "AdoptionNotPermitted",
        f"{why} the account {key}; to take it over, NatsOperator {operator} must list "
        f"{{publicKey: {key}, namespace: {account.namespace}}} in spec.adoptions",
    )


async def _keys(ctx: AccountContext, known: str | None) -> tuple[seeds.KeySet, str]:
    spec, system = ctx.obj.spec, isinstance(ctx.obj, NatsSystemAccount)
    keys = await seeds.load(ctx, "systemaccount" if system else "account", spec.keys, bool(spec.public_key))
    key = keys.identity.public_key if keys.identity else (spec.public_key or "").strip()
    try:
        nkeys.check_public_key(key, nkeys.Role.ACCOUNT)
    except nkeys.InvalidKey as error:
        raise Stalled("InvalidKeys", f"spec.publicKey is unusable: {error}") from None
    if known not in (None, key):
        raise Stalled(
            "IdentityChanged",
            f"the account is {known}, and {key} would be another, without its streams and users; "
            "put the identity back, or delete this resource and create it anew",
        )
    return keys, key


def _first_record(ctx: AccountContext, root: views.Root, key: str) -> Record:
    """For a key that has none. It starts from status, which another operator may have written."""
    account, status = ctx.obj, ctx.obj.status
    record = Record(Heading(root.key.name, key, Holder.of(account), account.first_uid))
    token = views.token_in(status.jwt)
    known = revocations.merged({}, revocations.from_status(status.revocations, key))
    if token is None or token.subject != key:
        return replace(record, revocations=known)
    known = revocations.merged(known, revocations.found_in(token))
    if token.issuer not in root.signing_keys or len(known) > len(token.nats.get("revocations", {})):
        return replace(record, revocations=known)
    ttl = token.expires_at - token.issued_at if token.expires_at else 0
    return replace(record, token=token, ttl=ttl, revocations=known, proven=True)


def _check_free(ctx: AccountContext, root: views.Root, record: Record) -> None:
    account, key, holder = ctx.obj, record.account, record.heading.holder
    rival = None
    if isinstance(account, NatsAccount) and key == root.system_account:
        rival = "the system account"
    elif holder != Holder.of(account) and record.heading.state == "Active":
        theirs = ctx.view(ACCOUNT_KINDS[holder.kind], views.public_key_of, holder.name, holder.namespace)
        # "" is a holder whose status is not back yet. Without a grant it never will be.
        returning = theirs == "" and grants.permitted(
            ctx, ACCOUNT_KINDS[holder.kind], holder.namespace, NatsOperator, root.key
        )
        rival = str(holder) if theirs == key or returning else None
    elif record.secret is None and record.token is None:
        signed = ctx.find(NatsAccount, views.key_of, views.account_index, views.Holds(root.key, key))
        rival = next((f"NatsAccount {other}" for other in signed if other != account.key), None)
    if rival:
        raise Stalled("PublicKeyInUse", f"{rival} has the key {key}; use another, or delete that account")


def _with_members(ctx: AccountContext, record: Record, others: dict[str, int]) -> Record:
    """Users that are deleted while the account is away cannot be revoked then, so their keys are noted."""
    now = int(ctx.now.timestamp())
    members = {key: max(signed, now) for key, signed in Members.of(ctx, ctx.obj).keys().items()}
    members = {**others, **members, **(record.members or {})}
    if len(members) > MAX_REMEMBERED_MEMBERS:
        members = {claims.ALL_USERS: max(members.values())}
    return replace(record, members=members)
