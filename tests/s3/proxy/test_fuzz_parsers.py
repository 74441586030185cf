"""The parsers of HTTP, `aws-chunked` and forms, on damaged input in any pieces.

Each must refuse with its own error, or agree with a strict reader here that sees the whole input at once.
"""

import asyncio
import re
from contextlib import suppress
from unittest.mock import Mock

import pytest

from sutler.s3.protocol.chunks import ChunkDecoder
from sutler.s3.protocol.errors import S3Error
from sutler.s3.protocol.form import Form
from sutler.s3.proxy.http.connection import Broken
from sutler.s3.proxy.http.server import Client, Server
from tests.s3.fuzzing import chances, cut, lengths, mutated
from tests.s3.proxy import wire

pytestmark = pytest.mark.timeout(600)

DECOYS = (b"", b"x", b"GET /smuggled HTTP/1.1\r\nHost: h\r\n\r\n", b"0\r\n\r\n", b"\r\n------borde", b"\r\n")


def content(chance):
    return b"".join(chance.choices(DECOYS, k=chance.randint(0, 4)))


def chunked(chance, data, trailer=b""):
    chunks = b"".join(b"%x\r\n%b\r\n" % (len(piece), piece) for piece in cut(chance, data))
    return chunks + b"0\r\n" + trailer + b"\r\n"


def dechunked(data):
    """The content, and what follows the last chunk's header. None if the framing is broken."""
    body = b""
    while found := re.match(rb"([0-9a-fA-F]+)(;[^\r\n]*)?\r\n", data):
        size, data = int(found[1], 16), data[found.end() :]
        if not size:
            return body, data
        if data[size : size + 2] != b"\r\n":
            break
        body, data = body + data[:size], data[size + 2 :]
    return None


def pipeline(chance):
    stream = b""
    for number in range(3):
        body, headers = content(chance), {"Host": "h", "X-Number": number}
        if chance.random() < 0.3:
            headers["Transfer-Encoding"] = "chunked"
            body = chunked(chance, body, chance.choice((b"", b"X-Number: 9\r\n")))
        elif body:
            headers["Content-Length"] = len(body)
        stream += wire.head(chance.choice(("GET", "PUT", "POST")), f"/b/{number}", headers) + body
    return stream


def requests_in(stream):
    """By RFC 9112, up to the first request whose length is not certain."""
    while True:
        head, complete, stream = stream.lstrip(b"\r\n").partition(b"\r\n\r\n")
        first, *lines = head.split(b"\r\n")
        fields = [re.fullmatch(rb"([-!#-'*+.^-`|~\w]+):[ \t]*([^\r\n]*?)[ \t]*", line) for line in lines]
        if not complete or len(first.split()) != 3 or not all(fields):
            return
        values = {
            name: [each[2].lower() for each in fields if each[1].lower() == name]
            for name in (b"content-length", b"transfer-encoding", b"x-number")
        }
        length, coding, number = values.values()
        if coding:
            if length or coding != [b"chunked"] or not (found := dechunked(stream)):
                return
            body, stream = found[0], (b"\r\n" + found[1]).partition(b"\r\n\r\n")[2]
        elif len(length) > 1 or not (size := (length or [b"0"])[0]).isdigit() or int(size) > len(stream):
            return
        else:
            body, stream = stream[: int(size)], stream[int(size) :]
        yield first.split()[1].decode("latin-1"), b",".join(number), body


async def served(pieces):
    """The requests that the real connection loop hands over in full. The transport is a stand-in."""
    requests, crashes = [], []

    async def handle(client, request, data):
        try:
            await request.read_head(data)
            body = b""
            while more := await request.read():
                body += more
            requests.append(
                (request.target, request.headers.get("x-number", "").encode("latin-1").lower(), body)
            )
            client.reply_head(request, 200, [])
        except Broken:
            pass
        except Exception as error:
            crashes.append(error)

    server = Server(handle, 5, 1)
    client, transport = Client(server), Mock(spec=asyncio.Transport)
    transport.get_extra_info.return_value, transport.is_closing.return_value = None, False
    transport.close.side_effect = lambda: client.connection_lost(None)
    client.connection_made(transport)
    task = server.clients[client]
    for piece in pieces:
        client.get_buffer(-1)[: len(piece)] = piece
        client.buffer_updated(len(piece))
        await asyncio.sleep(0)
    client.eof_received()
    await asyncio.wait_for(task, 2)
    assert crashes == []
    return requests


@lengths(500)
def test_no_bytes_of_one_request_become_part_of_another(rounds):
    async def run():
        for chance in chances(rounds):
            stream, intact = pipeline(chance), chance.random() < 0.1
            stream = stream if intact else mutated(chance, stream)
            got, expected = await served(cut(chance, stream)), list(requests_in(stream))
            assert got == expected[: len(got)], repr(stream)
            if (
                intact
            ):  # the connection may close after a chunked body, and the client then sends the rest again
                assert len(got) == 3 or (got and b"chunked" in stream)

    asyncio.run(run())


@lengths(2000)
def test_chunks_are_refused_or_decoded_as_they_are_framed(rounds):
    for chance in chances(rounds):
        data, intact = content(chance), chance.random() < 0.1
        body = chunked(chance, data, chance.choice((b"", b"x-amz-checksum-crc32:AAAAAA==\r\n")))
        body = body if intact else mutated(chance, body)
        decoder = ChunkDecoder(len(data), None)
        try:
            decoded = b"".join(map(decoder.feed, cut(chance, body)))
            decoder.finish()
        except S3Error:
            assert not intact
        else:
            assert decoded == dechunked(body)[0] and len(decoded) == len(data), repr(body)


async def read_form(pieces):
    remaining = iter([*pieces, b"", b""])  # a reader that ignores the end would run out, and fail

    async def read():
        return next(remaining)

    with suppress(S3Error):
        form, data = Form(wire.FORM_TYPE["Content-Type"], read), b""
        await form.read_fields()
        while more := await form.read_file():
            data += more
        return form.fields, data
    return None


@lengths(1500)
def test_a_form_is_refused_or_gives_exactly_one_of_its_parts_as_the_file(rounds):
    async def run():
        for chance in chances(rounds):
            fields, data = {"key": "k", "policy": content(chance).decode()}, content(chance)
            body, intact = wire.form_body(fields, data), chance.random() < 0.1
            body = body if intact else mutated(chance, body)
            got = await read_form(cut(chance, body))
            if intact:
                assert got == (fields, data)
            elif got:
                parts = (b"\r\n" + body).split(b"\r\n------border")[1:-1]
                assert got[1] in [part.partition(b"\r\n\r\n")[2] for part in parts], body
                assert await read_form([body]) in (got, None), body

    asyncio.run(run())
