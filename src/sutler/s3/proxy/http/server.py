"""Accepts connections, hands each request to a handler, and drains on request."""

import asyncio
import ssl
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import structlog

from sutler.s3.proxy.http.connection import Broken, Connection
from sutler.s3.proxy.http.messages import HEAD_SECONDS, Request

IDLE_SECONDS = 120
"""Longer than clients and load balancers keep an idle connection, so that they are the ones to close it."""
LINGER_SECONDS = 5

_STATUS_LINES = {each.value: f"HTTP/1.1 {each.value} {each.phrase}\r\n".encode() for each in HTTPStatus}

log = structlog.get_logger()


class Client(Connection):
    """A connection that a client opened."""

    def __init__(self, server: "Server") -> None:
        super().__init__(server.stall_timeout)
        self.server = server
        self.head_seconds = min(HEAD_SECONDS, server.stall_timeout)
        self.idle = False
        self.sender = ""
        """The namespace that the current request counts against. Empty until it is authorized."""
        self.replied = False
        """The head of the reply to the current request has been made."""
        self.reusable = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.address: str = (transport.get_extra_info("peername") or ("",))[0]
        self.server.admit(self)

    def eof_received(self) -> bool:
        self.ended = True
        self.wake()
        return not self.encrypted  # it may still be waiting for its reply

    def reply_head(self, request: Request, status: int, fields: Iterable[bytes]) -> bytes:
        self.replied = True
        complete = request.finished and not request.expects_continue
        self.reusable = request.keep_alive and complete and not self.server.draining
        first = _STATUS_LINES.get(status) or b"HTTP/1.1 %d \r\n" % status
        return b"".join((first, *fields, b"\r\n" if self.reusable else b"Connection: close\r\n\r\n"))

    async def serve(self) -> None:
        try:
            wait = self.head_seconds
            while data := await self.receive(wait):
                self.idle = self.replied = self.reusable = False
                self.sender, request = "", Request(self)
                await self.server.handle(self, request, data)
                if self.congested:
                    await self.drain()
                if not self.reusable:
                    await self._linger(request)
                    break
                self.idle, wait = True, IDLE_SECONDS
            await self._close()
        except Broken:
            pass
        except Exception:
            log.exception("a connection failed")
        finally:
            self.transport.abort()

    async def _linger(self, request: Request) -> None:
        """Closing on a client that is still sending would reset the connection before it read the reply."""
        if not request.finished and not self.transport.is_closing():
            if self.transport.can_write_eof():
                self.transport.write_eof()
            with suppress(TimeoutError):
                async with asyncio.timeout(LINGER_SECONDS):
                    while await self.receive():
                        pass

    async def _close(self) -> None:
        self.transport.close()
        while not self.closed:
            await self.event(self.stall_timeout)


Handler = Callable[[Client, Request, bytes], Coroutine[Any, Any, None]]
"""Is given the first bytes of a request; reads the rest, and replies."""


def connection_to_evict(senders: Sequence[str]) -> int | None:
    """Returns which busy connection to close for a new one, given their senders from oldest to newest.

    It is the newest of a sender who has over half of them, or else the oldest that has shown no signature.
    """
    for sender, count in Counter(filter(None, senders)).most_common(1):
        if count > len(senders) / 2:
            return max(place for place, each in enumerate(senders) if each == sender)
    return senders.index("") if "" in senders else None


class Server:
    def __init__(self, handle: Handler, stall_timeout: float, max_connections: int) -> None:
        self.handle, self.stall_timeout = handle, stall_timeout
        self.draining = False
        """Every reply asks its client to close the connection."""
        self.clients: dict[Client, asyncio.Task[None]] = {}
        self.listener: asyncio.Server | None = None
        self._max_connections = max_connections

    async def listen(self, host: str | None, port: int, tls: ssl.SSLContext | None, shared: bool) -> None:
        self.listener = await asyncio.get_running_loop().create_server(
            lambda: Client(self),
            host,
            port,
            backlog=1024,
            reuse_port=shared,
            ssl=tls,
            ssl_handshake_timeout=HEAD_SECONDS if tls else None,
        )

    def admit(self, client: Client) -> None:
        if len(self.clients) >= self._max_connections:
            present = [each for each in self.clients if not each.transport.is_closing()]
            if idle := next((each for each in present if each.idle), None):
                idle.transport.close()
            elif (place := connection_to_evict([each.sender for each in present])) is not None:
                present[place].transport.abort()
            else:
                client.transport.abort()
                return
        self.clients[client] = task = asyncio.create_task(client.serve())
        task.add_done_callback(lambda _: self.clients.pop(client))

    async def close(self, seconds: float) -> None:
        """Stops accepting, and gives the requests in progress `seconds` to finish."""
        if self.listener:
            self.listener.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.sleep(0.2)  # for those that were accepted a moment ago
                while self.clients:
                    for client in self.clients:
                        if client.idle and not client.received:
                            client.transport.close()
                    await asyncio.sleep(0.05)
        if self.clients:
            log.warning("cutting off requests that outlasted --drain-timeout", count=len(self.clients))
            for task in self.clients.values():
                task.cancel()
            await asyncio.wait(self.clients.values())
