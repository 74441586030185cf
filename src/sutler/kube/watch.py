"""Keeps a store in step with the API server, whatever happens to the connection."""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass

import structlog

from sutler.kube.client import KubeClient
from sutler.kube.errors import ApiError, Gone, KubeError, NotFound
from sutler.kube.resource import Json, Key
from sutler.kube.store import Store

log = structlog.get_logger()


@dataclass(frozen=True)
class WatchTiming:
    watch_seconds: int = 60
    """The server is asked to end each watch after this long, which proves the connection alive."""
    patience: float = 15
    """How much longer a connection may stay silent."""
    max_backoff: float = 10
    recheck_absent: float = 10
    """How often to look for an optional CRD."""
    stuck_after: float = 300


class Watch:
    """Follows one resource in one namespace, or in all of them."""

    def __init__(
        self,
        client: KubeClient,
        store: Store,
        namespace: str | None = None,
        timing: WatchTiming | None = None,
    ) -> None:
        self.store = store
        self.namespace = namespace
        self.synced = asyncio.Event()
        self.installed = True
        self.on_installed_change: Callable[[], None] = lambda: None
        self.error: KubeError | None = None
        self._client = client
        self._timing = timing or WatchTiming()
        self._version = ""
        self._progress_at = time.monotonic()
        self._ahead: dict[Key, int] = {}

    @property
    def seconds_since_progress(self) -> float:
        return time.monotonic() - self._progress_at

    @property
    def stuck(self) -> bool:
        return self.seconds_since_progress > self._timing.stuck_after

    def wrote(self, manifest: Json) -> None:
        """Stores the reply to a write, so that the writer's next read is not older than its write."""
        key, version = Key.of(manifest), int(manifest["metadata"]["resourceVersion"])
        if self._version and version > max(int(self._version), self._ahead.get(key, 0)):
            known = self.store.get(key)
            if known is None or int(known.version) < version:
                self._ahead[key] = version
                self.store.put(key, self.store.entry_for(manifest))

    async def run(self) -> None:
        failures = 0
        while True:
            started = time.monotonic()
            try:
                await self._follow()
                failures = 0
            except KubeError as error:
                # 504 is "Too large resource version": the server was restored to an earlier state.
                if isinstance(error, ApiError) and error.code in (404, 410, 504):
                    self._version = ""
                if isinstance(error, NotFound) and self.store.resource.optional:
                    self._listed(set(), installed=False)
                    await asyncio.sleep(self._timing.recheck_absent)
                    continue
                if not isinstance(error, Gone):
                    self._report(error)
                failures = 1 if time.monotonic() - started > self._timing.max_backoff else failures + 1
                pause = min(0.1 * 2 ** min(failures, 10), self._timing.max_backoff)
                await asyncio.sleep(pause * random.uniform(0.5, 1))

    def _report(self, error: KubeError) -> None:
        if str(error) != str(self.error):
            log.warning("watch interrupted", resource=str(self.store.resource), cause=str(error))
        self.error = error

    async def _follow(self) -> None:
        if not self._version:
            await self._list()
        started = time.monotonic()
        events = self._client.watch(
            self.store.resource,
            self.namespace,
            self._version,
            seconds=self._timing.watch_seconds,
            patience=self._timing.patience,
        )
        async with aclosing(events):
            async for event in events:
                self._take(event["type"], event["object"])
        self._progress_at = time.monotonic()
        await asyncio.sleep(
            started + 0.5 - time.monotonic()
        )  # a server that is stopping ends watches at once

    def _take(self, change: str, manifest: Json) -> None:
        self._version = manifest["metadata"]["resourceVersion"]
        self._progress_at = time.monotonic()
        self.error = None
        if change == "BOOKMARK":
            return
        key = Key.of(manifest)
        if int(self._version) < self._ahead.get(key, 0):
            return
        self._ahead.pop(key, None)
        known = self.store.get(key)
        if change == "DELETED":
            self.store.put(key, None)
        elif known is None or known.version != self._version:
            self.store.put(key, self.store.entry_for(manifest))

    async def _list(self) -> None:
        """Only differences reach the store's listeners, deletions that were missed among them."""
        self._version, version = "", ""
        self._ahead.clear()
        seen: set[Key] = set()
        async for page in self._client.pages(self.store.resource, self.namespace):
            version = page["metadata"]["resourceVersion"]
            for manifest in page["items"]:
                entry = self.store.entry_for(manifest)
                seen.add(entry.key)
                self.store.put(entry.key, entry)
        self._version = version
        self._listed(seen, installed=True)

    def _listed(self, present: set[Key], installed: bool) -> None:
        for entry in self.store.entries(self.namespace):
            if entry.key not in present:
                self.store.put(entry.key, None)
        self.error = None
        self._progress_at = time.monotonic()
        self.synced.set()
        if installed != self.installed:
            self.installed = installed
            self.on_installed_change()
