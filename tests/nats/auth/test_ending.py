"""However an account or a user ends, its creds are refused and its streams are kept."""

import re
import time
from contextlib import contextmanager

import pytest

from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.nats.protocol.permissions import UserPermissions
from tests.nats.auth.rig import (
    ACCOUNT,
    GRANT,
    OPERATOR,
    USER,
    Team,
    creds_of,
    keys,
    ref,
    restored,
    seed,
    token_of,
)
from tests.support import eventually, eventually_async
from tests.support.realm import Realm, grant, user

JETSTREAM = {"limits": {"jetstream": {}}}
STREAMS = {"memory": {"storage": "memory", "num_replicas": 3}, "file": {"storage": "file"}}


async def fill(team, creds):
    async with team.client(creds) as client:
        js = client.jetstream(timeout=5)
        for name, options in STREAMS.items():
            await eventually_async(lambda name=name, options=options: js.add_stream(name=name, **options))
            await eventually_async(lambda name=name: js.publish(name, b"kept", headers={"Nats-Msg-Id": "1"}))


async def assert_kept(team, creds):
    await team.comes_to_accept(creds)
    async with team.client(creds) as client:
        js = client.jetstream(timeout=5)
        for name in STREAMS:
            assert (await eventually_async(lambda name=name: js.get_msg(name, 1))).data == b"kept"


def minted(seed_text, account):
    """Creds that someone made for themselves with one of the account's seeds."""
    pair, signer = KeyPair.generate(Role.USER), KeyPair.from_seed(seed_text, Role.ACCOUNT)
    token = jwt.sign(
        claims.user(pair.public_key, "own", account, UserPermissions()), signer, int(time.time())
    )
    return creds_of(token.text, pair)


@contextmanager
def paused(operator):
    """So that no finalizer is put back or run."""
    operator.stop()
    try:
        yield
    finally:
        operator.start()


async def test_a_namespace_that_is_applied_again_gets_its_account_back_and_no_old_creds(team):
    old = team.member(**JETSTREAM)
    await fill(team, old)
    key = token_of(old).account
    signing, identity = (team.kube.secret(f"shop-account-{n}")["seed"] for n in ("signing-1", "identity"))
    by_signing_key = minted(signing, key)
    assert await team.accepts(by_signing_key)
    assert await team.refuses(minted(identity, key))

    team.delete_namespace()
    for creds in (old, by_signing_key, minted(identity, key)):
        await team.comes_to_refuse(creds)
    assert team.ended(key) == {"publicKey": key, "retained": True}

    team.create_namespace()
    new = team.member(**JETSTREAM)
    assert token_of(new).account == key
    await assert_kept(team, new)
    for creds in (old, by_signing_key, minted(signing, key), minted(identity, key)):
        assert await team.refuses(creds)
    eventually(lambda: team.ended(key) is None)
    assert team.reconcile(ACCOUNT, "shop")["publicKey"] == key
    team.kube.wait(ACCOUNT, "shop", reason="Distributed")


async def test_without_strict_signing_keys_a_regained_account_warns_of_its_identity(
    operator, kube, nats_servers
):
    team = Team(Realm(kube, nats_servers, spec={"strictSigningKeyUsage": False}, jetstream=False), kube)
    key = team.account("shop")["publicKey"]
    by_identity = minted(kube.secret("shop-account-identity")["seed"], key)
    assert await team.accepts(by_identity)

    kube.delete("Secret", "shop-account-identity")
    kube.delete(ACCOUNT, "shop")
    team.account("shop")
    kube.wait(ACCOUNT, "shop", "IdentityExposed", reason="NotStrict")
    assert await team.refuses(by_identity)


async def test_another_namespace_gets_another_account(team, new_team):
    key = team.account("shop")["publicKey"]
    team.kube.delete(ACCOUNT, "shop")
    assert new_team().account("shop")["publicKey"] != key


async def test_an_account_whose_identity_was_deleted_comes_back_with_its_streams(team):
    creds = team.member(**JETSTREAM)
    await fill(team, creds)
    team.kube.delete("Secret", "shop-account-identity")
    team.kube.delete(ACCOUNT, "shop")
    await team.comes_to_refuse(creds)

    assert team.account("shop", **JETSTREAM)["publicKey"] == token_of(creds).account
    await assert_kept(team, creds)


