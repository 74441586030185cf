"""Exports and imports, shown by messages that cross between accounts and servers."""

import pytest
from nats.errors import NoRespondersError

from sutler.nats.protocol import jwt
from tests.nats.auth.rig import ACCOUNT, GRANT, answered, arrives, ref, serve, settle
from tests.support import eventually, eventually_async
from tests.support.realm import grant


def export(name, type_, subject, **more):
    return {"name": name, "type": type_, "subject": subject} | more


def taking(account, name, local=None, namespace=None):
    return {"accountRef": ref(account, namespace), "export": name} | (
        {"localSubject": local} if local else {}
    )


async def unanswered(client, subject):
    async def nobody():
        try:
            await client.request(subject, timeout=1)
        except NoRespondersError:
            return True

    await eventually_async(nobody, what=f"nobody to answer on {subject}")


async def test_streams_services_and_local_subjects(team):
    exports = [
        export("events", "Stream", "events.>"),
        export("moves", "Stream", "moves.*.*"),
        export("price", "Service", "price.*"),
    ]
    imports = [
        taking("shop", "events"),
        taking("shop", "moves", "back.$2.$1"),
        taking("shop", "price", "shop.price.*"),
    ]
    team.apply_account("till", imports=imports)
    team.fails(ACCOUNT, "till", "ImportsUnresolved", "shop does not exist")
    seller, buyer = team.member("seller", exports=exports), team.member("buyer", "till", imports=imports)

    async with team.client(seller) as shop, team.client(buyer, 1) as till:
        await serve(shop, "price.*")
        await arrives(shop, "events.sold", till)
        await arrives(shop, "moves.a.b", till, "back.b.a")
        await answered(till, "shop.price.tea")
        await unanswered(till, "price.tea")
    assert team.status(ACCOUNT, "till")["imports"] == [
        {"export": "shop/events", "subject": "events.>", "type": "Stream"},
        {"export": "shop/moves", "subject": "moves.*.*", "localSubject": "back.$2.$1", "type": "Stream"},
        {"export": "shop/price", "subject": "price.*", "localSubject": "shop.price.*", "type": "Service"},
    ]
    team.kube.wait(ACCOUNT, "till", "ReferencesResolved", reason="AllImportsResolved")


async def test_the_response_type_decides_how_many_replies_cross(team):
    expected = {"Singleton": 1, "Stream": 3, "Chunked": 3}
    exports = [export(name, "Service", name, responseType=name) for name in expected]
    seller = team.member("seller", exports=exports)
    buyer = team.member("buyer", "till", imports=[taking("shop", name) for name in expected])

    async with team.client(seller) as shop, team.client(buyer) as till:
        inboxes = {name: await till.subscribe(f"reply.{name}") for name in expected}
        for name in expected:
            await serve(shop, name, replies=3)
            await till.publish(name, b"", reply=f"reply.{name}")
        for name in ("Stream", "Chunked"):
            await eventually_async(lambda name=name: inboxes[name].pending_msgs == 3)
        await settle(shop)
        await settle(till)
        assert {name: inbox.pending_msgs for name, inbox in inboxes.items()} == expected


async def test_a_private_export_reaches_its_importers_alone(team):
    def offering(*importers):
        return [export("pay", "Service", "pay", access="Private", importers=list(map(ref, importers)))]

    seller = team.member("seller", exports=offering("till"))
    team.apply_account("stranger", imports=[taking("shop", "pay")])
    buyer = team.member("buyer", "till", imports=[taking("shop", "pay")])
    assert team.status(ACCOUNT, "till")["imports"][0]["activation"] == "Signed"
    team.fails(ACCOUNT, "stranger", "ImportsUnresolved", "Private")
    team.kube.wait(ACCOUNT, "stranger", "Distributed")

    async with (
        team.client(seller) as shop,
        team.client(buyer, 1) as till,
        team.client(team.user("stranger", "stranger")) as stranger,
    ):
        await serve(shop, "pay")
        await answered(till, "pay")
        await unanswered(stranger, "pay")

        team.account("shop", exports=offering("stranger"))
        await unanswered(till, "pay")
        await answered(stranger, "pay")


