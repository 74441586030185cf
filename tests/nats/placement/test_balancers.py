"""Both balancers on real clusters. The system balancer has the rights of its preset, and no others."""

from datetime import datetime, timedelta
from itertools import pairwise

import pytest

from sutler.sandbox import programs
from sutler.sandbox.operator import Operator
from tests.nats.jetstream.rig import KEY_VALUE, STREAM, conditions, connection, manifest
from tests.nats.placement.world import (
    BALANCER,
    SMALL_DISK,
    SYSTEM_BALANCER,
    World,
    example,
    members,
    numbered,
    reasons,
    status_of,
)
from tests.support import consistently, eventually

FAST = "100ms"
COPIES_ONLY = {"leader": False, "placement": True}


@pytest.fixture(scope="module")
def module_world(module_nats_servers):
    return World(module_nats_servers, programs.NATS_VERSION)


def balance_cluster(kube, world, name="all", cluster="east", interval=FAST, **spec):
    reference = world.system(kube, cluster)
    kube.apply(manifest(SYSTEM_BALANCER, name, connectionRef=reference, interval=interval, **spec))


def at_rest(kube, kind, name, reached):
    """The status, once it is as `reached` wants and no move is under way."""

    def resting():
        obj = kube.get(kind, name)
        assert conditions(obj)["Holding"] == ("False", "Settled") and reached(obj["status"]), obj["status"]
        return obj["status"]

    return eventually(resting, 120)


@pytest.mark.slow
def test_30_streams_led_by_one_server_are_evened_through_a_crash_and_a_new_leader(
    kube, world, operator, operator_args, plane, processes
):
    a = world.tenant(kube, "a")
    a.make(numbered("S", 30))
    a.lead_from("east-0")
    elected = [*operator_args, "--leader-elect"]
    standby = Operator(plane, processes, elected, name="operator-standby")

    def leads_at_most(count):
        eventually(lambda: status_of(kube, SYSTEM_BALANCER, "all")["servers"][0]["leaders"] <= count, 120)

    def balance():
        balance_cluster(kube, world)
        leads_at_most(27)
        operator.kill()
        operator.restart(*elected)
        leads_at_most(24)
        operator.pause()
        standby.start()
        operator.resume()
        operator.stop()
        at_rest(kube, SYSTEM_BALANCER, "all", lambda status: status["skew"]["leaders"] <= 1)

    moves = a.stepdowns(balance)
    assert a.leaders() == {"east-0": 10, "east-1": 10, "east-2": 10}
    assert len(set(moves)) == len(moves) == 20

    rested = kube.get(SYSTEM_BALANCER, "all")
    assert rested["status"]["servers"] == [
        {"name": f"east-{n}", "leaders": 10, "replicas": 30} for n in range(3)
    ]
    assert rested["status"]["capabilities"] == {"placement": True, "leader": "Full"}
    assert not a.stepdowns(lambda: consistently(lambda: kube.get(SYSTEM_BALANCER, "all") == rested))
    assert {"MoveStarted", "MoveDone"} <= reasons(kube, SYSTEM_BALANCER, "all")
    assert f'name="all",namespace="{kube.namespace}",pool="(default)"}} 0.0' in standby.metrics()


def test_leaders_move_only_in_accounts_that_export_stepdown(kube, world):
    closed, b = world.tenant(kube, "closed"), world.tenant(kube, "b")
    closed.make(numbered("C", 2))
    closed.lead_from("east-0")
    balance_cluster(kube, world)
    status = at_rest(kube, SYSTEM_BALANCER, "all", lambda s: s["capabilities"]["leader"] == "None")
    assert closed.key in status["capabilities"]["leaderReason"] and "lastMove" not in status

    kube.patch(SYSTEM_BALANCER, "all", {"spec": {"moves": {"leader": False}}})
    at_rest(kube, SYSTEM_BALANCER, "all", lambda status: "leader" not in status["capabilities"])
    b.make(numbered("B", 4))
    for name in numbered("c", 3):
        b.put_consumer("B0", name)
    b.lead_from("east-0")
    at_rest(kube, SYSTEM_BALANCER, "all", lambda status: status["skew"]["leaders"] == 9)

    kube.patch(SYSTEM_BALANCER, "all", {"spec": {"moves": {"leader": True}}})
    status = at_rest(kube, SYSTEM_BALANCER, "all", lambda status: status["skew"]["leaders"] == 0)
    assert status["capabilities"]["leader"] == "Partial"
    assert (closed.leaders(), b.leaders()) == ({"east-0": 2}, {"east-1": 2, "east-2": 2})
    assert len({b.info("B0", name)["cluster"]["leader"] for name in numbered("c", 3)}) == 3


