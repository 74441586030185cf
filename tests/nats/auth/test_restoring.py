"""A restore that goes on under a running operator takes nothing away."""

from sutler.nats.protocol import jwt
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.runtime.restore import RESTORED_UNTIL
from tests.nats.auth.rig import (
    ACCOUNT,
    GRANT,
    OPERATOR,
    SYSTEM,
    USER,
    Team,
    creds_of,
    ref,
    restored,
    token_of,
)
from tests.support import eventually
from tests.support.namespaces import force_delete
from tests.support.realm import Realm, grant, user

KINDS = ("Secret", ACCOUNT, "NatsConnection", OPERATOR, SYSTEM, USER, GRANT)


async def test_late_grants_and_restored_statuses_revoke_nobody(operator, kube, new_namespace, nats_servers):
    realm = Realm(kube, nats_servers, jetstream=False)
    seller, buyer, guest = (Team(realm, new_namespace()) for _ in range(3))
    seller.kube.apply(
        grant("imports", ACCOUNT, buyer.namespace, ACCOUNT), grant("users", USER, guest.namespace, ACCOUNT)
    )
    wanted = [{"accountRef": ref("shop", seller.namespace), "export": "news"}]
    logins = {
        seller: seller.member(exports=[{"name": "news", "type": "Stream", "subject": "news"}]),
        buyer: buyer.member(imports=wanted),
        guest: guest.user("app", ref("shop", seller.namespace)),
    }
    accounts = {team: team.status(ACCOUNT, "shop") for team in (seller, buyer)}
    homes = (kube, seller.kube, buyer.kube, guest.kube)

    operator.stop()
    backup = {kind: [(home, obj) for home in homes for obj in home.list(kind)] for kind in KINDS}
    for saved in backup.values():
        for home, obj in saved:
            force_delete(home, [obj])
    operator.start()

    def restore(kind, *places):
        for home, obj in backup[kind]:
            if home in places:
                home.create(restored(obj))
            if home in places and home is not buyer.kube and "status" in obj:
                home.patch(kind, obj["metadata"]["name"], {"status": obj["status"]}, subresource="status")

    for kind in KINDS[:-1]:
        restore(kind, *homes)
    kube.wait(OPERATOR, "main")
    for team, kind, name in ((seller, ACCOUNT, "shop"), (buyer, ACCOUNT, "shop"), (guest, USER, "app")):
        team.reconcile(kind, name)
        team.fails(kind, name, "ReferenceNotPermitted")
    restore(GRANT, kube)
    seller.kube.wait(ACCOUNT, "shop", reason="Distributed")
    buyer.kube.wait(ACCOUNT, "shop", "ReferencesResolved", False, message="shop/news")
    restore(GRANT, seller.kube)

    for team, before in accounts.items():
        assert team.kube.wait(ACCOUNT, "shop", reason="Distributed")["status"]["jwt"] == before["jwt"]
    for team, creds in logins.items():
        team.kube.wait(USER, "app")
        assert team.creds("app") == creds
        assert await realm.accepts(creds)

    # What has been seen to be back has no grace any more.
    seller.kube.delete(GRANT, "imports")
    seller.kube.delete(GRANT, "users")
    await guest.comes_to_refuse(logins[guest])
    eventually(lambda: "imports" not in jwt.decode(buyer.held(token_of(logins[buyer]).account)[0]).nats)
    buyer.expel()
    await buyer.comes_to_refuse(logins[buyer])


async def test_restored_records_await_their_resources_until_their_time_is_up(team, new_team, operator):
    """The NatsOperator is the one that the records name, so nothing but their annotation holds them."""
    late = new_team()
    creds, expelled = team.member(), late.member()
    devices = {}
    for name in ("device", "pruned"):
        pair = KeyPair.generate(Role.USER)
        team.kube.apply(user(name, "shop", publicKey=pair.public_key))
        devices[name] = creds_of(team.kube.wait(USER, name)["status"]["jwt"], pair)
    key = token_of(creds).account
    records = [team.record_name(key), team.record_name(token_of(expelled).account)]
    records += [each["metadata"]["name"] for each in team.user_records(key)]

    def stamp(name, until):
        team.platform.patch("Secret", name, {"metadata": {"annotations": {RESTORED_UNTIL: until}}})

    def stamped():
        found = (team.platform.find("Secret", name) for name in records)
        return [
            each["metadata"]["name"]
            for each in found
            if each and RESTORED_UNTIL in each["metadata"]["annotations"]
        ]

    operator.stop()
    app = restored(team.kube.get(USER, "app"))
    for name in records:
        stamp(name, "2999-01-01T00:00:00Z")
    team.kube.patch("Secret", "app-creds", {"metadata": {"ownerReferences": None}})
    for name in ("app", *devices):
        team.strip(USER, name)
    for each in (team, late):
        each.strip(ACCOUNT, "shop")
    late.expel()
    operator.start()

    team.reconcile_operator()
    team.account("shop")
    team.kube.create(app)
    team.kube.apply(user("device", "shop", publicKey=token_of(devices["device"]).subject))
    for name in ("app", "device"):
        team.kube.wait(USER, name)
    assert "revocations" not in team.reconcile(ACCOUNT, "shop")
    assert team.creds("app") == creds
    assert await team.accepts(expelled)

    waiting = stamped()
    assert len(waiting) == 2  # the other account, and the user `pruned`
    for name in waiting:
        stamp(name, "2000-01-01T00:00:00Z")
    team.reconcile(ACCOUNT, "shop")
    for ended in (expelled, devices["pruned"]):
        await team.comes_to_refuse(ended)
    for kept in (creds, devices["device"]):
        assert await team.accepts(kept)
