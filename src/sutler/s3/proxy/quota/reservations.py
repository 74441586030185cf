"""One worker's share of a bucket's hard quota, and the writes in progress that have reserved part of it.

The share shrinks here before the Lease is written, and grows only afterwards. So whichever request or
answer is lost, this worker uses no more than the others believe it to have.
"""

import asyncio
import math
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from sutler.kube.errors import Conflict
from sutler.s3.proxy.limits import TokenBucket
from sutler.s3.proxy.quota.leases import TallyLease
from sutler.s3.proxy.quota.tally import Listing, Part, Request, Tally, allocate

SYNC_SECONDS = 10
SYNCS_PER_SECOND = 10
"""What one bucket's traffic can make one worker ask of the API server. Writes that wait share a request."""
RECALL_SECONDS = 3
"""How long the other workers get to answer a recall."""
NO_SPARE_SECONDS = 10
"""For this long after a recall, no worker reserves in advance."""


@dataclass(eq=False)
class Reservation:
    size: int
    part: Part | None = None
    replaces: int = 0
    sent: bool = False
    """The store may have the whole write."""
    unanswered: bool = False
    """The store hung up, so its space is held for a while."""
    lost: bool = False
    """The other workers no longer know of it."""


class Reservations:
    def __init__(self, lease: TallyLease, timeout: float) -> None:
        self.limit = 0
        self.tally = Tally()
        """The latest that is known."""
        self.unsettled = 0
        """Written, and not yet in the tally's `used`."""
        self.count_is_invalid = False
        """Writes may have passed uncounted, so the tally's `used` must be cleared."""
        self.ended_uploads: set[str] = set()
        """To be removed from the tally."""
        self._lease, self._timeout, self._name = lease, timeout, secrets.token_hex(6)
        self._granted: set[Reservation] = set()
        self._waiting: list[Reservation] = []
        self._spare = 0
        self._renewed_at = self._busy_at = self._recalled_at = -math.inf
        self._unchanged_since: dict[tuple[str, int], float] = {}
        self._lock, self._tally_changed, self._rate_limit = asyncio.Lock(), asyncio.Event(), TokenBucket()

    @property
    def has_share(self) -> bool:
        return self._name in self.tally.shares

    @property
    def needs_sync(self) -> bool:
        if self._lock.locked():
            return False
        if own := self.tally.shares.get(self._name):
            return own.recall < self.tally.recall or self._renewal_due
        return bool(self._granted or self.unsettled or self._dead())

    @property
    def unanswered_bytes(self) -> int:
        return sum(each.size for each in self._granted if each.unanswered)

    def has_expired(self, reservation: Reservation) -> bool:
        return reservation in self._granted and (reservation.lost or not self._share_is_valid)

    def update_tally(self, tally: Tally) -> None:
        """Takes a tally from the watch, unless this worker already has a later one."""
        if tally.uid != self.tally.uid or tally.revision > self.tally.revision:
            self._adopt(tally)

    def _adopt(self, tally: Tally) -> None:
        now, known = time.monotonic(), self._unchanged_since
        if tally.uid == self.tally.uid and tally.recall > self.tally.recall:
            self._recalled_at = now
        shares = [(name, share.revision) for name, share in tally.shares.items()]
        self.tally, self._unchanged_since = tally, {each: known.get(each, now) for each in shares}
        self._tally_changed.set()

    async def reserve(self, reservation: Reservation) -> bool:
        """Returns whether it fits. However this ends, `release` it afterwards."""
        self._busy_at, part = time.monotonic(), reservation.part
        if (
            reservation.size <= self._spare
            and (part is None or (part.upload in self.tally.uploads and not part.encrypted_bytes))
            and self._share_is_valid
            and (self.tally.free(self.limit) or 0) >= 0
        ):
            self._spare -= reservation.size
            self._granted.add(reservation)
            return True
        self._waiting.append(reservation)
        async with asyncio.timeout(SYNC_SECONDS), self._lock:
            if reservation in self._waiting:
                await self._sync()
        return reservation in self._granted

    def release(self, reservation: Reservation, written: bool = False) -> None:
        if reservation in self._waiting:
            self._waiting.remove(reservation)
        self._granted.discard(reservation)
        self.unsettled += reservation.size if written else 0

    def release_later(self, reservation: Reservation) -> None:
        """Holds the space of a write that the store may still finish, since a listing could miss it."""
        reservation.unanswered = True
        asyncio.get_running_loop().call_later(self._timeout / 2, self.release, reservation, True)

    async def sync(self, listing: Listing | None = None) -> None:
        """Brings the Lease and this worker up to date. Raises KubeError or TimeoutError."""
        async with asyncio.timeout(SYNC_SECONDS), self._lock:
            await self._sync(listing)

    async def recall(self) -> None:
        """Has every worker settle its writes, and give back the space that it reserved in advance."""
        self._recalled_at = time.monotonic()
        async with asyncio.timeout(SYNC_SECONDS), self._lock:
            await self._sync(recall=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(RECALL_SECONDS):
                while self.tally.unanswered:
                    self._tally_changed.clear()
                    await self._tally_changed.wait()

    async def give_back(self) -> None:
        self._busy_at = -math.inf
        await self.sync()

    @property
    def _share_is_valid(self) -> bool:
        """A share is used for half its timeout. The other half is for the store to finish the last write."""
        return self.has_share and time.monotonic() < self._renewed_at + self._timeout / 2

    @property
    def _renewal_due(self) -> bool:
        return time.monotonic() > self._renewed_at + self._timeout / 10

    def _dead(self) -> list[str]:
        """Timed by this worker's own clock, so that clocks need not agree."""
        now, shares = time.monotonic(), self.tally.shares
        silences = {name: now - since for (name, _), since in self._unchanged_since.items()}
        return [name for name in shares if name != self._name and silences[name] > shares[name].timeout]

    async def _sync(self, listing: Listing | None = None, recall: bool = False) -> None:
        while True:
            if not self._rate_limit.take(SYNCS_PER_SECOND, time.monotonic()):
                await asyncio.sleep(1 / SYNCS_PER_SECOND)
                continue
            with suppress(Conflict):
                return await self._try_sync(listing, recall)

    async def _try_sync(self, listing: Listing | None, recall: bool) -> None:
        known = self.tally
        lease, before = await self._lease.read()
        if self.tally is not known and self.tally.revision > before.revision:
            raise Conflict(409, "the watch has brought a later tally meanwhile")
        self._adopt(before)
        if not self.has_share:
            self._spare = 0
            for each in self._granted:
                each.lost = True
        started, written, count_is_invalid, waiting = (
            time.monotonic(),
            self.unsettled,
            self.count_is_invalid,
            [*self._waiting],
        )
        held = sum(each.size for each in self._granted)
        after = self._updated(before, held, listing, recall)

        decisions, spare = allocate(after.free(self.limit), [Request(r.size, r.replaces) for r in waiting])
        if started > self._busy_at + self._timeout / 10 or started < self._recalled_at + NO_SPARE_SECONDS:
            spare = 0
        for index, each in enumerate(waiting):
            if each.part and decisions[index]:
                with_part = after.with_part(each.part)
                after, decisions[index] = with_part or after, with_part is not None
        held += sum(each.size for each, fits in zip(waiting, decisions, strict=True) if fits)
        after = after.settled(self._name, 0).with_share(self._name, held + spare, self._timeout)

        self._spare = kept = min(self._spare, spare)
        if not after.same_counts(before) or (self.has_share and self._renewal_due):
            await self._lease.write(lease, after)
            self._renewed_at = started
            self.update_tally(after)
        self._spare += spare - kept
        self.unsettled -= written
        self.ended_uploads &= after.uploads.keys()
        self.count_is_invalid &= not count_is_invalid
        for each, fits in zip(waiting, decisions, strict=True):
            if each in self._waiting:
                self._waiting.remove(each)
                self._granted.update([each] if fits else [])

    def _updated(self, tally: Tally, held: int, listing: Listing | None, recall: bool) -> Tally:
        """Applies finished writes, dead workers and the listing, and sets this share to `held`."""
        tally = tally.settled(self._name, self.unsettled).without_uploads(self.ended_uploads)
        for name in self._dead():
            tally = tally.without_dead(name)
        tally = replace(
            tally,
            revision=tally.revision + 1,
            recall=tally.recall + bool(recall and tally.shares),
            used=None if self.count_is_invalid else tally.used,
        ).with_share(self._name, held, self._timeout)
        return tally.listed(listing) if listing and not self.count_is_invalid else tally
