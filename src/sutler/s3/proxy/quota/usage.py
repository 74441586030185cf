"""Asks a store how much a bucket holds."""

from collections.abc import AsyncIterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from sutler.s3.protocol.documents import LISTING_MARKERS, next_page, parse
from sutler.s3.protocol.errors import S3Error, invalid
from sutler.s3.proxy.quota.tally import key_and_id, upload_name
from sutler.s3.proxy.uploads import key_in
from sutler.s3.proxy.upstream import Upstream, store_failed

CUSTOMER_KEY = "x-amz-server-side-encryption-customer-"
"""Begins the headers that carry a client's encryption key."""

_ENCODED = {"encoding-type": "url"}
_UPLOADS = {"uploads": ""} | _ENCODED


class _Refused(S3Error):
    def __init__(self, answer: int) -> None:
        message = f"The store answered a listing with status {answer}."
        super().__init__(502, "InternalError", message, "upstream-error")
        self.answer = answer


class Usage(NamedTuple):
    size: int
    """Of objects, their old versions, and the parts of unfinished uploads."""
    ended_uploads: set[str]


async def measure(upstream: Upstream, bucket: str, known_uploads: Mapping[str, int]) -> Usage:
    """Lists a bucket. `known_uploads` is `Tally.uploads`."""
    total, uploads, ended = 0, dict(known_uploads), set()
    listed_ids = set[str]()
    # Parts come first, so that an upload that completes meanwhile is counted twice and not missed.
    async for page in _pages(upstream, bucket, "", _UPLOADS):
        for upload in page.iterfind("{*}Upload"):
            listed_ids.add(upload_id := upload.findtext("{*}UploadId", ""))
            if key := await key_in(upstream, bucket, page, upload):
                uploads.setdefault(upload_name(key, upload_id), 0)
    for name, encrypted_bytes in uploads.items():
        key, upload_id = key_and_id(name)
        size = await _part_bytes(upstream, bucket, key, upload_id)
        total += encrypted_bytes if size is None else size
        if size == 0 and await has_ended(upstream, bucket, key, upload_id, upload_id not in listed_ids):
            ended.add(name)
    query = {"versions": ""} if await _versioning(upstream, bucket) else {"list-type": "2"}
    return Usage(total + await _sum(upstream, bucket, "", query | _ENCODED), ended)


async def has_ended(upstream: Upstream, bucket: str, key: str, upload_id: str, seems_ended: bool) -> bool:
    """`seems_ended` says that the store has just completed the upload, or left it out of its list.

    That is no proof, as MinIO leaves out live uploads. It decides only on a store, such as SeaweedFS, that
    shows an upload that does not exist as one without parts.
    """
    response, body = await upstream.fetch("GET", bucket, key, _first_part(upload_id))
    if response.status != 200 or not seems_ended or parse(body).find("{*}Part") is not None:
        return response.status == 404
    invented, _ = await upstream.fetch("GET", bucket, key, _first_part(f"{upload_id}-none"))
    return invented.status == 200


async def require_upload(
    upstream: Upstream, bucket: str, key: str, upload_id: str, headers: Mapping[str, str]
) -> None:
    """Raises unless the store knows the upload. Nobody could abort any other to free its space."""
    response, _ = await upstream.fetch("GET", bucket, key, _first_part(upload_id), _encryption(headers))
    if response.status == 404:
        raise S3Error(
            404, "NoSuchUpload", "The upload does not exist. It may have been completed or aborted."
        )
    if response.status in (400, 403):
        raise invalid("The store refuses this upload's key, upload ID or encryption key.")
    if response.status != 200:
        raise _Refused(response.status)


def _first_part(upload_id: str) -> dict[str, str]:
    return {"uploadId": upload_id, "max-parts": "1"}


def _encryption(headers: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in headers.items() if name.startswith(CUSTOMER_KEY)}


async def hidden_bytes(
    upstream: Upstream, bucket: str, key: str, upload_id: str, headers: Mapping[str, str]
) -> int:
    """The size of an unfinished upload that the store does not show, and 0 for any other.

    A store may want the client's encryption key for the parts, or leave the upload out of its list.
    """
    size = await _part_bytes(upstream, bucket, key, upload_id)
    if size is None:
        if (size := await _part_bytes(upstream, bucket, key, upload_id, _encryption(headers))) is None:
            raise invalid("In a bucket with a hard quota, completing this upload needs its encryption key.")
        return size
    async for page in _pages(upstream, bucket, "", _UPLOADS):
        for upload in page.iterfind("{*}Upload"):
            if upload.findtext("{*}UploadId") == upload_id and await key_in(upstream, bucket, page, upload):
                return 0
    return size


async def replaced_bytes(upstream: Upstream, bucket: str, key: str) -> int:
    """Returns the bytes that overwriting this key would free: 0 in a bucket with versions."""
    response, _ = await upstream.fetch("HEAD", bucket, key)
    if response.status != 200 or response.header("x-amz-version-id") is not None:
        return 0
    # An object from before versioning was turned on has no version ID, and is kept all the same.
    return 0 if await _versioning(upstream, bucket) == "Enabled" else response.length or 0


async def _versioning(upstream: Upstream, bucket: str) -> str:
    """Returns Enabled, Suspended, or "" for a bucket or a store that never had versions."""
    response, body = await upstream.fetch("GET", bucket, query={"versioning": ""})
    if response.status in (403, 405, 501):  # the store has no such thing, or the admin key may not ask
        return ""
    if response.status != 200:
        raise _Refused(response.status)
    return parse(body).findtext("{*}Status", "")


async def _part_bytes(
    upstream: Upstream, bucket: str, key: str, upload_id: str, headers: Mapping[str, str] | None = None
) -> int | None:
    """None if the store wants the upload's encryption key."""
    try:
        return await _sum(upstream, bucket, key, {"uploadId": upload_id}, headers)
    except _Refused as refusal:
        if refusal.answer not in (400, 404):
            raise
        return None if refusal.answer == 400 else 0


async def _sum(
    upstream: Upstream, bucket: str, key: str, query: dict[str, str], headers: Mapping[str, str] | None = None
) -> int:
    total = 0
    async for page in _pages(upstream, bucket, key, query, headers):
        total += sum(int(size.text or 0) for size in page.iterfind("*/{*}Size"))
    return total


async def _pages(
    upstream: Upstream, bucket: str, key: str, query: dict[str, str], headers: Mapping[str, str] | None = None
) -> AsyncIterator[Element]:
    position: dict[str, str] = {}
    while True:
        response, body = await upstream.fetch("GET", bucket, key, query | position, headers)
        if response.status != 200:
            raise _Refused(response.status)
        page = parse(body)
        if page.tag.rpartition("}")[2] not in LISTING_MARKERS:
            raise store_failed("The store answered a listing with something else.")
        yield page
        if page.findtext("{*}IsTruncated") != "true":
            return
        before, position = position, next_page(page)
        if not position or position == before:
            raise store_failed("The store's listing does not advance.")
