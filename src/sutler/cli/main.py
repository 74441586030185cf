"""The `sutler` command."""

import sys
from importlib import import_module

import typer

from sutler.cli.errors import UserError
from sutler.kube.errors import KubeError

# Each verb's module has a `command`: a function, or a Typer app of further verbs.
VERBS = {
    "status": "status",
    "why": "why",
    "credentials": "credentials",
    "rotate": "rotate",
    "check": "check",
    "plan": "plan",
    "import": "import_",
    "crds": "crds",
    "manifests": "manifests",
    "run": "run",
    "proxy": "proxy",
    "sandbox": "sandbox",
}


def main() -> None:
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help="Data services for applications on Kubernetes, and the credentials for them.")(
        lambda: None
    )
    arguments = _verb_first(sys.argv[1:])
    # Importing every verb takes longer than most of them run.
    for verb in [word for word in arguments[:1] if word in VERBS] or VERBS:
        command = import_module(f"sutler.cli.{VERBS[verb]}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=verb)
        else:
            app.command(verb)(command)
    try:
        app(arguments, prog_name="sutler")
    except (UserError, KubeError) as error:
        sys.exit(f"sutler: {error}")


def _verb_first(arguments: list[str]) -> list[str]:
    """As with kubectl, flags may come before the verb."""
    for position, word in enumerate(arguments):
        is_value = position and arguments[position - 1] in ("-n", "--namespace", "--context", "--kubeconfig")
        if not is_value and not word.startswith("-"):
            return [word, *arguments[position + 1 :], *arguments[:position]] if word in VERBS else arguments
    return arguments
