"""The decisions that keep data: default volumes, flushing, restarts that would lose streams, and growth."""

import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from sutler.kube.resource import Key
from sutler.nats import labels
from sutler.nats.cluster import names
from sutler.nats.cluster.plan import plan_rollout
from sutler.nats.cluster.render.inputs import Leaves, Remote, Trust
from sutler.nats.cluster.rollout import defaults
from sutler.nats.cluster.rollout.changes import Need
from sutler.nats.cluster.servers import volumes
from sutler.nats.cluster.servers.server import resize_needs_restart
from sutler.runtime.controls import ACCEPT_LOSS
from sutler.workloads.pods import Pod, summarize_pod
from tests.nats.cluster.rig import AUTH, volume
from tests.nats.cluster.world import World

GI, MI = 2**30, 2**20
HELD, EPHEMERAL = "RestartWouldLoseData", {"ephemeral": True}
EARLIER_LIMIT, LIMIT = GI * 95 // 100, GI * 90 // 100 - 128 * MI


def own_volume(name="data", **source):
    mounts = [] if name == "data" else [{"name": name, "mountPath": "/data/jetstream"}]
    pod = {"containers": [{"name": "nats", "volumeMounts": mounts}], "volumes": [{"name": name} | source]}
    return {"jetstream": {}, "podTemplate": {"spec": pod}}


def size(world):
    claim = world.target().claim_template("nats-0")
    return claim and claim["spec"]["resources"]["requests"]["storage"]


def store(world):
    config = world.target().shared_config["jetstream"]
    return config.get("sync_interval"), config.get("max_file_store")


def risk(world):
    found = defaults.risk(world.snapshot)
    return found and found.reason


def accept(world):
    world.annotations[ACCEPT_LOSS] = re.search(
        r"data-loss: (\w+)", plan_rollout(world.snapshot).hold.message
    )[1]


@pytest.mark.parametrize(
    ("spec", "claim", "interval", "reason"),
    [
        ({"jetstream": {}}, "10Gi", "always", None),
        ({"jetstream": {"syncInterval": "10s"}}, "10Gi", "10s", None),
        ({"jetstream": {"syncInterval": "2d"}}, "10Gi", "48h0m0s", None),
        ({"jetstream": {"limits": {"maxFileStore": "90Gi"}}}, "101Gi", "always", None),
        ({"jetstream": EPHEMERAL}, None, None, None),
        (own_volume(hostPath={"path": "/mnt"}), None, "always", None),
        (own_volume("fast", hostPath={"path": "/mnt"}), None, "always", None),
        (own_volume(emptyDir={"sizeLimit": "1Gi"}), None, None, "NoVolumes"),
    ],
)
def test_what_a_new_cluster_gets(spec, claim, interval, reason):
    world = World(**spec)
    assert (size(world), store(world)[0], risk(world), world.next) == (claim, interval, reason, None)


def test_a_cluster_that_began_without_volumes_stays_as_it_is_and_says_so():
    world = World(released=True, jetstream={}).stream("ONE", 0)
    assert (size(world), world.next, risk(world)) == (None, None, "NoVolumes")
    assert {each.need for each in world.snapshot.changes.values()} == {Need.NOTHING}
    assert (world.edit(jetstream=EPHEMERAL).next, risk(world)) == (None, None)
    assert size(world.edit(jetstream={}, replicas=5)) is None
    assert world.edit(jetstream=volume(), replicas=3).next == "RECORD nats-2 Evacuating"
    world.start("nats-2")
    assert size(world.edit(jetstream={})) is None  # a revert


def test_an_omitted_template_takes_no_volume_away():
    world = World(jetstream=volume("3Gi", storageClassName="fast")).bind("4Gi").edit(jetstream={})
    assert (size(world), world.next) == ("4Gi", None)
    world.edit(jetstream=EPHEMERAL).start("nats-2")
    assert size(world.edit(jetstream={})) == "4Gi"
    assert size(World(jetstream=EPHEMERAL).edit(jetstream={})) == "10Gi"


def test_released_servers_begin_to_flush_by_one_rolling_restart():
    world = World(released=True).stream("FILES", 0).stream("CACHE", 0, 1, 2, memory=True)
    for name in ("nats-2", "nats-0", "nats-1"):
        assert (world.next, store(world)) == (f"RESTART {name}", ("always", LIMIT))
        world.start(name)
    assert (world.next, risk(world)) == (None, None)


