"""Expands the servers' claims in place when the template asks for more."""

from collections.abc import Sequence
from dataclasses import replace

from sutler.kube.errors import Forbidden
from sutler.kube.quantity import Quantity
from sutler.kube.resource import Json
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names, volumes, watched
from sutler.nats.cluster.holds import Hold
from sutler.nats.cluster.servers import Server
from sutler.runtime.context import Context
from sutler.workloads.volumes import expand_claim

Pass = Context[NatsCluster]

_NOT_EXPANDABLE = "must support resize"
"""How the API server ends its refusal for a storage class without allowVolumeExpansion."""


async def grow(ctx: Pass, cluster: NatsCluster, servers: Sequence[Server]) -> list[Server]:
    """Returns the servers with their claims as they now are. One that cannot grow is replaced later."""
    spec = cluster.spec
    if not spec.claim_template or (spec.rollout and spec.rollout.paused):
        return list(servers)
    wanted = spec.claim_template.spec.to_json()
    return [
        await _expand(ctx, server, wanted) if volumes.can_grow(server, wanted) else server
        for server in servers
    ]


async def _expand(ctx: Pass, server: Server, wanted: Json) -> Server:
    name, size = names.claim(server.name), Quantity.binary(volumes.requested(wanted))
    try:
        claim = await expand_claim(ctx, watched.CLAIMS, name, size)
    except Forbidden as refusal:
        if _NOT_EXPANDABLE in str(refusal):
            return server
        # A quota would refuse the claim of a replacement too, after the old one is gone.
        raise Hold("ResizeRefused", f"{refusal}; make room for it, or revert") from None
    ctx.event("RolloutStep", f"expanding {name} to {size}")
    return replace(server, claim=claim)
