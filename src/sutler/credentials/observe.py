"""Reads what `plan_rotation` needs."""

from datetime import datetime, timedelta
from typing import Any

from sutler.credentials.consumers import WORKLOADS, rolling_out
from sutler.credentials.ledger import Ledger
from sutler.credentials.policy import Policy
from sutler.credentials.rotation import RotationSnapshot
from sutler.kube.builtin import SECRET_METADATA
from sutler.runtime.context import Context
from sutler.runtime.rbac import OWNS_SECRETS, reads
from sutler.runtime.secrets import Secret

ROTATION_RBAC = (OWNS_SECRETS, *map(reads, WORKLOADS))


def observe_rotation(
    ctx: Context[Any], secret: Secret | None, every: timedelta | None = None, overlap: timedelta | None = None
) -> RotationSnapshot:
    """For a kind with an IssuerStatus. Pass `every` and `overlap` if its spec sets them."""
    ledger = (secret and Ledger.read(secret.annotations)) or _rebuild_ledger(ctx, secret)
    # Consumers are read only once an overlap is over, so that their rollouts wake nothing before then.
    overdue = any(each.until <= ctx.now for each in ledger.retired)
    return RotationSnapshot(
        Policy.read(ctx.obj.metadata.annotations, every, overlap),
        ledger,
        secret,
        first=secret is None and ctx.status.credential is None,
        rolling_out=bool(overdue and secret and rolling_out(ctx, secret)),
    )


def _rebuild_ledger(ctx: Context[Any], secret: Secret | None) -> Ledger:
    """For a Secret that is new, was deleted, or comes from another operator."""
    if known := ctx.status.credential:
        ledger = Ledger.from_status(known)
        # If the spec merely names another Secret, the one in status still exists.
        deleted = secret is None and ctx.get(SECRET_METADATA, known.secret) is None
        return ledger.without_overlap() if deleted else ledger
    created = secret and secret.metadata.get("creationTimestamp")
    return Ledger(issued_at=datetime.fromisoformat(created) if created else ctx.now)
