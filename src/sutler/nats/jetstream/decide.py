"""The next step for one resource, given what the server has. Pure."""

from dataclasses import dataclass
from datetime import datetime

import msgspec
from pydantic import ValidationError

from sutler.kube.resource import Json
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.jetstream import codecs
from sutler.nats.jetstream.marker import Marker, user_metadata
from sutler.nats.jetstream.remote import Info
from sutler.nats.jetstream.shapes import Managed, Shape, shape_of
from sutler.nats.protocol.jetstream import Config, StreamInfo

TAKEN_OVER = "TakenOver"
OWNED_BY_OTHER = "OwnedByOther"
OLDEST_SERVER = (2, 10)  # the first with metadata, which holds the marker


@dataclass(frozen=True)
class Keep:
    """The object is ours, and as the spec says."""


@dataclass(frozen=True)
class Await:
    """There is nothing to adopt yet."""


@dataclass(frozen=True)
class Refuse:
    reason: str
    message: str
    taken_over: bool = False


@dataclass(frozen=True)
class Create:
    config: Config


@dataclass(frozen=True)
class Replace:
    config: Config
    fields: list[str]


@dataclass(frozen=True)
class Update:
    config: Config
    keys: list[str]
    """Those that change, the marker apart."""
    adopts: bool = False
    deferred: str | None = None
    """A field that must wait for a second update."""


Step = Keep | Await | Refuse | Create | Replace | Update


def decide(
    resource: Managed, found: Info | None, rival: str | None, now: datetime, cluster: str = ""
) -> Step:
    """`rival` describes the other live resource that the object's marker names, if there is one.

    `cluster` is the ID of this Kubernetes cluster.
    """
    shape = shape_of(resource)
    if found is None:
        if resource.spec.adoption_policy == "Adopt":
            return Await()
        return Create(_new_config(shape, resource, now, cluster))

    marker = Marker.read(found.config.get("metadata"))
    if marker and marker.names(resource):
        return _sync(shape, resource, found, Marker.of(resource, marker.origin, marker.cluster), now)
    if marker is None and (lost := _lost_marker(resource, found, cluster)):
        return _sync(shape, resource, found, lost, now)
    if refusal := _contested(shape, resource, marker, rival, cluster):
        return refusal
    if marker and marker.left_for(resource, cluster) and resource.spec.adoption_policy != "Adopt":
        return _sync(shape, resource, found, Marker.of(resource, marker.origin, cluster), now)
    if resource.spec.adoption_policy == "Never" and not _is_next_in_line(resource, marker, cluster):
        return _unowned(shape, marker, cluster)
    return _misfit(shape, found.config) or _adopt(shape, resource, found, now, cluster)


def with_cluster(resource: Managed, found: Info, cluster: str) -> Config | None:
    """The config of an object of ours with this cluster's ID in its marker, if it should get that.

    A backup that runs in a second cluster replaces the ID once, and the first does not put it back.
    """
    marker, ownership = Marker.read(found.config.get("metadata")), resource.status.ownership
    if marker is None or not marker.names(resource) or marker.cluster == cluster:
        return None
    if marker.cluster and ownership and ownership.cluster == cluster:
        return None
    return _marked(found.config, Marker.of(resource, marker.origin, cluster))


def owns(resource: Managed, found: Info) -> bool:
    marker = Marker.read(found.config.get("metadata"))
    return marker is not None and marker.names(resource)


def may_replace(resource: Managed) -> bool:
    return isinstance(resource, NatsConsumer) and bool(resource.spec.recreate_on_immutable_change)


def _lost_marker(resource: Managed, found: Info, cluster: str) -> Marker | None:
    """Our marker, if this is the very object that bore it. A client's update can wipe it."""
    ownership, server = resource.status.ownership, resource.status.server
    if ownership and server and server.created and server.created == found.created:
        return Marker.of(resource, ownership.origin or "Created", cluster)
    return None


