"""Consent between namespaces: grants, trust copies, and who may have an account key."""

import json
import time

from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import KeyPair, Role
from tests.nats.auth.rig import ACCOUNT, GRANT, OPERATOR, SYSTEM, USER, keys, ref, restored, seed, token_of
from tests.support import eventually, eventually_async
from tests.support.realm import grant, manifest, user

OPERATOR_TRUST, ACCOUNT_TRUST = "NatsOperatorTrust", "NatsAccountTrust"


def refused(team, kind, name):
    team.kube.wait(kind, name, "ReferencesResolved", False, reason="NoGrant")
    return team.fails(kind, name, "ReferenceNotPermitted", "NatsReferenceGrant")


def consent(team, key):
    adoptions = [{"publicKey": key, "namespace": team.namespace}]
    team.platform.patch(OPERATOR, team.name, {"spec": {"adoptions": adoptions}})


async def test_a_user_lasts_as_long_as_its_grant(team, new_team):
    guest = new_team()
    team.account("shop")
    for name in ("shop", "absent"):
        guest.kube.apply(user(name, ref(name, team.namespace)))
        refused(guest, USER, name)  # alike, so that a refusal does not tell what exists
        guest.fails(USER, name, "ReferenceNotPermitted", f"kind: NatsAccount, name: {name}}}")
    assert guest.kube.list("Secret") == []

    only_shop = grant("users", USER, guest.namespace, ACCOUNT)
    only_shop["spec"]["to"][0]["name"] = "shop"
    team.kube.apply(only_shop)
    old = guest.creds("shop")
    guest.reconcile(USER, "absent")
    refused(guest, USER, "absent")

    async with team.client(old) as client:
        team.kube.delete(GRANT, "users")
        await eventually_async(lambda: client.is_closed)
    await team.comes_to_refuse(old)
    guest.kube.wait_gone("Secret", "shop-creds")
    eventually(lambda: "Revoked" in guest.reasons(USER, "shop"))
    refused(guest, USER, "shop")

    team.kube.apply(only_shop)
    new = guest.creds("shop")
    assert token_of(new).subject != token_of(old).subject
    assert await team.accepts(new)
    assert await team.refuses(old)


def notes(team):
    return team.user_records(team.status(ACCOUNT, "shop")["publicKey"])


async def test_a_key_whose_user_was_removed_by_force_ends_with_the_grant(team, new_team):
    guest, other = new_team(), new_team()
    team.account("shop")
    for each in (guest, other):
        team.kube.apply(grant(each.namespace, USER, each.namespace, ACCOUNT))
    shop = ref("shop", team.namespace)
    overlapping, bystander = guest.user("app", shop), other.user("app", shop)
    guest.annotate(USER, "app", rotate="once", overlap="1h")
    current = guest.new_creds("app", overlapping)
    eventually(lambda: len(notes(team)) == 2)
    guest.kube.patch(
        USER, "app", [{"op": "add", "path": "/metadata/finalizers/-", "value": "example.com/linger"}]
    )
    for each in (guest, other):
        each.annotate(USER, "app", abandon="true")
        each.kube.delete(USER, "app", wait=False)
    eventually(lambda: guest.kube.get(USER, "app")["metadata"]["finalizers"] == ["example.com/linger"])
    other.kube.wait_gone(USER, "app")
    assert await team.accepts(current)

    team.kube.delete(GRANT, guest.namespace)

    await team.comes_to_refuse(current)
    await team.comes_to_refuse(overlapping)
    assert await team.accepts(bystander)
    eventually(lambda: len(notes(team)) == 1)


async def test_a_guests_note_goes_with_its_key_and_outlasts_its_account(team, new_team):
    guest, shop = new_team(), ref("shop", team.namespace)
    team.account("shop")
    team.kube.apply(grant("users", USER, guest.namespace, ACCOUNT))
    stray = guest.user("stray", shop)
    guest.user("orderly", shop)
    assert len(notes(team)) == 2
    guest.kube.delete(USER, "orderly")
    eventually(lambda: len(notes(team)) == 1)
    guest.annotate(USER, "stray", abandon="true")
    guest.kube.delete(USER, "stray")
    team.reconcile(ACCOUNT, "shop")
    assert await team.accepts(stray)

    before = restored(team.kube.get(ACCOUNT, "shop"))
    team.kube.delete(ACCOUNT, "shop")
    assert team.user_records(token_of(stray).account) == []
    team.kube.create(before)
    team.kube.wait(ACCOUNT, "shop", reason="Distributed")

    assert await team.accepts(team.user("own", "shop"))
    assert await team.refuses(stray)


