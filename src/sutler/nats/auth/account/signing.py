"""The size, timing and signing of an account's JWT. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from sutler.nats.auth.records import AccountRecord
from sutler.nats.auth.revocations import Revocations, to_jwt
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import KeyPair

MAX_JWT_BYTES = 1_000_000
"""What fits in a Secret, and in a resource's status, beside all else."""
REVOCATION_BYTES = 94
ENVELOPE_BYTES = 900
"""The header, the signature, and the claims outside `nats`."""
SPARE_BYTES = 2048
"""Revocations leave this much free, for the new signing key that empties a full JWT."""
LONGEST_PAUSE = 5
MAX_CLOSED_REVOCATIONS = 1000
"""The closed JWT must fit in status beside the current one."""


@dataclass(frozen=True)
class Draft:
    """What the next JWT should say."""

    account: claims.Account
    """Without revocations."""
    revocations: Revocations
    ttl: int

    def claims(self) -> jwt.Claims:
        return replace(self.account, revocations=to_jwt(self.revocations)).claims()


def last_draft(record: AccountRecord) -> Draft | None:
    if record.token is None:
        return None
    return Draft(replace(claims.Account.of(record.token), revocations={}), record.revocations, record.ttl)


def fits(draft: Draft, revocations: int, limit: int) -> bool:
    """Whether the JWT stays within `limit` bytes with this many revocations."""
    return _size_without_revocations(draft) + revocations * REVOCATION_BYTES <= limit


def capacity(draft: Draft, limit: int) -> int:
    """How many revocations it may grow to."""
    return max((limit - _size_without_revocations(draft) - SPARE_BYTES) // REVOCATION_BYTES, 0)


def _size_without_revocations(draft: Draft) -> int:
    return ENVELOPE_BYTES + len(msgspec.json.encode(draft.account.claims().nats)) * 4 // 3


def fitted(draft: Draft, signed: Revocations, room: int) -> Draft:
    """Without the new revocations for which there is no room. One that is signed already always stays."""
    if len(draft.revocations) <= room:
        return draft
    new = sorted((entry.up_to, key) for key, entry in draft.revocations.items() if key not in signed)
    left_out = {key for _, key in new[max(room - len(draft.revocations) + len(new), 0) :]}
    kept = {key: entry for key, entry in draft.revocations.items() if key not in left_out}
    return replace(draft, revocations=kept)


def renewal_time(record: AccountRecord) -> float | None:
    expires = record.token.expires_at if record.token else None
    return expires - record.ttl / 2 if expires else None


def pause(record: AccountRecord, now: float) -> float:
    """How long to gather changes before signing: up to a second, and more amid a wave of revocations."""
    if record.token is None:
        return 0
    signed = record.token.issued_at
    recent = sum(entry.up_to >= signed - 2 * LONGEST_PAUSE for entry in record.revocations.values())
    gap = min(max(recent // 4, 1), LONGEST_PAUSE, record.ttl / 4 if record.ttl else LONGEST_PAUSE)
    return min(max(signed + max(gap, 1) - now, 0), LONGEST_PAUSE)


def closed_in_advance(token: jwt.Token, key: KeyPair) -> jwt.Token:
    """The JWT that would close the account next. A restore reads its revocations back from the servers."""
    account = claims.Account.of(token).closed()
    if len(account.revocations) > MAX_CLOSED_REVOCATIONS:
        account = replace(account, revocations={claims.ALL_USERS: max(account.revocations.values())})
    return jwt.sign(account.claims(), key, token.issued_at + 1)


def signed(
    record: AccountRecord, draft: Draft, key: KeyPair, others: Sequence[jwt.Token], now: float
) -> AccountRecord:
    earlier = [token.issued_at + 1 for token in (record.token, *others) if token]
    token = jwt.sign(
        draft.claims(), key, max([int(now), *earlier]), int(now) + draft.ttl if draft.ttl else None
    )
    record = record.with_header(state="Active", expires=None, ended=0)
    return replace(record, token=token, ttl=draft.ttl, revocations=draft.revocations)
