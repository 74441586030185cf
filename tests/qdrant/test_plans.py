"""The pure decisions: key changes, rollouts, scale-downs, timelines and previews."""

import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from sutler.qdrant.access import claims
from sutler.qdrant.access.controller import AccessKeyController
from sutler.qdrant.cluster import peers, plan, pods
from sutler.qdrant.cluster.controller import ClusterController
from sutler.qdrant.cluster.keyring import Keyring, KeySnapshot, advance
from sutler.qdrant.protocol import rest, tokens
from sutler.runtime.controller import Related
from tests.qdrant.objects import access_key, cluster, parsed

NOW = datetime(2030, 1, 1, tzinfo=UTC)


@pytest.mark.parametrize("seed", range(50))
@pytest.mark.parametrize("peers_authenticate", [False, True])
def test_every_pod_always_accepts_the_signing_key(seed, peers_authenticate):
    """However key changes, passes and restarts interleave."""
    chance, ring, wanted = random.Random(seed), Keyring("A"), "A"

    def started():
        return ring.checksum(True, peers_authenticate), ring.settings(True)

    running = [started()] * 3
    for step in range(300):
        if step < 200 and chance.random() < 0.1:
            wanted = chance.choice("ABC")
        outdated = [n for n, (checksum, _) in enumerate(running) if checksum != started()[0]]
        if outdated and chance.random() < 0.6:
            running[chance.choice(outdated)] = started()
        else:
            ring = advance(ring, wanted, KeySnapshot(True, True, not outdated, chance.random() < 0.7, NOW))
        ring = Keyring.stored(
            {name: key.encode() for name, key in ring.data(True).items()}, ring.previous_since
        )
        sent = {settings["api_key"] for _, settings in running} if peers_authenticate else set()
        assert all({ring.current, *sent} <= set(settings.values()) for _, settings in running)
    assert [settings for _, settings in running] == [{"api_key": wanted}] * 3


@pytest.mark.parametrize(("two_keys", "wanted"), [(False, "B"), (True, "")])
def test_with_no_second_key_tokens_follow_the_pods(two_keys, wanted):
    waiting = KeySnapshot(two_keys, pods_run=True, rolled_out=False, overlap_over=False, now=NOW)
    ring = advance(advance(Keyring("A"), wanted, waiting), wanted, waiting)
    assert (ring.current, ring.settings(two_keys)) == ("A", {"api_key": wanted} if wanted else {})
    assert advance(ring, wanted, replace(waiting, rolled_out=True)) == Keyring(wanted)


@pytest.mark.parametrize(
    ("states", "available", "stopped", "gated"),
    [
        ("old old old", 3, [0], True),
        ("new old old", 3, [1], True),
        ("new old old", 2, [], False),
        ("new new new", 3, [], False),
        ("old old", 3, [], False),
        ("old old old old", 4, [], False),
        ("new-down old old", 2, [], False),
        ("old-stopping old old", 3, [], False),
        ("old old-down old", 2, [1], False),
        ("new-down old-down old", 1, [], False),
        ("new-down old-down old-down", 0, [1, 2], False),
        ("old-apart old-apart old-apart", 3, [0, 1, 2], False),
        ("old-keyless old-keyless old-keyless", 3, [0, 1, 2], False),
    ],
)
def test_which_pods_stop(states, available, stopped, gated):
    members = [
        pods.Pod(
            f"q-{n}",
            n,
            revision=state[:3],
            transport="other" if "apart" in state else "wire",
            peering=pods.Peering.OPEN if "keyless" in state else None,
            ready=not state.endswith(("down", "stopping")),
            terminating="stopping" in state,
        )
        for n, state in enumerate(states.split())
    ]
    step = plan.next_restart(members, 3, available, "new", "wire", pods.Peering.REQUIRES_KEY)
    assert ([pod.ordinal for pod in step.pods], step.gated) == (stopped, gated)


def report(copies, size=3, leader=10, transfers=()):
    """One shard, with a state for each pod that has a copy. Pod N is peer 10 + N."""
    known = {10 + n: rest.Peer(f"http://q-{n}.q-headless:6335/") for n in range(size)}
    view = rest.Membership("enabled", 10, known, rest.Raft(leader), rest.Consensus("working"))
    local = [rest.Replica(0, state) for n, state in copies.items() if n == 0]
    remote = [rest.Replica(0, state, 10 + n) for n, state in copies.items() if n]
    return peers.PeerReport("q", {"q-0": view}, {"c": rest.Shards(10, local, remote, list(transfers))})


