"""Both kinds have one condition per step, and are Ready when all of those hold."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from sutler.barbican.reasons import SharedReason
from sutler.kube.errors import Forbidden, Invalid
from sutler.runtime.context import Context
from sutler.runtime.outcome import Failed, NotReady, Outcome, Ready, Stalled
from sutler.runtime.reasons import CommonReason, ConditionType


def as_outcome(error: NotReady | Forbidden | Invalid) -> NotReady:
    return error if isinstance(error, NotReady) else Failed(CommonReason.RECONCILE_ERROR, str(error))


class Conditions:
    """Sets each condition once, at the end, so that one that changes twice in a pass shows no transition."""

    def __init__(self, ctx: Context[Any]) -> None:
        self._ctx = ctx
        self._results: dict[ConditionType, Outcome] = {}

    @contextmanager
    def step(self, type_: ConditionType) -> Iterator[Callable[[Ready], None]]:
        """The block passes its result to the function, or raises. Either way the next step runs."""
        try:
            yield partial(self.succeed, type_)
        except (NotReady, Forbidden, Invalid) as error:
            self.fail(type_, as_outcome(error))

    def succeed(self, type_: ConditionType, result: Ready) -> None:
        """A step that has failed in this pass stays failed."""
        self._results.setdefault(type_, result)

    def fail(self, type_: ConditionType, problem: NotReady) -> None:
        self._results[type_] = problem
        if recheck := getattr(problem, "recheck", None):
            self._ctx.wake_after(recheck)

    def is_true(self, type_: ConditionType) -> bool:
        return isinstance(self._results.get(type_), Ready)

    def conclude(self, message: str) -> Ready:
        """Sets every condition. Ready repeats the first that failed, else stalled, else waits."""
        for type_, result in self._results.items():
            self._ctx.condition(type_, isinstance(result, Ready), result.reason, result.message)
        unmet = [(type_, result) for type_, result in self._results.items() if isinstance(result, NotReady)]
        if not unmet:
            return Ready(SharedReason.ALL_READY, message)
        type_, problem = min(
            unmet, key=lambda each: (not isinstance(each[1], Failed), not isinstance(each[1], Stalled))
        )
        raise type(problem)(SharedReason.NOT_ALL_READY, f"{type_}: {problem.reason}: {problem.message}")
