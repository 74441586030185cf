"""Whose an object is: adoption, rivals, restores and deletion."""

import pytest

from tests.nats.jetstream.rig import (
    CONSUMER,
    GROUP,
    KEY_VALUE,
    ORIGIN,
    OWNER,
    STREAM,
    Account,
    accounts,
    conditions,
    connection,
    manifest,
    writes,
)
from tests.support import consistently, eventually


def test_a_created_stream_is_marked_and_described(account):
    stream = account.synced(STREAM, "orders", subjects=["orders.>"], metadata={"team": "a"})
    uid = stream["metadata"]["uid"]
    assert (
        account.config("orders")["metadata"].items() >= {OWNER: uid, ORIGIN: "Created", "team": "a"}.items()
    )
    assert stream["metadata"]["finalizers"] == [f"{GROUP}/finalizer"]
    assert stream["metadata"]["generation"] == 1
    assert (
        stream["status"]["ownership"].items() >= {"origin": "Created", "uid": uid, "stream": "orders"}.items()
    )
    assert conditions(stream) == {"Ready": ("True", "Synced"), "Synced": ("True", "MatchesSpec")}

    account.publish("orders.new", 3)
    server, state = account.reconcile(STREAM, "orders")["status"]["server"], account.info("orders")["state"]
    assert (server["messages"], server["bytes"]) == (3, str(state["bytes"]))


def test_never_leaves_an_existing_stream_alone_and_holds(account):
    before = account.create("orders", subjects=["old"])["config"]
    account.apply(STREAM, "orders", subjects=["new"], deletionPolicy="Delete")
    held = account.terminal(STREAM, "orders", "ExistsUnowned", "adoptionPolicy")
    assert conditions(held)["Ready"] == ("False", "Terminal")
    assert "Synced" not in conditions(held)

    def nudge():
        account.kube.patch(STREAM, "orders", {"metadata": {"labels": {"a": "b"}}})
        consistently(lambda: account.terminal(STREAM, "orders", "ExistsUnowned"), seconds=1)

    assert account.calls(nudge) == []
    account.kube.delete(STREAM, "orders")
    assert account.config("orders") == before


def test_adopt_overwrites_the_spec_and_not_the_stream(account):
    account.apply(STREAM, "orders", adoptionPolicy="Adopt", storage="Memory", maxMsgs=1, description="mine")
    waiting = account.kube.wait(STREAM, "orders", status=False, reason="NotFound")
    assert conditions(waiting)["Adopted"] == ("False", "NotFound")
    assert account.info("orders") is None

    before = account.create("orders", subjects=["o"], max_age=168 * 3600 * 10**9, metadata={"team": "a"})
    account.publish("o", 3)
    adopted = account.synced(STREAM, "orders")
    assert conditions(adopted)["Adopted"] == ("True", "FoundUnowned")
    assert adopted["status"]["ownership"]["origin"] == "Adopted"
    expected = {
        "storage": "File",
        "maxMsgs": -1,
        "maxBytes": "-1",
        "maxAge": "168h0m0s",
        "metadata": {"team": "a"},
    }
    assert adopted["spec"].items() >= expected.items()
    assert not adopted["spec"].keys() & {"name", "description", "sealed"}
    after = account.info("orders")
    assert after["config"] | {"metadata": None} == before["config"] | {"metadata": None}
    assert after["state"]["messages"] == 3


@pytest.mark.parametrize("exists", [True, False])
def test_adopt_or_create_applies_the_spec_and_fills_in_the_rest(account, exists):
    if exists:
        account.create("orders", subjects=["old"], max_msgs=5)
    stream = account.synced(STREAM, "orders", adoptionPolicy="AdoptOrCreate", subjects=["new"], maxAge="24h")
    assert account.config("orders")["subjects"] == ["new"]
    expected = {"maxAge": "24h", "maxMsgs": 5 if exists else -1, "retention": "Limits", "replicas": 1}
    assert stream["spec"].items() >= expected.items()
    assert ("Adopted" in conditions(stream)) == exists
    assert stream["status"]["observedGeneration"] == stream["metadata"]["generation"] == 2


def test_of_many_claimants_of_one_stream_one_wins(account, operator):
    account.cli("kv", "add", "shared")
    account.kube.apply(connection(*account.urls(), name="second"))
    claimants = [(STREAM, f"s{n}", "KV_shared") for n in range(3)] + [(KEY_VALUE, "kv", "shared")]
    operator.kill()
    for n, (kind, name, on_server) in enumerate(claimants):
        through = {"name": "second" if n % 2 else "nats"}
        policies = {"adoptionPolicy": "AdoptOrCreate", "deletionPolicy": "Delete"}
        account.apply(kind, name, name=on_server, description=name, connectionRef=through, **policies)

    def settle():
        operator.start()
        for kind, name, _ in claimants:
            eventually(lambda kind=kind, name=name: account.kube.condition(kind, name))

    assert writes(account.calls(settle)) == ["$JS.API.STREAM.UPDATE.KV_shared"]
    winner = account.config("KV_shared")["description"]
    for kind, name, _ in claimants:
        if name != winner:
            account.terminal(kind, name, "OwnedByOther", f"/{winner};")
            account.kube.delete(kind, name)
    assert account.config("KV_shared")["description"] == winner


def test_a_copy_that_bears_the_originals_marker_can_be_adopted(account):
    uid = account.synced(STREAM, "orders")["metadata"]["uid"]
    account.cli("stream", "copy", "orders", "copy", "--subjects", "copy")
    assert account.config("copy")["metadata"][OWNER] == uid
    adopter = account.synced(STREAM, "copy", adoptionPolicy="Adopt")["metadata"]["uid"]
    assert [account.config(name)["metadata"][OWNER] for name in ("orders", "copy")] == [uid, adopter]


