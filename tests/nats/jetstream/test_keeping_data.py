"""Data is regained, kept through edits, or reported as lost."""

import json
import re
import shutil

import pytest
import yaml

from sutler.sandbox.operator import NAMESPACE
from tests.nats.jetstream.rig import (
    CONSUMER,
    KEY_VALUE,
    OBJECT_STORE,
    ORIGIN,
    OWNER,
    STREAM,
    Account,
    accept_loss,
    accounts,
    conditions,
    connection,
    manifest,
)
from tests.support import consistently, eventually
from tests.support.commands import sutler

CLUSTER, RESOURCE = "sutler.dev/cluster", "sutler.dev/resource"
ORDERS = {"name": "orders"}


def messages(account, stream="orders"):
    return account.info(stream)["state"]["messages"]


@pytest.mark.parametrize(
    ("kind", "address"),
    [(STREAM, ("x",)), (KEY_VALUE, ("KV_x",)), (OBJECT_STORE, ("OBJ_x",)), (CONSUMER, ("S", "x"))],
)
def test_a_resource_that_is_applied_again_regains_what_it_left(account, kind, address):
    account.create("S")
    spec = {"deletionPolicy": "Retain"} | ({"stream": "S"} if kind == CONSUMER else {})
    account.synced(kind, "x", **spec)
    created = account.info(*address)["created"]
    account.kube.delete(kind, "x")

    again = account.synced(kind, "x", **spec, description="again")
    found = account.info(*address)
    assert (found["created"], found["config"]["description"]) == (created, "again")
    assert found["config"]["metadata"][OWNER] == again["metadata"]["uid"]
    assert account.event(kind, "x", "Regained")


def test_what_another_cluster_left_must_be_adopted(account):
    marker = {OWNER: "u", ORIGIN: "Created", RESOURCE: f"{STREAM}/{account.kube.namespace}/orders"}
    account.create("orders", metadata=marker | {CLUSTER: "another"})
    account.apply(STREAM, "orders")
    account.terminal(STREAM, "orders", "ExistsUnowned", "another Kubernetes cluster")
    account.synced(STREAM, "orders", adoptionPolicy="AdoptOrCreate")


@pytest.mark.parametrize("deleted_meanwhile", [False, True])
def test_an_object_marked_by_the_first_release_is_regained(account, operator, deleted_meanwhile):
    account.synced(STREAM, "orders", sealed=True)
    operator.kill()
    marker = account.config("orders")["metadata"]
    cluster = marker.pop(CLUSTER)
    account.update("orders", metadata=marker)
    older = {"ownership": dict.fromkeys(("cluster", "connection", "stream"))}
    account.kube.patch(STREAM, "orders", {"status": older}, subresource="status")
    if deleted_meanwhile:
        account.kube.delete(STREAM, "orders", wait=False)
    operator.start()
    eventually(lambda: account.config("orders")["metadata"].get(CLUSTER) == cluster)
    account.kube.delete(STREAM, "orders")
    account.synced(STREAM, "orders", sealed=True)


def test_the_second_resource_for_a_stream_takes_over_when_the_first_goes(account, new_namespace):
    stranger = Account(new_namespace(), account.servers, account.name)
    account.synced(STREAM, "orders")
    stranger.apply(STREAM, "orders")
    stranger.terminal(STREAM, "orders", "OwnedByOther", "needs an adoptionPolicy")
    account.apply(STREAM, "renamed", name="orders")
    account.terminal(STREAM, "renamed", "OwnedByOther")
    account.publish("orders", 3)

    account.kube.delete(STREAM, "orders")
    uid = account.synced(STREAM, "renamed")["metadata"]["uid"]
    assert (account.config("orders")["metadata"][OWNER], messages(account)) == (uid, 3)
    account.kube.delete(STREAM, "renamed")
    stranger.terminal(STREAM, "orders", "ExistsUnowned")