async def test_a_grant_that_comes_back_loses_nothing(team):
    creds = team.member(**JETSTREAM)
    await fill(team, creds)
    async with team.client(creds) as client:
        team.expel()
        await eventually_async(lambda: client.is_closed)
    await team.comes_to_refuse(creds)

    team.admit()
    await assert_kept(team, creds)
    assert team.creds("app") == creds


async def test_jetstream_stays_on_while_there_are_streams(team):
    creds = team.member(**JETSTREAM)
    team.account("shop")
    team.account("shop", **JETSTREAM)
    await fill(team, creds)

    team.apply_account("shop", limits={"connections": 9})
    status = team.fails(ACCOUNT, "shop", "StreamsRemain")
    assert jwt.decode(status["jwt"]).nats["limits"]["conn"] == 9
    await assert_kept(team, creds)

    token = re.search(r'accept-data-loss: "?(\w+)', team.kube.condition(ACCOUNT, "shop")["message"])[1]
    team.annotate(ACCOUNT, "shop", accept_data_loss=token)
    assert "streams" not in jwt.decode(team.kube.wait(ACCOUNT, "shop")["status"]["jwt"]).nats["limits"]


async def test_an_abandoned_account_ends_with_the_grant_and_keeps_its_streams(team):
    creds = team.member(jwtTTL="0s", **JETSTREAM)
    await fill(team, creds)
    team.annotate(ACCOUNT, "shop", abandon="true")
    team.kube.delete(ACCOUNT, "shop")
    team.reconcile_operator()
    assert await team.accepts(creds)

    team.expel()
    await team.comes_to_refuse(creds)

    team.admit()
    team.account("shop", **JETSTREAM)
    await assert_kept(team, creds)


async def test_a_damaged_record_holds_up_the_end_of_no_other_account(team, new_team):
    other = new_team()
    creds, others = team.member(), other.member()
    record = team.record_name(token_of(creds).account)
    intact = team.platform.secret_bytes(record)
    team.platform.put_secret(record, intact | {"notes": b"damaged"})

    team.expel()
    team.platform.wait(OPERATOR, team.name, "DeletionsPending", message=record)
    other.expel()
    await team.comes_to_refuse(others)

    team.platform.put_secret(record, intact)
    await team.comes_to_refuse(creds)


async def test_what_goes_without_its_finalizer_ends_all_the_same(team, new_team, operator):
    """One pause of the operator serves all the cases."""
    lone, renewed, expelled, guest = (new_team() for _ in range(4))
    stripped, staying = team.member("stripped"), team.user("staying", "shop")
    pair = KeyPair.generate(Role.USER)
    team.kube.apply(
        user("device", "shop", publicKey=pair.public_key), grant("g", USER, guest.namespace, ACCOUNT)
    )
    device = creds_of(team.kube.wait(USER, "device")["status"]["jwt"], pair)
    visitor = guest.user("app", ref("shop", team.namespace))
    orphan, outlawed = lone.member(jwtTTL="0s"), expelled.member(jwtTTL="0s")
    seed(renewed.kube, "signing", Role.ACCOUNT)  # as from git: the same seed before and after
    earlier = renewed.member(keys=keys("signing"), **JETSTREAM)
    await fill(renewed, earlier)
    copy = restored(expelled.kube.get(ACCOUNT, "shop"))

    with paused(operator):
        team.strip(USER, "stripped")
        team.strip(USER, "device")
        guest.strip(USER, "app")
        team.kube.delete(GRANT, "g")
        lone.strip(ACCOUNT, "shop")
        expelled.strip(ACCOUNT, "shop")
        expelled.kube.create(copy)  # looking like a restore gains no time
        expelled.expel()
        renewed.strip(USER, "app")
        renewed.strip(ACCOUNT, "shop")
        for name in ("app-creds", "shop-account-identity"):
            renewed.kube.delete("Secret", name)
        renewed.apply_account("shop", keys=keys("signing"), **JETSTREAM)

    for creds in (stripped, device, visitor, orphan, outlawed, earlier):
        await team.comes_to_refuse(creds)
    await assert_kept(renewed, renewed.user("app", "shop"))
    assert await team.refuses(earlier)
    assert await team.accepts(staying)
    eventually(lambda: len(team.user_records(token_of(staying).account)) == 1)


