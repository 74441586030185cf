"""What a user may do, and the ways in which that ends."""

import os
import subprocess

import pytest

from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.sandbox import programs
from tests.nats.auth.rig import (
    ACCOUNT,
    USER,
    arrives,
    creds_of,
    may_publish,
    may_subscribe,
    seconds_between,
    settle,
    token_of,
)
from tests.support import eventually, eventually_async
from tests.support.realm import takes, user


def publishing(*subjects):
    return {"publish": {"allow": list(subjects)}}


async def test_permissions_hold_and_accounts_are_apart(team):
    permissions = {
        "publish": {"allow": ["orders.>"], "deny": ["orders.secret"]},
        "subscribe": {"allow": ["news.*", "jobs workers"], "deny": ["news.secret"]},
    }
    free, stranger = team.member("free"), team.member("stranger", "other")
    creds = team.user("app", "shop", permissions=permissions)

    async with team.client(creds) as app, team.client(free, 1) as peer, team.client(stranger, 1) as outside:
        overheard = await outside.subscribe(">")
        await settle(outside)
        await arrives(app, "orders.new", peer)
        await arrives(peer, "news.today", app)
        assert not await may_publish(app, "orders.secret")
        assert not await may_publish(app, "news.today")
        assert not await may_subscribe(app, "news.secret")
        assert not await may_subscribe(app, "orders.new")
        assert await may_subscribe(app, "jobs", "workers")
        assert not await may_subscribe(app, "jobs", "others")
        await settle(outside)
        assert overheard.pending_msgs == 0


async def test_connection_types(team):
    websocket = f"ws://127.0.0.1:{team.servers[0].monitor('varz')['websocket']['port']}"
    either = team.member()
    browser = team.user("browser", "shop", connectionTypes=["WEBSOCKET"])
    plain = team.user("plain", "shop", connectionTypes=["STANDARD"])

    assert await takes(websocket, either)
    assert await takes(websocket, browser)
    assert await team.refuses(browser)
    assert await team.accepts(plain)
    assert not await takes(websocket, plain)


def test_the_nats_command_takes_the_creds_from_the_place_that_the_spec_names(team, tmp_path):
    first = team.member()
    team.kube.patch(
        USER, "app", {"spec": {"credentials": {"secretKeyRef": {"name": "login", "key": "file"}}}}
    )
    assert team.kube.secret("login") == {"file": first}
    team.kube.wait_gone("Secret", "app-creds")
    [owner] = team.kube.get("Secret", "login")["metadata"]["ownerReferences"]
    assert (owner["kind"], owner["name"], owner["controller"]) == (USER, "app", True)

    (tmp_path / "creds").write_text(first)
    command = [programs.path("nats"), "-s", team.servers.url, "--creds", tmp_path / "creds", "pub", "a", "b"]
    env = os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
    assert "Published 1 bytes" in subprocess.check_output(command, env=env, stderr=subprocess.STDOUT).decode()


async def test_deletion_revokes_and_disconnects_before_it_ends(team):
    creds, other = team.member(), team.user("other", "shop")
    token = token_of(creds)

    async with team.client(creds, 0) as first, team.client(creds, 2) as second, team.client(other) as stays:
        team.kube.delete(USER, "app")

        for server in team.servers:
            connections = server.monitor("connz?auth=true")["connections"]
            assert token.subject not in [each.get("authorized_user") for each in connections]
        assert await team.refuses(creds)
        await eventually_async(lambda: first.is_closed and second.is_closed)
        await settle(stays)
    assert team.kube.find("Secret", "app-creds") is None
    [revocation] = team.status(ACCOUNT, "shop")["revocations"]
    assert (revocation["publicKey"], revocation["issuers"]) == (token.subject, [token.issuer])

    assert await team.accepts(team.user("app", "shop"))
    assert await team.refuses(creds)


def test_the_user_of_a_system_connection_is_kept(own_realm):
    own_realm.kube.delete(USER, "main-auth", wait=False)
    own_realm.kube.wait(USER, "main-auth", status=False, reason="InUse")

    own_realm.user("successor", own_realm.system, preset="auth-controller")
    own_realm.kube.apply(own_realm.connection("main-auth", "successor"))
    own_realm.kube.wait_gone(USER, "main-auth")