@pytest.mark.parametrize("policy", ["Adopt", "AdoptOrCreate"])
def test_a_field_that_sutler_filled_in_can_be_applied_without_force(account, policy):
    def apply(**spec):
        text = yaml.dump(manifest(STREAM, "orders", adoptionPolicy=policy, **spec))
        account.kube.kubectl("apply", "--server-side", "-f", "-", stdin=text)
        return account.synced(STREAM, "orders")["spec"]

    account.create("orders", max_msgs=99, max_age=3600 * 10**9)
    assert apply()["maxMsgs"] == 99
    assert apply(maxMsgs=10)["maxAge"] == "1h0m0s"
    assert account.config("orders")["max_msgs"] == 10


def test_adopt_drops_nothing_when_git_applies_its_manifest_again(account):
    def from_git():
        text = yaml.dump(manifest(STREAM, "orders", adoptionPolicy="Adopt", maxMsgs=1))
        account.kube.kubectl("apply", "--server-side", "-f", "-", stdin=text)

    account.create("orders")
    account.publish("orders", 5)
    for _ in ("adopted", "regained"):
        account.kube.kubectl("delete", STREAM, "orders", "--ignore-not-found")
        from_git()
        account.synced(STREAM, "orders")
        from_git()
        held = account.kube.wait(STREAM, "orders", "Synced", False, reason="FieldsHeld", message="maxMsgs -1")
        assert (conditions(held)["Ready"], messages(account)) == (("True", "Synced"), 5)

    accept_loss(account.kube, STREAM, "orders", "Synced")
    account.synced(STREAM, "orders")
    assert messages(account) == 1
    assert "DriftCorrected" not in [event["reason"] for event in account.kube.events(STREAM, "orders")]


@pytest.mark.parametrize("server_side", ["true", "false"])
def test_adopt_holds_an_object_that_git_merges_into_the_adopted_one(account, server_side):
    def from_git():
        spec = {"metadata": {"team": "b"}, "consumerLimits": {"inactiveThreshold": "1s"}}
        text = yaml.dump(manifest(STREAM, "orders", adoptionPolicy="Adopt", **spec))
        account.kube.kubectl("apply", f"--server-side={server_side}", "-f", "-", stdin=text)

    account.create("orders", metadata={"tier": "1"}, consumer_limits={"max_ack_pending": 50})
    from_git()
    account.synced(STREAM, "orders")
    adopted = account.config("orders")
    from_git()
    account.kube.wait(STREAM, "orders", "Synced", False, reason="FieldsHeld")
    assert account.config("orders") == adopted


def test_the_upgrade_lets_no_empty_value_clear_a_setting(account, operator):
    account.synced(STREAM, "orders", subjects=["orders.>"])
    operator.kill()
    account.edit(STREAM, "orders", subjects=[])
    account.kube.patch(
        STREAM, "orders", {"status": {"ownership": {"connection": None}}}, subresource="status"
    )
    operator.start()
    account.kube.wait(STREAM, "orders", "Synced", False, reason="FieldsHeld", message="subjects")
    account.edit(STREAM, "orders", description="unrelated")
    eventually(lambda: account.config("orders").get("description"))
    assert account.config("orders")["subjects"] == ["orders.>"]
    account.synced(STREAM, "orders", subjects=["new"])


def test_filled_in_fields_are_given_up_though_the_marker_is_refused(account):
    def apply(**spec):
        text = yaml.dump(manifest(STREAM, "orders", adoptionPolicy="Adopt", **spec))
        account.kube.kubectl("apply", "--server-side", "-f", "-", stdin=text)

    account.create("orders", max_msgs=99)
    account.kube.apply(connection(*account.urls("-reader")))
    apply()
    refused = account.kube.wait(STREAM, "orders", status=False, reason="SyncFailed", message="UPDATE")
    assert refused["spec"]["maxMsgs"] == 99
    apply(maxMsgs=10)


@pytest.mark.parametrize(
    ("edit", "left"),
    [({"maxMsgs": 4}, 4), ({"maxBytes": "1"}, 0), ({"maxAge": "100ms"}, 0), ({"retention": "Interest"}, 0)],
)
def test_an_edit_that_drops_messages_says_how_many(account, edit, left):
    account.synced(STREAM, "orders")
    account.publish("orders", 10)
    if "maxAge" in edit:  # the last message must be well past that age too
        consistently(lambda: messages(account) == 10, seconds=1.5)
    account.synced(STREAM, "orders", **edit)
    assert f"dropped {10 - left} messages for its new {next(iter(edit))}" in account.event(
        STREAM, "orders", "MessagesDropped"
    )
    assert messages(account) == left


