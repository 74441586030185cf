"""Scans each bound bucket from time to time, to measure it and to have unfinished uploads aborted.

A result wakes its claim only if it differs from the status, so uploads cause no write of their own.
"""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

import structlog

from sutler.kube.errors import KubeError
from sutler.kube.resource import Key
from sutler.runtime.environment import Environment
from sutler.s3 import proxy_secrets, records
from sutler.s3.api.bucket import Usage
from sutler.s3.api.claim import BucketClaim
from sutler.s3.claim.bucket_settings import BucketSettings, LastWrite
from sutler.s3.protocol.admin import StoreError
from sutler.s3.settings import S3Settings
from sutler.s3.stores import Stores, bucket_topic, endpoint_in

MAX_IDLE_FACTOR = 16
MAX_DELAY_SECONDS = 24 * 3600
PAUSE_SECONDS = 0.05
"""Between two buckets of one store."""

log = structlog.get_logger()


def delay_after(period: float, pages: int, unchanged: int) -> float:
    """A large bucket costs its store about one request in each period, and an idle one less."""
    return min(period * max(pages, min(2**unchanged, MAX_IDLE_FACTOR)), MAX_DELAY_SECONDS)


def usage_of(size: int, objects: int) -> Usage:
    amount, unit = float(size), ""
    for larger in ("Ki", "Mi", "Gi", "Ti", "Pi"):
        if amount >= 1024:
            amount, unit = amount / 1024, larger
    return Usage(bytes=size, size=f"{amount:.1f}".removesuffix(".0") + unit, objects=objects)


@dataclass
class BucketState:
    uid: str
    backend: str
    due: float
    usage: Usage | None = None
    unchanged: int = 0
    last_write: LastWrite = field(default_factory=LastWrite)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while the bucket's settings are read and written."""


class Scans:
    def __init__(self, env: Environment) -> None:
        self._env, self._period = env, env.settings(S3Settings).s3_scan_period.seconds
        self._states: dict[Key, BucketState] = {}

    def follow(self, claim: BucketClaim, known: Usage | None, at_once: bool) -> BucketState:
        """Has a claim's bucket scanned for as long as the claim is bound to it."""
        state = self._states.get(claim.key)
        if state is None or state.uid != claim.metadata.uid:
            due = time.monotonic() + self._period if known else 0
            state = BucketState(claim.metadata.uid, claim.spec.backend_ref.name, due, known)
            self._states[claim.key] = state
        if at_once:
            state.due, state.unchanged = 0, 0
        return state

    def forget(self, claim: Key) -> None:
        self._states.pop(claim, None)

    async def run(self) -> None:
        """Each store has a task of its own, so that a slow one holds up no other."""
        running: dict[str, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as group:
            while True:
                await asyncio.sleep(1)
                now, due = time.monotonic(), defaultdict[str, list[Key]](list)
                for key, state in self._states.items():
                    if state.due <= now:
                        due[state.backend].append(key)
                for backend, keys in due.items():
                    if backend not in running or running[backend].done():
                        running[backend] = group.create_task(self._scan_all(keys))

    async def _scan_all(self, keys: list[Key]) -> None:
        for key in keys:
            if state := self._states.get(key):
                state.due = time.monotonic() + self._period
                try:
                    await self._scan(key, state)
                except (StoreError, KubeError) as error:
                    log.debug("cannot scan a bucket", claim=str(key), cause=str(error))
                except Exception:  # one odd bucket must not end the operator
                    log.exception("a scan failed", claim=str(key))
            await asyncio.sleep(PAUSE_SECONDS)

    async def _scan(self, key: Key, state: BucketState) -> None:
        env = self._env
        published = Key(proxy_secrets.namespace(env), proxy_secrets.backend_secret(state.backend))
        endpoint = endpoint_in(await env.secrets.get(published))
        async with state.lock:
            entry = env.cache.store(BucketClaim).get(key)
            claim: BucketClaim | None = entry.parse() if entry else None
            if claim is None or claim.deleting or not (record := records.owned_by(env, claim)):
                self.forget(key)
                return
            if endpoint is None:
                return
            client = env.shared(Stores).client(state.backend, endpoint)
            settings = BucketSettings(env, client, record, claim.spec, state.last_write)
            if not claim.spec.has_settings:  # else its reconcile does this, and reports the result
                with suppress(StoreError):  # the next scan tries again
                    await settings.apply()
        size, objects, pages = await client.usage(record.bucket)
        state.usage = usage_of(size, objects)
        if state.usage == claim.status.usage:
            state.unchanged = min(state.unchanged + 1, MAX_IDLE_FACTOR)
        else:
            state.unchanged = 0
            env.notify(bucket_topic(key), urgent=False)
        if state.due:  # else another scan was asked for meanwhile
            state.due = time.monotonic() + delay_after(self._period, pages, state.unchanged)
        await settings.abort_old_uploads()
