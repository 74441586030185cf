"""The `sutler` command."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from sutler.errors import UserError

# Each verb's module has a `command`: a function, or a Typer app of further verbs.
VERBS = {
    "status": "status",
    "why": "why",
    "credentials": "credentials",
    "rotate": "rotate",
    "check": "check",
    "plan": "plan",
    "import": "import_",
    "restore": "restore",
    "crds": "crds",
    "manifests": "manifests",
    "run": "run",
    "proxy": "proxy",
    "sandbox": "sandbox",
}
_TAKE_A_VALUE = ("-n", "--namespace", "-o", "--output", "--context", "--kubeconfig")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"sutler {import_module('importlib.metadata').version('sutler')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Data services for applications on Kubernetes, and the credentials for them."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a locale that lacks a character
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    arguments = _verb_first(sys.argv[1:])
    if arguments[:1] in (["run"], ["proxy"]):
        # These log JSON. structlog would load rich all the same, which costs 3 MiB for as long as they run.
        sys.modules.setdefault("rich", None)  # type: ignore[arg-type]
    # Importing every verb takes longer than most of them run.
    for verb in [word for word in arguments[:1] if word in VERBS] or VERBS:
        command = import_module(f"sutler.cli.{VERBS[verb]}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=verb, short_help=command.info.help)
        else:
            app.command(verb, short_help=(command.__doc__ or "").partition("\n")[0])(command)
    try:
        app(arguments, prog_name="sutler")
    except UserError as error:
        sys.exit(f"sutler: {error}")


def _verb_first(arguments: list[str]) -> list[str]:
    """As with kubectl, flags may come before the verb."""
    for position, word in enumerate(arguments):
        is_value = position and arguments[position - 1] in _TAKE_A_VALUE
        if not is_value and not word.startswith("-"):
            return [word, *arguments[position + 1 :], *arguments[:position]] if word in VERBS else arguments
    return arguments
