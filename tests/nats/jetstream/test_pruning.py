"""Whatever goes first, the objects whose policy is Delete go from the server, and the others stay."""

from datetime import datetime, timedelta

import pytest

from sutler.sandbox.operator import NAMESPACE
from tests.nats.jetstream.rig import (
    CONSUMER,
    KEY_VALUE,
    STREAM,
    Account,
    accept_loss,
    accounts,
    manifest,
)
from tests.support import consistently, eventually
from tests.support.realm import Realm, account, grant, takes, user


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers", "nats-auth,nats-connection,nats-jetstream"]


@pytest.fixture(scope="module")
def realm(module_kube, module_nats_servers, operator):
    return Realm(module_kube, module_nats_servers)


OBJECTS = [
    manifest(STREAM, "doomed", deletionPolicy="Delete"),
    manifest(KEY_VALUE, "doomed", deletionPolicy="Delete"),
    manifest(STREAM, "kept"),
    manifest(CONSUMER, "worker", streamRef={"name": "kept"}),
]
EVERYTHING = {"doomed": 0, "KV_doomed": 0, "kept": 1}


class Team:
    """A namespace with an account, a user, a connection and OBJECTS."""

    def __init__(self, realm, kube, **user_spec):
        self.realm, self.kube = realm, kube
        realm.kube.apply(grant(kube.namespace, "NatsAccount", kube.namespace, "NatsOperator"))
        self.key = self.add_account("shop", "streams", **user_spec)
        self.creds = kube.secret("streams-creds")["user.creds"]
        kube.apply(realm.connection("nats", "streams"), *OBJECTS)
        for each in OBJECTS:
            kube.wait(each["kind"], each["metadata"]["name"])
        assert self.streams() == EVERYTHING

    def add_account(self, name, user_name, **user_spec):
        operator = {"name": self.realm.name, "namespace": self.realm.kube.namespace}
        self.kube.apply(account(name, operatorRef=operator, limits={"jetstream": {}}))
        self.kube.apply(user(user_name, name, **user_spec))
        return self.kube.wait("NatsAccount", name, reason="Distributed")["status"]["publicKey"]

    def streams(self, key=None):
        """Each with its number of consumers, as the server's disk has them."""
        folders = self.realm.servers.directory.glob(f"**/{key or self.key}/streams/[!.]*")
        return {folder.name: len(list(folder.glob("obs/*"))) for folder in folders}

    def delete_objects(self):
        for each in OBJECTS:  # the stream before its consumer
            self.kube.delete(each["kind"], each["metadata"]["name"])


def logins(kube):
    copies = kube.list("Secret", "sutler.dev/record=nats-login", NAMESPACE)
    wanted = f"{kube.namespace}/nats"
    return [
        each for each in copies if each["metadata"]["annotations"]["sutler.dev/nats-connection"] == wanted
    ]


async def test_after_the_connection_and_its_user(realm, kube):
    team = Team(realm, kube)
    kube.delete("NatsConnection", "nats")
    kube.delete("NatsUser", "streams")
    assert not await takes(realm.servers.url, team.creds)
    assert logins(kube)
    team.delete_objects()
    assert team.streams() == {"kept": 0}
    eventually(lambda: not logins(kube))


def test_after_the_account_and_the_user(realm, kube):
    team = Team(realm, kube)
    kube.delete("NatsAccount", "shop", wait=False)
    kube.delete("NatsUser", "streams")
    team.delete_objects()
    kube.wait_gone("NatsAccount", "shop")
    assert team.streams() == {"kept": 0}


async def test_with_the_namespace_which_then_regains_the_rest(realm, kube):
    team = Team(realm, kube)
    async with realm.client(team.creds) as client:
        await client.jetstream().publish("kept", b"order")
    kube.delete("Namespace", kube.namespace, timeout=120)
    assert team.streams() == {"kept": 0}
    eventually(lambda: not logins(kube))

    again = Team(realm, kube.ensure_namespace(kube.namespace))
    async with realm.client(again.creds) as client:
        assert (await client.jetstream().get_msg("kept", 1)).data == b"order"
    assert not await takes(realm.servers.url, team.creds)


