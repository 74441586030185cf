"""A sandbox's folder and environment. It imports no controller, so `exec`, `env` and `down` start fast."""

import json
import os
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from pathlib import Path

from sutler.sandbox import folder, programs
from sutler.sandbox.client import Kube
from sutler.sandbox.controlplane import ControlPlane
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.node.node import Node
from sutler.sandbox.processes import Processes

NAMESPACE = "sutler-system"
_TOOLS = ("kubectl", "helm", "nats")


class Sandbox:
    """All its state is in `directory`, so `up`, `exec` and `down` can be separate commands."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory.absolute()
        self._exported: dict[str, str] = {}
        self._record = self.directory / "environment.json"

    @property
    def has_node(self) -> bool:
        return (self.directory / "node").exists()

    @cached_property
    def node(self) -> Node:
        return Node(self.directory)

    @cached_property
    def plane(self) -> ControlPlane:
        return self.node.plane if self.has_node else ControlPlane(self.directory)

    @property
    def host(self) -> str:
        """The address on which services listen."""
        return self.plane.site.address

    @property
    def kube(self) -> Kube:
        return self.plane.kube.in_namespace(NAMESPACE)

    @property
    def processes(self) -> Processes:
        return self.plane.processes

    def export(self, **variables: str) -> None:
        """Adds to what `env` prints and `exec` sets."""
        self._exported.update(variables)

    def publish(self) -> None:
        """Saves the variables and tools that `exec` and `env` provide."""
        links = self.directory / "bin"
        links.mkdir(exist_ok=True)
        for name in _TOOLS:
            (links / name).symlink_to(programs.path(name))
        self._record.write_text(json.dumps(self.plane.kube.environment() | self._exported))

    def down(self) -> None:
        folder.remove(self.directory)

    def entered(self) -> AbstractContextManager[None]:
        """Moves this thread into the node's network, if the sandbox has a node."""
        return self.node.entered() if self.has_node else nullcontext()

    def environment(self) -> dict[str, str]:
        if not self._record.exists() or not self.plane.running:
            raise SandboxError(
                f"no sandbox is running in {self.directory}; start one with `sutler sandbox up`"
            )
        search_path = [str(self.directory / "bin"), os.environ.get("PATH", os.defpath)]
        recorded: dict[str, str] = json.loads(self._record.read_text())
        return recorded | {"PATH": os.pathsep.join(search_path)}
