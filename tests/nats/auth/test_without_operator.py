"""A NatsOperator that goes before or with its accounts, beside servers that live on."""

import pytest

from sutler.sandbox.operator import NAMESPACE
from tests.nats.auth.rig import ACCOUNT, OPERATOR, USER, Team, restored
from tests.nats.auth.test_dependants import STREAM, declare, publish, streams
from tests.support import eventually
from tests.support.realm import Realm

JETSTREAM = {"limits": {"jetstream": {}}}


@pytest.fixture
def team(operator, kube, nats_servers):
    """In the operator's own namespace."""
    return Team(Realm(kube, nats_servers), kube)


def kept_logins(kube):
    copies = kube.list("Secret", "sutler.dev/record=nats-system-login", NAMESPACE)
    owner = f"{kube.namespace}/main"
    return [each for each in copies if each["metadata"]["annotations"]["sutler.dev/nats-operator"] == owner]


async def test_deleting_their_namespace_ends_the_accounts(team):
    plain, creds = team.member("other", "plain"), team.member(jwtTTL="0s", **JETSTREAM)
    declare(team, "scratch", deletionPolicy="Delete")
    assert kept_logins(team.kube)

    team.delete_namespace()
    assert await team.refuses(creds)
    assert await team.refuses(plain)
    eventually(lambda: not kept_logins(team.kube))
    team.create_namespace()


async def test_the_operator_alone_takes_nothing_along_and_an_account_still_ends(team, kube):
    staying, leaving = team.member("other", "staying"), team.member(jwtTTL="0s", **JETSTREAM)
    declare(team, "kept")
    declare(team, "scratch", deletionPolicy="Delete")
    await publish(team, leaving, "kept")
    root = restored(kube.get(OPERATOR, "main"))

    kube.delete(OPERATOR, "main")
    team.fails(ACCOUNT, "shop", "ReferenceNotFound")
    kube.delete(ACCOUNT, "shop", wait=False)
    team.fails(ACCOUNT, "shop", "StreamsDeclared")
    assert await team.accepts(leaving)
    kube.delete(STREAM, "kept")
    kube.delete(STREAM, "scratch")
    kube.wait_gone(ACCOUNT, "shop")
    assert await team.refuses(leaving)
    assert await team.accepts(staying)

    kube.create(root)
    kube.wait(ACCOUNT, "staying", reason="Distributed")
    team.account("shop", **JETSTREAM)
    kube.wait(USER, "other")
    assert team.creds("other") == staying
    assert await team.accepts(staying)
    assert await streams(team, leaving) == {"kept": 1}


async def test_an_account_ends_though_the_system_connection_was_pruned_first(team, kube):
    creds = team.member()
    kube.delete("NatsConnection", "main-auth")
    kube.wait(ACCOUNT, "shop", "Distributed", status=False)
    kube.delete(ACCOUNT, "shop")
    assert await team.refuses(creds)

    kube.patch(OPERATOR, "main", {"spec": {"systemConnections": []}})
    eventually(lambda: not kept_logins(kube))


@pytest.mark.slow
async def test_servers_that_are_down_hold_the_deletion_up_for_a_while_only(team, kube):
    creds, root = team.member(), restored(kube.get(OPERATOR, "main"))
    kube.delete(OPERATOR, "main")
    team.servers.stop()
    kube.delete(ACCOUNT, "shop", wait=False)
    team.fails(ACCOUNT, "shop", "Deleting", "cannot close the account yet")
    kube.wait_gone(ACCOUNT, "shop", timeout=60)
    eventually(lambda: "NotEnded" in team.reasons(ACCOUNT, "shop"))

    team.servers.start()
    kube.create(root)
    await team.comes_to_refuse(creds)
