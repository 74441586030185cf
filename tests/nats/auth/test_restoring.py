"""A restore that goes on under a running operator takes nothing away."""

from sutler.nats.protocol import jwt
from tests.nats.auth.rig import ACCOUNT, GRANT, OPERATOR, SYSTEM, USER, Team, ref, restored, token_of
from tests.support import eventually
from tests.support.namespaces import force_delete
from tests.support.realm import Realm, grant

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
