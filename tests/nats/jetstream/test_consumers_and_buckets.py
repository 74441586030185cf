"""What is particular to consumers, and buckets as the `nats` CLI sees them."""

import pytest

from tests.nats.jetstream.cases import FUTURE, PAST, SECOND
from tests.nats.jetstream.rig import CONSUMER, KEY_VALUE, OBJECT_STORE, STREAM, conditions, writes
from tests.support import eventually


def is_stable(account, kind, name):
    return writes(account.calls(lambda: account.reconcile(kind, name))) == []


def test_a_consumer_waits_for_its_stream(account):
    kube = account.kube
    account.apply(CONSUMER, "by-reference", streamRef={"name": "orders"})
    account.apply(CONSUMER, "by-name", stream="ORDERS")
    for name in ("by-reference", "by-name"):
        kube.wait(CONSUMER, name, status=False, reason="StreamNotFound")
    account.apply(STREAM, "orders", name="ORDERS", maxAge="1ms")
    kube.wait(CONSUMER, "by-reference", status=False, reason="StreamNotReady")
    account.edit(STREAM, "orders", maxAge="1h")
    for name in ("by-reference", "by-name"):
        assert account.synced(CONSUMER, name)["status"]["server"]["created"]

    kube.delete(STREAM, "orders")
    kube.delete(CONSUMER, "by-reference")
    assert account.info("ORDERS", "by-reference") is None


def test_pause_until_edits_apply(account):
    account.create("S")
    account.synced(CONSUMER, "c", stream="S")
    account.synced(CONSUMER, "c", stream="S", pauseUntil=FUTURE)
    assert account.info("S", "c")["paused"]
    assert is_stable(account, CONSUMER, "c")

    account.api("CONSUMER.PAUSE.S.c")
    assert "pauseUntil" in account.event(CONSUMER, "c", "DriftCorrected")
    assert account.info("S", "c")["paused"]

    account.synced(CONSUMER, "c", stream="S", pauseUntil=PAST)
    assert not account.info("S", "c").get("paused")
    assert is_stable(account, CONSUMER, "c")


def test_back_off_and_ack_wait_are_stable_together_and_apart(account):
    account.create("S")
    account.synced(CONSUMER, "c", stream="S", ackWait="30s", backOff=["1s", "5s"])
    assert account.config("S", "c")["ack_wait"] == SECOND
    assert "ackWait is not used" in account.kube.condition(CONSUMER, "c", "Synced")["message"]
    assert is_stable(account, CONSUMER, "c")

    account.synced(CONSUMER, "c", stream="S", ackWait="30s")
    assert account.config("S", "c")["ack_wait"] == 30 * SECOND
    assert is_stable(account, CONSUMER, "c")


def test_one_filter_can_become_several_and_priorities_can_end(account):
    account.create("S", subjects=["a", "b"])
    pinned = {"priorityGroups": ["g"], "priorityPolicy": "PinnedClient"}
    account.synced(CONSUMER, "c", stream="S", filterSubject="a", **pinned)
    account.synced(CONSUMER, "c", stream="S", filterSubjects=["a", "b"], priorityPolicy="None")
    config = account.config("S", "c")
    assert config["filter_subjects"] == ["a", "b"]
    assert not config.keys() & {"filter_subject", "priority_policy", "priority_groups"}


@pytest.mark.parametrize(
    ("edit", "key", "value"),
    [
        ({"deliverPolicy": "New"}, "deliver_policy", "new"),
        ({"memoryStorage": True}, "mem_storage", True),
        ({"deliverSubject": "out"}, "deliver_subject", "out"),
    ],
)
def test_an_immutable_change_is_terminal_unless_it_may_recreate(account, edit, key, value):
    account.create("S")
    account.synced(CONSUMER, "c", stream="S")
    created = account.info("S", "c")["created"]
    account.edit(CONSUMER, "c", **edit)
    account.terminal(CONSUMER, "c", "ImmutableField", *edit)
    assert account.info("S", "c")["created"] == created

    account.edit(CONSUMER, "c", recreateOnImmutableChange=True)
    account.synced(CONSUMER, "c")
    assert account.config("S", "c")[key] == value
    assert "position was lost" in account.event(CONSUMER, "c", "Recreated")


def test_a_replacement_that_the_server_would_reject_deletes_nothing(account):
    account.create("S")
    account.synced(CONSUMER, "c", stream="S", recreateOnImmutableChange=True)
    created = account.info("S", "c")["created"]
    account.edit(CONSUMER, "c", deliverPolicy="ByStartSequence")
    account.terminal(CONSUMER, "c", "Rejected", "start sequence is not set")
    assert account.info("S", "c")["created"] == created


