"""Chooses a balancer's next move, from a snapshot in which nothing is moving."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from sutler.nats.placement.balancer.copies import Destination, destinations, replicated_groups, request_tags
from sutler.nats.placement.balancer.leaders import plan_leaders
from sutler.nats.placement.snapshot import Group, Key, Snapshot, Stream, copy_counts, leader_counts

MAX_MISSES = 3
RECENT_MOVES = 16

Kind = Literal["Leader", "Placement"]


@dataclass(frozen=True, slots=True)
class BalanceStep:
    kind: Kind
    key: Key
    source: str
    target: str = ""
    """Empty for a placement move, where NATS has the last word."""
    tags: tuple[str, ...] = ()
    overrides: bool = False
    """Whether an account balancer might want this move undone."""


@dataclass(frozen=True, slots=True)
class Attempts:
    """A pool's uncertain placement moves: those that help only if NATS picks a good destination."""

    missed: tuple[Key, ...] = ()
    """The streams whose move did not help. They stay where they are."""
    unevenness: int | None = None
    """The pool's unevenness before the last uncertain move, until that move's result is known."""
    recent: tuple[Key, ...] = ()
    """Streams moved lately. An uncertain move could send one of them straight back."""


@dataclass(frozen=True, slots=True)
class Rules:
    leader: bool = True
    placement: bool = False
    fixed_leaders: frozenset[Key] = frozenset()
    fixed_copies: frozenset[Key] = frozenset()
    account_pools: Mapping[Key, str] = field(default_factory=dict)
    """For the system balancer: the pool of each stream that an account balancer looks after."""


@dataclass(frozen=True, slots=True)
class Plan:
    step: BalanceStep | None
    attempts: Mapping[str, Attempts]
    """To be passed to the next call."""


def next_move(
    snapshot: Snapshot, pools: Mapping[str, Sequence[Stream]], rules: Rules, attempts: Mapping[str, Attempts]
) -> Plan:
    """Copies come first, since moving one can change a leader; then stream leaders; then consumer leaders."""
    attempts = {
        name: _settle_last_attempt(attempts[name], snapshot, streams)
        for name, streams in pools.items()
        if name in attempts
    }
    for name, streams in pools.items() if rules.placement else ():
        step, after = _placement_step(snapshot, streams, rules, attempts.get(name, Attempts()))
        if step:
            return Plan(step, {**attempts, name: after})
    for streams in pools.values() if rules.leader else ():
        for groups in [s.group for s in streams], [consumer for s in streams for consumer in s.consumers]:
            if step := _leader_step(snapshot, groups, rules):
                return Plan(step, attempts)
    return Plan(None, attempts)


def _leader_step(snapshot: Snapshot, groups: Sequence[Group], rules: Rules) -> BalanceStep | None:
    def movable(group: Group) -> bool:
        return group.key not in rules.fixed_leaders

    plan = plan_leaders(snapshot.names, groups, movable)
    counts = leader_counts(snapshot.names, groups)
    # A plan always has a move that goes downhill, and making those first keeps the skew from growing.
    targets: defaultdict[str, set[str]] = defaultdict(set)
    for group in groups:
        if group.key in plan and counts[group.leader] > counts[plan[group.key]]:
            targets[group.leader].add(plan[group.key])

    def options() -> Iterator[tuple[Group, str]]:
        for group in filter(movable, groups):
            # A group that the plan leaves alone can stand in for one that it moves.
            wanted = {plan[group.key]} if group.key in plan else group.members
            yield from ((group, target) for target in wanted & targets[group.leader])

    def pool_of(group: Group) -> str | None:
        return rules.account_pools.get(Key(group.key.account, group.key.stream))

    in_pool = Counter((pool_of(group), group.leader) for group in groups)

    def harm(group: Group, target: str) -> int:
        pool = pool_of(group)
        return 0 if pool is None else _harm(in_pool[pool, group.leader], in_pool[pool, target])

    def rank(option: tuple[Group, str]) -> tuple[int, int, Key, str]:
        group, target = option
        return harm(group, target), counts[target] - counts[group.leader], group.key, target

    if best := min(options(), key=rank, default=None):
        group, target = best
        return BalanceStep("Leader", group.key, group.leader, target, overrides=harm(group, target) > 0)
    return None