@pytest.mark.parametrize(
    "obstacle",
    [
        lambda world: world.stream("CACHE", 1, memory=True),
        lambda world: world.edit(rollout={"paused": True}),
        lambda world: world.stop("nats-0"),
        lambda world: world.silent.update(world.servers),
        lambda world: world.inputs.update(trust_may_change=True),
    ],
)
def test_flushing_waits_for_a_safe_restart_and_reloads_go_on(obstacle):
    world = World(released=True)
    obstacle(world)
    assert (world.next, store(world), risk(world)) == (None, (None, EARLIER_LIMIT), "SyncPending")
    assert world.edit(maxPayload="2Mi").snapshot.changes["nats-1"].need is Need.RELOAD


def test_servers_that_are_asked_to_go_on_as_they_do_are_not_restarted():
    world = World(released=True).edit(jetstream=volume() | {"syncInterval": "2m"})
    assert {each.need for each in world.snapshot.changes.values()} == {Need.NOTHING}
    assert risk(world) != "SyncPending"
    assert store(world.edit(version="2.15.0"))[0] == "2m"


def test_turning_jetstream_on_gives_volumes():
    assert size(World(jetstream=None).edit(jetstream={})) == "10Gi"


def test_the_lower_limit_rides_on_a_restart_if_what_is_stored_fits():
    world = World(released=True, jetstream=volume() | {"syncInterval": "2m"})
    assert (world.next, store(world), risk(world)) == (None, ("2m", EARLIER_LIMIT), "FileStoreTooLarge")
    assert store(world.edit(version="2.15.0")) == ("2m", LIMIT)
    world.reserved = LIMIT + 1
    assert store(world) == ("2m", EARLIER_LIMIT)
    assert store(World(released=True, replicas=1)) == ("always", EARLIER_LIMIT)  # its accounts may need it


@pytest.mark.parametrize(
    ("spec", "ordinals", "memory", "rolling", "all_at_once"),
    [
        ({}, [0], False, "RESTART nats-2", "RESTART nats-2 nats-0 nats-1"),
        ({}, [0], True, HELD, HELD),
        ({}, [0, 1], True, "RESTART nats-2", HELD),
        ({"jetstream": EPHEMERAL}, [0], False, HELD, HELD),
        ({"jetstream": EPHEMERAL}, [0, 1, 2], False, "RESTART nats-2", HELD),
        (own_volume(hostPath={"path": "/mnt"}), [0], False, "RESTART nats-2", "RESTART nats-2 nats-0 nats-1"),
        ({"replicas": 1}, [0], False, "RESTART nats-0", "RESTART nats-0"),
        ({"replicas": 1}, [0], True, HELD, HELD),
        ({"replicas": 1, "jetstream": EPHEMERAL}, [0], False, HELD, HELD),
    ],
)
def test_no_restart_destroys_an_only_copy(spec, ordinals, memory, rolling, all_at_once):
    world = World(**spec).stream("DATA", *ordinals, memory=memory).edit(version="2.15.0")
    assert world.next == rolling
    world.annotations[labels.RESTART_ALL] = "true"
    assert world.next == all_at_once


def test_a_forced_step_spares_the_last_current_copy():
    world = World().stream("CACHE", 0, 2, memory=True).edit(version="2.15.0")
    world.start("nats-2")
    world.behind.add("nats-2")
    assert world.next == "WAIT nats-0 Settled"
    world.annotations[labels.FORCE_STEP] = "nats-0"
    assert world.next == HELD


def test_the_owners_word_covers_one_edit():
    world = World().stream("CACHE", 0, memory=True).edit(version="2.15.0")
    accept(world)
    for name in ("nats-2", "nats-0", "nats-1"):
        assert world.next == f"RESTART {name}"
        world.start(name)
    assert world.edit(version="2.15.3").next == HELD


@pytest.mark.parametrize(
    ("jetstream", "pod", "expected"),
    [
        (volume(), {"ready": True}, HELD),
        (volume(), {"has_been_ready": True}, "RESTART nats-0"),
        (EPHEMERAL, {"has_been_ready": True}, HELD),
        (EPHEMERAL, {}, "RESTART nats-0"),
    ],
)
def test_a_silent_server_is_restarted_only_if_it_can_have_nothing_to_lose(jetstream, pod, expected):
    world = World(replicas=1, jetstream=jetstream).edit(version="2.15.0")
    world.stop("nats-0", **pod)
    assert world.next == expected


