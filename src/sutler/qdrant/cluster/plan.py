"""Decides which spec a QdrantCluster runs, and which of its pods may stop. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sutler.kube.resource import Json, Key
from sutler.qdrant.api.cluster import QdrantCluster, QdrantClusterSpec
from sutler.qdrant.cluster import config, storage
from sutler.qdrant.cluster.keyring import Keyring
from sutler.qdrant.cluster.network import OtherPolicy
from sutler.qdrant.cluster.peers import PeerReport
from sutler.qdrant.cluster.pods import STORAGE, Peering, Pod, version_of
from sutler.qdrant.cluster.reasons import ClusterReason, Hold
from sutler.qdrant.cluster.volumes import Claim
from sutler.qdrant.irrevocable import Irrevocable
from sutler.qdrant.protocol import rest, versions

SHOWN = 5


@dataclass(frozen=True)
class ClusterSnapshot:
    cluster: QdrantCluster
    stateful_set: Json | None
    pods: Sequence[Pod]
    claims: Sequence[Claim]
    distributed: bool | None
    """What the live ConfigMap says."""
    claim_in_use: str | None
    """The ConfigMap's `manifests.IN_USE`."""
    policies: Sequence[OtherPolicy]
    replaced_tokens: Sequence[tuple[Key, Irrevocable]]


@dataclass(frozen=True)
class ClusterPlan:
    cluster: QdrantCluster | None
    """The cluster with the spec that is safe to run. None if no spec is."""
    claims: Sequence[Claim]
    """The data claims, with the state to record on each."""
    claim_in_use: str | None
    data_loss: Hold | None
    held_change: Hold | None


def plan_cluster(snapshot: ClusterSnapshot) -> ClusterPlan:
    cluster, distributed = snapshot.cluster, snapshot.distributed
    annotations, pod_of = cluster.metadata.annotations, {pod.ordinal: pod for pod in snapshot.pods}.get
    claims = [each for each in snapshot.claims if each.template == STORAGE]
    if not (loss := storage.loss(snapshot.claim_in_use, claims, annotations)):
        claims = [
            replace(each, state=storage.next_state(each, pod_of(each.ordinal), distributed))
            for each in claims
        ]
    found = [
        storage.volume(each, pod_of(each.ordinal), cluster.status.version, distributed) for each in claims
    ]
    live = snapshot.stateful_set
    running = version_of(live["spec"]["template"]["spec"]) if live else None
    spec, hold = storage.safe_spec(cluster.spec, list(filter(None, found)), running, annotations)
    safe = cluster.model_copy(update={"spec": spec}) if spec else None
    return ClusterPlan(safe, claims, storage.in_use(claims) or snapshot.claim_in_use, loss, hold)


def replicas_with_data(snapshot: ClusterSnapshot, wanted: int) -> int | None:
    """Returns the present number of replicas, if going down to `wanted` stops a pod that may hold data."""
    bound = [each for each in snapshot.claims if each.bound and each.template == STORAGE]
    # A cluster that is applied again with fewer replicas first gets all its pods back.
    members = [pod.ordinal for pod in snapshot.pods if not pod.terminating]
    members += [claim.ordinal for claim in bound if not claim.state.left]
    live = snapshot.stateful_set
    present: int = live["spec"]["replicas"] if live else max(members, default=-1) + 1
    with_data = [claim.ordinal for claim in bound] + [pod.ordinal for pod in snapshot.pods if pod.running]
    return present if any(wanted <= ordinal < present for ordinal in with_data) else None


class PodRestart(NamedTuple):
    pods: Sequence[Pod] = ()
    gated: bool = False
    """Whether a serving pod stops, so that the shards must be healthy first."""


def next_restart(
    pods: Sequence[Pod], replicas: int, available: int, revision: str, transport: str, peering: Peering
) -> PodRestart:
    wanted = sorted((pod for pod in pods if pod.ordinal < replicas), key=lambda pod: pod.ordinal)
    outdated = [pod for pod in wanted if pod.revision != revision and not pod.terminating]
    if incompatible := [
        pod
        for pod in outdated
        if pod.transport not in (None, transport) or not peering.works_with(pod.peering or peering)
    ]:
        return PodRestart(incompatible)
    if broken := [pod for pod in outdated if not pod.ready]:
        # A fix must reach broken pods, but a revision that has broken one must not spread.
        suspect = any(pod.revision == revision and not pod.ready for pod in wanted)
        return PodRestart(() if suspect and any(pod.ready for pod in wanted) else broken)
    if outdated and len(pods) == sum(pod.ready for pod in wanted) == replicas <= available:
        # Lowest first: after a volume is added, Kubernetes creates no pod above one that lacks it.
        return PodRestart(outdated[:1], gated=True)
    return PodRestart()


