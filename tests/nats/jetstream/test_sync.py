"""Edits, drift and refusals."""

import pytest

from sutler.sandbox.nats import merged
from tests.nats.jetstream.rig import (
    CONSUMER,
    GROUP,
    KEY_VALUE,
    OWNER,
    STREAM,
    Account,
    accounts,
    conditions,
    connection,
    grant,
    writes,
)
from tests.support import consistently, eventually


def versions(kube):
    return {obj["metadata"]["name"]: obj["metadata"]["resourceVersion"] for obj in kube.list(STREAM)}


def test_an_edit_is_applied_and_a_dropped_field_resets_nothing(account):
    account.synced(STREAM, "orders", subjects=["a"], maxMsgs=5, metadata={"old": "1"})
    account.synced(STREAM, "orders", subjects=["a", "b"], maxAge="30s", metadata={"new": "2"})
    config = account.config("orders")
    assert (config["subjects"], config["max_msgs"]) == (["a", "b"], 5)
    assert config["duplicate_window"] == config["max_age"] == 30 * 10**9
    assert "new" in config["metadata"] and "old" not in config["metadata"]
    assert not [event for event in account.kube.events(STREAM, "orders") if event["type"] == "Warning"]


def test_sealing_a_late_initialised_stream_is_stable(account):
    account.synced(STREAM, "orders", adoptionPolicy="AdoptOrCreate", maxAge="1h", allowRollup=True)
    account.edit(STREAM, "orders", sealed=True)
    account.synced(STREAM, "orders")
    assert account.config("orders")["sealed"]
    assert writes(account.calls(lambda: account.reconcile(STREAM, "orders"))) == []


@pytest.mark.parametrize("user", ["", "-restricted"], ids=["by listing", "without the right to list"])
def test_a_hand_edit_is_undone(account, user):
    account.kube.apply(connection(*account.urls(user)))
    uid = account.synced(STREAM, "orders", maxMsgs=5)["metadata"]["uid"]
    account.update("orders", max_msgs=6, description="by hand", metadata={})
    assert "maxMsgs, the ownership marker" in account.event(STREAM, "orders", "DriftCorrected")
    config = account.config("orders")
    assert (config["max_msgs"], config["description"], config["metadata"][OWNER]) == (5, "by hand", uid)
    assert conditions(account.kube.get(STREAM, "orders"))["Ready"] == ("True", "Synced")


def test_a_deleted_stream_comes_back_with_its_consumer_and_says_what_was_lost(account):
    account.synced(STREAM, "orders")
    account.synced(CONSUMER, "worker", streamRef={"name": "orders"})
    account.api("STREAM.DELETE.orders")
    assert "its data was lost" in account.event(STREAM, "orders", "Recreated")
    drifted = account.kube.wait(STREAM, "orders", "Synced", False, reason="DriftCorrected")
    assert conditions(drifted)["Ready"] == ("True", "Synced")
    assert "its position was lost" in account.event(CONSUMER, "worker", "Recreated")
    assert account.info("orders", "worker")
    assert conditions(account.reconcile(STREAM, "orders"))["Synced"] == ("True", "MatchesSpec")


def test_someone_elses_stream_in_place_of_ours_is_left_alone(account, operator):
    account.synced(STREAM, "orders", description="ours")
    operator.pause()
    account.api("STREAM.DELETE.orders")
    account.create("orders", description="theirs")
    operator.resume()
    account.terminal(STREAM, "orders", "ExistsUnowned")
    assert account.config("orders")["description"] == "theirs"


def test_traffic_and_restarts_cost_only_listings(account, operator):
    names = [f"s{n}" for n in range(5)]
    for name in names:
        account.apply(STREAM, name)
    for name in names:
        account.synced(STREAM, name)
    for name in names[:2]:  # the first message is noted
        account.publish(name)
        account.noted(STREAM, name)
        account.reconcile(STREAM, name)
    before = versions(account.kube)

    def carry_on():
        account.publish("s0")
        operator.restart()
        account.publish("s1")
        consistently(lambda: versions(account.kube) == before, seconds=2.5)

    assert set(account.calls(carry_on)) == {"$JS.API.STREAM.LIST"}
    assert account.kube.get(STREAM, "s0")["status"]["server"]["leader"] == "nats-0"


def test_a_rejection_is_quoted_and_an_edit_cures_it(account):
    account.create("other", subjects=["taken"])
    account.apply(STREAM, "orders", subjects=["taken"])
    account.terminal(STREAM, "orders", "Rejected", "subjects overlap with an existing stream")
    cured = account.synced(STREAM, "orders", subjects=["free"])
    assert conditions(cured).keys() == {"Ready", "Synced"}

    account.edit(STREAM, "orders", storage="Memory")
    rejected = account.terminal(STREAM, "orders", "Rejected", "can not change storage type")
    assert rejected["status"]["ownership"]["origin"] == "Created"


def test_a_value_that_the_server_overrides_is_reported_and_not_fought_over(account, operator):
    account.create("origin", allow_direct=False)
    account.apply(STREAM, "copy", mirror={"name": "origin"}, mirrorDirect=True)
    account.kube.wait(STREAM, "copy", "Synced", False, reason="ServerOverrides", message="mirrorDirect")
    account.kube.wait(STREAM, "copy", reason="Synced")

    def nudge():
        account.kube.patch(STREAM, "copy", {"metadata": {"labels": {"a": "b"}}})
        before = versions(account.kube)
        consistently(lambda: versions(account.kube) == before, seconds=1.5)

    assert writes(account.calls(nudge)) == []


