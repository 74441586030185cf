"""Moves that are caught halfway, on servers that copy a few bytes at a time."""

import pytest

from tests.nats.jetstream.rig import STREAM, conditions
from tests.nats.placement.world import EVACUATION, World, example, members, numbered, reasons
from tests.support import eventually

NAME = "retire-east"


@pytest.fixture(scope="module")
def module_world(module_nats_servers):
    return World(module_nats_servers, "2.15.3", west=3, max_outstanding_catchup=1024)


def fill(tenant, stream, count):
    async def publish(client):
        for _ in range(count - 1):
            await client.publish(stream, b"x" * 1024)
        await client.request(stream, b"", 60)

    tenant.run(publish)


def test_status_follows_a_transfer(kube, world):
    a = world.tenant(kube, "a")
    a.synced(STREAM, "orders", replicas=2, placement={"cluster": "east"})
    a.put_consumer("orders", "reader")
    a.put_consumer("orders", "auditor")
    fill(a, "orders", 1000)

    a.edit(STREAM, "orders", placement={"cluster": "west"})
    moving = kube.wait(STREAM, "orders", "Synced", False, reason="Moving", message="from east to west")
    transfer = moving["status"]["transfer"]
    assert conditions(moving)["Ready"] == ("True", "Synced")
    assert (transfer["from"], transfer["to"]) == ("east", "west") and transfer["started"]
    assert transfer["consumers"] == {"moved": 0, "total": 2}
    assert not all(replica["current"] for replica in transfer["replicas"])

    assert "transfer" not in kube.wait(STREAM, "orders", "Synced", timeout=120)["status"]
    info = a.info("orders")
    assert [replica["name"] for replica in transfer["replicas"]] == sorted(members(info["cluster"]))
    assert (info["cluster"]["name"], info["state"]["messages"]) == ("west", 1000)
    assert a.info("orders", "reader")["cluster"]["name"] == "west"


def test_four_moves_run_at_once_and_deletion_cancels_them(kube, world, operator):
    a, names = world.tenant(kube, "a"), numbered("S", 6)
    a.make(names, replicas=1)
    for name in names[:4]:
        fill(a, name, 15_000)
    before = world.moves_begun()
    kube.apply(example("evacuation", connectionRef=world.system(kube), to={"serverTags": ["west-0"]}))
    eventually(lambda: (world.moves_begun() - before).total() == 4)

    operator.kill()
    operator.start()
    a.reconcile(EVACUATION, NAME)
    status = kube.wait(EVACUATION, NAME, "Progressing", reason="Moving")["status"]
    assert (status["inFlight"], status["remaining"], status["moved"]) == (4, 6, 0)
    assert [move["stream"] for move in status["requested"]] == names[:4]

    kube.delete(EVACUATION, NAME)
    eventually(lambda: all(members(group) <= {s.name for s in world.east} for group in a.groups().values()))
    assert not any("desired" in group and group["desired"]["name"] == "west" for group in a.groups().values())
    assert world.moves_begun() - before == dict.fromkeys(names[:4], 1)
    assert [a.info(name)["state"]["messages"] for name in names[:4]] == [15_000] * 4
    eventually(lambda: "MoveCancelled" in reasons(kube, EVACUATION, NAME))
