"""Asks a cluster's pods about their peers and shards."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import aiohttp
from yarl import URL

from sutler.net import http
from sutler.qdrant.api.cluster import HTTP_PORT, QdrantCluster
from sutler.qdrant.cluster import resources
from sutler.qdrant.cluster.pods import Pod
from sutler.qdrant.protocol import rest
from sutler.qdrant.protocol.rest import Membership, Shards


@dataclass(frozen=True)
class PeerReport:
    workload: str
    views: Mapping[str, Membership]
    """By the name of the pod that answered. Never empty."""
    shards: Mapping[str, Shards]

    @property
    def distributed(self) -> bool:
        return all(view.status == "enabled" for view in self.views.values())

    @property
    def ordinals(self) -> dict[int, int | None]:
        """The pod that each peer's address names; None for a peer from elsewhere."""
        return {
            id_: resources.ordinal(peer.uri.partition("://")[2].partition(".")[0], self.workload)
            for view in self.views.values()
            for id_, peer in view.peers.items()
        }

    def beyond(self, replicas: int) -> set[int]:
        """The peers whose pods stop if there are only this many."""
        return {id_ for id_, ordinal in self.ordinals.items() if ordinal is not None and ordinal >= replicas}


@dataclass(frozen=True)
class PodAccess:
    """The credentials and authority for calling a cluster's pods."""

    cluster: QdrantCluster
    cluster_domain: str
    credentials: Sequence[str] = field(repr=False)
    authority: bytes | None

    def servers(self, session: aiohttp.ClientSession, pods: Sequence[Pod]) -> dict[Pod, rest.Server]:
        """Pods are asked by address, so the operator needs no cluster DNS."""
        cluster, host = self.cluster, self.cluster.host_in(self.cluster_domain)
        tls = rest.trusting(self.authority) if cluster.spec.tls.enabled else None
        urls = {pod: URL.build(scheme=cluster.scheme, host=pod.ip, port=HTTP_PORT) for pod in pods}
        return {
            pod: rest.Server(session, str(url), self.credentials, tls, host, direct=True)
            for pod, url in urls.items()
        }


async def ask(access: PodAccess, pods: Sequence[Pod]) -> PeerReport:
    """Raises QdrantError."""
    if not pods:
        raise rest.QdrantError("no pod that stays is ready to be asked")
    async with http.new_session() as session:
        servers = {pod.name: server for pod, server in access.servers(session, pods).items()}
        answers = await asyncio.gather(
            *(each.membership() for each in servers.values()), return_exceptions=True
        )
        views = {
            name: each for name, each in zip(servers, answers, strict=True) if isinstance(each, Membership)
        }
        for answer in answers:
            # A key that changed twice in one rollout leaves pods with one that is no longer kept.
            if isinstance(answer, BaseException) and not (views and isinstance(answer, rest.Refused)):
                raise answer
        name, view = next(iter(views.items()))
        shards = await servers[name].shards() if view.status == "enabled" else {}
        return PeerReport(access.cluster.workload, views, shards)