@pytest.mark.parametrize(("kind", "stream", "subject"), [(STREAM, "x", "x"), (KEY_VALUE, "KV_x", "$KV.x.k")])
def test_a_vanished_stream_is_not_replaced_until_its_loss_is_accepted(account, kind, stream, subject):
    def lose():
        account.publish(subject)
        account.noted(kind, "x")
        account.api(f"STREAM.DELETE.{stream}")
        return account.kube.wait(kind, "x", status=False, reason="DataLost", message="is gone")

    account.synced(kind, "x")
    assert conditions(lose())["DataLost"] == ("True", "MessagesLost")
    account.kube.patch(kind, "x", {"status": None}, subresource="status")  # as a restore does
    account.kube.wait(kind, "x", status=False, reason="DataLost")
    assert account.info(stream) is None

    accept_loss(account.kube, kind, "x")
    assert "DataLost" not in conditions(account.kube.wait(kind, "x"))
    lose()  # the value that is still there accepts no second loss
    assert account.info(stream) is None


def test_a_loss_still_shows_when_the_resource_comes_back_from_git(account):
    def records():
        secrets = account.kube.list("Secret", "sutler.dev/record=nats-stream", NAMESPACE)
        return [each for each in secrets if f"/{account.kube.namespace}/" in str(each["metadata"])]

    def fill():
        account.publish("orders")
        account.noted(STREAM, "orders")
        return records()

    account.synced(STREAM, "orders")
    assert records() == []
    [written] = fill()
    account.publish("orders")
    account.kube.delete(STREAM, "orders")
    account.synced(STREAM, "orders")
    assert records() == [written]

    account.kube.delete(STREAM, "orders")
    account.api("STREAM.DELETE.orders")
    account.apply(STREAM, "orders", deletionPolicy="Delete")
    account.kube.wait(STREAM, "orders", status=False, reason="DataLost", message="is gone")
    assert account.info("orders") is None
    accept_loss(account.kube, STREAM, "orders")
    account.kube.wait(STREAM, "orders")
    assert records() == []

    assert fill()
    account.kube.delete(STREAM, "orders")
    assert records() == []


@pytest.mark.slow
def test_a_namespace_leaves_only_so_many_records_behind(account, operator):
    def leave(namespace, number):
        record = {"resource": f"{STREAM}/{namespace}/s{number}", "noted": f"{3000 + number}-01-01T00:00:00Z"}
        metadata = {
            "name": f"nats-stream-{namespace}-{number}",
            "labels": {"sutler.dev/record": "nats-stream"},
            "annotations": {"sutler.dev/stored": json.dumps(record)},
        }
        account.kube.apply({"apiVersion": "v1", "kind": "Secret", "metadata": metadata}, namespace=NAMESPACE)
        return metadata["name"]

    def records():
        secrets = account.kube.list("Secret", "sutler.dev/record=nats-stream", NAMESPACE)
        return {secret["metadata"]["name"] for secret in secrets}

    account.synced(STREAM, "orders")
    account.publish("orders")
    account.noted(STREAM, "orders")  # the oldest of all, but in use
    kept = records() | {leave("another", 0)}
    left = [leave(account.kube.namespace, number) for number in range(1002)]
    operator.restart("--controllers", "nats-jetstream", "--resync-period", "1s")
    eventually(lambda: records() == kept | set(left[2:]))
    operator.restore()
    for name in left[2:]:
        account.kube.request("DELETE", f"/api/v1/namespaces/{NAMESPACE}/secrets/{name}")


def test_a_stream_that_is_restored_from_its_backup_is_ready_again(account, tmp_path):
    account.synced(STREAM, "orders")
    account.publish("orders", 3)
    account.noted(STREAM, "orders")
    account.cli("stream", "backup", "orders", str(tmp_path / "backup"), "--no-progress")
    account.publish("orders")  # which the backup lacks
    account.reconcile(STREAM, "orders")
    account.api("STREAM.DELETE.orders")
    account.kube.wait(STREAM, "orders", status=False, reason="DataLost")
    account.cli("stream", "restore", str(tmp_path / "backup"), "--no-progress")
    assert "DataLost" not in conditions(account.kube.wait(STREAM, "orders"))
    assert messages(account) == 3


