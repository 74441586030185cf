"""Runs the shipped health checks in gopher-lua, the interpreter inside Argo CD."""

import yaml

from sutler.sandbox import programs
from tests.install.chart import CHART

GOPHER_LUA = programs.GoModule("github.com/yuin/gopher-lua/cmd/glua", "1.1.2")
HEALTH_CHECKS = CHART / "files/argocd-health.yaml"
# Argo CD loads none of these for a check from its ConfigMap.
_WITHHELD = "string, math, io, os, debug, coroutine, channel = nil; setmetatable('', nil)"


def health(obj):
    """Argo CD's status and message for this object."""
    key = f"resource.customizations.health.{obj['apiVersion'].partition('/')[0]}_{obj['kind']}"
    check = yaml.load(HEALTH_CHECKS.read_text(), yaml.CSafeLoader)["data"][key]
    script = f"obj = {_lua(obj)}\n{_WITHHELD}\nlocal health = (function()\n{check}\nend)()\n"
    lua = programs.cached(GOPHER_LUA.key, GOPHER_LUA.install) / "bin/glua"
    printed = programs.run(lua, "/dev/stdin", stdin=f"{script}print(health.status, health.message or '')")
    return tuple(printed.removesuffix("\n").split("\t", 1))


def _lua(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"[{_lua(key)}] = {_lua(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ", ".join(map(_lua, value)) + "}"
    if isinstance(value, str):
        return '"' + "".join(f"\\{byte:03}" for byte in value.encode()) + '"'
    return "nil" if value is None else str(value).lower()
