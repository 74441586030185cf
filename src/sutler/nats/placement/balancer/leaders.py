"""The fewest leader moves that bring a set of groups to the least skew they can have.

A group can only be led by one of its members, so relieving one server may take a chain of moves through
others. That makes this a minimum-cost flow between servers, in two steps: find the narrowest band of
leader counts that can be reached, then the cheapest way into it. Paths are searched among servers, not
groups, so the work grows in step with the number of groups.

Any one move of such a plan leaves a plan that is one move shorter. That is why planning afresh after
each move ends, and never undoes a move.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from sutler.nats.placement.snapshot import Group, Key, leader_counts

Hop = tuple[str, str, int]
"""From a server, to a server, and by how much that changes the number of moves."""


def plan_leaders(
    servers: Iterable[str], groups: Sequence[Group], movable: Callable[[Group], bool]
) -> dict[Key, str]:
    """The new leader of each group that has to move."""
    counts = leader_counts(servers, groups)
    free = sorted(
        (group for group in groups if len(group.members) > 1 and movable(group)), key=lambda g: g.key
    )
    if not free or max(counts.values()) - min(counts.values()) <= 1:
        return {}
    even = _Flow(counts, free)
    even.level()
    cheapest = _Flow(counts, free)
    cheapest.enter_band(min(even.counts.values()), max(even.counts.values()))
    return {group.key: to for group, to in zip(free, cheapest.leaders, strict=True) if to != group.leader}


class _Flow:
    """An assignment of leaders under construction, indexed by the hops that it offers."""

    def __init__(self, counts: dict[str, int], groups: Sequence[Group]) -> None:
        self.counts = dict(counts)
        self.leaders = [group.leader for group in groups]
        self._groups = groups
        # Dicts serve as ordered sets, so that the same snapshot always gives the same plan.
        self._offers: defaultdict[Hop, dict[int, None]] = defaultdict(dict)
        for index in range(len(groups)):
            for hop in self._hops_of(index):
                self._offers[hop][index] = None

    def level(self) -> None:
        """Evens the counts as far as they go, which gives both the lowest maximum and the highest minimum."""
        unfinished = set(self.counts)
        while unfinished:
            fullest = max(sorted(unfinished), key=self.counts.__getitem__)
            costs, arrivals = self._cheapest_paths({fullest: 0})
            emptiest = min(costs, key=self.counts.__getitem__)
            gap = self.counts[fullest] - self.counts[emptiest]
            if gap >= 2:
                self._push(_path_to(emptiest, arrivals), gap // 2)
            else:
                # These servers are level, and can hand nothing to any other.
                unfinished -= costs.keys()

    def enter_band(self, low: int, high: int) -> None:
        """Brings every count between `low` and `high`, by successive cheapest paths."""
        reward = -2 * len(self.counts)  # for a step towards the band: outweighs the cost of any path
        while any(not low <= count <= high for count in self.counts.values()):
            givers = {name: reward * (count > high) for name, count in self.counts.items() if count > low}
            costs, arrivals = self._cheapest_paths(givers)
            _, taker = min(
                (cost + reward * (self.counts[name] < low), name)
                for name, cost in costs.items()
                if self.counts[name] < high and name in arrivals
            )
            path = _path_to(taker, arrivals)
            has, holds = self.counts[path[0][0]], self.counts[taker]
            self._push(path, min(has - (high if has > high else low), (low if holds < low else high) - holds))

    def _cheapest_paths(self, starts: dict[str, int]) -> tuple[dict[str, int], dict[str, Hop]]:
        """Bellman-Ford, since taking back a planned move has a negative cost."""
        hops = sorted(hop for hop, groups in self._offers.items() if groups)
        costs, arrivals = dict(starts), {}
        improved = True
        while improved:
            improved = False
            for hop in hops:
                source, target, cost = hop
                if source in costs and (target not in costs or costs[source] + cost < costs[target]):
                    costs[target], arrivals[target], improved = costs[source] + cost, hop, True
        return costs, arrivals

    def _push(self, path: list[Hop], most: int) -> None:
        for _ in range(most):
            if not all(self._offers[hop] for hop in path):
                return
            for hop in reversed(path):
                self._reassign(self._offers[hop].popitem()[0], hop[1])

    def _reassign(self, index: int, to: str) -> None:
        for hop in self._hops_of(index):
            self._offers[hop].pop(index, None)
        self.counts[self.leaders[index]] -= 1
        self.counts[to] += 1
        self.leaders[index] = to
        for hop in self._hops_of(index):
            self._offers[hop][index] = None

    def _hops_of(self, index: int) -> list[Hop]:
        group, at = self._groups[index], self.leaders[index]
        return [(at, to, (to != group.leader) - (at != group.leader)) for to in group.members if to != at]


def _path_to(server: str, arrivals: dict[str, Hop]) -> list[Hop]:
    path = []
    while server in arrivals:
        path.append(arrivals[server])
        server = arrivals[server][0]
    return path[::-1]
