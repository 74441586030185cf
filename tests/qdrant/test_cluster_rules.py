"""The pure rules of a cluster: edits that its volumes would not survive, and keys between peers."""

import random
import re
from dataclasses import replace

import pytest

from sutler.kube.quantity import Quantity
from sutler.qdrant.cluster import config, network, plan, pods, storage
from sutler.qdrant.cluster.keyring import Keyring
from sutler.qdrant.cluster.pods import Peering, Pod
from sutler.qdrant.cluster.volumes import Claim, VolumeState
from sutler.qdrant.protocol.versions import parse
from tests.qdrant.objects import cluster, parsed


def claim(ordinal=0, **state):
    return Claim(
        f"data-{ordinal}",
        f"uid-{ordinal}",
        pods.STORAGE,
        ordinal,
        Quantity("1Gi"),
        True,
        VolumeState(**state),
    )


def volumes(stored, **state):
    """A word for each: the version that was ready on it, and after `>` one that has only started."""
    found = []
    for ordinal, word in enumerate(stored.split()):
        settled, _, started = word.partition(">")
        pod = Pod("pod", ordinal, version=parse(started), ready=False) if started else None
        noted = claim(ordinal, **{"version": f"v{settled}", "distributed": True} | state)
        found.append(storage.volume(noted, pod, None, None))
    return found


def decide(found, running=None, accept=None, **spec):
    annotations = {"sutler.dev/accept-data-loss": accept} if accept else {}
    return storage.safe_spec(parsed(cluster(**spec)).spec, found, running and parse(running), annotations)


@pytest.mark.parametrize(
    ("stored", "running", "wanted", "runs", "reason"),
    [
        ("", "1.10.0", "1.19.0", "1.19.0", None),
        ("1.18.3", "1.18.3", "1.19.5", "1.19.5", None),
        ("1.17.1", "1.17.1", "1.19.0", "1.17.1", "VersionSkipHeld"),
        ("1.17.1", None, "1.19.0", "1.17.1", "VersionSkipHeld"),
        ("1.19.0", "1.19.0", "2.0.0", "1.19.0", "VersionSkipHeld"),
        ("1.18.3 1.17.1", "1.18.3", "1.19.0", "1.18.3", "VersionSkipHeld"),
        ("1.17.1>1.18.3", "1.18.3", "1.19.0", "1.18.3", "VersionSkipHeld"),
        ("1.19.0", "1.19.0", "1.18.3", "1.19.0", "DowngradeHeld"),
        ("1.18.3", "1.18.3", "1.18.2", "1.18.3", "DowngradeHeld"),
        ("1.18.3>1.19.0 1.18.3", "1.19.0", "1.18.3", "1.19.0", "DowngradeHeld"),
        ("1.18.3 1.18.3", "1.19.9", "1.18.3", "1.18.3", None),
        ("1.19.0 1.16.3", "1.19.0", "1.19.0", None, "VersionSkipHeld"),
    ],
)
def test_which_version_runs(stored, running, wanted, runs, reason):
    spec, hold = decide(volumes(stored), running, version=wanted, replicas=2)
    assert (spec and spec.release, hold and hold.reason) == (runs and parse(runs), reason)


def test_the_mode_stays_as_the_volumes_have_it():
    spec, hold = decide(volumes("1.19.0"), cluster={"enabled": False})
    assert (spec.cluster.enabled, hold.reason) == (True, "ModeChangeHeld")
    spec, hold = decide(volumes("1.19.0", distributed=False), replicas=3)
    assert (spec.cluster.enabled, spec.replicas, hold.reason) == (False, 1, "ModeChangeHeld")


def test_the_volume_of_a_pod_that_left_counts_only_once_it_is_wanted_again():
    found = [*volumes("1.19.0"), storage.volume(claim(1, version="v1.16.3", left=True), None, None, None)]
    assert decide(found).hold is None
    assert "delete that claim" in decide(found, replicas=2).hold.message


def test_the_owners_word_lasts_for_one_rollout():
    def hold(found, accept=None):
        return decide(found, accept=accept, version="1.18.3", replicas=2).hold

    token = re.search(r"accept-data-loss: (\w+)", hold(volumes("1.19.0 1.19.0")).message)[1]
    for stored in ("1.19.0 1.19.0", "1.19.0>1.18.3 1.19.0", "1.18.3 1.19.0"):
        assert hold(volumes(stored), token) is None
    assert hold(volumes("1.19.0 1.19.0", changes=2), token)


def test_a_volume_is_noted_once_its_pod_is_ready():
    pod = Pod("pod", 0, version=(1, 19, 0))
    assert storage.next_state(claim(), replace(pod, ready=False), True) == VolumeState(started="v1.19.0")
    assert storage.next_state(claim(), replace(pod, ready=False, phase="Pending"), True) == VolumeState()
    first = storage.next_state(claim(), pod, True)
    assert first == VolumeState(version="v1.19.0", distributed=True)
    assert storage.next_state(claim(**dict(first)), pod, False) == first
    alone = storage.next_state(claim(**dict(first)), replace(pod, peering=Peering.ALONE), True)
    assert (alone.distributed, alone.changes) == (False, 1)


def test_a_volume_of_an_earlier_release_is_judged_by_what_else_is_known():
    assert storage.volume(claim(), None, None, True) is None
    assert storage.volume(claim(), None, "1.17.1", True).last_ready == (1, 17, 1)
    assert storage.volume(claim(), Pod("pod", 0, version=(1, 16, 3)), None, True).last_ready == (1, 16, 3)