def restart_hold(report: PeerReport, replicas: int) -> Hold | None:
    """Returns why no serving pod may restart now."""
    if not any(view.status == "enabled" for view in report.views.values()):
        return None
    ordinals = report.ordinals
    for pod, view in report.views.items():
        thread, raft = view.consensus_thread_status, view.raft_info
        if not (thread and thread.consensus_thread_status == "working" and raft and raft.leader):
            return Hold(ClusterReason.PEERS_UNHEALTHY, f"{pod} follows no consensus leader; see its log")
        if missing := set(range(replicas)) - {ordinals[id_] for id_ in view.peers}:
            message = f"{pod} does not know {report.workload}-{min(missing)} as a peer"
            return Hold(ClusterReason.PEERS_UNHEALTHY, message)
    gone = report.beyond(replicas)  # no wait would revive their copies
    problems = []
    for name, shards in report.shards.items():
        problems += [
            f"shard {each.shard_id} of {name} is {each.state} on peer {each.peer_id}"
            for each in shards.replicas
            if each.state not in ("Active", "Listener") and each.peer_id not in gone
        ]
        problems += [f"shard {each.shard_id} of {name} is being copied" for each in shards.shard_transfers]
    return Hold(ClusterReason.SHARDS_UNHEALTHY, join_some(problems)) if problems else None


def shrink_hold(report: PeerReport, replicas: int) -> Hold | None:
    """Returns why the cluster may not go down to this many pods."""
    if not report.distributed:
        return Hold(
            ClusterReason.PEERS_UNKNOWN, "not every pod is in distributed mode, so their shards are unknown"
        )
    leaving, lost = report.beyond(replicas), []
    # A copy stays Active until a write to it fails, even if its pod or volume is gone.
    answering = {view.peer_id for view in report.views.values()} - leaving
    for name, shards in report.shards.items():
        safe = {
            each.shard_id for each in shards.replicas if each.state == "Active" and each.peer_id in answering
        }
        at_risk = {each.shard_id for each in shards.replicas if each.peer_id in leaving} - safe
        lost += [f"shard {shard} of {name}" for shard in sorted(at_risk)]
    peers = ", ".join(map(str, sorted(leaving)))
    if lost:
        fix = f"move them off peer {peers} with POST /collections/NAME/cluster, or raise replicas again"
        return Hold(
            ClusterReason.SHARDS_ON_REMOVED_PEERS, f"no active copy would remain of {join_some(lost)}: {fix}"
        )
    if moving := [name for name, shards in report.shards.items() if shards.shard_transfers]:
        message = f"shards of {join_some(moving)} are being copied; this ends by itself"
        return Hold(ClusterReason.SHARDS_MOVING, message)
    if 2 * len(leaving) >= len(report.ordinals) > 0:
        fix = f"remove peer {peers} with DELETE /cluster/peer/ID, or raise replicas again"
        message = f"the remaining peers would be no majority, and elect no leader: {fix}"
        return Hold(ClusterReason.QUORUM_AT_RISK, message)
    return None


def join_some(items: Sequence[str]) -> str:
    return "; ".join(items[:SHOWN]) + (f"; and {len(items) - SHOWN} more" if len(items) > SHOWN else "")


def plan_peering(
    spec: QdrantClusterSpec, ring: Keyring, keys_sum: str | None, pods: Sequence[Pod]
) -> Peering:
    """Decides whether peers ask each other for the API key. `keys_sum` is the checksum of `ring`.

    From 1.18 a peer always sends its key, and `service.enforce_internal_auth` makes it require one.
    So that is switched on only once every pod sends it.
    """
    if not spec.cluster.enabled:
        return Peering.ALONE
    sent = ring.settings(two_keys=True).get("api_key", "")
    if spec.release < versions.PEER_AUTH or not rest.fits_header(sent):
        return Peering.OPEN
    if (chosen := config.own_peer_auth(spec)) is not None:
        return Peering.REQUIRES_KEY if chosen else Peering.SENDS_KEY
    if ring.next and not rest.fits_header(ring.next):
        return Peering.SENDS_KEY
    lone = spec.replicas == 1 and all(pod.ordinal == 0 for pod in pods)
    return (
        Peering.REQUIRES_KEY if lone or all(_sends_key(pod, keys_sum) for pod in pods) else Peering.SENDS_KEY
    )


def _sends_key(pod: Pod, keys_sum: str | None) -> bool:
    if pod.peering:
        return pod.peering in (Peering.SENDS_KEY, Peering.REQUIRES_KEY)
    from_helm = pod.transport is None and pod.keys is not None
    return (pod.version or ()) >= versions.PEER_AUTH and (pod.keys == keys_sum or from_helm)
