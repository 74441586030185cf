"""What an edit to a BucketClaim would do, for `sutler plan`: the difference between two plans."""

from collections.abc import Iterator
from math import inf

from sutler.credentials.ledger import Ledger
from sutler.credentials.policy import Policy
from sutler.credentials.rotation import Cause, RotationSnapshot
from sutler.kube.quantity import Quantity
from sutler.kube.resource import Key
from sutler.runtime.controller import Effect, Related
from sutler.runtime.outcome import Stalled
from sutler.s3.api.backend import S3Backend, S3BackendSpec
from sutler.s3.api.claim import BucketClaim, BucketClaimSpec
from sutler.s3.claim.bucket_settings import expiry_rules
from sutler.s3.claim.keys import AccessKey, StoredKeys
from sutler.s3.claim.observe import BackendView, ClaimSnapshot
from sutler.s3.claim.plan import ClaimPlan, plan_claim, rotate_request
from sutler.s3.contract import Credential, Scope

_UNRESTRICTED = S3BackendSpec.model_validate(
    {
        "endpoint": "http://unused",
        "adminCredentialsSecretRef": {"name": "unused", "namespace": "unused"},
        "bucketNameTemplate": "{{ .Hash }}",
    }
)
"""Assumed for a backend that does not exist yet, or that the caller may not read."""


def effects(before: BucketClaim | None, after: BucketClaim, related: Related) -> Iterator[Effect]:
    backend = after.spec.backend_ref.name
    new, old = _plan(after, before, related), _plan(before, before, related) if before else None
    if isinstance(new.outcome, Stalled) and not (old and old.outcome.message == new.outcome.message):
        yield Effect(f"reports {new.outcome.reason}: {new.outcome.message}")
    if before and old:
        if before.secret_name != after.secret_name:
            yield Effect(
                f"moves the key to Secret {after.secret_name}, and deletes Secret {before.secret_name}"
            )
        if _issues_key(new) and not _issues_key(old):
            yield Effect("issues a new key; the old one ends after the overlap")
        if (hard := new.limits.hard_quota) != old.limits.hard_quota:
            limit = Quantity.binary(hard) if hard else "the backend's maxQuota, if any"
            yield Effect(f"limits uploads to {limit} at once; no object is deleted")
    elif new.keys:
        yield Effect(f"binds a bucket on {backend}, and writes its key to Secret {after.secret_name}")
    if (public := new.limits.public) != bool(old and old.limits.public):
        yield Effect("lets anyone read the bucket without a key" if public else "ends anonymous access")
    if after.spec.force_delete and not (before and before.spec.force_delete):
        if before and before.deleting:
            yield Effect(f"deletes the bucket {before.status.bucket_name} and all in it", loses_data=True)
        else:
            yield Effect("deleting the claim will then delete the bucket and all in it")
    yield from _sharing(before.spec if before else None, after.spec)
    yield from _settings(before.spec if before else None, after.spec)


def _sharing(before: BucketClaimSpec | None, after: BucketClaimSpec) -> Iterator[Effect]:
    old, new = (
        {each.namespace: each for each in (spec and spec.share_with) or ()} for spec in (before, after)
    )
    for namespace, share in new.items():
        if share != old.get(namespace):
            where = ", ".join(share.prefixes or ["the whole bucket"])
            yield Effect(f"lets {namespace} have keys with at most {share.mode} on {where}")
    for namespace in sorted(old.keys() - new.keys()):
        yield Effect(f"ends the access of {namespace} at once")
    if (after.cors or []) != ((before and before.cors) or []):
        origins = ", ".join(dict.fromkeys(each for rule in after.cors or () for each in rule.allowed_origins))
        yield Effect(f"lets browsers use the bucket from {origins or 'no other origin'}")


def _settings(before: BucketClaimSpec | None, after: BucketClaimSpec) -> Iterator[Effect]:
    """A new claim counts too, since it may be given a bucket that was retained or adopted."""
    was_versioned, earlier = bool(before and before.versioning), expiry_rules(before) if before else []
    suspends = was_versioned and after.versioning is False
    if after.versioning and not was_versioned:
        yield Effect("keeps the old versions of objects from now on; they count towards the quota")
    elif suspends:
        yield Effect("suspends versioning; the old versions stay, and no more are kept")
    for rule in expiry_rules(after):
        wider = [each for each in earlier if rule.prefix.startswith(each.prefix)]
        where = f"under {rule.prefix}" if rule.prefix else "in the bucket"
        if rule.days and (suspends or all((each.days or inf) > rule.days for each in wider)):
            text = f"deletes every object {where} that is over {rule.days} days old, existing ones included"
            yield Effect(text + ("; it stays as an old version" if after.versioning else ""), loses_data=True)
        if (days := rule.noncurrent_days) and all((each.noncurrent_days or inf) > days for each in wider):
            text = f"deletes every old version {where} that was replaced or deleted over {days} days ago"
            yield Effect(text, loses_data=True)
    if before and (after.abort_days or inf) < (before.abort_days or inf):
        yield Effect(f"aborts every unfinished upload that is over {after.abort_days} days old")


def _plan(claim: BucketClaim, live: BucketClaim | None, related: Related) -> ClaimPlan:
    """Rebuilds the snapshot from the live claim's status, as users cannot read the proxy's namespace."""
    spec, status = claim.spec, (live or claim).status
    backend = related.get(S3Backend, Key("", spec.backend_ref.name))
    stored = StoredKeys()
    if live and status.access_key_id and status.bucket_name:
        credential = Credential(status.access_key_id, "", spec.backend_ref.name, (Scope(status.bucket_name),))
        stored.keys.append(AccessKey(credential, 0, rotate_request(live)))
    rotation = RotationSnapshot(
        Policy.read(claim.metadata.annotations, spec.rotate_every, spec.overlap),
        Ledger.from_status(status.credential) if status.credential else Ledger(issued_at=related.now),
    )
    view = BackendView(backend.spec if backend else _UNRESTRICTED)
    snapshot = ClaimSnapshot(claim.model_copy(update={"status": status}), view, rotation, stored)
    return plan_claim(snapshot, related.now)


def _issues_key(plan: ClaimPlan) -> bool:
    """Leaves out sutler.dev/rotate, which `sutler plan` reports itself for every kind."""
    keys = plan.keys
    return keys is not None and keys.current is None and keys.due.cause in (None, Cause.SCHEDULED)
