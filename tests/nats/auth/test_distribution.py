"""What servers hold is read back, and put right."""

import shutil
import time
from dataclasses import replace

from sutler.nats.auth.servers.settings import AuthSettings
from sutler.nats.protocol import claims, jwt, resolver
from sutler.sandbox import identity
from tests.nats.auth.rig import ACCOUNT, OPERATOR, SYSTEM, USER, restored, token_of
from tests.support import eventually
from tests.support.namespaces import force_delete
from tests.support.realm import account, takes, user


async def test_a_late_push_or_delete_from_a_former_leader_is_undone(team):
    revoked, creds = team.member("revoked"), team.user("app", "shop")
    stale, deleted = team.status(ACCOUNT, "shop"), team.account("deleted")
    team.kube.delete(USER, "revoked")
    team.kube.delete(ACCOUNT, "deleted")
    current, key = team.status(ACCOUNT, "shop")["jwt"], stale["publicKey"]
    eventually(lambda: team.held(deleted["publicKey"]) == [None] * 3)

    await team.push(stale["jwt"])
    await team.push(deleted["jwt"])
    eventually(lambda: team.held(key) == [current] * 3)
    eventually(lambda: team.held(deleted["publicKey"]) == [None] * 3)
    assert await team.refuses(revoked)

    signer = team.operator_key()
    request = jwt.sign(claims.deletion(signer.public_key, [key]), signer, int(time.time()))
    async with team.resolver() as servers:
        assert (await servers.delete(request.text, 3)).accepted
    eventually(lambda: all(team.held(key)))
    await team.comes_to_accept(creds)
    assert await team.refuses(revoked)


def test_the_default_period_leaves_time_for_a_repair_within_a_minute():
    requests = 4  # the audit's lookup, the pass's, the push, and the lookup after it
    assert AuthSettings().jwt_check_period.seconds + requests * resolver.TIMEOUT < 60


async def test_a_newer_jwt_is_never_overwritten_by_an_older_one(team):
    creds = team.member()
    ours, user_token = jwt.decode(team.status(ACCOUNT, "shop")["jwt"]), token_of(creds)
    revoking = replace(claims.Account.of(ours), revocations={user_token.subject: user_token.issued_at})
    newer = jwt.sign(revoking.claims(), team.operator_key(), int(time.time()) + 30)

    await team.push(newer.text)

    eventually(lambda: newer.text not in team.held(ours.subject))
    assert all(jwt.decode(text).issued_at > newer.issued_at for text in team.held(ours.subject))
    assert await team.refuses(creds)
    assert await team.accepts(team.new_creds("app", creds))


async def test_a_server_that_was_away_or_lost_its_folder_catches_up(team):
    revoked, creds = team.member("revoked"), team.user("app", "shop")
    doomed, key = team.member("doomed", "doomed"), token_of(creds).account
    away = team.servers[2]

    away.kill()
    team.kube.delete(USER, "revoked", wait=False)
    team.kube.delete(ACCOUNT, "doomed")
    team.kube.wait(ACCOUNT, "shop", "Distributed", False, reason="ServersBehind", message="2 of 3")
    team.fails(USER, "revoked", "Distributing")
    assert team.held(token_of(doomed).account)[2]

    away.start()
    team.kube.wait_gone(USER, "revoked")
    eventually(lambda: team.held(token_of(doomed).account) == [None] * 3)
    assert await team.refuses(revoked)
    assert await team.refuses(doomed)

    away.kill()
    shutil.rmtree(away.data / "jwt")
    away.start()
    # Sooner than the servers' own exchange, which comes a minute after the start.
    eventually(lambda: team.held(key) == [team.status(ACCOUNT, "shop")["jwt"]] * 3, 45)
    assert await team.accepts(creds)
    assert await team.refuses(revoked)
    team.servers.wait_ready()


