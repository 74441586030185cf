"""What a claim gets, given what it asks for and what the backend's admin allows."""

from dataclasses import dataclass
from typing import NamedTuple

from sutler.runtime.outcome import Stalled
from sutler.s3.api.backend import S3Backend, S3BackendSpec
from sutler.s3.api.claim import BucketClaimSpec


class Offer(NamedTuple):
    """All that a claim needs of its backend. A probe that finds nothing new wakes no claim."""

    spec: S3BackendSpec
    problem: str | None


def offer_of(backend: S3Backend) -> Offer:
    """A backend counts as it was last judged, so that an edit does not take every claim out of Ready."""
    ready = backend.status.condition("Ready")
    return Offer(
        backend.spec, None if backend.status.holds("Ready") else ready.reason if ready else "NotProbed"
    )


@dataclass(frozen=True)
class Terms:
    soft_quota: int | None
    hard_quota: int | None
    public: bool
    excess: Stalled | None
    """What was asked for and not granted."""


def terms_of(claim: BucketClaimSpec, backend: S3BackendSpec) -> Terms:
    name, largest = claim.backend_ref.name, backend.max_quota
    soft, hard, excess = claim.soft_quota, claim.hard_quota, None
    if claim.public and not backend.allow_anonymous:
        excess = Stalled(
            "AnonymousNotAllowed",
            f"S3Backend {name} allows no anonymous access, and gives none; set anonymousAccess.mode: None",
        )
    if largest:
        if max(soft or 0, hard or 0) > largest.value:
            excess = Stalled(
                "QuotaTooLarge",
                f"S3Backend {name} allows at most {largest}, and enforces that; lower the quota",
            )
        soft, hard = soft and min(soft, largest.value), min(hard or largest.value, largest.value)
    return Terms(soft, hard, claim.public and backend.allow_anonymous, excess)