def test_a_stream_that_comes_back_empty_is_reported_though_it_has_filled_again(kube, nats_servers, operator):
    servers = nats_servers(config=accounts(1))
    account = Account(kube, servers)
    account.synced(STREAM, "orders")
    account.publish("orders", 3)
    account.noted(STREAM, "orders")
    operator.pause()
    servers.stop()
    [blocks] = servers.directory.glob("**/streams/orders/msgs")
    shutil.rmtree(blocks)
    servers.start()
    account.publish("orders", 5)
    operator.resume()
    kube.wait(STREAM, "orders", status=False, reason="DataLost", message="has lost its messages")
    account.api("STREAM.PURGE.orders", {"keep": 4})  # which removes the evidence
    assert conditions(account.reconcile(STREAM, "orders"))["Ready"] == ("False", "DataLost")
    accept_loss(account.kube, STREAM, "orders")
    kube.wait(STREAM, "orders")
    assert messages(account) == 4


def test_a_work_queue_that_lost_its_backlog_is_reported_though_its_first_message_is_gone(
    kube, nats_servers, operator
):
    def two_listings():
        consistently(lambda: kube.wait(STREAM, "jobs"), seconds=2.2)

    servers = nats_servers(config=accounts(1))
    account = Account(kube, servers)
    account.synced(STREAM, "jobs", retention="WorkQueue")
    account.publish("jobs")
    account.noted(STREAM, "jobs")
    account.reconcile(STREAM, "jobs")
    account.publish("jobs", 4)  # which status does not hear of
    eventually(lambda: account.calls(two_listings).count("$JS.API.STREAM.LIST") >= 2)
    operator.pause()
    servers.stop()
    [blocks] = servers.directory.glob("**/streams/jobs/msgs")
    shutil.rmtree(blocks)
    servers.start()
    account.publish("jobs", 2)
    account.api("STREAM.PURGE.jobs")
    operator.resume()
    kube.wait(STREAM, "jobs", status=False, reason="DataLost", message="has lost its messages")
    accept_loss(kube, STREAM, "jobs")
    kube.wait(STREAM, "jobs")
    assert "DataLost" not in conditions(account.reconcile(STREAM, "jobs"))


def test_a_stream_that_was_last_seen_empty_is_made_again_and_says_so(account, operator):
    account.synced(STREAM, "orders")
    operator.kill()
    account.publish("orders")
    account.api("STREAM.DELETE.orders")
    operator.start()
    account.event(STREAM, "orders", "Recreated")
    stream = account.reconcile(STREAM, "orders")
    assert (
        conditions(stream).items()
        >= {"Ready": ("True", "Synced"), "DataLost": ("Unknown", "Recreated")}.items()
    )
    accept_loss(account.kube, STREAM, "orders", "DataLost")
    eventually(lambda: "DataLost" not in conditions(account.kube.get(STREAM, "orders")))


@pytest.fixture
def interest(account):
    """A consumer with 20 unread messages on the subject a."""
    account.synced(STREAM, "orders", retention="Interest", subjects=["a", "b", "c"])
    account.synced(CONSUMER, "worker", streamRef=ORDERS)
    account.publish("a", 20)
    return account


def test_a_consumer_whose_removal_would_drop_messages_stays(interest):
    interest.kube.delete(CONSUMER, "worker")
    assert "its 20 unread messages" in interest.event(CONSUMER, "worker", "Retained")
    interest.synced(CONSUMER, "worker", streamRef=ORDERS, dropUnreadMessages=True)
    assert interest.info("orders", "worker")["num_pending"] == 20

    interest.kube.delete(CONSUMER, "worker")
    assert interest.info("orders", "worker") is None


