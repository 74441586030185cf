"""Polling for a condition, with a timeout error that shows the last result."""

import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from sutler.sandbox.errors import SandboxError

T = TypeVar("T")


class WaitTimeout(SandboxError):
    """A condition did not come true in time."""


def pauses(timeout: float) -> Iterator[float]:
    """How long to sleep after each failed attempt: short at first, and no more once time is up."""
    deadline = time.monotonic() + timeout
    pause = 0.02
    while time.monotonic() < deadline:
        yield pause
        pause = min(pause * 1.4, 0.4)


def timed_out(what: str, timeout: float, last: object) -> WaitTimeout:
    seen = f"{type(last).__name__}: {last}" if isinstance(last, Exception) else repr(last)
    return WaitTimeout(f"waited {timeout:g} s for {what}; last saw {seen}")


def describe(check: Callable[[], object]) -> str:
    code = getattr(check, "__code__", None)
    return f"{code.co_name} at {code.co_filename}:{code.co_firstlineno}" if code else repr(check)


def eventually(
    check: Callable[[], T | None],
    timeout: float = 60,
    what: str = "",
    *,
    guard: Callable[[], None] = lambda: None,
) -> T:
    """Calls `check` until it raises nothing and returns something true, and returns that.

    `guard` runs after each failed attempt, and ends the wait by raising.
    """
    __tracebackhide__ = True
    schedule = pauses(timeout)
    while True:
        last: object
        try:
            if result := check():
                return result
            last = result
        except Exception as error:
            last = error
        guard()
        if (pause := next(schedule, None)) is None:
            cause = last if isinstance(last, Exception) else None
            raise timed_out(what or describe(check), timeout, last) from cause
        time.sleep(pause)
