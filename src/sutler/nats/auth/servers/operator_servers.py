"""All the servers that trust one operator, across its system connections."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, field

from sutler.kube.resource import Key
from sutler.kube.store import Entry
from sutler.nats import grants
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.operator import NatsOperator
from sutler.nats.auth.servers.connection import SystemConnection, account_topic
from sutler.nats.auth.servers.settings import AuthSettings
from sutler.nats.auth.views import OperatorView, operator_view
from sutler.nats.connection.pool import ConnectionFailed, Pool
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.client import AUTH_INBOX, NatsClient
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.nkeys import KeyPair
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Waiting
from sutler.runtime.reader import Reader

RECHECK_SECONDS = 5
NO_CONNECTION = (
    "no system connection serves this operator, so nothing is sent to servers; "
    "list one in the NatsOperator's spec.systemConnections"
)


@dataclass
class OperatorServers:
    """The servers as one reconcile sees them. A connection that fails moves to `problems`."""

    reader: Reader
    connections: list[SystemConnection] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    logins: dict[str, Key] = field(default_factory=dict)
    """The user key of each system connection."""

    @property
    def configured(self) -> bool:
        return bool(self.connections or self.problems)

    @property
    def all_reachable(self) -> bool:
        """Whether every server is within reach."""
        return not self.problems and all(len(each.present) == len(each.known) for each in self.connections)

    @property
    def max_payload(self) -> int:
        connected = (each.client for each in self.connections if each.client.connected)
        return min((client.server.max_payload for client in connected), default=jwt.MAX_BYTES)

    def trusts(self, key: str) -> bool:
        """False if some server is known to refuse accounts that this key signs."""
        return all(each.trusted is None or key in each.trusted for each in self.connections)

    def mark_failed(self, connection: SystemConnection, error: NatsError) -> None:
        self.connections.remove(connection)
        self.problems.append(f"NatsConnection {connection.key}: {error}")

    async def delete(self, accounts: Collection[str], signer: KeyPair, now: int) -> str:
        """Tells each server that has not been told to forget these accounts. Returns what is left to do."""
        nothing, unfinished = jwt.fingerprint(""), ""
        for account in accounts:
            self.reader.subscribe(account_topic(account))
            for connection in self.connections:
                connection.expect(account, "")
        for connection in list(self.connections):
            present = connection.present
            if pending := [each for each in accounts if connection.delivered.get(each) != (nothing, present)]:
                request = jwt.sign(claims.deletion(signer.public_key, pending), signer, now)
                self.reader.env.fence()
                try:
                    receipt = await connection.resolver.delete(request.text, len(present))
                except NatsError as error:
                    self.mark_failed(connection, error)
                    continue
                connection.delivered.update(dict.fromkeys(pending, (nothing, receipt.accepted)))
                if receipt.accepted != present:
                    unfinished = receipt.refusal or "a server did not answer"
        return unfinished or "; ".join(self.problems)

    async def push(self, token: jwt.Token) -> tuple[bool, str]:
        """Pushes a JWT where it is not yet accepted. Returns whether it pushed, and what failed."""
        account, digest, sent, unfinished = token.subject, jwt.fingerprint(token.text), False, ""
        self.reader.subscribe(account_topic(account))
        for connection in list(self.connections):
            connection.expect(account, token.text)
            if connection.delivered.get(account) == (digest, present := connection.present):
                continue
            self.reader.env.fence()
            try:
                receipt = await connection.resolver.push(token.text, len(present))
            except NatsError as error:
                self.mark_failed(connection, error)
                continue
            connection.delivered[account], sent = (digest, receipt.accepted), True
            if receipt.accepted != present:
                unfinished = receipt.refusal or "a server did not answer"
        return sent, unfinished or "; ".join(self.problems)

    async def holds_no_streams(self, account: str) -> bool:
        """True only if every server that could hold one of the account's streams says that it does not."""
        for connection in list(self.connections):
            if not self.all_reachable or not connection.resolver.may_ask_usage:
                return False
            try:
                usages = (
                    await connection.resolver.usage(account, len(connection.present), streams=True)
                ).values()
            except NatsError as error:
                self.mark_failed(connection, error)
                return False
            peers = max((usage.meta.cluster_size for usage in usages if usage.meta), default=0)
            if len(usages) < len(connection.known) or sum(bool(usage.meta) for usage in usages) < peers:
                return False
            if any(each.streams for usage in usages for each in usage.accounts):
                return False
        return self.configured and self.all_reachable

    async def count(self, account: str, user: str) -> int:
        """How many connections a user has."""
        total = 0
        for connection in list(self.connections):
            try:
                found = await connection.resolver.connections(account, user, len(connection.present))
                total += sum(map(len, found.values()))
            except NatsError as error:
                self.mark_failed(connection, error)
        return total

    async def kick(self, account: str, user: str) -> tuple[int, bool]:
        """Closes a user's connections. Returns how many there were, and whether every server answered."""
        kicked, complete = 0, True
        for connection in list(self.connections):
            try:
                found = await connection.resolver.connections(account, user, len(connection.present))
                for server, connections in found.items():
                    self.reader.env.fence()
                    await connection.resolver.kick(server, connections)
                    kicked += len(connections)
                complete &= len(found) >= len(connection.known)
            except NatsError as error:
                self.mark_failed(connection, error)
        return kicked, complete and not self.problems


