"""YAML as kubectl reads it, where `n` is false, `1e3` is a number, `12:30` is text, and so is every key."""

import json
import math
import re
from collections.abc import Hashable
from typing import Any, ClassVar

import yaml
from yaml.constructor import ConstructorError

_BOOL, _FLOAT, _INT = (f"tag:yaml.org,2002:{name}" for name in ("bool", "float", "int"))
_AS_TEXT = ("tag:yaml.org,2002:timestamp", "tag:yaml.org,2002:value")
_NUMBERS = (
    (
        _INT,
        r"[-+]?(0[0-7_]*|[1-9][0-9_]*|0[xX]_*[0-9a-fA-F][0-9a-fA-F_]*|0[oO][0-7][0-7_]*|0[bB][01][01_]*)$",
    ),
    (_FLOAT, r"[-+]?(\.[0-9]+|[0-9][0-9_]*(\.[0-9_]*)?)([eE][-+]?[0-9]+)?$"),
    (_FLOAT, r"([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$"),
)


class Loader(yaml.CSafeLoader):
    """Gives only what JSON can hold, or raises a YAMLError that has the line."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in rules if tag not in (_INT, _FLOAT)]
        for first, rules in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }
    bool_values: ClassVar[dict[str, bool]] = yaml.CSafeLoader.bool_values | {"y": True, "n": False}

    def construct_object(self, node: yaml.Node, deep: bool = False) -> object:
        try:
            return super().construct_object(node, deep)
        except (ValueError, KeyError):
            raise ConstructorError(
                problem="JSON has no such value; quote it", problem_mark=node.start_mark
            ) from None

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        found = super().construct_mapping(node, deep)
        if not all(isinstance(key, str | int | float) for key in found):
            raise ConstructorError(problem="a key is not text; quote it", problem_mark=node.start_mark)
        return {key if isinstance(key, str) else json.dumps(key): value for key, value in found.items()}


class Dumper(yaml.CSafeDumper):
    """Quotes any text that kubectl, or another reader of YAML 1.1, would take for something else."""

    def ignore_aliases(self, data: object) -> bool:
        return True


def _integer(loader: Loader, node: yaml.ScalarNode) -> int:
    text = loader.construct_scalar(node).replace("_", "")
    return int(text, 8 if re.fullmatch(r"[-+]?0\d+", text) else 0)


def _number(loader: Loader, node: yaml.ScalarNode) -> float | str:
    text = loader.construct_scalar(node)
    value = float(text.replace("_", ""))  # fails on .inf and .nan, as kubectl does
    if not math.isfinite(value):
        return text  # a commit such as 123e4567
    return int(value) if value.is_integer() else value


Loader.add_constructor(_INT, _integer)
Loader.add_constructor(_FLOAT, _number)
for _tag in _AS_TEXT:
    Loader.add_constructor(_tag, lambda loader, node: node.value)
for _side in Loader, Dumper:
    _side.add_implicit_resolver(_BOOL, re.compile("[yYnN]$"), "yYnN")
    for _tag, _pattern in _NUMBERS:
        _side.add_implicit_resolver(_tag, re.compile(_pattern), "-+.0123456789")