def _contested(
    shape: Shape, resource: Managed, marker: Marker | None, rival: str | None, cluster: str
) -> Refuse | None:
    if rival:
        cure = "delete one of the two resources"
        if resource.spec.adoption_policy == "Never" and not _is_neighbour(resource, marker, cluster):
            cure += "; this one then needs an adoptionPolicy"
        return Refuse(OWNED_BY_OTHER, f"{shape} belongs to {rival}; {cure}")
    if marker and _was_ours(resource):
        # Its new owner may be in another Kubernetes cluster, and would take it back in turn.
        return Refuse(
            OWNED_BY_OTHER,
            f"{shape} was taken over by {marker.resource or 'a resource'} with UID {marker.uid}, which is "
            "not in this Kubernetes cluster; to take it back, edit this spec, and let it adopt",
            taken_over=True,
        )
    return None


def _unowned(shape: Shape, marker: Marker | None, cluster: str) -> Refuse:
    elsewhere = marker and marker.cluster not in ("", cluster)
    owner = "belongs to another Kubernetes cluster" if elsewhere else "no resource owns it"
    return Refuse(
        "ExistsUnowned",
        f"{shape} exists, and {owner}; set adoptionPolicy to Adopt to take it as it is, "
        "or to AdoptOrCreate to apply this spec to it",
    )


def _is_neighbour(resource: Managed, marker: Marker | None, cluster: str) -> bool:
    """Whether the marker is of the same namespace of this Kubernetes cluster."""
    place = marker.whereabouts() if marker and marker.cluster == cluster else None
    return place is not None and place[1].namespace == resource.namespace


def _is_next_in_line(resource: Managed, marker: Marker | None, cluster: str) -> bool:
    """Whether it has been waiting for a neighbour to give the object up."""
    adopted = resource.status.condition("Adopted")
    return bool(adopted and adopted.reason == OWNED_BY_OTHER) and _is_neighbour(resource, marker, cluster)


def _was_ours(resource: Managed) -> bool:
    adopted = resource.status.condition("Adopted")
    if adopted and adopted.reason == TAKEN_OVER:
        return adopted.observed_generation == resource.metadata.generation
    return resource.status.ownership is not None


def _misfit(shape: Shape, config: Config) -> Refuse | None:
    if cause := shape.misfit(config):
        message = f"stream {config['name']} is not shaped like a bucket: {cause}; manage it with a NatsStream"
        return Refuse("NotABucket", message)
    return None


def _adopt(shape: Shape, resource: Managed, found: Info, now: datetime, cluster: str) -> Step:
    marker = Marker.of(resource, "Adopted", cluster)
    if resource.spec.adoption_policy == "Adopt":
        return Update(_marked(found.config, marker), [], adopts=True)
    return _sync(shape, resource, found, marker, now, adopts=True)


def _sync(
    shape: Shape, resource: Managed, found: Info, marker: Marker, now: datetime, *, adopts: bool = False
) -> Step:
    config = found.config
    changed = changes(shape, resource.spec.to_json(), config, now)
    if refusal := _misfit(shape, config | changed):
        return refusal
    if not changed and Marker.read(config.get("metadata")) == marker:
        return Keep()
    if fixed := shape.field_names(shape.unchangeable(config, changed)):
        if may_replace(resource):
            return Replace(_new_config(shape, resource, now, marker.cluster), fixed)
        return Refuse(
            "ImmutableField",
            f"the server cannot change {', '.join(fixed)} of {shape}; match the server's value, or set "
            "recreateOnImmutableChange, which loses the consumer's position",
        )
    deferred = _second_step(found, changed)
    keys = [key for key in changed if key != deferred]
    return Update(
        _marked(config | {key: changed[key] for key in keys}, marker),
        keys,
        adopts,
        shape.field_names([deferred])[0] if deferred else None,
    )


