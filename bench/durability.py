"""Acknowledged publishes with `syncInterval: always`, against nats-server's own default of two minutes.

The servers share the disk of the temporary folder, whose flush time decides the result.
"""

import asyncio
import statistics
import time

import nats

from bench import Bench

SECONDS, ROUNDS, BODY = 2, 3, b"x" * 1024


def run(bench: Bench) -> None:
    for replicas in (1, 3):
        both = [
            bench.nats_servers(replicas, config={"jetstream": {"sync_interval": interval}})
            for interval in ("always", "2m")
        ]
        for in_flight in (1, 64):
            rounds = [
                [asyncio.run(_rate(each.url, replicas, in_flight)) for each in both] for _ in range(ROUNDS)
            ]
            always, lazy = map(statistics.median, zip(*rounds, strict=True))
            what = f"1 KiB messages, {replicas} replica(s), {in_flight} in flight"
            bench.report(what, always, "/s", ("syncInterval 2m", lazy))
        for each in both:
            each.stop()


async def _rate(url: str, replicas: int, in_flight: int) -> float:
    async with await nats.connect(url) as client:
        streams = client.jetstream(timeout=30)
        await streams.add_stream(name="S", subjects=["s"], num_replicas=replicas)
        start = time.monotonic()

        async def publish() -> int:
            count = 0
            while time.monotonic() - start < SECONDS:
                await streams.publish("s", BODY)
                count += 1
            return count

        counts = await asyncio.gather(*(publish() for _ in range(in_flight)))
        return sum(counts) / (time.monotonic() - start)
