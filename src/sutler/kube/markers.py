"""Annotations that add CEL rules and OpenAPI keywords to a field's schema. Use them in `Annotated`."""

from dataclasses import dataclass

from pydantic import GetJsonSchemaHandler
from pydantic_core import CoreSchema

from sutler.kube.resource import Json

RULES = "x-kubernetes-validations"


class Marker:
    def keywords(self) -> Json:
        raise NotImplementedError

    def __get_pydantic_json_schema__(self, core: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        return overlay(handler(core), self.keywords())


def overlay(schema: Json, extra: Json) -> Json:
    """`extra` wins, except that the rules of both apply."""
    merged = schema | extra
    if RULES in schema and RULES in extra:
        merged[RULES] = schema[RULES] + extra[RULES]
    return merged


@dataclass(frozen=True)
class Rule(Marker):
    """A CEL rule. Its cost is bounded only if the lists and strings around it have a `max_length`."""

    expression: str
    message: str
    field: str | None = None
    """The field that the error names, such as `.ttl`."""

    def keywords(self) -> Json:
        blame = {"fieldPath": self.field} if self.field else {}
        return {RULES: [{"rule": self.expression, "message": self.message, **blame}]}


@dataclass(frozen=True, eq=False)
class Schema(Marker):
    """Any other OpenAPI keywords. Only the API server checks them."""

    extra: Json

    def keywords(self) -> Json:
        return self.extra


def list_map(*keys: str) -> Schema:
    return Schema({"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": list(keys)})


LIST_SET = Schema({"x-kubernetes-list-type": "set"})
IMMUTABLE = Rule("self == oldSelf", "cannot be changed; create a new resource instead")
