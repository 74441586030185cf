"""Decides what to do with one stream, consumer or bucket, given what the server has."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec
from pydantic import ValidationError

from sutler.kube.resource import Json
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.jetstream import codecs, held
from sutler.nats.jetstream.marker import Marker, user_metadata
from sutler.nats.jetstream.objects import Managed, ServerObject, server_object
from sutler.nats.jetstream.reasons import JetStreamCondition, JetStreamReason
from sutler.nats.jetstream.remote import Info
from sutler.nats.protocol.jetstream import Config, StreamInfo

LIMITS = ("max_age", "max_msgs", "max_bytes", "max_msgs_per_subject")
OLDEST_SERVER = (2, 10)  # the first with metadata, which holds the marker


@dataclass(frozen=True)
class Keep:
    """The object is ours, and as the spec says."""


@dataclass(frozen=True)
class Await:
    """There is nothing to adopt yet."""


@dataclass(frozen=True)
class Refuse:
    reason: JetStreamReason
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
    """The config keys that change, apart from the marker."""
    adopts: bool = False
    deferred: str | None = None
    """A field that must wait for a second update."""


Step = Keep | Await | Refuse | Create | Replace | Update


def next_step(
    resource: Managed, found: Info | None, other_owner: str | None, now: datetime, cluster: str = ""
) -> Step:
    """`other_owner` describes the other live resource that the object's marker names, if there is one.

    `cluster` is the ID of this Kubernetes cluster.
    """
    target = server_object(resource)
    if found is None:
        if resource.spec.adoption_policy == "Adopt":
            return Await()
        return Create(_new_config(target, resource, now, cluster))

    marker = Marker.read(found.config.get("metadata"))
    if marker and marker.names(resource):
        return _sync(target, resource, found, Marker.of(resource, marker.origin, marker.cluster), now)
    if marker is None and (lost := _lost_marker(resource, found, cluster)):
        return _sync(target, resource, found, lost, now)
    if refusal := _owned_by_other(target, resource, marker, other_owner, cluster):
        return refusal
    if marker and marker.left_for(resource, cluster) and resource.spec.adoption_policy != "Adopt":
        return _sync(target, resource, found, Marker.of(resource, marker.origin, cluster), now)
    if resource.spec.adoption_policy == "Never" and not (
        _waited_for_owner(resource, marker, cluster) and _keeps_data(resource, found.config, now)
    ):
        return _unowned(target, marker, cluster)
    return _refuse_non_bucket(target, found.config) or _adopt(target, resource, found, now, cluster)


def with_cluster(resource: Managed, found: Info, cluster: str) -> Config | None:
    """Returns the config with this Kubernetes cluster's ID in its marker, or None if it needs no update.

    If a backup is restored in a second cluster, that one replaces the ID, and the first does not put it back.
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
    """Returns the marker to put back, if a client's update wiped it. The creation time proves the object."""
    ownership, server = resource.status.ownership, resource.status.server
    if ownership and server and server.created and server.created == found.created:
        return Marker.of(resource, ownership.origin or "Created", cluster)
    return None


def _owned_by_other(
    target: ServerObject, resource: Managed, marker: Marker | None, other_owner: str | None, cluster: str
) -> Refuse | None:
    if other_owner:
        fix = "delete one of the two resources"
        if resource.spec.adoption_policy == "Never" and not _same_namespace(resource, marker, cluster):
            fix += "; this one then needs an adoptionPolicy"
        return Refuse(JetStreamReason.OWNED_BY_OTHER, f"{target} belongs to {other_owner}; {fix}")
    if marker and _was_ours(resource):
        # Its new owner may be in another Kubernetes cluster, and would take it back in turn.
        return Refuse(
            JetStreamReason.OWNED_BY_OTHER,
            f"{target} was taken over by {marker.resource or 'a resource'} with UID {marker.uid}, which is "
            "not in this Kubernetes cluster; to take it back, edit this spec, and let it adopt",
            taken_over=True,
        )
    return None


def _unowned(target: ServerObject, marker: Marker | None, cluster: str) -> Refuse:
    elsewhere = marker and marker.cluster not in ("", cluster)
    owner = "belongs to another Kubernetes cluster" if elsewhere else "no resource owns it"
    return Refuse(
        JetStreamReason.EXISTS_UNOWNED,
        f"{target} exists, and {owner}; set adoptionPolicy to Adopt to take it as it is, "
        "or to AdoptOrCreate to apply this spec to it",
    )


