"""One socket to one server, from login until it breaks. `client.NatsClient` opens the next one."""

import asyncio
import contextlib
import itertools
import re
import ssl
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Self

import msgspec
import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg

from sutler.nats.protocol.creds import Creds
from sutler.nats.protocol.errors import (
    Disconnected,
    NatsError,
    NoResponders,
    PayloadTooLarge,
    PermissionDenied,
)

CONNECT_TIMEOUT = 5
PING_INTERVAL = 10  # two unanswered pings end the session

_VIOLATION = re.compile(r'permissions violation for (publish|subscription) to "([^"]*)"')


class ServerInfo(msgspec.Struct, frozen=True):
    """How the server that was reached describes itself."""

    server_id: str = ""
    server_name: str = ""
    version: str = ""
    cluster: str = ""
    domain: str = ""
    jetstream: bool = False
    max_payload: int = 1 << 20

    @property
    def release(self) -> tuple[int, ...]:
        """The version as numbers: (2, 15, 0) for 2.15.0-dev."""
        return tuple(int(number) for number in re.findall(r"\d+", self.version)[:3])


@dataclass
class Replies:
    """What has come back for one request so far."""

    subject: str
    enough: Callable[[list[bytes]], bool]
    received: list[bytes] = field(default_factory=list)
    error: NatsError | None = None
    done: asyncio.Event = field(default_factory=asyncio.Event)

    def add(self, payload: bytes) -> None:
        if not self.done.is_set():
            self.received.append(payload)
            if self.enough(self.received):
                self.done.set()

    def fail(self, error: NatsError) -> None:
        if not self.done.is_set():
            self.error = error
            self.done.set()


class Session:
    """nats-py's client with its own retries off: they hide causes, buffer requests and give up for good."""

    def __init__(self, inbox_prefix: str) -> None:
        self.info = ServerInfo()
        self.ended = asyncio.Event()
        self._client = Client()
        self._inbox_prefix = inbox_prefix
        self._inbox = ""
        self._inbox_denied: PermissionDenied | None = None
        self._tokens = itertools.count()
        self._waiting: dict[str, Replies] = {}
        self._dialling = True
        self._last_error: Exception | None = None

    @classmethod
    async def open(
        cls,
        url: str,
        creds: Creds | None,
        tls: ssl.SSLContext | None,
        tls_name: str | None,
        inbox_prefix: str,
        *,
        handshake_first: bool = False,
    ) -> Self:
        session = cls(inbox_prefix)
        try:
            async with asyncio.timeout(2 * CONNECT_TIMEOUT):  # a WebSocket handshake has no limit of its own
                await session._connect(url, creds, tls, tls_name, handshake_first)
        except BaseException as error:
            session._dialling = False
            await session.close()
            if isinstance(error, Exception):  # the peer may be anything, and nats-py parses it trustingly
                raise Disconnected(_describe(error)) from error
            raise
        return session

    async def _connect(
        self,
        url: str,
        creds: Creds | None,
        tls: ssl.SSLContext | None,
        tls_name: str | None,
        handshake_first: bool,
    ) -> None:
        await self._client.connect(
            url,
            name=f"sutler {self._inbox_prefix.removeprefix('_INBOX.')}",
            inbox_prefix=self._inbox_prefix,
            user_jwt_cb=creds.token.text.encode if creds else None,
            signature_cb=creds.sign_nonce if creds else None,
            tls=tls,
            tls_hostname=tls_name,
            tls_handshake_first=handshake_first,
            allow_reconnect=False,
            connect_timeout=CONNECT_TIMEOUT,
            ping_interval=PING_INTERVAL,
            flush_timeout=CONNECT_TIMEOUT,
            error_cb=self._on_error,
            closed_cb=self._on_closed,
        )
        self._dialling = False
        if not self._client.is_connected:
            raise ConnectionResetError("the server closed the connection during login")
        self.info = msgspec.convert(self._client._server_info, ServerInfo)

    @property
    def cause(self) -> str:
        """Why the session ended."""
        error = self._client.last_error or self._last_error
        return _describe(error) if error else "the connection was closed"

    @property
    def peers(self) -> list[str]:
        """The URLs of the other servers that this one has advertised."""
        return [url.geturl() for url in self._client.discovered_servers]

    async def ask(self, replies: Replies, payload: bytes, timeout: float) -> None:
        """Publish a request, and fill `replies` until it has enough, fails, or the time is up."""
        if len(payload) > self.info.max_payload:
            raise PayloadTooLarge(replies.subject, len(payload), self.info.max_payload)
        if self._inbox_denied:
            raise self._inbox_denied.with_traceback(None)
        token = str(next(self._tokens))
        self._waiting[token] = replies
        try:
            with contextlib.suppress(TimeoutError), self._translated():
                async with asyncio.timeout(timeout):
                    await self._listen()
                    await self._client.publish(replies.subject, payload, reply=f"{self._inbox}.{token}")
                    await replies.done.wait()
        finally:
            del self._waiting[token]

    async def close(self) -> None:
        with contextlib.suppress(OSError, nats.errors.Error):  # a dead socket cannot be flushed
            async with asyncio.timeout(CONNECT_TIMEOUT):
                await self._client.close()
        await self._on_closed()

    async def _listen(self) -> None:
        # Not at login: a session that sends no request may have no permission for this inbox.
        if not self._inbox:
            self._inbox = self._client.new_inbox()
            await self._client.subscribe(f"{self._inbox}.*", cb=self._on_reply)

    @contextlib.contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except nats.errors.BadSubjectError as error:
            raise NatsError("a subject cannot be empty or hold white space") from error
        except (nats.errors.Error, ConnectionError) as error:
            raise Disconnected(f"connection lost: {self.cause}") from error

    async def _on_reply(self, message: Msg) -> None:
        replies = self._waiting.get(message.subject.rpartition(".")[2])
        if replies is None:
            return
        if message.headers and message.headers.get("Status") == "503":
            replies.fail(NoResponders(replies.subject))
        else:
            replies.add(message.data)

    async def _on_error(self, error: Exception) -> None:
        if self._dialling:
            raise error  # the only way to stop nats-py from dialling again
        violation = _VIOLATION.search(str(error))
        if violation is None:
            self._last_error = error
            return
        verb, subject = violation.groups()
        if verb == "subscription":
            self._inbox_denied = PermissionDenied("subscribe", f"{self._inbox_prefix}.>")
        for replies in self._waiting.values():
            if self._inbox_denied:
                replies.fail(self._inbox_denied)
            elif replies.subject.lower() == subject:  # nats-py lowers the server's text
                replies.fail(PermissionDenied("publish", replies.subject))

    async def _on_closed(self) -> None:
        self.ended.set()
        for replies in self._waiting.values():
            replies.fail(Disconnected(f"connection lost: {self.cause}"))


def _describe(error: BaseException) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"TLS certificate not trusted: {error.verify_message}"
    if isinstance(error, TimeoutError):
        return "no answer in time"
    if isinstance(error, ConnectionRefusedError):
        return "connection refused"
    return str(error).removeprefix("nats: ").strip("'") or type(error).__name__
