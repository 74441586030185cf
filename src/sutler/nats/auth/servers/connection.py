"""The servers behind one system connection: who they are, what they trust, and whether they keep our JWTs."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping
from typing import NamedTuple

import structlog

from sutler.kube.resource import Key
from sutler.nats.auth.servers.settings import AuthSettings
from sutler.nats.protocol import jwt
from sutler.nats.protocol.client import NatsClient
from sutler.nats.protocol.errors import NatsError, PermissionDenied
from sutler.nats.protocol.monitoring import Monitor, ServerInfo
from sutler.nats.protocol.resolver import Resolver
from sutler.runtime.environment import Environment

MISSES_ALLOWED = 2
COUNTS_PER_AUDIT = 3
AUDITS_AT_ONCE = 8


class KnownServer(NamedTuple):
    id: str
    """New after each restart."""
    misses: int = 0


ServerList = Mapping[tuple[str, str], KnownServer]
"""By cluster and name, so that a restarted server replaces its former self at once."""


def counted(known: ServerList, answered: Iterable[ServerInfo]) -> ServerList:
    """The list after a count. A silent server stays for a while, as it may only be slow."""
    silent = {
        name: KnownServer(member.id, member.misses + 1)
        for name, member in known.items()
        if member.misses < MISSES_ALLOWED
    }
    return silent | {(server.cluster, server.name): KnownServer(server.id) for server in answered}


def account_topic(account: str) -> Hashable:
    """Notified when a server holds something other than what was expected for this account."""
    return SystemConnection, account


class SystemConnection:
    """A reconcile that subscribes to the instance is woken when its servers change."""

    def __init__(self, env: Environment, key: Key, client: NatsClient, system_account: str) -> None:
        self.key, self.client, self.system_account = key, client, system_account
        self.known: ServerList = {}
        self.trusted: frozenset[str] | None = None
        """The keys that every server takes accounts from. None if the creds may not ask."""
        self.without_lookup = 0
        """How many servers answer no lookup, as those with a cache resolver."""
        self.delivered: dict[str, tuple[str, frozenset[str]]] = {}
        """For each account, the digest of the last JWT or deletion sent, and who accepted it."""
        self._env = env
        self._expected: dict[str, str] = {}
        self._counted_in: tuple[NatsClient, int] | None = None
        self._counting = asyncio.Lock()
        self._trust_of: frozenset[str] = frozenset()
        self._without_lookup_among: frozenset[str] = frozenset()
        self._polling = asyncio.create_task(self._poll(), context=contextvars.Context())

    @property
    def resolver(self) -> Resolver:
        return Resolver(self.client)

    @property
    def present(self) -> frozenset[str]:
        """The ids of the servers that answered the last count."""
        return frozenset(member.id for member in self.known.values() if not member.misses)

    async def lookup(self, account: str) -> list[str]:
        return await self.resolver.lookup(account, max(len(self.present) - self.without_lookup, 1))

    def expect(self, account: str, text: str) -> None:
        """Has the periodic check expect this JWT on every server, or with "" none."""
        self._expected[account] = jwt.fingerprint(text)

    async def know_servers(self) -> None:
        """Counts them, unless that was done since the client last connected. Raises a NatsError."""
        async with self._counting:
            session = (self.client, self.client.sessions)
            if session != self._counted_in or not self.present:
                found = [entry.server for entry in await Monitor(self.client).roster()]
                # This quick count may leave out leaf servers, so a missing server is not marked as silent.
                await self._update({**self.known, **counted({}, found)})
                self._counted_in = session

    async def close(self) -> None:
        self._polling.cancel()
        await asyncio.wait([self._polling])

    async def _poll(self) -> None:
        period = self._env.settings(AuthSettings).jwt_check_period.seconds
        await asyncio.gather(
            self._repeat(self._count, period / COUNTS_PER_AUDIT), self._repeat(self._audit, period)
        )

    async def _repeat(self, step: Callable[[], Awaitable[None]], seconds: float) -> None:
        clock = self._env.clock
        while True:
            started = clock.now()
            try:
                await step()
            except NatsError:
                pass  # a reconcile meets the same error, and reports it
            except Exception:
                structlog.get_logger().exception("cannot check the servers", connection=str(self.key))
            await clock.sleep(seconds - (clock.now() - started).total_seconds())

    async def _count(self) -> None:
        resolver = self.resolver
        servers, held = await asyncio.gather(resolver.servers(), resolver.lookup(self.system_account, None))
        ids, without_lookup = frozenset(server.id for server in servers), max(len(servers) - len(held), 0)
        if ids == self._without_lookup_among:  # a server that has answered once has a full resolver
            without_lookup = min(without_lookup, self.without_lookup)
        if without_lookup != self.without_lookup:
            self._env.notify(self, urgent=False)
        self.without_lookup, self._without_lookup_among = without_lookup, ids
        async with self._counting:
            await self._update(counted(self.known, servers))

    async def _update(self, known: ServerList) -> None:
        before = (self.present, len(self.known), self.trusted)
        present = frozenset(member.id for member in known.values() if not member.misses)
        if present and present != self._trust_of:  # what a server trusts changes only when it restarts
            try:
                answers = await self.resolver.trusted_keys(len(present))
            except PermissionDenied:
                self.trusted, self._trust_of = None, present
            else:
                self.trusted = frozenset.intersection(*answers) if answers else self.trusted
                self._trust_of = present if len(answers) == len(present) else frozenset()
        self.known = known
        if before[1] and before != (self.present, len(self.known), self.trusted):
            self._env.notify(self, urgent=False)

    async def _audit(self) -> None:
        accounts = iter(list(self._expected))

        async def work() -> None:
            for account in accounts:
                held = set(map(jwt.fingerprint, await self.lookup(account)))
                if account in self._expected and held - {self._expected[account]}:
                    del self._expected[account]  # the account's reconcile sets it again
                    self.delivered.pop(account, None)
                    self._env.notify(account_topic(account))

        await asyncio.gather(*(work() for _ in range(AUDITS_AT_ONCE)))
