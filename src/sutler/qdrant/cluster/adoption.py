"""Takes over what the original operator installed through Helm."""

from sutler.kube.resource import Json, Key, Resource
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster.reasons import ClusterEvent
from sutler.runtime import ownership
from sutler.runtime.context import Context
from sutler.workloads import objects


def adoptable(cluster: QdrantCluster, metadata: Json) -> bool:
    controlled = any(owner.get("controller") for owner in metadata.get("ownerReferences") or ())
    marked = ownership.OWNER in (metadata.get("annotations") or {})
    return is_of_release(metadata, cluster.workload) and not (controlled or marked)


async def adopt(ctx: Context[QdrantCluster], resource: Resource, metadata: Json) -> bool:
    """Marks an object of the Helm release as the cluster's. Returns whether it wrote."""
    if not adoptable(ctx.obj, metadata):
        return False
    marked = ownership.marked(metadata, ctx.obj)
    changes = {name: marked[name] for name in ("annotations", "ownerReferences", "resourceVersion")}
    key = Key.of({"metadata": metadata})
    ctx.env.cache.wrote(resource, await ctx.kube.patch(resource, key, {"metadata": changes}))
    ctx.event(ClusterEvent.ADOPTED, f"took over {resource.kind} {key.name} from Helm")
    return True


def owns_or_adopts(ctx: Context[QdrantCluster], live: Json) -> bool:
    return ctx.owns(live["metadata"]) or adoptable(ctx.obj, live["metadata"])


async def apply(ctx: Context[QdrantCluster], resource: Resource, manifest: Json) -> Json:
    if live := ctx.get(resource, manifest["metadata"]["name"]):
        await adopt(ctx, resource, live["metadata"])
    return await ctx.apply(resource, manifest)


async def apply_or_remove(ctx: Context[QdrantCluster], resource: Resource, manifest: Json | None) -> None:
    """For an optional object that is named like the workload."""
    if live := ctx.get(resource, ctx.obj.workload):
        await adopt(ctx, resource, live["metadata"])
    await objects.apply_or_remove(ctx, resource, ctx.obj.workload, manifest)


def is_of_cluster(metadata: Json, cluster: Key) -> bool:
    """Whether Sutler made the object for this QdrantCluster, or for an earlier one of its name."""
    mark: str = (metadata.get("annotations") or {}).get(ownership.OWNER, "")
    return mark.startswith(f"QdrantCluster/{cluster}/")


def is_of_release(metadata: Json, release: str) -> bool:
    """Whether Helm installed the object, as it does for the original operator."""
    annotations = metadata.get("annotations") or {}
    return bool(annotations.get("meta.helm.sh/release-name") == release)
