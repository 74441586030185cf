"""Asks a cluster's pods about their peers and shards."""

import asyncio
from collections.abc import Sequence

from yarl import URL

from sutler.qdrant.api.cluster import HTTP_PORT, QdrantCluster
from sutler.qdrant.cluster.gates import Survey
from sutler.qdrant.cluster.pods import Pod
from sutler.qdrant.protocol import rest


async def survey(
    cluster: QdrantCluster, pods: Sequence[Pod], credentials: Sequence[str], authority: bytes | None
) -> Survey:
    """Raises QdrantError. Pods are asked by address, so the operator needs no cluster DNS."""
    if not pods:
        raise rest.QdrantError("no pod that stays is ready to be asked")
    tls = rest.trusting(authority) if cluster.spec.tls.enabled else None
    async with rest.new_session() as session:
        urls = {pod.name: URL.build(scheme=cluster.scheme, host=pod.address, port=HTTP_PORT) for pod in pods}
        servers = {
            name: rest.Server(session, str(url), credentials, tls, cluster.host) for name, url in urls.items()
        }
        answers = await asyncio.gather(
            *(each.membership() for each in servers.values()), return_exceptions=True
        )
        views = {
            name: each
            for name, each in zip(servers, answers, strict=True)
            if isinstance(each, rest.Membership)
        }
        for answer in answers:
            # A key that changed twice in one rollout leaves pods with one that is no longer kept.
            if isinstance(answer, BaseException) and not (views and isinstance(answer, rest.Refused)):
                raise answer
        name, view = next(iter(views.items()))
        return Survey(
            cluster.workload, views, await servers[name].shards() if view.status == "enabled" else {}
        )
