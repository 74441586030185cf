"""What an edit to an S3Backend would do, for `sutler plan`."""

from collections.abc import Iterator

from sutler.runtime.controller import Effect
from sutler.s3.api.backend import S3BackendSpec


def effects(old: S3BackendSpec, new: S3BackendSpec) -> Iterator[Effect]:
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
