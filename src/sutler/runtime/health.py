"""`/healthz`, `/readyz` and `/metrics`."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import asynccontextmanager
from ssl import SSLContext

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest

from sutler.errors import UserError
from sutler.kube.cache import Cache
from sutler.kube.errors import Forbidden
from sutler.net.address import split_host_port

Probe = Callable[[], Iterable[str]]
"""Returns the current problems, if any."""


class StartupError(UserError):
    """The process cannot start."""


def stuck_watches(cache: Cache) -> Iterator[str]:
    for watch in cache.watches:
        if watch.stuck:
            yield f"the watch of {watch.store.resource} has made no progress: {watch.error}"


def unready_watches(cache: Cache) -> Iterator[str]:
    for watch in cache.watches:
        if not watch.synced.is_set() or isinstance(watch.error, Forbidden):
            yield f"cannot watch {watch.store.resource}: {watch.error or 'still listing'}"


@asynccontextmanager
async def serve_health(
    address: str, registry: CollectorRegistry, *, alive: Probe, ready: Probe
) -> AsyncIterator[None]:
    """`address` is `host:port`; with no host, every interface."""

    async def metrics(request: web.Request) -> web.Response:
        names = request.query.getall("name[]", None)
        chosen = registry.restricted_registry(names) if names else registry
        return web.Response(body=generate_latest(chosen), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes(
        [
            web.get("/healthz", _answer(alive)),
            web.get("/readyz", _answer(ready)),
            web.get("/metrics", metrics),
        ]
    )
    async with listening(app, address, "--health-address"):
        yield


@asynccontextmanager
async def listening(
    app: web.Application, address: str, flag: str, tls: SSLContext | None = None
) -> AsyncIterator[None]:
    """Serves `app` on `address`, which the user gave as `flag`."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, *split_host_port(address), ssl_context=tls).start()
        except (OSError, ValueError, OverflowError) as error:
            raise StartupError(
                f"cannot listen on {address} ({error}); give {flag} a free host:port"
            ) from None
        yield
    finally:
        await runner.cleanup()


def _answer(probe: Probe) -> Callable[[web.Request], Awaitable[web.Response]]:
    async def handle(request: web.Request) -> web.Response:
        problems = "\n".join(probe())
        return web.Response(status=503 if problems else 200, text=(problems or "ok") + "\n")

    return handle
