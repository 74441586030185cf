"""What a model says reaches the real API server."""

import pytest

from sutler import catalog
from sutler.kube.crd import crd, schema_of
from sutler.sandbox.client import ApiError
from tests.support import eventually
from tests.support.toy import widget

pytestmark = pytest.mark.usefixtures("toys")


def test_schemas_are_stored_as_they_are_written(module_kube):
    """Otherwise two tools that apply the same CRD conflict, and a GitOps tool sees drift for ever."""
    for written in map(crd, catalog.kinds()):
        stored = module_kube.get("CustomResourceDefinition", written["metadata"]["name"])
        assert stored["spec"]["versions"] == written["spec"]["versions"]


def test_defaults_are_filled_in(module_kube):
    spec = module_kube.apply(widget(), dry_run=True)["spec"]
    assert spec == {"mode": "Work", "timeout": "48h", "options": {"loud": True}}


@pytest.mark.parametrize(
    "spec",
    [{"size": size} for size in (0, -1, "-1", 1024, "1.5Gi", "10G", "1e3", "7Ei", "2.5Ti", "1000m")]
    + [{"every": every} for every in ("0", "0s", "1h30m", "1.5s", "5µs")]
    + [{"timeout": "2562047h"}]
    + [{"share": "100m"}, {"timeout": "0.1s"}, {"timeout": "0h10m"}],
    ids=str,
)
def test_good_values_are_admitted(module_kube, spec):
    assert spec.items() <= module_kube.apply(widget(**spec), dry_run=True)["spec"].items()


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"every": "1w"}, r"spec\.every.*1h30m or 7d"),
        ({"every": "soon"}, r"spec\.every.*such as 30s"),
        ({"every": "-5s"}, r"spec\.every.*such as 30s"),
        ({"every": "9999999h"}, r"spec\.every.*292 years"),
        ({"timeout": "0m0s"}, r"spec\.timeout.*longer than zero"),
        ({"size": "10GB"}, r"spec\.size.*such as 1048576, 512Mi"),
        ({"size": "500m"}, r"spec\.size.*whole number"),
        ({"size": "0.1Gi"}, r"spec\.size.*whole number"),
        ({"size": "8Ei"}, r"spec\.size.*below 8Ei"),
        ({"size": "1e30"}, r"spec\.size.*below 8Ei"),
        ({"share": "lots"}, r"spec\.share"),
        ({"mode": "Nap"}, r"spec\.mode.*Work"),
        ({"tags": ["a", "a"]}, r"spec\.tags.*uplicate"),
        ({"size": 1, "share": 1}, r"spec\.share.*not both"),
    ],
    ids=str,
)
def test_bad_values_are_refused_by_name(module_kube, spec, message):
    with pytest.raises(ApiError, match=message):
        module_kube.apply(widget(**spec), dry_run=True)


def test_an_immutable_field_cannot_change(module_kube):
    module_kube.apply(widget("fixed", serial=1))
    with pytest.raises(ApiError, match=r"spec\.serial.*cannot be changed"):
        module_kube.apply(widget("fixed", serial=2))


def test_kubectl_explains_a_field(module_kube):
    eventually(lambda: "What the widget says." in module_kube.kubectl("explain", "widget.spec.text"))


def undescribed(schema, path):
    for name, field in schema.get("properties", {}).items():
        if "description" not in field and (path, name) != ("", "metadata"):
            yield f"{path}.{name}"
        yield from undescribed(field, f"{path}.{name}")
    if "items" in schema:
        yield from undescribed(schema["items"], f"{path}[]")


@pytest.mark.parametrize("kind", catalog.kinds(), ids=lambda kind: kind.__name__)
def test_every_field_is_described(kind):
    assert list(undescribed(schema_of(kind), "")) == []
