"""Verdicts, guards, rollout steps and previews: state in, decision out."""

from dataclasses import replace

import pytest

from sutler.nats import labels
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import preview
from sutler.nats.cluster.render.inputs import Trust
from sutler.nats.cluster.rollout.changes import Need
from sutler.nats.cluster.servers.server import current_config
from tests.nats.cluster.rig import AUTH, manifest, volume
from tests.nats.cluster.world import World

NO_CREDS = {"trustRef": AUTH["trustRef"]}
GATEWAY = {"discovery": "Gossip", "remotes": [{"name": "west", "url": "tls://west.example:7222"}]}


def limited(size):
    return volume() | {"limits": {"maxFileStore": size}}


@pytest.mark.parametrize(
    ("change", "need", "cause"),
    [
        ({"rollout": {"paused": True}}, Need.NOTHING, None),
        (
            {"jetstream": volume("1024Mi", volumeMode="Filesystem", accessModes=["ReadWriteOnce"])},
            Need.NOTHING,
            None,
        ),
        ({"serverTags": {"a": "b"}, "maxPayload": "2Mi", "replicas": 5}, Need.RELOAD, None),
        ({"jetstream": limited("2Gi")}, Need.RELOAD, None),
        ({"jetstream": limited("1Mi")}, Need.RESTART, "jetstream.max_file_store is restart-only"),
        ({"version": "2.15.0"}, Need.RESTART, "version 2.15.3 -> 2.15.0 is restart-only"),
        ({"exporter": {"enabled": False}}, Need.RESTART, "the StatefulSet spec is restart-only"),
        ({"auth": AUTH | {"resolver": "Cache"}}, Need.RESTART, "resolver.type is restart-only"),
        ({"auth": NO_CREDS, "maxPayload": "2Mi"}, Need.RESTART, "a reload needs auth.systemCredentials"),
        ({"jetstream": volume("2Gi")}, Need.REPLACE, None),
        ({"jetstream": volume(storageClassName="")}, Need.REPLACE, None),
        ({"jetstream": {}}, Need.NOTHING, None),
        ({"jetstream": {"ephemeral": True}}, Need.REPLACE, None),
    ],
)
def test_verdict(change, need, cause):
    verdict = World().edit(**change).snapshot.changes["nats-0"]
    assert verdict.need is need
    assert cause in (None, *verdict.causes)


def test_a_new_system_account_jwt_reloads_and_a_new_operator_jwt_restarts():
    world = World()
    for trust, need in (
        (Trust("operator", "SYS", "new"), Need.RELOAD),
        (Trust("new", "SYS", "system"), Need.RESTART),
    ):
        world.inputs = {"trust": trust}
        assert world.snapshot.changes["nats-0"].need is need


def test_a_server_with_a_cache_resolver_is_never_reloaded():
    world = World(auth=AUTH | {"resolver": "Cache"}).edit(serverTags={"a": "b"})
    assert world.next == "RESTART nats-2"


@pytest.mark.parametrize(("auth", "need"), [(AUTH, Need.RELOAD), (NO_CREDS, Need.RESTART)])
def test_a_server_that_started_on_earlier_files_is_brought_up_to_date(auth, need):
    world = World(auth=auth)
    earlier = world.running["nats-2"]
    world.edit(version="2.15.0").start("nats-2")
    world.running["nats-2"] = earlier
    assert world.snapshot.changes["nats-2"].need is need


def test_a_claim_expanded_in_place_is_not_replaced():
    world = World().edit(jetstream=volume("2Gi")).bind("2Gi")
    assert world.snapshot.changes["nats-0"].need is Need.RELOAD


def test_a_restart_cut_short_after_its_config_is_still_owed():
    world = World().edit(jetstream=limited("1Mi"))
    written = current_config(world.target().config_map("nats-0", {labels.CONFIG_APPLY: "Restart"}))
    world.servers["nats-0"] = replace(world.servers["nats-0"], current=written)
    assert world.snapshot.changes["nats-0"].need is Need.RESTART


def test_restarts_go_from_the_highest_with_the_meta_leader_last():
    world = World().edit(version="2.15.0")
    for name in ("nats-2", "nats-0", "nats-1"):
        assert world.next == f"RESTART {name}"
        world.start(name)
    assert world.next is None


