"""Strategic merge of a user's partial pod spec over a rendered one."""

import re
from copy import deepcopy
from typing import Any

# The field that identifies an item, for each list that Kubernetes merges. Other lists are replaced whole.
MERGE_KEYS = {
    "containers": "name",
    "env": "name",
    "ephemeralContainers": "name",
    "hostAliases": "ip",
    "imagePullSecrets": "name",
    "initContainers": "name",
    "ports": "containerPort",
    "resourceClaims": "name",
    "schedulingGates": "name",
    "topologySpreadConstraints": "topologyKey",
    "volumeDevices": "devicePath",
    "volumeMounts": "mountPath",
    "volumes": "name",
}
MAX_DEPTH = 32

_HANDLERS = frozenset({"exec", "grpc", "httpGet", "sleep", "tcpSocket"})
_HANDLER_HOLDERS = frozenset({"livenessProbe", "postStart", "preStop", "readinessProbe", "startupProbe"})
_DIRECTIVE = "$patch"
_REFERENCE = re.compile(r"\$\$|\$\(([^)]*)\)")  # $$ escapes one


class MergeError(ValueError):
    """The patch does not have the shape of a pod spec."""


def merge_pod_spec(base: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """Return `base` with `patch` merged over it, changing neither.

    A null in the patch is ignored. `$patch: delete` drops an object or list item and `$patch: replace`
    takes it whole. Where Kubernetes allows one of several fields (a probe's handler, a volume's source, a
    variable's value), the patch's choice displaces the rendered one.
    """
    return _merge_object(deepcopy(base), patch, "", ("spec",))


def _merge_object(
    base: dict[str, Any], patch: dict[str, Any], field: str, path: tuple[str, ...]
) -> dict[str, Any]:
    if len(path) > MAX_DEPTH:
        raise MergeError(f"{'.'.join(path[:4])} is nested more than {MAX_DEPTH} levels deep")
    given = {name: value for name, value in patch.items() if value is not None}
    directive = given.pop(_DIRECTIVE, "merge")
    if directive not in ("merge", "replace"):
        raise MergeError(f"{'.'.join(path)}: {_DIRECTIVE} must be merge, replace or delete")
    merged = {} if directive == "replace" else _without_displaced(base, given, field)
    for name, value in given.items():
        if _is_deletion(value):
            merged.pop(name, None)
        else:
            merged[name] = _merge_value(merged.get(name), value, name, (*path, name))
    return merged


def _merge_value(base: Any, patch: Any, field: str, path: tuple[str, ...]) -> Any:
    if field in MERGE_KEYS and len(path) in (2, 3):  # a field of the pod or of a container
        return _merge_list(base or [], patch, field, path)
    for shape, name in ((dict, "an object"), (list, "a list")):
        if isinstance(base, shape) and not isinstance(patch, shape):
            raise MergeError(f"{'.'.join(path)} must be {name}")
    if isinstance(patch, dict):
        if not isinstance(base, dict | None):
            raise MergeError(f"{'.'.join(path)} must not be an object")
        return _merge_object(base or {}, patch, field, path)
    return deepcopy(patch)


def _merge_list(base: list[Any], patch: Any, field: str, path: tuple[str, ...]) -> list[Any]:
    if not isinstance(patch, list):
        raise MergeError(f"{'.'.join(path)} must be a list")
    key = MERGE_KEYS[field]
    merged = list(base)
    # Only rendered items are merged into: two of the user's may share a key, as a TCP and a UDP port do.
    rendered = {item[key]: position for position, item in enumerate(base)}
    for index, item in enumerate(patch):
        here = (*path[:-1], f"{field}[{index}]")
        if item == {_DIRECTIVE: "replace"}:
            return _merge_list([], [other for other in patch if other != item], field, path)
        if not isinstance(item, dict) or not isinstance(item.get(key), str | int):
            raise MergeError(f"{'.'.join(here)} must be an object with a {key}")
        position = rendered.pop(item[key], None)
        result = None
        if not _is_deletion(item):
            result = _merge_object({} if position is None else base[position], item, field, here)
        if position is None:
            merged.append(result)
        elif field == "env" and result and _refers_to(result, merged[position + 1 :], patch[:index]):
            # A variable sees only earlier ones. The order is hashed, so it changes for nothing else.
            merged[position] = None
            merged.append(result)
        else:
            merged[position] = result
    return [item for item in merged if item is not None]


def _refers_to(variable: dict[str, Any], later: list[Any], written_before: list[Any]) -> bool:
    """Whether it refers to a variable that the patch has before it, and the merged list after it."""
    referred = set(_REFERENCE.findall(str(variable.get("value", ""))))
    return bool(
        referred & {each["name"] for each in later if each} & {each["name"] for each in written_before}
    )


def _is_deletion(value: Any) -> bool:
    return isinstance(value, dict) and value.get(_DIRECTIVE) == "delete"


def _without_displaced(base: dict[str, Any], patch: dict[str, Any], field: str) -> dict[str, Any]:
    if field in _HANDLER_HOLDERS:
        choices = _HANDLERS
    elif field in ("env", "volumes"):
        choices = frozenset({*base, *patch} - {"name"})
    else:
        return base
    if choices.isdisjoint(patch):
        return base
    return {name: value for name, value in base.items() if name in patch or name not in choices}
