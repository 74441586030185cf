"""What a QdrantAccessKey's token says, and when it is replaced."""

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta

from sutler.qdrant.api.access_key import QdrantAccessKeySpec, seconds_in
from sutler.qdrant.protocol import tokens, versions

LONGEST_TTL = 2**63 // 10**9
"""About 292 years, which is as far as the admission rules can count."""


@dataclass(frozen=True)
class Timeline:
    issued_at: datetime
    expires_at: datetime | None = None
    renew_at: datetime | None = None


def fault(spec: QdrantAccessKeySpec) -> str | None:
    """Why no token can be made. Repeats the admission rules, since the CRD may be another operator's."""
    ttl, margin = seconds_in(spec.ttl), seconds_in(spec.renew_before)
    if bool(spec.access) == bool(spec.collections):
        return "set exactly one of spec.access and spec.collections, with at least one collection"
    if ttl > LONGEST_TTL:
        return "spec.ttl is over 292 years; shorten it, or omit it for a token that never expires"
    if margin and margin >= ttl:
        return "spec.renewBefore must be shorter than spec.ttl"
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


def grant(spec: QdrantAccessKeySpec) -> tokens.Grant:
    witness = spec.value_exists
    return tokens.Grant(
        spec.access or {each.name: each.access for each in spec.collections or ()},
        spec.subject,
        (witness.collection, [(each.key, each.value) for each in witness.matches]) if witness else None,
    )


def token(spec: QdrantAccessKeySpec, key: bytes, times: Timeline) -> str:
    return tokens.sign(grant(spec), key, int(times.expires_at.timestamp()) if times.expires_at else None)


def digest(spec: QdrantAccessKeySpec) -> str:
    """Stands for the generation, which a restore resets."""
    return hashlib.sha256(spec.model_dump_json(exclude_none=True).encode()).hexdigest()[:16]


def scope(spec: QdrantAccessKeySpec) -> str:
    if spec.access:
        return f"{'manage' if spec.access == 'm' else 'read'} all of {spec.cluster_ref.name}"
    rights = [f"{each.name}:{each.access}" for each in spec.collections or ()]
    more = f" and {len(rights) - 5} more" if len(rights) > 5 else ""
    return f"{', '.join(rights[:5])}{more} in {spec.cluster_ref.name}"