def test_deleting_the_user_gains_no_right(realm, kube):
    team = Team(realm, kube, permissions={"publish": {"deny": ["$JS.API.STREAM.DELETE.*"]}})
    kube.delete("NatsConnection", "nats")
    kube.delete("NatsUser", "streams")
    kube.delete(STREAM, "doomed", wait=False)
    kube.wait(STREAM, "doomed", status=False, reason="DeleteFailed", message="STREAM.DELETE.doomed")
    assert team.streams() == EVERYTHING


def test_a_connection_that_is_pointed_at_another_account_makes_nothing_there(realm, kube):
    team = Team(realm, kube)
    other = team.add_account("other", "stranger")
    kube.apply(realm.connection("nats", "stranger"))
    for name in ("kept", "doomed"):
        kube.wait(STREAM, name, status=False, reason="AccountChanged", message=f"in the account {team.key}")
    kube.delete(STREAM, "doomed")
    assert (team.streams(), team.streams(other)) == ({"KV_doomed": 0, "kept": 1}, {})

    kube.apply(realm.connection("nats", "streams"))
    kube.wait(STREAM, "kept")
    kube.apply(realm.connection("nats", "stranger"))
    kube.wait(STREAM, "kept", status=False, reason="AccountChanged")
    accept_loss(kube, STREAM, "kept")
    assert kube.wait(STREAM, "kept")["status"]["ownership"]["account"] == other


def test_servers_that_are_gone_too_hold_nothing_up_for_long(kube, nats_servers, operator):
    operator.restart("--controllers", "nats-jetstream", "--orphan-after", "2s")
    servers = nats_servers(config=accounts(1))
    Account(kube, servers).synced(STREAM, "orders", deletionPolicy="Delete")
    servers.stop()
    kube.delete("NatsConnection", "nats")
    kube.delete(STREAM, "orders")
    eventually(lambda: [each for each in kube.events(STREAM, "orders") if each["reason"] == "Orphaned"])


def test_the_time_to_orphan_counts_from_the_first_failure(kube, nats_servers, operator):
    operator.restart("--controllers", "nats-jetstream", "--orphan-after", "1h")
    servers = nats_servers(config=accounts(1))
    account = Account(kube, servers)
    account.synced(STREAM, "orders", deletionPolicy="Delete")
    servers.stop()
    kube.delete(STREAM, "orders", wait=False)
    asked = kube.wait(STREAM, "orders", status=False, message="cannot delete")
    consistently(lambda: "orphanTime" not in kube.get(STREAM, "orders")["status"], seconds=2)

    kube.delete("NatsConnection", "nats")
    until = kube.wait(STREAM, "orders", status=False, reason="DeleteFailed")["status"]["orphanTime"]
    since = asked["metadata"]["deletionTimestamp"]
    assert datetime.fromisoformat(until) - datetime.fromisoformat(since) > timedelta(hours=1, seconds=1)
    servers.start()
    kube.wait_gone(STREAM, "orders")
    assert account.info("orders") is None


def test_a_connection_whose_account_has_shut_it_out_holds_nothing_up_for_long(
    realm, kube, new_namespace, operator
):
    operator.restart("--controllers", "nats-auth,nats-connection,nats-jetstream", "--orphan-after", "2s")
    team, platform = Team(realm, kube), new_namespace()
    consent = kube.apply(grant("platform", "NatsUser", platform.namespace, "NatsAccount"))
    shop = {"kind": "NatsAccount", "name": "shop", "namespace": kube.namespace}
    platform.apply(user("streams", shop))
    platform.apply(realm.connection("nats", "streams"), manifest(STREAM, "left", deletionPolicy="Delete"))
    platform.wait(STREAM, "left")

    kube.delete("NatsReferenceGrant", consent["metadata"]["name"])
    platform.wait(STREAM, "left", status=False, reason="ConnectionFailed")
    platform.delete(STREAM, "left")
    eventually(lambda: [each for each in platform.events(STREAM, "left") if each["reason"] == "Orphaned"])
    assert "left" in team.streams()
