"""Connections to one server, kept open between requests."""

import asyncio
import ssl
from collections import deque
from collections.abc import AsyncIterator

from sutler.s3.proxy.http.connection import TLS_PIECE_BYTES, Broken, Connection, Malformed, Stalled
from sutler.s3.proxy.http.messages import Response
from sutler.s3.proxy.http.tunnel import ForwardProxy

CONNECT_SECONDS = 5
ANSWER_SECONDS = 300
"""A store may be silent this long, as when it copies a large object."""
IDLE_SECONDS = 15
"""Shorter than servers keep an idle connection, so that a request seldom meets one that is closing."""
MAX_IDLE = 128
REPEATABLE = ("GET", "HEAD", "DELETE")
"""A second POST could begin a second upload, and a second PUT store a second version."""


class Unreachable(Exception):
    pass


class Pool:
    def __init__(
        self, host: str, port: int, tls: ssl.SSLContext | None, via: ForwardProxy | None = None
    ) -> None:
        self._host, self._port, self._tls, self._via = host, port, tls, via
        self._idle: deque[tuple[Connection, float]] = deque()
        self._closed = False

    async def send(self, method: str, first: bytes, rest: AsyncIterator[bytes] | None = None) -> Response:
        """Sends a request. The caller must `release` the response.

        If `rest` raises, the server sees the connection break in the middle of the request.
        """
        while True:
            reused = self._take()
            connection = reused or await self._connect()
            connection.piece_bytes = TLS_PIECE_BYTES  # until it is known that the client has no TLS
            try:
                whole = await _write(connection, first, rest)
                response = await _read_response(connection, method)
            except BaseException as error:
                connection.transport.abort()
                hung_up = isinstance(error, Broken) and not isinstance(error, Stalled | Malformed)
                if reused and hung_up and method in REPEATABLE:
                    continue
                raise
            response.keep_alive &= whole
            return response

    def release(self, response: Response) -> None:
        connection = response.connection
        if response.finished and response.keep_alive and not self._closed:
            connection.resume_reading()
            self._idle.append((connection, connection.loop.time()))
            if len(self._idle) > MAX_IDLE:
                self._idle.popleft()[0].transport.abort()
        else:
            connection.transport.abort()

    def close(self) -> None:
        """Requests in progress finish."""
        self._closed = True
        while self._idle:
            self._idle.pop()[0].transport.abort()

    def _take(self) -> Connection | None:
        while self._idle:
            connection, since = self._idle.pop()
            fresh = connection.loop.time() - since < IDLE_SECONDS
            if fresh and not connection.ended and not connection.received:
                return connection
            connection.transport.abort()
        return None

    async def _connect(self) -> Connection:
        via = self._via
        host, port, tls = (via.host, via.port, via.tls) if via else (self._host, self._port, self._tls)
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                transport, connection = await asyncio.get_running_loop().create_connection(
                    lambda: Connection(ANSWER_SECONDS), host, port, ssl=tls
                )
                try:
                    if via and self._tls:
                        await via.tunnel(connection, self._host, self._port, self._tls)
                except BaseException:
                    transport.abort()
                    raise
        except (OSError, Broken) as error:
            raise Unreachable(str(error) or "no answer") from None
        return connection


async def _write(connection: Connection, first: bytes, rest: AsyncIterator[bytes] | None) -> bool:
    """False if the server answered, or hung up, before it had the whole request."""
    connection.write(first)
    if rest:
        async for data in rest:
            while connection.congested and not connection.received and not connection.ended:
                await connection.event(connection.stall_timeout)
            if connection.received or connection.ended:
                return False
            connection.write(data)
    return True


async def _read_response(connection: Connection, method: str) -> Response:
    while True:
        data = await connection.receive()
        if not data:
            raise Broken(connection, "the connection closed without an answer")
        response = Response(connection)
        await response.read_head(data, method)
        if response.status >= 200:
            return response
