"""JetStream limits that a server has no room for."""

import pytest

from sutler.nats.auth.account.storage import refusal
from sutler.nats.protocol.monitoring import ClusterInfo, StoreConfig
from sutler.nats.protocol.resolver import AccountUsage, Storage, Usage
from tests.nats.auth.rig import ACCOUNT
from tests.support.realm import Realm, account

NONE = 2**64 - 1


def usage(*accounts, **more):
    listed = tuple(AccountUsage(*each) for each in accounts)
    return Usage(config=StoreConfig(max_memory=10, max_storage=100), accounts=listed, **more)


@pytest.mark.parametrize(
    ("server", "asked", "said"),
    [
        (usage(("A", NONE, 50)), (0, 50), None),
        (usage(meta=ClusterInfo()), (0, 900), None),
        (usage(disabled=True), (0, 900), None),
        (usage(), (0, 900), "(10047), so JetStream is off for the account; lower"),
        (usage(), (11, 900), "(10028)"),
        (usage(("A", NONE, 20), ("B", NONE, 70)), (5, 31), "diskStorage to at most 30 bytes"),
        (usage(("A", NONE, 20), reserved_storage=95), (0, 31), "diskStorage to at most 25 bytes"),
        (
            usage(("A", NONE, 20), ("B", NONE, 70)),
            (0, 30),
            "the earlier limits stay in force; they are sent again",
        ),
    ],
)
def test_the_cause_follows_from_the_servers_figures(server, asked, said):
    found = refusal("n1", server, "A", Storage(*asked))
    assert found is None if said is None else said in found.message
    assert found is None or found.fits_now == ("sent again" in said)


async def test_refused_limits_are_reported_until_there_is_room(operator, kube, nats_servers):
    realm = Realm(kube, nats_servers)
    room = realm.servers[0].monitor("jsz")["config"]["max_storage"]
    most = room * 3 // 4

    def disk(size):
        return {"limits": {"jetstream": {"diskStorage": size}}}

    def refused(name, size, effect):
        kube.apply(account(name, **disk(size)))
        kube.wait(
            ACCOUNT, name, status=False, reason="JetStreamLimitsRefused", message=f"(10047), so {effect}"
        )

    refused("shop", "900Ti", "JetStream is off")
    assert "insufficient storage resources available (10047)" in realm.servers[0].log()
    realm.account("shop", **disk(most))
    refused("shop", "900Ti", "the earlier limits stay")
    realm.account("shop", **disk(most))

    refused("late", most, "JetStream is off")
    kube.delete(ACCOUNT, "shop")
    kube.wait(ACCOUNT, "late", reason="Distributed")
    assert kube.condition(ACCOUNT, "late", "JetStreamLimitsRefused") is None
    async with realm.client(realm.user("app", "late")) as client:
        assert (await client.jetstream().account_info()).limits.max_storage == most