async def test_a_new_server_is_counted_and_every_folder_may_be_lost(own_realm):
    realm = own_realm
    key = realm.account("shop")["publicKey"]
    creds, revoked = realm.user("app", "shop"), realm.user("revoked", "shop")
    realm.kube.delete(USER, "revoked")

    realm.servers.add_server()
    eventually(lambda: realm.kube.get(ACCOUNT, "shop")["status"]["distribution"]["current"] == 4)

    for server in realm.servers:
        server.wipe()
    realm.servers.start()
    eventually(lambda: all((server.data / "jwt" / f"{key}.jwt").exists() for server in realm.servers))
    assert await realm.accepts(creds)
    assert await realm.refuses(revoked)


async def test_revocations_survive_a_wiped_status_and_a_lost_record(own_realm, operator):
    realm, kube = own_realm, own_realm.kube
    key = realm.account("shop")["publicKey"]
    creds, revoked = realm.user("app", "shop"), realm.user("revoked", "shop")
    kube.delete(USER, "revoked")
    urls = realm.servers.urls

    operator.stop()
    kube.patch(ACCOUNT, "shop", [{"op": "remove", "path": "/status"}], subresource="status")
    kube.delete("Secret", f"main-account-{key.lower()}")
    kube.delete("NatsConnection", "main-auth")
    operator.start()
    kube.wait(ACCOUNT, "shop", "RevocationsUnrecovered", reason="Unreachable")

    identity.connect_operator(kube, "main", urls)
    status = kube.wait(ACCOUNT, "shop", reason="Distributed")["status"]
    assert [each["publicKey"] for each in status["revocations"]] == [token_of(revoked).subject]
    assert kube.condition(ACCOUNT, "shop", "RevocationsUnrecovered") is None
    assert await realm.refuses(revoked)
    assert await realm.accepts(creds)


async def test_a_restore_signs_nothing_anew_and_keeps_revocations(own_realm, operator):
    realm, kube = own_realm, own_realm.kube
    realm.account("shop")
    creds, revoked = realm.user("app", "shop"), realm.user("revoked", "shop")
    kube.delete(USER, "revoked")

    operator.stop()
    objects = [obj for kind in (USER, ACCOUNT, SYSTEM, OPERATOR) for obj in kube.list(kind)]
    secrets = kube.list("Secret")
    force_delete(kube, [*secrets, *objects])
    for server in realm.servers:
        server.wipe()
    realm.servers.start()
    for obj in (*secrets, *objects):
        kube.create(restored(obj))
    operator.start()

    for obj in objects:
        after = kube.wait(obj["kind"], obj["metadata"]["name"])
        assert after["status"].get("jwt") == obj["status"].get("jwt")
    kube.wait(ACCOUNT, "shop", "Distributed")
    assert realm.creds("app") == creds
    assert await realm.accepts(creds)
    assert await realm.refuses(revoked)


async def test_one_process_serves_several_operators_and_systems(team, new_namespace, nats_servers, operator):
    kube = new_namespace()
    identity.create_operator(kube, "main", systemConnections=[])
    trust = identity.trust_in(kube, "main")
    kube.apply(account("shop"), user("app", "shop"))
    kube.wait(ACCOUNT, "shop", reason="Signed")
    for kind, name in ((ACCOUNT, "shop"), (USER, "app")):
        kube.wait(kind, name, "Distributed", False, reason="NoSystemConnection")

    systems = {name: nats_servers(name=name, operator=trust, jetstream=False) for name in ("a", "b", "c")}
    for name, servers in systems.items():
        kube.apply(identity.connection(name, servers.urls, "main-auth-creds"))
    kube.patch(OPERATOR, "main", {"spec": {"systemConnections": [{"name": "c"}]}})
    operator.restart(*operator.arguments, *(f"--system-connection={kube.namespace}/{name}" for name in "ab"))

    eventually(lambda: kube.get(ACCOUNT, "shop")["status"]["distribution"]["current"] == 3)
    creds, neighbour = kube.secret("app-creds")["user.creds"], team.member()
    for servers in systems.values():
        assert await takes(servers.url, creds)
        assert not (servers[0].data / "jwt" / f"{token_of(neighbour).account}.jwt").exists()
    assert await team.accepts(neighbour)
    assert team.held(token_of(creds).account) == [None] * 3

    kube.delete(USER, "app")
    assert not any([await takes(servers.url, creds) for servers in systems.values()])
