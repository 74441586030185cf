"""Evacuation on real clusters, with the rights of the preset jetstream-controller and no others."""

from datetime import UTC, datetime, timedelta

import pytest
from nats.js.api import ObjectMeta, ObjectMetaOptions

from sutler.sandbox import programs
from sutler.sandbox.client import ApiError
from sutler.sandbox.operator import Operator
from tests.nats.jetstream.rig import KEY_VALUE, OBJECT_STORE, STREAM, conditions, connection
from tests.nats.placement.traffic import Traffic
from tests.nats.placement.world import (
    EVACUATION,
    SMALL_DISK,
    World,
    example,
    members,
    numbered,
    reasons,
    status_of,
)
from tests.support import eventually

NAME = "retire-east"


@pytest.fixture(scope="module")
def module_world(module_nats_servers):
    return World(module_nats_servers, programs.NATS_VERSION, west=3)


def evacuate(kube, reference, name=NAME, source="east", tags=("west",)):
    obj = example("evacuation", connectionRef=reference, to={"serverTags": list(tags)})
    obj["metadata"]["name"], obj["spec"]["from"] = name, {"cluster": source}
    kube.apply(obj)


def evacuated(kube):
    obj = kube.wait(EVACUATION, NAME, reason="Evacuated", timeout=120)
    assert conditions(obj)["Progressing"] == ("False", "Evacuated")
    assert (obj["status"]["inFlight"], obj["status"]["remaining"]) == (0, 0)
    assert not {"requested", "pinned", "refused"} & set(obj["status"])
    return obj["status"]


def clusters(tenant):
    """The clusters that hold a copy of each stream."""
    return {name: {server[:4] for server in members(group)} for name, group in tenant.groups().items()}


def position(tenant, stream, consumer):
    info = tenant.info(stream, consumer)
    return info["ack_floor"]["stream_seq"], info["delivered"]["stream_seq"], info["num_ack_pending"]


@pytest.mark.parametrize(
    "version", [pytest.param(programs.NATS_VERSIONS[0], marks=pytest.mark.slow), programs.NATS_VERSION]
)
def test_a_cluster_is_retired_under_load_and_nothing_is_lost(kube, operator, nats_servers, version):
    world = World(nats_servers, version, west=3)
    a, closed = world.tenant(kube, "a"), world.tenant(kube, "closed")
    a.synced(STREAM, "orders", replicas=3)
    a.synced(KEY_VALUE, "carts", replicas=3)
    closed.synced(OBJECT_STORE, "photos")
    a.make(["single"], replicas=1)
    closed.make(["parked"], placement={"cluster": "east"})
    closed.put_consumer("parked", "slow", ack_wait=3600 * 10**9)
    closed.publish("parked", 9)
    photo = bytes(range(256)) * 200

    async def use_buckets(client):
        await (await client.jetstream().key_value("carts")).put("ada", b"3 pears")

    async def read_some(client):
        js = client.jetstream()
        for message in (await (await js.pull_subscribe_bind("slow", "parked")).fetch(6))[:4]:
            await message.ack_sync(timeout=10)
        options = ObjectMeta(options=ObjectMetaOptions(max_chunk_size=8192))
        await (await js.object_store("photos")).put("cat", photo, options)

    a.run(use_buckets)
    closed.run(read_some)
    eventually(lambda: position(closed, "parked", "slow") == (4, 6, 2))
    assert set().union(*clusters(a).values(), *clusters(closed).values()) == {"east"}
    before, traffic = world.moves_begun(), Traffic(a, ["orders", "single"])

    with traffic.flowing():
        evacuate(kube, world.system(kube))
        status = evacuated(kube)

    assert [server.monitor("jsz")[count] for server in world.east for count in ("streams", "consumers")] == [
        0
    ] * 6
    names = ["orders", "KV_carts", "single", "OBJ_photos", "parked"]
    assert clusters(a) | clusters(closed) == {name: {"west"} for name in names}
    assert world.moves_begun() - before == dict.fromkeys(names, 1)
    assert (status["moved"], status["stalePlacement"]) == (5, [{"account": closed.key, "name": "parked"}])

    async def cart(client):
        return (await (await client.jetstream().key_value("carts")).get("ada")).value

    async def cat(client):
        return (await (await client.jetstream().object_store("photos")).get("cat")).data

    traffic.assert_nothing_lost()
    assert (a.run(cart), closed.run(cat)) == (b"3 pears", photo)
    assert position(closed, "parked", "slow") == (4, 6, 2)
    for kind, name in (STREAM, "orders"), (KEY_VALUE, "carts"), (OBJECT_STORE, "photos"):
        assert conditions(a.reconcile(kind, name))["Synced"] == ("True", "MatchesSpec")
    assert {"MoveStarted", "MoveDone"} <= reasons(kube, EVACUATION, NAME)

    # The last steps of the manual.
    a, closed = world.tenant(kube, "a", "west"), world.tenant(kube, "closed", "west")
    kube.delete(EVACUATION, NAME)
    creds = world.west.directory / "system.creds"
    creds.write_text(world.trust.creds("system"))
    for server in world.east:
        server.stop()
        command = "--creds", str(creds), "server", "cluster", "peer-remove", "--force", server.name
        eventually(lambda command=command: a.cli(*command) is not None)
    eventually(lambda: world.west[0].monitor("jsz")["meta_cluster"]["cluster_size"] == 3)
    a.make(["new"])
    assert clusters(a) | clusters(closed) == {name: {"west"} for name in (*names, "new")}


