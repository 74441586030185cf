"""Keeps buckets within their quotas.

Between two measurements of a bucket, its figure only grows: by each write that this worker lets through.
Freed space is learnt by measuring again, which no race between deletes can fool. That happens soon after a
delete, and before a write is refused. What other workers write is learnt in the same way.
"""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

import structlog

from sutler.s3.contract import Credential
from sutler.s3.protocol.errors import S3Error
from sutler.s3.proxy.http.connection import Broken
from sutler.s3.proxy.http.pool import Unreachable

WAIT_SECONDS = 10
"""The longest that a write waits for a measurement."""
AFTER_DELETE_SECONDS = 2
AFTER_WRITE_SECONDS = 10
AFTER_FAILURE_SECONDS = 30
STALE_SECONDS = 30
"""No write is let in on an older figure if a new one is quick to get: other workers may have written."""
TRUSTED_SECONDS = 5
"""A refusal rests on a figure no older than this, since other workers may have freed space."""
QUICK_SECONDS = 2
REST_FACTOR = 10
"""A bucket that is not quick to measure then rests for this many times as long as it took."""

Measure = Callable[[str, str], Awaitable[int]]

log = structlog.get_logger()


class Ledger:
    """One bucket."""

    def __init__(self, backend: str, bucket: str, measure: Measure, interval: float) -> None:
        self.backend, self.bucket = backend, bucket
        self.limits: dict[str, tuple[int | None, int | None]] = {}
        """Soft and hard, by the Secret that carries them."""
        self.used = 0
        self.measured = False
        self.due = 0.0
        """When to measure next."""
        self._reserved = 0
        self._measure, self._interval = measure, interval
        self._changed = False
        self._ended_at, self._took = -math.inf, 0.0
        self._scan: asyncio.Task[None] | None = None

    @property
    def soft(self) -> int | None:
        return min((soft for soft, _ in self.limits.values() if soft), default=None)

    @property
    def hard(self) -> int | None:
        return min((hard for _, hard in self.limits.values() if hard), default=None)

    @property
    def past_soft(self) -> bool:
        return self.used > (self.soft or math.inf)

    async def admit(self, size: int, replaced: Callable[[], Awaitable[int]] | None = None) -> None:
        """Refuses `size` more bytes unless they fit. `replaced` gives the size of what they overwrite.

        Enter `writing` before the next await.
        """
        if not self.hard or not size:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                if self._took < QUICK_SECONDS and time.monotonic() - self._ended_at > STALE_SECONDS:
                    await self.scan()
                for _ in range(2):  # a scan that was already running may have missed a delete
                    if not self._fits(size) and self._worth_scanning():
                        await self.scan()
        if not self._fits(size) and not (replaced and self._fits(size - await replaced())):
            message = (
                f"{size} more bytes would take the bucket past its quota of {self.hard}: it holds "
                f"{self.used}, with {self._reserved} on the way. Delete objects, or raise spec.quota.hard."
            )
            raise S3Error(507, "EntityTooLarge", message, "quota-exceeded")

    @contextmanager
    def writing(self, size: int) -> Iterator[None]:
        """Holds the space for a write in progress. If it succeeds, add `size` to `used` before leaving."""
        self._reserved += size
        try:
            yield
        finally:
            self._reserved -= size
            self.changed(AFTER_WRITE_SECONDS)

    def changed(self, measure_in: float = AFTER_DELETE_SECONDS) -> None:
        self._changed = True
        self.due = min(self.due, time.monotonic() + max(measure_in, self._took * REST_FACTOR))

    def scan(self) -> Awaitable[None]:
        """Starts a measurement, unless one is running."""
        if self._scan is None or self._scan.done():
            self._scan = asyncio.create_task(self._run_scan())
        return asyncio.shield(self._scan)

    def _fits(self, size: int) -> bool:
        return self.used + self._reserved + size <= (self.hard or math.inf)

    def _worth_scanning(self) -> bool:
        running = self._scan is not None and not self._scan.done()
        if (self._changed or running) and self._took < QUICK_SECONDS:
            return True
        return time.monotonic() - self._ended_at > max(TRUSTED_SECONDS, self._took * REST_FACTOR)

    async def _run_scan(self) -> None:
        started, used_before = time.monotonic(), self.used
        self._changed, self.due = False, math.inf
        pause = self._interval
        try:
            found = await self._measure(self.backend, self.bucket)
            # The listing may have missed what was written meanwhile.
            self.used, self.measured = found + self.used - used_before, True
        except (S3Error, Broken, Unreachable, ValueError) as error:
            log.warning("cannot measure a bucket", backend=self.backend, bucket=self.bucket, cause=str(error))
            pause = min(pause, AFTER_FAILURE_SECONDS)
        self._ended_at = time.monotonic()
        self._took = self._ended_at - started
        self.due = min(self.due, self._ended_at + pause)


class Quotas:
    def __init__(self, measure: Measure, interval: float) -> None:
        self.ledgers: dict[tuple[str, str], Ledger] = {}
        """By backend and bucket, for those that have a quota."""
        self._measure, self._interval = measure, interval

    def credential_changed(self, secret: str, old: Credential | None, new: Credential | None) -> None:
        """A bucket has the lowest quota that any of its keys carries."""
        before, after = _limited_buckets(old), _limited_buckets(new)
        for place in after:
            assert new
            if place not in self.ledgers:
                self.ledgers[place] = Ledger(*place, self._measure, self._interval)
            self.ledgers[place].limits[secret] = (new.soft_quota, new.hard_quota)
        for place in before - after:
            del self.ledgers[place].limits[secret]
            if not self.ledgers[place].limits:
                del self.ledgers[place]

    async def run(self) -> None:
        """Measures the buckets that are due, one at a time, so as not to burden the stores."""
        while True:
            now = time.monotonic()
            for ledger in [each for each in self.ledgers.values() if each.due <= now]:
                if ledger.due <= now:
                    with suppress(TimeoutError):  # a slow one goes on, and holds up no other
                        await asyncio.wait_for(ledger.scan(), WAIT_SECONDS)
            await asyncio.sleep(1)


def _limited_buckets(credential: Credential | None) -> set[tuple[str, str]]:
    if credential and (credential.soft_quota or credential.hard_quota):
        return {(credential.backend, scope.bucket) for scope in credential.scopes}
    return set()
