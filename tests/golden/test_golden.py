"""What Sutler renders and stores changes only on purpose. README.md says how."""

import difflib
from fnmatch import fnmatchcase

import pytest

from sutler import catalog
from tests.golden import files, world
from tests.golden.api import name_of
from tests.golden.services import SERVICES
from tests.golden.stored import differences, losses, readable

KINDS = {kind.resource.kind: kind for kind in catalog.kinds()}


@pytest.fixture(params=SERVICES)
def service(request):
    return SERVICES[request.param]


@pytest.mark.parametrize("name", files.FILES)
def test_the_golden_file_is_what_the_code_gives(service, name):
    golden, now = (service.folder / name).read_text(), files.FILES[name](service)
    if golden != now:
        diff = difflib.unified_diff(golden.splitlines(), now.splitlines(), "golden", "now", lineterm="")
        advice = f"If this change is meant, run `./dev golden {service.name}` and review the diff."
        pytest.fail("\n".join([*list(diff)[:120], advice]), pytrace=False)


def test_resources_that_a_release_stored_are_read_whole(service):
    assert service.releases
    for manifest in (each for stored in service.releases.values() for each in stored):
        if kind := KINDS.get(manifest["kind"]):
            read = kind.model_validate(manifest).to_json()
            for part in ("spec", "status"):
                assert losses(manifest.get(part), read.get(part)) == [], name_of(manifest)


@pytest.mark.parametrize("status", ["with status", "from a backup without status"])
def test_an_upgrade_keeps_every_secret_record_and_mark(service, status):
    for stored in service.releases.values():
        after = world.upgraded(
            service, stored if status == "with status" else [*map(_without_status, stored)]
        )
        # A record that can no longer be read is left as it is, and stalls its resource.
        assert _with("Ready", stored) <= _with("Ready", after.values())
        assert _with("Stalled", stored) >= _with("Stalled", after.values())
        lost = [
            f"{name_of(each)} {path}".strip()
            for each in stored
            for path in losses(_lasting(each), _lasting(after.get(name_of(each))))
        ]
        assert [
            path for path in lost if not any(fnmatchcase(path, each) for each in service.may_change)
        ] == []


def _with(condition, objects):
    """The names of those for which it holds."""
    return {
        name_of(each)
        for each in objects
        for found in each.get("status", {}).get("conditions", ())
        if (found["type"], found["status"]) == (condition, "True")
    }


def _without_status(manifest):
    return {key: value for key, value in manifest.items() if key != "status" or manifest["kind"] not in KINDS}


def _lasting(manifest):
    """All but what Sutler renders again from the spec."""
    if manifest is None or manifest["kind"] not in {*KINDS, "Secret", "ServerConfig"}:
        return None
    return {key: value for key, value in readable(manifest).items() if key != "status"}


def test_every_controller_has_golden_files():
    assert {each for service in SERVICES.values() for each in service.controllers} == set(catalog.CONTROLLERS)


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ({"a": 1}, {"a": 1, "b": 2}, []),
        ({"a": 1}, {"b": 1}, ["a"]),
        ({"a": False}, {}, ["a"]),
        ({"a": '{"at":1}'}, {"a": '{"at":1,"by":2}'}, []),
        ({"a": 'zlib:{"at":1}'}, {"a": 'zlib:{"when":1}'}, ["a at"]),
        ({"a": ["x"]}, {"a": ["x", "y"]}, []),
        ({"a": ["x", "y"]}, {"a": ["y"]}, ["a"]),
        ({"a": 1}, None, [""]),
    ],
)
def test_a_loss_is_a_value_that_is_gone_or_replaced(old, new, lost):
    assert losses(old, new) == lost


def test_named_entries_are_compared_by_name_and_their_order_counts():
    a, b = {"name": "a"}, {"name": "b"}
    assert list(differences([b], [a, b])) == [("a", None, a)]
    assert list(differences([a, b], [b, a])) != []
