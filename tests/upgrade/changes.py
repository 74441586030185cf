"""Compares what an upgrade did with what was announced."""

from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from unittest.mock import ANY


@dataclass(frozen=True)
class Change:
    path: str
    """A pattern for an object's name, followed by the keys that lead to a value."""
    times: int
    fits: Callable[[object, object], bool]


def added(path, value=ANY, times=1):
    return Change(path, times, lambda old, new: old is None and value == new)


def removed(path, times=1):
    return Change(path, times, lambda old, new: new is None)


def replaced(path, before=ANY, after=ANY, times=1):
    return Change(path, times, lambda old, new: None not in (old, new) and (before, after) == (old, new))


def surprises(found, announced):
    """`found` has (path, old value, new value). Gives a line for each that differs from the announcement."""
    lines, unexplained = [], list(found)
    for change in announced:
        matching = [each for each in found if fnmatchcase(each[0], change.path) and change.fits(*each[1:])]
        unexplained = [each for each in unexplained if each not in matching]
        if len(matching) != change.times:
            lines.append(f"announced {change.times} times, but seen {len(matching)}: {change.path}")
    return lines + [f"not announced: {path}: {old!r:.300} -> {new!r:.300}" for path, old, new in unexplained]
