"""When missing buckets hold up a claim or a backend, and the word that lets each go on."""

from collections.abc import Collection

from sutler.runtime.controls import how_to_accept, loss_token
from sutler.runtime.outcome import Stalled
from sutler.s3.protocol.endpoint import Endpoint

NAMED = 3


def bucket_token(claim_uid: str, bucket: str, earlier_losses: int) -> str:
    return loss_token(claim_uid, bucket, earlier_losses)


def bucket_lost(bucket: str, token: str, replaced: bool) -> Stalled:
    if replaced:
        fault = "was removed, and the store has made another of that name; to go on with that one"
    else:
        fault = (
            "is no longer in the store, and nothing was made in its place; have the store's admin bring "
            "it back, or to go on with an empty bucket"
        )
    return Stalled("BucketLost", f"the bucket {bucket} {fault}, {how_to_accept(token)}")


def may_hide_buckets(old: Endpoint | None, new: Endpoint) -> bool:
    """Whether the new settings could lead to another store, or to another view of the same one."""
    return old is None or (old.url, old.access_key_id) != (new.url, new.access_key_id)


def holds_backend(has_settings: bool, recorded: int, missing: int) -> bool:
    """Without earlier settings, one bucket that is found shows that the store is the right one."""
    return missing > 0 and (has_settings or missing == recorded)


def buckets_missing(missing: Collection[str], has_settings: bool, token: str) -> Stalled:
    names = ", ".join(sorted(missing)[:NAMED])
    if len(missing) > NAMED:
        names += f" and {len(missing) - NAMED} more"
    kept = "the proxy keeps the earlier ones" if has_settings else "the proxy does not get them"
    return Stalled(
        "BucketsMissing",
        f"this endpoint and admin key do not show the buckets {names}, so {kept}; correct the endpoint, or "
        "give the key rights to the buckets (on Garage, also a global alias for each), or to go on without "
        f"them, {how_to_accept(token)}",
    )
