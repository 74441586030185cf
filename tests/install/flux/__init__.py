"""Flux's own apply library and kstatus, through the program in this folder.

Only the inventory, which tells what to prune, is kept here in place of Flux's controller.
"""

import hashlib
import json
import os
from pathlib import Path

from sutler.kube.manifests import dump
from sutler.sandbox import programs
from tests.install.chart import by_key

SOURCE = Path(__file__).parent


def program():
    def build(folder):
        # Kubernetes' packages are most of the work, and compile much sooner unoptimised.
        flags = ("-gcflags=k8s.io/...=-N -l -dwarf=false", "-ldflags=-s -w")
        environment = os.environ | {"CGO_ENABLED": "0"}
        programs.run(programs.go(), "build", *flags, "-o", folder / "flux", env=environment, cwd=SOURCE)

    digest = hashlib.sha256(b"".join((SOURCE / name).read_bytes() for name in ("main.go", "go.sum")))
    return programs.cached(f"flux-{digest.hexdigest()[:12]}", build) / "flux"


class Kustomization:
    def __init__(self, kube, name):
        self._kube, self._name, self._inventory = kube, name, {}

    def sync(self, objects):
        """Applies `objects`, and prunes what the last call had besides. Returns what was done to each."""
        before, self._inventory = self._inventory, by_key(objects)
        dropped = [obj for key, obj in before.items() if key not in self._inventory]
        return self._run("apply", self._inventory.values()) | self._run("prune", dropped)

    def wait(self, seconds):
        """Raises unless kstatus finds every object Current in that time."""
        self._run("wait", self._inventory.values(), f"-timeout={seconds}s")

    def _run(self, verb, objects, *flags):
        environment = os.environ | self._kube.environment()
        return json.loads(
            programs.run(program(), *flags, verb, self._name, env=environment, stdin=dump(objects))
        )


def having(action, changes):
    return {subject for subject, done in changes.items() if done == action}
