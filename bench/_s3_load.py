"""S3 clients that cost as little as they can, so that the servers set the pace. Requests are signed once."""

import selectors
import socket
import ssl
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass

from sutler.s3.protocol.sigv4 import UNSIGNED_PAYLOAD, Signer
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.pki import Authority
from sutler.sandbox.processes import Process

BUCKET = "bench"


@dataclass(frozen=True)
class Target:
    name: str
    process: Process
    port: int
    key: tuple[str, str]
    authority: Authority | None = None

    def connect(self) -> socket.socket:
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=120)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if not self.authority:
            return connection
        context = ssl.create_default_context(cafile=self.authority.certificate_path)
        return context.wrap_socket(connection, server_hostname="127.0.0.1")

    def head(self, method: str, key: str, size: int = 0, payload: str = UNSIGNED_PAYLOAD) -> bytes:
        path = f"/{BUCKET}/{key}".rstrip("/")
        headers = {"host": f"127.0.0.1:{self.port}"} | ({"content-length": size} if method == "PUT" else {})
        signed = Signer(*self.key, "us-east-1").sign(method, path, "", headers, payload)
        lines = "".join(f"{name}: {value}\r\n" for name, value in signed.items())
        return f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode()


def transfer(target: Target, head: bytes, body: Iterable[bytes] = ()) -> int:
    """Makes one request, and gives the size of the answer's body."""
    with target.connect() as connection:
        for piece in (head, *body):
            connection.sendall(piece)
        size, missing = begin_answer(connection)
        buffer = bytearray(1024 * 1024)
        while missing:
            if not (count := connection.recv_into(buffer)):
                raise SandboxError(f"{target.name} cut an answer short")
            missing -= count
        return size


def begin_answer(connection: socket.socket) -> tuple[int, int]:
    """The size of the body, and how much of it is still to be read."""
    data = connection.recv(8192)
    while b"\r\n\r\n" not in data and (more := connection.recv(8192)):
        data += more
    if not data.startswith(b"HTTP/1.1 20"):
        raise SandboxError(f"a request failed: {data[:2000]!r}")
    head, _, body = data.partition(b"\r\n\r\n")
    size = int(head.partition(b"Content-Length: ")[2].partition(b"\r")[0] or 0)
    return size, size - len(body)


def hammer(target: Target, requests: Iterator[bytes], connections: int, seconds: float) -> int:
    """Keeps a request in progress on each connection, and gives how many were answered."""
    answered = 0
    with ExitStack() as stack:
        selector, missing = stack.enter_context(selectors.DefaultSelector()), {}
        for _ in range(connections):
            connection = stack.enter_context(target.connect())
            selector.register(connection, selectors.EVENT_READ)
            connection.sendall(next(requests))
            missing[connection] = 0
        end = time.monotonic() + seconds
        while missing:
            for ready, _ in selector.select():
                connection = ready.fileobj
                if not missing[connection]:
                    missing[connection] = begin_answer(connection)[1]
                elif data := connection.recv(65536):
                    missing[connection] -= len(data)
                else:
                    raise SandboxError(f"{target.name} cut an answer short")
                if missing[connection]:
                    continue
                answered += 1
                if time.monotonic() < end:
                    connection.sendall(next(requests))
                else:
                    selector.unregister(connection)
                    del missing[connection]
    return answered


def read_slowly(target: Target, head: bytes, readers: int, seconds: float) -> None:
    """Each reader takes at most 160 KiB a second."""
    with ExitStack() as stack:
        connections = [stack.enter_context(target.connect()) for _ in range(readers)]
        for connection in connections:
            connection.sendall(head)
        for connection in connections:
            begin_answer(connection)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            if not all(connection.recv(16 * 1024) for connection in connections):
                raise SandboxError(f"{target.name} dropped a slow reader")
            time.sleep(0.1)
