import random
from dataclasses import replace

import pytest

from sutler.nats.placement.balancer.plan import MAX_MISSES, Rules, next_move
from sutler.nats.placement.snapshot import Key, Server, copy_counts, leader_counts, skew
from tests.nats.placement.simulation import apply, cluster, pools_of, random_cluster, settle, stream

COPIES = Rules(leader=False, placement=True)


def leader_skew(snapshot):
    return skew(leader_counts(snapshot.names, (s.group for s in snapshot.streams)))


def copy_skew(snapshot):
    return skew(copy_counts(snapshot.names, snapshot.streams))


def optimum(snapshot, fixed):
    """The least skew and the fewest moves to it, by trying every leader for every stream."""
    names = sorted(snapshot.names)
    fewest = {(0,) * len(names): 0}
    for group in (s.group for s in snapshot.streams):
        following = {}
        for counts, moves in fewest.items():
            for leader in [group.leader] if group.key in fixed else group.members:
                after = tuple(count + (name == leader) for name, count in zip(names, counts, strict=True))
                cost = moves + (leader != group.leader)
                following[after] = min(cost, following.get(after, cost))
        fewest = following
    return min((max(counts) - min(counts), moves) for counts, moves in fewest.items())


def test_leaders_reach_the_least_skew_in_the_fewest_moves():
    moved = 0
    for seed in range(400):
        rng = random.Random(seed)
        start = random_cluster(rng, rng.randint(2, 6), rng.randint(1, 12))
        fixed = frozenset(s.key for s in start.streams if rng.random() < 0.15)
        states, steps = settle(start, Rules(fixed_leaders=fixed))
        assert (leader_skew(states[-1]), len(steps)) == optimum(start, fixed), f"seed {seed}"
        assert len({step.key for step in steps}) == len(steps), f"seed {seed}"
        skews = [leader_skew(state) for state in states]
        assert skews == sorted(skews, reverse=True), f"seed {seed}"
        moved += len(steps)
    assert moved > 400


@pytest.mark.parametrize("nats_picks", ["any", "fullest", "emptiest"])
def test_a_balancer_ends_without_going_back_and_keeps_every_constraint(nats_picks):
    kinds = set()
    for seed in range(60):
        rng = random.Random(seed)
        start = random_cluster(rng, rng.randint(3, 8), rng.randint(4, 30), tagged=seed % 2, consumers=2)
        fixed = frozenset(group.key for group in start.groups() if rng.random() < 0.15)
        by_load = copy_counts(start.names, start.streams).get
        choose = {
            "any": rng.choice,
            "fullest": lambda names, key=by_load: max(names, key=key),
            "emptiest": lambda names, key=by_load: min(names, key=key),
        }[nats_picks]
        rules = Rules(placement=True, fixed_leaders=fixed, fixed_copies=fixed)
        states, steps = settle(start, rules, choose, pool_of=lambda s: s.key.account)
        assert len({state.streams for state in states}) == len(states), f"seed {seed}"
        assert not fixed & {step.key for step in steps}, f"seed {seed}"
        kinds |= {(step.kind, bool(step.key.consumer)) for step in steps}
    assert kinds == {("Placement", False), ("Leader", False), ("Leader", True)}


def test_a_system_and_an_account_balancer_come_to_rest_together():
    def pool_of(member):
        return f"pool-{int(member.key.stream[1:]) % 2}" if member.key.account == "A" else None

    overridden = 0
    for seed in range(80):
        rng = random.Random(seed)
        state = random_cluster(rng, rng.randint(3, 5), rng.randint(6, 20))
        pools = {s.key: pool_of(s) for s in state.streams if pool_of(s)}
        system = Rules(placement=seed % 2 == 0, account_pools=pools)
        account = Rules(placement=system.placement)
        system_attempts, account_attempts = {}, {}
        for _ in range(200):
            first = next_move(state, {"all": state.streams}, system, system_attempts)
            if first.step:
                state = apply(state, first.step, rng.choice)
                if first.step.overrides:
                    field = "fixed_leaders" if first.step.kind == "Leader" else "fixed_copies"
                    account = replace(account, **{field: getattr(account, field) | {first.step.key}})
                    overridden += 1
            second = next_move(state, pools_of(state, pool_of), account, account_attempts)
            if second.step:
                state = apply(state, second.step, rng.choice)
            system_attempts, account_attempts = first.attempts, second.attempts
            if not first.step and not second.step:
                break
        else:
            pytest.fail(f"seed {seed}: the two balancers never rest")
    assert overridden


