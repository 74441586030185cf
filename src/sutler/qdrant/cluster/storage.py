"""What Qdrant has stored on a cluster's volumes, and the edits that it would not survive. Pure.

That is recorded on each volume claim, so it is still known to a QdrantCluster that is applied again.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sutler.qdrant.api.cluster import QdrantClusterSpec
from sutler.qdrant.api.settings import Distribution
from sutler.qdrant.cluster.pods import Peering, Pod
from sutler.qdrant.cluster.reasons import ClusterReason, Hold
from sutler.qdrant.cluster.volumes import Claim, VolumeState
from sutler.qdrant.protocol import versions
from sutler.qdrant.protocol.versions import Version
from sutler.runtime.controls import how_to_accept, loss_accepted, loss_token


@dataclass(frozen=True)
class Volume:
    claim: Claim
    last_ready: Version
    """The last version that became ready on it."""
    newest: Version
    """A version that has only started may have begun to migrate it."""
    distributed: bool | None


class Decision(NamedTuple):
    spec: QdrantClusterSpec | None
    """What to run. None if nothing is safe to."""
    hold: Hold | None = None


def next_state(claim: Claim, pod: Pod | None, distributed: bool | None) -> VolumeState:
    """Returns the state to record on a claim. `distributed` is the ConfigMap's, for Helm's and older pods."""
    known = claim.state
    if not (pod and pod.running and pod.version):
        return known
    version = versions.tag(pod.version)
    newest = max((versions.parse(each) for each in (known.version, known.started) if each), default=())
    if not pod.ready:
        return known.model_copy(update={"started": version}) if pod.version > newest else known
    if pod.peering:
        distributed = pod.peering is not Peering.ALONE
    elif known.distributed is not None:
        distributed = known.distributed
    link = (distributed and pod.peer_link) or known.peer_link
    before = (known.version, known.distributed, known.peer_link or link)
    changed = pod.version < newest or (known.version is not None and before != (version, distributed, link))
    changes = known.changes + changed
    return VolumeState(
        version=version, distributed=distributed, peer_link=link, changes=changes, left=known.left
    )


def volume(claim: Claim, pod: Pod | None, last_ran: str | None, distributed: bool | None) -> Volume | None:
    """None if it is not known to hold data. `last_ran` and `distributed` are for a claim with no state."""
    known, running = claim.state, pod.version if pod and pod.running else None
    started = max(running or (), versions.parse(known.started) if known.started else ())
    if known.version:
        last_ready, distributed = versions.parse(known.version), known.distributed
    elif guess := started or (claim.bound and last_ran and versions.parse(last_ran)):
        last_ready = guess
    else:
        return None
    return Volume(claim, last_ready, max(last_ready, started), distributed)


def members(claims: Sequence[Claim], replicas: int) -> list[int]:
    """The pods whose volumes have joined the cluster. A pod with an empty one joins through them."""
    return sorted(
        each.ordinal
        for each in claims
        if each.state.distributed and not each.state.left and each.ordinal < replicas
    )


def in_use(claims: Sequence[Claim]) -> str | None:
    """The UID of a claim that holds the cluster's data, if any does."""
    return min((each.uid for each in claims if each.state.version and not each.state.left), default=None)


def loss(was_in_use: str | None, claims: Sequence[Claim], annotations: Mapping[str, str]) -> Hold | None:
    """Kubernetes replaces a deleted claim with an empty one, on which Qdrant starts as if it were new."""
    token = loss_token(was_in_use)
    if was_in_use is None or in_use(claims) or loss_accepted(annotations, token):
        return None
    fix = f"restore them with their annotations, or to go on with the new ones, {how_to_accept(token)}"
    return Hold(
        ClusterReason.VOLUMES_LOST, f"the volume claims that held this cluster's data are gone; {fix}"
    )


def skips_a_minor(stored: Version, wanted: Version) -> bool:
    return wanted[:2] > (stored[0], stored[1] + 1)


