"""Chooses an evacuation's next moves, from a snapshot of the source cluster."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from sutler.nats.placement.owners import Owner
from sutler.nats.placement.snapshot import Key, Server, Snapshot, Stream

MAX_IN_FLIGHT = 4
ASK_AGAIN_AFTER = timedelta(minutes=1)


class Refusal(NamedTuple):
    time: datetime
    message: str


@dataclass(frozen=True)
class EvacuationSnapshot:
    source: Snapshot
    arrived: Sequence[Stream]
    """The streams that lie wholly in the target's clusters."""
    tags: Sequence[str]
    owners: Mapping[Key, Owner]
    requested: Mapping[Key, datetime]
    refused: Mapping[Key, Refusal]


@dataclass
class EvacuationPlan:
    start: list[Key] = field(default_factory=list)
    in_flight: dict[Key, datetime] = field(default_factory=dict)
    """With the time of the request. Those in `start` are among them."""
    waiting: list[Key] = field(default_factory=list)
    """Every other stream that is the evacuation's to move."""
    refused: dict[Key, Refusal] = field(default_factory=dict)
    unplaceable: dict[Key, str] = field(default_factory=dict)
    """Streams that no target cluster can take, and why."""
    done: list[Key] = field(default_factory=list)
    pinned: list[Owner] = field(default_factory=list)
    left_to_owners: list[Owner] = field(default_factory=list)
    stale: list[Key] = field(default_factory=list)
    stale_owners: list[Owner] = field(default_factory=list)
    """Resources that name no cluster, and so leave the source's name in their stream's config."""

    @property
    def remaining(self) -> int:
        return len(self.in_flight) + len(self.waiting)

    def put_back(self, keys: Sequence[Key]) -> None:
        """For moves that NATS did not begin."""
        for key in keys:
            del self.in_flight[key]
        self.waiting += keys


def plan_evacuation(snapshot: EvacuationSnapshot, now: datetime) -> EvacuationPlan:
    plan = EvacuationPlan()
    source = snapshot.source
    startable = []
    for stream in sorted(source.streams, key=lambda stream: stream.key):
        owner, asked = snapshot.owners.get(stream.key), snapshot.requested.get(stream.key)
        leaving = _is_leaving(source, stream)
        if asked and (leaving or now - asked < ASK_AGAIN_AFTER):
            plan.in_flight[stream.key] = asked
        elif owner and owner.cluster:
            (plan.pinned if owner.cluster == source.cluster else plan.left_to_owners).append(owner)
        elif leaving:
            plan.in_flight[stream.key] = now
        elif _can_start(plan, snapshot, stream, now):
            startable.append(stream.key)
        else:
            plan.waiting.append(stream.key)

    # Refused streams go last, oldest first, so that they cannot keep the others from their turn.
    startable.sort(
        key=lambda key: (key in plan.refused, plan.refused[key].time if key in plan.refused else now)
    )
    slots = max(MAX_IN_FLIGHT - len(plan.in_flight), 0)
    plan.start = startable[:slots]
    plan.waiting += startable[slots:]
    for key in plan.start:
        plan.in_flight[key] = now
        plan.refused.pop(key, None)

    for stream in sorted(snapshot.arrived, key=lambda stream: stream.key):
        if stream.key in snapshot.requested:
            plan.done.append(stream.key)
        if stream.cluster == source.cluster:
            if not (owner := snapshot.owners.get(stream.key)):
                plan.stale.append(stream.key)
            elif not owner.cluster:
                plan.stale_owners.append(owner)
    plan.pinned.sort(key=str)
    return plan


def to_cancel(source: Snapshot, owners: Mapping[Key, Owner], requested: Sequence[Key]) -> list[Key]:
    """The moves to call off. One that a resource's own placement began is not among them."""
    leaving = {stream.key for stream in source.streams if _is_leaving(source, stream)}
    placed = {key for key, owner in owners.items() if owner.cluster not in ("", source.cluster)}
    present = {stream.key for stream in source.streams}
    return sorted((leaving | present.intersection(requested)) - placed)


def _is_leaving(source: Snapshot, stream: Stream) -> bool:
    # Servers before 2.15 do not tell a move from a resizing, so only a foreign member counts.
    return source.is_leaving(stream) and (bool(stream.bound_for) or not stream.group.members <= source.names)


def _can_start(plan: EvacuationPlan, snapshot: EvacuationSnapshot, stream: Stream, now: datetime) -> bool:
    """Also notes in the plan what stands in the stream's way."""
    if why := _why_unplaceable(snapshot.source.elsewhere, stream, snapshot.tags):
        plan.unplaceable[stream.key] = why
        return False
    if refusal := snapshot.refused.get(stream.key):
        plan.refused[stream.key] = refusal
        if now - refusal.time < ASK_AGAIN_AFTER:
            return False
    return bool(stream.group.leader) and not stream.group.moving


def _why_unplaceable(servers: Sequence[Server], stream: Stream, tags: Sequence[str]) -> str | None:
    wanted = [*stream.tags, *tags]
    clusters = [server.cluster for server in servers if server.matches(wanted)]
    most = max(map(clusters.count, set(clusters)), default=0)
    if most >= stream.replicas:
        return None
    return (
        f"it needs {stream.replicas} of one cluster's servers to carry the tags {', '.join(wanted)}, "
        f"and {most} do; change its placement tags or replicas, or tag more servers"
    )
