"""The rules by which workers share a hard quota, and share their memory and connections."""

import asyncio
import random
from types import SimpleNamespace

import pytest

from sutler.kube.errors import Conflict, Unreachable
from sutler.s3.proxy.bodies import BUFFERED_BYTES, may_buffer
from sutler.s3.proxy.http.server import connection_to_evict
from sutler.s3.proxy.quota import listings, reservations
from sutler.s3.proxy.quota.leases import TALLY, tally_in
from sutler.s3.proxy.quota.reservations import Reservation, Reservations
from sutler.s3.proxy.quota.tally import Listing, Part, Request, Tally, allocate, key_and_id, upload_name


@pytest.mark.parametrize(
    ("used", "written_meanwhile", "reserved", "found", "expected"),
    [
        (None, 0, 0, 70, 70),
        (None, 10, 0, 70, 80),
        (100, 0, 0, 70, 70),
        (100, 10, 0, 70, 80),
        (50, 0, 0, 70, 70),  # written around the proxy
        (50, 0, 20, 70, 50),  # a write that its worker has yet to settle
        (70, 20, 0, 70, 70),  # a write that the listing saw
    ],
)
def test_what_a_listing_makes_of_the_figure(used, written_meanwhile, reserved, found, expected):
    tally = Tally("uid", used=used, written=5 + written_meanwhile).with_share("a", reserved, 300)
    assert tally.listed(Listing(found, "uid", 5)).used == expected
    assert tally.listed(Listing(found, "another lease", 5)) == tally


@pytest.mark.parametrize(
    ("free", "requests", "decisions", "spare"),
    [
        (None, [(1, 0), (1, 5)], [False, False], 0),
        (100, [(60, 0), (41, 0), (40, 0)], [True, False, True], 0),
        (1700, [(100, 0)], [True], 100),
        (20, [(100, 80), (1, 0)], [True, False], 0),
        (-10, [(5, 15), (5, 15)], [True, False], 0),
    ],
)
def test_requests_are_granted_in_order(free, requests, decisions, spare):
    assert allocate(free, [Request(*each) for each in requests]) == (decisions, spare)


@pytest.mark.parametrize(
    "stored", ['{"uid":"before the restore","used":5}', "{", '{"uid":"u","used":"x"}', ""]
)
def test_a_restored_or_damaged_tally_says_nothing(stored):
    assert tally_in({"metadata": {"uid": "u", "annotations": {TALLY: stored}}}) == Tally("u")


class UnreliableLease:
    """A stand-in that answers in any order, and loses requests and replies."""

    def __init__(self, chance):
        self.chance, self.tally, self.loss = chance, Tally("uid", used=0), 0.1

    async def travel(self):
        for _ in range(self.chance.randrange(4)):
            await asyncio.sleep(0)
        if self.chance.random() < self.loss:
            raise Unreachable("lost")

    async def read(self):
        tally = self.tally
        await self.travel()
        return tally, tally

    async def write(self, read, tally):
        await self.travel()
        if read is not self.tally:
            raise Conflict(409, "changed")
        self.tally = tally
        await self.travel()


@pytest.mark.parametrize("seed", range(20))
async def test_no_order_of_writes_deletes_listings_and_faults_passes_the_limit(seed, monkeypatch):
    chance, clock, objects, limit, peak = random.Random(seed), [0.0], [], 1000, [0]
    monkeypatch.setattr(reservations, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(reservations, "SYNCS_PER_SECOND", 10**6)
    lease = UnreliableLease(chance)
    workers = [Reservations(lease, timeout=100) for _ in range(3)]

    async def write(worker):
        reservation = Reservation(chance.randrange(1, 60))
        try:
            if await worker.reserve(reservation):
                await lease.travel()
                if not worker.has_expired(reservation):
                    reservation.sent = True
                    objects.append(reservation.size)
                    peak[0] = max(peak[0], sum(objects))
                    await lease.travel()
        finally:
            worker.release(reservation, reservation.sent)

    async def list_bucket(worker):
        await worker.sync()
        tally, found = worker.tally, sum(objects)
        await lease.travel()
        await worker.sync(Listing(found, tally.uid, tally.written))

    async def delete(worker):
        del objects[: chance.randrange(3)]
        clock[0] += chance.choice([1, 1, 1, 30, 110])  # long enough for shares to lapse and time out

    async def client(worker):
        worker.limit = limit
        for step in chance.choices([write, list_bucket, delete], [20, 3, 1], k=60):
            await asyncio.gather(step(worker), return_exceptions=True)

    await asyncio.gather(*map(client, workers * 3))
    assert limit * 0.9 < peak[0] <= limit

    lease.loss = 0
    for worker in workers:
        await worker.give_back()
    await list_bucket(workers[0])
    assert (lease.tally.used, lease.tally.shares) == (sum(objects), {})


@pytest.mark.parametrize(("seconds", "outdated"), [(0.1, False), (60, True)])
async def test_a_delete_outdates_the_count_only_of_a_bucket_that_is_slow_to_list(
    monkeypatch, seconds, outdated
):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(listings, "time", SimpleNamespace(monotonic=lambda: clock.now))

    async def measure():
        clock.now += seconds
        return True

    schedule = listings.Listings(measure, interval=1800)
    await schedule.flight.join()
    schedule.changed(listings.AFTER_DELETE_SECONDS)
    assert schedule.outdated == outdated
    await schedule.flight.join()
    assert not schedule.outdated


def test_an_upload_name_keeps_any_key_and_id_apart():
    assert key_and_id(upload_name("a/b%2F", "c/d%2F")) == ("a/b%2F", "c/d%2F")


def test_a_full_tally_takes_parts_of_known_uploads_and_no_new_one():
    full = Tally(uploads={f"{number:01000}": 0 for number in range(204)})
    known, new = next(iter(full.uploads)), "n" * 1000
    assert full.with_part(Part(new)) is None
    assert full.with_part(Part(known, 5)).with_part(Part(known, 6)).uploads[known] == 11
    assert new in full.without_uploads(list(full.uploads)[:2]).with_part(Part(new)).uploads


def test_each_namespace_that_holds_all_it_may_leaves_room_for_another():
    everyone = 0
    for _ in range(4):
        own = max(size for size in range(0, BUFFERED_BYTES, 2**16) if may_buffer(size, everyone + size))
        assert own > 5 * 2**20
        everyone += own
    assert everyone < BUFFERED_BYTES


@pytest.mark.parametrize(
    ("senders", "place"),
    [
        (["a", "", "", "b"], 1),
        (["", "a", "a", "a", "b"], 3),
        (["a", "a", "b", "b"], None),
        (["", "", "", "a"], 0),
        ([], None),
    ],
)
def test_who_makes_way_for_a_new_connection(senders, place):
    assert connection_to_evict(senders) == place
