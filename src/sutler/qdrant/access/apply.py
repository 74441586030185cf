"""Revokes and issues a key's tokens. The order is always: its record, Qdrant's points, its Secret."""

from collections.abc import Set
from contextlib import suppress

from sutler.credentials.rotation import RotationPlan
from sutler.credentials.secret_writer import SecretWriter
from sutler.kube.errors import NotFound
from sutler.qdrant import records
from sutler.qdrant.access import claims, status
from sutler.qdrant.access.plan import ISSUED_FOR, OPTED_OUT, TOKEN_ID, Action, RevocationPlan, TokenPlan
from sutler.qdrant.access.point_writer import PointWriter
from sutler.qdrant.access.reasons import KeyReason
from sutler.qdrant.access.signing import ClusterView
from sutler.qdrant.api.access_key import TOKEN, URL, QdrantAccessKey
from sutler.qdrant.protocol.points import ForeignCollection
from sutler.qdrant.protocol.rest import QdrantError
from sutler.qdrant.records import Record
from sutler.runtime.context import Context
from sutler.runtime.outcome import Failed, NotReady, Waiting


async def revoke(
    ctx: Context[QdrantAccessKey], view: ClusterView | None, plan: RevocationPlan, writer: SecretWriter
) -> RotationPlan:
    """Returns the rotation as it stands afterwards. Expired tokens stay in it until Qdrant refuses them."""
    rotation, ids = plan.rotation, plan.record.ids
    if rotation.revokes_all:
        await writer.save_ledger(rotation)
    await _write_record(ctx, plan.record)
    if not (set(ctx.status.token_ids or ()) - ids and await _sync_points(ctx, view, ids)):
        rotation = rotation.revoked([each.id for each in rotation.expired])
    await writer.save_ledger(rotation)
    return rotation


async def revoke_all(ctx: Context[QdrantAccessKey], view: ClusterView | None) -> NotReady | None:
    """Revokes every token of the key. Returns why Qdrant may still accept one."""
    record = await records.read(ctx)
    with suppress(NotFound):  # the sweeper was quicker
        await _write_record(ctx, record.ended())
    return await _sync_points(ctx, view, set(), revoked=record.ids)


async def issue(
    ctx: Context[QdrantAccessKey], plan: TokenPlan, rotation: RotationPlan, writer: SecretWriter
) -> tuple[str | None, Record]:
    """Returns the ID of the token in the Secret, and the record. Raises if Qdrant does not accept it."""
    key, record, stored, api_key = ctx.obj, plan.record, plan.stored, plan.signing_key
    id_ = stored.id if stored and plan.action is not Action.REPLACE else None
    if plan.action is Action.REPLACE and key.revocable:
        record = record.with_next()
        id_ = record.next
    await _write_record(ctx, record)
    if plan.refusal:
        raise plan.refusal
    if plan.wake_at:
        ctx.wake_at(plan.wake_at)
    error = await _sync_points(ctx, plan.view, record.ids)
    if error and stored and plan.needs_point_first and id_ not in (ctx.status.token_ids or ()):
        if stored.times.expires_at:
            ctx.wake_at(stored.times.expires_at)
        raise error

    if stored and plan.action is Action.KEEP:
        times = stored.times
    else:
        times = claims.timeline(key.spec, ctx.now)
        rotation = rotation.issued(previous=stored.id if stored and stored.id != id_ else None)
    digest, url = claims.digest(key.spec), plan.view.cluster.url_in(ctx.env.cluster_domain)
    await writer.write(
        rotation,
        key.secret_name,
        {TOKEN: claims.sign(key.spec, api_key.value, times, id_), URL: url},
        annotations={ISSUED_FOR: digest, TOKEN_ID: id_ or (OPTED_OUT if key.opts_out else None)},
    )
    irrevocable = record.irrevocable.replacing(None if id_ else digest).working(ctx.now, api_key.accepted)
    scope = status.report_token(ctx, times, api_key.value, irrevocable.replaced)
    writer.report(
        rotation, scope=scope, expires_at=times.expires_at, renews_at=times.renew_at, revocable=bool(id_)
    )
    record = Record(record.ids, None, irrevocable).keeping({id_, *(r.id for r in rotation.ledger.retired)})
    await _write_record(ctx, record)
    if error := error or api_key.error:
        raise error
    return id_, record


async def _write_record(ctx: Context[QdrantAccessKey], record: Record) -> None:
    """An emptied record stays as a Secret, since the cache would learn of a deletion only later."""
    name, namespace = records.name_of(ctx.obj), ctx.obj.cluster.namespace
    secret = await ctx.secret(name, namespace)
    if secret is None or "deletionTimestamp" in secret.metadata:
        if not (record.ids or record.irrevocable.tokens):
            return
        if secret:
            raise Waiting(
                KeyReason.RECORD_CHANGING, f"Secret {secret.key} is being deleted; remove its finalizers"
            )
    annotations = {
        records.CLUSTER: ctx.obj.cluster.name,
        **record.annotations(),
        records.OWN_UID: secret.metadata["uid"] if secret else None,
    }
    collected = not record.irrevocable.tokens  # those outlive the key
    await ctx.write_secret(name, {}, namespace=namespace, annotations=annotations, collected=collected)


async def _sync_points(
    ctx: Context[QdrantAccessKey], view: ClusterView | None, ids: Set[str], revoked: Set[str] = frozenset()
) -> NotReady | None:
    """Makes Qdrant accept these tokens of the key and no others, or returns why that has to wait.

    A cluster that is gone, or has never run, is not waited for: it is swept when it starts.
    """
    known = set(ctx.status.token_ids or ())
    if ids == known and not revoked and not (ids and ctx.requested):
        return None
    if view is None or view.deleting:
        ctx.status.token_ids = sorted(known & ids) or None
        return None
    cluster = view.cluster.key
    try:
        accepted = await ctx.env.shared(PointWriter).sync(ctx, view.cluster)
    except ForeignCollection as error:
        return Failed(KeyReason.FOREIGN_COLLECTION, f"cannot write to {cluster}: {error}")
    except QdrantError as error:
        fix = "the operator must reach port 6333 of its pods"
        return Failed(KeyReason.QDRANT_UNREACHABLE, f"cannot write to {cluster}: {error}; {fix}")
    if accepted is None:
        message = f"no pod of QdrantCluster {cluster} is ready, so no token can be added or revoked"
        return Waiting(KeyReason.QDRANT_DOWN, message) if view.has_run or known else None
    if accepted & (known | ids | revoked) != ids:
        message = "the record of this key's tokens has just changed"
        return Waiting(KeyReason.RECORD_CHANGING, message, recheck=1)
    ctx.status.token_ids = sorted(ids) or None
    return None
