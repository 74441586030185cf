"""Seeds: generated, adopted, kept offline, damaged, lost and rotated."""

import codecs
import os

import pytest

from sutler.nats.protocol import jwt
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.sandbox import identity, programs
from tests.nats.auth.rig import (
    ACCOUNT,
    OPERATOR,
    SYSTEM,
    USER,
    answered,
    keys,
    ref,
    restored,
    seed,
    serve,
    settle,
    token_of,
)
from tests.support import eventually_async
from tests.support.realm import Realm, manifest


def test_generated_seeds_are_marked_and_unowned(team):
    status = team.account("shop")
    root = team.platform.get(OPERATOR, team.name)["status"]
    assert root["seedSecrets"] == {
        "identity": "main-operator-identity",
        "signing": ["main-operator-signing-1"],
    }

    for kube, name, role in (
        (team.kube, "shop", "account"),
        (team.platform, "main", "operator"),
        (team.platform, "main-system", "systemaccount"),
    ):
        for purpose in ("identity", "signing-1"):
            metadata = kube.get("Secret", f"{name}-{role}-{purpose}")["metadata"]
            assert metadata["annotations"] == {"auth.nats.mikluko.io/generated-for": f"{role}/{name}"}
            assert not metadata.keys() & {"ownerReferences", "labels"}
    pair = KeyPair.from_seed(team.kube.secret("shop-account-identity")["seed"], Role.ACCOUNT)
    assert pair.public_key == status["publicKey"]
    assert [jwt.decode(status["jwt"]).issuer] == root["signingKeys"]


async def test_seeds_are_adopted_as_people_save_them(team):
    own = seed(team.kube, "identity", Role.ACCOUNT, lambda text: f"{text}\n")
    signing = seed(team.kube, "signing", Role.ACCOUNT, lambda text: codecs.BOM_UTF8 + f"{text}\r\n".encode())

    creds = team.member(keys=keys("signing", identity="identity"))

    assert (token_of(creds).account, token_of(creds).issuer) == (own.public_key, signing.public_key)
    assert await team.accepts(creds)
    assert len(team.kube.list("Secret")) == 3


async def test_an_accounts_identity_stays_offline(team):
    key = KeyPair.generate(Role.ACCOUNT).public_key
    seed(team.kube, "signing", Role.ACCOUNT)

    creds = team.member(publicKey=key, keys=keys("signing"))

    assert token_of(creds).account == key
    assert await team.accepts(creds)
    assert len(team.kube.list("Secret")) == 2