async def test_a_user_that_lingers_without_sutlers_finalizer_is_revoked(team):
    creds = team.member()
    record = team.record_name(token_of(creds).account)
    intact = team.platform.secret_bytes(record)
    team.platform.put_secret(record, intact | {"notes": b"damaged"})  # holds the deletion up
    team.fails(ACCOUNT, "shop", "SecretConflict")
    team.kube.patch(USER, "app", [{"op": "add", "path": "/metadata/finalizers/-", "value": "example.com/f"}])
    team.kube.delete(USER, "app", wait=False)
    team.fails(USER, "app", "Revoking")
    team.kube.patch(USER, "app", {"metadata": {"finalizers": ["example.com/f"]}})
    team.forget_status(USER, "app")

    team.platform.put_secret(record, intact)
    await team.comes_to_refuse(creds)


@pytest.mark.parametrize("streams", [False, True], ids=["deleted", "closed"])
async def test_a_deleted_user_stays_revoked_without_the_record(team, streams):
    gone, staying = team.member("gone", **JETSTREAM), team.user("staying", "shop")
    if streams:
        await fill(team, staying)
    team.kube.delete(USER, "gone")
    team.kube.delete(ACCOUNT, "shop")
    key = token_of(gone).account
    eventually(lambda: team.ended(key).get("retained", False) == streams and all(team.held(key)) == streams)
    team.platform.delete("Secret", team.record_name(key))

    assert team.account("shop", **JETSTREAM)["publicKey"] == key
    renewed = team.new_creds("staying", staying)
    await (assert_kept(team, renewed) if streams else team.comes_to_accept(renewed))
    assert await team.refuses(gone)


def test_no_creds_are_handed_out_before_their_key_is_noted(team, new_team):
    guest = new_team()
    key = team.account("shop")["publicKey"]
    team.kube.apply(grant("users", USER, guest.namespace, ACCOUNT))
    guest.user("app", ref("shop", team.namespace))

    [note], creds = team.user_records(key), guest.kube.get("Secret", "app-creds")
    assert token_of(guest.creds("app")).subject in note["metadata"]["annotations"]["sutler.dev/nats-user"]
    assert int(note["metadata"]["resourceVersion"]) < int(creds["metadata"]["resourceVersion"])


async def test_a_signing_key_that_is_put_back_revives_no_deleted_user(team):
    for name in ("first", "second"):
        seed(team.kube, name, Role.ACCOUNT)
    gone, staying = team.member("gone", keys=keys("first")), team.user("staying", "shop")
    team.kube.delete(USER, "gone")
    assert "revocations" not in team.account("shop", keys=keys("second"))
    team.new_creds("staying", staying)

    team.account("shop", keys=keys("first"))
    await eventually_async(lambda: team.accepts(team.creds("staying")))
    assert token_of(team.creds("staying")).issuer == token_of(gone).issuer
    assert await team.refuses(gone)


def test_a_name_regains_the_key_that_it_had_last(team):
    first = seed(team.kube, "first", Role.ACCOUNT).public_key
    seed(team.kube, "second", Role.ACCOUNT)
    for identity in ("first", "second", "first"):
        team.account("shop", keys=keys(identity=identity))
        signed = int(time.time())
        eventually(lambda signed=signed: time.time() >= signed + 1)  # the time of ending is in whole seconds
        team.kube.delete(ACCOUNT, "shop")
    assert team.account("shop")["publicKey"] == first


async def test_an_abandoned_account_still_revokes_users_that_end(team, new_team):
    guest = new_team()
    gone, staying = team.member("gone", jwtTTL="0s"), team.user("staying", "shop")
    team.kube.apply(grant("users", USER, guest.namespace, ACCOUNT))
    visitor = guest.user("app", ref("shop", team.namespace))
    team.annotate(ACCOUNT, "shop", abandon="true")
    team.kube.delete(ACCOUNT, "shop")

    team.kube.delete(GRANT, "users")
    await team.comes_to_refuse(visitor)
    team.kube.delete(USER, "gone")
    await team.comes_to_refuse(gone)
    assert await team.accepts(staying)
