"""The rules for a BucketClaim: which bucket it gets, with which limits and keys. No I/O and no clock."""

from dataclasses import dataclass, replace
from datetime import datetime

from sutler.runtime.controls import how_to_accept, loss_accepted, loss_token
from sutler.runtime.outcome import NotReady, Outcome, Ready, Stalled, Waiting
from sutler.runtime.ownership import mark_of
from sutler.s3 import bucket_names
from sutler.s3.api.backend import S3BackendSpec
from sutler.s3.api.claim import BucketClaim, BucketClaimSpec
from sutler.s3.claim.keys import ROTATE, KeyPlan, StoredKeys, plan_keys
from sutler.s3.claim.observe import BackendView, BucketSnapshot, ClaimSnapshot
from sutler.s3.reasons import ClaimCondition, ClaimReason, SharedReason
from sutler.s3.records import Origin, Record


@dataclass(frozen=True)
class ClaimLimits:
    """What the claim asks for, cut down to what the backend allows."""

    soft_quota: int | None = None
    hard_quota: int | None = None
    public: bool = False
    refusal: Stalled | None = None
    """Set if something was cut."""


@dataclass(frozen=True)
class ClaimPlan:
    outcome: Outcome
    """How the reconcile ends if every step works."""
    limits: ClaimLimits = ClaimLimits()
    bucket: str = ""
    revoke_access: bool = False
    """First delete every key, and the anonymous binding."""
    bound: bool = False
    """It has its bucket and a key already. Its keys are then written before the store is asked."""
    reassigned: bool = False
    """A restore brought back its keys, but their bucket now belongs to another namespace."""
    check_bucket: bool = False
    """Look for the bucket in the store, and follow `plan_bucket`."""
    keys: KeyPlan | None = None
    configure: bool = False
    """Set the bucket's versioning and expiry, and report the result."""


@dataclass(frozen=True)
class BucketPlan:
    origin: Origin | None
    """What to record for a bucket that exists. None asks to create it."""
    losses: int


class BucketLost(Stalled):
    def __init__(self, bucket: str, token: str, replaced: bool) -> None:
        if replaced:
            fault = "was removed, and the store has made another of that name; to go on with that one"
        else:
            fault = (
                "is no longer in the store, and nothing was made in its place; have the store's admin bring "
                "it back, or to go on with an empty bucket"
            )
        super().__init__(ClaimReason.BUCKET_LOST, f"the bucket {bucket} {fault}, {how_to_accept(token)}")


def plan_claim(snapshot: ClaimSnapshot, now: datetime) -> ClaimPlan:
    claim, backend, record, stored = snapshot.claim, snapshot.backend, snapshot.record, snapshot.stored
    unavailable = backend_problem(claim, backend)
    if backend is None:
        assert unavailable
        return ClaimPlan(unavailable)
    limits = limits_of(claim.spec, backend.spec)
    reassigned = bool(snapshot.bucket_owners - {claim.namespace})
    if refusal := withdrawn_consent(claim.namespace, claim.spec, record, backend.spec):
        has_access = bool(stored.names or claim.status.credential)
        return ClaimPlan(refusal, limits, revoke_access=has_access)
    bucket = _bucket_name(snapshot, backend.spec)
    if isinstance(bucket, Stalled):
        return ClaimPlan(bucket, limits, revoke_access=reassigned)
    if reassigned:
        stored = StoredKeys()

    bound = record is not None and bool(stored.keys)
    ready = Ready(ClaimReason.BOUND, f"Secret {claim.secret_name} opens the bucket {bucket}")
    plan = ClaimPlan(ready, limits, bucket, revoke_access=reassigned, bound=bound, reassigned=reassigned)
    # No bucket is created for a claim that is refused, or that cannot be given its key.
    blocker = (None if stored.keys else limits.refusal) or snapshot.secret_conflict or unavailable
    if blocker and not bound:
        return replace(plan, outcome=blocker)
    in_doubt = snapshot.check_requested or not claim.status.holds(ClaimCondition.BUCKET_CREATED)
    had_settings = claim.status.condition(ClaimCondition.BUCKET_CONFIGURED) is not None
    return replace(
        plan,
        outcome=blocker or limits.refusal or ready,
        check_bucket=not blocker and (in_doubt or not bound),
        keys=plan_keys(snapshot.rotation, stored, claim.status, rotate_request(claim), now),
        configure=unavailable is None and (claim.spec.has_settings or had_settings),
    )


def backend_problem(claim: BucketClaim, backend: BackendView | None) -> NotReady | None:
    name = claim.spec.backend_ref.name
    if backend is None:
        message = f"S3Backend {name} does not exist; have an admin create it"
    elif backend.problem:
        message = f"S3Backend {name} is not ready ({backend.problem}); have an admin repair it"
    else:
        return None
    return Waiting(SharedReason.BACKEND_NOT_READY, message)


def limits_of(claim: BucketClaimSpec, backend: S3BackendSpec) -> ClaimLimits:
    name, largest = claim.backend_ref.name, backend.max_quota
    soft, hard, refusal = claim.soft_quota, claim.hard_quota, None
    if claim.public and not backend.allow_anonymous:
        refusal = Stalled(
            ClaimReason.ANONYMOUS_NOT_ALLOWED,
            f"S3Backend {name} allows no anonymous access, and gives none; set anonymousAccess.mode: None",
        )
    if largest:
        if max(soft or 0, hard or 0) > largest.value:
            refusal = Stalled(
                ClaimReason.QUOTA_TOO_LARGE,
                f"S3Backend {name} allows at most {largest}, and enforces that; lower the quota",
            )
        soft, hard = soft and min(soft, largest.value), min(hard or largest.value, largest.value)
    return ClaimLimits(soft, hard, claim.public and backend.allow_anonymous, refusal)


