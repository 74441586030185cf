"""The names that users and stored objects depend on: finalizers, labels, annotations and reasons."""

import ast
import importlib
import pkgutil
import re
from pathlib import Path

from sutler.credentials.rotation import Rotation
from sutler.runtime import context, reconcile
from tools.reasons import findings

_QUALIFIED = re.compile(r"([a-z0-9-]+\.)+[a-z]+/[A-Za-z0-9._-]+")
_SHARED = (reconcile.run_pass, reconcile.report_malformed, context.Context, Rotation)


def of(service):
    kinds = {
        each.kind.resource.kind: _reported([each], service, each.finalizer) for each in service.controllers
    }
    if service.name == "shared":
        kinds["every kind"] = _reported(_SHARED, service)
    names = {
        value for module in _modules(service) for value in _constants(module) if _QUALIFIED.fullmatch(value)
    }
    return {"labels and annotations": sorted(names), "kinds": kinds}


def _reported(roots, service, finalizer=None):
    found = findings(roots, service.packages)
    words = {"conditions": found.conditions, "reasons": found.reasons, "events": found.events}
    listed = {title: sorted(each) for title, each in words.items() if each}
    return listed | ({"finalizer": finalizer} if finalizer else {})


def _modules(service):
    for package in map(importlib.import_module, service.packages):
        yield package
        for found in pkgutil.walk_packages(getattr(package, "__path__", []), f"{package.__name__}."):
            yield importlib.import_module(found.name)


def _constants(module):
    """The strings that the module itself defines."""
    body = ast.parse(Path(module.__file__).read_text()).body
    targets = (target for node in body if isinstance(node, ast.Assign) for target in node.targets)
    names = (node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name))
    return [value for name in names if isinstance(value := vars(module).get(name), str)]
