"""A cluster's volume claims: noting what they hold, growing them, and deleting them with the cluster."""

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
from sutler.qdrant.cluster import manifests, watched
from sutler.qdrant.cluster.pods import SNAPSHOTS, STORAGE
from sutler.runtime.context import Context
from sutler.workloads.volumes import expand_claim, requested_size

RETRY_SECONDS = 300
CONTENTS = "sutler.dev/qdrant-volume"

_Version = Annotated[str, Field(pattern=r"^v[0-9]+\.[0-9]+\.[0-9]+$")]


class Contents(Model):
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
    contents: Contents


def seen(manifest: Json) -> Claim | None:
    metadata = manifest["metadata"]
    workload = metadata["labels"].get(watched.INSTANCE, "")
    for template in (STORAGE, SNAPSHOTS):
        if (ordinal := watched.ordinal(metadata["name"], f"{template}-{workload}")) is not None:
            bound = bool(manifest["spec"].get("volumeName"))
            size, contents = requested_size(manifest["spec"]), _contents(metadata)
            return Claim(metadata["name"], metadata["uid"], template, ordinal, size, bound, contents)
    return None


async def note(ctx: Context[QdrantCluster], claim: Claim, contents: Contents) -> Claim:
    if contents != claim.contents:
        annotations = {CONTENTS: contents.model_dump_json(exclude_defaults=True)}
        changes = {"metadata": {"uid": claim.uid, "annotations": annotations}}
        patched = await ctx.kube.patch(watched.CLAIMS, Key(ctx.obj.namespace, claim.name), changes)
        ctx.env.cache.wrote(watched.CLAIMS, patched)
    return replace(claim, contents=contents)


async def note_who_left(ctx: Context[QdrantCluster], claims: Sequence[Claim], replicas: int) -> list[Claim]:
    return [
        await note(ctx, each, each.contents.model_copy(update={"left": each.ordinal >= replicas}))
        for each in claims
        if each.bound
    ]


def shape(templates: Sequence[Json]) -> list[tuple[object, ...]]:
    """What cannot change in a StatefulSet, short of creating it again."""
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
    """A refusal holds nothing else up. Kubernetes resizes a claim only once it is bound."""
    sizes = {
        each["metadata"]["name"]: requested_size(each["spec"]) for each in manifests.claim_templates(ctx.obj)
    }
    refusals = []
    for claim in claims:
        size = sizes.get(claim.template)
        if size and claim.bound and claim.ordinal < replicas and claim.requested.amount < size.amount:
            try:
                await expand_claim(ctx, watched.CLAIMS, claim.name, size)
            except (Forbidden, Invalid) as error:
                refusals.append(f"{claim.name} cannot grow to {size}: {error}")
    if refusals:
        cure = "set allowVolumeExpansion on its StorageClass, or raise the quota"
        ctx.condition("ResizeRefused", True, "ClaimNotExpandable", f"{refusals[0]}; {cure}")
        ctx.wake_after(RETRY_SECONDS)
    else:
        ctx.drop_condition("ResizeRefused")


async def delete_all(ctx: Context[QdrantCluster]) -> None:
    ours = watched.CLAIMS.where(",".join(map("=".join, watched.selecting(ctx.obj).items())))
    for claim in filter(None, map(seen, await ctx.kube.list(ours, ctx.obj.namespace))):
        await ctx.kube.delete(ours, Key(ctx.obj.namespace, claim.name), uid=claim.uid)


def _contents(metadata: Json) -> Contents:
    try:
        return Contents.model_validate_json((metadata.get("annotations") or {}).get(CONTENTS, "{}"))
    except ValidationError:
        return Contents()
