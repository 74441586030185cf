import os
import subprocess
from pathlib import Path
from textwrap import indent

from rich.console import Console

from sutler.sandbox.box import Sandbox
from sutler.sandbox.errors import SandboxError

ROOT = Path(__file__).parents[1]
INDENT = 4


class Show:
    """Narrates, and runs commands as a user would type them, in the checkout and against the sandbox."""

    def __init__(self, box: Sandbox, console: Console) -> None:
        self.box, self.console = box, console
        self.kube = box.kube.in_namespace("default")
        self.scratch = box.directory / "demo"
        self.scratch.mkdir(exist_ok=True)
        # Commands keep their files in $WORK. The `nats` command must not read the user's contexts.
        own = {"WORK": str(self.scratch), "XDG_CONFIG_HOME": str(self.scratch)}
        own["COLUMNS"] = str(console.width - INDENT)
        self.environment = os.environ | box.environment() | own

    def say(self, text: str) -> None:
        self.console.print(f"\n{text}")

    def run(self, command: str, *, fails: bool = False, quiet: bool = False, expect: str = "") -> None:
        """Shows `command` and its output. The demo stops unless it ends as said, and prints `expect`."""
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
            self.console.print(indent(result.stdout.strip("\n"), " " * INDENT), style="dim", soft_wrap=True)
        if unexpected:
            raise SandboxError(f"`{command}` {'succeeded, but should have failed' if fails else 'failed'}")
        if expect not in result.stdout:
            raise SandboxError(f"`{command}` did not print {expect!r}")
