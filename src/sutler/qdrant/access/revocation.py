"""One access key's side of revoking: its record, and waiting until Qdrant has followed it."""

from collections.abc import Set
from contextlib import suppress
from dataclasses import replace

from sutler.credentials.rotation import Cause, RotationPlan
from sutler.credentials.secret_writer import SecretWriter
from sutler.kube.errors import NotFound
from sutler.qdrant import records
from sutler.qdrant.access.servers import PointWriter
from sutler.qdrant.access.signer import Signer
from sutler.qdrant.api.access_key import QdrantAccessKey
from sutler.qdrant.protocol.points import ForeignCollection
from sutler.qdrant.protocol.rest import QdrantError
from sutler.qdrant.records import Record
from sutler.runtime.context import Context
from sutler.runtime.outcome import Failed, NotReady, Waiting

Pass = Context[QdrantAccessKey]


async def confirm(
    ctx: Pass, signer: Signer | None, ids: Set[str], ended: Set[str] = frozenset()
) -> NotReady | None:
    """Has Qdrant accept these tokens of the key and no others, or says why that has to wait.

    A cluster that is gone, or has never run, is not waited for: it is swept when it starts.
    """
    known = set(ctx.status.token_ids or ())
    if ids == known and not ended and not (ids and ctx.requested):
        return None
    if signer is None or signer.deleting:
        ctx.status.token_ids = sorted(known & ids) or None
        return None
    try:
        accepted = await ctx.env.shared(PointWriter).sync(ctx, signer.cluster)
    except ForeignCollection as error:
        return Failed("ForeignCollection", f"cannot write to {signer.cluster.key}: {error}")
    except QdrantError as error:
        cure = "the operator must reach port 6333 of its pods"
        return Failed("QdrantUnreachable", f"cannot write to {signer.cluster.key}: {error}; {cure}")
    if accepted is None:
        message = (
            f"no pod of QdrantCluster {signer.cluster.key} is ready, so no token can be added or revoked"
        )
        return Waiting("QdrantDown", message) if signer.has_run or known else None
    if accepted & (known | ids | ended) != ids:
        return Waiting("RecordChanging", "the record of this key's tokens has just changed", recheck=1)
    ctx.status.token_ids = sorted(ids) or None
    return None


async def end_overlaps(
    ctx: Pass, signer: Signer | None, plan: RotationPlan, writer: SecretWriter, held: str | None
) -> tuple[Record, RotationPlan]:
    """Revokes every token but `held`, which the Secret names, and those whose overlap goes on.

    This comes before all else, so that it waits for no new token.
    """
    if plan.revokes_all:
        await writer.save_ledger(plan)
    expired = [each.id for each in plan.expired]
    record = await records.read(ctx)
    if record.next == held:
        record = replace(record, next=None)
    live = {
        None if plan.cause is Cause.ENDED else held,
        record.next,
        *(each.id for each in plan.ledger.retired),
    }
    record = record.keeping(live - set(expired))
    await records.write(ctx, record)
    if not (set(ctx.status.token_ids or ()) - record.ids and await confirm(ctx, signer, record.ids)):
        plan = plan.revoked(expired)
    await writer.save_ledger(plan)
    return record, plan


async def end_all(ctx: Pass, signer: Signer | None) -> NotReady | None:
    """Revokes every token of the key, or says why Qdrant has not followed yet."""
    record = await records.read(ctx)
    with suppress(NotFound):  # the sweeper was quicker
        await records.write(ctx, record.ended())
    return await confirm(ctx, signer, set(), ended=record.ids)