async def test_a_key_that_the_first_release_noted_ends_with_the_grant(team, new_team):
    guest = new_team()
    team.account("shop")
    team.kube.apply(grant("users", USER, guest.namespace, ACCOUNT))
    creds = guest.user("app", ref("shop", team.namespace))
    guest.annotate(USER, "app", abandon="true")
    guest.kube.delete(USER, "app")
    [new], token = notes(team), token_of(creds)
    team.platform.delete("Secret", new["metadata"]["name"])
    old = {"account": token.account, "namespace": guest.namespace, "key": token.subject}
    old |= {"signed": token.issued_at, "client_held": False}
    shop = team.kube.get(ACCOUNT, "shop")
    owner = {
        "apiVersion": shop["apiVersion"],
        "kind": ACCOUNT,
        "name": "shop",
        "uid": shop["metadata"]["uid"],
    }
    metadata = {"name": "note", "annotations": {"sutler.dev/nats-guest": json.dumps(old)}}
    team.kube.create(
        {"apiVersion": "v1", "kind": "Secret", "metadata": metadata | {"ownerReferences": [owner]}}
    )
    team.reconcile(ACCOUNT, "shop")
    assert await team.accepts(creds)

    team.kube.delete(GRANT, "users")

    await team.comes_to_refuse(creds)
    team.kube.wait_gone("Secret", "note")


async def test_a_namespace_without_a_grant_revokes_nothing(team, new_team):
    guest, key = new_team(), KeyPair.generate(Role.USER).public_key
    team.account("shop")
    guest.member()  # for a Secret with all the marks, and creds of another account
    copy, model = restored(guest.kube.get("Secret", "app-creds")), guest.kube.get(USER, "app")
    guest.kube.delete(USER, "app")
    eventually(lambda: "Revoked" in guest.reasons(USER, "app"))
    now = model["metadata"]["creationTimestamp"]
    ledger = {"issuedAt": now, "retired": [{"id": key, "replacedAt": now, "until": now}]}
    copy["metadata"]["annotations"]["sutler.dev/ledger"] = json.dumps(ledger)
    guest.kube.create(copy)
    guest.kube.create(user("app", ref("shop", team.namespace), model["metadata"]["annotations"]))
    refused(guest, USER, "app")

    guest.kube.delete(USER, "app")

    assert guest.kube.find("Secret", "app-creds") is None
    assert "revocations" not in team.reconcile(ACCOUNT, "shop")


async def test_an_account_lasts_as_long_as_its_grant(team):
    creds = team.member()
    key = team.status(ACCOUNT, "shop")["publicKey"]

    team.expel()
    team.apply_account("never")
    assert "publicKey" not in refused(team, ACCOUNT, "never")
    eventually(lambda: "jwt" not in refused(team, ACCOUNT, "shop"))
    assert key in str(team.platform.get(OPERATOR, team.name)["status"]["deletedAccounts"])
    team.fails(USER, "app", "AccountNotAdmitted")
    await team.comes_to_refuse(creds)

    team.admit()
    assert team.kube.wait(ACCOUNT, "shop", reason="Distributed")["status"]["publicKey"] == key
    team.kube.wait(USER, "app")
    assert await team.accepts(team.creds("app"))


def test_an_operator_needs_grants_for_its_system_account_and_connections(team, new_team):
    other = new_team()
    there = {"name": "system", "namespace": other.namespace}
    team.kube.apply(manifest(OPERATOR, "own", systemAccountRef=there, systemConnections=[there]))
    other.kube.apply(manifest(SYSTEM, "system", operatorRef={"name": "own", "namespace": team.namespace}))
    refused(team, OPERATOR, "own")
    refused(other, SYSTEM, "system")

    team.kube.apply(grant("system", SYSTEM, other.namespace, OPERATOR))
    other.kube.apply(grant("operator", OPERATOR, team.namespace, SYSTEM))
    team.fails(OPERATOR, "own", "ReferenceNotPermitted", "NatsConnection")
    other.kube.apply(grant("connection", OPERATOR, team.namespace, "NatsConnection"))
    team.kube.wait(OPERATOR, "own")
    other.kube.wait(SYSTEM, "system")


