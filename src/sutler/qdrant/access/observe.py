"""Reads everything that a QdrantAccessKey's plan needs."""

from sutler.credentials.observe import observe_rotation
from sutler.qdrant import records
from sutler.qdrant.access import claims, signing
from sutler.qdrant.access.plan import AccessKeySnapshot
from sutler.qdrant.access.point_writer import PointWriter
from sutler.qdrant.api.access_key import QdrantAccessKey, seconds_in
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting


async def observe(
    ctx: Context[QdrantAccessKey], view: signing.ClusterView | None, admitted: bool
) -> AccessKeySnapshot:
    key, spec = ctx.obj, ctx.obj.spec
    secret, record = await ctx.secret(key.secret_name), await records.read(ctx)
    if secret is None and record.ids:  # its tokens are about to be revoked
        secret = await ctx.secret(key.secret_name, fresh=True)
    own = secret if secret and ctx.owns(secret.metadata) else None
    renews_by_spec = seconds_in(spec.renew_before) and not claims.spec_error(spec)
    signing_key: signing.SigningKey | Waiting | None
    try:
        signing_key = await signing.signing_key(ctx, view.cluster) if view else None
    except Waiting as error:  # revoking goes on without it
        signing_key = error
    checked = admitted and record.ids
    return AccessKeySnapshot(
        key,
        view,
        observe_rotation(ctx, own, claims.renewal_period(spec) if renews_by_spec else None),
        record,
        signing_key,
        admitted=admitted,
        irrevocable_allowed=view is not None and signing.admits_irrevocable(ctx, view, key.namespace),
        foreign_secret=secret is not None and own is None,
        sweep_failure=ctx.env.shared(PointWriter).failure(ctx, key.cluster) if checked else None,
    )
