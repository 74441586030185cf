"""Requests and responses as they arrive.

llhttp parses and validates every head and all chunked framing. A body of known length is only counted,
which spares a copy of each byte.
"""

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser, HttpResponseParser

from sutler.s3.protocol.headers import without_aws_chunked
from sutler.s3.proxy.http.connection import Broken, Connection, Malformed

MAX_HEAD_BYTES = 32 * 1024
HEAD_SECONDS = 10
"""From the first byte of a head to its last."""

_OWN_FIELDS = frozenset(
    b"connection keep-alive content-encoding content-length transfer-encoding trailer upgrade "
    b"x-amz-request-id strict-transport-security alt-svc set-cookie location "
    b"access-control-allow-origin access-control-allow-credentials access-control-allow-methods "
    b"access-control-allow-headers access-control-expose-headers access-control-max-age".split()
)


class HeadTooLarge(Malformed):
    pass


class _Message:
    length: int | None = None
    """What Content-Length says."""
    remaining = 0
    """The part of `length` that is unread."""
    chunked = False
    finished = False
    """The whole body has been read."""
    keep_alive = False
    _head_complete = False
    _parsed_to_end = False

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    async def read(self) -> bytes:
        """The next piece of the body, or nothing at its end."""
        if self.finished:
            return b""
        if self.chunked:
            return await self._read_chunked()
        data = await self.connection.receive()
        if self.length is None:  # a response that lasts until the connection closes
            self.finished = not data
            return data
        if not data:
            raise Broken(self.connection, "the connection closed before the end of the body")
        if len(data) > self.remaining:
            self.connection.put_back(data[self.remaining :])
            data = data[: self.remaining]
        self.consumed(len(data))
        return data

    def consumed(self, count: int) -> None:
        self.remaining -= count
        self.finished = not self.remaining

    async def _read_head(self, parser: HttpRequestParser | HttpResponseParser, data: bytes) -> None:
        connection, fed, deadline = self.connection, 0, 0.0
        self._parser = parser
        while (end := data.find(b"\r\n\r\n", max(fed - 3, 0), MAX_HEAD_BYTES)) < 0:
            if len(data) >= MAX_HEAD_BYTES:
                raise HeadTooLarge(connection, f"the request line and headers exceed {MAX_HEAD_BYTES} bytes")
            self._feed(parser, data[fed:])
            fed, deadline = len(data), deadline or connection.loop.time() + HEAD_SECONDS
            more = await connection.receive(min(deadline - connection.loop.time(), connection.stall_timeout))
            if not more:
                raise Broken(connection, "the connection closed before the end of the headers")
            data += more
        end += 4
        self._feed(parser, data[fed:end])
        if not self._head_complete:
            raise Malformed(connection, "the first line is empty")
        if end < len(data):
            connection.put_back(data[end:])
        if self.chunked:
            self._pieces: list[bytes] = []
        else:
            del self._parser  # it refers to this message, and a cycle would wait for the collector

    async def _read_chunked(self) -> bytes:
        framing = 0
        while not self._pieces and not self._parsed_to_end:
            if framing > MAX_HEAD_BYTES:
                raise Malformed(self.connection, f"a chunk header or trailer exceeds {MAX_HEAD_BYTES} bytes")
            data = await self.connection.receive()
            if not data:
                raise Broken(self.connection, "the connection closed before the end of the body")
            framing += len(data)
            self._feed(self._parser, data)
        data = b"".join(self._pieces)
        self._pieces.clear()
        self.finished = self._parsed_to_end
        return data

    def _feed(self, parser: HttpRequestParser | HttpResponseParser, data: bytes) -> None:
        try:
            parser.feed_data(data)
        except HttpParserUpgrade:  # an offer of another protocol, which a server may ignore
            if self.chunked:
                raise Malformed(self.connection, "a chunked body cannot come with Upgrade") from None
        except HttpParserError as error:
            if not self._parsed_to_end:
                raise Malformed(self.connection, str(error)) from None
            self.keep_alive = False  # what was pipelined behind a chunked body is lost

    def on_message_begin(self) -> None:
        if self._head_complete:
            raise HttpParserError("a second message")

    def on_headers_complete(self) -> None:
        self._head_complete = True
        # Asked any later, the parser has forgotten the headers of a message without a body.
        self.keep_alive = self._parser.should_keep_alive()

    def on_body(self, data: bytes) -> None:
        self._pieces.append(data)

    def on_message_complete(self) -> None:
        self._parsed_to_end = True


class Request(_Message):
    method = ""
    target = ""
    version = "1.1"
    expects_continue = False
    """The client waits for `100 Continue`, and has not had it."""
    headers: dict[str, str]
    """Names in lower case, values in Latin-1, repeats joined by commas."""

    async def read_head(self, data: bytes) -> None:
        """`data` is what has arrived so far."""
        headers = self.headers = {}
        parser = HttpRequestParser(self)
        await self._read_head(parser, data)
        self.method, self.version = parser.get_method().decode(), parser.get_http_version()
        if "content-length" in headers:
            self.length = self.remaining = int(headers["content-length"].lstrip("0") or 0)
        elif self.chunked and headers["transfer-encoding"].lower() != "chunked":
            raise Malformed(self.connection, "the only Transfer-Encoding is chunked")
        if self.version != "1.1":
            self.keep_alive = False
            if self.version != "1.0":  # llhttp lets a request line without a version end in a bare LF
                raise Malformed(self.connection, "the version must be HTTP/1.1 or HTTP/1.0")
        if "expect" in headers:
            self.expects_continue = self.version == "1.1" and headers["expect"].lower() == "100-continue"
        self.finished = not (self.remaining or self.chunked)

    def on_url(self, part: bytes) -> None:
        self.target += part.decode("latin-1")

    def on_header(self, raw_name: bytes, raw_value: bytes) -> None:
        if not self._head_complete:  # a trailer must not alter what has been authorised
            name, value = raw_name.lower().decode(), raw_value.rstrip(b" \t").decode("latin-1")
            headers = self.headers
            headers[name] = f"{headers[name]},{value}" if name in headers else value

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self.chunked = "transfer-encoding" in self.headers


class Response(_Message):
    status = 0
    fields: list[bytes]
    """The header lines that are to be passed on, as they came."""
    bodiless = False

    async def read_head(self, data: bytes, method: str) -> None:
        self.fields = []
        parser = HttpResponseParser(self)
        await self._read_head(parser, data)
        self.status = status = parser.get_status_code()
        self.bodiless = method == "HEAD" or status in (204, 304) or status < 200
        self.remaining = 0 if self.bodiless else self.length or 0
        self.finished = self.bodiless or self.length == 0

    def header(self, name: str) -> str | None:
        start = f"{name}: ".encode()
        found = (line for line in self.fields if line[: len(start)].lower() == start)
        return next((line[len(start) : -2].decode("latin-1") for line in found), None)

    def on_header(self, name: bytes, value: bytes) -> None:
        lower = name.lower()
        if lower not in _OWN_FIELDS:
            self.fields.append(b"%b: %b\r\n" % (name, value))
        elif lower == b"content-encoding":  # SeaweedFS saves the framing of an upload as if it were this
            if codings := without_aws_chunked(value.decode("latin-1")):
                self.fields.append(b"%b: %b\r\n" % (name, codings.encode("latin-1")))
        elif lower == b"content-length":
            self.length = int(value)
        elif lower == b"transfer-encoding":
            self.chunked = True
