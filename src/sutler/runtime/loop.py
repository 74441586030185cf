"""Runs one controller: takes resources from its work queue, reconciles them, and schedules retries."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import structlog
from pydantic import ValidationError

from sutler.kube.errors import Conflict, KubeError, NotFound
from sutler.kube.resource import Key
from sutler.kube.store import Entry
from sutler.kube.turns import on_behalf_of
from sutler.runtime import suspension
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller
from sutler.runtime.outcome import Failed, Outcome, Waiting
from sutler.runtime.queue import WorkQueue, backoff
from sutler.runtime.reasons import CommonReason
from sutler.runtime.reconcile import report_malformed, run_pass
from sutler.runtime.tracker import Dependant

WORKERS = 16
SLOW_SECONDS = 1.0
"""A reconcile that takes longer gives up its worker, so that a hanging server delays no others."""
MAX_RUNNING = 512
QUIET_CONFLICTS = 6
MIN_DELAY = 0.01

log = structlog.get_logger()


class ControllerLoop:
    def __init__(self, controller: Controller[Any]) -> None:
        self.controller = controller
        self.queue = WorkQueue(controller.env.clock)
        self._env = controller.env
        self._store = self._env.cache.store(controller.kind)
        self._failures: dict[Key, int] = {}
        self._running: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        self._store.listeners.append(self._changed)
        for entry in self._store.entries():
            self.queue.add(entry.key, urgent=False)
        room = asyncio.Semaphore(MAX_RUNNING)
        async with asyncio.TaskGroup() as workers:
            for _ in range(WORKERS):
                workers.create_task(self._work(room))

    async def drain(self, seconds: float) -> None:
        """After `run` is cancelled: waits for running reconciles, then cancels the rest."""
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    async def _work(self, room: asyncio.Semaphore) -> None:
        while True:
            await room.acquire()
            task = asyncio.create_task(self._process(await self.queue.take()))
            self._running.add(task)
            task.add_done_callback(self._running.discard)
            task.add_done_callback(lambda _: room.release())
            await asyncio.wait([task], timeout=SLOW_SECONDS)

    def _changed(self, old: Entry | None, new: Entry | None) -> None:
        entry = new or old
        assert entry
        if not self.queue.is_active(entry.key):  # else it may be the reconcile's own write; see _process
            self._failures.pop(entry.key, None)
            self.queue.add(entry.key)

    async def _process(self, key: Key) -> None:
        dependant = Dependant(self.queue, key)
        entry = self._store.get(key)
        if entry is None:
            self._env.tracker.settle(dependant, set())
            self._failures.pop(key, None)
            with suppress(KubeError):  # a leftover copy is harmless: it names this UID
                await suspension.delete_held_spec(self._env, self.controller.kind, key)
            self.queue.done(key)
            return
        structlog.contextvars.bind_contextvars(kind=self.controller.kind.resource.kind, object=str(key))
        on_behalf_of.set(key.namespace)
        started = time.perf_counter()
        ctx: Context[Any] | None = None
        outcome: Outcome | None
        try:
            try:
                ctx = Context(self._env, dependant, entry, entry.parse())
            except ValidationError as error:
                outcome = await report_malformed(self._env, self.controller, dependant, entry, error)
            else:
                outcome = await run_pass(self.controller, ctx, self._failures.get(key, 0) >= QUIET_CONFLICTS)
        except Exception as error:
            if not isinstance(error, KubeError):
                log.exception("cannot write status")  # without its text, which could quote a secret
            elif not isinstance(error, Conflict | NotFound):
                log.warning("cannot write status", cause=str(error))
            outcome = Failed(CommonReason.RECONCILE_ERROR, "")
        self._env.tracker.settle(dependant, ctx.interests if ctx else set())
        self._env.metrics.record_reconcile(self.controller.name(), outcome, time.perf_counter() - started)

        latest = self._store.get(key)
        if latest is None or (
            latest is not entry and latest.version != (ctx.entry if ctx else entry).version
        ):
            self.queue.add(key)
        self.queue.done(key, self._next_delay(key, outcome, ctx.wake_in if ctx else None))

    def _next_delay(self, key: Key, outcome: Outcome | None, asked: float | None) -> float | None:
        failures = self._failures.pop(key, 0)
        delays = [asked]
        if isinstance(outcome, Failed):
            self._failures[key] = failures + 1
            # A deadline that is already past must not turn the backoff into a busy loop.
            delays = [backoff(failures + 1), asked if asked and asked > 0 else None]
        elif isinstance(outcome, Waiting):
            delays.append(outcome.recheck)
        return min((max(delay, MIN_DELAY) for delay in delays if delay is not None), default=None)
