"""Moves a body between two plain sockets inside the kernel, so that the proxy copies none of it."""

import fcntl
import os
from collections.abc import Callable
from contextlib import ExitStack

from sutler.s3.proxy.http.connection import BUFFER_BYTES, Broken, Connection
from sutler.s3.proxy.http.messages import Response

WORTHWHILE_BYTES = 512 * 1024
_PIPE_BYTES = 1024 * 1024
_AVAILABLE = hasattr(os, "splice")


def can_splice(response: Response, sink: Connection) -> bool:
    source = response.connection
    return response.remaining >= WORTHWHILE_BYTES and _AVAILABLE and not (source.encrypted or sink.encrypted)


async def splice(response: Response, sink: Connection, count: Callable[[int], None]) -> None:
    """Sends the rest of the body to `sink`, and tells `count` the size of each piece.

    Sends nothing if no large pipe is to be had, since copying is quicker than a small one.
    """
    source = response.connection
    with ExitStack() as stack:
        pipe_out, pipe_in = os.pipe()
        stack.callback(os.close, pipe_out)
        stack.callback(os.close, pipe_in)
        try:
            fcntl.fcntl(pipe_in, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        except PermissionError:  # the user's allowance is 64 of them by default
            return
        source.stop_reading()
        while source.received and not response.finished:
            sink.write(await _counted(response, count))
        sink.transport.set_write_buffer_limits(0)
        await sink.drain()
        incoming, outgoing = _borrow(source, stack), _borrow(sink, stack)
        sink.transport.set_write_buffer_limits(BUFFER_BYTES)
        while response.remaining:
            # Waiting first, even if there is data, gives the other requests their turn.
            await _ready(source, incoming, writing=False)
            held = _move(source, incoming, pipe_in, min(response.remaining, _PIPE_BYTES))
            response.consumed(held)
            while held:
                moved = _move(sink, pipe_out, outgoing, held)
                count(moved)
                if held := held - moved:
                    await _ready(sink, outgoing, writing=True)


async def _counted(response: Response, count: Callable[[int], None]) -> bytes:
    """A function of its own, so that the piece is not held for the length of the download."""
    data = await response.read()
    count(len(data))
    return data


def _borrow(connection: Connection, stack: ExitStack) -> int:
    """A descriptor of our own, since the event loop will not watch one that a transport holds."""
    if connection.transport.is_closing():
        raise Broken(connection, "the connection was closed")
    descriptor = os.dup(connection.transport.get_extra_info("socket").fileno())
    stack.callback(os.close, descriptor)
    return descriptor


def _move(connection: Connection, origin: int, destination: int, size: int) -> int:
    try:
        moved = os.splice(origin, destination, size, flags=os.SPLICE_F_MOVE | os.SPLICE_F_NONBLOCK)
    except BlockingIOError:
        return 0
    except OSError as error:
        raise Broken(connection, str(error)) from None
    if not moved:
        raise Broken(connection, "the connection closed before the end of the body")
    return moved


async def _ready(connection: Connection, descriptor: int, writing: bool) -> None:
    loop = connection.loop
    (loop.add_writer if writing else loop.add_reader)(descriptor, connection.wake)
    try:
        await connection.event(connection.stall_timeout)
    finally:
        (loop.remove_writer if writing else loop.remove_reader)(descriptor)
