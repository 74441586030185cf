"""What an edit to a QdrantCluster would do."""

from collections.abc import Iterator

from sutler.kube.quantity import Quantity
from sutler.qdrant.api.cluster import QdrantCluster, QdrantClusterSpec
from sutler.qdrant.cluster import pods, storage
from sutler.qdrant.protocol import versions
from sutler.runtime.controller import Effect

_HELD = "the change is held until you accept that"


def effects(before: QdrantCluster | None, after: QdrantCluster) -> Iterator[Effect]:
    new = after.spec
    if not any(_key_sources(new)) and (before is None or any(_key_sources(before.spec))):
        yield Effect("it has no API key, so anyone who can connect has every right")
    if before is None:
        yield Effect(f"Qdrant {new.version} starts with {new.replicas} pod(s) of {new.persistence.size} each")
        return
    old = before.spec
    drops_key = _key_sources(old)[0] and not _key_sources(new)[0] and old.release >= versions.PEER_AUTH
    if pods.transport(old) != pods.transport(new) or (drops_key and new.replicas > 1):
        yield Effect("every pod restarts at once, since old and new ones could not serve side by side")
    elif _pods(before) != _pods(after):
        yield Effect("the pods restart, one at a time")
    if new.replicas > old.replicas:
        yield Effect(f"{new.replicas - old.replicas} pod(s) join; no shard moves to them by itself")
    elif new.replicas < old.replicas:
        unless = "unless they hold a shard's last copy or are needed for a majority"
        yield Effect(f"{old.replicas - new.replicas} pod(s) stop, {unless}; their volumes stay")
    if old.cluster.enabled != new.cluster.enabled:
        risk = "collections made while distributed mode is off can be lost when it is switched on again"
        yield Effect(f"{risk}, so {_HELD}", loses_data=True)
    yield from _keys(old, new)
    yield from _volumes(old, new)


def _keys(old: QdrantClusterSpec, new: QdrantClusterSpec) -> Iterator[Effect]:
    had, has = _key_sources(old)[0], _key_sources(new)[0]
    if old.api_key.jwt_rbac and not new.api_key.jwt_rbac:
        yield Effect("every access key's token stops working")
    elif had and has and had != has:
        overlap = new.release >= versions.SECOND_API_KEY
        how = "both keys work meanwhile" if overlap else "this version refuses old ones meanwhile"
        yield Effect(f"if the API key differs, every token is re-issued; {how}")
    if old.tls.enabled != new.tls.enabled:
        yield Effect("the url in every access key's Secret changes")


def _volumes(old: QdrantClusterSpec, new: QdrantClusterSpec) -> Iterator[Effect]:
    had, has = old.snapshot_persistence, new.snapshot_persistence
    if Quantity(old.persistence.size) != Quantity(new.persistence.size):
        yield Effect(f"the data volumes grow to {new.persistence.size}, which cannot be undone")
    if had.enabled and has.enabled and Quantity(had.size) != Quantity(has.size):
        yield Effect(f"the snapshot volumes grow to {has.size}, which cannot be undone")
    if had.enabled and not has.enabled:
        yield Effect("the snapshot volumes stay, but Qdrant no longer sees them")
    if (old.persistence.reclaim_policy, new.persistence.reclaim_policy) == ("Retain", "Delete"):
        yield Effect("deleting this QdrantCluster will then delete its volumes")
    risk = f"{new.version} may be unable to read what {old.version} stored, so {_HELD}"
    if new.release < old.release:
        yield Effect(risk, loses_data=True)
    elif storage.skips_a_minor(old.release, new.release):
        yield Effect(f"{risk}; go up one minor version at a time", loses_data=True)


def _key_sources(spec: QdrantClusterSpec) -> list[object]:
    return [block.secret_ref or block.auto_generate for block in (spec.api_key, spec.read_only_api_key)]


def _pods(cluster: QdrantCluster) -> object:
    return pods.template(cluster, cluster.spec.replicas, repr(_key_sources(cluster.spec)), None)
