"""Leaders, moves and outages, on three servers."""

import pytest

from tests.nats.jetstream.rig import CONSUMER, KEY_VALUE, STREAM, Account, accounts, conditions


@pytest.fixture(scope="module", params=["2.14.10", "2.15.3"])
def servers(request, module_nats_servers):
    tags = [["small"], ["large"], ["large"]]
    servers = module_nats_servers(3, version=request.param, tags=tags, config=accounts(8))
    yield servers
    servers.stop()


def members(account, stream):
    group = account.info(stream)["cluster"]
    return {group["leader"], *(peer["name"] for peer in group.get("replicas", ()))}


def test_preferred_steers_the_leader(account):
    for kind, stream, preferred in (
        (STREAM, "x", "nats-1"),
        (STREAM, "x", "nats-2"),
        (KEY_VALUE, "KV_x", "nats-0"),
    ):
        status = account.synced(kind, "x", replicas=3, placement={"preferred": preferred})["status"]
        assert account.info(stream)["cluster"]["leader"] == status["server"]["leader"] == preferred
        assert len(status["server"]["replicas"]) == 2

    account.edit(STREAM, "x", placement={"preferred": "nobody"})
    stream = account.kube.wait(STREAM, "x", "Synced", False, reason="PreferredLeaderUnavailable")
    assert conditions(stream)["Ready"] == ("True", "Synced")


def test_placement_and_replicas_change_together(account):
    account.synced(STREAM, "x", replicas=1, placement={"tags": ["small"]})
    account.publish("x", 3)
    for replicas, tag, expected in ((2, "large", {"nats-1", "nats-2"}), (1, "small", {"nats-0"})):
        account.synced(STREAM, "x", replicas=replicas, placement={"tags": [tag]})
        assert members(account, "x") == expected
        assert account.info("x")["state"]["messages"] == 3
    assert not [event for event in account.kube.events(STREAM, "x") if event["reason"] == "Terminal"]


def test_a_consumer_is_paused_and_replaced_but_never_lost_to_a_bad_spec(account):
    account.create("S", num_replicas=3)
    spec = {"stream": "S", "recreateOnImmutableChange": True}
    account.synced(CONSUMER, "c", **spec)
    account.synced(CONSUMER, "c", **spec, pauseUntil="2200-01-01T00:00:00Z")
    before = account.info("S", "c")
    assert before["paused"]
    account.apply(CONSUMER, "c", **spec, deliverPolicy="ByStartTime")
    account.terminal(CONSUMER, "c", "Rejected")
    assert account.info("S", "c")["created"] == before["created"]
    account.synced(CONSUMER, "c", **spec, deliverPolicy="New")
    assert account.config("S", "c")["deliver_policy"] == "new"


def test_too_few_servers_is_a_passing_refusal(kube, servers, operator):
    account = Account(kube, servers)
    servers[0].stop()
    account.apply(STREAM, "x", placement={"tags": ["small"]})
    assert "Terminal" not in conditions(kube.wait(STREAM, "x", status=False, reason="SyncFailed"))
    servers.start()
    account.synced(STREAM, "x")


def test_dropped_messages_are_counted_and_a_new_leader_is_no_loss(account):
    account.synced(STREAM, "x", replicas=3)
    account.publish("x", 10)
    account.noted(STREAM, "x")
    for leader in ("nats-1", "nats-2"):
        account.synced(STREAM, "x", replicas=3, placement={"preferred": leader})
    account.synced(STREAM, "x", replicas=3, maxMsgs=4)
    assert "dropped 6 messages" in account.event(STREAM, "x", "MessagesDropped")
