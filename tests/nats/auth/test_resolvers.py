"""Servers that are set up otherwise than Sutler would."""

from tests.nats.auth.rig import ACCOUNT, OPERATOR, USER
from tests.support import eventually, eventually_async
from tests.support.realm import Realm, account


async def test_a_deletion_that_servers_refuse_is_reported_until_they_allow_it(operator, kube, nats_servers):
    realm = Realm(kube, nats_servers, jetstream=False, config={"resolver": {"allow_delete": False}})
    realm.account("shop")
    creds = realm.user("app", "shop")

    kube.delete(ACCOUNT, "shop")
    kube.wait(OPERATOR, "main", "DeletionsPending", message="allow_delete")
    assert await realm.accepts(creds)

    realm.servers.stop()
    realm.servers[0].config["resolver"]["allow_delete"] = True
    realm.servers.start()
    await eventually_async(lambda: realm.refuses(creds))
    eventually(lambda: kube.condition(OPERATOR, "main", "DeletionsPending") is None)


async def test_a_jwt_above_max_payload_is_not_signed_and_revocations_go_on(operator, kube, nats_servers):
    realm = Realm(kube, nats_servers, jetstream=False, config={"max_payload": 16384})
    realm.account("shop")
    leaving, staying = realm.user("leaving", "shop"), realm.user("staying", "shop")

    exports = [{"name": f"e{n}", "type": "Stream", "subject": f"events.{n}"} for n in range(500)]
    kube.apply(account("shop", exports=exports))
    kube.wait(ACCOUNT, "shop", status=False, reason="JWTTooLarge", message="16384")

    kube.delete(USER, "leaving")
    assert await realm.refuses(leaving)
    assert await realm.accepts(staying)
