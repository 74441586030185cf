"""The rules for an S3Backend: when the proxy gets new settings, and when a record is deleted. No I/O."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from sutler.kube.resource import Key
from sutler.runtime.controls import how_to_accept, loss_accepted, loss_token
from sutler.runtime.outcome import Outcome, Ready, Stalled
from sutler.runtime.ownership import is_owned
from sutler.runtime.reasons import CommonReason
from sutler.s3 import bucket_names, contract
from sutler.s3.backend.observe import BackendSnapshot
from sutler.s3.reasons import BackendReason, SharedReason
from sutler.s3.records import Record
from sutler.s3.stores import endpoint_in

MISSING_GRACE = timedelta(days=1)
"""How long a retained bucket keeps its owner after it went missing together with all others."""
_NAMES_IN_MESSAGE = 3
_SAMPLE_CLAIM = Key("my-app", "uploads")


@dataclass(frozen=True)
class BackendPlan:
    outcome: Outcome
    publish: bool
    """Give the proxy these settings."""


class RecordChange(Enum):
    MARK_MISSING = auto()
    DELETE = auto()


def plan_backend(snapshot: BackendSnapshot) -> BackendPlan:
    backend, old = snapshot.backend, snapshot.published
    if old and old.labels.get(contract.ROLE) != contract.BACKEND_ROLE and not is_owned(old.metadata, backend):
        message = f"Secret {old.key} exists and is not Sutler's; delete it"
        return BackendPlan(Stalled(CommonReason.SECRET_CONFLICT, message), publish=False)
    if refusal := _buckets_missing(snapshot):
        return BackendPlan(refusal, publish=False)
    try:
        bucket_names.render(backend.spec.bucket_name_template, _SAMPLE_CLAIM)
    except bucket_names.BadName as error:
        message = f"correct bucketNameTemplate: {error}"
        return BackendPlan(Stalled(SharedReason.TEMPLATE_INVALID, message), publish=True)
    message = f"{snapshot.endpoint.url} accepts the admin key"
    return BackendPlan(Ready(BackendReason.ENDPOINT_REACHABLE, message), publish=True)


def plan_missing_bucket(
    record: Record, in_use: bool, all_missing: bool, now: datetime
) -> RecordChange | None:
    """Decides what happens to the record of a bucket that is not in the store.

    If other buckets are there, an admin has deleted this one. If all are missing, the store may have started
    without its volume, and the buckets must still have their owners when it is back.
    """
    since = record.missing_since
    if not record.confirmed:
        return None if in_use else RecordChange.DELETE
    if in_use or all_missing:
        return None if since else RecordChange.MARK_MISSING
    return RecordChange.DELETE if since is None or since + MISSING_GRACE <= now else None


def _buckets_missing(snapshot: BackendSnapshot) -> Stalled | None:
    """Refuses an endpoint or key with which the claims' buckets would seem gone."""
    missing, published = snapshot.missing, snapshot.published
    has_settings = endpoint_in(published) is not None
    # Without earlier settings, one bucket that is found shows that the store is the right one.
    if not missing or (not has_settings and len(missing) < snapshot.recorded):
        return None
    token = loss_token(published and published.version, snapshot.endpoint.url, *missing)
    if loss_accepted(snapshot.backend.metadata.annotations, token):
        return None
    names = ", ".join(sorted(missing)[:_NAMES_IN_MESSAGE])
    if len(missing) > _NAMES_IN_MESSAGE:
        names += f" and {len(missing) - _NAMES_IN_MESSAGE} more"
    kept = "the proxy keeps the earlier ones" if has_settings else "the proxy does not get them"
    return Stalled(
        BackendReason.BUCKETS_MISSING,
        f"this endpoint and admin key do not show the buckets {names}, so {kept}; correct the endpoint, or "
        "give the key rights to the buckets (on Garage, also a global alias for each), or to go on without "
        f"them, {how_to_accept(token)}",
    )
