import tempfile
from contextlib import ExitStack
from pathlib import Path

from sutler.sandbox import folder
from sutler.sandbox.box import Sandbox
from sutler.sandbox.controlplane import ControlPlane
from sutler.sandbox.nats import NatsServers
from sutler.sandbox.operator import Operator, crds
from sutler.sandbox.processes import Processes
from sutler.sandbox.startup import temporary_sandbox


class Bench(ExitStack):
    """The servers of one case. Each starts when it is asked for, and all end with the case."""

    def __init__(self) -> None:
        super().__init__()
        self.directory = self.enter_context(folder.temporary("sutler-bench-"))
        self.processes = Processes(self.directory / "processes")
        self._plane: ControlPlane | None = None

    def plane(self) -> ControlPlane:
        """A control plane with the CRDs, and no operator."""
        if self._plane is None:
            self._plane = ControlPlane(self.directory / "plane")
            self._plane.start(crds())
        return self._plane

    def operator(self, *arguments: str, env: dict[str, str] | None = None) -> Operator:
        operator = Operator(self.plane(), self.processes, arguments, env)
        operator.start()
        return operator

    def sandbox(self, *, node: bool = False) -> Sandbox:
        return self.enter_context(temporary_sandbox(node=node))

    def nats_servers(self, size: int = 1, *, start: bool = True, **options) -> NatsServers:
        servers = NatsServers(Path(tempfile.mkdtemp(dir=self.directory)), size, **options)
        if start:
            servers.start()
        return servers

    def report(self, what: str, value: float, unit: str, baseline: tuple[str, float] | None = None) -> None:
        """Prints a figure, and its ratio to a `baseline` measured in the same run."""
        line = f"  {what:<56} {_figure(value):>10} {unit}"
        if baseline:
            name, other = baseline
            ratio = f"{value / other:.2f}x " if other else ""
            line += f"   ({ratio}{name}: {_figure(other)} {unit})"
        print(line, flush=True)


def _figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
