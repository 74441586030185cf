"""Keeps a Ledger for each bucket with a quota, and runs their listings and Lease renewals."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress

from sutler.kube.builtin import LEASES
from sutler.kube.client import KubeClient
from sutler.kube.errors import KubeError
from sutler.kube.resource import Key
from sutler.kube.store import Entry
from sutler.s3.contract import Credential
from sutler.s3.protocol.grants import Grant
from sutler.s3.proxy.quota.leases import TallyLease, lease_name, tally_in
from sutler.s3.proxy.quota.ledger import WAIT_SECONDS, Ledger, Measure
from sutler.s3.proxy.quota.reservations import Reservations
from sutler.s3.proxy.quota.tally import Tally
from sutler.s3.proxy.settings import ProxySettings

GIVE_BACK_SECONDS = 3

BucketKey = tuple[str, str]
"""A backend and a bucket."""


class Quotas:
    def __init__(self, kube: KubeClient, namespace: str, measure: Measure, settings: ProxySettings) -> None:
        self.ledgers: dict[BucketKey, Ledger] = {}
        self._kube, self._namespace, self._measure = kube, namespace, measure
        self._interval = settings.quota_scan_interval.seconds
        self._timeout = settings.quota_reservation_timeout.seconds
        self._keys: defaultdict[BucketKey, dict[str, Credential | Grant]] = defaultdict(dict)
        self._by_lease: dict[str, Reservations] = {}
        self._draining: set[Reservations] = set()
        """Of buckets that have no key with a quota any more. Each gives back its share as its writes end."""
        self._leases: dict[str, tuple[Entry, float]] = {}
        """Each Lease, and when it last changed."""
        self._syncs: dict[Reservations, asyncio.Task[None]] = {}
        self._serving = False

    def credential_changed(self, secret: str, old: Credential | None, new: Credential | None) -> None:
        for place in _limited_buckets(old):
            del self._keys[place][secret]
        for place, limits in _limited_buckets(new).items():
            self._keys[place][secret] = limits
        for place in _limited_buckets(old) | _limited_buckets(new):
            self._set_limits(place)

    def lease_changed(self, old: Entry | None, new: Entry | None) -> None:
        entry = new or old
        assert entry
        if new:
            self._leases[entry.key.name] = new, time.monotonic()
        else:
            del self._leases[entry.key.name]
        if reservations := self._by_lease.get(entry.key.name):
            reservations.update_tally(tally_in(new.manifest()) if new else Tally())
            self._sync_if_needed(reservations)

    async def run(self) -> None:
        self._serving = True
        async with asyncio.TaskGroup() as group:
            for task in (self._list_due_buckets, self._renew_shares, self._delete_unused_leases):
                group.create_task(task())

    async def close(self) -> None:
        """Gives back this worker's shares, so that the others need not wait for them to time out."""
        returns = [each.give_back() for each in (*self._by_lease.values(), *self._draining) if each.has_share]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*returns, return_exceptions=True), GIVE_BACK_SECONDS)

    def _set_limits(self, place: BucketKey) -> None:
        """A bucket has the lowest quota that any of its keys carries."""
        keys, name = self._keys[place].values(), lease_name(*place)
        if place not in self.ledgers:
            reservations = Reservations(TallyLease(self._kube, self._namespace, *place), self._timeout)
            self.ledgers[place] = Ledger(*place, self._measure, self._interval, reservations)
        ledger = self.ledgers[place]
        if not keys:
            # Its limit stays, for the writes in progress: the bucket may get a new key at any moment.
            del self.ledgers[place], self._keys[place]
            if self._by_lease.pop(name, None):
                self._draining.add(ledger.reservations)
            return
        hard = min((key.hard_quota for key in keys if key.hard_quota), default=0)
        if hard and name not in self._by_lease:
            self._by_lease[name] = ledger.reservations
            if name in self._leases:
                ledger.reservations.update_tally(tally_in(self._leases[name][0].manifest()))
            # Until now, this worker let writes through without counting them.
            ledger.reservations.count_is_invalid, ledger.listings.due = self._serving, 0
        elif not hard:
            self._by_lease.pop(name, None)
        ledger.reservations.limit = hard
        ledger.soft = min((key.soft_quota for key in keys if key.soft_quota), default=None)

    async def _list_due_buckets(self) -> None:
        """One at a time, so as not to burden the stores. A slow one goes on, and holds up no other."""
        while True:
            now = time.monotonic()
            for ledger in [each for each in self.ledgers.values() if each.listings.due <= now]:
                if ledger.listings.due <= now:
                    await asyncio.wait([ledger.listings.flight.join()], timeout=WAIT_SECONDS)
            await asyncio.sleep(1)

    async def _renew_shares(self) -> None:
        while True:
            for reservations in self._by_lease.values():
                self._sync_if_needed(reservations)
            self._draining = {each for each in self._draining if each.has_share or each in self._syncs}
            for reservations in self._draining - self._syncs.keys():
                self._syncs[reservations] = asyncio.create_task(self._sync(reservations, give_back=True))
            await asyncio.sleep(min(self._timeout / 20, 1))

    def _sync_if_needed(self, reservations: Reservations) -> None:
        if self._serving and reservations not in self._syncs and reservations.needs_sync:
            self._syncs[reservations] = asyncio.create_task(self._sync(reservations))

    async def _sync(self, reservations: Reservations, give_back: bool = False) -> None:
        try:
            await (reservations.give_back() if give_back else reservations.sync())
        except (KubeError, TimeoutError):
            pass  # tried again within a second; the writes that suffer report it
        finally:
            del self._syncs[reservations]

    async def _delete_unused_leases(self) -> None:
        """Only after a timeout, since another worker may have heard of a new quota first."""
        while True:
            await asyncio.sleep(self._timeout / 2)
            for name, (entry, changed_at) in list(self._leases.items()):
                if name not in self._by_lease and time.monotonic() > changed_at + self._timeout:
                    with suppress(KubeError):
                        await self._kube.delete(LEASES, Key(self._namespace, name), version=entry.version)


def _limited_buckets(credential: Credential | None) -> dict[BucketKey, Credential | Grant]:
    """Returns what holds the quota, for each bucket that has one."""
    if credential and (credential.soft_quota or credential.hard_quota):
        return {(credential.backend, scope.bucket): credential for scope in credential.scopes}
    grants = credential.grants if credential else ()
    return {(each.backend, each.bucket): each for each in grants if each.soft_quota or each.hard_quota}