def test_a_finished_evacuation_stays_at_work_and_an_opposing_one_waits(kube, world, operator):
    a, system = world.tenant(kube, "a"), world.system(kube)
    a.make(["parked"], replicas=1, placement={"cluster": "east"})
    evacuate(kube, system)
    assert evacuated(kube)["stalePlacement"] == [{"account": a.key, "name": "parked"}]
    labels = f'{{kind="{EVACUATION}",name="{NAME}",namespace="{kube.namespace}"}}'
    assert f"sutler_evacuation_remaining{labels} 0.0" in operator.metrics()
    assert f"sutler_evacuation_stale_placements{labels} 1.0" in operator.metrics()

    a.update("parked", placement=None)
    a.make(["late"], replicas=1)
    a.reconcile(EVACUATION, NAME)
    status = evacuated(kube)
    assert status["moved"] == 2 and "stalePlacement" not in status

    evacuate(kube, system, "return", source="west", tags=["east"])
    kube.wait(EVACUATION, "return", status=False, reason="OpposingEvacuation", message=NAME)
    assert clusters(a) == {"parked": {"west"}, "late": {"west"}}
    kube.delete(EVACUATION, NAME)
    kube.wait(EVACUATION, "return", reason="Evacuated")
    assert clusters(a) == {"parked": {"east"}, "late": {"east"}}


def test_a_resource_that_names_a_cluster_is_left_to_follow_its_spec(kube, world):
    a, before = world.tenant(kube, "a"), world.moves_begun()
    pinned = [(KEY_VALUE, "carts"), (OBJECT_STORE, "photos"), (STREAM, "orders")]
    for kind, name in pinned:
        a.synced(kind, name, placement={"cluster": "east"})
    evacuate(kube, world.system(kube, "west"))
    obj = kube.wait(EVACUATION, NAME, status=False, reason="PinnedObjects", message="carts")
    assert obj["status"]["pinned"] == [{"kind": k, "namespace": kube.namespace, "name": n} for k, n in pinned]
    assert obj["status"]["remaining"] == 0 and conditions(obj)["Progressing"] == ("False", "NothingMovable")

    a.edit(KEY_VALUE, "carts", placement={"cluster": "west"})
    a.edit(OBJECT_STORE, "photos", placement=None)
    a.edit(STREAM, "orders", placement={"cluster": "west", "tags": ["nowhere"]})
    kube.wait(EVACUATION, NAME, status=False, reason="AwaitingOwners", message="orders")
    assert clusters(a)["orders"] == {"east"}

    a.edit(STREAM, "orders", placement={"tags": None})
    status = evacuated(kube)
    assert clusters(a) == {name: {"west"} for name in ("KV_carts", "OBJ_photos", "orders")}
    assert world.moves_begun() - before == {"OBJ_photos": 1} and status["moved"] == 1
    # A field that a spec omits keeps its value on the server.
    kube.wait(EVACUATION, NAME, message=f"set placement.cluster in {OBJECT_STORE} {kube.namespace}/photos")


@pytest.mark.slow
def test_no_move_is_made_twice_through_a_crash_and_a_new_leader(
    kube, world, operator, operator_args, plane, processes
):
    a, names, before = world.tenant(kube, "a"), numbered("S", 16), world.moves_begun()
    a.make(names, replicas=1)
    elected = [*operator_args, "--leader-elect"]
    standby = Operator(plane, processes, elected, name="operator-standby")

    def begun():
        return (world.moves_begun() - before).total()

    evacuate(kube, world.system(kube))
    eventually(lambda: begun() >= 4)
    operator.kill()
    assert status_of(kube, EVACUATION, NAME)["inFlight"] == 4
    # These end unseen, and must still be counted.
    eventually(lambda: all(clusters(a)[name] == {"west"} for name in world.moves_begun() - before))
    operator.restart(*elected)
    eventually(lambda: begun() >= 8)
    operator.stop()
    assert status_of(kube, EVACUATION, NAME)["remaining"] > 0
    standby.start()
    assert evacuated(kube)["moved"] == 16
    assert world.moves_begun() - before == dict.fromkeys(names, 1)


