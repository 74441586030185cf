"""One bucket's quota in one worker: what the bucket holds, and whether a write may pass."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

import structlog

from sutler.kube.errors import KubeError
from sutler.s3.protocol.errors import S3Error
from sutler.s3.proxy.http.connection import Broken
from sutler.s3.proxy.http.pool import Unreachable
from sutler.s3.proxy.quota import listings
from sutler.s3.proxy.quota.listings import Listings, SingleFlight
from sutler.s3.proxy.quota.reservations import Reservation, Reservations
from sutler.s3.proxy.quota.tally import Listing
from sutler.s3.proxy.quota.usage import Usage

WAIT_SECONDS = 10
"""The longest that a write waits for the bucket to be counted again."""
ATTEMPTS = 3

Measure = Callable[[str, str, Mapping[str, int]], Awaitable[Usage]]
Replaced = Callable[[], Awaitable[int]]
"""Returns the size of what a write overwrites."""

log = structlog.get_logger()


class Ledger:
    def __init__(
        self, backend: str, bucket: str, measure: Measure, interval: float, reservations: Reservations
    ) -> None:
        self.backend, self.bucket = backend, bucket
        self.soft: int | None = None
        self.listings = Listings(self._list, interval)
        self.reservations = reservations
        """Unused without a hard quota."""
        self._measure = measure
        self._recount = SingleFlight(self._recall_and_list)
        self._written = 0
        self._listed: int | None = None
        """What the last listing found, less what this worker had written when it began."""

    @property
    def hard(self) -> int | None:
        return self.reservations.limit or None

    @property
    def used(self) -> int | None:
        if not self.hard:
            return None if self._listed is None else self._listed + self._written
        shared = self.reservations.tally.used
        return None if shared is None else shared + self.reservations.unsettled

    @property
    def past_soft(self) -> bool:
        return (self._written if self.used is None else self.used) > (self.soft or math.inf)

    async def admit(self, reservation: Reservation, replaced: Replaced | None) -> None:
        """Raises unless the write fits. However this ends, `finish` the reservation afterwards."""
        if not self.hard or not reservation.size:
            return
        try:
            for _ in range(ATTEMPTS):
                if await self._reserve(reservation) or await self._reserve_difference(reservation, replaced):
                    return
                # Each worker that learns of a new quota clears the count, maybe just after our listing.
                if self.used is not None or self._listed is None or not self.listings.may_list_now:
                    break
                self.reservations.release(reservation)
                reservation.replaces = 0
            raise self._refusal(reservation)
        except (KubeError, TimeoutError) as error:
            self._warn("cannot reserve space", error)
            raise _try_again("The proxy cannot reach Kubernetes, where it keeps count.") from None

    def confirm(self, reservation: Reservation) -> None:
        """Call this just before the store gets the end of the write."""
        if self.reservations.has_expired(reservation):
            raise _try_again("The proxy lost touch with Kubernetes during this write.")
        reservation.sent = True

    def finish(self, reservation: Reservation, written: bool | None) -> None:
        """`written` is None if the store gave no answer."""
        if written is None:
            self.reservations.release_later(reservation)
        else:
            self.reservations.release(reservation, written and bool(self.hard))
        if written is not False:
            self._written += reservation.size
            self.listings.changed(listings.AFTER_WRITE_SECONDS)

    def may_have_freed(self) -> None:
        self.listings.changed(listings.AFTER_DELETE_SECONDS)

    async def _reserve(self, reservation: Reservation) -> bool:
        if reservation.size > self.reservations.limit:
            return False
        if not self.reservations.has_share and self.listings.stale_and_quick:
            # Something may have written to the store directly.
            await asyncio.wait([self.listings.flight.join()], timeout=listings.QUICK_SECONDS)
        if await self.reservations.reserve(reservation):
            return True
        deadline = asyncio.get_running_loop().time() + WAIT_SECONDS
        # A count that is under way may have missed a delete, so another follows it.
        for _ in range(2 if self._recount.running or self.listings.flight.running else 1):
            await asyncio.wait([self._recount.join()], timeout=deadline - asyncio.get_running_loop().time())
            if await self.reservations.reserve(reservation):
                return True
        return False

    async def _reserve_difference(self, reservation: Reservation, replaced: Replaced | None) -> bool:
        """An overwrite reserves its whole size, even past the limit, so that no other write counts on it."""
        if replaced is None or self.used is None or reservation.size > self.reservations.limit:
            return False
        reservation.replaces = await replaced()
        if not reservation.replaces or not await self.reservations.reserve(reservation):
            return False
        # Until now the old object could have been deleted, and its space given to another write.
        return await replaced() >= reservation.replaces

    def _refusal(self, reservation: Reservation) -> S3Error:
        size, tally, limit = reservation.size, self.reservations.tally, self.reservations.limit
        free = tally.free(limit)
        if reservation.part and tally.with_part(reservation.part) is None:
            return _try_again("The bucket has too many unfinished uploads: complete or abort some.")
        if size <= limit and free is None:
            return _try_again("The proxy has not been able to list the bucket yet.")
        if size <= limit and free is not None and free < size <= free + tally.unanswered:
            return _try_again("A replica of the proxy that does not answer has reserved the space.")
        if size <= limit and free is not None and free < size <= free + self.reservations.unanswered_bytes:
            return _try_again("The space is held for an earlier write that the store did not answer.")
        if size <= limit and self.listings.outdated:
            return _try_again("The bucket was full, and has changed since the proxy last listed it.")
        holding = "" if free is None else f": it holds {tally.used}, with {tally.reserved} on the way"
        message = (
            f"{size} more bytes would take the bucket past its quota of {limit}{holding}. "
            "Delete objects, or raise spec.quota.hard."
        )
        return S3Error(507, "EntityTooLarge", message, "quota-exceeded")

    async def _recall_and_list(self) -> None:
        with suppress(KubeError, TimeoutError):  # the write's own next attempt reports it
            await self.reservations.recall()
            if self.listings.may_list_now:
                await self.listings.flight.join()

    async def _list(self) -> bool:
        shared = self.reservations if self.hard else None
        try:
            if shared:
                await shared.sync()
            written, tally = self._written, self.reservations.tally
            found, ended = await self._measure(self.backend, self.bucket, tally.uploads)
            self._listed = found - written  # the listing may have missed what was written meanwhile
            if shared:
                shared.ended_uploads |= ended
                await shared.sync(Listing(found, tally.uid, tally.written))
        except (S3Error, Broken, Unreachable, ValueError, KubeError, TimeoutError) as error:
            self._warn("cannot measure a bucket", error)
            return False
        return True

    def _warn(self, what: str, error: Exception) -> None:
        log.warning(what, backend=self.backend, bucket=self.bucket, cause=str(error) or "no answer in time")


def _try_again(cause: str) -> S3Error:
    message = f"The write cannot be checked against the bucket's hard quota. {cause} Try again."
    return S3Error(503, "SlowDown", message, "quota-unknown")
