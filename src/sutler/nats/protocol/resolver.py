"""The system account's requests about accounts: what servers hold, trust and have connected."""

import asyncio
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct, field

from sutler.nats.protocol.client import NatsClient
from sutler.nats.protocol.errors import BadReply, NatsError, NoResponders
from sutler.nats.protocol.monitoring import ClusterInfo, ServerInfo, StoreConfig
from sutler.nats.protocol.permissions import UserPermissions

T = TypeVar("T")

TIMEOUT = 3.0
_JSZ = "$SYS.REQ.SERVER.PING.JSZ"
_NO_LIMIT = 2**64 - 1
_ALL = 2**31 - 1


class _Error(Struct):
    description: str = ""


class _Reply(Struct, Generic[T]):
    server: ServerInfo
    data: T | None = None
    error: _Error | None = None


class _Nothing(Struct):
    pass


class _OperatorBody(Struct):
    signing_keys: tuple[str, ...] = ()


class _Operator(Struct):
    sub: str
    nats: _OperatorBody


class _Varz(Struct):
    trusted_operators_claim: tuple[_Operator, ...] = ()


class _Connection(Struct):
    cid: int


class _Connz(Struct):
    connections: tuple[_Connection, ...] | None = None


class Storage(NamedTuple):
    """An account's JetStream limits in bytes, where 0 is none."""

    memory: int
    disk: int


class AccountUsage(Struct, frozen=True):
    id: str
    reserved_memory: int = 0
    reserved_storage: int = 0
    streams: tuple[_Nothing, ...] = field(name="stream_detail", default=())

    @property
    def limits(self) -> Storage:
        return Storage(self.reserved_memory % _NO_LIMIT, self.reserved_storage % _NO_LIMIT)


class Usage(Struct, frozen=True):
    """One server's JetStream: its capacity, what is reserved, and the accounts that use it."""

    disabled: bool = False
    config: StoreConfig = StoreConfig()
    reserved_memory: int = 0
    reserved_storage: int = 0
    meta: ClusterInfo | None = field(name="meta_cluster", default=None)
    accounts: tuple[AccountUsage, ...] = field(name="account_details", default=())

    def limits_of(self, account: str) -> Storage | None:
        return next((each.limits for each in self.accounts if each.id == account), None)


@dataclass(frozen=True)
class Receipt:
    accepted: frozenset[str]
    """Server ids."""
    refusal: str = ""


class Resolver:
    """Each request goes to all servers, and ends after `expect` replies. Every method raises a NatsError."""

    def __init__(self, client: NatsClient) -> None:
        self._client = client

    async def servers(self) -> list[ServerInfo]:
        """Lists the servers. Waits for the whole timeout, as the number of leaf servers is unknown."""
        replies = await self._ask("$SYS.REQ.SERVER.PING.STATSZ", b"{}", None, _Reply[_Nothing])
        return [reply.server for reply in replies]

    async def lookup(self, account: str, expect: int | None) -> list[str]:
        """Each server's JWT, or "" if it has none. Only servers with a full resolver answer."""
        subject = f"$SYS.REQ.ACCOUNT.{account}.CLAIMS.LOOKUP"
        try:
            replies = await self._client.gather(subject, expect=expect, timeout=TIMEOUT)
        except NoResponders:
            return []
        return [reply.decode(errors="replace") for reply in replies]

    async def push(self, jwt: str, expect: int) -> Receipt:
        """Pushes an account JWT. Servers store even an older one, or one whose signer they do not trust."""
        return await self._change("$SYS.REQ.CLAIMS.UPDATE", jwt, expect)

    async def delete(self, request: str, expect: int) -> Receipt:
        return await self._change("$SYS.REQ.CLAIMS.DELETE", request, expect)

    async def trusted_keys(self, expect: int) -> list[frozenset[str]]:
        """For each server, the keys that may sign accounts."""
        replies = await self._ask("$SYS.REQ.SERVER.PING.VARZ", b"{}", expect, _Reply[_Varz])
        operators = (reply.data.trusted_operators_claim for reply in replies if reply.data)
        return [
            frozenset(key for each in trusted for key in (each.sub, *each.nats.signing_keys))
            for trusted in operators
        ]

    async def connections(self, account: str, user: str, expect: int) -> dict[str, list[int]]:
        """The ids of a user's connections, by the id of each server that answered."""
        body = msgspec.json.encode({"acc": account, "user": user})
        replies = await self._ask("$SYS.REQ.SERVER.PING.CONNZ", body, expect, _Reply[_Connz])
        return {
            reply.server.id: [each.cid for each in reply.data.connections or ()]
            for reply in replies
            if reply.data
        }

    async def load(self, account: str, expect: int) -> None:
        """Lists the account's connections, which makes servers load its stored JWT and act on it."""
        await self.connections(account, account, expect)

    @property
    def may_ask_usage(self) -> bool:
        """Whether the creds may send JSZ requests. Those that Sutler did not issue may not."""
        creds = self._client.endpoint.creds
        return creds is not None and UserPermissions.from_wire(creds.token.nats).publish.permits(_JSZ)

    async def usage(self, account: str | None, expect: int, *, streams: bool = False) -> dict[str, Usage]:
        """By the name of each server that answered. With None, for all accounts."""
        chosen = {"account": account, "streams": streams} if account else {"accounts": True, "limit": _ALL}
        replies = await self._ask(_JSZ, msgspec.json.encode(chosen), expect, _Reply[Usage])
        return {reply.server.name: reply.data for reply in replies if reply.data}

    async def kick(self, server_id: str, connections: list[int]) -> None:
        async def kick(cid: int) -> None:
            subject, body = f"$SYS.REQ.SERVER.{server_id}.KICK", msgspec.json.encode({"cid": cid})
            for reply in await self._ask(subject, body, 1, _Reply[_Nothing]):
                if reply.error and "no such client" not in reply.error.description:
                    raise NatsError(f"server {reply.server.name} refuses: {reply.error.description}")

        await asyncio.gather(*map(kick, connections))

    async def _change(self, subject: str, jwt: str, expect: int) -> Receipt:
        replies = await self._ask(subject, jwt.encode(), expect, _Reply[_Nothing])
        refusals = sorted(f"{each.server.name}: {each.error.description}" for each in replies if each.error)
        accepted = frozenset(each.server.id for each in replies if not each.error)
        return Receipt(accepted, refusals[0] if refusals else "")

    async def _ask(self, subject: str, body: bytes, expect: int | None, shape: type[T]) -> list[T]:
        replies = await self._client.gather(subject, body, expect=expect, timeout=TIMEOUT)
        try:
            return [msgspec.json.decode(reply, type=shape) for reply in replies]
        except msgspec.DecodeError as error:
            raise BadReply(f"the reply on {subject} cannot be read: {error}") from None
