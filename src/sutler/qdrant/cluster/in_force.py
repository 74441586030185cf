"""Notes what the volumes hold, and works out the spec that is safe to run on them."""

from collections.abc import Sequence
from dataclasses import dataclass

from sutler.kube.resource import Json
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster import config, manifests, pods, storage, volumes, watched
from sutler.qdrant.cluster.gates import Hold
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled


@dataclass(frozen=True)
class InForce:
    cluster: QdrantCluster
    claims: Sequence[volumes.Claim]
    """Those for data, with their notes up to date."""
    hold: Hold | None
    """Why `cluster` is not as the manifest asks, or has lost its data."""
    in_use: str | None
    """To be stored as `manifests.IN_USE`."""


async def settle(
    ctx: Context[QdrantCluster],
    live: Json | None,
    members: Sequence[pods.Pod],
    claims: Sequence[volumes.Claim],
) -> InForce:
    cluster, by_ordinal = ctx.obj, {pod.ordinal: pod for pod in members}
    distributed = ctx.view(watched.CONFIG_MAPS, config.is_distributed, cluster.workload)
    was_in_use = ctx.view(watched.CONFIG_MAPS, _in_use, cluster.workload)
    noted = [each for each in claims if each.template == pods.STORAGE]
    if loss := storage.loss(was_in_use, noted, cluster.metadata.annotations):
        ctx.condition("DataLost", True, *loss)
    else:
        ctx.drop_condition("DataLost")
        noted = [
            await volumes.note(ctx, each, storage.noted(each, by_ordinal.get(each.ordinal), distributed))
            for each in noted
        ]
    found = [
        storage.volume(each, by_ordinal.get(each.ordinal), cluster.status.version, distributed)
        for each in noted
    ]
    running = pods.version_of(live["spec"]["template"]["spec"]) if live else None
    spec, hold = storage.decide(
        cluster.spec, list(filter(None, found)), running, cluster.metadata.annotations
    )
    if hold:
        ctx.condition("ChangeHeld", True, hold.reason, hold.message)
    else:
        ctx.drop_condition("ChangeHeld")
    if spec is None:
        assert hold
        raise Stalled(*hold)
    return InForce(
        cluster.model_copy(update={"spec": spec}), noted, loss or hold, storage.in_use(noted) or was_in_use
    )


def _in_use(config_map: Json) -> str | None:
    return (config_map["metadata"].get("annotations") or {}).get(manifests.IN_USE)
