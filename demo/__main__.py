"""Runs the demo's chapters on a sandbox of their own, and then removes it."""

import argparse
import importlib
import sys
from pathlib import Path

from rich.console import Console

from demo import Show
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.startup import temporary_sandbox

FAREWELL = """
The sandbox is gone. To keep one, and try your own manifests:

  source .venv/bin/activate
  sutler sandbox up
  sutler sandbox exec -- kubectl apply -f examples/quickstart.yaml
  sutler sandbox exec -- kubectl get natsaccounts,natsusers,natsstreams -A
  sutler sandbox down"""


def main() -> None:
    names = [path.stem for path in Path(__file__).parent.glob("[!_]*.py")]
    chapters = {name: importlib.import_module(f"demo.{name}") for name in names}
    names.sort(key=lambda name: chapters[name].ORDER)
    parser = argparse.ArgumentParser(prog="./dev demo", description=__doc__)
    parser.add_argument("chapter", nargs="*", help=f"any of {', '.join(names)}; all by default")
    chosen = parser.parse_args().chapter or names
    if unknown := set(chosen) - set(names):
        parser.error(f"there is no chapter {', '.join(sorted(unknown))}; choose from {', '.join(names)}")

    console = Console(markup=False, highlight=False)
    console.rule("A sandbox: real Kubernetes, Sutler, NATS and S3 as local processes")
    with temporary_sandbox() as box:
        show = Show(box, console)
        for name in chosen:
            console.print()
            console.rule(chapters[name].TITLE)
            chapters[name].run(show)
    console.print(FAREWELL, soft_wrap=True)


if __name__ == "__main__":
    try:
        main()
    except SandboxError as error:
        sys.exit(f"The demo failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
