"""An application that keeps publishing and consuming, and remembers what the servers promised it."""

import asyncio
import contextlib
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import nats.errors

from tests.support import eventually

WORKER = "worker"
PAUSE = 0.02


class Traffic:
    """Publishes to the subject of each stream's name, and reads through a durable consumer on each."""

    def __init__(self, tenant, streams):
        self._tenant, self._stop = tenant, threading.Event()
        self.stored = {stream: {} for stream in streams}
        """The payload of each acknowledged publish, by sequence."""
        self.received = {stream: set() for stream in streams}
        self.confirmed = {stream: set() for stream in streams}
        self.repeated = []
        """Deliveries of a message after the server had confirmed its ack."""
        for stream in streams:
            tenant.put_consumer(stream, WORKER, ack_wait=2 * 10**9)

    @contextlib.contextmanager
    def flowing(self):
        """Messages flow before the block begins, and after it ends."""
        with ThreadPoolExecutor() as threads:
            running = threads.submit(self._tenant.run, self._run)
            try:
                self._wait_for_more()
                yield
                self._wait_for_more()
            finally:
                self._stop.set()
                running.result()

    def assert_nothing_lost(self):
        assert not self.repeated
        for stream, promised in self.stored.items():
            held = self._tenant.run(lambda client, stream=stream: _contents(client, stream))
            assert {sequence: held.get(sequence) for sequence in promised} == promised
            assert len(set(held.values())) == len(held), "a retried publish was stored twice"
            self._tenant.run(lambda client, stream=stream: self._drain(client, stream))
            assert self.received[stream] == set(held)
        assert not self.repeated

    def _wait_for_more(self):
        goals = {stream: max(stored, default=0) + 5 for stream, stored in self.stored.items()}
        eventually(lambda: all(max(self.confirmed[name], default=0) >= goal for name, goal in goals.items()))

    async def _run(self, client):
        jobs = (job(client, stream) for stream in self.stored for job in (self._publish, self._consume))
        await asyncio.gather(*jobs)

    async def _publish(self, client, stream):
        js = client.jetstream(timeout=1)
        for text in map(str, itertools.count()):
            ack = None
            while not ack:
                await asyncio.sleep(PAUSE)
                if self._stop.is_set():
                    return
                with contextlib.suppress(nats.errors.Error):
                    ack = await js.publish(stream, text.encode(), headers={"Nats-Msg-Id": text})
            assert self.stored[stream].setdefault(ack.seq, text) == text

    async def _consume(self, client, stream):
        reader = await client.jetstream().pull_subscribe_bind(WORKER, stream)
        while not self._stop.is_set():
            await self._read(reader, stream)

    async def _drain(self, client, stream):
        reader = await client.jetstream().pull_subscribe_bind(WORKER, stream)
        async with asyncio.timeout(60):
            while (info := await reader.consumer_info()).num_pending or info.num_ack_pending:
                await self._read(reader, stream)

    async def _read(self, reader, stream):
        await asyncio.sleep(PAUSE)
        with contextlib.suppress(nats.errors.Error, TimeoutError):
            [message] = await reader.fetch(1, timeout=1)
            sequence = message.metadata.sequence.stream
            if sequence in self.confirmed[stream]:
                self.repeated.append((stream, sequence))
            self.received[stream].add(sequence)
            await message.ack_sync(timeout=1)
            self.confirmed[stream].add(sequence)


async def _contents(client, stream):
    js = client.jetstream()
    count = (await js.stream_info(stream)).state.messages
    reader = await js.subscribe(stream, stream=stream, ordered_consumer=True)
    messages = [await reader.next_msg(10) for _ in range(count)]
    return {message.metadata.sequence.stream: message.data.decode() for message in messages}