def _same_namespace(resource: Managed, marker: Marker | None, cluster: str) -> bool:
    """Whether the marker is of the same namespace of this Kubernetes cluster."""
    place = marker.kind_and_key() if marker and marker.cluster == cluster else None
    return place is not None and place[1].namespace == resource.namespace


def _waited_for_owner(resource: Managed, marker: Marker | None, cluster: str) -> bool:
    """Whether the resource was waiting for an owner in its own namespace to be deleted."""
    adopted = resource.status.condition(JetStreamCondition.ADOPTED)
    waited = adopted is not None and adopted.reason == JetStreamReason.OWNED_BY_OTHER
    return waited and _same_namespace(resource, marker, cluster)


def _keeps_data(resource: Managed, config: Config, now: datetime) -> bool:
    """Whether this resource would drop no messages, neither by its spec nor by being deleted."""
    changed = changes(server_object(resource), resource.spec.to_json(), config, now)
    drops = tighter_limits(config, changed) or changed.get("retention") == "interest"
    return resource.spec.deletion_policy == "Retain" and (isinstance(resource, NatsConsumer) or not drops)


def tighter_limits(config: Config, changed: Config) -> list[str]:
    return [key for key in LIMITS if changed.get(key, 0) > 0 and not 0 < config.get(key, 0) < changed[key]]


def _was_ours(resource: Managed) -> bool:
    adopted = resource.status.condition(JetStreamCondition.ADOPTED)
    if adopted and adopted.reason == JetStreamReason.TAKEN_OVER:
        return adopted.observed_generation == resource.metadata.generation
    return resource.status.ownership is not None


def _refuse_non_bucket(target: ServerObject, config: Config) -> Refuse | None:
    if cause := target.why_not_a_bucket(config):
        message = f"stream {config['name']} is not shaped like a bucket: {cause}; manage it with a NatsStream"
        return Refuse(JetStreamReason.NOT_A_BUCKET, message)
    return None


def _adopt(target: ServerObject, resource: Managed, found: Info, now: datetime, cluster: str) -> Step:
    marker = Marker.of(resource, "Adopted", cluster)
    if resource.spec.adoption_policy == "Adopt":
        return Update(_marked(found.config, marker), [], adopts=True)
    return _sync(target, resource, found, marker, now, adopts=True)


def _sync(
    target: ServerObject,
    resource: Managed,
    found: Info,
    marker: Marker,
    now: datetime,
    *,
    adopts: bool = False,
) -> Step:
    config = found.config
    changed = changes(target, spec_to_apply(resource, config), config, now)
    if refusal := _refuse_non_bucket(target, config | changed):
        return refusal
    if not changed and Marker.read(config.get("metadata")) == marker:
        return Keep()
    if fixed := target.field_names(target.unchangeable(config, changed)):
        if may_replace(resource):
            return Replace(_new_config(target, resource, now, marker.cluster), fixed)
        return Refuse(
            JetStreamReason.IMMUTABLE_FIELD,
            f"the server cannot change {', '.join(fixed)} of {target}; match the server's value, or set "
            "recreateOnImmutableChange, which loses the consumer's position",
        )
    deferred = _second_step(found, changed)
    keys = [key for key in changed if key != deferred]
    return Update(
        _marked(config | {key: changed[key] for key in keys}, marker),
        keys,
        adopts,
        target.field_names([deferred])[0] if deferred else None,
    )


def _second_step(found: Info, changed: Config) -> str | None:
    """Returns the key that must wait for a second update, since the server won't move and scale at once.

    The move is made with the smaller number of replicas, which fits both placements.
    """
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


def changes(target: ServerObject, spec: Json, config: Config, now: datetime) -> Config:
    """The keys to change, with their new values. Everything else on the server stays as it is."""
    wanted = target.wanted(spec, config, now)
    found = config | {"metadata": user_metadata(config.get("metadata"))}
    return {key: wanted[key] for key in codecs.differing(wanted, found)}


def spec_to_apply(resource: Managed, config: Config) -> Json:
    """Returns the spec without its held fields, so that those keep their values on the server."""
    names = held.fields(resource)
    spec = {name: value for name, value in resource.spec.to_json().items() if name not in names}
    if "deliverSubject" in names:  # omitting it would ask for a pull consumer
        spec["deliverSubject"] = config.get("deliver_subject", "")
    return spec


