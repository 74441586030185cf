"""Limits each namespace's concurrent requests, so that its backlog does not delay the others.

At the API server, a request waits behind all that were sent before it. So while several namespaces have work,
each sends only a few at once. A namespace that is alone is not held back.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from weakref import WeakValueDictionary

AT_ONCE = 2
TURN_SECONDS = 0.1
"""A request that takes longer gives up its turn, so that a slow server or webhook delays nothing."""

on_behalf_of: ContextVar[str | None] = ContextVar("on_behalf_of", default=None)
"""The namespace that the current task works for. Other requests, such as the Lease's, never wait."""


class Turns:
    def __init__(self) -> None:
        self._gates: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._last: str | None = None
        self._shared_until = 0.0

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        namespace = on_behalf_of.get()
        if namespace is None or self._is_alone(namespace):
            yield
            return
        gate = self._gates.get(namespace) or self._gates.setdefault(namespace, asyncio.Semaphore(AT_ONCE))
        await gate.acquire()
        held = [gate]

        def give_up() -> None:
            if held:
                held.pop().release()

        timer = asyncio.get_running_loop().call_later(TURN_SECONDS, give_up)
        try:
            yield
        finally:
            timer.cancel()
            give_up()

    def _is_alone(self, namespace: str) -> bool:
        now = time.monotonic()
        if self._last not in (None, namespace):
            self._shared_until = now + TURN_SECONDS
        self._last = namespace
        return now >= self._shared_until
