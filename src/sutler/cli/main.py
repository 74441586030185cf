"""The `sutler` command."""

import sys
from importlib import import_module

import typer

from sutler.cli.errors import UserError
from sutler.kube.errors import KubeError

# Each verb's module has a `command`: a function, or a Typer app of further verbs.
VERBS = {
    "crds": "crds",
    "run": "run",
    "sandbox": "sandbox",
}


def main() -> None:
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help="Data services for applications on Kubernetes, and the credentials for them.")(
        lambda: None
    )
    # Importing every verb takes longer than most of them run.
    for verb in [word for word in sys.argv[1:2] if word in VERBS] or VERBS:
        command = import_module(f"sutler.cli.{VERBS[verb]}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=verb)
        else:
            app.command(verb)(command)
    try:
        app()
    except (UserError, KubeError) as error:
        sys.exit(f"sutler: {error}")
