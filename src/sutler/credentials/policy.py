"""When a credential is to be replaced, and for how long the old one works on."""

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
    """Each new value asks for one rotation."""
    revoke_now: bool = False
    """The rotation that `request` asks for ends every overlap."""
    every: timedelta | None = None
    overlap: timedelta = DEFAULT_OVERLAP
    problems: tuple[str, ...] = ()
    """Annotations that were ignored, and why."""

    @classmethod
    def read(
        cls, annotations: Mapping[str, str], every: timedelta | None = None, overlap: timedelta | None = None
    ) -> Self:
        """`every` and `overlap` come from the kind's own fields, and win over the annotations."""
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

        annotated_every, annotated_overlap = (
            period(ROTATE_EVERY, SHORTEST_PERIOD),
            period(OVERLAP, timedelta()),
        )
        request = annotations.get(ROTATE) or None
        if parse_bool(annotations.get(REVOKE_NOW)) and annotations[REVOKE_NOW] != request:
            problems.append(f"{REVOKE_NOW} is ignored: give it the same value as {ROTATE}")
        return cls(
            request=request,
            revoke_now=request is not None and annotations.get(REVOKE_NOW) == request,
            every=every or annotated_every,
            overlap=next(
                given for given in (overlap, annotated_overlap, DEFAULT_OVERLAP) if given is not None
            ),
            problems=tuple(problems),
        )
