"""The rules for a BucketAccess: what each grant comes to, given its claim's consent. No I/O and no clock."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sutler.kube.resource import Key
from sutler.runtime.outcome import NotReady, Outcome, Ready, Stalled, Waiting
from sutler.s3.access.observe import AccessSnapshot, Source
from sutler.s3.api.access import BucketAccess
from sutler.s3.api.backend import S3BackendSpec
from sutler.s3.api.claim import BucketClaimSpec
from sutler.s3.claim.keys import KeyPlan, plan_keys
from sutler.s3.claim.plan import ClaimLimits, limits_of, withdrawn_consent
from sutler.s3.protocol.grants import WHOLE_BUCKET, Grant, Mode, common_mode, common_prefixes, outermost
from sutler.s3.reasons import AccessReason, SharedReason


class Request(NamedTuple):
    claim: Key
    mode: Mode
    prefixes: tuple[str, ...]


class Decision(NamedTuple):
    grant: Grant | None
    problem: NotReady | None = None
    """Set if the request got less than it asked for."""


@dataclass(frozen=True)
class AccessPlan:
    outcome: Outcome
    grants: tuple[Grant, ...] = ()
    keys: KeyPlan | None = None
    """None if nothing is granted."""
    backend: S3BackendSpec | None = None
    """That of the first grant. Without it the stored keys are updated, and no Secret is written."""
    revoke: bool = False
    """Delete every key."""


def plan_access(snapshot: AccessSnapshot, now: datetime) -> AccessPlan:
    access, requests = snapshot.access, requests_of(snapshot.access)
    decisions = decide(access.namespace, requests, snapshot.sources)
    grants = tuple(each.grant for each in decisions if each.grant)
    problem = snapshot.secret_conflict or next((each.problem for each in decisions if each.problem), None)
    if not grants:
        assert problem
        # A restore brings keys without a status, and maybe before their claims. Those are only hidden.
        return AccessPlan(problem, revoke=access.status.credential is not None)
    keys = plan_keys(snapshot.rotation, snapshot.stored, access.status, None, now)
    ready = Ready(AccessReason.GRANTED, f"Secret {access.secret_name} opens {describe(grants)}")
    # BUCKET_NAME must not move on to the second grant's bucket while the first is refused.
    if snapshot.secret_conflict or not decisions[0].grant:
        return AccessPlan(problem or ready, grants, keys)
    return AccessPlan(problem or ready, grants, keys, snapshot.sources[requests[0].claim].backend)


def requests_of(access: BucketAccess) -> list[Request]:
    return [
        Request(each.claim(access.namespace), each.mode, outermost(each.prefixes or WHOLE_BUCKET))
        for each in access.spec.grants
    ]


def regranted(namespace: str, grants: Iterable[Grant], sources: Mapping[Key, Source]) -> tuple[Grant, ...]:
    """Returns what the claims still allow of a key's grants. It is never more."""
    requests = [Request(claim_of(each), each.mode, each.prefixes) for each in grants]
    return tuple(each.grant for each in decide(namespace, requests, sources) if each.grant)


def claim_of(grant: Grant) -> Key:
    namespace, _, name = grant.claim.partition("/")
    return Key(namespace, name)


def decide(namespace: str, requests: Iterable[Request], sources: Mapping[Key, Source]) -> list[Decision]:
    decisions, backends = [], dict[str, str]()
    for request in requests:
        decision = _decide(namespace, request, sources.get(request.claim))
        if (grant := decision.grant) and backends.setdefault(grant.bucket, grant.backend) != grant.backend:
            message = (
                f"BucketClaim {request.claim} and an earlier grant's claim have buckets named {grant.bucket} "
                "on different backends; give each a BucketAccess of its own"
            )
            decision = Decision(None, Stalled(AccessReason.BUCKET_NAME_AMBIGUOUS, message))
        decisions.append(decision)
    return decisions


def consented(namespace: str, request: Request, claim: BucketClaimSpec) -> Request | None:
    """Returns the part of a request that the claim allows this namespace."""
    if namespace == request.claim.namespace:
        return request
    if not (share := next((each for each in claim.share_with or () if each.namespace == namespace), None)):
        return None
    mode = common_mode(request.mode, share.mode)
    prefixes = common_prefixes(request.prefixes, share.prefixes or WHOLE_BUCKET)
    return Request(request.claim, mode, prefixes) if mode and prefixes else None


def _decide(namespace: str, request: Request, source: Source | None) -> Decision:
    claim = request.claim
    allowed = consented(namespace, request, source.spec) if source else None
    if not allowed and namespace != claim.namespace:
        message = (
            f"no BucketClaim {claim} shares {access_text(request.mode, request.prefixes)} with {namespace}; "
            "check claimRef, or have the claim's owner allow it under shareWith"
        )
        return Decision(None, Waiting(AccessReason.NOT_SHARED, message))
    record, backend = (source.record, source.backend) if source else (None, None)
    if not (source and allowed and record and record.confirmed) or (
        backend and withdrawn_consent(claim.namespace, source.spec, record, backend)
    ):
        message = f"BucketClaim {claim} does not exist, or is not bound to a bucket; create or repair it"
        return Decision(None, Waiting(AccessReason.CLAIM_NOT_BOUND, message))
    spec, problem = source.spec, None
    limits = limits_of(spec, backend) if backend else ClaimLimits(spec.soft_quota, spec.hard_quota)
    name = spec.backend_ref.name
    grant = Grant(
        str(claim), name, record.bucket, allowed.mode, allowed.prefixes, limits.soft_quota, limits.hard_quota
    )
    if backend is None:
        message = f"S3Backend {name} does not exist; have an admin create it"
        return Decision(grant, Waiting(SharedReason.BACKEND_NOT_READY, message))
    if allowed != request:
        problem = Stalled(
            AccessReason.GRANT_NARROWED,
            f"BucketClaim {claim} allows only {access_text(allowed.mode, allowed.prefixes)}, and the key is "
            "held to that; ask for no more, or have the claim's owner widen shareWith",
        )
    return Decision(grant, problem)


def describe(grants: Iterable[Grant]) -> str:
    return "; ".join(f"{each.bucket} ({access_text(each.mode, each.prefixes)})" for each in grants)


def access_text(mode: Mode, prefixes: tuple[str, ...]) -> str:
    if prefixes == WHOLE_BUCKET:
        return mode
    more = f" and {len(prefixes) - 3} more" if len(prefixes) > 3 else ""
    return f"{mode} on {', '.join(prefixes[:3])}{more}"
