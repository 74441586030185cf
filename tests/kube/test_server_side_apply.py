"""Edits that a GitOps tool makes with server-side apply."""

import pytest

from sutler import catalog
from sutler.kube.crd import crd, schema_of
from sutler.sandbox.client import documents
from tests.support import EXAMPLES, eventually

ACCOUNT, _, _, CONNECTION, STREAM = documents(EXAMPLES / "quickstart.yaml")


def with_spec(manifest, **spec):
    return manifest | {"spec": manifest["spec"] | spec}


@pytest.mark.parametrize(
    ("manifest", "field", "before", "after"),
    [
        (ACCOUNT, "limits", {"jetstream": {"diskStorage": "1Gi"}}, {"jetstream": {}}),
        (ACCOUNT, "limits", {"connections": 5}, {}),
        (CONNECTION, "tls", {"ca": {"secretKeyRef": {"name": "ca"}}}, {}),
        (STREAM, "metadata", {"team": "shop"}, {}),
        (STREAM, "placement", {"tags": ["ssd"]}, {}),
        (STREAM, "sources", [{"name": "OTHER"}], []),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_field_can_be_emptied(module_kube, manifest, field, before, after):
    module_kube.apply(with_spec(manifest, **{field: before}))
    assert module_kube.apply(with_spec(manifest, **{field: after}))["spec"][field] == after


def without_checks(schema):
    """Only the structure, so that any value of the right type is admitted."""
    kept = (
        "type",
        "default",
        "required",
        "x-kubernetes-int-or-string",
        "x-kubernetes-preserve-unknown-fields",
    )
    kept += ("minItems", "x-kubernetes-map-type", "x-kubernetes-list-type", "x-kubernetes-list-map-keys")
    bare = {key: schema[key] for key in kept if key in schema}
    bare |= {key: without_checks(schema[key]) for key in ("items", "additionalProperties") if key in schema}
    if "properties" in schema:
        bare["properties"] = {name: without_checks(field) for name, field in schema["properties"].items()}
    return bare


def filled(schema):
    if schema.get("type") == "array":
        return [filled(schema["items"])]
    if schema.get("type") != "object":
        return {"integer": 1, "number": 1, "boolean": True}.get(schema.get("type"), "x")
    fields = schema.get("properties") or {"key": schema.get("additionalProperties", {})}
    return {name: filled(field) for name, field in fields.items()}


def emptied(schema, value, depth):
    """`value` with each object and list `depth` levels down that may be empty, made empty."""
    if depth == 0:
        may_be_empty = isinstance(value, dict | list) and not {"required", "minItems"} & schema.keys()
        return type(value)() if may_be_empty else value
    if isinstance(value, list):
        return [emptied(schema["items"], item, depth - 1) for item in value]
    if isinstance(value, dict):
        fields, other = schema.get("properties", {}), schema.get("additionalProperties", {})
        return {name: emptied(fields.get(name, other), each, depth - 1) for name, each in value.items()}
    return value


def without_empty_lists(value):
    """The API server drops a keyed list that loses its last item."""
    if isinstance(value, dict):
        return {name: without_empty_lists(each) for name, each in value.items() if each != []}
    return value


def test_emptying_any_field_of_any_kind_gives_what_a_new_resource_would_have(plane, module_kube):
    """One kind stands for all: its spec has a field with the structure of each kind's spec."""
    specs = {kind.__name__: without_checks(schema_of(kind)["properties"]["spec"]) for kind in catalog.kinds()}
    schema = {"type": "object", "properties": specs}
    definition = crd(catalog.kinds()[0])
    definition["metadata"] = {"name": "shapes.test.sutler.dev"}
    definition["spec"] |= {"group": "test.sutler.dev", "names": {"kind": "Shape", "plural": "shapes"}}
    root = {"type": "object", "properties": {"spec": schema}}
    definition["spec"]["versions"] = [
        {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": root}}
    ]
    module_kube.apply(definition)

    def apply(name, spec, **options):
        shape = {"apiVersion": "test.sutler.dev/v1", "kind": "Shape", "metadata": {"name": name}}
        return without_empty_lists(module_kube.apply(shape | {"spec": spec}, **options)["spec"])

    eventually(lambda: apply("edited", filled(schema)))
    for depth in range(2, 9):
        spec = emptied(schema, filled(schema), depth)
        assert apply("edited", spec, dry_run=True) == apply("new", spec, dry_run=True)
    module_kube.delete("CustomResourceDefinition", "shapes.test.sutler.dev", wait=False)
