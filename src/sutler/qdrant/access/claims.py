"""What a QdrantAccessKey's token says, and how long it lasts. Pure."""

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta

from sutler.qdrant.api.access_key import QdrantAccessKeySpec, seconds_in
from sutler.qdrant.protocol import points, tokens, versions

LONGEST_TTL = 2**63 // 10**9
"""About 292 years, which is as far as the admission rules can count."""


@dataclass(frozen=True)
class Timeline:
    issued_at: datetime
    expires_at: datetime | None = None
    renew_at: datetime | None = None


def spec_error(spec: QdrantAccessKeySpec) -> str | None:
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


def minimum_version(spec: QdrantAccessKeySpec) -> versions.Version:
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


def _grant(spec: QdrantAccessKeySpec, token_id: str | None) -> tokens.Grant:
    """With an ID the token can be revoked. Without one, it has only the claims that the spec lists."""
    access = spec.access or {each.name: each.access for each in spec.collections or ()}
    value_exists = None
    if token_id:
        value_exists = points.value_exists(token_id)
    elif own := spec.value_exists:
        value_exists = own.collection, [(each.key, each.value) for each in own.matches]
    return tokens.Grant(
        access=access,
        subject=spec.subject,
        value_exists=value_exists,
        audit_subject=spec.subject if token_id else None,
    )


def sign(spec: QdrantAccessKeySpec, key: bytes, times: Timeline, token_id: str | None = None) -> str:
    expires = int(times.expires_at.timestamp()) if times.expires_at else None
    return tokens.sign(_grant(spec, token_id), key, expires)


def digest(spec: QdrantAccessKeySpec) -> str:
    """A hash of the spec, used in place of the generation, which a restore resets.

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
