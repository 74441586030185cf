"""Notices that a kubeconfig has come to lead to another cluster than the one that has a Barbican's data."""

from sutler.barbican import watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.reasons import HoldReason
from sutler.runtime.context import Context
from sutler.runtime.controls import how_to_accept, loss_accepted, loss_token
from sutler.runtime.outcome import Stalled


async def require_same_cluster(ctx: Context[Barbican], record_name: str) -> None:
    """Raises Stalled if pods have run, and the target has no trace of them. A new address or token passes."""
    barbican, target = ctx.obj, ctx.obj.spec.target_cluster_ref
    if not target or not barbican.status.projected_secret_stores:
        return
    traces = (ctx.get(watched.DEPLOYMENTS, barbican.name), ctx.get(watched.JOBS, f"{barbican.name}-db-sync"))
    if any(traces) or await ctx.secret(record_name, fresh=True):
        return
    password = await ctx.secret(barbican.spec.service_user.secret_ref.name)  # its UID differs by cluster
    token = loss_token(barbican.first_uid, password.metadata["uid"] if password else None)
    if not loss_accepted(barbican.metadata.annotations, token):
        raise Stalled(
            HoldReason.DATA_LOST,
            f"cluster {target.name} has none of the objects that this Barbican had, so it may lack its"
            " database too. Point the kubeconfig back, or restore the namespace there."
            f" To start anew in this cluster, {how_to_accept(token)}",
        )
