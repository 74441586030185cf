"""Limits, lifetimes, deletion and bad edits, as an account's clients meet them."""

import hashlib
import time

import aiohttp
import nats
import pytest
from nats.js.errors import APIError

from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import Role
from sutler.nats.protocol.pages import Pages
from tests.nats.auth.rig import ACCOUNT, OPERATOR, USER, Team, arrives, keys, seed, settle
from tests.support import eventually, eventually_async
from tests.support.realm import Realm, user


async def test_servers_enforce_connections_subscriptions_and_payload(team):
    creds = team.member(limits={"connections": 2, "subscriptions": 3, "payload": "1Ki"})

    async with team.client(creds) as first, team.client(creds) as second:
        with pytest.raises(nats.errors.Error, match="maximum account active connections"):
            async with team.client(creds):
                pass

        for number in range(3):
            await first.subscribe(f"s{number}")
        await first.publish("fits", bytes(1024))
        await settle(first)
        assert first.last_error is None
        await first.subscribe("one-too-many")
        await eventually_async(lambda: "maximum subscriptions" in str(first.last_error).lower())

        second._max_payload = 2048  # or the client library would refuse it
        await second.publish("too-long", bytes(1025))
        await eventually_async(lambda: "maximum payload" in str(second.last_error).lower())


async def test_servers_enforce_jetstream_limits(team):
    limits = {"memoryStorage": "1Mi", "diskStorage": "2Mi", "streams": 2, "consumers": 1}
    creds = team.member(limits={"jetstream": limits})

    async with team.client(creds) as client:
        js = client.jetstream(timeout=20)
        with pytest.raises(APIError, match="insufficient memory"):
            await js.add_stream(name="memory", storage="memory", max_bytes=2**20 + 1)
        with pytest.raises(APIError, match="insufficient storage"):
            await js.add_stream(name="disk", max_bytes=2**21 + 1)
        await js.add_stream(name="memory", storage="memory", max_bytes=2**20)
        await js.add_stream(name="disk", max_bytes=2**21)
        with pytest.raises(APIError, match="maximum number of streams"):
            await js.add_stream(name="third")
        await js.add_consumer("disk", durable_name="one")
        with pytest.raises(APIError, match="maximum consumers"):
            await js.add_consumer("disk", durable_name="two")


async def test_jetstream_is_off_until_asked_for_and_zero_is_no_limit(team):
    creds = team.member(limits={"connections": 0, "subscriptions": 0, "payload": 0})

    async with team.client(creds) as client, team.client(creds, 1) as other:
        await arrives(client, "works", other)
        with pytest.raises(APIError, match="not enabled"):
            await client.jetstream(timeout=20).account_info()

        status = team.account("shop", limits={"jetstream": {}})
        limits = (await client.jetstream(timeout=20).account_info()).limits
        assert {limits.max_memory, limits.max_storage, limits.max_streams, limits.max_consumers} == {-1}

    assert team.held(status["publicKey"]) == [status["jwt"]] * 3
    assert status["jwtHash"] == hashlib.sha256(status["jwt"].encode()).hexdigest()
    assert (status["distribution"]["servers"], status["distribution"]["current"]) == (3, 3)
    assert "JWTPushed" in team.reasons(ACCOUNT, "shop")


async def test_the_jwt_is_renewed_halfway_also_through_a_bad_edit(team):
    lasting = jwt.decode(team.account("default")["jwt"])
    assert lasting.expires_at - lasting.issued_at == 48 * 3600
    assert not jwt.decode(team.account("default", jwtTTL="0s")["jwt"]).expires_at

    creds = team.member(jwtTTL="8s", limits={"connections": 7})
    first = jwt.decode(team.status(ACCOUNT, "shop")["jwt"])
    async with team.client(creds) as client:
        team.apply_account("shop", jwtTTL="8s", limits={"connections": -1})
        team.fails(ACCOUNT, "shop", "InvalidJWT", "spec.limits.connections")
        second = await eventually_async(
            lambda: (token := jwt.decode(team.held(first.subject)[0])) != first and token
        )
        assert first.issued_at + 4 <= second.issued_at < first.expires_at
        assert second.claims == first.claims

        await eventually_async(lambda: time.time() > first.expires_at + 1)
        await settle(client)
        assert await team.accepts(creds)


