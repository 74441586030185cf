"""What each preset may and may not do. The subjects are spelt out here, apart from the source's lists."""

import json

import nats
import pytest

from sutler.nats.protocol import jwt
from tests.nats.auth.rig import ACCOUNT, SYSTEM, answered, arrives, may_subscribe, settle
from tests.support import eventually

# Each request goes out without a reply subject, or names something that does not exist.
PRESETS = {
    "auth-controller": {
        "$SYS.REQ.CLAIMS.UPDATE",
        "$SYS.REQ.CLAIMS.DELETE",
        "$SYS.REQ.ACCOUNT.x.CLAIMS.LOOKUP",
        "$SYS.REQ.SERVER.PING.STATSZ",
        "$SYS.REQ.SERVER.PING.CONNZ",
        "$SYS.REQ.SERVER.PING.VARZ",
        "$SYS.REQ.SERVER.PING.JSZ",
        "$SYS.REQ.SERVER.x.KICK",
    },
    "cluster-controller": {
        *(f"$SYS.REQ.SERVER.PING.{what}" for what in ("STATSZ", "JSZ", "GATEWAYZ", "LEAFZ", "VARZ")),
        "$SYS.REQ.SERVER.x.VARZ",
        "$SYS.REQ.SERVER.x.RELOAD",
        "$JS.API.SERVER.EVACUATE",
        "$JS.API.SERVER.REMOVE",
        "$JS.API.META.LEADER.STEPDOWN",
    },
    "jetstream-controller": {
        "$SYS.REQ.SERVER.PING.STATSZ",
        "$SYS.REQ.SERVER.PING.JSZ",
        "$SYS.REQ.SERVER.x.JSZ",
        "$JS.API.ACCOUNT.STREAM.MOVE.x.s",
        "$JS.API.ACCOUNT.STREAM.CANCEL_MOVE.x.s",
        "acc.x.$JS.API.STREAM.LEADER.STEPDOWN.s",
        "acc.x.$JS.API.CONSUMER.LEADER.STEPDOWN.s.c",
    },
    "readonly": {
        "$JS.API.INFO",
        "$JS.API.STREAM.NAMES",
        "$JS.API.STREAM.LIST",
        "$JS.API.STREAM.INFO.s",
        "$JS.API.CONSUMER.NAMES.s",
        "$JS.API.CONSUMER.LIST.s",
        "$JS.API.CONSUMER.INFO.s.c",
    },
}
NOBODY_MAY = {"orders", "$JS.API.STREAM.DELETE.s", "$JS.API.STREAM.MSG.GET.s", "$SYS.REQ.SERVER.x.LDM"}


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_preset_allows_its_requests_and_its_inbox_alone(team, preset):
    if preset == "readonly":
        team.account("shop", limits={"jetstream": {}})
        creds, request = team.user("app", "shop", preset=preset), "$JS.API.INFO"
    else:
        creds, request = team.system_user("app", preset=preset), "$SYS.REQ.SERVER.PING.STATSZ"

    async with team.client(creds, inbox_prefix=f"_INBOX.{preset}") as client:
        assert "error" not in json.loads((await answered(client, request)).data)
        tried = NOBODY_MAY.union(*PRESETS.values())
        for subject in tried:
            await client.publish(subject, b"")
        await settle(client)
        complaints = " ".join(client.errors)
        assert {subject for subject in tried if f'"{subject.lower()}"' not in complaints} == PRESETS[preset]
        for subject in ("_INBOX.other.x", "$SYS.ACCOUNT.x.CONNECT", "orders"):
            assert not await may_subscribe(client, subject)
    team.servers.wait_ready()  # the meta leader may have been asked to step down


async def test_the_leafnode_preset_admits_a_leaf_and_no_client(team, nats_servers, tmp_path):
    ordinary = team.member()
    leaf_creds = team.user("leaf", "shop", preset="leafnode")
    assert await team.refuses(leaf_creds)

    (tmp_path / "creds").write_text(leaf_creds)
    hub = f"nats://127.0.0.1:{team.servers[0].monitor('varz')['leaf']['port']}"
    remote = {"url": hub, "credentials": str(tmp_path / "creds")}
    leaf = nats_servers(name="leaf", jetstream=False, config={"leafnodes": {"remotes": [remote]}})
    edge = await nats.connect(leaf.url, allow_reconnect=False)
    async with team.client(ordinary, 1) as client:
        await arrives(edge, "up", client)
        await arrives(client, "down", edge)
    await edge.close()

    team.kube.delete("NatsUser", "leaf")
    eventually(lambda: team.servers[0].monitor("leafz")["leafnodes"] == 0)


async def test_the_stepdown_preset_lets_the_system_account_move_leaders(team):
    creds = team.member(limits={"jetstream": {}}, exports=[{"preset": "jetstream-stepdown"}])
    prefix = f"acc.{team.status(ACCOUNT, 'shop')['publicKey']}.$JS.API"
    balancer = team.system_user("balancer", preset="jetstream-controller")

    async with (
        team.client(creds) as client,
        team.client(balancer, inbox_prefix="_INBOX.jetstream-controller") as system,
    ):
        js = client.jetstream(timeout=20)
        await js.add_stream(name="s", num_replicas=3)
        await js.add_consumer("s", durable_name="c")
        for subject in ("CONSUMER.LEADER.STEPDOWN.s.c", "STREAM.LEADER.STEPDOWN.s"):
            assert json.loads((await answered(system, f"{prefix}.{subject}")).data).get("success")

    key = team.account("shop", limits={"jetstream": {}})["publicKey"]
    system_key = team.platform.get(SYSTEM, "main-system")["status"]["publicKey"]
    eventually(lambda: all(key not in str(jwt.decode(text).nats) for text in team.held(system_key)))
