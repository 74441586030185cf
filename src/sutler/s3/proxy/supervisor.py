"""Runs the proxy as one process, or as several that share a port and one health address."""

import asyncio
import multiprocessing
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

import uvloop
from prometheus_client import CollectorRegistry
from prometheus_client.core import Metric
from prometheus_client.registry import Collector

from sutler.kube.errors import KubeError
from sutler.runtime.health import StartupError, serve_health
from sutler.runtime.logs import configure_logs
from sutler.s3.proxy.metrics import merged
from sutler.s3.proxy.worker import Options, Worker, run_worker

ANSWER_SECONDS = 5


def run_proxy(options: Options) -> None:
    configure_logs(options.log_level)
    if options.settings.workers > 1:
        uvloop.run(_supervise(options))
        return
    address = options.settings.health_address
    # A restart cannot fix a watch, and would lose the keys. So liveness only checks the event loop.
    uvloop.run(
        run_worker(options, lambda it: serve_health(address, it.registry, alive=tuple, ready=it.unready))
    )


class _Child:
    def __init__(self, options: Options) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_child_main, args=(options, theirs))
        self.process.start()
        theirs.close()
        self._owes_answer = False

    def ask(self, question: str) -> list[Any] | None:
        """Returns None if the worker does not answer in time. It blocks, which delays only other probes."""
        with suppress(OSError, EOFError):
            if self._owes_answer:
                if not self._pipe.poll():
                    return None
                self._pipe.recv()
            self._pipe.send(question)
            self._owes_answer = not self._pipe.poll(ANSWER_SECONDS)
            if not self._owes_answer:
                return list(self._pipe.recv())
        return None


class _Children(Collector):
    def __init__(self, options: Options) -> None:
        self.stop = asyncio.Event()
        self.all = [_Child(options) for _ in range(options.settings.workers)]

    def collect(self) -> Iterator[Metric]:
        answers = [child.ask("metrics") for child in self.all]
        # A sum that lacked one worker would look like a counter that was reset.
        return merged([] if None in answers else filter(None, answers))

    def silent(self) -> Iterator[str]:
        if not self.stop.is_set() and any(child.ask("unready") is None for child in self.all):
            yield "a worker does not answer"

    def unready(self) -> Iterator[str]:
        for child in self.all:
            problems = ["draining"] if self.stop.is_set() else child.ask("unready")
            yield from ["a worker does not answer"] if problems is None else problems


async def _supervise(options: Options) -> None:
    loop, children, registry = asyncio.get_running_loop(), _Children(options), CollectorRegistry()
    registry.register(children)
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, children.stop.set)
    processes = [child.process for child in children.all]
    address = options.settings.health_address
    try:
        async with serve_health(address, registry, alive=children.silent, ready=children.unready):
            while not children.stop.is_set() and all(each.is_alive() for each in processes):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            children.stop.set()
            for process in processes:
                process.terminate()
            while any(each.is_alive() for each in processes):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
    finally:
        for process in processes:
            process.kill()
    if failed := [each.exitcode for each in processes if each.exitcode not in (0, -signal.SIGTERM)]:
        raise StartupError(f"a worker ended with status {failed[0]}; the log above says why")


def _child_main(options: Options, pipe: Connection) -> None:
    configure_logs(options.log_level)
    try:
        uvloop.run(run_worker(options, partial(_answering, pipe)))
    except (StartupError, KubeError) as error:
        sys.exit(f"sutler: {error}")


@asynccontextmanager
async def _answering(pipe: Connection, worker: Worker) -> AsyncIterator[None]:
    loop = asyncio.get_running_loop()

    def answer() -> None:
        try:
            question = pipe.recv()
        except (EOFError, OSError):  # the supervisor was killed
            loop.remove_reader(pipe)
            worker.stop.set()
            return
        # In a thread, since a long answer blocks until the supervisor reads it.
        found = list(worker.registry.collect() if question == "metrics" else worker.unready())
        loop.run_in_executor(None, pipe.send, found)

    loop.add_reader(pipe, answer)
    try:
        yield
    finally:
        loop.remove_reader(pipe)