@pytest.mark.slow  # builds nsc
async def test_an_operator_from_nsc_keeps_its_identity_offline(operator, kube, nats_servers, tmp_path):
    def nsc(*arguments):
        env = os.environ | {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
        return programs.run(programs.path("nsc"), "-H", tmp_path, *arguments, env=env, cwd=tmp_path)

    def adopt(name, public_key):
        kube.put_secret(name, {"seed": next(tmp_path.rglob(f"{public_key}.nk")).read_bytes()})

    nsc("add", "operator", "--name", "offline", "--sys", "--generate-signing-key")
    text = next(tmp_path.rglob("offline.jwt")).read_text()
    body = jwt.decode(text).nats
    adopt("signing", body["signing_keys"][0])
    adopt("system", body["system_account"])
    seed(kube, "unlisted", Role.OPERATOR)
    create = {"jwt": text, "keys": keys("signing")}

    realm = Realm(
        kube,
        nats_servers,
        size=3,
        jetstream=False,
        spec=create,
        system_spec={"keys": keys(identity="system")},
    )
    realm.account("shop")
    assert await realm.accepts(realm.user("app", "shop"))
    status = kube.get(OPERATOR, "main")["status"]
    assert status["jwt"] == text.strip()
    assert "seedSecrets" not in status

    for edit, cause in (
        ({"jwt": text[:-30]}, "spec.jwt is unusable"),
        ({"keys": keys("unlisted")}, "must list"),
    ):
        kube.patch(OPERATOR, "main", {"spec": create | edit})
        stalled = kube.wait(OPERATOR, "main", status=False, reason="InvalidJWT", message=cause)
        assert stalled["status"]["jwt"] == status["jwt"]
    realm.account("signed-meanwhile")


async def test_a_lost_seed_is_reported_and_never_made_again(team):
    creds = team.member()
    backup = team.kube.get("Secret", "shop-account-identity")

    team.kube.delete("Secret", "shop-account-identity")
    team.fails(ACCOUNT, "shop", "SeedLost", "shop-account-identity")
    team.forget_status(ACCOUNT, "shop")
    team.fails(ACCOUNT, "shop", "SeedLost", "shop-account-identity")
    assert team.kube.find("Secret", "shop-account-identity") is None
    assert await team.accepts(creds)
    assert await team.accepts(team.user("another", "shop"))

    team.kube.create(restored(backup))
    assert team.kube.wait(ACCOUNT, "shop")["status"]["publicKey"] == token_of(creds).account


def test_a_bad_seed_is_named_and_not_overwritten(team):
    good = KeyPair.generate(Role.ACCOUNT).seed
    team.apply_account("shop", keys=keys("signing"))
    for data, reason, cause in (
        ({"other": good}, "KeysPending", "has no key seed"),
        ({"seed": KeyPair.generate(Role.USER).seed}, "InvalidKeys", "user"),
        ({"seed": good[:20] + ("B" if good[20] == "A" else "A") + good[21:]}, "InvalidKeys", "checksum"),
    ):
        team.kube.put_secret("signing", data)
        team.fails(ACCOUNT, "shop", reason, cause)
        assert team.kube.secret("signing") == data

    team.kube.put_secret("signing", {"seed": good})
    theirs = team.kube.put_secret("other-account-identity", {"seed": "theirs"})
    team.apply_account("other")
    team.fails(ACCOUNT, "other", "SecretConflict", "other-account-identity")
    assert team.kube.get("Secret", "other-account-identity") == theirs
    team.kube.wait(ACCOUNT, "shop")


def test_a_system_account_and_its_operator_must_name_each_other(team):
    team.kube.apply(
        manifest(OPERATOR, "a", systemAccountRef={"name": "system"}),
        manifest(OPERATOR, "b", systemAccountRef={"name": "system"}),
        manifest(SYSTEM, "system", operatorRef={"name": "a"}),
        manifest(SYSTEM, "spare", operatorRef={"name": "a"}),
    )
    team.kube.wait(OPERATOR, "a")
    team.fails(OPERATOR, "b", "OperatorMismatch")
    assert "jwt" not in team.fails(SYSTEM, "spare", "NotReferenced")


async def test_an_accounts_signing_key_is_rotated_with_nobody_locked_out(team):
    private = {
        "name": "pay",
        "type": "Service",
        "subject": "pay",
        "access": "Private",
        "importers": [ref("till")],
    }
    old, gone = team.member(exports=[private]), team.user("gone", "shop")
    buyer = team.member("buyer", "till", imports=[{"accountRef": ref("shop"), "export": "pay"}])
    team.kube.delete(USER, "gone")
    first, second = "shop-account-signing-1", seed(team.kube, "second", Role.ACCOUNT)

    async with team.client(old) as before, team.client(buyer, 1) as till:
        await serve(before, "pay")
        team.apply_account("shop", exports=[private], keys=keys(first, "second", retiring=[first]))
        new = team.new_creds("app", old)
        assert await team.accepts(new)  # at once: creds never get ahead of the servers
        assert (token_of(new).subject, token_of(new).issuer) == (token_of(old).subject, second.public_key)
        team.kube.wait(ACCOUNT, "shop", "RetiringKeysInUse", False)
        await answered(till, "pay")

        async with team.client(new, 2) as after:
            await serve(after, "pay")
            status = team.account("shop", exports=[private], keys=keys("second"))
            await answered(till, "pay")
            await settle(after)
    assert await team.refuses(old)
    assert await team.refuses(gone)
    assert "revocations" not in status


async def test_an_operators_signing_key_is_rotated_with_nobody_locked_out(own_realm):
    realm, kube = own_realm, own_realm.kube
    realm.account("shop")
    creds = realm.user("app", "shop")
    first, second = "main-operator-signing-1", seed(kube, "second", Role.OPERATOR)

    async def restart_servers():
        trust = identity.trust_in(kube, "main")
        for server in realm.servers:
            server.stop()
            server.config |= {"operator": trust.jwt, "resolver_preload": trust.preload}
            server.start()
            realm.servers.wait_ready()
            assert await realm.accepts(creds)

    kube.patch(OPERATOR, "main", {"spec": {"keys": keys(first, "second", retiring=[first])}})
    kube.wait(OPERATOR, "main", "SigningKeyUntrusted", reason="UntrustedSigner")
    kube.wait(OPERATOR, "main", "RetiringKeysInUse", reason="InUse")
    realm.account("meanwhile")
    assert await realm.accepts(realm.user("meanwhile", "meanwhile"))

    await restart_servers()
    kube.wait(OPERATOR, "main", "RetiringKeysInUse", False, reason="NoneInUse")
    assert jwt.decode(kube.wait(ACCOUNT, "shop", "Distributed")["status"]["jwt"]).issuer == second.public_key

    kube.patch(OPERATOR, "main", {"spec": {"keys": keys("second")}})
    await restart_servers()
    assert realm.creds("app") == creds
    kube.delete(USER, "app")
    assert await realm.refuses(creds)


async def test_the_system_accounts_signing_key_is_rotated_under_the_connection(own_realm):
    realm, kube = own_realm, own_realm.kube
    old, first = realm.creds("main-auth"), "main-system-systemaccount-signing-1"
    seed(kube, "second", Role.ACCOUNT)

    kube.patch(SYSTEM, "main-system", {"spec": {"keys": keys(first, "second", retiring=[first])}})
    kube.wait(SYSTEM, "main-system", "RetiringKeysInUse", False)
    kube.patch(SYSTEM, "main-system", {"spec": {"keys": keys("second")}})
    kube.wait(SYSTEM, "main-system", reason="Distributed")

    assert await realm.refuses(old)

    old, marks = realm.creds("main-auth"), {"sutler.dev/rotate": "1", "sutler.dev/revoke-now": "1"}
    kube.patch(USER, "main-auth", {"metadata": {"annotations": marks}})
    await eventually_async(lambda: realm.refuses(old))
    realm.account("shop")
