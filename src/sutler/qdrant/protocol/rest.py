"""The few calls that Sutler makes to Qdrant's REST API."""

import asyncio
import re
import ssl
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar
from urllib.parse import quote

import aiohttp
import msgspec
from yarl import URL

from sutler.net import http
from sutler.net.tls import client_context
from sutler.qdrant.protocol import tokens

T = TypeVar("T")

LIMITS = http.Limits(seconds=10, reply_mib=16)
CALLS_AT_ONCE = 8


class QdrantError(Exception):
    """The message is fit for a user, and holds no credential."""


class Refused(QdrantError):
    """No credential was accepted."""


class Absent(QdrantError):
    """HTTP 404."""


class Limited(QdrantError):
    """HTTP 400 or 429, as a collection's strict mode answers."""


_ERRORS = {400: Limited, 401: Refused, 403: Refused, 404: Absent, 429: Limited}


class Peer(msgspec.Struct):
    uri: str


class Raft(msgspec.Struct):
    leader: int | None = None


class Consensus(msgspec.Struct):
    consensus_thread_status: str


class Membership(msgspec.Struct):
    """One server's view. A server on its own has only `status`."""

    status: str
    peer_id: int | None = None
    peers: dict[int, Peer] = {}
    raft_info: Raft | None = None
    consensus_thread_status: Consensus | None = None


class Replica(msgspec.Struct):
    shard_id: int
    state: str
    peer_id: int | None = None


class Transfer(msgspec.Struct):
    shard_id: int


class Shards(msgspec.Struct):
    """Which peers have one collection's shards."""

    peer_id: int
    local_shards: list[Replica]
    remote_shards: list[Replica]
    shard_transfers: list[Transfer]

    @property
    def replicas(self) -> list[Replica]:
        local = [Replica(each.shard_id, each.state, self.peer_id) for each in self.local_shards]
        return local + self.remote_shards


class _Named(msgspec.Struct):
    name: str


class _Collections(msgspec.Struct):
    collections: list[_Named]


def fits_header(credential: str) -> bool:
    return re.fullmatch("[!-~]([ -~]*[!-~])?", credential) is not None


def credential(key: bytes, access: str) -> str:
    """The key itself, or a token that it signs if no header can carry it."""
    text = key.decode(errors="replace")
    return text if fits_header(text) else tokens.sign(tokens.Grant(access), key)


@lru_cache(maxsize=256)
def trusting(authority: bytes | None) -> ssl.SSLContext:
    """With no PEM bundle, the system's authorities."""
    return client_context(authority.decode("ascii", "ignore") if authority else None)


@dataclass(frozen=True)
class Server:
    session: aiohttp.ClientSession
    url: str
    credentials: Sequence[str] = field(repr=False)
    """Tried in turn."""
    tls: ssl.SSLContext | None = None
    known_as: str | None = None
    """The name that its certificate must hold, if not the one in `url`."""
    direct: bool = False
    """Whether to ignore HTTP_PROXY and HTTPS_PROXY, as for a pod's IP address."""

    async def membership(self) -> Membership:
        return await self.call("GET", "/cluster", shape=Membership)

    async def collections(self) -> list[str]:
        """Those that the credential may see."""
        listed = await self.call("GET", "/collections", shape=_Collections)
        return sorted(each.name for each in listed.collections)

    async def shards_of(self, collection: str) -> Shards:
        return await self.call("GET", f"/collections/{quote(collection, safe='')}/cluster", shape=Shards)

    async def shards(self) -> dict[str, Shards]:
        waiting, found = await self.collections(), dict[str, Shards]()

        async def work() -> None:
            while waiting:
                name = waiting.pop()
                try:
                    found[name] = await self.shards_of(name)
                except Absent:  # dropped since it was listed
                    continue
                except QdrantError:
                    waiting.clear()
                    raise

        await asyncio.gather(*(work() for _ in range(CALLS_AT_ONCE)))
        return dict(sorted(found.items()))

    async def write(self, method: str, path: str, request: object = None) -> None:
        await self.call(method, path, request, shape=object)

    async def call(self, method: str, path: str, request: object = None, *, shape: type[T]) -> T:
        for credential in self.credentials or ("",):
            status, body = await self._fetch(method, path, request, credential)
            if status not in (401, 403):
                break
        if status != 200:
            error = _ERRORS.get(status, QdrantError)
            text = body.decode(errors="replace")
            for credential in self.credentials:
                text = text.replace(credential, "...")
            raise error(f"{self.url} answered {path} with HTTP {status}: {' '.join(text[:200].split())}")
        try:
            return msgspec.convert(msgspec.json.decode(body)["result"], shape, str_keys=True)
        except (msgspec.DecodeError, KeyError, TypeError, RecursionError):
            raise QdrantError(f"{self.url} answered {path} with something that is not Qdrant's") from None

    async def _fetch(self, method: str, path: str, request: object, credential: str) -> tuple[int, bytes]:
        try:
            reply = await http.request(
                self.session,
                method,
                URL(self.url.rstrip("/") + path, encoded=True),
                LIMITS,
                headers={"api-key": credential} if credential else {},
                json=request,
                tls=self.tls,
                tls_name=self.known_as,
                direct=self.direct,
            )
        except http.ReplyTooLarge:
            raise QdrantError(f"{self.url} answered {path} with over {LIMITS.reply_mib} MiB") from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise QdrantError(f"cannot reach {self.url}: {str(error) or 'it did not answer'}") from None
        return reply.status, reply.body
