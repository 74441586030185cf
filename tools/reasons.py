"""Finds the conditions and reasons of a controller that declares no `reports`, from its code.

A reason is a word passed as a parameter called `reason`, and a condition's type one passed as `type_`.
"""

import ast
import inspect
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from types import ModuleType

from sutler.runtime.controller import Controller
from tools.reported import Reported

_WORD = re.compile("[A-Z][A-Za-z0-9]*[a-z][A-Za-z0-9]*")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

Place = tuple[str, str]
"""A module, and a name that it defines."""


def findings(roots: Iterable[object], packages: tuple[str, ...]) -> Reported:
    """From the classes and functions `roots`, and whatever they name within `packages`."""
    found, places = Reported(), sorted(_reached(roots, packages))
    definitions = [_definitions(module)[name] for module, name in places]
    methods = _methods(definitions)
    for (module, _), definition in zip(places, definitions, strict=True):
        for call in (node for node in ast.walk(definition) if isinstance(node, ast.Call)):
            _note(found, call, _Scope(definition, sys.modules[module]), methods)
    return found


def _reached(roots: Iterable[object], packages: tuple[str, ...]) -> set[Place]:
    pending, seen = [place for root in roots for place in _places(root)], set()
    while pending:
        module, name = place = pending.pop()
        if place in seen or not module.startswith(packages) or name not in _definitions(module):
            continue
        seen.add(place)
        for node in ast.walk(_definitions(module)[name]):
            value = _value(node, sys.modules[module])
            if not (isinstance(value, type) and issubclass(value, Controller)):
                pending += _places(value) + ([(module, node.id)] if isinstance(node, ast.Name) else [])
    return seen


def _places(value: object) -> list[Place]:
    if inspect.isfunction(value := getattr(value, "__wrapped__", value)):
        return [(value.__module__, value.__qualname__.partition(".")[0])]
    bases = inspect.getmro(value if isinstance(value, type) else type(value))
    return [(base.__module__, base.__name__) for base in bases]


@cache
def _definitions(module: str) -> dict[str, ast.stmt]:
    found: dict[str, ast.stmt] = {}
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
            found[node.name] = node
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            found[node.targets[0].id] = node
    return found


def _value(node: ast.AST, module: ModuleType) -> object:
    """What a name or a dotted name means in `module`, or None."""
    if isinstance(node, ast.Name):
        return vars(module).get(node.id)
    if isinstance(node, ast.Attribute) and isinstance(owner := _value(node.value, module), ModuleType | type):
        members = getattr(owner, "__members__", {})
        return members.get(node.attr) or inspect.getattr_static(owner, node.attr, None)
    return None


def _methods(definitions: Iterable[ast.stmt]) -> dict[str, list[str]]:
    """The parameters of the methods that take a reason or a condition's type, by the method's name."""
    own = {
        method.name: parameters
        for definition in definitions
        if isinstance(definition, ast.ClassDef)
        for method in definition.body
        if isinstance(method, _FUNCTIONS)
        and {"reason", "type_"} & set(parameters := [each.arg for each in method.args.args[1:]])
    }
    outcome = ["reason", "message"]
    return own | {"condition": ["type_", "holds", *outcome], "event": outcome, "__init__": outcome}


@dataclass
class _Scope:
    definition: ast.stmt
    module: ModuleType

    def texts(self, node: ast.expr | None, depth: int = 3) -> Iterator[str]:
        """The strings that an expression may be, with … for whatever is filled in."""
        if isinstance(node, ast.Constant | ast.JoinedStr):
            parts = getattr(node, "values", [node])
            yield "".join(str(part.value) if isinstance(part, ast.Constant) else "…" for part in parts)
        elif isinstance(node, ast.IfExp | ast.BoolOp):
            for branch in getattr(node, "values", None) or (node.body, node.orelse):
                yield from self.texts(branch, depth)
        elif isinstance(node, ast.Subscript) and isinstance(table := _value(node.value, self.module), dict):
            yield from (value for value in table.values() if isinstance(value, str))
        elif node and isinstance(value := _value(node, self.module), str):
            yield str(value)
        elif isinstance(node, ast.Name) and depth:
            for assigned in self._assignments(node):
                yield from self.texts(assigned, depth - 1)

    def words(self, node: ast.expr | None) -> list[str]:
        return [text for text in self.texts(node) if _WORD.fullmatch(text)]

    def _assignments(self, name: ast.Name) -> list[ast.expr]:
        """What the function around `name` has assigned to it. Of several messages, the latest."""
        functions = (node for node in ast.walk(self.definition) if isinstance(node, _FUNCTIONS))
        around = next((each for each in functions if each.lineno <= name.lineno <= each.end_lineno), name)
        assigned = []
        for node in ast.walk(around):
            if isinstance(node, ast.Assign) and node.lineno < name.lineno:
                target, value = node.targets[0], node.value
                for option in (value.body, value.orelse) if isinstance(value, ast.IfExp) else [value]:
                    pairs = zip(
                        getattr(target, "elts", [target]), getattr(option, "elts", [option]), strict=False
                    )
                    assigned += [part for each, part in pairs if getattr(each, "id", "") == name.id]
        assigned.sort(key=lambda value: value.lineno)
        return assigned[-1:] if name.id == "message" else assigned


def _note(found: Reported, call: ast.Call, scope: _Scope, methods: dict[str, list[str]]) -> None:
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
    if name == "holds" or (name == "condition" and len(call.args) == 1):  # these only read
        return
    callee = _value(call.func, scope.module)
    parameters = methods.get(name or "__init__", [])  # as in type(outcome)(reason, message)
    if callable(callee) and str(getattr(callee, "__module__", "")).startswith("sutler."):
        is_error = isinstance(callee, type) and issubclass(callee, Exception)
        signature = inspect.signature(callee.__init__ if is_error else callee)
        parameters = [each for each in signature.parameters if each != "self"]
    given = dict(zip(parameters, call.args, strict=False)) | {each.arg: each.value for each in call.keywords}
    found.conditions.update({word: [] for word in scope.words(given.get("type_"))})
    reasons = scope.words(given.get("reason") or given.get("cause"))
    for reason in reasons:
        known = (found.events if name == "event" else found.reasons).setdefault(reason, [])
        known += scope.texts(given.get("message")) if len(reasons) == 1 else ()