def safe_spec(
    spec: QdrantClusterSpec,
    volumes: Sequence[Volume],
    running: Version | None,
    annotations: Mapping[str, str],
) -> Decision:
    """Keeps the version, mode and peer link that are safe, and lets the rest of the spec apply.

    `running` is the StatefulSet's version, so that a rollout which is under way can end.
    """
    # The last pod is replaced last, so its volume names the risk for the length of a rollout.
    used = [each for each in volumes if each.claim.ordinal < spec.replicas or not each.claim.state.left]
    used.sort(key=lambda each: -each.claim.ordinal)
    version_hold = _unaccepted(_version_risks(used, spec.release), annotations)
    mode_hold = _unaccepted(_mode_risks(used, spec.cluster.enabled), annotations)
    if version_hold:
        earlier = filter(None, (running, max(each.newest for each in used)))
        safe = next((each for each in earlier if not any(_version_risks(used, each))), None)
        if safe is None:
            return Decision(None, version_hold)
        spec = spec.model_copy(update={"version": versions.tag(safe)})
    if mode_hold:
        enabled = not spec.cluster.enabled
        if any(_mode_risks(used, enabled)):
            return Decision(None, mode_hold)
        cluster = spec.cluster.model_copy(update={"enabled": enabled})
        spec = spec.model_copy(update={"cluster": cluster, "replicas": spec.replicas if enabled else 1})
    link_hold = _unaccepted(_link_risks(used, spec.cluster), annotations)
    if link_hold:
        stored = next(_link_risks(used, spec.cluster)).claim.state.peer_link
        spec = spec.model_copy(update={"cluster": spec.cluster.model_copy(update={"p2p": stored})})
    return Decision(spec, version_hold or mode_hold or link_hold)


class _Risk(NamedTuple):
    claim: Claim
    target: object
    hold: Hold


def _unaccepted(risks: Iterator[_Risk], annotations: Mapping[str, str]) -> Hold | None:
    if (risk := next(risks, None)) is None:
        return None
    token = loss_token(risk.claim.uid, risk.claim.state.changes, risk.target)
    if loss_accepted(annotations, token):
        return None
    return Hold(risk.hold.reason, f"{risk.hold.message}. To go on regardless, {how_to_accept(token)}")


def _version_risks(volumes: Sequence[Volume], wanted: Version) -> Iterator[_Risk]:
    for each in volumes:
        if wanted < each.newest:
            stored = versions.tag(each.newest)
            message = (
                f"{versions.tag(wanted)} may be unable to read what {stored} stored in {each.claim.name}; "
                f"set version to {stored} or later, or restore an older snapshot into a new cluster"
            )
            yield _Risk(each.claim, wanted, Hold(ClusterReason.DOWNGRADE_HELD, message))
        elif skips_a_minor(each.last_ready, wanted):
            major, minor, _ = each.last_ready
            fix = f"set version to the last v{major}.{minor + 1} and wait for Ready first"
            if each.claim.state.left:
                fix = "its pod had left the cluster, so delete that claim"
            message = (
                f"{each.claim.name} was last used by {versions.tag(each.last_ready)}, "
                f"and Qdrant migrates one minor version at a time; {fix}"
            )
            yield _Risk(each.claim, wanted, Hold(ClusterReason.VERSION_SKIP_HELD, message))


def _mode_risks(volumes: Sequence[Volume], enabled: bool) -> Iterator[_Risk]:
    if enabled:
        harm = "without distributed mode; if it ever had that mode before, newer collections can be lost"
    else:
        harm = "in distributed mode; collections made without it can be lost if it is ever switched on again"
    fix = f"set cluster.enabled back to {str(not enabled).lower()}, or restore a snapshot into a new cluster"
    for each in volumes:
        if each.distributed not in (None, enabled):
            message = f"{each.claim.name} was last used {harm}; {fix}"
            yield _Risk(each.claim, enabled, Hold(ClusterReason.MODE_CHANGE_HELD, message))


def _link_risks(volumes: Sequence[Volume], wanted: Distribution) -> Iterator[_Risk]:
    for each in volumes if wanted.enabled else ():
        if (stored := each.claim.state.peer_link) and stored != wanted.p2p:
            message = (
                f"{each.claim.name} holds peer addresses for cluster.p2p with port {stored.port} and "
                f"enableTls {str(stored.enable_tls).lower()}, and Qdrant does not start with others; set "
                "persistence.reclaimPolicy to Retain, and create the QdrantCluster again with those values"
            )
            yield _Risk(
                each.claim,
                (wanted.p2p.port, wanted.p2p.enable_tls),
                Hold(ClusterReason.PEER_LINK_HELD, message),
            )
