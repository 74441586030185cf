"""HTTP requests to the services that Sutler manages.

Every request has a deadline and a limit on the size of its reply. Redirects are never followed, since that
would send credentials to another host.
"""

import ssl
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import aiohttp
from yarl import URL

from sutler.net.proxies import proxy_for

CONNECTIONS_PER_SERVER = 32


class Limits(NamedTuple):
    seconds: float
    """For the whole request, including the reply's body."""
    reply_mib: int
    """After decompression."""
    connect_seconds: float | None = None


class Reply(NamedTuple):
    status: int
    reason: str
    headers: Mapping[str, str]
    body: bytes


class ReplyTooLarge(aiohttp.ClientError):
    """The body is larger than `Limits.reply_mib`."""


def new_session(tls: ssl.SSLContext | None = None) -> aiohttp.ClientSession:
    """Returns a connection pool for `request`, which the caller closes. It keeps no cookies.

    Connections are limited per server and not in total, so a server that hangs delays no other.
    """
    connector = aiohttp.TCPConnector(limit=0, limit_per_host=CONNECTIONS_PER_SERVER, ssl=tls or True)
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())


async def request(
    session: aiohttp.ClientSession,
    method: str,
    url: URL | str,
    limits: Limits,
    *,
    headers: Mapping[str, str] | None = None,
    json: object = None,
    body: bytes | None = None,
    tls: ssl.SSLContext | None = None,
    tls_name: str | None = None,
    direct: bool = False,
    middlewares: Sequence[aiohttp.ClientMiddlewareType] | None = None,
) -> Reply:
    """Sends a request and returns the reply, whatever its status. Raises ClientError or TimeoutError.

    `tls_name` is the name that the server's certificate must have, if that is not the URL's host.
    `direct` ignores HTTP_PROXY and HTTPS_PROXY. Set it for a pod's IP address, which no proxy can reach.
    """
    async with session.request(
        method,
        url,
        headers=headers,
        json=json,
        data=body,
        ssl=tls or True,
        server_hostname=tls_name if URL(url).scheme == "https" else None,
        proxy=None if direct else proxy_for(str(url)),
        allow_redirects=False,
        middlewares=middlewares,
        timeout=aiohttp.ClientTimeout(total=limits.seconds, sock_connect=limits.connect_seconds),
    ) as response:
        content = bytearray()
        async for chunk in response.content.iter_any():
            content += chunk
            if len(content) > limits.reply_mib * 2**20:
                raise ReplyTooLarge(f"the reply is larger than {limits.reply_mib} MiB")
        return Reply(response.status, response.reason or "", response.headers, bytes(content))