def _placement_step(
    snapshot: Snapshot, streams: Sequence[Stream], rules: Rules, attempts: Attempts
) -> tuple[BalanceStep | None, Attempts]:
    """Prefers a move that helps whichever server NATS picks, to one that helps only on some."""
    counts = copy_counts(snapshot.names, streams)
    in_pool = Counter((rules.account_pools.get(s.key), member) for s in streams for member in s.group.members)

    def harm(stream: Stream, source: str, destination: Destination) -> int:
        pool = rules.account_pools.get(stream.key)
        if pool is None:
            return 0
        return _harm(in_pool[pool, source], max(in_pool[pool, name] for name in destination.servers))

    def is_uncertain(source: str, destination: Destination) -> bool:
        return counts[source] - max(counts[name] for name in destination.servers) < 2

    def rank(option: tuple[Stream, str, Destination]) -> tuple[bool, int, int, int, Key, str]:
        stream, source, destination = option
        gains = [counts[source] - counts[name] for name in destination.servers]
        return is_uncertain(source, destination), harm(*option), -min(gains), -max(gains), stream.key, source

    options = (
        (stream, source, destination)
        for stream, source, destination in _placement_options(snapshot, streams, counts, rules, attempts)
        if not is_uncertain(source, destination)
        or (len(attempts.missed) < MAX_MISSES and stream.key not in attempts.recent)
    )
    best = min(options, key=rank, default=None)
    if best is None:
        return None, attempts
    stream, source, destination = best
    attempts = replace(attempts, recent=(*attempts.recent, stream.key)[-RECENT_MOVES:])
    if is_uncertain(source, destination):
        attempts = replace(attempts, missed=(*attempts.missed, stream.key), unevenness=_unevenness(counts))
    tags = request_tags(snapshot, destination)
    return BalanceStep("Placement", stream.key, source, tags=tags, overrides=harm(*best) > 0), attempts


def _placement_options(
    snapshot: Snapshot, streams: Sequence[Stream], counts: dict[str, int], rules: Rules, attempts: Attempts
) -> Iterator[tuple[Stream, str, Destination]]:
    """Every move that could help, for one of each set of streams that are alike."""
    fixed = rules.fixed_copies | set(attempts.missed)
    emptiest = min(counts.values(), default=0)
    seen = set()
    for stream in sorted(streams, key=lambda stream: stream.key):
        if stream.key in fixed or stream.cluster not in ("", snapshot.cluster):
            continue
        needs = stream.tags, stream.storage, stream.max_bytes, replicated_groups(stream)
        shape = (
            stream.group.members,
            needs,
            rules.account_pools.get(stream.key),
            stream.key in attempts.recent,
        )
        if shape in seen:
            continue
        seen.add(shape)
        for source in stream.group.members:
            if counts[source] - emptiest < 2:
                continue
            for destination in destinations(snapshot.servers, stream, source):
                if counts[source] - min(counts[name] for name in destination.servers) >= 2:
                    yield stream, source, destination


def _settle_last_attempt(attempts: Attempts, snapshot: Snapshot, streams: Sequence[Stream]) -> Attempts:
    """Takes the last uncertain move off `missed` if it made the pool more even."""
    if (
        attempts.unevenness is not None
        and _unevenness(copy_counts(snapshot.names, streams)) < attempts.unevenness
    ):
        attempts = replace(attempts, missed=attempts.missed[:-1])
    return replace(attempts, unevenness=None)


def _unevenness(counts: Mapping[str, int]) -> int:
    return sum(count * count for count in counts.values())


def _harm(on_source: int, on_target: int) -> int:
    """Scores a move's effect on an account's pool: above 0 unless it makes the pool more even."""
    gap = on_source - on_target
    return -gap if gap >= 2 else 2 - gap
