"""Checks option names against those that a release of Barbican reads. It ignores any other in silence."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from itertools import islice
from pathlib import Path

from sutler.barbican.protocol import ini

CATALOGUES = Path(__file__).with_name("catalogues")
"""One file for each release, written by tests/barbican/rig/catalogues.py."""
MAX_FINDINGS = 10


@dataclass(frozen=True)
class Finding:
    text: str
    unknown: bool = True
    """False for a deprecated option, which still works."""


@dataclass(frozen=True)
class Catalogue:
    release: str
    current: Mapping[str, Collection[str]]
    deprecated: Mapping[str, Mapping[str, str]]
    """The successor of each option, or "" if it has none."""

    def check(self, sections: ini.Sections, exempt: Collection[str] = ()) -> list[Finding]:
        """Returns the first findings. The sections in `exempt` belong to code that is not Barbican's."""
        found = (
            self._finding(section, option)
            for section, options in ini.merge(sections).items()
            if section not in exempt and not section.startswith("secretstore:")
            for option in options
        )
        return list(islice(filter(None, found), MAX_FINDINGS))

    def _finding(self, section: str, option: str) -> Finding | None:
        if option in self.current.get(section, ()):
            return None
        place, successor = f"[{section}] {option}", self.deprecated.get(section, {}).get(option)
        if successor is not None:
            cure = f"use {successor}" if successor else "it will be removed"
            return Finding(f"{place} is deprecated in {self.release}; {cure}", unknown=False)
        guess = self._guess(section, option)
        cure = f"did you mean {guess}?" if guess else "remove it, or name its section in spec.plugins"
        return Finding(f"{place} is no option of {self.release}; {cure}")

    def _guess(self, section: str, option: str) -> str | None:
        spelt = {name.lower(): name for name in self.current}
        for similar in get_close_matches(section[:64], spelt, 1, 0.75):
            for name in get_close_matches(option[:64], self.current[spelt[similar]], 1, 0.75):
                return f"[{spelt[similar]}] {name}"
        return next((f"[{other}] {option}" for other, names in self.current.items() if option in names), None)


@cache
def catalogue(release: str) -> Catalogue | None:
    path = next((each for each in CATALOGUES.iterdir() if each.stem == release), None)
    if not path:
        return None
    stored = json.loads(path.read_bytes())
    current = {section: tuple(names.split()) for section, names in stored["current"].items()}
    return Catalogue(release, current, stored["deprecated"])
