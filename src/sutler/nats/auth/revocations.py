"""The revocation of a user key, and its conversion to and from every place where it is stored. Pure."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from enum import IntEnum, auto
from typing import NamedTuple

from sutler.credentials.status import Retired
from sutler.nats.api import account as api
from sutler.nats.api.user import NatsUserStatus, VoidKey
from sutler.nats.protocol import claims, jwt

MAX_IN_STATUS = 1000
MAX_ISSUERS_IN_STATUS = 3000
_NARROWED = "@"


class State(IntEnum):
    OVERLAPPING = auto()
    """The creds are replaced and still work. Stored in the user's ledger and status.credential.previous."""
    REQUESTED = auto()
    """Stored in the user's status.replacedKeys or status.revoking, or implied by a record with no user."""
    SIGNED = auto()
    """Stored in the account's JWT, its record and its status.revocations."""
    DISTRIBUTED = auto()
    """Every server holds that JWT, so the user drops its request."""


class Revocation(NamedTuple):
    key: str
    """A user's public key, or * for all users."""
    up_to: int
    """JWTs issued at or before this Unix time are refused."""
    state: State = State.REQUESTED
    issuers: tuple[str, ...] = ()
    """Once signed: the keys that may have signed those JWTs. It is dropped when the account has none."""
    permanent: bool = False
    """Until signed: any key may have signed those JWTs, so the account's identity counts as an issuer."""


Revocations = Mapping[str, Revocation]
"""The signed revocations of one account, by key."""


def state_of(revocation: Revocation, in_jwt: Mapping[str, int], distributed: bool) -> State:
    """How far a requested revocation has got, given what the account's JWT revokes."""
    if claims.revoked_until(in_jwt, revocation.key) < revocation.up_to:
        return State.REQUESTED
    return State.DISTRIBUTED if distributed else State.SIGNED


def as_time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


# An account's list


def signed(requests: Iterable[Revocation], account: str, signing_keys: Iterable[str]) -> list[Revocation]:
    """The entries that an account with these signing keys makes of the requests."""
    issuers = tuple(sorted(signing_keys))
    with_identity = (account, *issuers)
    return [
        Revocation(each.key, each.up_to, State.SIGNED, with_identity if each.permanent else issuers)
        for each in requests
    ]


def merged(known: Revocations, more: Iterable[Revocation]) -> Revocations:
    """For each key the later time wins, with the issuers of both."""
    result = dict(known)
    for new in more:
        old = result.get(new.key)
        if old is None:
            result[new.key] = new
        elif new.up_to > old.up_to:
            result[new.key] = new._replace(issuers=tuple(sorted({*old.issuers, *new.issuers})))
    return result


def still_needed(known: Revocations, account_keys: Collection[str]) -> Revocations:
    """Drops the entries whose JWTs servers refuse anyway, since the account has none of their issuers."""
    valid = set(account_keys)
    return {key: entry for key, entry in known.items() if not valid.isdisjoint(entry.issuers)}


# The ledger. An ID is the user key; after narrowing it is KEY@ISSUED_AT, as the key may stay in use.


def narrowed_id(token: jwt.Token) -> str:
    return f"{token.subject}{_NARROWED}{token.issued_at}"


def is_narrowed(retired: Retired) -> bool:
    return _NARROWED in retired.id


def ledger_key(retired: Retired) -> str:
    return retired.id.partition(_NARROWED)[0]


def from_ledger(retired: Retired, last_signed: int) -> Revocation:
    """`last_signed` is the user's latest time of issue. It caps the ID's time, which a tenant can edit."""
    key, _, issued = retired.id.partition(_NARROWED)
    up_to = max(int(retired.replaced_at.timestamp()), last_signed)
    if issued.isdecimal() and len(issued) <= 10:
        up_to = min(int(issued), up_to)
    return Revocation(key, up_to, State.OVERLAPPING)


# A user's status


def from_user_status(status: NatsUserStatus, client_held: bool = False) -> list[Revocation]:
    listed = filter(None, (*status.replaced_keys, status.revoking))
    return [Revocation(each.public_key, int(each.at.timestamp()), permanent=client_held) for each in listed]


def to_user_status(requests: Iterable[Revocation], status: NatsUserStatus) -> None:
    """Sets status.revoking for the current key, and status.replacedKeys for the others."""
    listed = {each.key: VoidKey(public_key=each.key, at=as_time(each.up_to)) for each in requests}
    status.revoking = listed.pop(status.public_key or "", None)
    status.replaced_keys = list(listed.values())


# An account's JWT, record and status


def from_jwt(token: jwt.Token) -> list[Revocation]:
    """A JWT does not name the issuers, so every key of the account counts as one."""
    issuers = (token.subject, *sorted(claims.signing_keys(token)))
    return [Revocation(key, at, State.SIGNED, issuers) for key, at in claims.revocations(token).items()]


def to_jwt(known: Revocations) -> dict[str, int]:
    return {key: entry.up_to for key, entry in known.items()}


def from_account_record(token: jwt.Token, issuers: Sequence[tuple[str, ...]]) -> Revocations:
    """Raises ValueError unless there are issuers for each key that the JWT revokes."""
    pairs = zip(sorted(claims.revocations(token).items()), issuers, strict=True)
    return {key: Revocation(key, at, State.SIGNED, each) for (key, at), each in pairs}


def to_account_record(known: Revocations) -> list[tuple[str, ...]]:
    """Only the issuers, in order of key. Keys and times are in the JWT, and too many to store twice."""
    return [known[key].issuers for key in sorted(known)]


def from_account_status(listed: Iterable[api.Revocation], account: str) -> list[Revocation]:
    return [
        Revocation(each.public_key, int(each.at.timestamp()), State.SIGNED, tuple(each.issuers or (account,)))
        for each in listed
    ]


def to_account_status(known: Revocations) -> list[api.Revocation]:
    """Only the latest. All of them, beside the JWT, would not fit in a resource."""
    chosen, issuers = [], 0
    for entry in sorted(known.values(), key=lambda each: (-each.up_to, each.key))[:MAX_IN_STATUS]:
        issuers += len(entry.issuers)
        if issuers > MAX_ISSUERS_IN_STATUS:
            break
        chosen.append(
            api.Revocation(public_key=entry.key, at=as_time(entry.up_to), issuers=list(entry.issuers))
        )
    return sorted(chosen, key=lambda each: each.public_key)
