"""How the cost of planning a balancer's next move grows from 1,000 to 10,000 streams on 15 servers."""

import random
import time

from sutler.nats.placement.balancer.plan import Rules, next_move
from sutler.nats.placement.snapshot import Group, Key, Server, Snapshot, Stream

SERVERS = tuple(Server(f"n{i}", "east", tags=frozenset({f"az:{i % 3}"})) for i in range(15))
REPEATS = 7


def lopsided_cluster(streams):
    """R3 streams with a consumer each. Low-numbered servers hold more copies, and lead wherever they can."""
    rng = random.Random(1)
    made = []
    for number in range(streams):
        places = sorted(sorted(range(len(SERVERS)), key=lambda i: rng.random() * (10 + i))[:3])
        names = [SERVERS[place].name for place in places]
        stream, consumer = (
            Group(Key(f"A{number % 20}", f"S{number}", name), names[0], frozenset(names))
            for name in ("", "c")
        )
        made.append(Stream(stream, (consumer,), replicas=3))
    return Snapshot("east", SERVERS, tuple(made))


def planning_time(snapshot, rules):
    start = time.process_time()
    plan = next_move(snapshot, {"all": snapshot.streams}, rules, {})
    elapsed = time.process_time() - start
    assert plan.step
    return elapsed * 1000


def run(bench):
    small, large = lopsided_cluster(1_000), lopsided_cluster(10_000)
    for kind, rules in ("leader", Rules()), ("placement", Rules(placement=True)):
        times = [(planning_time(small, rules), planning_time(large, rules)) for _ in range(REPEATS)]
        for_small, for_large = map(min, zip(*times, strict=True))
        what = f"planning a {kind} move for 10,000 streams"
        bench.report(what, for_large, "ms of CPU", baseline=("1,000 streams", for_small))
