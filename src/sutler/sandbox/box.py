"""The whole sandbox: Kubernetes, the CRDs, the operator and the services."""

import importlib
import json
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path

from sutler.sandbox import folder, programs
from sutler.sandbox.client import Kube
from sutler.sandbox.controlplane import ControlPlane
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.node.node import Node
from sutler.sandbox.node.requirements import prepare_host
from sutler.sandbox.operator import NAMESPACE, Operator, crds
from sutler.sandbox.parts import PARTS
from sutler.sandbox.processes import Processes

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

    def up(self, *, node: bool = False) -> None:
        """Returns once everything is ready. If it fails, only the logs are left."""
        if sys.platform != "linux":
            raise SandboxError("the sandbox runs only on Linux")
        if node:
            prepare_host(self.directory)
        with folder.claimed(self.directory):
            programs.fetch_essential()
            programs.progress(f"Starting Kubernetes{' and its node' * node}")
            (self.node if node else self.plane).start(crds())
            with self.entered():
                programs.progress("Starting the operator and the services")
                Operator(self.plane, self.processes).start()
                parts = [importlib.import_module(f"sutler.sandbox.parts.{name}") for name in PARTS]
                with ThreadPoolExecutor() as pool:
                    list(pool.map(lambda part: part.start(self), parts))
            self._link_tools()
            self._record.write_text(json.dumps(self.plane.kube.environment() | self._exported))

    def down(self) -> None:
        folder.remove(self.directory)

    def entered(self) -> AbstractContextManager[None]:
        """Puts this thread where it can reach the sandbox."""
        return self.node.entered() if self.has_node else nullcontext()

    def environment(self) -> dict[str, str]:
        if not self._record.exists() or not self.plane.running:
            raise SandboxError(
                f"no sandbox is running in {self.directory}; start one with `sutler sandbox up`"
            )
        search_path = [str(self.directory / "bin"), os.environ.get("PATH", os.defpath)]
        recorded: dict[str, str] = json.loads(self._record.read_text())
        return recorded | {"PATH": os.pathsep.join(search_path)}

    def _link_tools(self) -> None:
        links = self.directory / "bin"
        links.mkdir(exist_ok=True)
        for name in _TOOLS:
            (links / name).symlink_to(programs.path(name))


@contextmanager
def temporary_sandbox(*, node: bool = False) -> Iterator[Sandbox]:
    with folder.temporary() as root:
        box = Sandbox(root / "sandbox")
        box.up(node=node)
        with box.entered():
            yield box