@pytest.mark.parametrize(("second", "expected"), [("00", False), ("01", False), ("40", True)])
def test_whether_an_unready_pod_has_been_ready(second, expected):
    ready = {"type": "Ready", "status": "False", "lastTransitionTime": f"2030-01-01T00:00:{second}Z"}
    status = {"startTime": "2030-01-01T00:00:00Z", "conditions": [ready]}
    pod = summarize_pod({"metadata": {"name": "a", "uid": "a", "labels": {}}, "status": status})
    assert pod.has_been_ready is expected


@pytest.mark.parametrize(
    ("wanted", "grows"),
    [
        (volume("3Gi"), True),
        (volume("2048Mi"), False),
        (volume("1536Mi"), False),
        (volume("3Gi", storageClassName="fast"), False),
    ],
)
def test_a_claim_grows_if_nothing_but_its_size_rises(wanted, grows):
    server = World().bind("2Gi").servers["nats-0"]
    assert volumes.can_grow(server, wanted["volumeClaimTemplate"]["spec"]) is grows
    unbound = replace(server, claim=server.claim | {"status": {}})
    assert not volumes.can_grow(unbound, wanted["volumeClaimTemplate"]["spec"])


def test_a_server_whose_short_image_name_is_refused_gets_the_full_one_at_once():
    world = World()
    world.stop("nats-0", waiting_reason="ImageInspectError")
    assert world.next is None
    world.servers["nats-0"].stateful_set["spec"]["template"]["spec"]["containers"][0]["image"] = "nats:2.15.3"
    assert world.next == "RESTART nats-0"


@pytest.mark.parametrize(
    ("spec", "memory", "consumer", "expected"),
    [
        ({}, False, {"durable_name": "C"}, "RESTART nats-2"),
        ({}, False, {"durable_name": "C", "mem_storage": True}, HELD),
        ({}, False, {"mem_storage": True}, "RESTART nats-2"),
        ({}, True, {"durable_name": "C"}, HELD),
        ({"jetstream": EPHEMERAL}, False, {"durable_name": "C"}, HELD),
    ],
)
def test_no_restart_loses_the_position_of_a_durable_consumer(spec, memory, consumer, expected):
    world = World(**spec).stream("DATA", 0, 1, 2, memory=memory).edit(version="2.15.0")
    world.consumers["DATA"] = consumer
    assert world.next == expected


@pytest.mark.parametrize(("memory", "need"), [(True, Need.RELOAD), (False, Need.RESTART)])
def test_without_system_credentials_a_reload_replaces_a_restart_that_would_lose_data(memory, need):
    world = World(auth=None).stream("DATA", 0, memory=memory).edit(maxPayload="2Mi")
    assert {each.need for each in world.snapshot.changes.values()} == {need}


@pytest.mark.parametrize("change", [{}, {"rollout": {"paused": True}}])
def test_neither_a_hold_nor_a_pause_keeps_a_leaf_connected_without_its_grant(change):
    world, hub = World(auth=AUTH | {"resolver": "Cache"}).stream("CACHE", 0, memory=True), Key("other", "hub")
    world.inputs = {"leaves": Leaves((Remote(hub, ("nats://hub:7422",), creds="creds"),))}
    for name in world.names:
        world.start(name)
    world.inputs = {"leaves": Leaves()}
    assert world.edit(**change).next == HELD
    world.inputs = {"leaves": Leaves(refused={hub: "no grant"})}
    assert world.next == HELD  # while no server is connected to the hub
    world.links = 1
    for name in ("nats-2", "nats-0", "nats-1"):
        assert world.next == f"RESTART {name}"
        world.start(name)


@pytest.mark.parametrize("auth", [AUTH, None])
@pytest.mark.parametrize("jetstream", [EPHEMERAL, volume(storageClassName="fast")])
def test_a_cluster_whose_claims_never_bound_can_be_corrected(auth, jetstream):
    world = World(auth=auth, jetstream={}).unbound()
    assert "no default storage class" in world.snapshot.gate().message
    world.edit(jetstream=jetstream)
    for name in ("nats-2", "nats-1", "nats-0"):
        assert world.next == f"RECORD {name} Deleting"
        assert world.removing(name, "Deleting").next == f"DELETE {name}"
        world.removing(name, "Rejoining").start(name)