def test_the_older_of_two_balancers_does_the_work(kube, world):
    a = world.tenant(kube, "a")
    balance_cluster(kube, world, "b-other-cluster", cluster="west")
    for name in ("a-first", "c-second"):
        balance_cluster(kube, world, name)
        a.apply(BALANCER, name)
    for kind in (SYSTEM_BALANCER, BALANCER):
        kube.wait(kind, "c-second", status=False, reason="DuplicateBalancer", message="a-first")
        kube.wait(kind, "a-first", reason="Balancing")
        kube.delete(kind, "a-first")
        kube.wait(kind, "c-second", reason="Balancing")
    kube.wait(SYSTEM_BALANCER, "b-other-cluster", reason="Balancing")


def test_each_pool_is_evened_by_itself_at_the_pace_of_the_interval(kube, world):
    closed = world.tenant(kube, "closed")
    for name in numbered("busy", 3):
        closed.apply(STREAM, name, replicas=3, labels={"load": "high", "team": name.replace("busy0", "cart")})
    for name in numbered("cart", 3):
        closed.apply(KEY_VALUE, name, replicas=3, labels={"team": "cart"})
    closed.make(numbered("other", 3))
    eventually(lambda: len(closed.groups()) == 9)
    closed.lead_from("east-1")

    kube.apply(example("account-balancer", connectionRef=closed.reference, interval="700ms"))
    times = set()

    def even():
        status = status_of(kube, BALANCER, "shop")
        times.add(datetime.fromisoformat(status["lastMove"]["time"]))
        return not any(pool["leaderSkew"] for pool in status["pools"]) and status

    status = eventually(even, 120)
    assert [(pool["name"], pool["streams"]) for pool in status["pools"]] == [
        ("busy", 3),
        ("checkout", 3),
        ("(default)", 3),
    ]
    assert [len(closed.leaders(prefix)) for prefix in ("busy", "KV_cart", "other")] == [3, 3, 3]
    assert min(b - a for a, b in pairwise(sorted(times))) >= timedelta(milliseconds=700)

    kube.wait(
        BALANCER, "shop", "Overlapping", reason="StreamsInSeveralPools", message="busy0 (busy, checkout)"
    )
    kube.patch(STREAM, "busy0", {"metadata": {"labels": {"team": None}}})
    kube.wait(BALANCER, "shop", "Overlapping", False, reason="PoolsDisjoint")


def test_an_account_balancer_yields_while_the_system_balancer_moves_its_stream(kube, world, operator):
    a = world.tenant(kube, "a")
    a.make(numbered("S", 3))
    a.lead_from("east-0")
    balance_cluster(kube, world, interval="1h", moves={"leader": False})
    kube.wait(SYSTEM_BALANCER, "all", reason="Balancing")

    # What a crash leaves between storing a move and asking for it.
    operator.kill()
    move = {"kind": "Leader", "account": a.key, "stream": "S0", "from": "east-0", "to": "east-1"}
    move["time"] = (datetime.now().astimezone() + timedelta(minutes=5)).isoformat()
    kube.patch(SYSTEM_BALANCER, "all", {"status": {"pending": [move]}}, subresource="status")
    a.apply(BALANCER, "mine", interval=FAST)
    world.tenant(kube, "b").apply(BALANCER, "theirs", interval=FAST)
    operator.start()
    kube.wait(SYSTEM_BALANCER, "all", "Holding", reason="MovePending")
    kube.wait(BALANCER, "mine", "Holding", reason="YieldingToSystemBalancer")
    kube.wait(BALANCER, "theirs", "Holding", reason="MoveLeaseHeld")
    assert a.leaders() == {"east-0": 3}
    assert 'sutler_balancer_held_passes_total{kind="NatsBalancer",reason="Yielding' in operator.metrics()

    move["time"] = "2020-01-01T00:00:00Z"
    kube.patch(SYSTEM_BALANCER, "all", {"status": {"pending": [move]}}, subresource="status")
    eventually(lambda: "MoveRefused" in reasons(kube, SYSTEM_BALANCER, "all"))
    eventually(lambda: len(a.leaders()) == 3)


def test_both_hold_while_a_server_is_down(kube, world):
    a = world.tenant(kube, "a")
    a.make(numbered("S", 3))
    a.lead_from("east-0")
    world.east[2].stop()
    eventually(lambda: not any(all(p["current"] for p in g["replicas"]) for g in a.groups().values()))

    def hold():
        balance_cluster(kube, world)
        a.apply(BALANCER, "mine", interval=FAST)
        kube.wait(SYSTEM_BALANCER, "all", "Holding", reason="Unsettled", message="east-2")
        kube.wait(BALANCER, "mine", "Holding", reason="Unsettled", message="east-2")

    assert not a.stepdowns(hold)
    world.heal()
    at_rest(kube, SYSTEM_BALANCER, "all", lambda status: status["skew"]["leaders"] == 0)


