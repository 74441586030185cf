"""A proxy in front of the real API server that records requests and injects faults."""

import asyncio
import json
import ssl
from dataclasses import dataclass

import aiohttp
from aiohttp import web
from yarl import URL

from sutler.kube.access import Access, Login, find_access
from tests.support.background import Background

EXPIRED = {"type": "ERROR", "object": {"kind": "Status", "code": 410, "message": "injected expiry"}}


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    query: dict

    @property
    def is_watch(self):
        return "watch" in self.query

    @property
    def is_write(self):
        return self.method != "GET"

    def __str__(self):
        return f"{self.method} {self.path}"


class ApiProxy(Background):
    """Serves plain HTTP on loopback, and forwards with `kubeconfig`'s rights."""

    def __init__(self, kubeconfig):
        self.calls = []
        self.refuse = lambda call: None
        """Gives a status code to answer with instead of forwarding."""
        self.lose_reply = lambda call: False
        """Whether to hang up once the API server has answered."""
        self.answered = lambda call, status, body: None
        self.is_stale = lambda call: False
        """Whether to give the answer that this same read got last time."""
        self.lag = lambda call: 0
        """Seconds for which to hold back a watch's next events."""
        self._upstream = find_access(str(kubeconfig))
        self._watches = set()
        self._muted = set()
        self._last_read = {}

    @property
    def access(self):
        login = Login(self.url, ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))

        async def load():
            return login

        return Access(load)

    @property
    def writes(self):
        return [call for call in self.calls if call.is_write]

    def mute_watches(self, plural=""):
        """The open watches stay open and say nothing more, like connections dropped on the way."""
        self._muted |= {request for request in list(self._watches) if request.path.endswith(plural)}

    def cut_watches(self):
        for request in list(self._watches):
            if request.transport:
                self._loop.call_soon_threadsafe(request.transport.abort)

    def expire_watches(self):
        """Tells each open watch that its version is too old, after which a client must list again."""
        for watch in list(self._watches):
            self._muted.add(watch)
            asyncio.run_coroutine_threadsafe(
                watch.response.write(f"{json.dumps(EXPIRED)}\n".encode()), self._loop
            )

    def write_kubeconfig(self, path):
        config = {
            "clusters": [{"name": "proxy", "cluster": {"server": self.url}}],
            "users": [{"name": "proxy", "user": {}}],
            "contexts": [{"name": "proxy", "context": {"cluster": "proxy", "user": "proxy"}}],
            "current-context": "proxy",
        }
        path.write_text(json.dumps(config))
        return path

    async def _start(self):
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout()
        )
        self._runner = web.ServerRunner(
            web.Server(self._handle, handler_cancellation=True), shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def _stop(self):
        await self._runner.cleanup()
        await self._session.close()

    async def _handle(self, request):
        call = Call(request.method, request.path, dict(request.query))
        self.calls.append(call)
        body = await request.content.read()
        if code := self.refuse(call):
            status = {"kind": "Status", "code": code, "message": f"injected {code}"}
            return web.json_response(status, status=code, headers={"Retry-After": "0"})
        read = (request.raw_path, request.headers.get("Accept"))
        if not call.is_write and read in self._last_read and self.is_stale(call):
            return web.Response(**self._last_read.pop(read))
        forwarding = self._forward(call, request, body, read)
        # A write whose sender has died lands all the same, and must be seen to.
        return await (asyncio.shield(forwarding) if call.is_write else forwarding)

    async def _forward(self, call, request, body, read):
        login = await self._upstream.login()
        headers = {
            name: request.headers[name] for name in ("Accept", "Content-Type") if name in request.headers
        }
        if login.authorization:
            headers["Authorization"] = login.authorization
        url = URL(login.server + request.raw_path, encoded=True)
        try:
            async with self._session.request(
                call.method, url, data=body, headers=headers, ssl=login.tls
            ) as reply:
                if call.is_watch:
                    return await self._stream(call, request, reply)
                answer = {"status": reply.status, "body": await reply.read()}
            self.answered(call, **answer)
            if not call.is_write:
                self._last_read[read] = answer
        except (aiohttp.ClientError, ConnectionError):
            answer = None
        if (answer is None or self.lose_reply(call)) and request.transport:
            request.transport.abort()
        return web.Response(**answer or {})

    async def _stream(self, call, request, reply):
        response = web.StreamResponse(status=reply.status)
        watch = _Open(request.path, request.transport, response)
        await response.prepare(request)
        self._watches.add(watch)
        try:
            async for chunk in reply.content.iter_any():
                await asyncio.sleep(self.lag(call))
                if watch not in self._muted:
                    await response.write(chunk)
            if watch in self._muted:
                await asyncio.Event().wait()
            return response
        finally:
            self._watches.discard(watch)


@dataclass(eq=False)
class _Open:
    path: str
    transport: object
    response: web.StreamResponse
