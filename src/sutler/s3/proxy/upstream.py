"""Requests to an object store, signed with its admin's key."""

from collections.abc import AsyncIterator, Mapping
from functools import lru_cache
from urllib.parse import urlsplit

from sutler.net.proxies import proxy_for
from sutler.s3.protocol.endpoint import Endpoint
from sutler.s3.protocol.errors import S3Error
from sutler.s3.protocol.sigv4 import UNSIGNED_PAYLOAD, encode_path, encode_query
from sutler.s3.proxy.http.connection import Malformed
from sutler.s3.proxy.http.messages import Response
from sutler.s3.proxy.http.pool import Pool
from sutler.s3.proxy.http.tunnel import ForwardProxy

MAX_DOCUMENT_BYTES = 16 * 1024 * 1024


class Upstream:
    def __init__(self, endpoint: Endpoint) -> None:
        url, tls = urlsplit(endpoint.url), endpoint.tls()
        via = ForwardProxy(address) if (address := proxy_for(endpoint.url)) else None
        self._relay = None if tls else via
        """An HTTP proxy that gets absolute URLs, in place of a CONNECT tunnel."""
        # A bucket's own host name goes only into the Host header, so all buckets share these connections.
        self.pool = Pool(url.hostname or "", url.port or (443 if tls else 80), tls, via)
        self._signer = endpoint.signer()
        self._locate = lru_cache(maxsize=16_384)(endpoint.locate)

    async def send(
        self,
        method: str,
        bucket: str,
        key: str,
        query: Mapping[str, str],
        headers: Mapping[str, str],
        body: bytes | AsyncIterator[bytes] = b"",
        payload_hash: str = UNSIGNED_PAYLOAD,
    ) -> Response:
        """The caller must `pool.release` the response, and give the length of a body that streams."""
        host, prefix = self._locate(bucket)
        path = encode_path(f"{prefix}/{key}" if key else prefix or "/")
        encoded = encode_query(query.items()) if query else ""
        sent = self._signer.sign(method, path, encoded, {**headers, "host": host}, payload_hash)
        if isinstance(body, bytes) and method in ("PUT", "POST"):
            sent["content-length"] = str(len(body))
        lines = "".join([f"{name}: {value}\r\n" for name, value in sent.items()])
        if self._relay:
            path, lines = f"http://{host}{path}", lines + self._relay.login
        head = f"{method} {path}{'?' if encoded else ''}{encoded} HTTP/1.1\r\n{lines}\r\n".encode("latin-1")
        if isinstance(body, bytes):
            return await self.pool.send(method, head + body)
        return await self.pool.send(method, head, body)

    async def fetch(
        self,
        method: str,
        bucket: str,
        key: str = "",
        query: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
        body: bytes = b"",
    ) -> tuple[Response, bytes]:
        """Sends a request and reads the whole answer, which must be short."""
        response = await self.send(method, bucket, key, query or {}, headers or {}, body)
        try:
            return response, await read_document(response)
        finally:
            self.pool.release(response)


async def read_document(response: Response) -> bytes:
    body = bytearray()
    while data := await response.read():
        body += data
        if len(body) > MAX_DOCUMENT_BYTES:
            raise Malformed(response.connection, f"an answer is longer than {MAX_DOCUMENT_BYTES} bytes")
    return bytes(body)


def store_failed(message: str, result: str = "upstream-error") -> S3Error:
    return S3Error(502, "InternalError", message, result)