@pytest.mark.parametrize(
    ("judge", "seen", "replicas", "reason"),
    [
        (plan.restart_hold, report({0: "Active", 1: "Listener"}), 3, None),
        (plan.restart_hold, report({0: "Partial", 1: "Active"}), 3, "ShardsUnhealthy"),
        (plan.restart_hold, report({0: "Active"}, transfers=[rest.Transfer(0)]), 3, "ShardsUnhealthy"),
        (plan.restart_hold, report({0: "Active", 2: "Dead"}), 2, None),
        (plan.restart_hold, report({}, leader=None), 3, "PeersUnhealthy"),
        (plan.restart_hold, report({}, size=2), 3, "PeersUnhealthy"),
        (plan.shrink_hold, report({0: "Active", 2: "Active"}), 2, None),
        (plan.shrink_hold, report({2: "Active"}), 2, "ShardsOnRemovedPeers"),
        (plan.shrink_hold, report({0: "Partial", 2: "Active"}), 2, "ShardsOnRemovedPeers"),
        (plan.shrink_hold, report({1: "Active", 2: "Active"}), 2, "ShardsOnRemovedPeers"),
        (plan.shrink_hold, report({0: "Active"}, transfers=[rest.Transfer(0)]), 2, "ShardsMoving"),
        (plan.shrink_hold, report({0: "Active"}, size=2), 1, "QuorumAtRisk"),
        (plan.shrink_hold, report({0: "Active"}, size=1), 1, None),
    ],
)
def test_holds(judge, seen, replicas, reason):
    hold = judge(seen, replicas)
    assert (hold and hold.reason) == reason


@pytest.mark.parametrize(
    ("ttl", "margin", "renews", "expires"),
    [("30s", None, 20, 30), ("1h1h", "0s", 4800, 7200), ("1h", "1m", 3540, 3600), ("1s", None, 1, 1)],
)
def test_timeline(ttl, margin, renews, expires):
    times = claims.timeline(parsed(access_key(ttl=ttl, renewBefore=margin)).spec, NOW.replace(microsecond=9))
    assert [(moment - NOW).total_seconds() for moment in (times.renew_at, times.expires_at)] == [
        renews,
        expires,
    ]


def test_faults_that_a_looser_crd_lets_in():
    def fault(**spec):
        return claims.spec_error(parsed(access_key(**spec)).spec)

    assert claims.timeline(parsed(access_key(ttl="0h")).spec, NOW) == claims.Timeline(NOW)
    assert "at least one" in fault(collections=[])
    assert "shorter" in fault(ttl="1h", renewBefore="1h")
    assert "[0].key" in fault(valueExists={"collection": "c", "matches": [{"key": "a..b", "value": 1}]})
    assert [tokens.is_match_value(value) for value in ("", False, -(2**63), 2**63, 1.0, None)] == [
        True
    ] * 3 + [False] * 3


def test_spread_constraints_replace_the_generated_ones():
    def spread(replicas, **given):
        template = pods.template(parsed(cluster(topologySpread=given)), replicas, None, None)
        return template["spec"].get("topologySpreadConstraints", [])

    own = {"maxSkew": 1, "topologyKey": "rack", "whenUnsatisfiable": "DoNotSchedule"}
    assert spread(1) == spread(3, constraints=[]) == []
    assert spread(1, constraints=[own]) == [own | {"labelSelector": spread(3)[0]["labelSelector"]}]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, []),
        ({"service": {"type": "NodePort"}}, []),
        ({"config": {"log_level": "DEBUG"}}, ["one at a time"]),
        ({"replicas": 2}, ["1 pod(s) stop"]),
        (
            {"persistence": {"size": "20Gi", "reclaimPolicy": "Delete"}},
            ["grow to 20Gi", "delete its volumes"],
        ),
        ({"tls": {"enabled": True, "secretRef": {"name": "t"}}}, ["at once", "the url"]),
        ({"apiKey": None}, ["no API key", "at once", "stops working"]),
        ({"version": "1.18.0"}, ["one at a time", "unable to read"]),
        ({"version": "1.21.0"}, ["one at a time", "one minor version at a time"]),
    ],
)
def test_cluster_preview(change, expected):
    effects = list(
        ClusterController.preview(
            parsed(cluster(replicas=3)), parsed(cluster(**{"replicas": 3} | change)), Related()
        )
    )
    assert all(part in effect.text for part, effect in zip(expected, effects, strict=True))
    assert any(effect.loses_data for effect in effects) == ("version" in change)


@pytest.mark.parametrize("version", ["1.19.4", "1.20.0"])
def test_the_next_version_is_no_risk(version):
    effects = ClusterController.preview(parsed(cluster()), parsed(cluster(version=version)), Related())
    assert [effect.loses_data for effect in effects] == [False]


def test_leaving_distributed_mode_is_announced_as_held():
    effects = ClusterController.preview(
        parsed(cluster()), parsed(cluster(cluster={"enabled": False})), Related()
    )
    assert any("is held" in effect.text and effect.loses_data for effect in effects)


def test_access_key_preview():
    def told(before, **spec):
        return " ".join(
            effect.text
            for effect in AccessKeyController.preview(before, parsed(access_key(**spec)), Related())
        )

    before = parsed(access_key(access="m"), issuedAt=NOW)
    assert "never expires" in told(None)
    assert told(before, access="m") == ""
    assert "keeps its rights until the cluster's API key changes" in told(before)
    revocable = parsed(access_key(access="m"), credential={"secret": "app", "issuedAt": NOW})
    assert "is revoked when its overlap ends" in told(revocable)
    assert "no token is issued" in told(before, ttl="9999999h")
