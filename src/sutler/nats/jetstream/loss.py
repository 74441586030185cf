"""Decides whether a stream has lost its data, by comparing it with a record of what it had. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import msgspec

from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.jetstream import StreamServerStatus
from sutler.nats.jetstream.marker import Marker, path_of
from sutler.nats.jetstream.objects import Managed, server_object
from sutler.nats.jetstream.plan import is_moving
from sutler.nats.jetstream.reasons import JetStreamReason
from sutler.nats.jetstream.remote import Info
from sutler.nats.labels import RECREATED, STORED
from sutler.nats.protocol.jetstream import StreamInfo
from sutler.runtime.controls import how_to_accept, loss_accepted, loss_token


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """The value of STORED: a file stream has stored messages."""

    resource: str
    noted: datetime
    created: datetime | None = None
    account: str | None = None
    began: datetime | None = None
    """The time of its very first message, if it still held that."""
    emptied: bool = False
    """The stream has lost its messages. This is stored, because new messages would hide it."""

    def text(self) -> str:
        return msgspec.json.encode(self).decode()


@dataclass(frozen=True)
class Loss:
    reason: JetStreamReason
    message: str
    accepted: bool
    emptied: bool = False


class Position(NamedTuple):
    """How far one server's copy of a stream has got."""

    created: datetime | None
    leader: str | None
    last_sequence: int

    def is_behind(self, earlier: "Position") -> bool:
        return self[:2] == earlier[:2] and self.last_sequence < earlier.last_sequence


def position(info: Info | None) -> Position | None:
    """Only for a stream with one replica and no mirror: its sequence never falls while its data lives."""
    if not isinstance(info, StreamInfo) or info.config.get("num_replicas", 1) > 1 or "mirror" in info.config:
        return None
    return Position(info.created, (info.cluster and info.cluster.leader) or None, info.state.last_seq)


def parse_record(text: str | None) -> Record | None:
    try:
        return msgspec.json.decode(text or "", type=Record)
    except msgspec.DecodeError:
        return None


def record_of(resource: Managed) -> Record | None:
    """Ignores another resource's record, since a copied manifest has lost nothing."""
    record = parse_record(resource.metadata.annotations.get(STORED))
    return record if record and record.resource == path_of(resource) else None


def last_account(resource: Managed) -> str | None:
    """The account in which the object was last seen."""
    record, ownership = record_of(resource), resource.status.ownership
    return (record and record.account) or (ownership and ownership.account) or None


def detect(
    resource: Managed, found: Info | None, account: str | None, listed: Position | None = None
) -> Loss | None:
    """`found` is what the connection's `account` has under the object's name. `listed` must be older."""
    target, record, home = server_object(resource), record_of(resource), last_account(resource)
    marker = Marker.read(found.config.get("metadata")) if found else None
    ours = marker is not None and (marker.names(resource) or marker.resource == path_of(resource))
    if home and account and home != account and not ours:
        return _loss(
            resource,
            JetStreamReason.ACCOUNT_CHANGED,
            f"{target} is in the account {home}, but the NatsConnection now logs in to {account}; give it "
            "creds of the first again, or to leave the data there and start anew",
            home,
            account,
            record and record.noted,
        )
    if record is None:
        return None
    if found is None:
        fate = "is gone from the server; restore it, or to go on without its messages"
    elif not ours and found.created != record.created:
        fate = "has been replaced by another; restore it, or to go on without its messages"
    elif record.emptied or (
        _is_settled(found) and _started_again(record, found, _positions(resource, listed))
    ):
        fate = "has lost its messages, as when a server comes back without its disk; to go on"
        return _loss(resource, JetStreamReason.DATA_LOST, f"{target} {fate}", record.noted, emptied=True)
    else:
        return None
    return _loss(
        resource, JetStreamReason.DATA_LOST, f"{target} had stored messages, and {fate}", record.noted
    )


def record_from_status(resource: Managed, found: Info | None) -> Record | None:
    """Returns a record for a stream that lost its messages before the upgrade from 0.1.0, which kept none."""
    ownership, server = resource.status.ownership, resource.status.server
    if not ownership or ownership.connection or record_of(resource) or not may_have_lost(resource):
        return None
    if not (isinstance(server, StreamServerStatus) and server.messages and server.created):
        return None
    if found and (has_stored(found) or not _is_settled(found)):
        return None
    return Record(path_of(resource), server.created, server.created)


def next_record(resource: Managed, info: Info, account: str | None, now: datetime) -> Record | None:
    """Returns the record to store for an object that is ours, and has no loss left to accept."""
    record = record_of(resource)
    if not _is_settled(info):
        return record
    if not has_stored(info) or info.config.get("storage") == "memory":
        return None
    if record and (record.created, record.account, record.emptied) == (info.created, account, False):
        return record
    return Record(path_of(resource), now, info.created, account, began(info))


def may_have_lost(resource: Managed) -> bool:
    """Whether a missing object with no record may have stored its first message since it was last seen."""
    if isinstance(resource, NatsConsumer) or resource.spec.storage == "Memory":
        return False
    return resource.status.ownership is not None


def possible_loss(resource: Managed) -> Loss | None:
    when = resource.metadata.annotations.get(RECREATED)
    if when is None:
        return None
    return _loss(
        resource,
        JetStreamReason.RECREATED,
        f"{server_object(resource)} was gone from the server, and was made anew at {when}; it was empty when "
        "last seen, and whatever it stored after that is lost; to clear this condition",
        when,
    )


def has_stored(info: Info) -> bool:
    """Whether the stream has ever held a message."""
    if not isinstance(info, StreamInfo):
        return False
    return info.state.messages > 0 or info.state.last_seq >= _first_sequence(info)


def began(info: Info) -> datetime | None:
    """Returns the time of the stream's very first message, or None if that is gone."""
    if isinstance(info, StreamInfo) and info.state.messages and info.state.first_seq == _first_sequence(info):
        return info.state.first_ts
    return None


def _positions(resource: Managed, listed: Position | None) -> list[Position]:
    known, server = [listed] if listed else [], resource.status.server
    if isinstance(server, StreamServerStatus) and server.last_sequence:
        known.append(Position(server.created, server.leader, server.last_sequence))
    return known


def _started_again(record: Record, info: Info, earlier: Sequence[Position]) -> bool:
    """Whether the stream restarted from nothing. Publishers may have refilled it since."""
    if (latest := position(info)) and any(map(latest.is_behind, earlier)):
        return True
    return not has_stored(info) or began(info) not in (None, record.began)


def _first_sequence(info: StreamInfo) -> int:
    return max(int(info.config.get("first_seq", 0)), 1)


def _is_settled(info: Info) -> bool:
    """Whether a leader with all the data reported this state."""
    return not is_moving(info) and (info.cluster is None or bool(info.cluster.leader))


def _loss(
    resource: Managed, reason: JetStreamReason, text: str, *facts: object, emptied: bool = False
) -> Loss:
    token = loss_token(resource.first_uid, reason, *facts)
    accepted = loss_accepted(resource.metadata.annotations, token)
    return Loss(reason, f"{text}, {how_to_accept(token)}", accepted, emptied)
