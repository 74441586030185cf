"""`sutler sandbox`: a throwaway Kubernetes with the operator and real services."""

import os
import shlex
import signal
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from sutler.sandbox import programs
from sutler.sandbox.box import Sandbox

command = typer.Typer(
    no_args_is_help=True, help="Run a throwaway Kubernetes with the operator and real services."
)

DEFAULT_DIRECTORY = Path(".sandbox")
Directory = Annotated[
    Path, typer.Option("--dir", envvar="SUTLER_SANDBOX", help="The folder for its state and logs.")
]


@command.command()
def up(
    directory: Directory = DEFAULT_DIRECTORY,
    node: Annotated[bool, typer.Option("--node", help="Add a node, so that pods run. Needs root.")] = False,
    bare: Annotated[bool, typer.Option("--bare", help="Only Kubernetes, to try an install on.")] = False,
) -> None:
    """Start a sandbox, and return once it is ready."""
    from sutler.sandbox import startup  # late, because it loads every controller

    for number in (signal.SIGTERM, signal.SIGHUP):  # as on Ctrl-C, end what has been started
        signal.signal(number, signal.default_int_handler)
    started = time.monotonic()
    startup.up(Sandbox(directory), node=node, bare=bare)
    where = "" if directory == DEFAULT_DIRECTORY else f" --dir {shlex.quote(str(directory))}"
    print(f"Ready in {time.monotonic() - started:.0f} s. The logs are in {directory / 'logs'}.")
    listed = "namespaces" if bare else "natsoperators,s3backends -A"
    print(f"  Use it:  sutler sandbox exec{where} -- kubectl get {listed}")
    print(f"  End it:  sutler sandbox down{where}")


@command.command("exec", context_settings={"allow_interspersed_args": False})
def exec_(
    argv: Annotated[list[str], typer.Argument(metavar="COMMAND...")], directory: Directory = DEFAULT_DIRECTORY
) -> None:
    """Run a command with the sandbox's KUBECONFIG, NATS_URL and PATH."""
    box = Sandbox(directory)
    environment = os.environ | box.environment()
    with box.entered():
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # or the command would ignore it, as Python does
        try:
            os.execvpe(argv[0], argv, environment)
        except OSError as error:
            print(f"sutler: cannot run {argv[0]}: {error.strerror}", file=sys.stderr)
            raise typer.Exit(127) from None


@command.command()
def env(directory: Directory = DEFAULT_DIRECTORY) -> None:
    """Print the sandbox's variables, for `eval "$(sutler sandbox env)"`."""
    box = Sandbox(directory)
    for name, value in box.environment().items():
        print(f"export {name}={shlex.quote(value)}")
    if box.has_node:
        print(
            "The node has a private network: reach it with `sutler sandbox exec -- bash`.",
            file=sys.stderr,
        )


@command.command()
def down(directory: Directory = DEFAULT_DIRECTORY) -> None:
    """End every process of a sandbox, and delete its folder."""
    if not directory.exists():
        print(f"There is no sandbox in {directory}.")
        return
    Sandbox(directory).down()


@command.command()
def fetch() -> None:
    """Fetch the programs that `up` needs into the cache folder."""
    programs.fetch_essential()
    print(f"The programs are in {programs.cache_directory()}.")
