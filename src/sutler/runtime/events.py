"""Kubernetes Events, sent in the background so that no reconcile waits for one."""

import asyncio
import socket
from collections import OrderedDict
from contextlib import suppress
from datetime import datetime, timedelta

import structlog

from sutler.kube.builtin import EVENTS
from sutler.kube.client import KubeClient
from sutler.kube.errors import KubeError
from sutler.kube.model import Kind
from sutler.kube.wire import compact, decode
from sutler.runtime.clock import Clock

REPEAT_AFTER = timedelta(minutes=10)
"""A warning is not repeated sooner."""
MAX_PENDING = 30_000
"""Room for the Events of 10,000 resources that are applied at once."""
_MAX_NOTE_BYTES = 1024

log = structlog.get_logger()


class Recorder:
    def __init__(self, kube: KubeClient, clock: Clock) -> None:
        self._kube, self._clock = kube, clock
        self._pending: asyncio.Queue[bytes] = asyncio.Queue(MAX_PENDING)
        self._warned: OrderedDict[int, datetime] = OrderedDict()

    def record(self, about: Kind, reason: str, message: str, warning: bool = False) -> None:
        now = self._clock.now()
        if warning and self._is_repeat(hash((about.metadata.uid, reason, message)), now):
            return
        event = {
            "metadata": {
                "generateName": f"{about.name[:57].rstrip('.-')}-",
                "namespace": about.namespace or "default",
            },
            "regarding": {
                "apiVersion": about.resource.api_version,
                "kind": about.resource.kind,
                "namespace": about.namespace,
                "name": about.name,
                "uid": about.metadata.uid,
            },
            "eventTime": now.isoformat(timespec="microseconds"),
            "type": "Warning" if warning else "Normal",
            "reason": reason,
            "action": "Reconcile",
            "note": message.encode()[:_MAX_NOTE_BYTES].decode(errors="ignore"),
            "reportingController": "sutler.dev/operator",
            "reportingInstance": socket.gethostname(),
        }
        with suppress(asyncio.QueueFull):  # Events are best effort; conditions are the record
            self._pending.put_nowait(compact(event))

    async def run(self) -> None:
        while True:
            event = decode(await self._pending.get())
            try:
                await self._kube.create(EVENTS, event)
            except KubeError as error:
                log.info("event not recorded", reason=event["reason"], cause=str(error))
            self._pending.task_done()

    async def flush(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._pending.join(), seconds)

    def _is_repeat(self, identity: int, now: datetime) -> bool:
        while self._warned and next(iter(self._warned.values())) < now - REPEAT_AFTER:
            self._warned.popitem(last=False)
        repeat = identity in self._warned
        self._warned.setdefault(identity, now)
        return repeat
