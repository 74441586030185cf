"""Reads the objects of a QdrantCluster. keys.py and tls.py read its Secrets, once the plan names them."""

from sutler.kube.builtin import NETWORK_POLICIES
from sutler.kube.resource import Json, Key
from sutler.qdrant import records
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster import config, manifests, network, pods, resources, volumes
from sutler.qdrant.cluster.plan import ClusterSnapshot
from sutler.runtime.context import Context


async def observe(ctx: Context[QdrantCluster]) -> ClusterSnapshot:
    cluster, key = ctx.obj, Key(ctx.obj.namespace, ctx.obj.workload)
    policies = ctx.all(NETWORK_POLICIES, network.summarize, key.namespace) if network.wanted(cluster) else ()
    return ClusterSnapshot(
        cluster,
        ctx.get(resources.STATEFUL_SETS, key.name) or await ctx.kube.get(resources.STATEFUL_SETS, key),
        ctx.find(resources.PODS, pods.summarize, resources.by_workload, key),
        ctx.find(resources.CLAIMS, volumes.summarize, resources.by_workload, key),
        ctx.view(resources.CONFIG_MAPS, config.is_distributed, key.name),
        ctx.view(resources.CONFIG_MAPS, _claim_in_use, key.name),
        [each for each in policies if each.restricts(cluster)],
        records.replaced_tokens(ctx, cluster.key),
    )


def _claim_in_use(config_map: Json) -> str | None:
    return (config_map["metadata"].get("annotations") or {}).get(manifests.IN_USE)
