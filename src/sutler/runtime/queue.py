"""The work queue: which resource is reconciled next."""

import asyncio
import random
from collections import OrderedDict
from functools import partial

from sutler.kube.resource import Key
from sutler.runtime.clock import Clock, Timer

FIRST_BACKOFF = 0.25
MAX_BACKOFF = 30.0


def backoff(failures: int) -> float:
    """Seconds to wait after this many failures in a row. Jitter keeps retries from coming in waves."""
    return min(FIRST_BACKOFF * 2.0 ** min(failures - 1, 16), MAX_BACKOFF) * random.uniform(0.8, 1)


class _Lane:
    """Namespaces take turns, so that one team's backlog does not hold up another."""

    def __init__(self) -> None:
        self._by_namespace: OrderedDict[str, OrderedDict[Key, None]] = OrderedDict()
        self._taken = 0

    def __bool__(self) -> bool:
        return bool(self._by_namespace)

    def add(self, key: Key) -> None:
        self._by_namespace.setdefault(key.namespace, OrderedDict())[key] = None

    def remove(self, key: Key) -> None:
        keys = self._by_namespace[key.namespace]
        del keys[key]
        if not keys:
            del self._by_namespace[key.namespace]

    def next(self) -> Key:
        """Oldest first, except every third, so that a fresh edit need not sit out a backlog."""
        namespace, keys = next(iter(self._by_namespace.items()))
        self._by_namespace.move_to_end(namespace)
        self._taken += 1
        return next(iter(keys) if self._taken % 3 else reversed(keys))


class WorkQueue:
    """Holds a key at most once, and does not hand it out again until `done`."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._urgent, self._routine = _Lane(), _Lane()
        self._waiting: dict[Key, _Lane] = {}
        self._active: dict[Key, bool | None] = {}  # to whether it was added again, and how urgently
        self._timers: dict[Key, Timer] = {}
        self._filled = asyncio.Event()
        self._taken = 0

    def __len__(self) -> int:
        return len(self._waiting)

    def is_active(self, key: Key) -> bool:
        return key in self._active

    def add(self, key: Key, urgent: bool = True) -> None:
        if key in self._active:
            self._active[key] = urgent or bool(self._active[key])
            return
        lane, current = self._urgent if urgent else self._routine, self._waiting.get(key)
        if current is lane or current is self._urgent:
            return
        if current is not None:
            current.remove(key)
        lane.add(key)
        self._waiting[key] = lane
        self._filled.set()

    async def take(self) -> Key:
        while not self._waiting:
            self._filled.clear()
            await self._filled.wait()
        self._taken += 1
        routines_turn = self._taken % 8 == 0  # renewals are routine, and must not starve
        lane = self._routine if self._routine and (routines_turn or not self._urgent) else self._urgent
        key = lane.next()
        self._waiting.pop(key).remove(key)
        self._active[key] = None
        if timer := self._timers.pop(key, None):
            timer.cancel()
        return key

    def done(self, key: Key, again_in: float | None = None) -> None:
        again = self._active.pop(key)
        if again is not None:
            self.add(key, again)
        elif again_in is not None:
            self._timers[key] = self._clock.call_later(again_in, partial(self.add, key, False))
