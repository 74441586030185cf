"""A cluster's volume claims: recording what they hold, growing them, and deleting them with the cluster."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field, ValidationError

from sutler.kube.errors import Forbidden, Invalid
from sutler.kube.model import Model
from sutler.kube.quantity import Quantity
from sutler.kube.resource import Json, Key
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.api.settings import PeerLink
from sutler.qdrant.cluster import manifests, resources
from sutler.qdrant.cluster.pods import SNAPSHOTS, STORAGE
from sutler.qdrant.cluster.reasons import ClusterCondition, ClusterReason
from sutler.runtime.context import Context
from sutler.workloads.volumes import expand_claim, requested_size

RETRY_SECONDS = 300
STATE = "sutler.dev/qdrant-volume"

_Version = Annotated[str, Field(pattern=r"^v[0-9]+\.[0-9]+\.[0-9]+$")]


class VolumeState(Model):
    """How the last pod that became ready on a volume ran."""

    version: _Version | None = None
    distributed: bool | None = None
    peer_link: PeerLink | None = None
    """The port and scheme in the peer addresses that Qdrant has stored."""
    changes: int = 0
    """How often those have changed, so that an accept-data-loss value covers no later change."""
    started: _Version | None = None
    """A later version that has run on it without becoming ready."""
    left: bool = False
    """Its pod was scaled away, once that was safe."""


@dataclass(frozen=True)
class Claim:
    name: str
    uid: str
    template: str
    ordinal: int
    requested: Quantity
    bound: bool
    state: VolumeState


def summarize(manifest: Json) -> Claim | None:
    metadata = manifest["metadata"]
    workload = metadata["labels"].get(resources.INSTANCE, "")
    for template in (STORAGE, SNAPSHOTS):
        if (ordinal := resources.ordinal(metadata["name"], f"{template}-{workload}")) is not None:
            bound = bool(manifest["spec"].get("volumeName"))
            size, state = requested_size(manifest["spec"]), _state(metadata)
            return Claim(metadata["name"], metadata["uid"], template, ordinal, size, bound, state)
    return None


async def record(ctx: Context[QdrantCluster], claim: Claim, state: VolumeState) -> Claim:
    if state != claim.state:
        annotations = {STATE: state.model_dump_json(exclude_defaults=True)}
        changes = {"metadata": {"uid": claim.uid, "annotations": annotations}}
        patched = await ctx.kube.patch(resources.CLAIMS, Key(ctx.obj.namespace, claim.name), changes)
        ctx.env.cache.wrote(resources.CLAIMS, patched)
    return replace(claim, state=state)


async def record_departures(
    ctx: Context[QdrantCluster], claims: Sequence[Claim], replicas: int
) -> list[Claim]:
    return [
        await record(ctx, each, each.state.model_copy(update={"left": each.ordinal >= replicas}))
        for each in claims
        if each.bound
    ]


def shape(templates: Sequence[Json]) -> list[tuple[object, ...]]:
    """Returns the parts of claim templates that change only if the StatefulSet is created again."""
    return [
        (
            each["metadata"]["name"],
            requested_size(each["spec"]),
            each["spec"].get("storageClassName"),
            each["spec"]["accessModes"],
        )
        for each in templates
    ]


async def grow(ctx: Context[QdrantCluster], claims: Sequence[Claim], replicas: int) -> None:
    """A refusal becomes a condition, and blocks nothing. Kubernetes resizes a claim only once it is bound."""
    sizes = {
        each["metadata"]["name"]: requested_size(each["spec"]) for each in manifests.claim_templates(ctx.obj)
    }
    refusals = []
    for claim in claims:
        size = sizes.get(claim.template)
        if size and claim.bound and claim.ordinal < replicas and claim.requested.amount < size.amount:
            try:
                await expand_claim(ctx, resources.CLAIMS, claim.name, size)
            except (Forbidden, Invalid) as error:
                refusals.append(f"{claim.name} cannot grow to {size}: {error}")
    if refusals:
        fix = "set allowVolumeExpansion on its StorageClass, or raise the quota"
        ctx.condition(
            ClusterCondition.RESIZE_REFUSED, True, ClusterReason.CLAIM_NOT_EXPANDABLE, f"{refusals[0]}; {fix}"
        )
        ctx.wake_after(RETRY_SECONDS)
    else:
        ctx.drop_condition(ClusterCondition.RESIZE_REFUSED)


async def delete_all(ctx: Context[QdrantCluster]) -> None:
    ours = resources.CLAIMS.where(",".join(map("=".join, resources.selector_labels(ctx.obj).items())))
    for claim in filter(None, map(summarize, await ctx.kube.list(ours, ctx.obj.namespace))):
        await ctx.kube.delete(ours, Key(ctx.obj.namespace, claim.name), uid=claim.uid)


def _state(metadata: Json) -> VolumeState:
    try:
        return VolumeState.model_validate_json((metadata.get("annotations") or {}).get(STATE, "{}"))
    except ValidationError:
        return VolumeState()