def test_a_surplus_server_leaves_the_meta_group_even_if_its_claim_is_unbound():
    world = World(replicas=4).edit(replicas=3, jetstream=volume(storageClassName="fast"))
    world.stop("nats-3")
    claim = {"metadata": {}, "status": {"phase": "Pending"}} | volume()["volumeClaimTemplate"]
    world.servers["nats-3"] = replace(world.servers["nats-3"], claim=claim)
    assert world.next == "WAIT nats-3 Evacuated"
    world.annotations[labels.FORCE_STEP] = "nats-3"
    assert world.next == "REMOVE_PEER nats-3 Removed"


@pytest.mark.parametrize("source", [{"volumeName": "old"}, {"dataSource": {"name": "snapshot"}}])
def test_a_claim_that_is_being_restored_is_not_taken_for_empty(source):
    world = World().unbound(**source).edit(jetstream=EPHEMERAL)
    assert world.next == "WAIT nats-2 Settled"


@pytest.mark.parametrize(("noted", "limit"), [({}, EARLIER_LIMIT), ({names.FILE_LIMIT: str(LIMIT)}, LIMIT)])
def test_a_cluster_on_earlier_claims_keeps_their_limit(noted, limit):
    world = World().bind("1Gi")
    for name, server in world.servers.items():
        claim = server.claim | {"metadata": {"annotations": noted}}
        world.servers[name] = replace(server, stateful_set=None, current=None, pod=None, claim=claim)
        world.silent.add(name)
    assert store(world) == ("always", limit)


def test_a_higher_limit_grows_a_default_volume_and_is_reported_until_it_fits():
    world = World(jetstream={}).bind("10Gi").edit(jetstream={"limits": {"maxFileStore": "90Gi"}})
    assert size(world) == "101Gi"
    assert risk(world.bind("101Gi", "10Gi")) == "FileStoreTooLarge"
    assert risk(world.bind("101Gi")) is None
    assert risk(World(jetstream=volume() | {"limits": {"maxFileStore": "1Gi"}})) == "FileStoreTooLarge"


@pytest.mark.parametrize(("links", "expected"), [(0, "RESTART nats-0"), (1, None)])
def test_a_released_leaf_restarts_for_the_public_authorities_if_it_cannot_connect(links, expected):
    world = World(replicas=1, jetstream=None, auth=None)
    world.links = links
    world.inputs = {"leaves": Leaves((Remote(Key("ns", "hub"), ("tls://hub:7422",), tls=True),))}
    world.start("nats-0")
    assert world.next is None
    world.servers["nats-0"].stateful_set["spec"]["template"]["spec"]["containers"][0]["env"] = []
    assert world.next == expected


@pytest.mark.parametrize(
    ("pod_minute", "minute", "expected"), [(0, 12, None), (0, 16, "RESTART nats-0"), (17, 30, None)]
)
def test_a_file_system_that_grows_only_offline_gets_one_restart(pod_minute, minute, expected):
    pending = {"type": "FileSystemResizePending", "lastTransitionTime": "2030-01-01T00:10:00Z"}
    pod = Pod("nats-0-0", created=f"2030-01-01T00:{pod_minute:02}:00Z")
    due = resize_needs_restart(
        {"status": {"conditions": [pending]}}, pod, datetime(2030, 1, 1, 0, minute, tzinfo=UTC)
    )
    world = World()
    world.servers["nats-0"] = replace(world.servers["nats-0"], resize_needs_restart=due)
    assert world.next == expected


@pytest.mark.parametrize("inputs", [{}, {"trust": Trust("signed again", "SYS", "system")}])
@pytest.mark.parametrize(
    ("name", "value", "forced"),
    [(labels.RESTART_ALL, "true", "nats-2 nats-0 nats-1"), (labels.FORCE_STEP, "nats-1", "nats-1")],
)
def test_a_request_from_before_the_upgrade_does_not_force_its_restart(inputs, name, value, forced):
    world = World(released=True)
    world.inputs, world.annotations[name] = inputs, value
    assert (world.next, store(world)) == ("RESTART nats-2", ("always", LIMIT))
    world.annotations[name] = f"{value}@2"
    assert world.next == f"RESTART {forced}"
