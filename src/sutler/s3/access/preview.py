"""What an edit to a BucketAccess would do, for `sutler plan`."""

from collections.abc import Iterator

from sutler.runtime.controller import Effect, Related
from sutler.s3.access.plan import Request, access_text, consented, requests_of
from sutler.s3.api.access import BucketAccess
from sutler.s3.api.claim import BucketClaim


def effects(before: BucketAccess | None, after: BucketAccess, related: Related) -> Iterator[Effect]:
    old, new = requests_of(before) if before else [], requests_of(after)
    if not before:
        yield Effect(f"writes a key to Secret {after.secret_name}")
    elif old[0].claim != new[0].claim:
        yield Effect(f"points BUCKET_NAME in Secret {after.secret_name} at the bucket of {new[0].claim}")
    for request in new:
        if request not in old:
            claim = related.get(BucketClaim, request.claim)
            allowed = consented(after.namespace, request, claim.spec) if claim else request
            if allowed:
                proviso = "" if claim else ", if that claim exists and allows it"
                yield Effect(f"gives the key {_text(allowed)}{proviso}")
            if allowed != request:
                yield Effect(f"is not Ready, since shareWith does not allow all of {_text(request)}")
    for request in old:
        if request not in new:
            yield Effect(f"ends the grant of {_text(request)} at once")


def _text(request: Request) -> str:
    return f"{access_text(request.mode, request.prefixes)} in BucketClaim {request.claim}"
