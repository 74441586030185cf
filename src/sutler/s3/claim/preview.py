"""What an edit would do, for `sutler plan`."""

from collections.abc import Iterator

from sutler.kube.quantity import Quantity
from sutler.runtime.controller import Effect
from sutler.s3.api.backend import S3BackendSpec
from sutler.s3.api.claim import BucketClaim
from sutler.s3.claim.keys import ROTATE


def of_claim(before: BucketClaim | None, after: BucketClaim) -> Iterator[Effect]:
    new, old = after.spec, before.spec if before else None
    if before is None:
        yield Effect(
            f"binds a bucket on {new.backend_ref.name}, and writes its key to Secret {after.secret_name}"
        )
    else:
        if before.secret_name != after.secret_name:
            yield Effect(
                f"moves the key to Secret {after.secret_name}, and deletes Secret {before.secret_name}"
            )
        if after.metadata.annotations.get(ROTATE, "") not in ("", before.metadata.annotations.get(ROTATE)):
            yield Effect("issues a new key; the old one ends after the overlap")
        if new.hard_quota != before.spec.hard_quota:
            limit = Quantity.binary(new.hard_quota) if new.hard_quota else "the backend's maxQuota, if any"
            yield Effect(f"limits uploads to {limit} at once; no object is deleted")
    if new.public != bool(old and old.public):
        yield Effect("lets anyone read the bucket without a key" if new.public else "ends anonymous access")
    if new.force_delete and not (old and old.force_delete):
        if before and before.deleting:
            yield Effect(f"deletes the bucket {before.status.bucket_name} and all in it", loses_data=True)
        else:
            yield Effect("deleting the claim will then delete the bucket and all in it")


def of_backend(old: S3BackendSpec, new: S3BackendSpec) -> Iterator[Effect]:
    if new.endpoint != old.endpoint:
        yield Effect(f"sends every claim's requests to {new.endpoint}; no object is moved")
    if (new.region, new.addressing_style) != (old.region, old.addressing_style):
        yield Effect("rewrites every claim's Secret, with the same key")
    if new.bucket_name_template != old.bucket_name_template:
        yield Effect("names new buckets differently; bound claims keep theirs")
    if new.allowed_namespaces is not None:
        dropped = [each for each in old.allowed_namespaces or () if not new.admits(each)]
        if old.allowed_namespaces is None or dropped:
            yield Effect("ends the keys of claims in namespaces that allowedNamespaces no longer covers")
    if any(not new.adoptions_of(each.namespace, each.bucket) for each in old.adoptions or ()):
        yield Effect("ends the keys of claims on buckets that adoptions no longer covers")
    if new.max_quota and new.max_quota != old.max_quota:
        yield Effect(f"limits every claim to at most {new.max_quota} at once")
    if old.allow_anonymous and not new.allow_anonymous:
        yield Effect("ends anonymous access to every bucket")
