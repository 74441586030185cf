"""Ten times as many resources: time, memory, a newcomer's wait meanwhile, and what a restart writes."""

import itertools
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import uvloop

from bench import Bench
from bench._converge import (
    COUNT,
    ROUNDS,
    apply_until_ready,
    converge,
    fresh,
    operator_for,
    peak_mib,
    with_floor,
    with_sutler,
)
from bench._loads import Load, Streams, Users
from bench._writes import api_writes, await_quiet, report_writes
from sutler.sandbox import identity
from sutler.sandbox.operator import Operator
from sutler.sandbox.waiting import eventually

MANY = 10 * COUNT
IDLE_SAMPLES = 15
_newcomers = itertools.count()


def run(bench: Bench) -> None:
    _users(bench)
    _streams(bench)


def _users(bench: Bench) -> None:
    few = _seconds_for_few(bench, Users)
    with fresh(bench, Users) as load, fresh(bench, Users) as guest:
        operator = operator_for(bench, load, guest.kube.namespace)
        _admit(guest, load)
        idle = [_newcomer(guest) for _ in range(IDLE_SAMPLES)]
        many, waits = _with_newcomers(guest, lambda: converge(load, operator.pid, MANY))
        bench.report(f"{MANY:,} users to Ready", many.seconds, "s", (f"{COUNT:,} users", few))
        bench.report("the operator's peak memory", many.peak_mib, "MiB")
        _report_waits(bench, "meanwhile", waits, idle)

        pushes = _pushes(load)
        _report_restart(load, operator)
        bench.report("and its JWT pushes", _pushes(load) - pushes, "pushes")
        operator.restart()
        _, waits = _with_newcomers(guest, lambda: _await_passes(load, operator))
        _report_waits(bench, "during a resync", waits, idle)
        bench.report("the restarted operator's peak memory", peak_mib(operator.pid), "MiB")
        operator.stop()


def _streams(bench: Bench) -> None:
    few = _seconds_for_few(bench, Streams)
    with fresh(bench, Streams) as load:
        operator = operator_for(bench, load)
        many = converge(load, operator.pid, MANY)
        bench.report(f"{MANY:,} streams to Ready", many.seconds, "s", (f"{COUNT:,} streams", few))
        bench.report("the operator's peak memory", many.peak_mib, "MiB")
        _report_restart(load, operator)
        operator.stop()
    # nats-server takes longer over each new stream, whoever asks.
    bench.report("their time again", many.seconds, "s", ("floor", with_floor(bench, Streams, MANY).seconds))


def _seconds_for_few(bench: Bench, kind: type[Load]) -> float:
    """A median, since the first round on a cold API server would flatter the ratio."""
    return statistics.median(with_sutler(bench, kind).seconds for _ in range(ROUNDS))


def _admit(guest: Users, host: Users) -> None:
    """Newcomers join the same account from another namespace."""
    host.kube.apply(identity.grant("guest", "NatsUser", guest.kube.namespace, "NatsAccount"))
    guest.account = host.account


def _newcomer(guest: Users) -> tuple[float, float]:
    """The seconds until a new user is Ready, and those of a write in which the operator has no part."""
    name, started = f"new{next(_newcomers)}", time.perf_counter()
    guest.kube.create({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}})
    bare = time.perf_counter() - started
    return uvloop.run(apply_until_ready(guest, [name])), bare


def _report_waits(bench: Bench, when: str, busy: list, idle: list) -> None:
    for column, what in enumerate(("one new user", "one bare write")):
        now, before = (1000 * statistics.median(row[column] for row in rows) for rows in (busy, idle))
        bench.report(f"{what} {when}, median of {len(busy)}", now, "ms", ("idle", before))


def _with_newcomers(guest: Users, job: Callable[[], object]) -> tuple:
    waits = []
    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(job)
        while not busy.done():
            time.sleep(0.5)
            waits.append(_newcomer(guest))
    return busy.result(), waits


def _pushes(load: Users) -> int:
    pushes = load.servers[0].log().count("jwt updated")
    assert pushes, "the server did not log the account's first push"
    return pushes


def _report_restart(load: Load, operator: Operator) -> None:
    await_quiet(load.bench)
    writes = api_writes(load.bench)
    operator.restart()
    _await_passes(load, operator)
    await_quiet(load.bench)
    report_writes(load.bench, "a restart on them", writes)


def _await_passes(load: Load, operator: Operator) -> None:
    label = f'controller="{load.resource.kind.lower()}"'

    def passes() -> float:
        time.sleep(0.5)
        lines = operator.get("/metrics?name[]=sutler_reconcile_total")[1].splitlines()
        return sum(float(line.split()[-1]) for line in lines if label in line)

    eventually(lambda: passes() >= MANY, 600, "a pass over every resource")