async def test_two_accounts_import_from_each_other(team):
    def spec(name, other):
        private = export("ask", "Service", f"{name}.ask", access="Private", importers=[ref(other)])
        return {"exports": [private], "imports": [taking(other, "ask")]}

    team.apply_account("a", **spec("a", "b"))
    b_creds, a_creds = team.member("b", "b", **spec("b", "a")), team.member("a", "a", **spec("a", "b"))

    async with team.client(a_creds) as a, team.client(b_creds, 2) as b:
        await serve(a, "a.ask")
        await serve(b, "b.ask")
        await answered(a, "b.ask")
        await answered(b, "a.ask")


async def test_an_import_that_would_not_work_is_named_and_the_rest_is_signed(team):
    exports = [
        export("good", "Stream", "good"),
        export("tail", "Stream", "tail.>"),
        export("one", "Service", "one.*"),
        export("two", "Service", "two"),
    ]
    imports = [
        taking("shop", "good"),
        taking("shop", "tail", "flat"),
        taking("shop", "one", "x.*"),
        taking("shop", "two", "x.y"),
        taking("shop", "absent"),
        {"accountRef": {"kind": "NatsSystemAccount", "name": "main-system"}, "export": "any"},
    ]
    seller = team.member("seller", exports=exports)
    team.apply_account("till", imports=imports)

    for cause in ("must both end in '>'", "overlaps x.*", "no export of that name", "exports nothing"):
        status = team.fails(ACCOUNT, "till", "ImportsUnresolved", cause)
    assert [each["export"] for each in status["imports"]] == ["shop/good", "shop/one"]
    async with team.client(seller) as shop, team.client(team.user("buyer", "till"), 1) as till:
        await arrives(shop, "good", till)

        team.apply_account("shop", exports=[*exports, export("inner", "Stream", "tail.x")])
        team.fails(ACCOUNT, "shop", "InvalidJWT", "lies inside tail.>")
        await arrives(shop, "good", till)


@pytest.mark.parametrize("type_", ["Stream", "Service"])
def test_a_loop_of_imports_is_refused(team, type_):
    exports = [export("loop", type_, "loop")]
    team.account("a", exports=exports)
    team.account("b", exports=exports, imports=[taking("a", "loop")])

    team.apply_account("a", exports=exports, imports=[taking("b", "loop")])

    status = team.fails(ACCOUNT, "a", "ImportsUnresolved", "loop of imports through b")
    assert "imports" not in jwt.decode(status["jwt"]).nats
    team.kube.wait(ACCOUNT, "b")


async def test_an_import_across_namespaces_lasts_as_long_as_its_grant(team, new_team):
    other = new_team()
    private = export("pay", "Service", "pay", access="Private", importers=[ref("till", other.namespace)])
    seller = team.member("seller", exports=[private])
    other.apply_account("till", imports=[taking("shop", "pay", namespace=team.namespace)])
    other.kube.wait(ACCOUNT, "till", "ReferencesResolved", False, reason="NoGrant")
    consent = grant("imports", ACCOUNT, other.namespace, ACCOUNT)

    async with team.client(seller) as shop, team.client(other.user("buyer", "till"), 1) as till:
        await serve(shop, "pay")
        team.kube.apply(consent)
        await answered(till, "pay")
        eventually(
            lambda: other.status(ACCOUNT, "till")["imports"][0]["export"] == f"{team.namespace}/shop/pay"
        )

        team.kube.delete(GRANT, "imports")
        other.fails(ACCOUNT, "till", "ReferenceNotPermitted", "NatsReferenceGrant")
        await unanswered(till, "pay")

        team.kube.apply(consent)
        await answered(till, "pay")
