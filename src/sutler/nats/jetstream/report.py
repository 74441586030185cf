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


class Verdict(NamedTuple):
    """The Synced condition."""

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
    return resource.ready or synced.status == "True"
