"""What a QdrantAccessKey's token says, and when it is replaced."""

import hashlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import Enum, auto

from sutler.qdrant.api.access_key import QdrantAccessKey, QdrantAccessKeySpec, seconds_in
from sutler.qdrant.irrevocable import Irrevocable, Token
from sutler.qdrant.protocol import points, tokens, versions
from sutler.qdrant.records import Record

LONGEST_TTL = 2**63 // 10**9
"""About 292 years, which is as far as the admission rules can count."""


@dataclass(frozen=True)
class Timeline:
    issued_at: datetime
    expires_at: datetime | None = None
    renew_at: datetime | None = None


@dataclass(frozen=True)
class Held:
    """The token in a key's Secret."""

    id: str | None
    """None if it cannot be revoked."""
    times: Timeline
    current: bool = True
    """It was issued for the spec as it stands."""
    intact: bool = True
    """Signing again for the same moment gives the same token."""
    signed: bool = True
    """It bears the signature of the present API key."""
    opted_out: bool = False
    irrevocable: Token | None = None
    """Set if it is signed, and its claims name no point of Sutler's."""

    def works(self, now: datetime) -> bool:
        return self.signed and (self.times.expires_at is None or now < self.times.expires_at)


class Action(Enum):
    KEEP = auto()
    RENEW = auto()
    """Signs again under the same ID. The old token works until it expires, and Qdrant is not needed."""
    REPLACE = auto()
    """Issues under a new ID, if the key is revocable. The old token is revoked after its overlap."""


def action(key: QdrantAccessKey, held: Held | None, now: datetime, *, requested: bool, due: bool) -> Action:
    """`requested` and `due` are the rotation's. An intact token of an earlier release is kept."""
    if held is None or not held.current or requested:
        return Action.REPLACE
    if (held.id and not key.revocable) or (held.opted_out and key.revocable):
        return Action.REPLACE
    expiring = held.times.renew_at is not None and held.times.renew_at <= now
    if due and not expiring:
        return Action.REPLACE
    if expiring or not held.intact:
        return Action.RENEW if held.id else Action.REPLACE
    return Action.KEEP


def irrevocable_token(token: bytes, key: bytes, issued_for: str | None) -> Token | None:
    """Judges by the signed claims, since a Secret's annotations can be edited."""
    claims = tokens.claims_of(token) if tokens.is_signed(token, key) else None
    expires = None
    match claims:
        case None | {"value_exists": {"collection": points.COLLECTION}}:
            return None
        case {"exp": int(seconds)} if 0 <= seconds < 2**37:
            expires = datetime.fromtimestamp(seconds, UTC)
    return Token(
        signed_by=tokens.fingerprint(key), expires_at=expires, issued_for=issued_for and issued_for[:16]
    )


def with_held(key: QdrantAccessKey, held: Held | None, record: Record) -> Record:
    """Adds an irrevocable token from before they were recorded.

    One that has its own `valueExists` goes on being renewed. The status vouches for it, since a key's
    owner could put an old token into the Secret.
    """
    if not (held and held.irrevocable) or record.irrevocable.tokens:
        return record
    vouched = held.intact and not record.ids and key.status.issued_at == held.times.issued_at
    renewable_for = digest(key.spec) if vouched and key.spec.value_exists else None
    return replace(record, irrevocable=Irrevocable(tokens=(held.irrevocable,), renewable_for=renewable_for))


def fault(spec: QdrantAccessKeySpec) -> str | None:
    """Why no token can be made. Repeats the admission rules, since the CRD may be another operator's."""
    ttl, margin = seconds_in(spec.ttl), seconds_in(spec.renew_before)
    if bool(spec.access) == bool(spec.collections):
        return "set exactly one of spec.access and spec.collections, with at least one collection"
    if ttl > LONGEST_TTL:
        return "spec.ttl is over 292 years; shorten it, or omit it for a token that never expires"
    if margin and margin >= ttl:
        return "spec.renewBefore must be shorter than spec.ttl"
    for index, each in enumerate(spec.collections or ()):
        if each.name == points.COLLECTION:
            return f"spec.collections[{index}] names {each.name}, by which Sutler revokes tokens; remove it"
    for index, match in enumerate(spec.value_exists.matches if spec.value_exists else ()):
        field = f"spec.valueExists.matches[{index}]"
        if not tokens.is_payload_path(match.key):
            return f"{field}.key is not a payload path; put a part with unusual characters in double quotes"
        if not tokens.is_match_value(match.value):
            return (
                f"{field}.value must be a string, a 64-bit whole number or a boolean: Qdrant reads no other"
            )
    return None


def oldest_reader(spec: QdrantAccessKeySpec) -> versions.Version:
    points_only = any(each.access == "prw" for each in spec.collections or ())
    return versions.POINTS_ONLY_ACCESS if points_only else versions.TOKENS


def renewal_period(spec: QdrantAccessKeySpec) -> timedelta:
    ttl, margin = seconds_in(spec.ttl), seconds_in(spec.renew_before)
    return timedelta(seconds=max(1, ttl - margin if margin else ttl * 2 // 3))


def timeline(spec: QdrantAccessKeySpec, issued_at: datetime) -> Timeline:
    issued_at = issued_at.replace(microsecond=0)
    if not (ttl := seconds_in(spec.ttl)):
        return Timeline(issued_at)
    return Timeline(issued_at, issued_at + timedelta(seconds=ttl), issued_at + renewal_period(spec))


def grant(spec: QdrantAccessKeySpec, token_id: str | None = None) -> tokens.Grant:
    """With an ID the token can be revoked. Without one, it has only the claims that the spec lists."""
    access = spec.access or {each.name: each.access for each in spec.collections or ()}
    if token_id:
        return tokens.Grant(access, spec.subject, points.witness(token_id), spec.subject)
    witness = spec.value_exists
    return tokens.Grant(
        access,
        spec.subject,
        (witness.collection, [(each.key, each.value) for each in witness.matches]) if witness else None,
    )


def token(spec: QdrantAccessKeySpec, key: bytes, times: Timeline, token_id: str | None = None) -> str:
    expires = int(times.expires_at.timestamp()) if times.expires_at else None
    return tokens.sign(grant(spec, token_id), key, expires)


def digest(spec: QdrantAccessKeySpec) -> str:
    """Stands for the generation, which a restore resets.

    Defaults are left out, so that a field which a later release adds re-issues no token.
    """
    text = spec.model_dump_json(exclude_none=True, exclude_defaults=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def scope(spec: QdrantAccessKeySpec) -> str:
    if spec.access:
        return f"{'manage' if spec.access == 'm' else 'read'} all of {spec.cluster_ref.name}"
    rights = [f"{each.name}:{each.access}" for each in spec.collections or ()]
    more = f" and {len(rights) - 5} more" if len(rights) > 5 else ""
    return f"{', '.join(rights[:5])}{more} in {spec.cluster_ref.name}"