async def test_a_client_keeps_its_own_key(team):
    team.account("shop")
    first, second = KeyPair.generate(Role.USER), KeyPair.generate(Role.USER)

    def signed(pair):
        team.kube.apply(user("device", "shop", publicKey=pair.public_key))
        return creds_of(team.kube.wait(USER, "device")["status"]["jwt"], pair)

    old = signed(first)
    assert await team.accepts(old)
    assert team.kube.find("Secret", "device-creds") is None

    team.kube.apply(user("twin", "shop", publicKey=first.public_key))
    assert "jwt" not in team.fails(USER, "twin", "PublicKeyInUse", "device")
    team.kube.delete(USER, "twin")
    assert "revocations" not in team.reconcile(ACCOUNT, "shop")

    new = signed(second)
    await team.comes_to_refuse(old)
    assert await team.accepts(new)
    eventually(lambda: "replacedKeys" not in team.status(USER, "device"))

    team.kube.delete(USER, "device")
    assert await team.refuses(new)
    assert await team.accepts(signed(second))
    assert await team.refuses(new)


async def test_narrowing_revokes_every_earlier_jwt_and_widening_none(team):
    team.account("shop")
    first = team.user("app", "shop", permissions=publishing("a"))
    wide = team.user("app", "shop", permissions=publishing("a", "b"))
    async with team.client(wide) as client:
        assert await may_publish(client, "b")
    assert team.status(USER, "app")["credential"]["previous"] == []
    assert "revocations" not in team.reconcile(ACCOUNT, "shop")

    async with team.client(wide) as client:
        narrow = team.user("app", "shop", {"sutler.dev/overlap": "2s"}, permissions=publishing("b"))
        await eventually_async(lambda: client.is_closed)
    await team.comes_to_refuse(wide)
    assert await team.refuses(first)
    assert await team.accepts(narrow)
    async with team.client(narrow) as client:
        assert not await may_publish(client, "a")


async def test_narrowing_has_an_overlap_of_two_minutes(team):
    wide = team.member()
    team.user("app", "shop", permissions=publishing("a"))

    [previous] = team.status(USER, "app")["credential"]["previous"]
    assert seconds_between(previous["replacedAt"], previous["until"]) == 120
    assert "revocations" not in team.reconcile(ACCOUNT, "shop")
    assert await team.accepts(wide)


async def test_narrowing_a_key_that_the_client_holds(team):
    team.account("shop")
    pair = KeyPair.generate(Role.USER)

    def signed(**spec):
        team.kube.apply(
            user("device", "shop", {"sutler.dev/overlap": "0s"}, publicKey=pair.public_key, **spec)
        )
        return creds_of(team.kube.wait(USER, "device")["status"]["jwt"], pair)

    wide, narrow = signed(), signed(permissions=publishing("a"))
    await team.comes_to_refuse(wide)
    assert await team.accepts(narrow)


@pytest.mark.parametrize("loss", ["deleted", "truncated"])
async def test_lost_creds_are_replaced_and_their_key_is_revoked(team, loss):
    old = team.member()
    if loss == "deleted":
        team.kube.delete("Secret", "app-creds")
    else:
        team.kube.put_secret("app-creds", {"user.creds": old[:300]})

    new = eventually(lambda: (creds := team.creds("app")) not in (old, old[:300]) and creds)
    assert token_of(new).subject != token_of(old).subject
    await team.comes_to_refuse(old)
    assert await team.accepts(new)


async def test_creds_saved_with_crlf_keep_their_key(team):
    saved = team.member().replace("\n", "\r\n")
    team.kube.put_secret("app-creds", {"user.creds": saved})
    team.reconcile(USER, "app")
    assert team.creds("app") == saved


async def test_a_bad_edit_leaves_the_last_creds_in_force(team):
    creds = team.member()
    team.kube.apply(user("app", "shop", permissions=publishing("two words")))
    team.fails(USER, "app", "InvalidJWT", "spec.permissions")
    assert team.creds("app") == creds

    team.kube.apply(user("wrong", "shop", publicKey=KeyPair.generate(Role.ACCOUNT).public_key))
    team.fails(USER, "wrong", "InvalidKeys", "spec.publicKey")

    team.kube.apply(user("app", "shop", publicKey="U" * 56))
    team.fails(USER, "app", "InvalidKeys", "spec.publicKey")
    assert team.creds("app") == creds
    assert await team.accepts(creds)


def test_a_foreign_secret_is_left_alone(team):
    team.account("shop")
    theirs = team.kube.put_secret("app-creds", {"user.creds": "theirs"})
    team.kube.apply(user("app", "shop"))
    team.fails(USER, "app", "SecretConflict", "app-creds")

    team.kube.delete(USER, "app")
    assert team.kube.get("Secret", "app-creds") == theirs