def withdrawn_consent(
    namespace: str, claim: BucketClaimSpec, record: Record | None, backend: S3BackendSpec
) -> Stalled | None:
    """Returns why the backend's admin does not, or no longer, let this claim have its bucket."""
    if not backend.admits(namespace):
        return Stalled(
            ClaimReason.NAMESPACE_NOT_ALLOWED,
            f"S3Backend {claim.backend_ref.name} takes no claims from {namespace}; "
            "have its admin add the namespace to allowedNamespaces",
        )
    if record and not _right_to(namespace, record.bucket, record, backend):
        return _not_owned(record.bucket)
    return None


def _bucket_name(snapshot: ClaimSnapshot, backend: S3BackendSpec) -> str | Stalled:
    """The template comes last, so that an edit to it moves no claim, not even one that is applied again."""
    claim, record, keys = snapshot.claim, snapshot.record, snapshot.stored.keys
    known = (record and record.bucket) or (keys and keys[0].bucket) or claim.status.bucket_name
    try:
        if name := known or claim.spec.bucket_name:
            return bucket_names.checked(name)
    except bucket_names.BadName as error:
        return Stalled(ClaimReason.BUCKET_NAME_INVALID, f"{error}; create a claim with another bucketName")
    retained = {
        each.bucket: each.secret.metadata.get("creationTimestamp", "")
        for each in snapshot.retained
        if each.confirmed
        and not each.named_in_claim
        and _right_to(claim.namespace, each.bucket, each, backend)
    }
    latest = max(retained, key=retained.__getitem__, default=None)
    try:
        rendered = bucket_names.render(backend.bucket_name_template, claim.key)
        return latest if latest and rendered not in retained else rendered
    except bucket_names.BadName as error:
        if latest:
            return latest
        fix = "create the claim with another name, or with bucketName"
        return Stalled(SharedReason.TEMPLATE_INVALID, f"the backend's template does not fit: {error}; {fix}")


def rotate_request(claim: BucketClaim) -> str | None:
    return claim.metadata.annotations.get(ROTATE) or None


def was_bound(claim: BucketClaim, plan: ClaimPlan, record: Record | None) -> bool:
    """Whether the bucket has existed for this claim or its namespace, so that its absence is a loss."""
    recorded = record is not None and record.confirmed and record.claim.namespace == claim.namespace
    return recorded or _has_key(plan) or plan.reassigned or claim.status.bucket_name is not None


def plan_bucket(
    claim: BucketClaim, backend: S3BackendSpec, plan: ClaimPlan, found: BucketSnapshot
) -> BucketPlan | Stalled:
    """Decides whether the claim takes the existing bucket, creates it, or is refused."""
    name, record = plan.bucket, found.record
    if found.exists is None:
        return Stalled(
            ClaimReason.BUCKET_NAME_TAKEN,
            f"the name {name} belongs to another account of the store, or the admin key may not use it; "
            "claim another with bucketName, or have the backend's admin put a prefix of their own in "
            "bucketNameTemplate",
        )
    earlier_losses = record.losses if record else 0
    token = loss_token(claim.first_uid, name, earlier_losses)
    accepted = loss_accepted(claim.metadata.annotations, token)
    replaced = record is not None and record.mark == mark_of(claim) and record.was_replaced(found.created_at)
    if was_bound(claim, plan, record) and (replaced or not found.exists) and not accepted:
        return BucketLost(name, token, replaced)
    # Once the bucket exists, however it got there, the annotation has been used.
    losses = earlier_losses + accepted
    if not found.exists:
        others = record and record.confirmed and record.claim.namespace != claim.namespace
        if others and not backend.adoptions_of(claim.namespace, name):  # its data may come back
            return Stalled(
                ClaimReason.BUCKET_NOT_OWNED,
                f"the bucket {name} is missing from the store, but still belongs to another namespace; claim "
                "another with bucketName, or have the backend's admin list it under adoptions",
            )
        return BucketPlan(None, losses)
    record = record if record and record.counts_for(claim) else None
    if record is None and _has_key(plan):
        return BucketPlan(Origin.INHERITED, losses)
    origin = _right_to(claim.namespace, name, record, backend)
    return BucketPlan(origin, losses) if origin else _not_owned(name)


def may_delete(record: Record, backend: S3BackendSpec) -> bool:
    adoptions = backend.adoptions_of(record.claim.namespace, record.bucket)
    return record.origin in (Origin.REQUESTED, Origin.CREATED) or any(each.allow_delete for each in adoptions)


def _has_key(plan: ClaimPlan) -> bool:
    return bool(plan.keys and plan.keys.stored.keys)


def _right_to(namespace: str, bucket: str, record: Record | None, backend: S3BackendSpec) -> Origin | None:
    """Returns why the namespace may have an existing bucket, or None if it may not."""
    if record and record.claim.namespace == namespace and record.origin is not Origin.ADOPTED:
        return record.origin if record.confirmed else Origin.CREATED
    return Origin.ADOPTED if backend.adoptions_of(namespace, bucket) else None


def _not_owned(bucket: str) -> Stalled:
    return Stalled(
        ClaimReason.BUCKET_NOT_OWNED,
        f"the bucket {bucket} exists, and Sutler did not make it for this namespace; claim another with "
        "bucketName, or have the backend's admin list it under adoptions",
    )