def test_a_full_quota_is_retried(kube, nats_servers, operator):
    limits = {"accounts": {"a0": {"jetstream": {"max_streams": 1, "max_consumers": 1}}}}
    account = Account(kube, nats_servers(config=merged(accounts(1), limits)))
    account.create("hog")
    account.put_consumer("hog", "hog")
    account.apply(STREAM, "orders")
    account.apply(CONSUMER, "worker", stream="hog")
    for kind, name, text in (
        (STREAM, "orders", "number of streams"),
        (CONSUMER, "worker", "consumers limit"),
    ):
        refused = kube.wait(kind, name, status=False, reason="SyncFailed", message=text)
        assert "Terminal" not in conditions(refused)
    account.api("CONSUMER.DELETE.hog.hog")
    account.synced(CONSUMER, "worker")
    account.api("STREAM.DELETE.hog")
    account.synced(STREAM, "orders")


def test_a_grant_opens_and_closes_another_namespaces_connection(account, new_namespace):
    team, home = new_namespace(), account.kube
    tenant = Account(team, account.servers)
    shared = {"name": "nats", "namespace": home.namespace}
    tenant.apply(STREAM, "orders", connectionRef=shared, deletionPolicy="Delete")
    tenant.apply(CONSUMER, "worker", streamRef={"name": "orders"})
    home.apply(grant(KEY_VALUE, team.namespace, "nats.mikluko.io", "NatsConnection"))
    home.apply(grant(STREAM, team.namespace, "nats.mikluko.io", "NatsConnection", "another"))

    def refused(kind, name):
        obj = team.wait(
            kind, name, status=False, reason="ReferenceNotPermitted", message="NatsReferenceGrant"
        )
        assert conditions(obj)["ReferencesResolved"] == ("False", "NoGrant")

    refused(STREAM, "orders")
    assert account.info("orders") is None and tenant.info("orders") is None

    allowed = home.apply(grant(STREAM, team.namespace, "nats.mikluko.io", "NatsConnection", "nats"))
    assert "ReferencesResolved" not in conditions(tenant.synced(STREAM, "orders"))
    tenant.synced(CONSUMER, "worker")

    home.delete("NatsReferenceGrant", allowed["metadata"]["name"])
    for kind, name in ((CONSUMER, "worker"), (STREAM, "orders")):
        refused(kind, name)
        team.delete(kind, name)
        assert "NatsReferenceGrant" in tenant.event(kind, name, "Orphaned")
    assert account.info("orders", "worker")


def test_a_consumer_needs_a_grant_to_another_namespaces_stream(account, new_namespace):
    tenant = Account(new_namespace(), account.servers)
    account.synced(STREAM, "orders")
    tenant.apply(CONSUMER, "worker", streamRef={"name": "orders", "namespace": account.kube.namespace})
    tenant.kube.wait(CONSUMER, "worker", status=False, reason="ReferenceNotPermitted")
    account.kube.apply(grant(CONSUMER, tenant.kube.namespace, GROUP, STREAM))
    tenant.synced(CONSUMER, "worker")
    assert account.info("orders", "worker")


def test_a_server_that_starts_late_or_loses_its_memory_is_caught_up_at_once(kube, nats_servers, operator):
    operator.restart("--controllers", "nats-jetstream", "--drift-check-period", "1h")
    servers = nats_servers(config=accounts(1), start=False)
    account = Account(kube, servers)
    account.apply(STREAM, "orders", storage="Memory")
    account.apply(CONSUMER, "worker", streamRef={"name": "orders"})
    kube.wait(STREAM, "orders", status=False, reason="ConnectionFailed", message="connection refused")
    servers.start()
    account.synced(CONSUMER, "worker")

    servers.stop()
    servers.start()
    assert "data was lost" in account.event(STREAM, "orders", "Recreated")
    eventually(lambda: account.info("orders", "worker"))


def test_each_resync_refreshes_status_and_retries_what_asks_for_it(account, operator):
    operator.restart("--controllers", "nats-jetstream", "--resync-period", "2s")
    account.synced(STREAM, "busy")
    for policy in ("Hold", "Retry"):
        account.create(policy)
        account.apply(STREAM, policy.lower(), name=policy, terminalPolicy=policy)
        status = account.terminal(STREAM, policy.lower(), "ExistsUnowned")["status"]
        assert ("nextCheckTime" in status) == (policy == "Retry")
        account.api(f"STREAM.DELETE.{policy}")
    account.publish("busy")

    assert "nextCheckTime" not in account.synced(STREAM, "retry")["status"]
    eventually(lambda: account.kube.get(STREAM, "busy")["status"]["server"]["messages"] == 1)
    assert account.info("Hold") is None
    assert conditions(account.reconcile(STREAM, "hold"))["Ready"] == ("True", "Synced")


def test_a_lost_stream_is_looked_for_at_each_resync(account, operator, tmp_path):
    operator.restart("--controllers", "nats-jetstream", "--resync-period", "1s", "--drift-check-period", "1h")
    account.synced(STREAM, "orders")
    account.publish("orders")
    account.noted(STREAM, "orders")
    account.cli("stream", "backup", "orders", str(tmp_path / "backup"), "--no-progress")
    account.api("STREAM.DELETE.orders")
    account.kube.wait(STREAM, "orders", status=False, reason="DataLost")
    account.cli("stream", "restore", str(tmp_path / "backup"), "--no-progress")
    account.kube.wait(STREAM, "orders")