def _second_step(found: Info, changed: Config) -> str | None:
    """The server won't move and scale at once. Moving the smaller number of copies fits both placements."""
    if "num_replicas" in changed and is_moving(found) and not (found.cluster and found.cluster.desired):
        return "num_replicas"  # nats-server 2.14 would take it, and leave the move half done; 2.15 can judge
    if not changed.get("placement"):  # clearing it moves nothing
        return None
    if "num_replicas" in changed:
        return "placement" if changed["num_replicas"] < found.config["num_replicas"] else "num_replicas"
    return "retention" if "retention" in changed else None  # it rescales the consumers


def is_moving(info: Info) -> bool:
    """Whether a stream is changing servers. Before nats-server 2.15, only its surplus members show that."""
    if not isinstance(info, StreamInfo) or info.cluster is None:
        return False
    members = 1 + len(info.cluster.replicas)
    return bool(info.cluster.desired or members > info.config.get("num_replicas", 1))


def changes(shape: Shape, spec: Json, config: Config, now: datetime) -> Config:
    """The keys to change, with their new values. Everything else on the server stays as it is."""
    wanted = shape.wanted(spec, config, now)
    found = config | {"metadata": user_metadata(config.get("metadata"))}
    return {key: wanted[key] for key in codecs.differing(wanted, found)}


def _new_config(shape: Shape, resource: Managed, now: datetime, cluster: str) -> Config:
    spec = resource.spec.to_json()
    blank = shape.blank(spec)
    config = blank | changes(shape, spec, blank, now)
    config.pop("sealed", None)  # only an update can seal
    return _marked(config, Marker.of(resource, "Created", cluster))


def as_sent(config: Config) -> Config:
    """As JSON would carry it: times are text, and removed keys are gone."""
    sent: Config = msgspec.to_builtins({key: value for key, value in config.items() if value is not None})
    return sent


def _marked(config: Config, marker: Marker) -> Config:
    return as_sent(config) | {"metadata": user_metadata(config.get("metadata")) | marker.metadata()}


def contradicted(resource: Managed, config: Config, now: datetime) -> list[str]:
    """The fields that the spec sets otherwise than the server has them."""
    shape, spec = shape_of(resource), resource.spec.to_json()
    return [name for name in shape.field_names([*changes(shape, spec, config, now)]) if name in spec]


def late_fields(resource: Managed, config: Config, now: datetime) -> Json:
    """The server's values for the fields that the spec omits, where a spec can say them faithfully."""
    shape, spec = shape_of(resource), resource.spec.to_json()
    try:
        offered = {name: value for name, value in shape.spec_of(config).items() if name not in spec}
        type(resource.spec).model_validate(spec | offered)
    except ValidationError as error:
        refused = {fault["loc"][0] for fault in error.errors()}
        offered = {name: value for name, value in offered.items() if name not in refused}
    unfaithful = shape.field_names([*changes(shape, spec | offered, config, now)]) if offered else []
    return {name: value for name, value in offered.items() if name not in unfaithful}


def too_new(resource: Managed, release: tuple[int, ...]) -> dict[str, tuple[int, int]]:
    """What the spec uses that this nats-server lacks, each with the release that has it."""
    if release < OLDEST_SERVER:
        return {"the ownership marker": OLDEST_SERVER}
    shape, spec = shape_of(resource), resource.spec.to_json()
    used = codecs.differing(codecs.encode(shape.fields, spec), {})
    needs = {name: shape.fields[name].since for name in shape.field_names(used)}
    if spec.get("priorityPolicy") == "Prioritized":
        needs["priorityPolicy"] = (2, 12)
    if spec.get("mirror", {}).get("consumer"):
        needs["mirror.consumer"] = (2, 14)
    if any(source.get("consumer") for source in spec.get("sources", ())):
        needs["sources[].consumer"] = (2, 14)
    if spec.get("placement", {}).get("preferred"):
        needs["placement.preferred"] = (2, 11)
    return {name: since for name, since in needs.items() if release < since}
