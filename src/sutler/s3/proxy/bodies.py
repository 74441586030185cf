"""Passes request bodies on in such a way that a store never gets the whole of a bad one."""

from collections.abc import AsyncIterator, Mapping

from sutler.s3.protocol.errors import S3Error, slow_down
from sutler.s3.protocol.payload import UNSIGNED_CHUNKS, Payload
from sutler.s3.proxy.exchange import Exchange

SMALL_BYTES = 128 * 1024
"""A body up to this size is verified before the store hears of it."""
MAX_UNSIZED_BYTES = 4 * 1024 * 1024
"""For XML that does not declare its length. A list of 10,000 parts fits."""
HELD_BYTES = 64 * 1024 * 1024
"""All that one worker holds of larger bodies that cannot stream: forms, and XML."""
_CHUNK_BYTES = 64 * 1024


class Held:
    """Bytes in memory, counted against what the worker allows all requests together."""

    _everywhere = 0

    def __init__(self) -> None:
        self.size = 0
        self._pieces: list[bytes] = []

    def __enter__(self) -> "Held":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def add(self, data: bytes) -> None:
        self._pieces.append(data)
        self.size += len(data)
        Held._everywhere += len(data)
        if Held._everywhere > HELD_BYTES and self.size > SMALL_BYTES:
            raise slow_down("Too many forms and large XML bodies are arriving at once.")

    def value(self) -> bytes:
        self._pieces = [b"".join(self._pieces)]
        return self._pieces[0]

    def clear(self) -> None:
        Held._everywhere -= self.size
        self.size, self._pieces = 0, []


async def read_whole(exchange: Exchange, payload: Payload, limit: int) -> bytes:
    with Held() as held:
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
) -> None:
    if payload.length is None or payload.length <= SMALL_BYTES:
        body = await read_whole(exchange, payload, MAX_UNSIZED_BYTES)
        await exchange.forward(query, {**headers, **(payload.checksums if keep_checksum else {})}, body)
    elif payload.trailer and keep_checksum:
        framing = {
            "content-encoding": ",".join(filter(None, [headers.get("content-encoding"), "aws-chunked"])),
            "transfer-encoding": "chunked",
            "x-amz-decoded-content-length": str(payload.length),
            "x-amz-trailer": payload.trailer,
        }
        await exchange.forward(query, {**headers, **framing}, _framed(exchange, payload), UNSIGNED_CHUNKS)
    else:
        sized = {**headers, "content-length": str(payload.length)}
        await exchange.forward(query, sized, _verified(exchange, payload, 1))


async def _verified(exchange: Exchange, payload: Payload, least: int) -> AsyncIterator[bytes]:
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
    yield kept


async def _framed(exchange: Exchange, payload: Payload) -> AsyncIterator[bytes]:
    """Unsigned `aws-chunked` inside HTTP chunks, as the AWS SDKs send it."""
    async for data in _verified(exchange, payload, _CHUNK_BYTES):
        size = b"%x\r\n" % len(data)
        yield b"%x\r\n%b%b\r\n\r\n" % (len(size) + len(data) + 2, size, data)
    trailer = f"0\r\n{payload.trailer}:{payload.checksums[payload.trailer]}\r\n\r\n".encode()
    yield b"%x\r\n%b\r\n0\r\n\r\n" % (len(trailer), trailer)
