"""Every spec field can be changed, and changed back, unless known_fields.py says why not."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults import known_fields
from tests.faults.fields import fields_of, replace_spec, values_for
from tests.faults.specimens import CRDS, specimen, variants

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def dead_end():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.mark.parametrize("kind", CRDS)
def test_fields_can_be_changed_and_changed_back(module_kube, dead_end, kind):
    kube, values, fields = module_kube, values_for(kind, dead_end), fields_of(CRDS[kind])

    def outcome(number, field):
        name, urls = f"{kube.namespace}-{number}", ([f"nats://{dead_end}"], f"http://{dead_end}")
        manifest = specimen(kind, name, kube.namespace, dead_end, *urls).manifest
        for variant in variants(kind, name, manifest["spec"]):
            spec = kube.create(manifest | {"spec": variant})["spec"]
            try:
                if any(replace_spec(kube, kind, name, each) for each in values.changes(spec, field)):
                    return "free" if replace_spec(kube, kind, name, spec) else "one way"
            finally:
                kube.delete(kind, name, wait=False)
        return "fixed"

    with ThreadPoolExecutor(4) as pool:
        found = dict(zip(map(str, fields), pool.map(outcome, range(len(fields)), fields), strict=True))
    for title, known in (("fixed", known_fields.FIXED), ("one way", known_fields.ONE_WAY)):
        names = [name for name, each in found.items() if each == title]
        assert known_fields.mismatches(kind, names, found, known) == [], title
