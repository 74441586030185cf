"""Keeps messages short, however many things they are about."""

from collections.abc import Sequence

NAMED = 5


def some(things: Sequence[object]) -> str:
    named = ", ".join(map(str, things[:NAMED]))
    return named if len(things) <= NAMED else f"{named} and {len(things) - NAMED} more"
