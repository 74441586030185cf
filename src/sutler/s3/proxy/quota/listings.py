"""Schedules the listings that measure a bucket, so that a large one does not overload its store."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable

AFTER_DELETE_SECONDS = 2
AFTER_WRITE_SECONDS = 30
AFTER_FAILURE_SECONDS = 30
STALE_SECONDS = 30
QUICK_SECONDS = 2
COOLDOWN_FACTOR = 10
"""After a listing, the next waits this many times as long as that one took."""
BURST_SECONDS = 60
"""Idle time counts towards later cooldowns, up to this much."""


class SingleFlight:
    """Callers share one run of `work`, which goes on if they stop waiting."""

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work = work
        self._task: asyncio.Future[None] | None = None

    @property
    def running(self) -> bool:
        return self._task is not None and not self._task.done()

    def join(self) -> asyncio.Future[None]:
        if self._task is None or self._task.done():
            self._task = asyncio.ensure_future(self._work())
        return asyncio.shield(self._task)


class Listings:
    def __init__(self, measure: Callable[[], Awaitable[bool]], interval: float) -> None:
        """`measure` lists the bucket, and returns whether that worked."""
        self.due = 0.0
        self.flight = SingleFlight(self._run)
        self._measure, self._interval = measure, interval
        self._changed = False
        self._started_at = self._cooldown_ends_at = -math.inf
        self._took = 0.0

    @property
    def stale_and_quick(self) -> bool:
        """Whether the last listing is old, and a new one would not keep a write waiting."""
        age = time.monotonic() - self._started_at
        return self._took < QUICK_SECONDS and not self.flight.running and age > STALE_SECONDS

    @property
    def may_list_now(self) -> bool:
        """Whether a write that does not fit may have the bucket listed."""
        quick = self._took < QUICK_SECONDS
        return (
            quick and (self._changed or self.flight.running)
        ) or self._cooldown_ends_at <= time.monotonic()

    @property
    def outdated(self) -> bool:
        """Whether the bucket has changed since its last listing, and is too large to list for each write."""
        return self._took >= QUICK_SECONDS and (self._changed or self.flight.running)

    def changed(self, list_in: float) -> None:
        self._changed = True
        self.due = min(self.due, time.monotonic() + max(list_in, self._took * COOLDOWN_FACTOR))

    async def _run(self) -> None:
        self._started_at, self._changed, self.due = time.monotonic(), False, math.inf
        worked = await self._measure()
        now = time.monotonic()
        self._took = now - self._started_at
        self._cooldown_ends_at = (
            max(self._cooldown_ends_at, now - BURST_SECONDS) + self._took * COOLDOWN_FACTOR
        )
        pause = self._interval if worked else min(self._interval, AFTER_FAILURE_SECONDS)
        self.due = min(self.due, now + pause)
