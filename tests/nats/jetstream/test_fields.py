"""Every field reaches every kind of server, and reads back with no drift."""

import pytest

from sutler.kube.crd import schema_of
from sutler.nats.jetstream.observe import KINDS
from tests.nats.jetstream.cases import CASES, LIFECYCLE, spec_of
from tests.nats.jetstream.rig import (
    CONSUMER,
    KEY_VALUE,
    OBJECT_STORE,
    STREAM,
    Account,
    accounts,
    conditions,
    writes,
)

PREFIXES = {STREAM: "", KEY_VALUE: "KV_", OBJECT_STORE: "OBJ_"}


# The default tier has each version and each size once.
SERVERS = [
    ("2.14.10", 1),
    ("2.15.3", 3),
    pytest.param(("2.14.10", 3), marks=pytest.mark.slow),
    pytest.param(("2.15.3", 1), marks=pytest.mark.slow),
]


@pytest.fixture(scope="module", params=SERVERS, ids=str)
def servers(request, module_nats_servers):
    version, size = request.param
    servers = module_nats_servers(size, version=version, tags=[["ssd"]] * size, config=accounts(4))
    yield servers
    servers.stop()


def declared(schema, path=""):
    schema = schema.get("items", schema)
    if path in LIFECYCLE:
        return set()
    children = schema.get("properties", {}).items()
    return {path} - {""} | {
        each for name, child in children for each in declared(child, f"{path}.{name}".lstrip("."))
    }


def used(value, path=""):
    if isinstance(value, list):
        return {path}.union(*(used(item, path) for item in value))
    children = value.items() if isinstance(value, dict) else ()
    return {path}.union(*(used(child, f"{path}.{name}".lstrip(".")) for name, child in children))


def covers(found, expected):
    if isinstance(expected, dict):
        return all(key in found and covers(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(covers, found, expected))
    return found == expected


@pytest.mark.parametrize("kind", KINDS)
def test_every_field_has_a_case(kind):
    specs = [spec_of(case) for case in CASES[kind.resource.kind](1)]
    assert declared(schema_of(kind)["properties"]["spec"]) - used(specs) == set()


@pytest.mark.parametrize("kind", CASES)
def test_fields_reach_the_server_and_come_back(kind, kube, servers, operator):
    account, size = Account(kube, servers), len(servers.urls)
    cases = {f"case{n}": case for n, case in enumerate(CASES[kind](size))}
    parent = {"stream": "IN"} if kind == CONSUMER else {}
    if parent:
        account.create("IN", subjects=["in.>"], num_replicas=size)

    def config(name):
        on_server = spec_of(cases[name]).get("name", name)
        return account.config("IN", on_server) if parent else account.config(PREFIXES[kind] + on_server)

    def pass_again():
        passed = account.reconcile_all(kind, cases)
        assert {conditions(obj)["Synced"] for obj in passed} == {("True", "MatchesSpec")}

    for name, case in cases.items():
        account.apply(kind, name, **parent, **spec_of(case), deletionPolicy="Retain")
    before = {name: account.synced(kind, name) and config(name) for name in cases}
    for name, case in cases.items():
        for field, (_, expected) in case.items():
            assert covers(before[name], expected), (field, before[name])
    assert writes(account.calls(pass_again)) == []

    # Adopting the same objects must write specs that admission takes, and that change nothing.
    kube.request("DELETE", kube.transport.resource(kind).path(kube.namespace, "", ""))
    for name, case in cases.items():
        kube.wait_gone(kind, name)
        account.apply(kind, name, **parent, name=spec_of(case).get("name"), adoptionPolicy="Adopt")
    for name, case in cases.items():
        adopted = account.synced(kind, name)["spec"]
        assert config(name) | {"metadata": None} == before[name] | {"metadata": None}
        for field in case.keys() & {"mirror", "sources", "republish", "placement", "metadata", "subjects"}:
            assert adopted[field] == case[field][0]
    assert writes(account.calls(pass_again)) == []
