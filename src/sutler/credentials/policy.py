"""Parses the annotations that say when a credential is rotated, and how long the old one stays valid."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from sutler.kube.duration import Duration
from sutler.runtime.controls import parse_bool

ROTATE = "sutler.dev/rotate"
ROTATE_EVERY = "sutler.dev/rotate-every"
OVERLAP = "sutler.dev/overlap"
REVOKE_NOW = "sutler.dev/revoke-now"

DEFAULT_OVERLAP = timedelta(minutes=5)
SHORTEST_PERIOD = timedelta(seconds=5)


@dataclass(frozen=True)
class Policy:
    request: str | None = None
    """The value of sutler.dev/rotate. Each new value asks for one rotation."""
    revoke_now: bool = False
    """That rotation revokes the current credential and all earlier ones at once."""
    every: timedelta | None = None
    overlap: timedelta = DEFAULT_OVERLAP
    problems: tuple[str, ...] = ()
    """Annotations that were ignored, and why."""

    @classmethod
    def read(
        cls, annotations: Mapping[str, str], every: timedelta | None = None, overlap: timedelta | None = None
    ) -> Self:
        """`every` and `overlap` come from the resource's spec, and override the annotations."""
        problems = []

        def period(annotation: str, shortest: timedelta) -> timedelta | None:
            if annotation not in annotations:
                return None
            try:
                value = Duration(annotations[annotation].strip()).delta
            except ValueError as error:
                problems.append(f"{annotation} is ignored: it {error}")
                return None
            if value < shortest:
                problems.append(f"{annotation} is ignored: it must be at least {shortest.seconds}s")
                return None
            return value

        annotated_every = period(ROTATE_EVERY, SHORTEST_PERIOD)
        overlaps = (overlap, period(OVERLAP, timedelta()), DEFAULT_OVERLAP)
        request = annotations.get(ROTATE) or None
        if parse_bool(annotations.get(REVOKE_NOW)) and annotations[REVOKE_NOW] != request:
            problems.append(f"{REVOKE_NOW} is ignored: give it the same value as {ROTATE}")
        return cls(
            request=request,
            revoke_now=request is not None and annotations.get(REVOKE_NOW) == request,
            every=every or annotated_every,
            overlap=next(each for each in overlaps if each is not None),
            problems=tuple(problems),
        )