@pytest.mark.parametrize(
    ("edit", "reason", "cause"),
    [
        ({"exports": [{"name": "e", "type": "Stream", "subject": "a..b"}]}, "InvalidJWT", "export e"),
        ({"keys": keys("missing")}, "KeysPending", "Secret missing"),
        ({"keys": keys("other", retiring=["other"])}, "InvalidJWT", "retiring"),
        ({"keys": keys(identity="other")}, "IdentityChanged", "put the identity back"),
        ({"operatorRef": {"name": "mistyped"}}, "ReferenceNotFound", "mistyped"),
    ],
    ids=["subject", "seed", "retiring", "identity", "operator"],
)
async def test_revocations_apply_while_an_account_is_stalled(team, edit, reason, cause):
    seed(team.kube, "other", Role.ACCOUNT)
    leaving, staying = team.member("leaving"), team.user("staying", "shop")
    team.apply_account("shop", **edit)
    team.fails(ACCOUNT, "shop", reason, cause)

    team.kube.delete(USER, "leaving")

    assert await team.refuses(leaving)
    assert await team.accepts(staying)
    assert team.creds("staying") == staying
    team.account("shop")


async def test_an_account_that_cannot_be_renewed_says_when_it_expires(team):
    creds = team.member()
    before = team.status(ACCOUNT, "shop")
    end = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(jwt.decode(before["jwt"]).expires_at))
    secret, good = f"{team.name}-operator-signing-1", team.operator_key().seed
    team.platform.put_secret(secret, {"seed": good[:-4]})
    try:
        team.kube.wait(ACCOUNT, "shop", "RenewalBlocked", message=f"expires at {end}")
        team.platform.wait(OPERATOR, team.name, status=False, reason="InvalidKeys", message=secret)
        assert await team.accepts(creds)
    finally:
        team.platform.put_secret(secret, {"seed": good})
    assert team.kube.wait(ACCOUNT, "shop")["status"]["jwt"] == before["jwt"]
    assert team.kube.condition(ACCOUNT, "shop", "RenewalBlocked") is None


async def test_deletion_shuts_clients_out_and_the_account_can_come_back(team):
    creds = team.member(limits={"jetstream": {}})
    gone = team.user("gone", "shop")
    key = team.status(ACCOUNT, "shop")["publicKey"]

    def listed():
        deleted = team.platform.get(OPERATOR, team.name)["status"].get("deletedAccounts", ())
        return key in [each["publicKey"] for each in deleted]

    async with team.client(creds) as client:
        team.kube.delete(ACCOUNT, "shop")
        assert listed()
        await eventually_async(lambda: client.is_closed)
    await team.comes_to_refuse(creds)
    eventually(lambda: team.held(key) == [None] * 3)  # it has no streams to keep
    team.fails(USER, "app", "ReferenceNotFound", "shop")
    team.kube.delete(USER, "gone")

    assert team.account("shop", limits={"jetstream": {}})["publicKey"] == key
    eventually(lambda: not listed())
    await team.comes_to_accept(creds)
    assert await team.refuses(gone)
    async with team.client(creds) as client:
        await eventually_async(lambda: client.jetstream(timeout=2).account_info())


async def test_a_server_that_misses_only_a_deleted_account_counts_as_ready(operator, kube, nats_servers):
    realm = Realm(kube, nats_servers, size=3)
    key = realm.account("shop", limits={"jetstream": {}})["publicKey"]
    async with realm.client(realm.user("app", "shop")) as client:
        await eventually_async(lambda: client.jetstream(timeout=5).add_stream(name="kept", num_replicas=3))
    kube.delete(ACCOUNT, "shop")
    # Sutler closes an account with streams. Its first release deleted it, as this does.
    team = Team(realm, kube)
    kube.delete("Secret", team.record_name(key))
    eventually(lambda: team.ended(key) is None)
    signer = team.operator_key()
    async with team.resolver() as servers:
        await servers.delete(
            jwt.sign(claims.deletion(signer.public_key, [key]), signer, int(time.time())).text, 3
        )
    restarted = realm.servers[2]
    restarted.stop()
    restarted.start()
    eventually(lambda: key in restarted.monitor("healthz").get("error", ""))

    realm.servers.wait_ready()
    async with aiohttp.ClientSession() as http:
        assert await Pages(http, restarted.host, restarted.monitor_port).complaint() == ""


def test_what_was_never_signed_can_be_deleted(team):
    team.apply_account("shop", operatorRef={"name": "nowhere"})
    team.fails(ACCOUNT, "shop", "ReferenceNotFound", "nowhere")
    team.kube.apply(user("app", "shop"))
    team.fails(USER, "app", "Pending", "shop")

    team.kube.delete(USER, "app")
    team.kube.delete(ACCOUNT, "shop")
    assert team.kube.list("Secret") == []