def test_adopting_a_push_consumer_keeps_it(account):
    account.create("S")
    start = "2020-01-02T03:04:05.123456789Z"
    before = account.put_consumer(
        "S", "c", deliver_subject="out", deliver_policy="by_start_time", opt_start_time=start
    )
    policies = {"adoptionPolicy": "Adopt", "recreateOnImmutableChange": True}
    adopted = account.synced(CONSUMER, "c", stream="S", deliverPolicy="New", **policies)
    assert (adopted["spec"]["deliverSubject"], adopted["spec"]["optStartTime"]) == ("out", start)
    assert is_stable(account, CONSUMER, "c")
    assert account.info("S", "c")["created"] == before["created"]


def test_a_consumer_made_through_the_old_api_is_adopted(account):
    account.create("S")
    body = {"stream_name": "S", "config": {"durable_name": "c", "ack_policy": "all"}}
    account.api("CONSUMER.DURABLE.CREATE.S.c", body)
    assert account.synced(CONSUMER, "c", stream="S", adoptionPolicy="Adopt")["spec"]["ackPolicy"] == "All"


def test_key_value_buckets_work_with_the_cli(account):
    account.synced(KEY_VALUE, "main", history=3)
    account.synced(KEY_VALUE, "copy", mirror={"name": "main"})
    account.synced(KEY_VALUE, "merged", sources=[{"name": "main"}])
    for value in ("one", "two"):
        account.cli("kv", "put", "main", "key", value)
    assert "one" in account.cli("kv", "history", "main", "key")
    assert account.cli("kv", "get", "main", "key", "--raw") == "two"
    eventually(lambda: account.cli("kv", "get", "merged", "key", "--raw") == "two")
    eventually(lambda: account.info("KV_copy")["state"]["last_seq"] == 2)

    account.synced(KEY_VALUE, "main", history=3, ttl="30s", limitMarkerTTL="1m")
    account.cli("kv", "create", "main", "brief", "value", "--ttl", "10s")
    account.cli("kv", "purge", "main", "key", "--force")


def test_object_stores_work_with_the_cli(account, tmp_path):
    account.synced(OBJECT_STORE, "files", compression=True)
    account.cli("object", "put", "files", "--name", "note", "--no-progress", stdin="content")
    account.cli("object", "get", "files", "note", "--output", str(tmp_path / "note"), "--no-progress")
    assert (tmp_path / "note").read_text() == "content"
    account.cli("object", "del", "files", "note", "--force")


@pytest.mark.parametrize(
    ("kind", "command", "prefix", "flags", "spec"),
    [
        (KEY_VALUE, "kv", "KV_", [], {}),
        (
            KEY_VALUE,
            "kv",
            "KV_",
            ["--history=5", "--ttl=1m", "--max-value-size=1024", "--compress", "--marker-ttl=5s"],
            {"history": 5, "ttl": "1m0s", "maxValueSize": "1Ki", "compression": True, "limitMarkerTTL": "5s"},
        ),
        (KEY_VALUE, "kv", "KV_", ["--mirror=origin"], {"mirror": {"name": "origin"}}),
        (KEY_VALUE, "kv", "KV_", ["--source=origin"], {"sources": [{"name": "origin"}]}),
        (
            OBJECT_STORE,
            "object",
            "OBJ_",
            ["--ttl=1h", "--description=d"],
            {"ttl": "1h0m0s", "description": "d"},
        ),
    ],
)
def test_the_clis_buckets_are_adopted_unchanged_and_equal_ours(account, kind, command, prefix, flags, spec):
    account.cli("kv", "add", "origin")
    account.cli(command, "add", "b", *flags)
    theirs = account.config(f"{prefix}b") | {"metadata": None}
    adopted = account.synced(kind, "b", adoptionPolicy="Adopt", deletionPolicy="Delete")
    assert adopted["spec"].items() >= spec.items()
    assert "maxBytes" not in adopted["spec"]
    assert account.config(f"{prefix}b") | {"metadata": None} == theirs

    account.kube.delete(kind, "b")
    account.synced(kind, "b", **spec)
    assert account.config(f"{prefix}b") | {"metadata": None} == theirs


@pytest.mark.parametrize(("kind", "stream"), [(KEY_VALUE, "KV_b"), (OBJECT_STORE, "OBJ_b")])
def test_a_stream_that_is_no_bucket_is_not_adopted(account, kind, stream):
    before = account.create(stream)["config"]
    account.apply(kind, "b", adoptionPolicy="AdoptOrCreate")
    assert conditions(account.terminal(kind, "b", "NotABucket"))["Ready"] == ("False", "Terminal")
    assert account.config(stream) == before
