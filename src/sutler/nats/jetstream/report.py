"""Builds status fields and condition messages from what the server reports. Pure."""

from datetime import datetime
from typing import NamedTuple

import msgspec

from sutler.kube.quantity import Quantity
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.jetstream import ReplicaStatus, ServerStatus, StreamServerStatus
from sutler.nats.jetstream import held
from sutler.nats.jetstream.marker import Marker
from sutler.nats.jetstream.objects import Managed, server_object
from sutler.nats.jetstream.plan import LIMITS, changes, spec_to_apply, withheld
from sutler.nats.jetstream.reasons import JetStreamCondition, JetStreamReason
from sutler.nats.jetstream.remote import Info
from sutler.nats.protocol.jetstream import Config, StreamInfo
from sutler.runtime.controls import how_to_accept
from sutler.runtime.reasons import CommonCondition

_DROPPING = (*LIMITS, "retention")


class SyncStatus(NamedTuple):
    """The reason and message of a condition."""

    reason: JetStreamReason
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
        **dict(common),
        messages=info.state.messages,
        bytes=Quantity.binary(info.state.bytes),
        last_sequence=info.state.last_seq,
    )


def without_counters(server: ServerStatus | None) -> object:
    """The part of `status.server` whose change is worth a write."""
    if server is None:
        return None
    return server.created, server.leader, [(peer.name, peer.current) for peer in server.replicas or ()]


def matches(resource: Managed) -> SyncStatus:
    if isinstance(resource, NatsConsumer):
        waits = resource.spec.back_off
        if waits and resource.spec.ack_wait not in (None, waits[0]):
            return SyncStatus(
                JetStreamReason.MATCHES_SPEC,
                f"ackWait is not used: the first entry of backOff, {waits[0]}, is",
            )
    return SyncStatus(JetStreamReason.MATCHES_SPEC, "the server has what the spec says")


def overrides(resource: Managed, config: Config, now: datetime) -> SyncStatus | None:
    """Names the fields that the server kept at another value, though it accepted the update."""
    target = server_object(resource)
    names = target.field_names([*changes(target, spec_to_apply(resource, config), config, now)])
    if not names:
        return None
    return SyncStatus(
        JetStreamReason.SERVER_OVERRIDES,
        f"the server accepted the spec, but keeps {_server_values(resource, config, names)}; "
        "its other settings or its version decide that, so match it or omit the field",
    )


def held_back(resource: Managed, config: Config, now: datetime) -> SyncStatus | None:
    if not (names := withheld(resource, config, now)):
        return None
    return SyncStatus(
        JetStreamReason.FIELDS_HELD,
        f"the server keeps {_server_values(resource, config, names)}, since the spec's values are older than "
        "the adoption or Sutler's upgrade, and could drop messages; match the server or omit the fields, or "
        f"to apply them, {how_to_accept(held.token(resource))}",
    )


def _server_values(resource: Managed, config: Config, names: list[str]) -> str:
    actual = server_object(resource).spec_of(config)
    kept = (
        f"{name} {msgspec.json.encode(actual[name], order='sorted').decode() if name in actual else 'unset'}"
        for name in names
    )
    return ", ".join(kept)


def restored(resource: Managed, before: Config, after: Config, keys: list[str]) -> list[str]:
    """Returns the fields that an update of these keys really changed."""
    names = server_object(resource).field_names([key for key in keys if before.get(key) != after.get(key)])
    return names if Marker.read(before.get("metadata")) else [*names, "the ownership marker"]


def dropped(resource: Managed, before: Info, after: Info, keys: list[str]) -> str | None:
    """Describes the messages that an update of these keys dropped, if any."""
    target = server_object(resource)
    causes = target.field_names([key for key in keys if key in _DROPPING])
    if not causes or not isinstance(before, StreamInfo) or not isinstance(after, StreamInfo):
        return None
    arrived = after.state.last_seq - before.state.last_seq
    count = before.state.messages + arrived - after.state.messages
    return f"{target} dropped {count} messages for its new {', '.join(causes)}" if count > 0 else None


def copying(resource: Managed, info: Info) -> SyncStatus | None:
    """Describes why a mirror or source is not copying from its origin, if it is not."""
    target, origins = server_object(resource), info.origins if isinstance(info, StreamInfo) else ()
    failed = sorted(
        f"{origin.name}: {origin.error.description} ({origin.error.err_code})"
        for origin in origins
        if origin.error
    )
    if failed:
        fix = "check the name, or create the origin; the server keeps trying"
        return SyncStatus(
            JetStreamReason.SOURCE_FAILED, f"{target} cannot copy from {'; '.join(failed)}; {fix}"
        )
    silent = sorted(origin.name for origin in origins if origin.active < 0)
    if silent and not (resource.ready and was_synced(resource)):  # a new leader has heard nothing either
        return SyncStatus(
            JetStreamReason.SOURCE_PENDING, f"{target} has yet to hear from {', '.join(silent)}"
        )
    return None


def is_applied(resource: Managed) -> bool:
    """Whether the resource is Ready, or waits only for a mirror's or source's origin."""
    ready = resource.status.condition(CommonCondition.READY)
    if ready is None or ready.observed_generation != resource.metadata.generation:
        return resource.ready
    return resource.ready or ready.reason in (JetStreamReason.SOURCE_FAILED, JetStreamReason.SOURCE_PENDING)


def wrong_leader(resource: Managed, info: Info) -> str | None:
    """The preferred server, if another leads."""
    placement = None if isinstance(resource, NatsConsumer) else resource.spec.placement
    if placement and placement.preferred and info.cluster and info.cluster.leader != placement.preferred:
        return placement.preferred
    return None


def was_synced(resource: Managed) -> bool:
    """Whether this generation has been on the server, so that a difference now is somebody else's doing."""
    synced = resource.status.condition(JetStreamCondition.SYNCED)
    if synced is None or synced.observed_generation != resource.metadata.generation:
        return False
    return is_applied(resource) or synced.status == "True"
