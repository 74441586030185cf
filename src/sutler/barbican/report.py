"""Both kinds have one condition per step, and are Ready when all of those hold."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from sutler.kube.errors import Forbidden, Invalid
from sutler.runtime.context import Context
from sutler.runtime.outcome import Failed, NotReady, Ready, Stalled


class Report:
    def __init__(self, ctx: Context[Any]) -> None:
        self._ctx = ctx
        self._unmet: list[tuple[str, NotReady]] = []

    @contextmanager
    def step(self, type_: str) -> Iterator[Callable[[Ready], None]]:
        """The block passes its result to the function, or raises. Either way the next step runs."""
        try:
            yield lambda result: self._ctx.condition(type_, True, result.reason, result.message)
        except NotReady as problem:
            self.fail(type_, problem)
        except (Forbidden, Invalid) as error:
            self.fail(type_, Failed("ReconcileError", str(error)))

    def fail(self, type_: str, problem: NotReady) -> None:
        self._ctx.condition(type_, False, problem.reason, problem.message)
        self._unmet.append((type_, problem))
        if recheck := getattr(problem, "recheck", None):
            self._ctx.wake_after(recheck)

    def conclude(self, message: str) -> Ready:
        """Ready tells of a failure, else of a stall, else of the first wait: the others follow from it."""
        if not self._unmet:
            return Ready("AllReady", message)
        type_, problem = min(
            self._unmet,
            key=lambda unmet: (not isinstance(unmet[1], Failed), not isinstance(unmet[1], Stalled)),
        )
        raise type(problem)("NotAllReady", f"{type_}: {problem.reason}: {problem.message}")