def withheld(resource: Managed, config: Config, now: datetime) -> list[str]:
    """Returns the held fields that would change the object if they were applied."""
    names = held.fields(resource)
    return _effective(resource, names, spec_to_apply(resource, config), config, now) if names else []


def newly_clearing(resource: Managed, found: Info, now: datetime) -> list[str]:
    """Returns the fields whose empty values release 0.1.0 ignored, and which would now clear a setting."""
    marker, ownership = Marker.read(found.config.get("metadata")), resource.status.ownership
    upgraded = ownership.connection if ownership else marker and marker.cluster  # 0.1.0 wrote neither
    if upgraded or not owns(resource, found):
        return []
    spec = resource.spec.to_json()
    # Within metadata, an empty value has always been a value.
    before = _without_empty(spec) | ({"metadata": spec["metadata"]} if spec.get("metadata") else {})
    names = [name for name in spec if spec[name] != before.get(name)]
    return _effective(resource, names, before, found.config, now)


def _effective(resource: Managed, names: list[str], base: Json, config: Config, now: datetime) -> list[str]:
    """Returns those of the named fields whose value in the spec changes more than `base` does."""
    target, spec = server_object(resource), resource.spec.to_json()
    without = changes(target, base, config, now)
    return [name for name in names if changes(target, base | {name: spec[name]}, config, now) != without]


def _without_empty(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_without_empty, value)]
    if not isinstance(value, dict):
        return value
    parts = {name: _without_empty(part) for name, part in value.items()}
    return {name: part for name, part in parts.items() if not codecs.is_empty(part)}


def _new_config(target: ServerObject, resource: Managed, now: datetime, cluster: str) -> Config:
    spec = resource.spec.to_json()
    base = target.base_config(spec)
    config = base | changes(target, spec, base, now)
    config.pop("sealed", None)  # only an update can seal
    return _marked(config, Marker.of(resource, "Created", cluster))


def as_sent(config: Config) -> Config:
    """Returns the config as JSON carries it: times are text, and removed keys are gone."""
    sent: Config = msgspec.to_builtins({key: value for key, value in config.items() if value is not None})
    return sent


def _marked(config: Config, marker: Marker) -> Config:
    return as_sent(config) | {"metadata": user_metadata(config.get("metadata")) | marker.metadata()}


def contradicted(resource: Managed, config: Config, now: datetime) -> list[str]:
    """Returns the fields that the spec sets to another value than the server has."""
    target, spec = server_object(resource), resource.spec.to_json()
    return [name for name in target.field_names([*changes(target, spec, config, now)]) if name in spec]


def late_fields(resource: Managed, config: Config, now: datetime) -> Json:
    """Returns the server's values for the fields that the spec omits, if a spec can express them."""
    target, spec = server_object(resource), resource.spec.to_json()
    try:
        offered = {name: value for name, value in target.spec_of(config).items() if name not in spec}
        type(resource.spec).model_validate(spec | offered)
    except ValidationError as error:
        refused = {fault["loc"][0] for fault in error.errors()}
        offered = {name: value for name, value in offered.items() if name not in refused}
    unfaithful = target.field_names([*changes(target, spec | offered, config, now)]) if offered else []
    return {name: value for name, value in offered.items() if name not in unfaithful}


def too_new(resource: Managed, release: tuple[int, ...]) -> dict[str, tuple[int, int]]:
    """Returns the fields that this nats-server lacks, each with the first release that has it."""
    if release < OLDEST_SERVER:
        return {"the ownership marker": OLDEST_SERVER}
    target, spec = server_object(resource), resource.spec.to_json()
    used = codecs.differing(codecs.encode(target.fields, spec), {})
    needs = {name: target.fields[name].since for name in target.field_names(used)}
    if spec.get("priorityPolicy") == "Prioritized":
        needs["priorityPolicy"] = (2, 12)
    if spec.get("mirror", {}).get("consumer"):
        needs["mirror.consumer"] = (2, 14)
    if any(source.get("consumer") for source in spec.get("sources", ())):
        needs["sources[].consumer"] = (2, 14)
    if spec.get("placement", {}).get("preferred"):
        needs["placement.preferred"] = (2, 11)
    return {name: since for name, since in needs.items() if release < since}