def test_a_filter_that_misses_unread_messages_waits_until_they_are_read(interest, plane, tmp_path):
    interest.synced(CONSUMER, "worker", streamRef=ORDERS, filterSubjects=["a", "b"])
    edited = manifest(CONSUMER, "worker", streamRef=ORDERS, filterSubjects=["b"])
    (tmp_path / "edit.json").write_text(json.dumps(edited))
    arguments = ("-n", interest.kube.namespace, "plan", "-f", tmp_path / "edit.json")
    plan = sutler(*arguments, env={"KUBECONFIG": str(plane.kubeconfig)}, check=False)
    assert plan.returncode and re.search(r"unread\s+messages", plan.stdout), plan.stdout + plan.stderr

    interest.kube.apply(edited)
    interest.kube.wait(CONSUMER, "worker", status=False, reason="UnreadMessages", message="20 unread")
    assert messages(interest) == 20
    interest.cli("consumer", "next", "orders", "worker", "--count", "20")
    interest.synced(CONSUMER, "worker")
    assert interest.config("orders", "worker")["filter_subjects"] == ["b"]


@pytest.mark.parametrize(
    "edit", [{"filterSubject": "b"}, {"deliverPolicy": "New", "recreateOnImmutableChange": True}]
)
def test_unread_messages_are_dropped_at_the_owners_word(interest, edit):
    interest.edit(CONSUMER, "worker", **edit)
    interest.kube.wait(CONSUMER, "worker", status=False, reason="UnreadMessages")
    assert messages(interest) == 20
    accept_loss(interest.kube, CONSUMER, "worker")
    interest.synced(CONSUMER, "worker")
    assert "20 unread" in interest.event(CONSUMER, "worker", "MessagesDropped")
    eventually(lambda: messages(interest) == 0)


def test_a_missing_origin_is_reported_until_it_is_there(account):
    copies = {STREAM: {"mirror": {"name": "KV_origin"}}, KEY_VALUE: {"sources": [{"name": "origin"}]}}
    for kind, spec in copies.items():
        account.apply(kind, "copy", **spec)
    for kind in copies:
        account.kube.wait(kind, "copy", status=False, reason="SourceFailed", message="not found (10059)")
    account.synced(CONSUMER, "reader", streamRef={"name": "copy"})
    account.cli("kv", "add", "origin")
    for kind in copies:
        account.kube.wait(kind, "copy")


def test_empty_values_clear_settings(account):
    account.create("origin")
    full = {
        "description": "about",
        "metadata": {"team": "a"},
        "sources": [{"name": "origin"}],
        "subjects": ["in.>"],
        "republish": {"source": "in.>", "destination": "again.>"},
        "subjectTransform": {"source": "in.a", "destination": "in.b"},
        "placement": {"cluster": "nats"},
        "consumerLimits": {"maxAckPending": 5000},
    }
    pushed = {"filterSubject": "in.a", "deliverGroup": "g", "backOff": ["1s"], "description": "about"}
    account.synced(STREAM, "orders", **full)
    account.synced(CONSUMER, "worker", streamRef=ORDERS, deliverSubject="out", **pushed)

    account.synced(CONSUMER, "worker", streamRef=ORDERS, deliverSubject="out", **emptied(pushed))
    assert not account.config("orders", "worker").keys() & {
        "filter_subject",
        "deliver_group",
        "backoff",
        "description",
    }
    account.synced(STREAM, "orders", **emptied(full))
    config = account.config("orders")
    assert not config.keys() & {"description", "sources", "republish", "subject_transform", "placement"}
    assert (config["subjects"], config["consumer_limits"]) == (["orders"], {})
    assert "team" not in config["metadata"]


def test_empty_values_clear_the_settings_of_buckets(account):
    for kind, stream in ((KEY_VALUE, "KV_x"), (OBJECT_STORE, "OBJ_x")):
        full = {"description": "about", "placement": {"cluster": "nats"}}
        account.synced(kind, "x", **full)
        account.synced(kind, "x", **emptied(full))
        assert not account.config(stream).keys() & full.keys()


def emptied(spec):
    mappings = {name: {"destination": ""} for name in spec.keys() & {"republish", "subjectTransform"}}
    return {name: type(value)() for name, value in spec.items()} | mappings