@pytest.mark.parametrize(
    "disturb",
    [
        lambda world: world.stop("nats-2"),
        lambda world: world.behind.add("nats-2"),
        lambda world: world.outside.add("nats-2"),
        lambda world: world.complaints.update({"nats-2": "stream is not current"}),
        lambda world: world.stream("SHORT", 0, 1, replicas=3),
    ],
)
def test_the_gate_waits_for_the_last_server_to_catch_up(disturb):
    world = World().edit(version="2.15.0")
    world.start("nats-2")
    disturb(world)
    assert world.next == "WAIT nats-0 Settled"
    world.annotations[labels.FORCE_STEP] = "nats-1"
    assert world.next == "RESTART nats-1"


def test_a_bad_spec_does_not_spread_to_a_server_that_is_down_by_chance():
    world = World().edit(image={"repository": "bad"})
    world.start("nats-2")
    world.stop("nats-2")
    world.stop("nats-0")
    assert world.next == "WAIT nats-0 Settled"
    assert world.edit(image=None).next == "RESTART nats-2"


def test_a_removal_step_by_step():
    world = World(replicas=5).stream("ONE", 4).edit(replicas=3)
    world.leader = "nats-4"
    assert world.next == "RECORD nats-4 Evacuating"
    world.edit(rollout={"paused": True})
    assert world.removing("nats-4", "Evacuating").next == "EVACUATE nats-4 Evacuated"
    assert world.stream("ONE", 0).next == "STEP_DOWN nats-4"
    world.leader = "nats-0"
    assert world.next == "REMOVE_PEER nats-4 Removed"
    assert world.removing("nats-4", "Removed").next == "REMOVE_PEER nats-4"
    world.outside.add("nats-4")
    assert world.next == "RECORD nats-4 Deleting"
    assert world.removing("nats-4", "Deleting").next == "DELETE nats-4"


def test_a_scale_down_that_is_reverted_in_time_is_called_off():
    assert World(replicas=5).removing("nats-4", "Evacuating").next == "RECORD nats-4"
    assert World().removing("nats-2", "Evacuating", requested=True).next == "REMOVE_PEER nats-2 Removed"


def test_a_server_whose_streams_have_nowhere_to_go_is_removed_without_an_evacuation():
    world = World().stream("WIDE", 0, 1, 2).removing("nats-2", "Evacuating", requested=True)
    assert world.next == "REMOVE_PEER nats-2 Removed"


def test_an_only_copy_beside_a_stream_on_every_server_takes_a_spare():
    world = World().stream("WIDE", 0, 1, 2).stream("ONE", 2).removing("nats-2", "Requested", requested=True)
    assert world.edit(rollout={"paused": True}).next == "PAUSE nats-2"
    assert world.edit(rollout=None).next == "ADD_SPARE nats-2"
    world.spare = "nats-3"
    assert world.next == "WAIT nats-2 Settled"
    assert world.removing("nats-2", "Evacuating", requested=True).next == "WAIT nats-2 Evacuated"
    for name in world.names:
        world.start(name)
    world.outside.add("nats-3")
    assert world.next == "WAIT nats-2 Evacuated"
    world.outside.clear()
    assert world.next == "EVACUATE nats-2 Evacuated"
    world.stream("WIDE", 0, 1, 3).stream("ONE", 3)
    assert world.removing("nats-2", "Rejoining").next == "RECORD nats-2"
    world.removals.clear()
    assert world.next == "RELEASE_SPARE nats-3"
    world.spare = None
    assert world.next == "RECORD nats-3 Evacuating"


def test_one_spare_serves_every_replacement_of_a_new_volume():
    world = World().stream("WIDE", 0, 1, 2).stream("ONE", 0).edit(jetstream=volume("2Gi"))
    assert world.next == "ADD_SPARE nats-0"
    world.spare = "nats-3"
    for done, following in (("nats-3", "nats-2"), ("nats-2", "nats-0"), ("nats-0", "nats-1")):
        world.start(done)
        assert world.next == f"RECORD {following} Evacuating"
    world.start("nats-1")
    assert world.next == "RELEASE_SPARE nats-3"