def test_a_move_that_was_stored_and_never_asked_for_is_made_a_minute_later(kube, world, operator):
    a, before = world.tenant(kube, "a"), world.moves_begun()
    a.make(["old", "recent"], replicas=1)
    operator.kill()
    evacuate(kube, world.system(kube))
    requested = [
        {"account": a.key, "stream": name, "time": f"{datetime.now(UTC) + timedelta(minutes=shift):%FT%TZ}"}
        for name, shift in (("old", -1), ("recent", 5))
    ]
    kube.patch(EVACUATION, NAME, {"status": {"requested": requested}}, subresource="status")
    operator.start()
    eventually(lambda: status_of(kube, EVACUATION, NAME)["moved"] == 1)
    assert world.moves_begun() - before == {"old": 1}

    kube.delete("NatsConnection", "system-east")
    kube.wait(EVACUATION, NAME, status=False, reason="ConnectionNotFound")
    kube.delete(EVACUATION, NAME)
    eventually(lambda: "Orphaned" in reasons(kube, EVACUATION, NAME))


def test_streams_that_cannot_move_are_named_and_hold_up_no_other(kube, world):
    a = world.tenant(kube, "a", "west")
    a.make(numbered("big", 4), replicas=1, max_bytes=2 * SMALL_DISK)
    a.make(["small"], replicas=1)
    a.make(["tagged"], replicas=1, placement={"tags": ["west"]})
    a.make(["wide"], replicas=3)
    evacuate(kube, world.system(kube), source="west", tags=["EAST-2"])
    eventually(lambda: status_of(kube, EVACUATION, NAME)["moved"] == 1)
    obj = kube.wait(EVACUATION, NAME, status=False, reason="MoveRefused", message="5 more")
    assert conditions(obj)["Progressing"] == ("False", "NothingMovable")
    assert (obj["status"]["remaining"], obj["status"]["inFlight"]) == (6, 0)
    refused = {move["stream"]: move["message"] for move in obj["status"]["refused"]}
    assert list(refused) == numbered("big", 4) and "storage" in refused["big0"]
    assert "MoveRefused" in reasons(kube, EVACUATION, NAME)
    assert [name for name, found in clusters(a).items() if found != {"west"}] == ["small"]

    for name in numbered("big", 4):
        a.api(f"STREAM.DELETE.{name}")
    a.reconcile(EVACUATION, NAME)
    kube.wait(EVACUATION, NAME, status=False, message="carry the tags west, EAST-2, and 0 do")
    a.update("tagged", placement=None)
    a.reconcile(EVACUATION, NAME)
    kube.wait(EVACUATION, NAME, status=False, message="stream wide in account")


def test_nothing_moves_or_counts_as_done_while_a_server_is_down(kube, world):
    a, before = world.tenant(kube, "a"), world.moves_begun()
    a.make(["hidden"], replicas=1, on="east-2")
    world.east[2].stop()
    evacuate(kube, world.system(kube))
    obj = kube.wait(EVACUATION, NAME, status=False, reason="ServersDown", message="east-2")
    assert conditions(obj)["Progressing"] == ("False", "ServersDown")
    assert world.moves_begun() == before
    world.heal()
    assert evacuated(kube)["moved"] == 1


def test_bad_input_is_named_and_moves_nothing(kube, world, nats_servers):
    a, system, before = world.tenant(kube, "a"), world.system(kube), world.moves_begun()
    a.make(["S"], replicas=1)
    kube.apply(connection(nats_servers().url, name="alone"))
    cases = [
        (system, "east", ["SSD"], "TargetTagsInSource", "east-0"),
        (system, "east", ["!west"], "TargetTagsInSource", "east-0"),
        (system, "east", ["north"], "NoTargetServers", "north"),
        (system, "east", ["west-0", "west-1"], "NoTargetServers", "west-0, west-1"),
        (system, "East", ["west"], "UnknownCluster", "east, west"),
        (a.reference, "east", ["west"], "NotSystemAccount", "jetstream-controller"),
        ({"name": "alone"}, "east", ["west"], "NotSystemAccount", "jetstream-controller"),
        ({"name": "nowhere"}, "east", ["west"], "ConnectionNotFound", "nowhere"),
        ({"name": "x", "namespace": "default"}, "east", ["west"], "ReferenceNotPermitted", "Grant"),
    ]
    for number, (reference, source, tags, _, _) in enumerate(cases):
        evacuate(kube, reference, f"bad{number}", source, tags)
    for number, (*_, reason, message) in enumerate(cases):
        obj = kube.wait(EVACUATION, f"bad{number}", status=False, reason=reason, message=message)
        assert conditions(obj)["Progressing"] == ("False", reason)
    eventually(lambda: "EvacuationRefused" in reasons(kube, EVACUATION, "bad0"))

    edits = {"connectionRef": {"name": "a"}, "from": {"cluster": "west"}, "to": {"serverTags": ["west"]}}
    for field, value in edits.items():
        with pytest.raises(ApiError, match="cannot be changed"):
            kube.patch(EVACUATION, "bad0", {"spec": {field: value}})
    for number in range(len(cases)):
        kube.delete(EVACUATION, f"bad{number}")
    assert world.moves_begun() == before and clusters(a) == {"S": {"east"}}
