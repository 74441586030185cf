"""A server's monitoring pages, read over HTTP. They need no login, and answer without a quorum."""

from collections.abc import Mapping
from typing import TypeVar

import aiohttp
import msgspec
from yarl import URL

from sutler.nats.protocol.errors import BadReply, Disconnected
from sutler.nats.protocol.monitoring import ACCOUNTS_PER_PAGE, Gatewayz, Jsz, Leafz, Varz, all_pages
from sutler.net import http

T = TypeVar("T")

LIMITS = http.Limits(seconds=15, reply_mib=128, connect_seconds=2)


class _Error(msgspec.Struct):
    type: str = ""
    error: str = ""


class _Healthz(msgspec.Struct):
    status: str
    errors: tuple[_Error, ...] = ()


class Pages:
    """Every method raises a NatsError."""

    def __init__(self, session: aiohttp.ClientSession, host: str, port: int) -> None:
        self._session = session
        self._base = URL.build(scheme="http", host=host, port=port)

    async def varz(self) -> Varz:
        return await self._read("varz", Varz)

    async def gatewayz(self) -> Gatewayz:
        return await self._read("gatewayz", Gatewayz)

    async def leafz(self) -> Leafz:
        return await self._read("leafz", Leafz)

    async def jsz(self) -> Jsz:
        query = dict.fromkeys(("accounts", "streams", "consumers", "config"), "true")
        query["limit"] = str(ACCOUNTS_PER_PAGE)
        return await all_pages(lambda offset: self._read("jsz", Jsz, query | {"offset": str(offset)}))

    async def complaint(self) -> str:
        """What the server itself finds wrong, such as a stream that it has not caught up with."""
        health = await self._read("healthz", _Healthz, {"details": "true"})
        # A deleted account whose streams were kept is missed for ever, and says nothing about this server.
        return next((each.error for each in health.errors if each.type != "ACCOUNT"), "")

    async def _read(self, page: str, shape: type[T], query: Mapping[str, str] | None = None) -> T:
        url = (self._base / page).with_query(query)
        try:
            reply = await http.request(self._session, "GET", url, LIMITS, direct=True)
        except http.ReplyTooLarge:
            raise BadReply(f"/{page} is larger than {LIMITS.reply_mib} MiB") from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise Disconnected(f"no answer on port {url.port}") from error
        try:
            return msgspec.json.decode(reply.body, type=shape)
        except msgspec.DecodeError as error:
            raise BadReply(f"/{page} is not what nats-server serves") from error
