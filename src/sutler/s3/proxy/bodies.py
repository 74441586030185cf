"""Forwards request bodies. The end is held back until all checks pass, so a store never keeps a bad one."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from typing import ClassVar

from sutler.s3.protocol.errors import S3Error, slow_down
from sutler.s3.protocol.payload import UNSIGNED_CHUNKS, Payload
from sutler.s3.proxy.exchange import Exchange

SMALL_BYTES = 128 * 1024
"""A body up to this size is verified before the store hears of it."""
MAX_UNSIZED_BYTES = 4 * 1024 * 1024
"""For XML that does not declare its length. A list of 10,000 parts fits."""
BUFFERED_BYTES = 128 * 1024 * 1024
"""One worker's memory limit for large bodies that cannot be streamed: forms and XML."""
_CHUNK_BYTES = 64 * 1024


def may_buffer(own: int, total: int) -> bool:
    """One namespace may hold no more memory than is still free, so it always leaves room for another."""
    return own <= BUFFERED_BYTES - total


class BufferedBody:
    """Bytes in memory, counted against what the worker allows the request's namespace."""

    _total = 0
    _by_sender: ClassVar[Counter[str]] = Counter()

    def __init__(self, exchange: Exchange) -> None:
        self.size = 0
        self._sender = exchange.client.sender
        self._pieces: list[bytes] = []

    def __enter__(self) -> "BufferedBody":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def add(self, data: bytes) -> None:
        self._pieces.append(data)
        self._count(len(data))
        if self.size > SMALL_BYTES and not may_buffer(
            BufferedBody._by_sender[self._sender], BufferedBody._total
        ):
            raise slow_down("Too many forms and large XML bodies are arriving at once from this namespace.")

    def value(self) -> bytes:
        self._pieces = [b"".join(self._pieces)]
        return self._pieces[0]

    def clear(self) -> None:
        if self.size:
            self._count(-self.size)
        self._pieces = []

    def _count(self, more: int) -> None:
        self.size += more
        BufferedBody._total += more
        BufferedBody._by_sender[self._sender] += more
        if not BufferedBody._by_sender[self._sender]:
            del BufferedBody._by_sender[self._sender]


async def read_whole(exchange: Exchange, payload: Payload, limit: int) -> bytes:
    with BufferedBody(exchange) as held:
        while max(payload.length or 0, held.size) <= limit:
            if not (data := await exchange.read()):
                payload.finish()
                return held.value()
            held.add(payload.feed(data))
    raise S3Error(400, "MaxMessageLengthExceeded", f"This request's body may have at most {limit} bytes.")


async def forward_body(
    exchange: Exchange,
    payload: Payload,
    query: Mapping[str, str],
    headers: Mapping[str, str],
    keep_checksum: bool,
    confirm: Callable[[], None],
) -> None:
    """`confirm` is the last check before the store gets the end of the body."""
    if payload.length is None or payload.length <= SMALL_BYTES:
        body = await read_whole(exchange, payload, MAX_UNSIZED_BYTES)
        confirm()
        await exchange.forward(query, {**headers, **(payload.checksums if keep_checksum else {})}, body)
    elif payload.trailer and keep_checksum:
        framing = {
            # In this order, as Amazon documents it. Garage refuses the other.
            "content-encoding": ",".join(filter(None, ["aws-chunked", headers.get("content-encoding")])),
            "transfer-encoding": "chunked",
            "x-amz-decoded-content-length": str(payload.length),
            "x-amz-trailer": payload.trailer,
        }
        await exchange.forward(
            query, {**headers, **framing}, _framed(exchange, payload, confirm), UNSIGNED_CHUNKS
        )
    else:
        sized = {**headers, "content-length": str(payload.length)}
        await exchange.forward(query, sized, _verified(exchange, payload, 1, confirm))


async def _verified(
    exchange: Exchange, payload: Payload, least: int, confirm: Callable[[], None]
) -> AsyncIterator[bytes]:
    """Pieces of at least `least` bytes, but for the last. That one is kept back until all checks pass."""
    kept = b""
    while data := await exchange.read():
        if data := payload.feed(data):
            if len(kept) >= least:
                yield kept
                kept = data
            else:
                kept += data
    payload.finish()
    confirm()
    yield kept


async def _framed(exchange: Exchange, payload: Payload, confirm: Callable[[], None]) -> AsyncIterator[bytes]:
    """Unsigned `aws-chunked` inside HTTP chunks, as the AWS SDKs send it."""
    async for data in _verified(exchange, payload, _CHUNK_BYTES, confirm):
        size = b"%x\r\n" % len(data)
        yield b"%x\r\n%b%b\r\n\r\n" % (len(size) + len(data) + 2, size, data)
    trailer = f"0\r\n{payload.trailer}:{payload.checksums[payload.trailer]}\r\n\r\n".encode()
    yield b"%x\r\n%b\r\n0\r\n\r\n" % (len(trailer), trailer)
