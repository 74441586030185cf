"""Which resource may have an account key under an operator, and what happens when it gives the key up."""

from dataclasses import dataclass, replace

from sutler.kube.model import Kind
from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api.account import ACCOUNT_KINDS, AnyAccount, NatsAccount, NatsSystemAccount
from sutler.nats.api.keys import Owner as KeyOwner
from sutler.nats.api.operator import NatsOperator
from sutler.nats.auth import records, revocations, views
from sutler.nats.auth.account import ending
from sutler.nats.auth.keys import KeySet, load_keys, never_had_identity
from sutler.nats.auth.records import AccountRecord, Owner, RecordHeader
from sutler.nats.auth.user_index import UserIndex
from sutler.nats.protocol import claims, nkeys
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled, Waiting

AccountContext = Context[AnyAccount]


@dataclass(frozen=True)
class AccountBinding:
    """An account's place under an operator."""

    root: views.OperatorView
    record: AccountRecord
    keys: KeySet | None
    """None while the spec's keys are unusable."""
    forgotten: bool = False
    """The account has had users before, and its record of them is lost."""


async def awaits_grant(ctx: AccountContext, operator: Key) -> bool:
    """Whether a missing grant may just not be restored yet, so that nothing is to be taken away for it."""
    record = await own_record(ctx, operator)
    if record is None or record.header.state != "Active":
        return False
    origin = ctx.view(NatsOperator, views.origin, operator.name, operator.namespace)
    return origin is None or views.awaits_restore(ctx, origin, record.header.operator_uid)


def admit(ctx: AccountContext, key: Key) -> views.OperatorView:
    account = ctx.obj
    grants.require(ctx, NatsOperator, key)
    root = ctx.view(NatsOperator, views.operator_view, key.name, key.namespace)
    if root is None:
        raise views.not_found(NatsOperator, key)
    if isinstance(account, NatsSystemAccount):
        signed_for = root.system_account is not None and root.system_account == account.status.public_key
        if root.system_account_ref != account.key and not signed_for:
            raise Waiting("NotReferenced", f"NatsOperator {key} names another in spec.systemAccountRef")
    if root.signer is None or root.system_account is None:
        raise views.pending(NatsOperator, key)
    return root


async def acquire(ctx: AccountContext) -> AccountBinding:
    """The binding that the spec asks for."""
    account, home = ctx.obj, views.operator_of(ctx.obj)
    operator, keys = account.spec.operator_ref.key(account.namespace), None
    known = records.held_by(ctx, home, account) or account.status.public_key
    former = records.last_held_by(ctx, home, Owner.of(account))
    if isinstance(account, NatsSystemAccount):  # its operator cannot be signed without this key
        keys, ctx.status.public_key = await _keys(ctx, known, former)
    root = admit(ctx, operator)
    keys, key = (keys, ctx.status.public_key or "") if keys else await _keys(ctx, known, former)
    if isinstance(account, NatsSystemAccount) and key != root.system_account:
        raise views.pending(NatsOperator, operator)
    record = await records.read(ctx, operator, key) or _first_record(ctx, root, key)
    _check_free(ctx, root, record)
    consented = account.namespace == operator.namespace or (key, account.namespace) in root.adoptions
    if record.header.holder.namespace != account.namespace and not consented:
        raise needs_consent(account, operator, key, "another namespace has held")
    forgotten = (
        record.token is None
        and account.status.jwt is None
        and (keys.inherited or key in (_deleted_accounts(ctx, operator) or ()))
    )
    if _starts_over(ctx, record):
        record = without_users(record, ctx.now.timestamp())
    record = replace(
        _admitted(record, root).with_header(
            holder=Owner.of(account), uid=account.first_uid, abandoned=views.asks_to_be_abandoned(account)
        ),
        proven=record.proven or consented or keys.identity is not None,
        recovered=record.recovered or keys.brand_new,
    )
    return AccountBinding(root, record, keys, forgotten)


def without_users(record: AccountRecord, now: float) -> AccountRecord:
    """Has every JWT so far revoked, whoever signed it. The users that exist are signed again."""
    members = record.members or {}
    return replace(record, members={claims.ALL_USERS: max([int(now), *members.values()])})


async def reuse(ctx: AccountContext) -> AccountBinding | None:
    """The binding that the account had before its spec went wrong, if any."""
    account, operator = ctx.obj, views.operator_of(ctx.obj)
    root = admit(ctx, operator)
    if isinstance(account, NatsSystemAccount) and ctx.status.public_key not in (None, root.system_account):
        return None
    record = await own_record(ctx, operator)
    return (
        AccountBinding(root, _admitted(record, root), None)
        if record and record.header.state == "Active"
        else None
    )


