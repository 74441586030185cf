"""Reaches a server through the HTTP proxy that the environment names."""

import asyncio
import base64
import ssl
from urllib.parse import unquote, urlsplit

from sutler.net.address import join_host_port
from sutler.net.tls import client_context
from sutler.s3.proxy.http.connection import Broken, Connection
from sutler.s3.proxy.http.messages import Response


class ForwardProxy:
    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self.tls = client_context() if parts.scheme == "https" else None
        self.host, self.port = parts.hostname or "", parts.port or (443 if self.tls else 80)
        self.login = ""
        """A header line, or nothing."""
        if parts.username is not None:
            pair = f"{unquote(parts.username)}:{unquote(parts.password or '')}"
            self.login = f"Proxy-Authorization: Basic {base64.b64encode(pair.encode()).decode()}\r\n"

    async def tunnel(self, connection: Connection, host: str, port: int, tls: ssl.SSLContext) -> None:
        """Turns a connection to this proxy into one to the server, with TLS."""
        target = join_host_port(host, port)
        connection.write(f"CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n{self.login}\r\n".encode())
        answer = Response(connection)
        await answer.read_head(await connection.receive(), "HEAD")  # neither answer has a body to read
        if answer.status != 200:
            raise Broken(connection, f"the proxy in HTTPS_PROXY answered {answer.status}")
        loop = asyncio.get_running_loop()
        encrypted = await loop.start_tls(connection.transport, connection, tls, server_hostname=host)
        assert encrypted
        connection.connection_made(encrypted)