def test_a_stream_taken_by_another_cluster_is_not_taken_back(account):
    account.synced(STREAM, "orders", adoptionPolicy="AdoptOrCreate", terminalPolicy="Retry")
    account.update("orders", metadata={OWNER: "elsewhere", ORIGIN: "Adopted"})
    account.terminal(STREAM, "orders", "OwnedByOther", "taken over")
    account.reconcile(STREAM, "orders")
    assert account.config("orders")["metadata"][OWNER] == "elsewhere"

    stream = account.edit(STREAM, "orders", description="back")
    account.synced(STREAM, "orders")
    assert account.config("orders")["metadata"][OWNER] == stream["metadata"]["uid"]


def test_a_marker_without_sutlers_own_key_is_honoured(account, operator):
    operator.kill()
    uid = account.apply(STREAM, "orders")["metadata"]["uid"]
    account.create("orders", metadata={OWNER: uid, ORIGIN: "Created"})
    account.apply(STREAM, "a-rival", name="orders", adoptionPolicy="AdoptOrCreate")
    operator.start()
    ownership = account.synced(STREAM, "orders")["status"]["ownership"]
    assert (ownership["origin"], ownership["uid"]) == ("Created", uid)
    account.terminal(STREAM, "a-rival", "OwnedByOther")


def test_a_restored_resource_regains_its_stream_and_a_copy_of_it_does_not(account, new_namespace):
    annotations = account.synced(STREAM, "orders")["metadata"]["annotations"]
    account.kube.delete(STREAM, "orders")

    def from_backup(kube, name):
        restored = manifest(STREAM, name, name="orders")
        restored["metadata"]["annotations"] = annotations
        kube.create(restored)

    from_backup(account.kube, "copy")
    account.terminal(STREAM, "copy", "ExistsUnowned")
    account.kube.delete(STREAM, "copy")
    elsewhere = Account(new_namespace(), account.servers, account.name)
    from_backup(elsewhere.kube, "orders")
    elsewhere.terminal(STREAM, "orders", "ExistsUnowned")

    def restore():
        from_backup(account.kube, "orders")
        account.synced(STREAM, "orders")

    assert writes(account.calls(restore)) == []


def test_each_connection_acts_as_its_own_account(account, new_namespace):
    other = Account(new_namespace(), account.servers)
    for each in (account, other):
        each.synced(STREAM, "orders", description=each.name, deletionPolicy="Delete")
    other.kube.delete(STREAM, "orders")
    assert other.info("orders") is None
    assert account.config("orders")["description"] == account.name


@pytest.mark.parametrize(
    ("kind", "address", "kept_by_default"),
    [
        (STREAM, ("x",), True),
        (KEY_VALUE, ("KV_x",), True),
        ("NatsObjectStore", ("OBJ_x",), True),
        (CONSUMER, ("S", "x"), False),
    ],
)
def test_deletion_policies(account, kind, address, kept_by_default):
    account.create("S")
    spec = {"adoptionPolicy": "AdoptOrCreate"} | ({"stream": "S"} if kind == CONSUMER else {})
    for policy, kept in ((None, kept_by_default), ("Retain", True), ("Delete", False)):
        account.synced(kind, "x", **spec, deletionPolicy=policy)
        account.kube.delete(kind, "x")
        assert (account.info(*address) is not None) == kept


def test_a_refused_deletion_holds_until_abandoned(account):
    account.kube.apply(connection(*account.urls("-restricted")))
    account.synced(STREAM, "orders", deletionPolicy="Delete")
    account.kube.delete(STREAM, "orders", wait=False)
    held = account.kube.wait(
        STREAM, "orders", status=False, reason="DeleteFailed", message="STREAM.DELETE.orders"
    )
    assert "sutler.dev/abandon" in str(held["status"])

    account.kube.patch(STREAM, "orders", {"metadata": {"annotations": {"sutler.dev/abandon": "true"}}})
    account.kube.wait_gone(STREAM, "orders")
    assert account.info("orders")


def test_deletion_waits_for_a_failing_connection_and_does_without_a_missing_one(kube, nats_servers, operator):
    servers = nats_servers(config=accounts(1))
    account = Account(kube, servers)
    for name in ("waits", "last"):
        account.synced(STREAM, name, deletionPolicy="Delete")
    servers.stop()
    kube.delete(STREAM, "waits", wait=False)
    kube.wait(STREAM, "waits", status=False, reason="ConnectionFailed", message="cannot delete")

    account.apply(STREAM, "never-made", deletionPolicy="Delete")
    kube.wait(STREAM, "never-made", status=False, reason="ConnectionFailed")
    kube.delete(STREAM, "never-made")

    servers.start()
    kube.wait_gone(STREAM, "waits")
    assert account.info("waits") is None

    kube.delete("NatsConnection", "nats")
    kube.wait(STREAM, "last", status=False, reason="ConnectionNotFound")
    kube.delete(STREAM, "last")
    assert account.info("last") is None


def test_what_was_never_created_can_be_deleted_without_jetstream_or_permission(kube, nats_servers, operator):
    config = accounts(2)
    del config["accounts"]["a0"]["jetstream"]
    servers = nats_servers(config=config)
    for account, user in ((Account(kube, servers), ""), (Account(kube, servers), "-reader")):
        kube.apply(connection(*account.urls(user)))
        account.apply(CONSUMER, "worker", stream="S")
        kube.wait(CONSUMER, "worker", status=False, reason="SyncFailed")
        kube.delete(CONSUMER, "worker")