def test_copies_spread_but_keep_to_their_cluster_and_tags(kube, world):
    a = world.tenant(kube, "a", "west")
    a.make(numbered("free", 3), replicas=1, on="west-0")
    a.make(numbered("fast", 3), placement={"tags": ["SSD"]})
    a.put_consumer("free0", "c")
    for name in numbered("free", 3):
        a.publish(name, 2)
    before = world.moves_begun()

    kube.apply(example("system-balancer", connectionRef=world.system(kube, "west"), interval=FAST))
    at_rest(kube, SYSTEM_BALANCER, "whole-cluster", lambda status: status["skew"]["replicas"] == 0)
    assert a.copies("fast") == {"west-0": 3, "west-1": 3, "west-2": 3}
    assert a.copies("free") == {"west-3": 3}
    assert world.moves_begun() - before == dict.fromkeys(numbered("free", 3), 1)
    assert [a.info(name)["state"]["messages"] for name in numbered("free", 3)] == [2, 2, 2]
    assert a.info("free0", "c")["num_pending"] == 2


def test_an_account_moves_its_own_copies(kube, world):
    closed = world.tenant(kube, "closed")
    closed.make(numbered("S", 2), replicas=2, on="!east-2")
    closed.make(numbered("T", 2), replicas=2, on="!east-2")
    closed.make(["U"], replicas=1, on="east-2")
    closed.apply(BALANCER, "mine", interval=FAST, moves=COPIES_ONLY)
    eventually(lambda: closed.copies() == {"east-0": 3, "east-1": 3, "east-2": 3}, 120)
    assert at_rest(kube, BALANCER, "mine", bool)["lastMove"]["kind"] == "Placement"


def test_a_stream_with_no_room_in_its_cluster_stays_in_it(kube, world):
    a = world.tenant(kube, "a")
    a.make(numbered("big", 3), replicas=2, max_bytes=2 * SMALL_DISK)
    a.make(["small"], replicas=1, on="east-2")
    before = world.moves_begun()
    balance_cluster(kube, world, moves=COPIES_ONLY)
    at_rest(kube, SYSTEM_BALANCER, "all", lambda status: status["skew"]["replicas"] == 2)
    assert world.moves_begun() == before

    # An account cannot see disks, so it learns from the server's answer.
    a.apply(BALANCER, "mine", interval=FAST, moves=COPIES_ONLY)
    kube.wait(BALANCER, "mine", "PlacementSuspended", reason="MoveLeftCluster")
    eventually(lambda: "MoveCancelled" in reasons(kube, BALANCER, "mine"))
    eventually(lambda: all(members(a.groups()[name]) == {"east-0", "east-1"} for name in numbered("big", 3)))
    assert (world.moves_begun() - before).total() == 1


def test_bad_input_is_named_and_moves_nothing(kube, world, nats_servers):
    a = world.tenant(kube, "a")
    a.make(numbered("S", 3))
    a.lead_from("east-0")
    kube.apply(connection(nats_servers().url, name="alone"))
    no_values = {"matchExpressions": [{"key": "team", "operator": "In"}]}
    cases = [
        (BALANCER, a.reference, {"pools": [{"name": "p", "selector": no_values}]}, "InvalidPool", "pool p"),
        (BALANCER, world.system(kube), {}, "PassFailed", "$JS.API.STREAM.LIST"),
        (BALANCER, {"name": "alone"}, {}, "NotClustered", "in no cluster"),
        (SYSTEM_BALANCER, {"name": "alone"}, {}, "NotClustered", "in no cluster"),
        (SYSTEM_BALANCER, a.reference, {}, "NotSystemAccount", "jetstream-controller"),
        (SYSTEM_BALANCER, {"name": "nowhere"}, {}, "ConnectionNotFound", "nowhere"),
        (SYSTEM_BALANCER, {"name": "x", "namespace": "default"}, {}, "ReferenceNotPermitted", "Grant"),
    ]
    for number, (kind, reference, spec, _, _) in enumerate(cases):
        kube.apply(manifest(kind, f"bad{number}", connectionRef=reference, interval=FAST, **spec))
    for number, (kind, _, _, reason, message) in enumerate(cases):
        kube.wait(kind, f"bad{number}", status=False, reason=reason, message=message)
    assert a.leaders() == {"east-0": 3}
