"""One request and its reply, with all that the metrics and the audit log record of them."""

import itertools
import re
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from email.utils import formatdate

from sutler.s3.contract import Credential
from sutler.s3.protocol.cors import VARY, Rule, reply_headers
from sutler.s3.protocol.documents import error_document, with_request_id
from sutler.s3.protocol.errors import S3Error
from sutler.s3.protocol.sigv4 import UNSIGNED_PAYLOAD, encode_path
from sutler.s3.proxy.http.connection import PIECE_BYTES
from sutler.s3.proxy.http.messages import Request, Response
from sutler.s3.proxy.http.server import Client
from sutler.s3.proxy.http.splice import can_splice, splice
from sutler.s3.proxy.upstream import Upstream, read_document, store_failed

_ID_PREFIX = secrets.token_hex(4).upper()
_numbers = itertools.count()
_PADDING = re.compile(rb"\s*+(?:<\?xml[^>]*>\s*)?")
_ADMIN_REFUSED = re.compile(
    rb"<Code>(SignatureDoesNotMatch|InvalidAccessKeyId|RequestTimeTooSkewed|AuthorizationHeaderMalformed"
    rb"|ExpiredToken|InvalidToken|InvalidTokenId)<"
)


class Exchange:
    # Filled in as far as the request gets.
    operation = "Unknown"
    auth_mode = "anonymous"
    credential: Credential | None = None
    cors: Mapping[str, Sequence[Rule]] | None = None
    """By backend, the rules of the buckets that have this name."""
    backend = ""
    bucket = ""
    key = ""
    virtual = False
    status = 0
    result = "ok"
    bytes_in = 0
    bytes_out = 0
    upstream_seconds: float | None = None
    upstream: Upstream
    edit_answer: Callable[[bytes], bytes] | None = None
    """Rewrites the XML that the store answers with."""

    def __init__(self, client: Client, request: Request) -> None:
        self.client, self.request = client, request
        self.id = f"{_ID_PREFIX}{next(_numbers):08X}"
        self.started = time.perf_counter()
        self.notes: dict[str, object] = {}
        """Extra fields for the audit log."""

    async def read(self) -> bytes:
        """Returns the next piece of the body. Sends `100 Continue` first, if the client waits for it."""
        request = self.request
        if request.expects_continue:  # even with an empty body, or botocore misreads its next reply
            request.expects_continue = False
            self.client.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        data = await request.read()
        self.bytes_in += len(data)
        return data

    def object_url(self) -> str:
        """Where the client can read the object, in the addressing style that it used."""
        host = self.request.headers.get("host", "")
        path = encode_path(f"/{self.key}" if self.virtual else f"/{self.bucket}/{self.key}")
        return f"{'https' if self.client.encrypted else 'http'}://{host}{path}"

    def cors_rules(self) -> Sequence[Rule]:
        """Until the backend is known, a name that has rules on two of them has none."""
        by_backend = self.cors or {}
        if self.backend or len(by_backend) != 1:
            return by_backend.get(self.backend, ())
        return next(iter(by_backend.values()))

    def reply(self, status: int, body: bytes = b"", headers: Mapping[str, str] | None = None) -> None:
        """Answers from the proxy itself."""
        fields = {"Date": formatdate(usegmt=True), **(headers or {})}
        if status != 204:
            fields["Content-Length"] = str(len(body))
        if body:
            fields["Content-Type"] = "application/xml"
        self._send(self._head(status, _lines(fields)), b"" if self.request.method == "HEAD" else body)

    def refuse(self, error: S3Error) -> None:
        self.notes["code"] = error.code
        resource = self.request.target.partition("?")[0][:2048]
        headers = {"Retry-After": "1"} if error.status == 503 else {}
        self.reply(error.status, error_document(error, resource, self.id), headers)

    async def forward(
        self,
        query: Mapping[str, str],
        headers: Mapping[str, str],
        body: bytes | AsyncIterator[bytes] = b"",
        payload_hash: str = UNSIGNED_PAYLOAD,
    ) -> None:
        """Sends the request to the store, and the store's answer to the client."""
        upstream, started = self.upstream, time.perf_counter()
        response = await upstream.send(
            self.request.method, self.bucket, self.key, query, headers, body, payload_hash
        )
        self.upstream_seconds = time.perf_counter() - started
        try:
            if response.status >= 400 and not response.bodiless:
                self.pass_on(response, await read_document(response))
            elif self.edit_answer:
                await self._relay_edited(response, self.edit_answer)
            else:
                await self._relay(response)
        finally:
            upstream.pool.release(response)

    def pass_on(self, response: Response, body: bytes) -> None:
        """Sends the client a store's answer that has been read in full."""
        # These errors are about the admin key: they would mislead the client, and may quote that key.
        if found := _ADMIN_REFUSED.search(body):
            message = f"The store refuses the proxy's key ({found[1].decode()}). Check the S3Backend."
            raise store_failed(message, "sign-error")
        if response.status >= 400:
            body = with_request_id(body, self.id)
        response.fields.append(b"Content-Length: %d\r\n" % len(body))
        self._send(self._head(response.status, response.fields), body)

    async def _relay(self, response: Response) -> None:
        client, chunked = self.client, False
        if response.length is not None:
            response.fields.append(b"Content-Length: %d\r\n" % response.length)
        elif not response.bodiless and self.request.version == "1.1":
            response.fields.append(b"Transfer-Encoding: chunked\r\n")
            chunked = True
        at_hand = await response.read() if response.connection.received and not chunked else b""
        self._send(self._head(response.status, response.fields), at_hand)
        del at_hand
        if not (response.finished or client.encrypted):
            response.connection.piece_bytes = PIECE_BYTES
        if can_splice(response, client):
            await splice(response, client, self._count_out)
        while not response.finished:
            if data := await response.read():
                self.bytes_out += len(data)
                client.write(_chunk(data) if chunked else data)
                del data  # a slow client must not keep it in memory
                if client.congested:
                    response.connection.stop_reading()
                    await client.drain()
        if chunked:
            self._send_chunk(b"")

    async def _relay_edited(self, response: Response, edit: Callable[[bytes], bytes]) -> None:
        """A slow store sends whitespace first. That is passed on at once, to keep the client waiting."""
        if response.length is not None or self.request.version != "1.1":
            self.pass_on(response, edit(await read_document(response)))
            return
        response.fields.append(b"Transfer-Encoding: chunked\r\n")
        self._send(self._head(response.status, response.fields), b"")
        while (data := await response.read()) and _PADDING.fullmatch(data):
            self._send_chunk(data)
        if data:
            self._send_chunk(edit(data + await read_document(response)))
        self._send_chunk(b"")

    def _send_chunk(self, data: bytes) -> None:
        self.bytes_out += len(data)
        self.client.write(_chunk(data))

    def _head(self, status: int, fields: list[bytes]) -> bytes:
        self.status = status
        fields.append(f"x-amz-request-id: {self.id}\r\n".encode())
        if self.cors:
            method, headers = self.request.method, self.request.headers
            added = VARY if method == "OPTIONS" else reply_headers(self.cors_rules(), method, headers)
            fields += _lines(added)
        return self.client.reply_head(self.request, status, fields)

    def _send(self, head: bytes, body: bytes) -> None:
        self.bytes_out += len(body)
        self.client.write(head + body)

    def _count_out(self, size: int) -> None:
        self.bytes_out += size


def _lines(headers: Mapping[str, str]) -> list[bytes]:
    return [f"{name}: {value}\r\n".encode("latin-1") for name, value in headers.items()]


def _chunk(data: bytes) -> bytes:
    return b"%x\r\n%b\r\n" % (len(data), data)
