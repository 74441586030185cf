"""NatsStreams from applied to Ready, against a script that makes only the necessary calls.

The two take turns, each time with a new namespace and a new nats-server, and under the same ServiceAccount.
The clock runs from the first create until a watch has seen every stream Ready. STREAMS and ROUNDS in the
environment change the size.
"""

import asyncio
import os
import statistics
import sys
import time
from pathlib import Path

import psutil
import uvloop

from bench import Bench
from bench._streams_floor import STREAMS
from sutler.kube.access import find_access
from sutler.kube.client import KubeClient
from sutler.sandbox.waiting import eventually

COUNT = int(os.environ.get("STREAMS", "1000"))
ROUNDS = int(os.environ.get("ROUNDS", "3"))
APPLIERS = 8


def run(bench: Bench) -> None:
    plane = bench.plane()
    ours, floor = [], []
    for turn in range(ROUNDS):
        ours.append(_with_sutler(bench, f"sutler-{turn}"))
        floor.append(_with_floor(bench, f"floor-{turn}"))
    assert len(plane.kube.list("NatsStream", namespace="floor-0")) == COUNT

    seconds, cpu, memory = (statistics.median(column) for column in zip(*ours, strict=True))
    floor_seconds, floor_cpu, _ = (statistics.median(column) for column in zip(*floor, strict=True))
    bench.report(f"{COUNT:,} streams to Ready, median of {ROUNDS}", seconds, "s", ("floor", floor_seconds))
    bench.report("the operator's CPU time", cpu, "s", ("floor", floor_cpu))
    bench.report("the operator's memory", memory, "MiB")


def _with_sutler(bench: Bench, namespace: str) -> tuple[float, float, float]:
    servers, kube = bench.nats_servers(), bench.plane().kube.ensure_namespace(namespace)
    operator = bench.operator(
        "--controllers", "nats-connection,nats-jetstream", "--watch-namespaces", namespace
    )
    kube.apply(
        {
            "apiVersion": "nats.mikluko.io/v1beta1",
            "kind": "NatsConnection",
            "metadata": {"name": "nats"},
            "spec": {"servers": [servers.url]},
        }
    )
    kube.wait("NatsConnection", "nats")
    figures = _measure(bench, namespace, servers, operator.pid)
    operator.stop()
    return figures


def _with_floor(bench: Bench, namespace: str) -> tuple[float, float, float]:
    servers, plane = bench.nats_servers(), bench.plane()
    plane.kube.ensure_namespace(namespace)
    kubeconfig = plane.service_account_kubeconfig("sutler-system", "sutler")
    script = Path(__file__).with_name("_streams_floor.py")
    process = bench.processes.start(namespace, [sys.executable, script, kubeconfig, namespace, servers.url])
    eventually(lambda: servers[0].monitor("connz")["connections"])
    figures = _measure(bench, namespace, servers, process.pid)
    process.kill()
    return figures


def _measure(bench: Bench, namespace: str, servers, pid: int) -> tuple[float, float, float]:
    """Wall seconds, and the controller's CPU seconds and MiB."""
    controller = psutil.Process(pid)
    before = sum(controller.cpu_times()[:2])
    seconds = uvloop.run(_apply_until_ready(bench.plane().kubeconfig, namespace))
    figures = seconds, sum(controller.cpu_times()[:2]) - before, controller.memory_info().rss / 2**20
    assert servers[0].monitor("jsz")["streams"] == COUNT
    servers.stop()
    return figures


async def _apply_until_ready(kubeconfig: Path, namespace: str) -> float:
    names = (f"s{number}" for number in range(COUNT))

    async def apply(kube: KubeClient) -> None:
        for name in names:
            manifest = {
                "metadata": {"name": name, "namespace": namespace},
                "spec": {"connectionRef": {"name": "nats"}, "subjects": [f"{name}.>"]},
            }
            await kube.apply(STREAMS, manifest, manager="bench")

    async def all_ready(kube: KubeClient) -> None:
        ready = set()
        async for event in kube.watch(STREAMS, namespace, "", seconds=3600, patience=60):
            conditions = event["object"].get("status", {}).get("conditions", ())
            if any((each["type"], each["status"]) == ("Ready", "True") for each in conditions):
                ready.add(event["object"]["metadata"]["name"])
                if len(ready) == COUNT:
                    return

    async with KubeClient(find_access(str(kubeconfig))) as kube:
        started = time.perf_counter()
        await asyncio.gather(all_ready(kube), *(apply(kube) for _ in range(APPLIERS)))
        return time.perf_counter() - started
