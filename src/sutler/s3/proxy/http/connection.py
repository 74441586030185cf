"""One socket, used by one task at a time."""

import asyncio
from collections import deque
from typing import cast

BUFFER_BYTES = 128 * 1024
"""Writing pauses while more than this is unsent."""
PIECE_BYTES = 256 * 1024
TLS_PIECE_BYTES = 64 * 1024
"""TLS keeps buffers as large as the largest write, for as long as the connection lasts."""

_LANDING = memoryview(bytearray(PIECE_BYTES))
"""Every socket is read into this, and each piece is copied out at once."""


class Broken(Exception):
    """The peer closed the connection, went silent or did not speak HTTP."""

    def __init__(self, connection: "Connection", cause: str) -> None:
        super().__init__(cause)
        self.connection = connection


class Stalled(Broken):
    pass


class Malformed(Broken):
    pass


class Connection(asyncio.BufferedProtocol):
    transport: asyncio.Transport
    piece_bytes = PIECE_BYTES
    """The most to read at a time."""

    def __init__(self, stall_timeout: float) -> None:
        self.stall_timeout = stall_timeout
        """How long the peer may stay silent, or accept nothing."""
        self.received: deque[bytes] = deque()
        self.ended = False
        """Nothing more will arrive."""
        self.closed = False
        self.congested = False
        self.loop = asyncio.get_running_loop()
        self._unread = 0
        self._reading = True
        self._waiter: asyncio.Future[None] | None = None
        self._deadline = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.encrypted = transport.get_extra_info("sslcontext") is not None
        self.transport.set_write_buffer_limits(TLS_PIECE_BYTES // 2 if self.encrypted else BUFFER_BYTES)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _LANDING[: self.piece_bytes]

    def buffer_updated(self, nbytes: int) -> None:
        self.received.append(bytes(_LANDING[:nbytes]))
        self._unread += nbytes
        if self._unread > self.piece_bytes // 2:
            self.stop_reading()
        self.wake()

    def connection_lost(self, exc: Exception | None) -> None:
        self.ended = self.closed = True
        if self._timer:
            self._timer.cancel()
            self._timer = None
        self.wake()

    def pause_writing(self) -> None:
        self.congested = True

    def resume_writing(self) -> None:
        self.congested = False
        self.wake()

    def stop_reading(self) -> None:
        if self._reading and not self.transport.is_closing():
            self._reading = False
            self.transport.pause_reading()

    def resume_reading(self) -> None:
        if not self._reading and not self.transport.is_closing():
            self._reading = True
            self.transport.resume_reading()

    async def receive(self, seconds: float | None = None) -> bytes:
        """The next bytes, or none once the peer has closed."""
        while not self.received:
            if self.ended:
                return b""
            self.resume_reading()
            await self.event(self.stall_timeout if seconds is None else seconds)
        data = self.received.popleft()
        self._unread -= len(data)
        return data

    def put_back(self, data: bytes) -> None:
        self.received.appendleft(data)
        self._unread += len(data)

    def write(self, data: bytes) -> None:
        if self.transport.is_closing():
            raise Broken(self, "the connection was closed")
        self.transport.write(data)

    async def drain(self) -> None:
        while self.congested and not self.transport.is_closing():
            await self.event(self.stall_timeout)

    def event(self, seconds: float) -> asyncio.Future[None]:
        """Returns when anything happens on the socket, or raises Stalled."""
        self._waiter = self.loop.create_future()
        self._deadline = self.loop.time() + seconds
        # A timer per wait would cost more than the rest of a small request, so one that is early is kept.
        if self._timer is None or self._deadline < self._timer_at:
            self._set_timer()
        return self._waiter

    def wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_at = self._deadline
        self._timer = self.loop.call_later(self._deadline - self.loop.time(), self._check_deadline)

    def _check_deadline(self) -> None:
        self._timer = None
        if self._waiter and not self._waiter.done():
            if self._deadline > self._timer_at:
                self._set_timer()
            else:
                self._waiter.set_exception(Stalled(self, "the connection stalled"))
