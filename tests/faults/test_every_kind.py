"""Each spec field goes through a change, bad values and a return; and a namespace with every kind is deleted.

`./dev test --all` walks one seeded field of each kind, and `./dev faults` all of them.
Whether each can be changed, and has an effect, is checked in full by test_field_*.py.
"""

import random
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.choice import CHOICE, SEED, TO_REPEAT
from tests.faults.fields import fields_of, replace_spec, values_for
from tests.faults.specimens import CRDS, Habitat
from tests.support import eventually
from tests.support.audit import is_freeze, status_faults
from tests.support.namespaces import force_delete, resources_in

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300 if CHOICE == "sample" else 3600)]
RIVALS = {"NatsBalancer", "NatsSystemBalancer", "NatsClusterEvacuation"}
"""Two of such a kind would change each other's conditions, so their fields are walked one at a time."""


@pytest.fixture(scope="module")
def home(module_new_namespace):
    return module_new_namespace()


@pytest.fixture(scope="module")
def operator_args(home, module_kube):
    return [
        f"--namespace={home.namespace}",
        f"--watch-namespaces={module_kube.namespace}",
        f"--s3-namespace={home.namespace}",
        f"--s3-admin-namespace={module_kube.namespace}",
        # Longer than a walk waits for a deletion, and shorter than the wait for the namespace.
        "--orphan-after=45s",
    ]


@pytest.fixture(scope="module")
def habitat(operator, home, module_kube, module_processes, module_nats_servers):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield Habitat(
            module_kube, home, module_processes, module_nats_servers, f"127.0.0.1:{held.getsockname()[1]}"
        )
    force_delete(module_kube, filter(None, [module_kube.find("S3Backend", module_kube.namespace)]))


class Walk:
    """One specimen's life."""

    def __init__(self, kube, specimen):
        self.kube, self.specimen = kube, specimen
        self.kind, self.name = specimen.manifest["kind"], specimen.manifest["metadata"]["name"]
        self.has_status = "status" in CRDS[self.kind]["spec"]["versions"][0].get("subresources", {})
        self.spec = kube.apply(*specimen.companions, specimen.manifest)["spec"]
        self.tried = []

    def edit(self, spec):
        """Whether it was admitted. If so, the operator has judged it."""
        if not replace_spec(self.kube, self.kind, self.name, spec):
            return False
        self.tried.append(spec)
        if self.has_status:
            assert list(status_faults(eventually(self._judged, 30, "the edit to be judged"))) == []
        return True

    def await_health(self):
        if self.has_status:
            self.kube.wait(self.kind, self.name, status=self.specimen.ready, timeout=40)
            eventually(lambda: self.specimen.ready or self.stalled() == self.stalled_at_first, 40)

    def stalled(self):
        return (self.kube.condition(self.kind, self.name, "Stalled") or {}).get("reason")

    def end(self):
        for each in (self.specimen.manifest, *self.specimen.companions):
            self.kube.delete(each["kind"], each["metadata"]["name"], timeout=40)

    def _judged(self):
        obj = self.kube.get(self.kind, self.name)
        conditions = obj["status"]["conditions"]
        [ready] = (each for each in conditions if each["type"] == "Ready")
        verdict = next(filter(is_freeze, conditions), ready)
        return verdict["observedGeneration"] == obj["metadata"]["generation"] and obj


def walk_through(walk, field, values):
    walk.edit(walk.spec)
    walk.stalled_at_first = walk.stalled()
    walk.await_health()
    any(map(walk.edit, values.changes(walk.spec, field)))
    returned = walk.edit(walk.spec)
    for spoiled in values.spoiled(walk.spec, field) if returned else ():
        if walk.edit(spoiled) and not (returned := walk.edit(walk.spec)):
            break
    if returned:
        if any("sources" in spec for spec in walk.tried):  # left out, they would stay on the server
            assert walk.edit(walk.spec | {"sources": []})
        walk.await_health()
    walk.end()


@pytest.mark.parametrize("kind", CRDS)
def test_fields_change_go_bad_and_return(habitat, operator, kind):
    values = values_for(kind, habitat.dead_end)
    fields, faults = fields_of(CRDS[kind]), []
    if CHOICE == "sample":
        fields = [random.Random(f"{SEED}{kind}").choice(fields)]
    elif CHOICE != "all":
        fields = [field for field in fields if CHOICE in str(field)]

    def try_field(number, field):
        name = f"{kind.lower()}-{habitat.kube.namespace[2:]}-{number}"[-30:]
        walk = Walk(habitat.kube, habitat.specimen(kind, name))
        try:
            walk_through(walk, field, values)
        except Exception as error:
            faults.append(f"{field}, after {walk.tried[-3:]}: {error}")
            force_delete(habitat.kube, [walk.specimen.manifest, *walk.specimen.companions])

    with ThreadPoolExecutor(1 if kind in RIVALS else 4) as pool:
        list(pool.map(try_field, range(len(fields)), fields))
    assert not faults, "\n\n".join([*faults, TO_REPEAT])
    assert "Traceback" not in operator.log()


def test_deleting_the_namespace_ends_every_resource_and_credential(habitat, home):
    kube = habitat.kube
    for kind in CRDS.keys() - {"S3Backend"}:
        walk = Walk(kube, habitat.specimen(kind, f"last-{kind.lower()}"))
        if walk.has_status:
            kube.wait(kind, walk.name, status=walk.specimen.ready)
    assert {each["kind"] for each in resources_in(kube)} == CRDS.keys() - {"S3Backend"}
    assert home.list("Secret", "broker.stowage.io/role=virtual-credential")

    kube.delete("Namespace", kube.namespace, wait=False)
    try:
        kube.wait_gone("Namespace", kube.namespace, timeout=120)
    finally:
        held = {each["kind"]: each.get("status", {}).get("conditions") for each in resources_in(kube)}
        assert held == {}
    assert home.list("Secret", "broker.stowage.io/role=virtual-credential") == []
