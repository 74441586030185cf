"""Which volume the servers get, how much of it they may fill, and when a claim can grow in place."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from sutler.kube.quantity import Quantity
from sutler.kube.resource import Json
from sutler.nats import labels
from sutler.nats.api.cluster import NatsCluster, VolumeClaimTemplate
from sutler.nats.cluster import names
from sutler.nats.cluster.servers.server import Server
from sutler.workloads.volumes import requested_size

DEFAULT_SIZE = 10 * 2**30
# The file store's limit counts neither the file system's own share, nor Raft logs, nor account JWTs.
USABLE_PERCENT, SET_ASIDE = 90, 128 * 2**20


def usable(size: int) -> int:
    """Returns the bytes of a volume that streams may fill."""
    return max(size * USABLE_PERCENT // 100 - SET_ASIDE, size // 2)


def with_default(cluster: NatsCluster, servers: Sequence[Server]) -> NatsCluster:
    """Fills in an omitted volumeClaimTemplate: the one that the servers have, or a default for new ones."""
    spec, jetstream = cluster.spec, cluster.spec.jetstream
    if not jetstream or spec.claim_template or jetstream.ephemeral or _has_own_volume(cluster):
        return cluster
    if any(map(_started_without_claim, servers)):
        return cluster
    present = [
        server.claim_template["spec"]
        for server in sorted(servers, key=lambda server: not server.ready)
        if server.claim_template
    ]
    claims = [server.claim["spec"] for server in servers if server.claim and not server.claim_terminating]
    size = max(map(requested, [*present, *claims]), default=DEFAULT_SIZE)
    limit = jetstream.limits.max_file_store if jetstream.limits else None
    if limit and limit.value > usable(size):
        size = max(size, _size_for(limit.value))
    template = VolumeClaimTemplate.model_validate({"spec": resized(present[0] if present else {}, size)})
    filled = jetstream.model_copy(update={"volume_claim_template": template})
    return cluster.model_copy(update={"spec": spec.model_copy(update={"jetstream": filled})})


def outlives_pod(pod: Json, has_claim: bool) -> bool:
    """Returns whether the file store of a pod with this spec survives the pod."""
    return has_claim or any({"emptyDir", "ephemeral"}.isdisjoint(each) for each in _store_volume(pod))


def keeps_files(server: Server) -> bool:
    """Whether its files are still there after a restart."""
    pod = server.stateful_set["spec"]["template"]["spec"] if server.stateful_set else {}
    return outlives_pod(pod, server.claim_template is not None)


def differs(server: Server, wanted: Json | None) -> bool:
    """Returns whether the server needs another volume. A claim expanded to the wanted size will do."""
    present = server.claim_template
    if present is None or wanted is None:
        return present is not wanted
    acceptable = [_normalized(present["spec"])]
    if server.claim:
        acceptable.append(_normalized(present["spec"] | {"resources": server.claim["spec"]["resources"]}))
    return _normalized(wanted["spec"]) not in acceptable


def only_grows(present: Json, wanted: Json) -> bool:
    """Whether two claim specs differ in nothing but a larger size."""
    size = requested(wanted)
    return requested(present) < size and _normalized(resized(present, size)) == _normalized(wanted)


def can_grow(server: Server, wanted: Json) -> bool:
    """Whether expanding its claim gives it the volume of this claim spec."""
    if not (server.claim and server.claim_template and capacity(server)) or server.claim_terminating:
        return False
    return only_grows(resized(server.claim_template["spec"], requested(server.claim["spec"])), wanted)


def is_growing(server: Server) -> bool:
    return bool(server.claim and 0 < capacity(server) < requested(server.claim["spec"]))


def capacity(server: Server) -> int:
    """Returns the volume's actual size, or 0 until the claim is bound."""
    status = server.claim.get("status", {}) if server.claim else {}
    return Quantity(status.get("capacity", {}).get("storage", 0)).value


def requested(claim: Json) -> int:
    return requested_size(claim).value


def resized(claim: Json, size: int) -> Json:
    requests = {"requests": {"storage": str(Quantity.binary(size))}}
    return claim | {"resources": claim.get("resources", {}) | requests}


def _size_for(limit: int) -> int:
    """Returns a volume size, in whole GiB, that has room for this limit."""
    return ((limit + SET_ASIDE) * 100 // USABLE_PERCENT // 2**30 + 1) * 2**30


def _started_without_claim(server: Server) -> bool:
    """Returns whether it runs JetStream with no claim, though `ephemeral` never asked for that."""
    stores = "jetstream" in server.config or not server.config
    return server.exists and stores and not server.claim_template and not server.annotation(labels.EPHEMERAL)


def _has_own_volume(cluster: NatsCluster) -> bool:
    """Returns whether podTemplate gives the store a volume, which a claim template would displace."""
    pod = (cluster.spec.pod_template.spec if cluster.spec.pod_template else None) or {}
    try:
        return bool(_store_volume(pod))
    except (AttributeError, KeyError, TypeError):  # merging the template names what is wrong with it
        return False


def _store_volume(pod: Json) -> list[Json]:
    """The volume with the file store, if the pod spec lists it."""
    mounted = {names.DATA_DIR: "data"} | {
        mount["mountPath"]: mount["name"]
        for container in pod.get("containers") or ()
        if container["name"] == "nats"
        for mount in container.get("volumeMounts") or ()
    }
    deepest = max((path for path in mounted if PurePosixPath(names.STORE_DIR).is_relative_to(path)), key=len)
    return [each for each in pod.get("volumes") or () if each["name"] == mounted[deepest]]


def _normalized(claim: Json) -> Json:
    """Returns a claim spec that compares equal whatever defaults and spellings the API server applied."""
    amounts = {
        (bound, name): Quantity(amount)
        for bound, given in claim.get("resources", {}).items()
        for name, amount in given.items()
    }
    spec = {"volumeMode": "Filesystem"} | claim | {"resources": amounts}
    spec["accessModes"] = sorted(claim.get("accessModes") or ["ReadWriteOnce"])
    spec["selector"] = {name: tests for name, tests in claim.get("selector", {}).items() if tests}
    return {name: value for name, value in spec.items() if value or name == "storageClassName"}
