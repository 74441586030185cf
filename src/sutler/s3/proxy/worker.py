"""One process of the proxy: it follows the Secrets, serves S3, and drains when told to stop."""

import asyncio
import gc
import resource
import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

import structlog
from prometheus_client import CollectorRegistry, ProcessCollector

from sutler.kube.access import find_access
from sutler.kube.cache import Cache
from sutler.kube.client import KubeClient
from sutler.net.address import split_host_port
from sutler.runtime.health import StartupError, unready_watches
from sutler.s3.proxy.directory import WATCHED, Directory
from sutler.s3.proxy.gate import Gate
from sutler.s3.proxy.handler import Handler
from sutler.s3.proxy.http.server import Server
from sutler.s3.proxy.metrics import State, Traffic
from sutler.s3.proxy.quota import leases
from sutler.s3.proxy.quota.quotas import Quotas
from sutler.s3.proxy.quota.usage import Usage, measure
from sutler.s3.proxy.settings import ProxySettings
from sutler.s3.proxy.tls import Certificate
from sutler.s3.proxy.upstream import store_failed

log = structlog.get_logger()


@dataclass(frozen=True)
class Options:
    namespace: str
    kubeconfig: str | None
    context: str | None
    log_level: str
    settings: ProxySettings


class Worker:
    def __init__(self, kube: KubeClient, namespace: str, settings: ProxySettings) -> None:
        self.stop = asyncio.Event()
        self.registry = CollectorRegistry()
        self._settings = settings
        self._cache = Cache(kube, [namespace])
        self._directory = Directory(kube, namespace)
        self._quotas = Quotas(kube, namespace, self._measure, settings)
        self._directory.on_credential = self._quotas.credential_changed
        self._cache.add(WATCHED).listeners.append(self._directory.changed)
        self._cache.add(leases.WATCHED).listeners.append(self._quotas.lease_changed)
        traffic = Traffic()
        handler = Handler(Gate(self._directory, settings), self._quotas, traffic, settings)
        self._server = Server(handler, settings.client_timeout.seconds, settings.max_connections)
        chain, key = settings.tls_cert, settings.tls_key
        self._certificate = Certificate(chain, key) if chain and key else None
        ProcessCollector(registry=self.registry)
        self.registry.register(traffic)
        self.registry.register(State(self._directory, self._quotas, self._cache))

    def unready(self) -> Iterator[str]:
        """Returns why the worker is not ready. An API server outage does not count: loaded keys work on."""
        yield from unready_watches(self._cache)
        if self.stop.is_set():
            yield "draining"
        elif not self._server.listener:
            yield "not listening yet"

    async def run(self) -> None:
        tasks = [asyncio.create_task(each) for each in (self._cache.run(), self._serve())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _serve(self) -> None:
        # Listening any earlier would tell clients that their keys do not exist.
        while not all(watch.synced.is_set() for watch in self._cache.watches):
            if self.stop.is_set():
                return
            await asyncio.sleep(0.02)
        await self._listen()
        gc.freeze()  # the collector need not walk thousands of keys between requests
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._quotas.run())]
            if self._certificate:
                tasks.append(group.create_task(self._certificate.follow()))
            await self.stop.wait()
            await self._drain()
            await self._quotas.close()
            for task in tasks:
                task.cancel()

    async def _listen(self) -> None:
        address = self._settings.listen
        host, port = split_host_port(address)
        tls = self._certificate.context if self._certificate else None
        try:
            await self._server.listen(host, port, tls, self._settings.workers > 1)
        except OSError as error:
            raise StartupError(
                f"cannot listen on {address} ({error}); give --listen a free host:port"
            ) from None
        log.info("serving S3", address=address, tls=bool(tls), keys=len(self._directory.credentials.by_name))

    async def _drain(self) -> None:
        """Kubernetes goes on sending connections for a moment after SIGTERM, so those are still served."""
        log.info("draining")
        self._server.draining = True
        await asyncio.sleep(self._settings.drain_delay.seconds)
        await self._server.close(self._settings.drain_timeout.seconds)

    async def _measure(self, backend: str, bucket: str, uploads: Mapping[str, int]) -> Usage:
        if upstream := self._directory.upstreams.first(backend):
            return await measure(upstream, bucket, uploads)
        raise store_failed(f"The S3Backend {backend} is not known to the proxy.")


async def run_worker(options: Options, report: Callable[[Worker], AbstractAsyncContextManager[None]]) -> None:
    """`report` is a context manager that serves the worker's health and metrics."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # a download takes up to six
    async with KubeClient(find_access(options.kubeconfig, options.context)) as kube:
        worker = Worker(kube, options.namespace, options.settings)
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, worker.stop.set)
        async with report(worker):
            await worker.run()
