import asyncio
from collections import Counter

import pytest

from sutler.kube import turns
from sutler.kube.turns import AT_ONCE, Turns, on_behalf_of


class Requests:
    """Requests that stay at the server until they are cancelled."""

    def __init__(self):
        self.sent, self.tasks, self._turns = Counter(), [], Turns()

    async def start(self, namespace, count=1):
        self.tasks += [asyncio.create_task(self._send(namespace)) for _ in range(count)]
        await self.settle()

    async def settle(self):
        for _ in range(5):
            await asyncio.sleep(0)

    async def _send(self, namespace):
        on_behalf_of.set(namespace)
        async with self._turns.take():
            self.sent[namespace] += 1
            await asyncio.Event().wait()


@pytest.fixture
async def requests(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 600)
    yield (made := Requests())
    for task in made.tasks:
        task.cancel()


async def test_a_namespace_that_is_alone_is_not_held_back(requests):
    await requests.start(None)
    await requests.start("bulk", 20)
    assert requests.sent["bulk"] == 20


async def test_a_backlog_leaves_room_for_another_namespace_and_the_lease(requests):
    await requests.start("guest")
    await requests.start("bulk", 20)
    await requests.start("guest")
    await requests.start(None, 5)
    assert requests.sent == {"guest": 2, "bulk": AT_ONCE, None: 5}


async def test_a_request_that_ends_passes_its_turn_on(requests):
    await requests.start("guest")
    await requests.start("bulk", 20)
    requests.tasks[1].cancel()
    await requests.settle()
    assert requests.sent["bulk"] == AT_ONCE + 1


async def test_slow_requests_give_up_their_turns(requests, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.01)
    await requests.start("guest")
    await requests.start("bulk", 20)
    for _ in range(20 // AT_ONCE):
        await asyncio.sleep(turns.TURN_SECONDS)
        await requests.settle()
    assert requests.sent["bulk"] == 20