@pytest.mark.parametrize(
    ("spec", "ring", "running", "wanted"),
    [
        ({}, Keyring("A"), {}, Peering.REQUIRES_KEY),
        ({"version": "1.17.1"}, Keyring("A"), {}, Peering.OPEN),
        ({}, Keyring(read_only="R"), {}, Peering.OPEN),
        ({}, Keyring("é"), {}, Peering.OPEN),
        ({}, Keyring("A", next="é"), {}, Peering.SENDS_KEY),
        ({"config": {"service": {"enforce_internal_auth": False}}}, Keyring("A"), {}, Peering.SENDS_KEY),
        ({}, Keyring("A"), {"peering": Peering.OPEN}, Peering.SENDS_KEY),
        ({"replicas": 1}, Keyring("A"), {"peering": Peering.OPEN}, Peering.REQUIRES_KEY),
        # Pods of the release before this feature, and of Helm's chart
        ({}, Keyring("A"), {"version": (1, 18, 0), "transport": "w", "keys": "sum"}, Peering.REQUIRES_KEY),
        ({}, Keyring("A"), {"version": (1, 17, 1), "transport": "w", "keys": "sum"}, Peering.SENDS_KEY),
        ({}, Keyring("A"), {"version": (1, 18, 0), "transport": "w"}, Peering.SENDS_KEY),
        ({}, Keyring("A"), {"version": (1, 19, 0), "keys": "helm's"}, Peering.REQUIRES_KEY),
    ],
)
def test_peers_require_the_key_once_all_send_it(spec, ring, running, wanted):
    members = [Pod("pod", 0, **running)] if running else []
    assert plan.plan_peering(parsed(cluster(**{"replicas": 3} | spec)).spec, ring, "sum", members) is wanted


@pytest.mark.parametrize("seed", range(10))
def test_an_upgrade_to_a_version_with_peer_keys_never_splits_the_cluster(seed):
    chance, spec = random.Random(seed), parsed(cluster(version="1.18.3", replicas=3)).spec
    members = [Pod("pod", n, peering=Peering.OPEN) for n in range(3)]
    for _ in range(60):
        n = chance.randrange(3)
        members[n] = replace(members[n], peering=plan.plan_peering(spec, Keyring("A"), "sum", members))
        assert not {Peering.OPEN, Peering.REQUIRES_KEY} <= {pod.peering for pod in members}
    assert {pod.peering for pod in members} == {Peering.REQUIRES_KEY}


def test_telemetry_is_off_unless_asked_for():
    assert config.settings(parsed(cluster()).spec)["telemetry_disabled"] is True
    assert (
        config.settings(parsed(cluster(config={"telemetry_disabled": False})).spec)["telemetry_disabled"]
        is False
    )


@pytest.mark.parametrize(
    ("fixed", "ids"),
    [
        (True, {"runAsUser": 1000, "runAsGroup": 2000, "fsGroup": 3000}),
        (False, {}),
    ],
)
def test_the_pods_ids_can_be_left_to_the_platform(fixed, ids):
    pod = pods.template(parsed(cluster()), 1, None, None, fixed_user_ids=fixed)["spec"]
    both = pod["securityContext"] | pod["containers"][0]["securityContext"]
    assert {name: both[name] for name in ("runAsUser", "runAsGroup", "fsGroup") if name in both} == ids
    assert both["runAsNonRoot"]


def test_a_version_that_started_is_remembered_when_its_pod_is_gone():
    crashing = Pod("pod", 0, version=(1, 18, 3), ready=False)
    noted = claim(**dict(storage.next_state(claim(version="v1.17.1", distributed=True), crashing, True)))
    spec, hold = decide([storage.volume(noted, None, None, None)], "1.18.3", version="1.17.1")
    assert (spec.version, hold.reason) == ("v1.18.3", "DowngradeHeld")
    taken_back = storage.next_state(noted, Pod("pod", 0, version=(1, 17, 1)), True)
    assert taken_back == VolumeState(version="v1.17.1", distributed=True, changes=1)


@pytest.mark.parametrize(("enabled", "reason"), [(True, "PeerLinkHeld"), (False, "ModeChangeHeld")])
@pytest.mark.parametrize("p2p", [{"port": 7000}, {"enableTls": True}])
def test_the_peer_link_stays_as_the_volumes_have_it(enabled, reason, p2p):
    before = parsed(cluster()).spec
    pod = Pod("pod", 0, version=(1, 19, 0), transport=pods.transport(before))
    stored = storage.next_state(claim(), pod, True).model_dump_json(exclude_defaults=True)
    found = [storage.volume(claim(**dict(VolumeState.model_validate_json(stored))), None, None, None)]
    assert decide(found).hold is None
    spec, hold = decide(found, cluster={"enabled": enabled, "p2p": p2p})
    assert (pods.transport(spec), hold.reason) == (pods.transport(before), reason)


@pytest.mark.parametrize(
    ("rule", "opens"),
    [
        ({}, True),
        ({"from": [{"podSelector": {}}]}, True),
        ({"ports": [{"port": "p2p"}]}, True),
        ({"ports": [{"port": 6000, "endPort": 7000}]}, True),
        ({"ports": [{"port": 6333}, {"port": "grpc"}, {"protocol": "UDP"}]}, False),
        ({"from": [{"podSelector": {"matchLabels": {"app.kubernetes.io/instance": "qdrant-db"}}}]}, False),
    ],
)
def test_which_rules_open_the_peer_port(rule, opens):
    assert network.opens_peer_port(rule, parsed(cluster())) is opens
