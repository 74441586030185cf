"""The flag `-f`."""

from typing import Annotated

import typer

from sutler.errors import UserError
from sutler.kube import manifests

Filenames = Annotated[list[str], typer.Option("--filename", "-f", help="A file, a folder, or -. Repeatable.")]


def read_manifests(sources: list[str]) -> list[manifests.Document]:
    try:
        documents = [document for source in sources for document in manifests.read(source)]
    except manifests.ManifestError as error:
        raise UserError(str(error)) from None
    if not documents:
        raise UserError(f"no manifests in {', '.join(sources)}")
    return documents
