"""What a wave of deletions costs, and what happens as revocations fill an account's JWT."""

import time
from dataclasses import replace

import pytest

from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import KeyPair, Role
from tests.nats.auth.rig import ACCOUNT, USER, keys, seed
from tests.support import eventually
from tests.support.realm import Realm, user


def crowd(kube, size):
    """Users of the account "shop", by name, once all are signed."""
    names = [f"u{number}" for number in range(size)]
    for name in names:
        kube.create(user(name, "shop"))
    for name in names:
        kube.wait(USER, name)
    return names


def dismiss(kube, names):
    for name in names:
        kube.delete(USER, name, wait=False)


def wait_gone(kube, names):
    for name in names:
        kube.wait_gone(USER, name)


@pytest.mark.slow
async def test_a_thousand_users_come_with_no_push_and_go_with_few(operator, kube, nats_servers):
    realm = Realm(kube, nats_servers, jetstream=False, config={"debug": True})  # logs each push
    key = realm.account("shop")["publicKey"]

    def pushes():
        return sum("jwt updated" in line and key in line for line in realm.servers[0].log().splitlines())

    before, names = eventually(pushes), crowd(kube, 1000)
    assert pushes() == before
    samples = [realm.creds(name) for name in names[::111]]

    dismiss(kube, names)
    wait_gone(kube, names)
    assert 0 < pushes() - before <= 50
    assert kube.get(ACCOUNT, "shop")["status"]["revocationCount"] == 1000
    assert all([await realm.refuses(creds) for creds in samples])


async def test_ten_thousand_revocations_fit_and_are_warned_of(team):
    leaving, staying = team.member("leaving"), team.user("staying", "shop")
    ours, now = jwt.decode(team.status(ACCOUNT, "shop")["jwt"]), int(time.time())
    revoked = {KeyPair.generate(Role.USER).public_key: now for _ in range(10_000)}
    revoking = replace(claims.Account.of(ours), revocations=revoked)
    await team.push(jwt.sign(revoking.claims(), team.operator_key(), ours.issued_at + 1).text)

    team.kube.wait(ACCOUNT, "shop", "RevocationsNearLimit", message="signing key")
    team.kube.delete(USER, "leaving")
    status = team.kube.wait(ACCOUNT, "shop", reason="Distributed")["status"]
    assert (status["revocationCount"], len(status["revocations"])) == (10_001, 1000)
    assert await team.refuses(leaving)
    assert await team.accepts(staying)


async def test_a_full_jwt_holds_deletions_until_the_signing_key_is_replaced(operator, kube, nats_servers):
    realm = Realm(kube, nats_servers, jetstream=False, config={"max_payload": 8192})  # room for about 50
    for name in ("old", "new"):
        seed(kube, name, Role.ACCOUNT)
    realm.account("shop", keys=keys("old"))
    names = crowd(kube, 70)
    samples = [realm.creds(name) for name in names]

    dismiss(kube, names[:35])
    kube.wait(ACCOUNT, "shop", "RevocationsNearLimit", message="signing key")
    wait_gone(kube, names[:35])
    dismiss(kube, names[35:])
    kube.wait(ACCOUNT, "shop", status=False, reason="JWTTooLarge", message="no room")
    assert any(kube.find(USER, name) for name in names)

    realm.account("shop", keys=keys("new"))
    wait_gone(kube, names)
    eventually(lambda: kube.condition(ACCOUNT, "shop", "RevocationsNearLimit") is None)
    assert all([await realm.refuses(creds) for creds in samples])
