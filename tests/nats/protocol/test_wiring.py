import pytest

from sutler.nats.protocol import jwt, wiring
from sutler.nats.protocol.claims import Account, Export, Import
from sutler.nats.protocol.nkeys import KeyPair, Role


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [("a.>", "a.b", "inside"), ("a.>", "*.*", "inside"), ("a", "a", "2 exports"), ("a", "a..b", "empty")],
)
def test_exports_that_servers_refuse(first, second, cause):
    with pytest.raises(wiring.InvalidWiring, match=cause):
        wiring.check_exports([Export("x", first, "stream"), Export("y", second, "stream")])


def test_a_stream_and_a_service_may_share_a_subject_but_not_a_name():
    wiring.check_exports([Export("x", "a.>", "stream"), Export("y", "a.>", "service")])
    with pytest.raises(wiring.InvalidWiring, match="export name x"):
        wiring.check_exports([Export("x", "a", "stream"), Export("x", "b", "service")])


@pytest.mark.parametrize("local", ["x.*.*.>", "$2.$1.>", "*.x.$2.>"])
def test_valid_local_subjects(local):
    imports = wiring.ImportSet()
    imports.add(Import("e", "a.*.*.>", "stream", "B", local))
    assert len(imports.accepted) == 1


@pytest.mark.parametrize("local", ["x.*.*", "x.*.>", "$1.$1.>", "$1.$3.>", "$0.$1.>", "a b.*.*.>", "*.$1.>"])
def test_invalid_local_subjects(local):
    with pytest.raises(wiring.InvalidWiring, match="localSubject"):
        wiring.ImportSet().add(Import("e", "a.*.*.>", "stream", "B", local))


def test_service_imports_overlap_only_within_one_exporter():
    imports = wiring.ImportSet()
    imports.add(Import("wide", "a.*", "service", "B", "x.$1"))
    imports.add(Import("narrow", "b", "service", "C", "x.b"))
    with pytest.raises(wiring.InvalidWiring, match="overlaps"):
        imports.add(Import("narrow", "b", "service", "B", "x.b"))


@pytest.mark.parametrize("flow", ["stream", "service"])
def test_a_ring_is_a_cycle_and_a_chain_is_not(flow):
    def account(key, source=None):
        imports = (Import("e", "s.>", flow, source),) if source else ()
        return Account(key, key, exports=(Export("e", "s.>", flow),), imports=imports)

    taken = Import("e", "s.>", flow, "B")
    assert wiring.find_cycle("A", taken, {"B": account("B", "C"), "C": account("C", "A")}) == ["B", "C"]
    assert wiring.find_cycle("A", taken, {"B": account("B", "C"), "C": account("C")}) == []


def test_an_account_reads_back_from_its_jwt():
    exports = (Export("e", "a", "service", True, "Chunked"), Export("f", "b", "stream"))
    imports = (Import("g", "c", "stream", "B", "d", "token"),)
    account = Account("A", "orders", ("K1", "K2"), exports=exports, imports=imports, revocations={"U": 5})
    token = jwt.sign(account.claims(), KeyPair.generate(Role.OPERATOR), 1)
    assert Account.of(jwt.decode(token.text, "account")) == account
