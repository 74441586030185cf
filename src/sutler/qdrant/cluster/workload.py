"""The StatefulSet: how many pods it may have, and replacing them one at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sutler.kube.resource import Json, Key
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster import gates, pods, volumes, watched
from sutler.qdrant.cluster.adoption import adoptable
from sutler.qdrant.cluster.gates import Hold, Survey
from sutler.qdrant.cluster.survey import Access, survey
from sutler.qdrant.protocol.rest import QdrantError
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting

ASK_AGAIN_SECONDS = 3


@dataclass(frozen=True)
class Workload:
    ctx: Context[QdrantCluster]
    members: Sequence[pods.Pod]
    access: Access

    async def size(self, live: Json | None, claims: Sequence[volumes.Claim]) -> tuple[int, Hold | None]:
        """The replicas to run, and why that is more than the spec asks."""
        ctx, wanted = self.ctx, self.access.cluster.spec.replicas
        # A cluster that is applied again with fewer replicas first gets all its pods back.
        standing = [pod.ordinal + 1 for pod in self.members if not pod.terminating]
        standing += [claim.ordinal + 1 for claim in claims if claim.bound and not claim.contents.left]
        present = live["spec"]["replicas"] if live else max(standing, default=0)
        hold = None
        may_hold_data = [claim.ordinal for claim in claims if claim.bound]
        may_hold_data += [pod.ordinal for pod in self.members if pod.running]
        if any(wanted <= ordinal < present for ordinal in may_hold_data):
            hold = await self._ask(gates.shrink_hold, wanted)
        if hold:
            ctx.condition("ScalingDown", True, "ShardsUnsafe", f"keeping {present} pods; {hold.message}")
            ctx.condition("ScaleDownUnsafe", True, hold.reason, hold.message)
            return present, hold
        ctx.drop_condition("ScalingDown")
        ctx.drop_condition("ScaleDownUnsafe")
        return wanted, None

    async def write(self, live: Json | None, manifest: Json) -> Json:
        """Its volumes cannot be edited, and Helm's fields would linger, so then it is made anew."""
        ctx = self.ctx
        if live:
            metadata = live["metadata"]
            old, new = (
                volumes.shape(each["spec"].get("volumeClaimTemplates", ())) for each in (live, manifest)
            )
            leaving = "deletionTimestamp" in metadata
            if not leaving and (adoptable(ctx.obj, metadata) or (ctx.owns(metadata) and old != new)):
                await ctx.kube.delete(
                    watched.STATEFUL_SETS, Key.of(live), uid=metadata["uid"], propagation="Orphan"
                )
                leaving = True
            if leaving:
                raise Waiting("ReplacingStatefulSet", "the StatefulSet is being made anew; its pods run on")
        return await ctx.apply(watched.STATEFUL_SETS, manifest)

    async def roll(self, live: Json, peering: pods.Peering) -> Hold | None:
        """Deletes the pods whose turn it is, or says what Qdrant has against that."""
        ctx, status, replicas = self.ctx, live["status"], live["spec"]["replicas"]
        available, wire = status.get("availableReplicas", 0), pods.wire(self.access.cluster.spec)
        step = gates.next_step(self.members, replicas, available, status["updateRevision"], wire, peering)
        # A lone pod has no peer whose copy could stand in for it.
        gated = step.gated and replicas > 1 and ctx.obj.spec.rollout.strategy == "ShardHealth"
        if gated and (hold := await self._ask(gates.restart_hold, replicas)):
            return hold
        for pod in step.pods:
            await ctx.kube.delete(watched.PODS, Key(ctx.obj.namespace, pod.name), uid=pod.uid)
            ctx.event("RestartingPod", f"replacing {pod.name}")
        return None

    async def _ask(self, judge: Callable[[Survey, int], Hold | None], replicas: int) -> Hold | None:
        staying = [pod for pod in self.members if pod.ready and pod.ordinal < replicas]
        try:
            hold = judge(await survey(self.access, staying), replicas)
        except QdrantError as error:
            hold = Hold("QdrantUnreachable", str(error))
        if hold:
            self.ctx.wake_after(ASK_AGAIN_SECONDS)
        return hold
