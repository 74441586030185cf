"""Leader election on a Lease."""

import asyncio
import secrets
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import structlog

from sutler.kube.builtin import LEASES
from sutler.kube.client import KubeClient
from sutler.kube.errors import Conflict, KubeError
from sutler.kube.resource import Json, Key

log = structlog.get_logger()


class NotLeading(KubeError):
    pass


@dataclass(frozen=True)
class LeaseTiming:
    duration: int = 15
    """Others take over after seeing no renewal for this long."""
    trusted: float = 10
    """The leader stops writing this long after it last began a renewal that succeeded."""
    retry: float = 2


class Election:
    """Measures only elapsed time, so the replicas' clocks need not agree."""

    def __init__(self, kube: KubeClient, lease: Key, timing: LeaseTiming | None = None) -> None:
        self.identity = f"{socket.gethostname()}_{secrets.token_hex(4)}"
        self.error: KubeError | None = None
        self._kube, self._key, self._timing = kube, lease, timing or LeaseTiming()
        self._lease: Json | None = None
        self._seen_at = 0.0
        self._trusted_until = 0.0

    @property
    def leading(self) -> bool:
        return time.monotonic() < self._trusted_until

    def check(self) -> None:
        if not self.leading:
            raise NotLeading(f"this replica does not hold the Lease {self._key}")

    async def acquire(self) -> None:
        while not await self._try():  # noqa: ASYNC110
            await asyncio.sleep(self._timing.retry)
        log.info("leading", lease=str(self._key), identity=self.identity)

    async def keep(self) -> None:
        """Renews the Lease, and raises once it is lost: a former leader's memory may be out of date."""
        while True:
            await asyncio.sleep(self._timing.retry)
            if not self.leading:
                raise NotLeading(f"lost the Lease {self._key}; stopping, so that another replica can lead")
            await self._try()

    async def release(self) -> None:
        """Gives up the Lease, so that another replica can lead at once."""
        if self.leading:
            self._trusted_until = 0
            with suppress(KubeError, TimeoutError):
                async with asyncio.timeout(self._timing.retry):
                    lease = await self._kube.get(LEASES, self._key)
                    if lease and lease["spec"].get("holderIdentity") == self.identity:
                        lease["spec"]["holderIdentity"] = ""
                        await self._kube.replace(LEASES, lease)

    async def _try(self) -> bool:
        started = time.monotonic()
        try:
            async with asyncio.timeout(self._timing.trusted / 2):
                held = await self._take_or_renew()
        except (Conflict, TimeoutError):
            return False
        except KubeError as error:
            if str(error) != str(self.error):
                log.warning("cannot use the Lease", cause=str(error))
            self.error = error
            return False
        self.error = None
        self._trusted_until = started + self._timing.trusted if held else 0
        return held

    async def _take_or_renew(self) -> bool:
        lease = await self._kube.get(LEASES, self._key)
        if lease and lease != self._lease:
            self._lease, self._seen_at = lease, time.monotonic()
        # A deleted Lease still counts until it would have run out, since its holder may not know yet.
        spec = self._lease.get("spec", {}) if self._lease else {}
        holder = spec.get("holderIdentity")
        lapsed = time.monotonic() - self._seen_at > spec.get("leaseDurationSeconds", 0)
        if holder and holder != self.identity and not lapsed:
            return False
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        spec = spec | {"renewTime": now, "leaseDurationSeconds": self._timing.duration}
        if holder != self.identity:
            transitions = spec.get("leaseTransitions", -1) + 1
            spec |= {"holderIdentity": self.identity, "acquireTime": now, "leaseTransitions": transitions}
        if lease:
            self._lease = await self._kube.replace(LEASES, lease | {"spec": spec})
        else:
            self._lease = await self._kube.create(LEASES, {"metadata": self._key._asdict(), "spec": spec})
        return True
