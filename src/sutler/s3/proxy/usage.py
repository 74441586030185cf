"""Asks a store how much a bucket holds."""

from collections.abc import AsyncIterator, Mapping
from xml.etree.ElementTree import Element

from sutler.s3.protocol.documents import listed_key, parse
from sutler.s3.proxy.uploads import key_in
from sutler.s3.proxy.upstream import Upstream, store_failed

_PART_MARKERS = {"part-number-marker": "NextPartNumberMarker"}


async def bucket_bytes(upstream: Upstream, bucket: str) -> int:
    """Objects, their old versions, and the parts of unfinished uploads."""
    total = 0
    # Parts come first, so that an upload that completes meanwhile is counted twice and not missed.
    markers = {"key-marker": "NextKeyMarker", "upload-id-marker": "NextUploadIdMarker"}
    async for page in _pages(upstream, bucket, "", {"uploads": "", "encoding-type": "url"}, markers):
        for upload in page.iterfind("{*}Upload"):
            if key := await key_in(upstream, bucket, page, upload):
                query = {"uploadId": upload.findtext("{*}UploadId", "")}
                total += await _sum(upstream, bucket, key, query, _PART_MARKERS)
    response, body = await upstream.fetch("GET", bucket, query={"versioning": ""})
    if response.status == 200 and parse(body).findtext("{*}Status"):
        query = {"versions": ""}
        markers = {"key-marker": "NextKeyMarker", "version-id-marker": "NextVersionIdMarker"}
    else:
        query, markers = {"list-type": "2"}, {"continuation-token": "NextContinuationToken"}
    return total + await _sum(upstream, bucket, "", query | {"encoding-type": "url"}, markers)


async def _sum(
    upstream: Upstream, bucket: str, key: str, query: dict[str, str], markers: Mapping[str, str]
) -> int:
    total = 0
    async for page in _pages(upstream, bucket, key, query, markers):
        total += sum(int(size.text or 0) for size in page.iterfind("*/{*}Size"))
    return total


async def _pages(
    upstream: Upstream, bucket: str, key: str, query: dict[str, str], markers: Mapping[str, str]
) -> AsyncIterator[Element]:
    """`markers` gives, for each parameter that asks for the next page, the element that holds its value."""
    position: dict[str, str] = {}
    while True:
        response, body = await upstream.fetch("GET", bucket, key, query | position)
        if response.status == 404:  # an upload that has ended, or a bucket that is not there
            return
        if key and response.status == 400:  # parts under a client's encryption key count once completed
            return
        if response.status != 200:
            raise store_failed(f"The store answered a listing with status {response.status}.")
        yield (page := parse(body))
        if page.findtext("{*}IsTruncated") != "true":
            return
        before = position
        position = {name: text for name, tag in markers.items() if (text := page.findtext(f"{{*}}{tag}"))}
        if "key-marker" in position:
            position["key-marker"] = listed_key(page, position["key-marker"])
        if not position or position == before:
            raise store_failed("The store's listing does not advance.")
