"""An account's list of revoked user keys, as pure functions."""

from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from sutler.nats.api.account import Revocation
from sutler.nats.protocol import claims, jwt

LISTED = 1000
LISTED_ISSUERS = 3000


class Revoked(NamedTuple):
    at: int
    issuers: tuple[str, ...]
    """The keys that may have signed what is revoked. With the identity among them, it is kept for good."""


Revocations = Mapping[str, Revoked]


def merged(known: Revocations, more: Iterable[tuple[str, Revoked]]) -> Revocations:
    """For each key the later time wins, and brings its issuers along."""
    result = dict(known)
    for key, new in more:
        old = result.get(key)
        if old is None:
            result[key] = new
        elif new.at > old.at:
            result[key] = Revoked(new.at, tuple(sorted({*old.issuers, *new.issuers})))
    return result


def still_needed(known: Revocations, keys: Collection[str]) -> Revocations:
    """Without the entries whose JWTs are void anyway, since the account has none of their signers."""
    valid = set(keys)
    return {key: entry for key, entry in known.items() if not valid.isdisjoint(entry.issuers)}


def found_in(token: jwt.Token) -> list[tuple[str, Revoked]]:
    """From a JWT that says nothing of issuers, so that any key of the account may be one."""
    issuers = (token.subject, *sorted(claims.signing_keys(token)))
    return [(key, Revoked(at, issuers)) for key, at in token.nats.get("revocations", {}).items()]


def from_status(listed: Iterable[Revocation], account: str) -> list[tuple[str, Revoked]]:
    return [
        (each.public_key, Revoked(int(each.at.timestamp()), tuple(each.issuers or (account,))))
        for each in listed
    ]


def for_status(known: Revocations) -> list[Revocation]:
    """The latest ones. All of them, beside the JWT, would not fit in a resource."""
    chosen, issuers = [], 0
    for key, entry in sorted(known.items(), key=lambda item: (-item[1].at, item[0]))[:LISTED]:
        issuers += len(entry.issuers)
        if issuers > LISTED_ISSUERS:
            break
        at = datetime.fromtimestamp(entry.at, UTC)
        chosen.append(Revocation(public_key=key, at=at, issuers=list(entry.issuers)))
    return sorted(chosen, key=lambda each: each.public_key)