def test_a_revert_mends_a_replacement_whose_volume_never_came():
    world = World().stream("DATA", 0, 1, replicas=3).edit(jetstream=volume(storageClassName="absent"))
    world.start("nats-2")
    world.stop("nats-2")
    world.outside.add("nats-2")
    assert world.removing("nats-2", "Rejoining").next == "WAIT nats-0 Settled"
    assert world.edit(jetstream=volume()).next == "RECORD nats-2 Deleting"


def test_a_silent_member_is_given_up_only_on_request():
    world = World().removing("nats-2", "Requested", requested=True)
    world.stop("nats-2")
    assert world.next == "WAIT nats-2 Evacuated"
    world.annotations[labels.FORCE_STEP] = "nats-2"
    assert world.next == "REMOVE_PEER nats-2 Removed"


def test_servers_that_never_started_are_dropped_when_a_scale_up_is_reverted():
    world = World(replicas=5).edit(replicas=3)
    for name in ("nats-3", "nats-4"):
        world.stop(name)
        world.outside.add(name)
    assert world.next == "RECORD nats-4 Deleting"


def test_2_14_keeps_a_server_with_an_only_copy_but_goes_on_to_upgrade():
    world = World(replicas=5, version="2.14.10").stream("ONE", 4).edit(replicas=3)
    assert world.next == "ScaleDownBlocked"
    assert world.edit(version="2.15.3").next == "RESTART nats-4"
    assert world.edit(version="2.14.10").stream("ONE", 4, 0, 1).next == "RECORD nats-4 Evacuating"
    assert world.removing("nats-4", "Evacuating").next == "REMOVE_PEER nats-4 Removed"


@pytest.mark.parametrize(
    ("start", "change", "with_streams", "without"),
    [
        ({}, {"replicas": 2}, "ScaleDownBlocked", "RECORD nats-2 Evacuating"),
        ({}, {"auth": None}, "AuthChangeBlocked", "AuthChangeBlocked"),
        ({}, {"jetstream": None}, "JetStreamDataRemains", "RestartAllRequired"),
        ({}, {"gateway": GATEWAY}, "OwnMetaGroup", "OwnMetaGroup"),
        ({"auth": NO_CREDS}, {"jetstream": volume("2Gi")}, "ReplacementBlocked", "ReplacementBlocked"),
        ({"version": "2.14.10"}, {"version": "2.16.0"}, "VersionSkew", "VersionSkew"),
        ({"replicas": 1}, {"replicas": 3}, "ScaleUpBlocked", "RESTART nats-0"),
    ],
)
def test_guards(start, change, with_streams, without):
    world = World(**start).edit(**change)
    assert world.next == without
    world.annotations[labels.RESTART_ALL] = "true"
    assert world.stream("DATA", *range(len(world.servers))).next == with_streams


def test_consent_lifts_a_hold():
    world = World().edit(auth=None)
    world.annotations[labels.RESTART_ALL] = "true"
    assert world.next == "RESTART nats-2 nats-0 nats-1"
    world = World().edit(gateway=GATEWAY)
    world.annotations[labels.ALLOW_GATEWAY_CHANGE] = "true"
    assert world.next == "RESTART nats-2"


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"serverTags": {"a": "b"}}, "reload"),
        ({"version": "2.15.0"}, "restart: version 2.15.3 -> 2.15.0"),
        ({"replicas": 2}, "volumes are deleted; their streams move first"),
        ({"jetstream": volume("2Gi")}, "grows in place"),
        ({"jetstream": volume(storageClassName="fast")}, "replaced in turn"),
        ({"version": "2.15.0"}, "held while a server has the only copy of a memory stream"),
        ({"auth": None}, "held while any stream exists"),
        ({"podTemplate": {"spec": {"volumes": 1}}}, "cannot be merged"),
    ],
)
def test_preview(change, told):
    spec = {"auth": AUTH, "jetstream": volume()}
    before, after = (NatsCluster.model_validate(manifest(**each)) for each in (spec, spec | change))
    assert not list(preview.effects(before, before))
    assert any(told in effect.text for effect in preview.effects(before, after))
