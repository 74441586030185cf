"""The spec fields of a CRD, and values to try in them."""

import copy
import re
from dataclasses import dataclass

from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.sandbox.client import ApiError

TEXTS = (
    *("other", "other.thing", "10m", "1h", "2000h", "2Gi", "/other", "50%", "2026.1", "2.15.0", "v1.15.0"),
    *("2030-01-01T00:00:00Z", "0 3 * * *", "10.0.0.0/8", "09:00", f"sha256:{'a' * 64}"),
)
NUMBERS = (2, 3, 1, 60, 8443, 2**20)
BAD_TEXTS = ('x\n[y]\n"${z}" {{.A}} %s \\', "é *> '", "")
BAD_NUMBERS = (-2, 2**31 - 1, 2**62, 0)
_KNOWN = {"size": ["30Gi"], "maxPayload": ["2Mi"], "allowedOrigins": ["https://example.com"]}
_ADDRESS = re.compile("(url|endpoint|servers|host|address)(e?s)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Field:
    path: tuple
    """Names, with 0 for a list's first item."""
    schemas: tuple
    """That of the spec, and then that of each part of the path."""

    def __str__(self):
        return "spec" + "".join("[0]" if part == 0 else f".{part}" for part in self.path)

    @property
    def name(self):
        return next(part for part in reversed(self.path) if part != 0)

    def depth_in(self, spec):
        """How many parts of the path `spec` has."""
        for depth, part in enumerate(self.path):
            try:
                spec = spec[part]
            except LookupError:
                return depth
        return len(self.path)

    def is_reached_in(self, spec):
        """Whether setting it adds no parent."""
        return self.depth_in(spec) >= len(self.path) - 1


def without(spec, field):
    spec = parent = copy.deepcopy(spec)
    for part in field.path[:-1]:
        parent = parent[part]
    del parent[field.path[-1]]
    return spec


def replace_spec(kube, kind, name, spec):
    """Whether it was admitted."""
    try:
        kube.patch(kind, name, [{"op": "replace", "path": "/spec", "value": spec}])
    except ApiError as refusal:
        assert refusal.status in (400, 422) and "spec" in str(refusal), refusal
        return False
    return True


def values_for(kind, dead_end):
    key = KeyPair(Role.USER if kind == "NatsUser" else Role.ACCOUNT, bytes(32))
    return Values(dead_end, _KNOWN | {"publicKey": [key.public_key]})


def fields_of(crd):
    spec = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]
    return list(_leaves((), (spec,)))


def _leaves(path, schemas):
    children = {0: schemas[-1]["items"]} if "items" in schemas[-1] else schemas[-1].get("properties")
    if not children:
        yield Field(path, schemas)
    for name, child in (children or {}).items():
        yield from _leaves((*path, name), (*schemas, child))


class Values:
    """An address is only ever `dead_end`, a loopback port that the test holds, or cannot be parsed."""

    def __init__(self, dead_end, known):
        """`known` maps a field's name to values that no schema suggests, such as a real public key."""
        self._addresses = [f"{scheme}{dead_end}" for scheme in ("nats://", "https://", "")] + ["127.0.0.1"]
        self._known = known

    def changes(self, spec, field):
        """Specs that differ from `spec` in this field. The API server may refuse some."""
        return self._specs(spec, field, self._plausible(field.name, field.schemas[-1]))

    def alone(self, spec, field):
        """Specs that differ from `spec` in this field, and in the parents that it needs, and no more."""
        values = self._plausible(field.name, field.schemas[-1])
        specs = (self._with(spec, field.path, field.schemas, value) for value in values)
        return [each for each in specs if each != spec]

    def spoiled(self, spec, field):
        schema = field.schemas[-1]
        texts = ("://\n",) if _ADDRESS.search(field.name) else BAD_TEXTS
        by_type = {
            "integer": BAD_NUMBERS,
            "number": BAD_NUMBERS,
            "boolean": ("yes",),
            "object": [{text: text} for text in texts],
        }
        return self._specs(spec, field, by_type.get(schema.get("type"), texts))

    def _specs(self, spec, field, values):
        """Each value alone, and then with one sibling added or taken away, as a rule may demand."""
        specs = [self._with(spec, field.path, field.schemas, value) for value in values]
        specs = [each for each in specs if each != spec]
        yield from specs
        for candidate in specs[:3]:
            yield from self._with_siblings_varied(candidate, field)

    def _with_siblings_varied(self, spec, field):
        for depth in reversed(range(len(field.path))):
            for name, schema in field.schemas[depth].get("properties", {}).items():
                if name == field.path[depth]:
                    continue
                varied = parent = copy.deepcopy(spec)
                for part in field.path[:depth]:
                    parent = parent[part]
                if parent.pop(name, None) is None:
                    parent[name] = self._least(name, schema)
                yield varied

    def _with(self, present, path, schemas, value):
        if not path:
            return value
        container = copy.deepcopy(present) if present else self._least("", schemas[0])
        inside = container[0] if path[0] == 0 else container.get(path[0])
        container[path[0]] = self._with(inside, path[1:], schemas[1:], value)
        return container

    def _least(self, name, schema):
        if "items" in schema:
            return [self._least(name, schema["items"])]
        if properties := schema.get("properties"):
            return {each: self._least(each, properties[each]) for each in schema.get("required", ())}
        return next(iter(self._plausible(name, schema)), "other")

    def _plausible(self, name, schema):
        kind = schema.get("type")
        if "enum" in schema or name in self._known:
            return schema.get("enum") or self._known[name]
        if kind == "boolean":
            return [False, True] if schema.get("default") else [True, False]
        if kind in ("integer", "number"):
            fitting = (n for n in NUMBERS if schema.get("minimum", n) <= n <= schema.get("maximum", n))
            return [number for number in fitting if number != schema.get("default")]
        if kind == "object":
            inner = schema.get("additionalProperties")
            return [{"other": value} for value in ([self._least(name, inner), "1"] if inner else ["1"])] + [
                {}
            ]
        texts = self._addresses if _ADDRESS.search(name) else TEXTS
        rules = str(schema.get("x-kubernetes-validations"))
        if "duration(" in rules or schema.get("format") == "date-time":
            texts = [
                text for text in texts if re.fullmatch(r"\d+[mh]" if "duration(" in rules else ".*Z", text)
            ]
        pattern = schema.get("pattern", "").replace("[:space:]", r"\s").replace("[:cntrl:]", r"\x00-\x1f")
        pattern = re.sub(r"\\p[LN]", r"\\w", pattern)
        return [text for text in texts if re.search(pattern, text)] + ([2] if kind is None else [])
