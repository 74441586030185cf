"""Prints tables and text for an 80-column terminal, and JSON or YAML for programs."""

import json
import os
import sys
import textwrap
from collections.abc import Sequence
from datetime import UTC, datetime

from rich.console import Console
from rich.text import Text

from sutler.kube import manifests
from sutler.kube.resource import Json

COLORS = {"Ready": "green", "Suspended": "cyan", "Unknown": "dim", "Pending": "yellow", "NotReady": "yellow"}

console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)


def print_data(data: Json, format_: str) -> None:
    print(
        json.dumps(data, indent=2)
        if format_ == "json"
        else manifests.dump([data]).removeprefix("---\n").rstrip()
    )


def state(word: str, width: int = 0) -> Text:
    return Text(word.ljust(width), COLORS.get(word, "red"))


def printable(text: str) -> str:
    """Removes control characters, since messages may quote text from servers and other tenants."""
    return "".join(character if character.isprintable() else " " for character in text)


def paragraph(text: str, indent: str = "", style: str = "") -> None:
    """Wraps between words only, so that names and commands can be copied."""
    width = max(min(console.width, 120), len(indent) + 30)
    for line in textwrap.wrap(
        printable(text), width - len(indent), break_long_words=False, break_on_hyphens=False
    ):
        console.print(Text.assemble(indent, (line, style)))


def widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(len, column)) for column in zip(*rows, strict=True)]


def fits(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the rows fit the terminal. Always true for a pipe, so that its columns never vary."""
    narrow = console.is_terminal or "COLUMNS" in os.environ
    return not narrow or sum(size + 2 for size in widths(rows)) - 2 <= console.width


def row(cells: Sequence[str | Text], sizes: Sequence[int], style: str = "") -> None:
    line = Text(style=style)
    for cell, size in zip(cells, sizes, strict=True):
        line.append(cell).append(" " * (size + 2 - len(cell)))
    line.rstrip()
    console.print(line)


def span(moment: datetime | None) -> str:
    """The distance from now, in its largest sensible unit."""
    if moment is None:
        return "-"
    seconds = abs((datetime.now(UTC) - moment).total_seconds())
    size, unit = next(
        ((s, u) for s, u in ((86400, "d"), (3600, "h"), (60, "m")) if seconds >= 2 * s), (1, "s")
    )
    return f"{round(seconds / size)}{unit}"


def until(moment: datetime | None) -> str:
    return "overdue" if moment and moment < datetime.now(UTC) else span(moment)


def warn_hidden(resources: Sequence[str]) -> None:
    if resources:
        print(
            textwrap.fill(f"Not shown, since you may not list them: {', '.join(resources)}", 80),
            file=sys.stderr,
        )
