"""What the server has, in the words of status. Pure."""

from datetime import datetime
from typing import NamedTuple

import msgspec

from sutler.kube.quantity import Quantity
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.jetstream import ReplicaStatus, ServerStatus, StreamServerStatus
from sutler.nats.jetstream.decide import changes
from sutler.nats.jetstream.marker import Marker
from sutler.nats.jetstream.remote import Info
from sutler.nats.jetstream.shapes import Managed, shape_of
from sutler.nats.protocol.jetstream import Config, StreamInfo

SOURCE_FAILED = "SourceFailed"
SOURCE_PENDING = "SourcePending"

_DROPPING = ("max_age", "max_msgs", "max_bytes", "max_msgs_per_subject", "retention")


class Verdict(NamedTuple):
    """The reason and message of a condition."""

    reason: str
    message: str


def server_status(info: Info) -> ServerStatus:
    group = info.cluster
    peers = sorted(group.replicas if group else (), key=lambda peer: peer.name)
    common = ServerStatus(
        created=info.created,
        leader=(group and group.leader) or None,
        replicas=[ReplicaStatus(name=peer.name, current=peer.current, lag=peer.lag) for peer in peers]
        or None,
    )
    if not isinstance(info, StreamInfo):
        return common
    return StreamServerStatus(
        **dict(common), messages=info.state.messages, bytes=Quantity.binary(info.state.bytes)
    )


def apart_from_traffic(server: ServerStatus | None) -> object:
    """The part of `status.server` whose change is worth a write."""
    if server is None:
        return None
    return server.created, server.leader, [(peer.name, peer.current) for peer in server.replicas or ()]


def matches(resource: Managed) -> Verdict:
    if isinstance(resource, NatsConsumer):
        waits = resource.spec.back_off
        if waits and resource.spec.ack_wait not in (None, waits[0]):
            return Verdict("MatchesSpec", f"ackWait is not used: the first entry of backOff, {waits[0]}, is")
    return Verdict("MatchesSpec", "the server has what the spec says")


def overrides(resource: Managed, config: Config, now: datetime) -> Verdict | None:
    """For a config that the server gave back after accepting ours."""
    shape = shape_of(resource)
    names = shape.field_names([*changes(shape, resource.spec.to_json(), config, now)])
    if not names:
        return None
    actual = shape.spec_of(config)
    kept = (
        f"{name} {msgspec.json.encode(actual[name], order='sorted').decode() if name in actual else 'unset'}"
        for name in names
    )
    return Verdict(
        "ServerOverrides",
        f"the server accepted the spec, but keeps {', '.join(kept)}; its other settings or its version "
        "decide that, so match it or omit the field",
    )


def restored(resource: Managed, before: Config, after: Config, keys: list[str]) -> list[str]:
    """What an update of these keys has really changed."""
    names = shape_of(resource).field_names([key for key in keys if before.get(key) != after.get(key)])
    return names if Marker.read(before.get("metadata")) else [*names, "the ownership marker"]


def dropped(resource: Managed, before: Info, after: Info, keys: list[str]) -> str | None:
    """What an update of these keys has cost, if anything."""
    shape = shape_of(resource)
    causes = shape.field_names([key for key in keys if key in _DROPPING])
    if not causes or not isinstance(before, StreamInfo) or not isinstance(after, StreamInfo):
        return None
    arrived = after.state.last_seq - before.state.last_seq
    count = before.state.messages + arrived - after.state.messages
    return f"{shape} dropped {count} messages for its new {', '.join(causes)}" if count > 0 else None


def copying(resource: Managed, info: Info) -> Verdict | None:
    """What keeps a mirror or a source from its origin."""
    shape, origins = shape_of(resource), info.origins if isinstance(info, StreamInfo) else ()
    failed = sorted(
        f"{origin.name}: {origin.error.description} ({origin.error.err_code})"
        for origin in origins
        if origin.error
    )
    if failed:
        cure = "check the name, or create the origin; the server keeps trying"
        return Verdict(SOURCE_FAILED, f"{shape} cannot copy from {'; '.join(failed)}; {cure}")
    silent = sorted(origin.name for origin in origins if origin.active < 0)
    if silent and not (resource.ready and was_applied(resource)):  # a new leader has heard nothing either
        return Verdict(SOURCE_PENDING, f"{shape} has yet to hear from {', '.join(silent)}")
    return None


def is_in_place(resource: Managed) -> bool:
    """Whether it is Ready, or would be but for an origin."""
    ready = resource.status.condition("Ready")
    if ready is None or ready.observed_generation != resource.metadata.generation:
        return resource.ready
    return resource.ready or ready.reason in (SOURCE_FAILED, SOURCE_PENDING)


def wrong_leader(resource: Managed, info: Info) -> str | None:
    """The preferred server, if another leads."""
    placement = None if isinstance(resource, NatsConsumer) else resource.spec.placement
    if placement and placement.preferred and info.cluster and info.cluster.leader != placement.preferred:
        return placement.preferred
    return None


def was_applied(resource: Managed) -> bool:
    """Whether this generation has been on the server, so that a difference now is somebody else's doing."""
    synced = resource.status.condition("Synced")
    if synced is None or synced.observed_generation != resource.metadata.generation:
        return False
    return is_in_place(resource) or synced.status == "True"
