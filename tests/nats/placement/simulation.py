"""A model of a NATS cluster for the planners, written apart from them."""

from dataclasses import replace

from sutler.nats.placement.balancer.plan import next_move
from sutler.nats.placement.snapshot import Group, Key, Server, Snapshot, Stream

TAGS = ["ssd", "az:a", "az:b", "big"]


def stream(name, members, leader=None, account="A", consumers=0, **config):
    """`members` is a string with one letter a server; the first leads unless `leader` is given."""
    group = Group(Key(account, name), leader or members[0], frozenset(members))
    followers = tuple(replace(group, key=Key(account, name, f"c{i}")) for i in range(consumers))
    return Stream(group, followers, replicas=len(members), **config)


def cluster(servers, streams, **more):
    servers = tuple(Server(s, "east") if isinstance(s, str) else s for s in servers)
    return Snapshot("east", servers, tuple(streams), **more)


def random_cluster(rng, servers, streams, tagged=False, consumers=0):
    machines = [
        Server(name, "east", tags=frozenset(rng.sample(TAGS, rng.randint(0, 3)) if tagged else ()))
        for name in "abcdefghijklmno"[:servers]
    ]
    weight = {server.name: rng.random() ** 3 + 0.01 for server in machines}
    made = []
    while len(made) < streams:
        tags = tuple(
            rng.choice(["", "", "!"]) + t.upper() for t in rng.sample(TAGS, tagged * rng.randint(0, 1))
        )
        fit = [server.name for server in machines if carries(server, tags)]
        if not fit:
            continue
        members = sorted(fit, key=lambda name: -weight[name] * rng.random())[: rng.choice([1, 2, 2, 3, 3, 5])]
        made.append(
            stream(
                f"S{len(made)}",
                members,
                leader=rng.choice([members[0], rng.choice(members)]),
                account=rng.choice("AB"),
                consumers=rng.randint(0, consumers),
                tags=tags,
                cluster=rng.choice(["", "", "", "east", "west"]),
            )
        )
    return cluster(machines, made)


def carries(server, tags):
    return all(t[1:].lower() not in server.tags if t[0] == "!" else t.lower() in server.tags for t in tags)


def apply(snapshot, step, choose):
    """Makes the move as NATS would, and fails on one that NATS would refuse or send to another cluster."""
    (old,) = (s for s in snapshot.streams if s.key == Key(step.key.account, step.key.stream))
    if step.kind == "Leader":
        (group,) = (g for g in old.groups if g.key == step.key)
        assert group.leader == step.source and step.target in group.members - {step.source}
        groups = [replace(g, leader=step.target) if g is group else g for g in old.groups]
    else:
        assert step.source in old.group.members and old.cluster in ("", snapshot.cluster)
        free = [s for s in snapshot.servers if s.name not in old.group.members]
        target = choose([s.name for s in free if carries(s, (*old.tags, *step.tags))])
        members = old.group.members - {step.source} | {target}
        groups = [
            replace(g, members=members, leader=g.leader if g.leader in members else target)
            for g in old.groups
        ]
    new = replace(old, group=groups[0], consumers=tuple(groups[1:]))
    return replace(snapshot, streams=tuple(new if s is old else s for s in snapshot.streams))


def pools_of(snapshot, pool_of):
    pools = {}
    for member in snapshot.streams:
        if (name := pool_of(member)) is not None:
            pools.setdefault(name, []).append(member)
    return pools


def settle(snapshot, rules, choose=min, pool_of=lambda _: "all"):
    """Runs a balancer until it rests. Returns every state on the way, and the moves between them."""
    states, steps, attempts = [snapshot], [], {}
    while (plan := next_move(states[-1], pools_of(states[-1], pool_of), rules, attempts)).step:
        assert len(steps) < 10 * sum(1 for _ in snapshot.groups()) + 20, "the balancer does not end"
        states.append(apply(states[-1], plan.step, choose))
        steps.append(plan.step)
        attempts = plan.attempts
    assert next_move(states[-1], pools_of(states[-1], pool_of), rules, plan.attempts) == plan
    return states, steps
