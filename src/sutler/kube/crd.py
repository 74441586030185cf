"""Turns a model into a CustomResourceDefinition with a structural schema."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from sutler.kube.markers import overlay
from sutler.kube.model import Kind
from sutler.kube.resource import Json

_KEEP_UNKNOWN = "x-kubernetes-preserve-unknown-fields"

NEVER_PRUNED = {
    "helm.sh/resource-policy": "keep",
    "kustomize.toolkit.fluxcd.io/prune": "disabled",
    "argocd.argoproj.io/sync-options": "Prune=false,Delete=false",
}
"""The annotations with which Helm, Flux and Argo CD leave an object that is no longer in their source."""


def crd(kind: type[Kind]) -> Json:
    resource = kind.resource
    version: Json = {
        "name": resource.version,
        "served": True,
        "storage": True,
        "additionalPrinterColumns": [
            {"name": column.name, "type": column.type, "jsonPath": column.path}
            | ({"priority": 1} if column.wide else {})
            for column in kind.columns
        ],
        "schema": {"openAPIV3Schema": schema_of(kind)},
    }
    if "status" in kind.model_fields:
        version["subresources"] = {"status": {}}
    names = {
        "kind": resource.kind,
        "listKind": f"{resource.kind}List",
        "plural": resource.plural,
        "singular": resource.kind.lower(),
        "categories": ["sutler"],
        **({"shortNames": list(kind.short_names)} if kind.short_names else {}),
    }
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": str(resource), "annotations": dict(NEVER_PRUNED)},
        "spec": {
            "group": resource.group,
            "names": names,
            "scope": "Namespaced" if resource.namespaced else "Cluster",
            "versions": [version],
        },
    }


def schema_of(kind: type[Kind]) -> Json:
    generated = kind.model_json_schema(schema_generator=_Generator)
    definitions = generated.pop("$defs", {})
    fields = generated.pop("properties")
    del fields["metadata"]
    generated["required"] = [
        name for name in generated["required"] if name not in ("metadata", *kind.admitted_without)
    ]
    # A default for a field of status would state something that nobody observed.
    parts = {name: _structural(field, definitions, name != "status") for name, field in fields.items()}
    if kind.has_status():
        # kstatus, by which Flux and Helm wait, takes a resource without status for ready.
        parts["status"]["default"] = {"observedGeneration": -1}
    _make_emptiable_children_atomic(parts["spec"])
    return _structural(generated, definitions, defaults=True) | {
        "properties": {
            "apiVersion": {"type": "string", "description": f"Always {kind.resource.api_version}."},
            "kind": {"type": "string", "description": f"Always {kind.resource.kind}."},
            "metadata": {"type": "object"},
            **parts,
        },
    }


def _make_emptiable_children_atomic(node: Json) -> None:
    """Lets server-side apply turn `tls: {ca: ...}` into `tls: {}`.

    It makes null of an object whose last field it removes, and the schema then refuses that. An atomic
    object is replaced whole instead, and a default of `{}` takes the place of the null.
    """
    for child in node.get("properties", {}).values():
        if child.get("type") == "object" and "required" not in child and child.get("default") != {}:
            child["x-kubernetes-map-type"] = "atomic"
        elif child.get("x-kubernetes-list-type") == "map":
            _make_emptiable_children_atomic(child["items"])
        else:
            _make_emptiable_children_atomic(child)


class _Generator(GenerateJsonSchema):
    def sort(self, value: Json, parent_key: str | None = None) -> Json:
        return value

    def encode_default(self, dft: Any) -> Any:
        if isinstance(dft, BaseModel):  # the API server fills in its fields' own defaults
            return _ExplicitDefault(dft.model_dump(mode="json", exclude_unset=True))
        if hasattr(dft, "__get_pydantic_core_schema__"):
            return str(dft)
        return super().encode_default(dft)


class _ExplicitDefault(dict[str, Any]):
    """A default that counts even when it is empty."""

    def __bool__(self) -> bool:
        return True


def _structural(node: Json, definitions: Json, defaults: bool) -> Json:
    node = _inlined(node, definitions)
    node.pop("title", None)
    if not node.get("required"):  # the API server drops an empty list, and every apply would then differ
        node.pop("required", None)
    default = node.pop("default", None)
    if defaults and (default or isinstance(default, int | float)):
        node["default"] = dict(default) if isinstance(default, dict) else default
    if "description" in node:
        node["description"] = " ".join(node["description"].split())
    if "const" in node:
        node["enum"] = [node.pop("const")]
    for exclusive, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if exclusive in node:
            node[bound], node[exclusive] = node[exclusive], True
    if isinstance(node.get("additionalProperties"), bool) and node.pop("additionalProperties"):
        node[_KEEP_UNKNOWN] = True
    if "type" not in node and "x-kubernetes-int-or-string" not in node:
        node[_KEEP_UNKNOWN] = True

    for child in ("items", "additionalProperties"):
        if child in node:
            node[child] = _structural(node[child], definitions, defaults)
    if "properties" in node:
        node["properties"] = {
            name: _structural(field, definitions, defaults) for name, field in node["properties"].items()
        }
    return node


def _inlined(node: Json, definitions: Json) -> Json:
    """Without `$ref` and `anyOf`, which a structural schema may not have."""
    node = dict(node)
    if reference := node.pop("$ref", None):
        return overlay(_inlined(definitions[reference.rpartition("/")[2]], definitions), node)
    options = [option for option in node.pop("anyOf", ()) if option.get("type") != "null"]
    if len(options) == 1:
        return overlay(_inlined(options[0], definitions), node)
    if {option.get("type") for option in options} == {"integer", "string"}:
        return {"x-kubernetes-int-or-string": True} | node
    return node
