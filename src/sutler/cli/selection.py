"""The `--controllers` flag."""

from typing import Annotated

import typer

from sutler import catalog
from sutler.errors import UserError
from sutler.runtime.controller import AnyController

ControllersFlag = Annotated[
    str,
    typer.Option(
        help=f"Comma-separated: nats, {', '.join(catalog.GROUPS)}, or a kind. A leading - leaves one out."
    ),
]


def selected(flag: str) -> list[AnyController]:
    try:
        return catalog.select(flag)
    except catalog.UnknownController as error:
        raise UserError(f"--controllers: {error}") from None
