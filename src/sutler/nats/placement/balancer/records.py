"""Reads and writes the moves that a balancer keeps in its status, so that they survive a restart."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from enum import Enum, auto

from sutler.nats.api.balancer import Move, MoveKind, PlacementHistory, RefusedMove, ServerStream
from sutler.nats.placement.balancer.plan import Attempts, BalanceStep
from sutler.nats.placement.snapshot import MAX_RECORDS, Group, Key, Snapshot, server_streams

MOVE_TIMEOUT = timedelta(seconds=20)
"""A move of which a settled cluster shows no sign after this long has failed."""
REFUSAL_LASTS = timedelta(minutes=10)


class MoveState(Enum):
    PENDING = auto()
    DONE = auto()
    FAILED = auto()
    LEAVING_CLUSTER = auto()
    """NATS is taking the stream to another cluster."""


def state_of(move: Move, snapshot: Snapshot, now: datetime) -> MoveState:
    key = key_of(move)
    stream = next((s for s in snapshot.streams if s.key == key._replace(consumer="")), None)
    # A placement that names another cluster shows that this is someone else's move.
    ours = stream and move.kind == "Placement" and stream.cluster in ("", snapshot.cluster)
    if stream and ours and snapshot.is_leaving(stream):
        return MoveState.LEAVING_CLUSTER
    if snapshot.unsettled():
        return MoveState.PENDING
    group = next((g for g in stream.groups if g.key == key), None) if stream else None
    if group is None or has_effect(move, group):
        return MoveState.DONE
    return MoveState.PENDING if move.time and now - move.time < MOVE_TIMEOUT else MoveState.FAILED


def has_effect(move: Move, group: Group) -> bool:
    return move.from_ not in ({group.leader} if move.kind == "Leader" else group.members)


def still_in_effect(moves: Iterable[Move], snapshot: Snapshot) -> list[Move]:
    """Returns the moves that nothing has undone since."""
    groups = {group.key: group for group in snapshot.groups()}
    return [move for move in moves if key_of(move) in groups and has_effect(move, groups[key_of(move)])]


def recent(refused: Sequence[RefusedMove] | None, now: datetime) -> list[RefusedMove]:
    return [move for move in refused or () if move.time and now - move.time < REFUSAL_LASTS][-MAX_RECORDS:]


def move_of(step: BalanceStep, now: datetime) -> Move:
    account, stream, consumer = step.key
    return Move(
        kind=step.kind,
        account=account,
        stream=stream,
        consumer=consumer or None,
        from_=step.source,
        to=step.target or None,
        time=now,
    )


def key_of(move: Move) -> Key:
    return Key(move.account or "", move.stream or "", move.consumer or "")


def keys_of(moves: Iterable[Move], kind: MoveKind) -> frozenset[Key]:
    return frozenset(key_of(move) for move in moves if move.kind == kind)


def describe(move: Move) -> str:
    if move.kind == "Leader":
        return f"the leader of {key_of(move)} from {move.from_} to {move.to}"
    return f"the copy of {key_of(move)} off {move.from_}"


def read_attempts(history: Sequence[PlacementHistory] | None, snapshot: Snapshot) -> dict[str, Attempts]:
    def keys(streams: Iterable[ServerStream]) -> tuple[Key, ...]:
        return tuple(Key(stream.account, stream.name) for stream in streams)

    return {
        entry.pool: Attempts(keys(entry.missed), entry.unevenness, keys(entry.recent))
        for entry in history or ()
        if set(entry.servers) == snapshot.names
    }


def write_attempts(attempts: Mapping[str, Attempts], snapshot: Snapshot) -> list[PlacementHistory]:
    return [
        PlacementHistory(
            pool=pool,
            servers=sorted(snapshot.names),
            recent=server_streams(record.recent),
            missed=server_streams(record.missed),
            unevenness=record.unevenness,
        )
        for pool, record in sorted(attempts.items())
    ]
