"""Runs the servers of a QdrantCluster."""

from collections.abc import Iterator

from sutler.credentials.metrics import Lifetime, export_lifetimes
from sutler.credentials.observe import ROTATION_RBAC
from sutler.credentials.reasons import PolicyCondition, PolicyReason
from sutler.kube.builtin import NETWORK_POLICIES, SECRETS
from sutler.kube.errors import Invalid
from sutler.kube.resource import Key
from sutler.qdrant.api.access_key import QdrantAccessKey
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster import keys, preview, resources, status, volumes
from sutler.qdrant.cluster.adoption import owns_or_adopts
from sutler.qdrant.cluster.apply import apply
from sutler.qdrant.cluster.observe import observe
from sutler.qdrant.cluster.plan import plan_cluster
from sutler.qdrant.cluster.reasons import ClusterCondition, ClusterEvent, ClusterReason
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, Outcome, Ready, Stalled
from sutler.runtime.rbac import allow, owns, reads
from sutler.runtime.reasons import CommonReason


class ClusterController(Controller[QdrantCluster]):
    kind = QdrantCluster
    finalizer = "qdrant.io/finalizer"
    reports = (
        ClusterCondition,
        ClusterReason,
        ClusterEvent,
        CommonReason.INVALID_SPEC,
        CommonReason.RESOURCE_CONFLICT,
        PolicyCondition,
        PolicyReason,
    )
    rbac = (
        *ROTATION_RBAC,
        reads(QdrantAccessKey),
        reads(resources.PODS),
        allow(resources.PODS, "delete"),
        reads(resources.CLAIMS),
        allow(resources.CLAIMS, "patch", "delete"),
        owns(NETWORK_POLICIES),
        owns(resources.CONFIG_MAPS),
        owns(resources.DISRUPTION_BUDGETS),
        owns(resources.SERVICE_ACCOUNTS),
        owns(resources.SERVICE_MONITORS),
        owns(resources.SERVICES),
        owns(resources.STATEFUL_SETS),
    )

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, QdrantCluster, _certificate)

    async def reconcile(self, ctx: Context[QdrantCluster]) -> Ready:
        status.report_spec(ctx)
        snapshot = await observe(ctx)
        if (live := snapshot.stateful_set) and not owns_or_adopts(ctx, live):
            message = f"StatefulSet {Key.of(live)} does not belong to this QdrantCluster"
            raise Stalled(CommonReason.RESOURCE_CONFLICT, f"{message}; delete it, or use another name")
        plan = plan_cluster(snapshot)
        status.report_hold(ctx, ClusterCondition.DATA_LOST, plan.data_loss)
        status.report_hold(ctx, ClusterCondition.CHANGE_HELD, plan.held_change)
        try:
            return await apply(ctx, snapshot, plan)
        except Invalid as error:  # such as a bad label or affinity, which the CRD cannot check
            raise Stalled(
                CommonReason.INVALID_SPEC, f"Kubernetes refuses what the spec asks for: {error}"
            ) from None

    async def finalize(self, ctx: Context[QdrantCluster]) -> None:
        generated = await keys.keep_generated(ctx)
        if ctx.obj.spec.persistence.reclaim_policy != "Delete":
            return
        key = Key(ctx.obj.namespace, ctx.obj.workload)
        if live := await ctx.kube.get(resources.STATEFUL_SETS, key):
            if not owns_or_adopts(ctx, live):
                return
            # It goes first, or it would make the claims again.
            await ctx.kube.delete(resources.STATEFUL_SETS, key, uid=live["metadata"]["uid"])
        await volumes.delete_all(ctx)
        if generated:
            await ctx.kube.delete(SECRETS, generated.key, uid=generated.metadata["uid"])

    def summarize(self, ctx: Context[QdrantCluster], outcome: Outcome) -> None:
        if ctx.obj.deleting:
            ctx.status.phase = "Terminating"
        elif isinstance(outcome, Stalled | Failed):
            ctx.status.phase = "Failed"
        elif isinstance(outcome, Ready):
            ctx.status.phase = "Running"
        else:
            ctx.status.phase = "Upgrading" if ctx.status.version else "Pending"

    @classmethod
    def preview(
        cls, before: QdrantCluster | None, after: QdrantCluster, related: Related
    ) -> Iterator[Effect]:
        return preview.effects(before, after)


def _certificate(cluster: QdrantCluster) -> Iterator[Lifetime]:
    if found := cluster.status.certificate:
        yield Lifetime(found.secret, found.issued_at, found.expires_at)
