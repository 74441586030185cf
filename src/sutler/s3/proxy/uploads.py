"""Filters other buckets' uploads out of a ListMultipartUploads answer.

Asked without a prefix, some MinIO releases list the uploads of every bucket, and do not say whose each is.
So the store is asked about each one.
"""

import asyncio
import re
from urllib.parse import unquote_plus
from xml.etree.ElementTree import Element

from sutler.s3.protocol.documents import listed_key, parse
from sutler.s3.proxy.upstream import Upstream, store_failed

AT_ONCE = 8

_UPLOAD = re.compile(rb"<Upload>.*?</Upload>", re.DOTALL)


async def key_in(upstream: Upstream, bucket: str, page: Element, upload: Element) -> str | None:
    """Returns the key of a listed upload, or None if it has ended or is another bucket's."""
    written = upload.findtext("{*}Key", "")
    query = {"uploadId": upload.findtext("{*}UploadId", ""), "max-parts": "1"}
    # SeaweedFS only says that it encodes, and Ceph encodes without saying so.
    for key in dict.fromkeys([listed_key(page, written), written, unquote_plus(written)]):
        response, _ = await upstream.fetch("GET", bucket, key, query)
        if response.status >= 500:
            raise store_failed(f"The store answered a listing with status {response.status}.")
        if response.status != 404:
            return key
    return None


async def without_foreign_uploads(upstream: Upstream, bucket: str, listing: bytes) -> bytes:
    page, elements, own = parse(listing), _UPLOAD.findall(listing), set[bytes]()
    for at in range(0, len(elements), AT_ONCE):
        batch = elements[at : at + AT_ONCE]
        keys = await asyncio.gather(*(key_in(upstream, bucket, page, parse(each)) for each in batch))
        own.update(element for element, key in zip(batch, keys, strict=True) if key)
    return _UPLOAD.sub(lambda found: found[0] if found[0] in own else b"", listing)
