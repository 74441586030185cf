"""What Kubernetes says about streams: which resource is behind each, and which pool it is in."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sutler.kube import resource
from sutler.nats.api.balancer import Pool
from sutler.nats.api.buckets import NatsKeyValue, NatsObjectStore
from sutler.nats.api.stream import NatsStream
from sutler.nats.jetstream.marker import Marker
from sutler.nats.jetstream.objects import Stored
from sutler.nats.jetstream.report import is_applied
from sutler.nats.placement.snapshot import Key, Stream
from sutler.runtime.rbac import reads
from sutler.runtime.reader import Reader

_KINDS: tuple[type[Stored], ...] = (NatsStream, NatsKeyValue, NatsObjectStore)
READS_OWNERS = tuple(map(reads, _KINDS))


@dataclass(frozen=True)
class Owner:
    """As much of a NatsStream, NatsKeyValue or NatsObjectStore as moving its stream depends on."""

    kind: str
    key: resource.Key
    stream: str
    uid: str
    marker: Marker
    connection: resource.Key
    labels: Mapping[str, str]
    cluster: str
    preferred: str
    ready: bool

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


def all_owners(reader: Reader, namespace: str | None = None) -> list[Owner]:
    return [owner for kind in _KINDS for owner in reader.all(kind, _owner, namespace)]


def placing_owners(reader: Reader) -> list[Owner]:
    """Only those that name a cluster or a leader, so that the others' edits wake nobody."""
    return [owner for kind in _KINDS for owner in reader.all(kind, _placing_owner, None)]


def match_owners(streams: Iterable[Stream], owners: Sequence[Owner]) -> dict[Key, Owner]:
    """By the rule of `Marker.names`: the UID or, after a restore, the first UID together with the name."""
    by_uid = {owner.uid: owner for owner in owners}
    restored = {(owner.marker.uid, owner.marker.resource): owner for owner in owners}
    found = {}
    for stream in streams:
        if marker := stream.marker:
            owner = by_uid.get(marker.uid) or restored.get((marker.uid, marker.resource))
            if owner and owner.stream == stream.key.stream:
                found[stream.key] = owner
    return found


def selecting_pools(pools: Sequence[Pool], owners: Iterable[Owner]) -> dict[str, list[str]]:
    """For each stream that a pool selects, all the pools that do. It belongs to the first."""
    matches = {o.stream: [pool.name for pool in pools if pool.selector.matches(o.labels)] for o in owners}
    return {stream: names for stream, names in matches.items() if names}


def _owner(stored: Stored) -> Owner:
    placement = stored.spec.placement
    return Owner(
        kind=stored.resource.kind,
        key=stored.key,
        stream=stored.stream_name,
        uid=stored.metadata.uid,
        marker=Marker.of(stored, "Created"),
        connection=stored.spec.connection_ref.key(stored.namespace),
        labels=stored.metadata.labels,
        cluster=(placement.cluster or "") if placement else "",
        preferred=(placement.preferred or "") if placement else "",
        ready=is_applied(stored),
    )


def _placing_owner(stored: Stored) -> Owner | None:
    owner = _owner(stored)
    return owner if owner.cluster or owner.preferred else None
