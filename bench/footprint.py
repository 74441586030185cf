"""What an operator with every controller costs while nothing changes, and beside large unrelated Secrets."""

import os
import time

from bench import Bench
from bench._converge import COUNT, converge, cpu_seconds, fresh, peak_mib
from bench._loads import Streams, Users
from bench._writes import api_writes, await_quiet, report_writes
from sutler.sandbox.operator import Operator

IDLE_SECONDS = int(os.environ.get("IDLE_SECONDS", "300"))
SECRETS = 300
SETTLE_SECONDS = 20


def run(bench: Bench) -> None:
    operator = bench.operator("--leader-elect")
    with fresh(bench, Users) as users, fresh(bench, Streams) as streams:
        for load in users, streams:
            load.prepare()
            converge(load, operator.pid, COUNT // 2)
        await_quiet(bench)
        writes, used = api_writes(bench), cpu_seconds(operator.pid)
        time.sleep(IDLE_SECONDS)
        share = 100 * (cpu_seconds(operator.pid) - used) / IDLE_SECONDS
        report_writes(bench, f"{IDLE_SECONDS} idle seconds with {COUNT:,} users and streams", writes)
        bench.report("CPU", share, "% of a core")
        bench.report("peak memory", peak_mib(operator.pid), "MiB")

        # From a fresh start, since a heap that has grown before would hide what they take.
        before = _peak_after_restart(bench, operator)
        for number in range(SECRETS):
            users.kube.put_secret(f"unrelated-{number}", {"blob": os.urandom(10**6)})
        await_quiet(bench)
        bench.report(f"{SECRETS} unrelated Secrets of 1 MB", peak_mib(operator.pid) - before, "MiB more")
        bench.report("a start beside them", _peak_after_restart(bench, operator) - before, "MiB more")


def _peak_after_restart(bench: Bench, operator: Operator) -> float:
    operator.restart()
    time.sleep(SETTLE_SECONDS)
    await_quiet(bench)
    return peak_mib(operator.pid)
