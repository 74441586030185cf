"""Whether peers ask each other for the API key. Pure.

From 1.18 a peer always sends its key, and `service.enforce_internal_auth` makes it require one.
So that is switched on only once every pod sends it.
"""

from collections.abc import Sequence

from sutler.qdrant.api.cluster import QdrantClusterSpec
from sutler.qdrant.cluster import config
from sutler.qdrant.cluster.keyring import Keyring
from sutler.qdrant.cluster.pods import Peering, Pod
from sutler.qdrant.protocol import rest, versions


def wanted(spec: QdrantClusterSpec, ring: Keyring, keys_sum: str | None, pods: Sequence[Pod]) -> Peering:
    """`keys_sum` is the checksum of `ring`."""
    if not spec.cluster.enabled:
        return Peering.ALONE
    sent = ring.settings(two_keys=True).get("api_key", "")
    if spec.release < versions.PEER_AUTH or not rest.fits_header(sent):
        return Peering.OPEN
    if (chosen := config.own_peer_auth(spec)) is not None:
        return Peering.REQUIRES_KEY if chosen else Peering.SENDS_KEY
    if ring.coming and not rest.fits_header(ring.coming):
        return Peering.SENDS_KEY
    lone = spec.replicas == 1 and all(pod.ordinal == 0 for pod in pods)
    return Peering.REQUIRES_KEY if lone or all(_sends(pod, keys_sum) for pod in pods) else Peering.SENDS_KEY


def _sends(pod: Pod, keys_sum: str | None) -> bool:
    if pod.peering:
        return pod.peering in (Peering.SENDS_KEY, Peering.REQUIRES_KEY)
    helms = pod.wire is None and pod.keys is not None
    return (pod.version or ()) >= versions.PEER_AUTH and (pod.keys == keys_sum or helms)
