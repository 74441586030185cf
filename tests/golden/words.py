"""The names that users and stored objects depend on: finalizers, labels, annotations and reasons."""

import ast
import importlib
import pkgutil
import re
from pathlib import Path

from sutler.nats import labels
from sutler.runtime.reasons import COMMON, ConditionType, EventReason, Reason
from tools.reported import declared

_QUALIFIED = re.compile(r"([a-z0-9-]+\.)+[a-z]+/[A-Za-z0-9._-]+")


def of(service):
    kinds = {each.kind.resource.kind: _of_controller(each, service) for each in service.controllers}
    if service.name == "shared":
        kinds["every kind"] = _of_every_kind(service)
    names = {
        value for module in _modules(service) for value in _constants(module) if _QUALIFIED.fullmatch(value)
    }
    return {"labels and annotations": sorted(names), "kinds": kinds}


def _of_controller(controller, service):
    """A whole enum from another folder's packages is pinned there, and left out here."""
    own = [
        each
        for each in controller.reports
        if not isinstance(each, type) or each.__module__.startswith(service.packages)
    ]
    return _listed(declared(own)) | ({"finalizer": controller.finalizer} if controller.finalizer else {})


def _of_every_kind(service):
    """What the runtime reports, and what `credentials` reports for the kinds that issue them."""
    restarts = {each for controller in service.controllers for each in controller.reports}
    enums = [
        enum
        for base in (ConditionType, Reason, EventReason)
        for enum in base.__subclasses__()
        if enum.__module__.startswith("sutler.credentials.") and enum not in restarts
    ]
    return _listed(declared([*COMMON, *enums]))


def _listed(found):
    parts = ("conditions", "reasons", "events")
    words = {part: sorted(getattr(found, part)) for part in parts}
    return {part: each for part, each in words.items() if each}


def _modules(service):
    for package in map(importlib.import_module, service.packages):
        yield package
        for found in pkgutil.walk_packages(getattr(package, "__path__", []), f"{package.__name__}."):
            yield importlib.import_module(found.name)


def _constants(module):
    """The strings that the module defines, or takes from `nats.labels`."""
    tree = ast.parse(Path(module.__file__).read_text())
    body = tree.body
    targets = (target for node in body if isinstance(node, ast.Assign) for target in node.targets)
    names = (node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name))
    own = [value for name in names if isinstance(value := vars(module).get(name), str)]
    # Finalizers are listed under their kinds, and the record label under the Secrets in objects.yaml.
    used = (
        name for name in _labels_used(module, tree) if name != "RECORD" and not name.endswith("_FINALIZER")
    )
    return own + [getattr(labels, name) for name in used]


def _labels_used(module, tree):
    alias = "labels" if vars(module).get("labels") is labels else None
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module == labels.__name__:
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == alias and node.attr.isupper():
            yield node.attr