class SystemConnections:
    """Keeps each SystemConnection between reconciles: `env.shared(SystemConnections)`."""

    def __init__(self, env: Environment) -> None:
        self._env = env
        self._connections: dict[Key, SystemConnection] = {}
        self._used: dict[Key, set[Key]] = {}
        """For each operator, the connections that serve it. No other is polled."""
        self._closing: set[asyncio.Task[None]] = set()
        env.cache.store(NatsConnection).listeners.append(self._connection_changed)
        env.cache.store(NatsOperator).listeners.append(self._operator_changed)

    async def of(
        self, reader: Reader, operator: OperatorView, system_account: str | None = None
    ) -> OperatorServers:
        servers, unassigned, used = OperatorServers(reader), [], set()
        system_account = system_account or operator.system_account
        for key in dict.fromkeys((*operator.connections, *self._env.settings(AuthSettings).connections)):
            listed = key in operator.connections
            try:
                client = await self._dial(reader, operator, key)
            except Waiting as failure:
                known = self._connections.get(key)
                if listed or (known and known.system_account == system_account):
                    servers.problems.append(failure.message)
                    used |= set() if isinstance(failure, grants.NotPermitted) else {key}
                elif not known:
                    unassigned.append(failure.message)
                continue
            creds = client.endpoint.creds
            if creds and creds.token.account == system_account:
                servers.logins[creds.token.subject] = key
                used.add(key)
                self._used.setdefault(operator.key, set()).add(key)
                await self._join(servers, key, client, creds.token.account)
            elif listed:
                servers.problems.append(f"NatsConnection {key} does not log in to the system account")
        if not servers.configured:  # a flag's connection that cannot be read may be this operator's
            servers.problems += unassigned
        self._use(operator.key, used if self._env.cache.store(NatsOperator).get(operator.key) else set())
        return servers

    async def close(self) -> None:
        await asyncio.gather(
            *(connection.close() for connection in self._connections.values()), *self._closing
        )

    async def _dial(self, reader: Reader, operator: OperatorView, key: Key) -> NatsClient:
        home = operator.key.namespace
        if key in operator.connections and not grants.permitted(
            reader, NatsOperator, home, NatsConnection, key
        ):
            raise grants.NotPermitted(NatsOperator, home, NatsConnection, key)
        return await self._env.shared(Pool).dial(reader, key, AUTH_INBOX)

    async def _join(
        self, servers: OperatorServers, key: Key, client: NatsClient, system_account: str
    ) -> None:
        if key in self._connections and self._connections[key].system_account != system_account:
            self._drop(key)
        if key not in self._connections:
            self._connections[key] = SystemConnection(self._env, key, client, system_account)
        connection = self._connections[key]
        connection.client = client
        servers.reader.subscribe(connection)
        if not client.connected:
            servers.problems.append(ConnectionFailed(key, client.problem).message)
            return
        servers.connections.append(connection)
        try:
            await connection.know_servers()
        except NatsError as error:
            servers.mark_failed(connection, error)
            return
        if any(other.present & connection.present for other in servers.connections[:-1]):
            servers.connections.pop()  # a second way to the same servers

    def _use(self, operator: Key, connections: set[Key]) -> None:
        for key in self._used.pop(operator, set()) - connections:
            if not any(key in used for used in self._used.values()):
                self._drop(key)
        if connections:
            self._used[operator] = connections

    def _operator_changed(self, old: Entry | None, new: Entry | None) -> None:
        if old and not new:
            self._use(old.key, set())

    def _connection_changed(self, old: Entry | None, new: Entry | None) -> None:
        if old and not new:
            self._drop(old.key)

    def _drop(self, key: Key) -> None:
        if connection := self._connections.pop(key, None):
            task = asyncio.create_task(connection.close())
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)


async def servers_of(reader: Reader, operator: Key) -> OperatorServers:
    """The servers of the NatsOperator with this name: none if it does not exist."""
    view = reader.view(NatsOperator, operator_view, operator.name, operator.namespace)
    return await reader.env.shared(SystemConnections).of(reader, view) if view else OperatorServers(reader)
