"""A NATS client for controllers: it reconnects for ever, and fails requests at once while it is down."""

import asyncio
import contextlib
import random
import ssl
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

from sutler.nats.protocol.creds import Creds
from sutler.nats.protocol.errors import Disconnected, NoReply
from sutler.nats.protocol.session import Replies, ServerInfo, Session
from sutler.net.address import host_of, is_ip_address
from sutler.net.tls import client_context

# The user presets may subscribe to these inboxes only.
AUTH_INBOX = "_INBOX.auth-controller"
CLUSTER_INBOX = "_INBOX.cluster-controller"
JETSTREAM_INBOX = "_INBOX.jetstream-controller"

REQUEST_TIMEOUT = 10.0
GATHER_TIMEOUT = 2.0
FIRST_REDIAL = 0.1
LONGEST_REDIAL = 5.0
LEAF_PORT_REDIAL = 60.0  # the hub logs every attempt as an error


@dataclass(frozen=True)
class Endpoint:
    """Where to connect, and as whom. A CA bundle (PEM) makes TLS mandatory."""

    servers: tuple[str, ...] = field(repr=False)  # a URL may hold a password
    creds: Creds | None = field(default=None, repr=False)
    ca: str | None = field(default=None, repr=False)
    require_tls: bool = False
    tls_name: str | None = None
    """The name that certificates must carry, where the URLs hold addresses."""
    handshake_first: bool = False

    def tls(self) -> ssl.SSLContext | None:
        return client_context(self.ca) if self.ca or self.require_tls else None


class NatsClient:
    """Call `start`, and `close` when done. `on_change` runs whenever `connected` or `problem` changes."""

    def __init__(
        self, endpoint: Endpoint, inbox_prefix: str = "_INBOX", on_change: Callable[[], None] = lambda: None
    ) -> None:
        self.endpoint = endpoint
        self.problem = "still connecting"
        """Why there is no connection; empty while there is one."""
        self.sessions = 0
        """How many times it has connected. Whatever was read under a lower count may be out of date."""
        self.reports = 0
        """How many times `on_change` has been called."""
        self._inbox_prefix = inbox_prefix
        self._on_change = on_change
        self._tls = endpoint.tls()
        self._session: Session | None = None
        self._peers: list[str] = []
        self._tried = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._task = asyncio.create_task(self._stay_connected())

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        self.problem = "the connection was closed"
        self._tried.set()

    async def first_attempt(self) -> None:
        """Wait until it has connected, or has tried every server once."""
        await self._tried.wait()

    @property
    def connected(self) -> bool:
        return self._session is not None

    @property
    def at_leaf_port(self) -> bool:
        """A leafnode listener takes no clients, but says so only to those whose login it accepts."""
        return "attempted to connect to leaf node port" in self.problem

    @property
    def server(self) -> ServerInfo:
        """The server that is connected now. Raises Disconnected."""
        return self._live().info

    async def request(self, subject: str, payload: bytes = b"", *, timeout: float = REQUEST_TIMEOUT) -> bytes:
        """The first reply. Raises a NatsError."""
        replies = await self.gather(subject, payload, expect=1, timeout=timeout)
        if not replies:
            raise NoReply(subject, timeout)
        return replies[0]

    async def gather(
        self,
        subject: str,
        payload: bytes = b"",
        *,
        expect: int | None = None,
        until: Callable[[list[bytes]], bool] | None = None,
        timeout: float = GATHER_TIMEOUT,
    ) -> list[bytes]:
        """Every reply within `timeout`, or fewer once there are `expect` of them or `until` is satisfied.

        Silence gives an empty list; nobody listening raises NoResponders.
        """
        replies = Replies(subject, lambda so_far: len(so_far) == expect or bool(until and until(so_far)))
        await self._live().ask(replies, payload, timeout)
        if replies.error:
            raise replies.error
        return replies.received

    def _live(self) -> Session:
        if self._session is None:
            raise Disconnected(self.problem)
        return self._session

    async def _stay_connected(self) -> None:
        delay = FIRST_REDIAL
        loop = asyncio.get_running_loop()
        while True:
            if session := await self._dial():
                since = loop.time()
                await self._serve(session)
                if loop.time() - since > LONGEST_REDIAL:
                    delay = FIRST_REDIAL
            await asyncio.sleep((LEAF_PORT_REDIAL if self.at_leaf_port else delay) * random.uniform(0.8, 1.0))
            delay = min(delay * 2, LONGEST_REDIAL)

    async def _serve(self, session: Session) -> None:
        try:
            self._session = session
            self.sessions += 1
            self._report("")
            await session.ended.wait()
        finally:
            self._session = None
            self._peers = session.peers
            await session.close()
        self._report(f"connection lost: {session.cause}")

    async def _dial(self) -> Session | None:
        listed = self.endpoint.servers
        causes: dict[str, str] = {}
        for url in [*random.sample(listed, len(listed)), *self._peers]:
            # Servers advertise their peers by address, while certificates carry names.
            tls_name = host_of(listed[0]) if url not in listed and is_ip_address(host_of(url)) else None
            tls_name = self.endpoint.tls_name or tls_name
            try:
                return await Session.open(
                    url,
                    self.endpoint.creds,
                    self._tls,
                    tls_name,
                    self._inbox_prefix,
                    handshake_first=self.endpoint.handshake_first,
                )
            except Disconnected as error:
                causes[url] = str(error)
        self._report("; ".join(f"{redacted(url)}: {causes[url]}" for url in listed) or "no server is listed")
        return None

    def _report(self, problem: str) -> None:
        changed = problem != self.problem
        self.problem = problem
        self._tried.set()
        if changed:
            self.reports += 1
            self._on_change()


@contextlib.asynccontextmanager
async def connect(endpoint: Endpoint, inbox_prefix: str = "_INBOX") -> AsyncIterator[NatsClient]:
    """A connected client for the length of a block. Raises Disconnected if no server takes it."""
    client = NatsClient(endpoint, inbox_prefix)
    client.start()
    try:
        await client.first_attempt()
        if not client.connected:
            raise Disconnected(client.problem)
        yield client
    finally:
        await client.close()


def redacted(url: str) -> str:
    """The URL without the user, password or token in it."""
    scheme, separator, rest = url.rpartition("://")
    return f"{scheme}{separator}{rest.rpartition('@')[2]}"
