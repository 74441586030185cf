"""An account's deletion, while resources declare its streams."""

from sutler.nats.api.stream import NatsStream
from tests.nats.auth.rig import ACCOUNT, GRANT, USER, ref, token_of
from tests.support import eventually_async
from tests.support.realm import grant

STREAM = "NatsStream"


def declare(team, name, **spec):
    spec = {"connectionRef": {"name": "nats"}, "storage": "Memory", "subjects": [name]} | spec
    api = NatsStream.resource.api_version
    team.kube.apply(team.connection("nats", "app"))
    team.kube.apply({"apiVersion": api, "kind": STREAM, "metadata": {"name": name}, "spec": spec})
    team.kube.wait(STREAM, name)


async def publish(team, creds, subject):
    async with team.client(creds) as client:
        await client.jetstream(timeout=20).publish(subject, b"kept")


async def streams(team, creds):
    await team.comes_to_accept(creds)
    async with team.client(creds) as client:
        found = await eventually_async(client.jetstream(timeout=5).streams_info)
        return {each.config.name: each.state.messages for each in found}


async def test_it_waits_names_them_and_goes_on_revoking(team):
    creds, leaving = team.member(limits={"jetstream": {}}), team.user("leaving", "shop")
    declare(team, "orders")

    team.kube.delete(ACCOUNT, "shop", wait=False)
    team.fails(ACCOUNT, "shop", "StreamsDeclared", f"NatsStream {team.namespace}/orders")
    await publish(team, creds, "orders")
    team.kube.delete(USER, "leaving")
    assert await team.refuses(leaving)

    team.kube.delete(STREAM, "orders")
    team.kube.wait_gone(ACCOUNT, "shop")
    await team.comes_to_refuse(creds)

    team.account("shop", limits={"jetstream": {}})
    assert await streams(team, creds) == {"orders": 1}


async def test_a_guest_holds_it_only_while_it_has_a_grant(team, new_team):
    guest = new_team()
    team.account("shop", limits={"jetstream": {}})
    team.kube.apply(grant("users", USER, guest.namespace, ACCOUNT))
    guest.user("app", ref("shop", team.namespace))
    declare(guest, "theirs")

    team.kube.delete(ACCOUNT, "shop", wait=False)
    team.fails(ACCOUNT, "shop", "StreamsDeclared", f"{guest.namespace}/theirs")
    team.kube.delete(GRANT, "users")
    team.kube.wait_gone(ACCOUNT, "shop")


async def test_a_namespace_goes_with_what_it_asked_to_delete_and_comes_back_with_the_rest(team):
    old = team.member(limits={"jetstream": {}})
    declare(team, "kept")
    declare(team, "scratch", deletionPolicy="Delete")
    await publish(team, old, "kept")

    team.delete_namespace()
    await team.comes_to_refuse(old)

    team.create_namespace()
    new = team.member(limits={"jetstream": {}})
    declare(team, "kept")
    assert token_of(new).account == token_of(old).account
    assert await streams(team, new) == {"kept": 1}
    assert await team.refuses(old)
