"""`sutler import`"""

import os
import re
import ssl
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from sutler.cli.files import Filenames
from sutler.cli.output import printable
from sutler.errors import UserError
from sutler.kube import manifests
from sutler.kube.model import DNS_LABEL
from sutler.nats.importing import jetstream, nack, nsc, nsc_store
from sutler.nats.importing.draft import CannotImport, Draft
from sutler.nats.protocol import creds as creds_file
from sutler.nats.protocol.client import Endpoint

WIDTH = 80

command = typer.Typer(
    help="Write manifests that adopt existing NATS objects. Changes nothing.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


def _name(value: str | None) -> str | None:
    if value is not None and not re.fullmatch(f"{DNS_LABEL}([.]{DNS_LABEL})*", value):
        raise typer.BadParameter("must be a Kubernetes name: lower-case letters, digits and '-'")
    return value


Namespace = Annotated[
    str | None,
    typer.Option("--namespace", "-n", callback=_name, help="Written into manifests that have none."),
]


@command.command("jetstream")
def from_jetstream(
    connection: Annotated[
        str, typer.Option(callback=_name, help="The NatsConnection that the manifests are to use.")
    ],
    server: Annotated[
        str, typer.Option("--server", "-s", envvar="NATS_URL", help="Comma-separated URLs to read from.")
    ],
    creds: Annotated[
        Path | None, typer.Option(envvar="NATS_CREDS", help="The creds file of a user of the account.")
    ] = None,
    tlsca: Annotated[
        Path | None, typer.Option(envvar="NATS_CA", help="CA certificates to check the server against.")
    ] = None,
    include_owned: Annotated[
        bool, typer.Option("--include-owned", help="Also import what a resource already owns.")
    ] = False,
    namespace: Namespace = None,
) -> None:
    """From the streams, buckets and consumers of a live account."""
    with _printed_draft(namespace) as draft:
        login, bundle = _login(creds) if creds else None, _bundle(tlsca) if tlsca else None
        contents = uvloop.run(jetstream.read_account(Endpoint(_urls(server), login, bundle)))
        jetstream.convert(draft, contents, connection, datetime.now(UTC), include_owned=include_owned)


@command.command("nsc")
def from_nsc(
    store: Annotated[
        Path | None, typer.Argument(help="An operator's folder. By default, the only one in nsc's store.")
    ] = None,
    keys: Annotated[Path | None, typer.Option(help="nsc's key store. By default, where nsc has it.")] = None,
    server: Annotated[
        str,
        typer.Option(
            "--server", "-s", help="URLs at which Sutler's pod reaches NATS. By default, the operator's own."
        ),
    ] = "",
    seeds: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Write the Secrets with seeds to this new file, or with - print them."
        ),
    ] = None,
    accept_losses: Annotated[
        bool, typer.Option(nsc.LOSSY, help="Also import accounts that would lose claims or creds.")
    ] = False,
    namespace: Namespace = None,
) -> None:
    """From an operator in an nsc store, with its accounts and users."""
    with _printed_draft(namespace) as draft:
        found = nsc_store.read_store(store or nsc_store.default_stores())
        keyring = nsc_store.Keyring(keys or nsc_store.default_keys())
        nsc.Conversion(draft, found, keyring, accept_losses=accept_losses).run(_urls(server))
        if seeds == "-":
            draft.manifests[:0] = draft.secrets
        elif seeds:
            _write_private(seeds, manifests.dump(draft.secrets))
        else:
            count = len(draft.secrets)
            draft.note("seeds", f"not written; the manifests need {count} Secrets, which --seeds FILE writes")


@command.command("nack")
def from_nack(
    filename: Filenames,
    connection: Annotated[
        str,
        typer.Option(callback=_name, help="The NatsConnection for resources that name no account or server."),
    ] = "nats",
    namespace: Namespace = None,
) -> None:
    """From the resources of NACK, the JetStream controller."""
    with _printed_draft(namespace) as draft:
        nack.convert(draft, [each for source in filename for each in manifests.read(source)], connection)


@contextmanager
def _printed_draft(namespace: str | None) -> Iterator[Draft]:
    """Prints the manifests only once all are made, so that a failure pipes nothing into kubectl."""
    draft = Draft(namespace)
    try:
        yield draft
    except (CannotImport, manifests.ManifestError) as error:
        raise UserError(printable(str(error))) from None
    sys.stdout.buffer.write(manifests.dump(draft.manifests).encode())
    sys.stdout.flush()
    for about, notes in groupby(draft.notes, lambda note: note.about):
        _report(f"{about}:")
        for note in notes:
            _report(note.text, "  - ")
    counts = Counter(manifest["kind"] for manifest in draft.manifests)
    _report(f"Wrote {', '.join(f'{count} {kind}' for kind, count in counts.items()) or 'no manifest'}.")


def _report(text: str, bullet: str = "") -> None:
    lines = textwrap.wrap(
        printable(text),
        WIDTH,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_long_words=False,
        break_on_hyphens=False,
    )
    print(*lines, sep="\n", file=sys.stderr)


def _urls(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def _login(path: Path) -> creds_file.Creds:
    try:
        return creds_file.parse(nsc_store.read_small(path))
    except creds_file.InvalidCreds as error:
        raise CannotImport(f"{path}: {error}") from None


def _bundle(path: Path) -> str:
    bundle = nsc_store.read_small(path).decode("ascii", "ignore")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=bundle)
    except (ssl.SSLError, ValueError):
        raise CannotImport(f"{path}: not a bundle of PEM certificates") from None
    return bundle


def _write_private(path: str, text: str) -> None:
    try:
        with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(text)
    except FileExistsError:
        raise CannotImport(f"{path} exists; remove it, or give --seeds another name") from None
    except OSError as error:
        raise CannotImport(f"{path}: {error.strerror}") from None