def test_trusts_mirror_as_long_as_their_grants(team, new_team):
    guest = new_team()
    shop = team.account("shop")
    guest.kube.apply(
        manifest(OPERATOR_TRUST, "trust", operatorRef=team.operator_ref),
        manifest(ACCOUNT_TRUST, "trust", accountRef={"name": "shop", "namespace": team.namespace}),
    )
    cases = (
        (OPERATOR_TRUST, OPERATOR, team.platform, "operatorJWT", team.platform.get(OPERATOR, team.name)),
        (ACCOUNT_TRUST, ACCOUNT, team.kube, "jwt", {"status": shop}),
    )
    for kind, target, home, field, source in cases:
        allowed = grant(f"{guest.namespace}-trust", kind, guest.namespace, target)
        for _ in range(2):
            home.delete(GRANT, allowed["metadata"]["name"])
            assert refused(guest, kind, "trust").keys() == {"conditions", "observedGeneration"}
            home.apply(allowed)
            mirrored = guest.kube.wait(kind, "trust", reason="Mirrored")["status"]
            assert mirrored[field] == source["status"]["jwt"]

    changed = team.account("shop", limits={"connections": 1})
    eventually(lambda: guest.status(ACCOUNT_TRUST, "trust")["jwt"] == changed["jwt"])


def test_trusts_by_value_are_checked(team):
    root, shop = team.platform.get(OPERATOR, team.name)["status"], team.account("shop")
    roots = {"operatorJWT": root["jwt"] + "\r\n", "systemAccountJWT": root["systemAccount"]["jwt"] + "\n"}
    account = {"publicKey": shop["publicKey"], "jwt": shop["jwt"]}
    for kind, spec, fault in (
        (OPERATOR_TRUST, roots, None),
        (OPERATOR_TRUST, roots | {"operatorJWT": root["jwt"][:-20]}, "spec.operatorJWT is unusable"),
        (OPERATOR_TRUST, roots | {"systemAccountJWT": shop["jwt"]}, "another system account"),
        (ACCOUNT_TRUST, account, None),
        (ACCOUNT_TRUST, account | {"jwt": root["systemAccount"]["jwt"]}, "another account"),
        (ACCOUNT_TRUST, {"publicKey": root["publicKey"]}, "spec.publicKey is unusable"),
    ):
        team.kube.apply(manifest(kind, "trust", **spec))
        team.kube.wait(kind, "trust", status=fault is None, message=fault)


async def test_a_key_that_another_namespace_has_or_had_needs_consent(team, new_team):
    heir = new_team()
    creds, gone = team.member(), team.user("gone", "shop")
    team.kube.delete(USER, "gone")
    before = team.status(ACCOUNT, "shop")
    key = before["publicKey"]
    heir.kube.put_secret("signing", team.kube.secret("shop-account-signing-1"))

    for _ in range(2):
        heir.kube.delete(ACCOUNT, "shop")
        heir.apply_account("shop", publicKey=key, keys=keys("signing"))
        assert "jwt" not in heir.fails(ACCOUNT, "shop", "PublicKeyInUse", team.namespace)
    assert team.held(key) == [before["jwt"]] * 3
    assert await team.accepts(creds)

    team.kube.delete(ACCOUNT, "shop")
    assert "jwt" not in heir.fails(ACCOUNT, "shop", "AdoptionNotPermitted", "spec.adoptions")

    consent(heir, key)
    heir.kube.wait(ACCOUNT, "shop", reason="Distributed")
    assert await team.accepts(heir.user("app", "shop"))
    assert await team.refuses(gone)


async def test_a_key_that_the_servers_hold_needs_consent(team):
    key, revoked = KeyPair.generate(Role.ACCOUNT).public_key, KeyPair.generate(Role.USER).public_key
    body = claims.Account(key, "made-elsewhere", revocations={revoked: 1000}).claims()
    theirs = jwt.sign(body, team.operator_key(), int(time.time()))
    await team.push(theirs.text)
    seed(team.kube, "signing", Role.ACCOUNT)

    for _ in range(2):
        team.kube.delete(ACCOUNT, "shop")
        team.apply_account("shop", publicKey=key, keys=keys("signing"))
        team.fails(ACCOUNT, "shop", "AdoptionNotPermitted", "the servers already hold")
    assert team.held(key) == [theirs.text] * 3

    consent(team, key)
    team.kube.wait(ACCOUNT, "shop", reason="Distributed")
    assert await team.accepts(team.user("app", "shop"))
    assert [jwt.decode(text).nats["revocations"] for text in team.held(key)] == [{revoked: 1000}] * 3


def test_no_account_gets_the_key_of_the_system_account(team):
    key = team.platform.get(SYSTEM, "main-system")["status"]["publicKey"]
    seed(team.kube, "signing", Role.ACCOUNT)
    consent(team, key)

    team.apply_account("shop", publicKey=key, keys=keys("signing"))
    team.fails(ACCOUNT, "shop", "PublicKeyInUse", "the system account")
    team.kube.delete(ACCOUNT, "shop")
    assert {jwt.decode(text).claims.name for text in team.held(key)} == {"main-system"}
