import asyncio
import inspect
import time

from sutler.sandbox.waiting import describe, pauses, timed_out


async def eventually_async(check, timeout=60, what=""):
    """`eventually` that leaves the event loop running. `check` may be a coroutine function."""
    __tracebackhide__ = True
    schedule = pauses(timeout)
    while True:
        try:
            last = check()
            if inspect.isawaitable(last):
                last = await last
            if last:
                return last
        except Exception as error:
            last = error
        if (pause := next(schedule, None)) is None:
            cause = last if isinstance(last, Exception) else None
            raise timed_out(what or describe(check), timeout, last) from cause
        await asyncio.sleep(pause)


def consistently(check, seconds=2):
    """Fails unless `check` returns something true throughout."""
    __tracebackhide__ = True
    for pause in pauses(seconds):
        assert check(), f"{describe(check)} stopped holding"
        time.sleep(pause)
    assert check(), f"{describe(check)} stopped holding"
