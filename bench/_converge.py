"""Times resources from applied to Ready, whoever reconciles them."""

import asyncio
import itertools
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import psutil
import uvloop

from bench import Bench
from bench._loads import Load
from bench._writes import api_writes
from sutler.kube.access import find_access
from sutler.kube.client import KubeClient
from sutler.sandbox.operator import Operator

COUNT = int(os.environ.get("COUNT", "1000"))
ROUNDS = int(os.environ.get("ROUNDS", "3"))
APPLIERS = 8

_turns = itertools.count()


class Figures(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mib: float
    api_cpu_seconds: float
    writes_each: float
    """To Kubernetes, by the time that all are Ready. The apply itself counts."""

    @classmethod
    def median(cls, rounds: Iterable["Figures"]) -> "Figures":
        return cls(*map(statistics.median, zip(*rounds, strict=True)))


def cpu_seconds(pid: int) -> float:
    return sum(psutil.Process(pid).cpu_times()[:2])


def peak_mib(pid: int) -> float:
    """The most memory that it has ever had resident."""
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def fresh(bench: Bench, load: type[Load]) -> Load:
    """With a namespace and servers of its own."""
    return load(bench, bench.plane().kube.ensure_namespace(f"bench-{next(_turns)}"))


def operator_for(bench: Bench, load: Load, *also_watched: str) -> Operator:
    """Runs the controllers that `load` needs, and returns once its resources can be applied."""
    watched = ",".join([load.kube.namespace, *also_watched])
    operator = bench.operator("--controllers", load.controllers, "--watch-namespaces", watched, *load.flags)
    load.prepare()
    return operator


def converge(load: Load, pid: int, count: int = COUNT) -> Figures:
    writes, own, api = api_writes(load.bench), cpu_seconds(pid), _api_cpu_seconds(load.bench)
    seconds = uvloop.run(apply_until_ready(load, [f"r{number}" for number in range(count)]))
    own, api = cpu_seconds(pid) - own, _api_cpu_seconds(load.bench) - api
    figures = Figures(seconds, own, peak_mib(pid), api, (api_writes(load.bench) - writes).total() / count)
    load.verify(count)
    return figures


def _api_cpu_seconds(bench: Bench) -> float:
    return sum(cpu_seconds(bench.plane().processes[name].pid) for name in ("kube-apiserver", "etcd"))


def with_sutler(bench: Bench, kind: type[Load], count: int = COUNT) -> Figures:
    with fresh(bench, kind) as load:
        operator = operator_for(bench, load)
        figures = converge(load, operator.pid, count)
        operator.stop()
        return figures


def with_floor(bench: Bench, kind: type[Load], count: int = COUNT) -> Figures:
    """Under the operator's ServiceAccount, so that the API server treats the two alike."""
    with fresh(bench, kind) as load:
        kubeconfig = bench.plane().service_account_kubeconfig("sutler-system", "sutler")
        script = [sys.executable, "-m", "bench._floors", kind.resource.kind, kubeconfig, load.kube.namespace]
        floor = bench.processes.start(
            load.kube.namespace, [*script, *load.floor_arguments()], cwd=Path(__file__).parents[1]
        )
        floor.wait_until(lambda: "watching" in floor.log())
        figures = converge(load, floor.pid, count)
        floor.kill()
        return figures


def against_floor(bench: Bench, kind: type[Load], what: str) -> Figures:
    """The two take turns. Reports and returns Sutler's median."""
    contenders: tuple[Callable[[Bench, type[Load]], Figures], ...] = (with_sutler, with_floor)
    rounds = [[contender(bench, kind) for contender in contenders] for _ in range(ROUNDS)]
    ours, floor = map(Figures.median, zip(*rounds, strict=True))
    bench.report(
        f"{COUNT:,} {what} to Ready, median of {ROUNDS}", ours.seconds, "s", ("floor", floor.seconds)
    )
    bench.report("the operator's CPU time", ours.cpu_seconds, "s", ("floor", floor.cpu_seconds))
    bench.report("the API server's and etcd's", ours.api_cpu_seconds, "s", ("floor", floor.api_cpu_seconds))
    bench.report("writes to Kubernetes for each", ours.writes_each, "writes", ("floor", floor.writes_each))
    bench.report("the operator's peak memory", ours.peak_mib, "MiB")
    return ours


async def apply_until_ready(load: Load, names: list[str]) -> float:
    """The clock runs from the first apply until a watch has seen them all Ready."""
    namespace, unapplied, unready = load.kube.namespace, iter(names), set(names)

    async def apply(kube: KubeClient) -> None:
        for name in unapplied:
            manifest = {"metadata": {"name": name, "namespace": namespace}, "spec": load.spec(name)}
            await kube.apply(load.resource, manifest, manager="bench")

    async def all_ready(kube: KubeClient, since: str) -> None:
        while unready:  # the API server ends a watch that falls behind
            async for event in kube.watch(load.resource, namespace, since, seconds=3600, patience=60):
                metadata = event["object"]["metadata"]
                since = metadata["resourceVersion"]
                conditions = event["object"].get("status", {}).get("conditions", ())
                if any((each["type"], each["status"]) == ("Ready", "True") for each in conditions):
                    unready.discard(metadata["name"])
                    if not unready:
                        return

    async with KubeClient(find_access(str(load.kube.transport.kubeconfig))) as kube:
        listed = await kube.request("GET", load.resource.path(namespace), query={"limit": "1"})
        started = time.perf_counter()
        watching = all_ready(kube, listed["metadata"]["resourceVersion"])
        async with asyncio.timeout(60 + len(names)):
            await asyncio.gather(watching, *(apply(kube) for _ in range(APPLIERS)))
        return time.perf_counter() - started
