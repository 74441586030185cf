"""What the identity kinds see of each other. Each view is narrow, so that few changes wake its readers."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from sutler.kube.model import Kind
from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api.account import AnyAccount, NatsAccount
from sutler.nats.api.keys import Signer
from sutler.nats.api.operator import NatsOperator
from sutler.nats.protocol import claims, jwt, presets
from sutler.runtime.context import Context
from sutler.runtime.controls import ABANDON, parse_bool
from sutler.runtime.outcome import Waiting

K = TypeVar("K", bound=Kind)
V = TypeVar("V")


def not_found(kind: type[Kind], key: Key) -> Waiting:
    return Waiting("ReferenceNotFound", f"{kind.resource.kind} {key} does not exist; create it")


def resolve(ctx: Context[Any], kind: type[K], view: Callable[[K], V], key: Key) -> V:
    """The view of what a reference names. Keeps ReferencesResolved, and waits if nothing is there."""
    found = ctx.view(kind, view, key.name, key.namespace)
    if found is None:
        ctx.drop_condition("ReferencesResolved")
        raise not_found(kind, key)
    ctx.condition("ReferencesResolved", True, "Resolved")
    return found


def pending(kind: type[Kind], key: Key) -> Waiting:
    return Waiting("Pending", f"{kind.resource.kind} {key} is not signed yet; see its conditions")


def reason_of(obj: Any, condition: str = "Ready") -> str:
    found = obj.status.condition(condition)
    return str(found.reason) if found else ""


def token_in(text: str | None) -> jwt.Token | None:
    """For a JWT in a status, where a damaged one is as good as none."""
    try:
        return jwt.decode(text) if text else None
    except jwt.InvalidJWT:
        return None


def is_released(obj: Kind, finalizer: str) -> bool:
    """Whether it is as good as gone: being deleted, and held only by others."""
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
    """Whether what is missing for an account or user may be a part of a restore that is still to come.

    That is so while the NatsOperator is new and has not seen it admitted. No tenant can bring that about.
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
    )


def deleted_accounts(operator: NatsOperator) -> frozenset[str]:
    return frozenset(each.public_key for each in operator.status.deleted_accounts)


# Accounts


def operator_of(account: AnyAccount) -> Key:
    """The operator that signed it, which a bad edit of operatorRef does not change."""
    namespace, _, name = (account.status.operator or "").partition("/")
    return Key(namespace, name) if name else account.spec.operator_ref.key(account.namespace)


def undecided(account: AnyAccount) -> bool:
    """Whether an account that is not in service may be in a moment, as after a restore."""
    passing = ("", "Pending", "RecoveringRevocations", "ReconcileError", "Signed", "Distributed")
    return account.status.signer is None and reason_of(account) in passing


@dataclass(frozen=True)
class AccountView:
    """An account, as its users see it."""

    public_key: str | None
    operator: Key
    signer: Signer | None
    admitted: bool
    connectionless: bool
    last_recovery: datetime | None
    """Changes when revocations arrive that no user asked for."""


def account_view(account: AnyAccount) -> AccountView:
    status = account.status
    return AccountView(
        status.public_key,
        operator_of(account),
        status.signer,
        status.signer is not None or reason_of(account) != "ReferenceNotPermitted",
        reason_of(account, "Distributed") == "NoSystemConnection",
        status.last_recovery_time,
    )


@dataclass(frozen=True)
class RevocationView:
    """An account, as a user sees it that waits for a revocation."""

    public_key: str | None
    operator: Key
    in_service: bool
    """If not, there is nothing to wait for: it revokes the users that it lost when it comes back."""
    issuers: tuple[str, ...]
    """The keys that sign its users. Empty while it has no JWT."""
    revocations: Mapping[str, int]
    distributed: bool
    """Also true if there are no servers to send it to."""

    def covers(self, key: str, at: datetime) -> bool:
        return claims.revoked_until(self.revocations, key) >= at.timestamp()


def revocation_view(account: AnyAccount) -> RevocationView:
    status, token = account.status, token_in(account.status.jwt)
    return RevocationView(
        status.public_key,
        operator_of(account),
        status.signer is not None or undecided(account),
        (token.subject, *claims.signing_keys(token)) if token else (),
        token.nats.get("revocations", {}) if token else {},
        status.holds("Distributed") or reason_of(account, "Distributed") == "NoSystemConnection",
    )


class SignedBy(NamedTuple):
    """An index value: the accounts whose JWT, or an activation in it, this key signed."""

    key: str


class Holds(NamedTuple):
    """An index value: the accounts under an operator that have this public key."""

    operator: Key
    account: str


class OffersStepdown(NamedTuple):
    """An index value: the accounts under an operator that have the preset export."""

    operator: Key


def account_index(account: NatsAccount) -> Iterator[SignedBy | Holds | OffersStepdown]:
    operator, token = operator_of(account), token_in(account.status.jwt)
    if token is None:
        return
    yield Holds(operator, token.subject)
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
