"""From a settled snapshot to the next move of a balancer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from sutler.nats.placement.copies import Landing, landings, replicated_groups, steering_tags
from sutler.nats.placement.leaders import plan_leaders
from sutler.nats.placement.snapshot import Group, Key, Snapshot, Stream, copy_counts, leader_counts

MAX_MISSES = 3
RECENT_MOVES = 16

Kind = Literal["Leader", "Placement"]


@dataclass(frozen=True, slots=True)
class Step:
    kind: Kind
    key: Key
    source: str
    target: str = ""
    """Empty for a placement move, where NATS has the last word."""
    tags: tuple[str, ...] = ()
    overrides: bool = False
    """Whether an account balancer might want this move undone."""


@dataclass(frozen=True, slots=True)
class Bets:
    """A pool's record of bets: placement moves that only help if NATS picks their destination well."""

    missed: tuple[Key, ...] = ()
    """Not seen to help. These streams stay where they landed."""
    unevenness: int | None = None
    """As it was before the last of those, until that one has been judged."""
    recent: tuple[Key, ...] = ()
    """Moved lately. A bet on one of these could send it straight back."""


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
    step: Step | None
    bets: Mapping[str, Bets]
    """To be passed to the next call."""


def next_move(
    snapshot: Snapshot, pools: Mapping[str, Sequence[Stream]], rules: Rules, bets: Mapping[str, Bets]
) -> Plan:
    """Copies come first, since moving one can change a leader; then stream leaders; then consumer leaders."""
    bets = {name: _judge(bets[name], snapshot, streams) for name, streams in pools.items() if name in bets}
    for name, streams in pools.items() if rules.placement else ():
        step, after = _placement_step(snapshot, streams, rules, bets.get(name, Bets()))
        if step:
            return Plan(step, {**bets, name: after})
    for streams in pools.values() if rules.leader else ():
        for groups in [s.group for s in streams], [consumer for s in streams for consumer in s.consumers]:
            if step := _leader_step(snapshot, groups, rules):
                return Plan(step, bets)
    return Plan(None, bets)


def _leader_step(snapshot: Snapshot, groups: Sequence[Group], rules: Rules) -> Step | None:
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
        return Step("Leader", group.key, group.leader, target, overrides=harm(group, target) > 0)
    return None


def _placement_step(
    snapshot: Snapshot, streams: Sequence[Stream], rules: Rules, bets: Bets
) -> tuple[Step | None, Bets]:
    """A move that helps wherever it lands or, failing that, one that helps if it lands well."""
    counts = copy_counts(snapshot.names, streams)
    in_pool = Counter((rules.account_pools.get(s.key), member) for s in streams for member in s.group.members)

    def harm(stream: Stream, source: str, landing: Landing) -> int:
        pool = rules.account_pools.get(stream.key)
        if pool is None:
            return 0
        return _harm(in_pool[pool, source], max(in_pool[pool, name] for name in landing.servers))

    def is_bet(source: str, landing: Landing) -> bool:
        return counts[source] - max(counts[name] for name in landing.servers) < 2

    def rank(option: tuple[Stream, str, Landing]) -> tuple[bool, int, int, int, Key, str]:
        stream, source, landing = option
        gains = [counts[source] - counts[name] for name in landing.servers]
        return is_bet(source, landing), harm(*option), -min(gains), -max(gains), stream.key, source

    options = (
        (stream, source, landing)
        for stream, source, landing in _placement_options(snapshot, streams, counts, rules, bets)
        if not is_bet(source, landing) or (len(bets.missed) < MAX_MISSES and stream.key not in bets.recent)
    )
    best = min(options, key=rank, default=None)
    if best is None:
        return None, bets
    stream, source, landing = best
    bets = replace(bets, recent=(*bets.recent, stream.key)[-RECENT_MOVES:])
    if is_bet(source, landing):
        bets = replace(bets, missed=(*bets.missed, stream.key), unevenness=_unevenness(counts))
    tags = steering_tags(snapshot, landing)
    return Step("Placement", stream.key, source, tags=tags, overrides=harm(*best) > 0), bets


def _placement_options(
    snapshot: Snapshot, streams: Sequence[Stream], counts: dict[str, int], rules: Rules, bets: Bets
) -> Iterator[tuple[Stream, str, Landing]]:
    """Every move that could help, for one of each set of streams that are alike."""
    fixed = rules.fixed_copies | set(bets.missed)
    emptiest = min(counts.values(), default=0)
    seen = set()
    for stream in sorted(streams, key=lambda stream: stream.key):
        if stream.key in fixed or stream.cluster not in ("", snapshot.cluster):
            continue
        needs = stream.tags, stream.storage, stream.max_bytes, replicated_groups(stream)
        shape = stream.group.members, needs, rules.account_pools.get(stream.key), stream.key in bets.recent
        if shape in seen:
            continue
        seen.add(shape)
        for source in stream.group.members:
            if counts[source] - emptiest < 2:
                continue
            for landing in landings(snapshot.servers, stream, source):
                if counts[source] - min(counts[name] for name in landing.servers) >= 2:
                    yield stream, source, landing


def _judge(bets: Bets, snapshot: Snapshot, streams: Sequence[Stream]) -> Bets:
    """Forgets the last bet if it paid off."""
    if bets.unevenness is not None and _unevenness(copy_counts(snapshot.names, streams)) < bets.unevenness:
        bets = replace(bets, missed=bets.missed[:-1])
    return replace(bets, unevenness=None)


def _unevenness(counts: Mapping[str, int]) -> int:
    return sum(count * count for count in counts.values())


def _harm(on_source: int, on_target: int) -> int:
    """What a move does to an account's pool: above 0 unless it makes the pool more even."""
    gap = on_source - on_target
    return -gap if gap >= 2 else 2 - gap