def test_the_system_balancer_evens_account_pools_on_its_way():
    start = cluster("abc", [stream(f"{pool}{i}", "abc") for pool in "XY" for i in range(9)])
    pools = {s.key: s.key.stream[0] for s in start.streams}
    states, steps = settle(start, Rules(account_pools=pools))
    assert len(steps) == 12
    for members in pools_of(states[-1], lambda s: pools[s.key]).values():
        assert leader_counts("abc", (s.group for s in members)) == {"a": 3, "b": 3, "c": 3}


def test_leaders_pass_along_a_chain_when_no_single_move_helps():
    start = cluster("abc", [stream("X", "ab"), stream("Y", "ab"), stream("Z", "bc")])
    states, steps = settle(start, Rules())
    assert (leader_skew(states[-1]), len(steps)) == (0, 2)


def test_pools_are_evened_apart():
    start = cluster("ab", [stream(f"{pool}{i}", "ab", leader=pool) for pool in "ab" for i in range(2)])
    assert settle(start, Rules())[1] == []
    assert len(settle(start, Rules(), pool_of=lambda s: s.key.stream[0])[1]) == 2


def test_only_the_enabled_kinds_of_move_are_made():
    start = cluster("abcd", [stream(f"S{i}", "abc") for i in range(8)])
    assert {step.kind for step in settle(start, Rules())[1]} == {"Leader"}
    assert {step.kind for step in settle(start, COPIES)[1]} == {"Placement"}
    assert settle(start, Rules(leader=False))[1] == []


def test_a_new_server_gets_its_share_of_unreplicated_streams():
    start = cluster("abcd", [stream(f"S{i}", "abc"[i % 3]) for i in range(24)])
    states, steps = settle(start, COPIES, choose=max)
    assert (copy_skew(states[-1]), len(steps)) == (0, 6)


def test_uncertain_moves_stop_when_nats_keeps_choosing_badly():
    start = cluster("abcd", [stream(f"S{i}", "abc"[i % 3]) for i in range(24)])
    states, steps = settle(start, COPIES, choose=min)
    assert copy_counts("abcd", states[-1].streams)["d"] == 0
    assert MAX_MISSES <= len(steps) <= 2 * MAX_MISSES


def test_tags_steer_a_move_and_keep_it_out_of_other_clusters():
    servers = [Server(name, "east", tags=frozenset({"east", f"host:{name}"})) for name in "abc"]
    west = (Server("w", "west", tags=frozenset({"west"})),)
    start = cluster(servers, [stream(f"S{i}", "ab"[i % 2]) for i in range(6)], elsewhere=west)
    states, steps = settle(start, COPIES, choose=min)
    assert (copy_skew(states[-1]), len(steps)) == (0, 2)
    assert steps[0].tags == ("east", "!host:a", "!host:b", "host:c", "!west")


ZONED = [Server(n, "east", tags=frozenset({"ssd", f"az:{n}"}), unique_tag="az:") for n in "abc"]
SPARE = Server("d", "east", tags=frozenset({"ssd", "az:d"}), unique_tag="az:")


@pytest.mark.parametrize(
    "change",
    [
        {"tags": frozenset({"az:d"})},
        {"tags": frozenset({"ssd", "az:d", "slow"})},
        {"tags": frozenset({"ssd", "az:d", "!jetstream"})},
        {"tags": frozenset({"ssd"})},
        {"tags": None},
        {"free_bytes": {"file": 99}},
        {"free_groups": 1},
    ],
    ids=["lacks-tag", "excluded-tag", "no-jetstream", "no-zone", "tags-unknown", "full", "too-many-groups"],
)
def test_no_move_is_asked_for_when_nats_would_refuse_the_only_free_server(change):
    streams = [stream(f"S{i}", "abc", consumers=1, tags=("SSD", "!slow"), max_bytes=100) for i in range(4)]
    assert settle(cluster([*ZONED, SPARE], streams), COPIES)[1]
    assert not settle(cluster([*ZONED, replace(SPARE, **change)], streams), COPIES)[1]


def test_a_copy_only_moves_within_its_zone_when_zones_must_differ():
    spare = replace(SPARE, tags=frozenset({"az:b"}))
    _, steps = settle(cluster([*ZONED, spare], [stream(f"S{i}", "abc") for i in range(4)]), COPIES)
    assert [step.source for step in steps] == ["b", "b"]


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"leader": ""}, "has no leader"),
        ({"unhealthy": frozenset("b")}, "on b is offline or behind"),
        ({"moving": True}, "is being moved"),
        ({"members": frozenset("abw")}, "is being moved"),
    ],
)
def test_one_troubled_consumer_unsettles_the_cluster(change, says):
    good = stream("S", "abc", consumers=1)
    assert cluster("abc", [good]).unsettled() is None
    reason = cluster("abc", [replace(good, consumers=(replace(good.consumers[0], **change),))]).unsettled()
    assert says in reason and str(Key("A", "S", "c0")) in reason
