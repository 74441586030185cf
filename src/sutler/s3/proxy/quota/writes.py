"""Checks each kind of write against its bucket's quota."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from functools import partial

from sutler.s3.protocol.errors import S3Error
from sutler.s3.protocol.target import CopySource
from sutler.s3.proxy.exchange import Exchange
from sutler.s3.proxy.http.connection import Broken
from sutler.s3.proxy.http.pool import Unreachable
from sutler.s3.proxy.quota import usage
from sutler.s3.proxy.quota.ledger import Ledger
from sutler.s3.proxy.quota.reservations import Reservation

Confirm = Callable[[], None]
"""To be called just before the store gets the end of a write. It raises if the space is no longer held."""

_RANGE = re.compile("bytes=([0-9]{1,18})-([0-9]{1,18})")
_SOURCE = "x-amz-copy-source-"
_UNCOUNTED: AbstractAsyncContextManager[Confirm] = nullcontext(lambda: None)


def counted(
    exchange: Exchange, ledger: Ledger | None, size: int, *, overwrites: bool
) -> AbstractAsyncContextManager[Confirm]:
    """Refuses a write that does not fit, and holds the space of one that does."""
    return _counted(exchange, ledger, size, overwrites) if ledger else _UNCOUNTED


@asynccontextmanager
async def _counted(exchange: Exchange, ledger: Ledger, size: int, overwrites: bool) -> AsyncIterator[Confirm]:
    reservation = Reservation(size)
    replaced = partial(usage.replaced_bytes, exchange.upstream, exchange.bucket, exchange.key)
    unanswered = False
    try:
        await ledger.admit(reservation, replaced if overwrites else None)
        yield partial(ledger.confirm, reservation)
    except Unreachable:
        reservation.sent = False
        raise
    except (Broken, asyncio.CancelledError):
        unanswered = True
        raise
    finally:
        written = reservation.sent and not 400 <= exchange.status < 500
        ledger.finish(reservation, None if written and unanswered else written)
        if written and ledger.past_soft:
            exchange.notes["warning"] = "soft-quota-exceeded"


async def completion_bytes(
    exchange: Exchange, ledger: Ledger | None, upload_id: str, headers: Mapping[str, str]
) -> int:
    """What completing an upload adds to the count: nothing, unless the store hides its parts."""
    if not (ledger and ledger.hard):
        return 0
    return await usage.hidden_bytes(exchange.upstream, exchange.bucket, exchange.key, upload_id, headers)


async def pin_source(exchange: Exchange, source: CopySource, headers: dict[str, str], part: bool) -> int:
    """Returns the size of a copy, and adds the header that fails the copy if its source has changed since."""
    if part and (found := _RANGE.fullmatch(headers.get(f"{_SOURCE}range", ""))):
        return max(int(found[2]) - int(found[1]) + 1, 0)
    asked = {}
    for name, value in headers.items():
        if name.startswith(f"{_SOURCE}server-side-"):
            asked[name.replace("copy-source-", "")] = value
        elif name.startswith(f"{_SOURCE}if-"):  # judged here, since a store lets If-Match overrule others
            asked[name.removeprefix(_SOURCE)] = value
    query = {"versionId": source.version} if source.version else {}
    response, _ = await exchange.upstream.fetch("HEAD", source.bucket, source.key, query, asked)
    if response.status == 404:
        raise S3Error(404, "NoSuchKey", "The source of the copy does not exist.")
    if response.status in (304, 412):
        raise S3Error(412, "PreconditionFailed", "The source of the copy does not meet its conditions.")
    if response.status != 200 or response.length is None:
        status = 400 if 400 <= response.status < 500 else 502
        raise S3Error(status, "InvalidRequest", f"The source cannot be read (status {response.status}).")
    if etag := response.header("etag"):
        headers[f"{_SOURCE}if-match"] = etag
    return response.length
