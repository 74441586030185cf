"""Servers that are set up otherwise than Sutler would."""

import time

import pytest

from tests.nats.auth.rig import ACCOUNT, GRANT, OPERATOR, USER
from tests.support import eventually, eventually_async
from tests.support.realm import Realm, account, grant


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


@pytest.mark.parametrize("end", ["unlisted", "ungranted", "operator deleted"])
def test_a_system_connection_that_is_no_longer_used_is_not_polled(
    operator, kube, new_namespace, nats_servers, end
):
    realm, other = Realm(kube, nats_servers, jetstream=False), new_namespace()
    other.put_secret(
        "second-creds", {"user.creds": realm.user("second", realm.system, preset="auth-controller")}
    )
    other.apply(realm.connection("second", "second"), grant("g", OPERATOR, kube.namespace, "NatsConnection"))
    both = [{"name": "main-auth"}, {"name": "second", "namespace": other.namespace}]
    kube.patch(OPERATOR, "main", {"spec": {"systemConnections": both}})
    key = kube.get(USER, "second")["status"]["publicKey"]

    def requests():
        return sum(
            each["in_msgs"] for each in realm.servers[0].monitor(f"connz?user={key}&auth=1")["connections"]
        )

    def is_quiet():
        before = requests()
        time.sleep(3.5)  # the count comes every second, or when the last one has ended after 3 s
        return requests() == before

    eventually(requests)
    if end == "unlisted":
        kube.patch(OPERATOR, "main", {"spec": {"systemConnections": both[:1]}})
    elif end == "ungranted":
        other.delete(GRANT, "g")
    else:
        kube.delete(OPERATOR, "main")
    eventually(is_quiet, 20)
