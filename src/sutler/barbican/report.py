"""Both kinds have one condition per step, and are Ready when all of those hold."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from sutler.kube.errors import Forbidden, Invalid
from sutler.runtime.context import Context
from sutler.runtime.outcome import Failed, NotReady, Outcome, Ready, Stalled


class Report:
    """Sets each condition once, at the end, so that a step that is overruled shows no transition."""

    def __init__(self, ctx: Context[Any]) -> None:
        self._ctx = ctx
        self._results: dict[str, Outcome] = {}

    @contextmanager
    def step(self, type_: str) -> Iterator[Callable[[Ready], None]]:
        """The block passes its result to the function, or raises. Either way the next step runs."""
        try:
            yield partial(self.succeed, type_)
        except NotReady as problem:
            self.fail(type_, problem)
        except (Forbidden, Invalid) as error:
            self.fail(type_, Failed("ReconcileError", str(error)))

    def succeed(self, type_: str, result: Ready) -> None:
        """A step that has failed in this pass stays failed."""
        self._results.setdefault(type_, result)

    def fail(self, type_: str, problem: NotReady) -> None:
        self._results[type_] = problem
        if recheck := getattr(problem, "recheck", None):
            self._ctx.wake_after(recheck)

    def holds(self, type_: str) -> bool:
        return isinstance(self._results.get(type_), Ready)

    def conclude(self, message: str) -> Ready:
        """Ready tells of a failure, else of a stall, else of the first wait: the others follow from it."""
        for type_, result in self._results.items():
            self._ctx.condition(type_, isinstance(result, Ready), result.reason, result.message)
        unmet = [(type_, result) for type_, result in self._results.items() if isinstance(result, NotReady)]
        if not unmet:
            return Ready("AllReady", message)
        type_, problem = min(
            unmet, key=lambda each: (not isinstance(each[1], Failed), not isinstance(each[1], Stalled))
        )
        raise type(problem)("NotAllReady", f"{type_}: {problem.reason}: {problem.message}")
