"""Which pods may stop. Pure: it judges what Kubernetes and Qdrant reported."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sutler.qdrant.cluster import watched
from sutler.qdrant.cluster.pods import Peering, Pod
from sutler.qdrant.protocol.rest import Membership, Shards

SHOWN = 5


class Hold(NamedTuple):
    reason: str
    message: str


@dataclass(frozen=True)
class Survey:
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
            id_: watched.ordinal(peer.uri.partition("://")[2].partition(".")[0], self.workload)
            for view in self.views.values()
            for id_, peer in view.peers.items()
        }

    def beyond(self, replicas: int) -> set[int]:
        return {id_ for id_, ordinal in self.ordinals.items() if ordinal is not None and ordinal >= replicas}


class Step(NamedTuple):
    pods: Sequence[Pod] = ()
    gated: bool = False
    """Whether a serving pod stops, so that the shards must be healthy first."""


def next_step(
    pods: Sequence[Pod], replicas: int, available: int, revision: str, wire: str, peering: Peering
) -> Step:
    wanted = sorted((pod for pod in pods if pod.ordinal < replicas), key=lambda pod: pod.ordinal)
    outdated = [pod for pod in wanted if pod.revision != revision and not pod.terminating]
    if estranged := [
        pod
        for pod in outdated
        if pod.wire not in (None, wire) or not peering.works_with(pod.peering or peering)
    ]:
        return Step(estranged)
    if broken := [pod for pod in outdated if not pod.ready]:
        # A fix must reach broken pods, but a revision that has broken one must not spread.
        suspect = any(pod.revision == revision and not pod.ready for pod in wanted)
        return Step(() if suspect and any(pod.ready for pod in wanted) else broken)
    if outdated and len(pods) == sum(pod.ready for pod in wanted) == replicas <= available:
        # Lowest first: after a volume is added, Kubernetes creates no pod above one that lacks it.
        return Step(outdated[:1], gated=True)
    return Step()


def restart_hold(survey: Survey, replicas: int) -> Hold | None:
    if not any(view.status == "enabled" for view in survey.views.values()):
        return None
    ordinals = survey.ordinals
    for pod, view in survey.views.items():
        thread, raft = view.consensus_thread_status, view.raft_info
        if not (thread and thread.consensus_thread_status == "working" and raft and raft.leader):
            return Hold("PeersUnhealthy", f"{pod} follows no consensus leader; see its log")
        if missing := set(range(replicas)) - {ordinals[id_] for id_ in view.peers}:
            return Hold("PeersUnhealthy", f"{pod} does not know {survey.workload}-{min(missing)} as a peer")
    gone = survey.beyond(replicas)  # no wait would revive their copies
    troubles = []
    for name, shards in survey.shards.items():
        troubles += [
            f"shard {each.shard_id} of {name} is {each.state} on peer {each.peer_id}"
            for each in shards.replicas
            if each.state not in ("Active", "Listener") and each.peer_id not in gone
        ]
        troubles += [f"shard {each.shard_id} of {name} is being copied" for each in shards.shard_transfers]
    return Hold("ShardsUnhealthy", some(troubles)) if troubles else None


def shrink_hold(survey: Survey, replicas: int) -> Hold | None:
    if not survey.distributed:
        return Hold("PeersUnknown", "not every pod is in distributed mode, so their shards are unknown")
    leaving, lost = survey.beyond(replicas), []
    # A copy stays Active until a write to it fails, even if its pod or volume is gone.
    answering = {view.peer_id for view in survey.views.values()} - leaving
    for name, shards in survey.shards.items():
        safe = {
            each.shard_id for each in shards.replicas if each.state == "Active" and each.peer_id in answering
        }
        at_risk = {each.shard_id for each in shards.replicas if each.peer_id in leaving} - safe
        lost += [f"shard {shard} of {name}" for shard in sorted(at_risk)]
    peers = ", ".join(map(str, sorted(leaving)))
    if lost:
        cure = f"move them off peer {peers} with POST /collections/NAME/cluster, or raise replicas again"
        return Hold("ShardsOnRemovedPeers", f"no active copy would remain of {some(lost)}: {cure}")
    if moving := [name for name, shards in survey.shards.items() if shards.shard_transfers]:
        return Hold("ShardsMoving", f"shards of {some(moving)} are being copied; this ends by itself")
    if 2 * len(leaving) >= len(survey.ordinals) > 0:
        cure = f"remove peer {peers} with DELETE /cluster/peer/ID, or raise replicas again"
        return Hold("QuorumAtRisk", f"the remaining peers would be no majority, and elect no leader: {cure}")
    return None


def some(items: Sequence[str]) -> str:
    return "; ".join(items[:SHOWN]) + (f"; and {len(items) - SHOWN} more" if len(items) > SHOWN else "")
