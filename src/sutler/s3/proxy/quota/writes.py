"""Checks each kind of write against its bucket's quota."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from functools import partial

from sutler.s3.protocol.errors import S3Error
from sutler.s3.protocol.target import CopySource
from sutler.s3.proxy.exchange import Exchange
from sutler.s3.proxy.http.connection import Broken
from sutler.s3.proxy.http.pool import Unreachable
from sutler.s3.proxy.quota import usage
from sutler.s3.proxy.quota.ledger import Ledger
from sutler.s3.proxy.quota.reservations import Reservation
from sutler.s3.proxy.quota.tally import Part, key_and_id, upload_name

Confirm = Callable[[], None]
"""To be called just before the store gets the end of a write. It raises if the space is no longer held."""

_RANGE = re.compile("bytes=([0-9]{1,18})-([0-9]{1,18})")
_SOURCE = "x-amz-copy-source-"
_UNCOUNTED: AbstractAsyncContextManager[Confirm] = nullcontext(lambda: None)


def counted(
    exchange: Exchange, ledger: Ledger | None, size: int, query: Mapping[str, str], headers: Mapping[str, str]
) -> AbstractAsyncContextManager[Confirm]:
    """Refuses a write that does not fit, and holds the space of one that does."""
    if not ledger:
        return _UNCOUNTED
    part = None
    if "uploadId" in query:
        encrypted = any(name.startswith(usage.CUSTOMER_KEY) for name in headers)
        part = Part(upload_name(exchange.key, query["uploadId"]), size if encrypted else 0)
    return _counted(exchange, ledger, Reservation(size, part), headers)


@asynccontextmanager
async def _counted(
    exchange: Exchange, ledger: Ledger, reservation: Reservation, headers: Mapping[str, str]
) -> AsyncIterator[Confirm]:
    if ledger.hard and (part := reservation.part) and part.upload not in ledger.reservations.tally.uploads:
        await usage.require_upload(exchange.upstream, exchange.bucket, *key_and_id(part.upload), headers)
    replaced = partial(usage.replaced_bytes, exchange.upstream, exchange.bucket, exchange.key)
    unanswered = False
    try:
        await ledger.admit(reservation, None if reservation.part else replaced)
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


@asynccontextmanager
async def counted_completion(
    exchange: Exchange, ledger: Ledger | None, upload_id: str, headers: Mapping[str, str]
) -> AsyncIterator[Confirm]:
    """Completing an upload takes no space, unless neither the tally nor a listing has seen its parts."""
    upload, name = (
        (exchange.upstream, exchange.bucket, exchange.key, upload_id),
        upload_name(exchange.key, upload_id),
    )
    size = 0
    if ledger and ledger.hard and name not in ledger.reservations.tally.uploads:
        size = await usage.hidden_bytes(*upload, headers)
    async with counted(exchange, ledger, size, {}, {}) as confirm:
        yield confirm
    if ledger and ledger.hard:
        # A large bucket is listed too seldom for that alone to keep the tally's uploads few.
        with suppress(S3Error, Broken, Unreachable):
            if await usage.has_ended(*upload, seems_ended=exchange.status == 200):
                ledger.reservations.ended_uploads.add(name)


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
