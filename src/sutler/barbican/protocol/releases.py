"""OpenStack releases, and the moves between them that a database survives."""

import re
from dataclasses import dataclass

_RELEASE = re.compile(r"([0-9]{4})\.([12])(-.+)?")
_FIRST_YEAR = 2010


@dataclass(frozen=True, order=True)
class Release:
    year: int
    half: int

    @staticmethod
    def parse(text: str) -> "Release | None":
        """Reads `2025.2`, or `2025.2-p1` as image tags have it."""
        match = _RELEASE.fullmatch(text)
        return Release(int(match[1]), int(match[2])) if match and int(match[1]) >= _FIRST_YEAR else None

    @property
    def successor(self) -> "Release":
        return Release(self.year, 2) if self.half == 1 else Release(self.year + 1, 1)

    def __str__(self) -> str:
        return f"{self.year}.{self.half}"