async def own_record(ctx: AccountContext, operator: Key) -> AccountRecord | None:
    account = ctx.obj
    key = records.held_by(ctx, operator, account) or account.status.public_key
    if key is None:
        return None
    record = await records.read(ctx, operator, key)
    root = ctx.view(NatsOperator, views.operator_view, operator.name, operator.namespace)
    if record is None and root:
        record = _first_record(ctx, root, key)
    return record if record and record.token and record.header.holder == Owner.of(account) else None


async def suspend(ctx: AccountContext, operator: Key) -> None:
    """For an account that nobody can sign for now. Servers keep what they have."""
    record = await own_record(ctx, operator)
    if record and record.members is None:
        await records.write(ctx, operator, ending.with_members(ctx, record, {}))


async def release(ctx: AccountContext, operator: Key) -> bool:
    """Has the account ended on the operator's servers. True once the operator has taken that on."""
    record = await own_record(ctx, operator)
    if record is None:
        return True
    if record.header.state == "Active":
        record = await ending.end(ctx, operator, record)
    header = record.header
    lapses = header.expires if header.state == "Deleted" else None
    listed = _deleted_accounts(ctx, operator)
    if (
        header.state == "Released"
        or listed is None
        or record.account in listed
        or (lapses and lapses <= ctx.now)
    ):
        if ctx.obj.deleting:
            await ending.forget_notes(ctx, operator, record)
        return True
    if lapses:
        ctx.wake_at(lapses)
    return False


async def abandon(ctx: AccountContext, operator: Key) -> None:
    record = await own_record(ctx, operator)
    if record and record.header.state == "Active":
        await records.write(ctx, operator, record.with_header(abandoned=True))


def needs_consent(account: Kind, operator: Key, key: str, why: str) -> Stalled:
    return Stalled(
        "AdoptionNotPermitted",
        f"{why} the account {key}; to take it over, NatsOperator {operator} must list "
        f"{{publicKey: {key}, namespace: {account.namespace}}} in spec.adoptions",
    )


def _deleted_accounts(ctx: AccountContext, operator: Key) -> frozenset[str] | None:
    return ctx.view(NatsOperator, views.deleted_accounts, operator.name, operator.namespace)


def _starts_over(ctx: AccountContext, record: AccountRecord) -> bool:
    """Whether the account was deleted with all its users, as with its namespace, and is now applied again."""
    header, account = record.header, ctx.obj
    successor = header.holder == Owner.of(account) and header.uid != account.first_uid
    return successor and header.state in ("Closed", "Deleted") and not UserIndex.of(ctx, account).keys()


def _admitted(record: AccountRecord, root: views.OperatorView) -> AccountRecord:
    """The first time after a restore, what the account imports may not be back yet."""
    if record.header.operator_uid == root.origin.uid:
        return record
    imports = claims.Account.of(record.token).imports if record.token else ()
    awaited = frozenset((each.account, each.name) for each in imports)
    return replace(record.with_header(operator_uid=root.origin.uid), awaited=awaited)


async def _keys(ctx: AccountContext, known: str | None, former: str | None) -> tuple[KeySet, str]:
    """`former` is the key that the operator remembers for this name. The operator signs an account, so its
    identity's seed is not needed to regain it."""
    spec = ctx.obj.spec
    owner: KeyOwner = "systemaccount" if isinstance(ctx.obj, NatsSystemAccount) else "account"
    offline = spec.public_key
    named = offline or (spec.keys and spec.keys.identity)
    if former and not named and await never_had_identity(ctx, owner):
        offline = former
    keys = await load_keys(ctx, owner, spec.keys, bool(offline))
    key = keys.identity.public_key if keys.identity else (offline or "").strip()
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


def _first_record(ctx: AccountContext, root: views.OperatorView, key: str) -> AccountRecord:
    """For a key that has none. It starts from status, which another operator may have written."""
    account, status = ctx.obj, ctx.obj.status
    record = AccountRecord(RecordHeader(root.key.name, key, Owner.of(account), account.first_uid))
    token = views.token_in(status.jwt)
    known = revocations.merged({}, revocations.from_status(status.revocations, key))
    if token is None or token.subject != key:
        return replace(record, revocations=known)
    known = revocations.merged(known, revocations.found_in(token))
    if token.issuer not in root.signing_keys or len(known) > len(token.nats.get("revocations", {})):
        return replace(record, revocations=known)
    ttl = token.expires_at - token.issued_at if token.expires_at else 0
    return replace(record, token=token, ttl=ttl, revocations=known, proven=True)


def _check_free(ctx: AccountContext, root: views.OperatorView, record: AccountRecord) -> None:
    account, key, holder = ctx.obj, record.account, record.header.holder
    rival = None
    if isinstance(account, NatsAccount) and key == root.system_account:
        rival = "the system account"
    elif holder != Owner.of(account) and record.header.state == "Active":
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
