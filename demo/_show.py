import os
import subprocess
from pathlib import Path

from rich.console import Console
from rich.padding import Padding

from sutler.sandbox.box import Sandbox
from sutler.sandbox.errors import SandboxError

ROOT = Path(__file__).parents[1]


class Show:
    """Narrates, and runs commands as a user would type them, in the checkout and against the sandbox."""

    def __init__(self, box: Sandbox, console: Console) -> None:
        self.box, self.console = box, console
        self.kube = box.kube.in_namespace("default")
        self.scratch = box.directory / "demo"
        self.scratch.mkdir(exist_ok=True)
        # Commands keep their files in $WORK. The `nats` command must not read the user's contexts.
        own = {"WORK": str(self.scratch), "XDG_CONFIG_HOME": str(self.scratch)}
        self.environment = os.environ | box.environment() | own

    def say(self, text: str) -> None:
        self.console.print(f"\n{text}")

    def run(self, command: str, *, fails: bool = False, quiet: bool = False) -> str:
        """Shows `command` and its output, which it returns. The demo stops unless it ends as expected."""
        self.console.print(f"  $ {command}", style="cyan", soft_wrap=True)
        result = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=ROOT,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        unexpected = bool(result.returncode) != fails
        if result.stdout.strip() and (unexpected or not quiet):
            self.console.print(Padding(result.stdout.strip("\n"), (0, 0, 0, 4), expand=False), style="dim")
        if unexpected:
            raise SandboxError(f"`{command}` {'succeeded, but should have failed' if fails else 'failed'}")
        return result.stdout
