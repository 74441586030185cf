"""The parts of operators and accounts that other resources read. Each is small, to wake few readers."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from sutler.kube.model import Kind
from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api.account import AnyAccount, NatsAccount, NatsSystemAccount
from sutler.nats.api.keys import Signer
from sutler.nats.api.operator import NatsOperator
from sutler.nats.api.user import NatsUser
from sutler.nats.auth.failures import NotFound
from sutler.nats.auth.reasons import AccountCondition, AccountReason, KeyReason, ReferenceReason
from sutler.nats.connection.pool import POOL_RBAC
from sutler.nats.grants import GrantCondition, GrantReason
from sutler.nats.protocol import claims, jwt, presets
from sutler.runtime.context import Context
from sutler.runtime.controls import ABANDON, parse_bool
from sutler.runtime.rbac import OWNS_SECRETS, reads
from sutler.runtime.reasons import CommonCondition, CommonReason, ConditionType

K = TypeVar("K", bound=Kind)
V = TypeVar("V")


AUTH_RBAC = (*POOL_RBAC, OWNS_SECRETS, *map(reads, (NatsOperator, NatsAccount, NatsSystemAccount, NatsUser)))


def resolve(ctx: Context[Any], kind: type[K], view: Callable[[K], V], key: Key) -> V:
    """Returns the view of a referenced resource and sets ReferencesResolved. Raises NotFound."""
    found = ctx.view(kind, view, key.name, key.namespace)
    if found is None:
        ctx.drop_condition(GrantCondition.REFERENCES_RESOLVED)
        raise NotFound(kind, key)
    ctx.condition(GrantCondition.REFERENCES_RESOLVED, True, ReferenceReason.RESOLVED)
    return found


def _reason_of(account: AnyAccount, condition: ConditionType = CommonCondition.READY) -> str | None:
    found = account.status.condition(condition)
    return found.reason if found else None


def token_in(text: str | None) -> jwt.Token | None:
    """Decodes a JWT from a status. Returns None if it is missing or damaged."""
    try:
        return jwt.decode(text) if text else None
    except jwt.InvalidJWT:
        return None


def is_finalized(obj: Kind, finalizer: str) -> bool:
    """Whether it is being deleted, and only the finalizers of others remain."""
    return obj.deleting and finalizer not in obj.metadata.finalizers


def asks_to_be_abandoned(obj: Kind) -> bool:
    return bool(parse_bool(obj.metadata.annotations.get(ABANDON)))


# Operators


class Origin(NamedTuple):
    """Tells a NatsOperator from the one that a restore replaces it with."""

    uid: str
    created: datetime | None


def origin(operator: NatsOperator) -> Origin:
    return Origin(operator.metadata.uid, operator.metadata.creation_timestamp)


def awaits_restore(ctx: Context[Any], operator: Origin, admitted_under: str) -> bool:
    """Whether a restore may yet bring back the missing grant, account or user.

    That is so while the NatsOperator is new, and a record names its predecessor. No tenant can cause that.
    """
    return admitted_under != operator.uid and grants.within_grace(ctx, operator.created)


@dataclass(frozen=True)
class OperatorView:
    """An operator, as its accounts see it."""

    key: Key
    signer: Signer | None
    signing_keys: tuple[str, ...]
    system_account_ref: Key
    system_account: str | None
    connections: tuple[Key, ...]
    adoptions: frozenset[tuple[str, str]]
    origin: Origin
    strict: bool
    """Its servers refuse users that an account's identity key signs."""


def operator_view(operator: NatsOperator) -> OperatorView:
    spec, status = operator.spec, operator.status
    return OperatorView(
        operator.key,
        status.signer,
        tuple(status.signing_keys),
        spec.system_account_ref.key(operator.namespace),
        status.system_account.public_key if status.system_account else None,
        tuple(each.key(operator.namespace) for each in spec.system_connections),
        frozenset((each.public_key, each.namespace) for each in spec.adoptions),
        origin(operator),
        claims.is_strict(token_in(status.jwt)),
    )


def deleted_accounts(operator: NatsOperator) -> frozenset[str]:
    return frozenset(each.public_key for each in operator.status.deleted_accounts)


# Accounts


def operator_of(account: AnyAccount) -> Key:
    """The operator that signed it, which a bad edit of operatorRef does not change."""
    namespace, _, name = (account.status.operator or "").partition("/")
    return Key(namespace, name) if name else account.spec.operator_ref.key(account.namespace)


def is_starting(account: AnyAccount) -> bool:
    """Whether an account is out of service only for a moment, as after a restore."""
    passing = (
        None,
        ReferenceReason.PENDING,
        AccountReason.RECOVERING_REVOCATIONS,
        CommonReason.RECONCILE_ERROR,
        KeyReason.SIGNED,
        AccountReason.DISTRIBUTED,
    )
    return account.status.signer is None and _reason_of(account) in passing


@dataclass(frozen=True)
class AccountView:
    """An account, as its users see it."""

    public_key: str | None
    operator: Key
    signer: Signer | None
    admitted: bool
    has_connection: bool
    last_recovery: datetime | None
    """Changes when revocations arrive that no user asked for."""


def account_view(account: AnyAccount) -> AccountView:
    status = account.status
    return AccountView(
        status.public_key,
        operator_of(account),
        status.signer,
        status.signer is not None or _reason_of(account) != GrantReason.REFERENCE_NOT_PERMITTED,
        _reason_of(account, AccountCondition.DISTRIBUTED) != AccountReason.NO_SYSTEM_CONNECTION,
        status.last_recovery_time,
    )


@dataclass(frozen=True)
class RevocationView:
    """An account, as seen by a user that waits for a revocation."""

    public_key: str | None
    operator: Key
    in_service: bool
    """If not, the user need not wait: on its return the account revokes the users that are gone."""
    issuers: tuple[str, ...]
    """The keys that sign its users. Empty while it has no JWT."""
    revocations: Mapping[str, int]
    distributed: bool
    """Also true if there are no servers to send it to."""


def revocation_view(account: AnyAccount) -> RevocationView:
    status, token = account.status, token_in(account.status.jwt)
    return RevocationView(
        status.public_key,
        operator_of(account),
        status.signer is not None or is_starting(account),
        (token.subject, *claims.signing_keys(token)) if token else (),
        claims.revocations(token) if token else {},
        status.holds(AccountCondition.DISTRIBUTED)
        or _reason_of(account, AccountCondition.DISTRIBUTED) == AccountReason.NO_SYSTEM_CONNECTION,
    )


class SignedBy(NamedTuple):
    """An index value: the accounts whose JWT, or an activation in it, this key signed."""

    key: str


class HasKey(NamedTuple):
    """An index value: the accounts under an operator that have this public key."""

    operator: Key
    account: str


class OffersStepdown(NamedTuple):
    """An index value: the accounts under an operator that have the preset export."""

    operator: Key


def account_index(account: NatsAccount) -> Iterator[SignedBy | HasKey | OffersStepdown]:
    operator, token = operator_of(account), token_in(account.status.jwt)
    if token is None:
        return
    yield HasKey(operator, token.subject)
    yield SignedBy(token.issuer)
    signed = claims.Account.of(token)
    for activation in filter(None, (token_in(taken.token) for taken in signed.imports)):
        yield SignedBy(activation.issuer)
    if set(presets.STEPDOWN_EXPORTS) <= set(signed.exports):
        yield OffersStepdown(operator)


def key_of(obj: Kind) -> Key:
    return obj.key


def public_key_of(account: AnyAccount) -> str:
    return account.status.public_key or ""
