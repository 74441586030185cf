"""What the proxy does for each operation, once the request is authorized."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial

from sutler.s3.contract import Credential
from sutler.s3.protocol import documents
from sutler.s3.protocol.checksums import content_md5
from sutler.s3.protocol.errors import S3Error, denied, shown
from sutler.s3.protocol.grants import WHOLE_BUCKET, Action, allows, common_prefixes, readable
from sutler.s3.protocol.headers import without_checksums
from sutler.s3.protocol.payload import Payload
from sutler.s3.protocol.sigv4 import encode_path, encode_query
from sutler.s3.protocol.target import parse_copy_source
from sutler.s3.proxy.bodies import SMALL_BYTES, forward_body, read_whole
from sutler.s3.proxy.exchange import Exchange
from sutler.s3.proxy.gate import backend_of
from sutler.s3.proxy.listing import list_within
from sutler.s3.proxy.permissions import check_grants
from sutler.s3.proxy.quota.ledger import Ledger
from sutler.s3.proxy.quota.writes import Confirm, counted, counted_completion, pin_source
from sutler.s3.proxy.uploads import without_foreign_uploads

UNKNOWN_DATE = "1970-01-01T00:00:00.000Z"

_SOURCE = "x-amz-copy-source"


@dataclass(slots=True)
class Call:
    """A signed request. Its query and headers are those that the store may see."""

    exchange: Exchange
    credential: Credential
    query: dict[str, str]
    headers: dict[str, str]
    payload: Payload
    ledger: Ledger | None
    store_checksums: bool


async def list_buckets(call: Call) -> None:
    after, prefix = call.query.get("continuation-token", ""), call.query.get("prefix", "")
    most = call.query.get("max-buckets", "10000")
    if not re.fullmatch("[1-9][0-9]{0,4}", most):
        raise S3Error(400, "InvalidArgument", "max-buckets must be from 1 to 10000.")
    own = {scope.bucket for scope in call.credential.scopes}
    names = sorted(name for name in own if name.startswith(prefix) and name > after)
    page = names[: int(most)]
    call.exchange.reply(200, documents.bucket_list(page, UNKNOWN_DATE, page[-1] if page != names else ""))


async def list_uploads(call: Call) -> None:
    exchange = call.exchange
    response, body = await exchange.upstream.fetch("GET", exchange.bucket, "", call.query, call.headers)
    if response.status == 200 and not call.query.get("prefix"):
        body = await without_foreign_uploads(exchange.upstream, exchange.bucket, body)
    exchange.pass_on(response, body)


async def list_granted(call: Call) -> None:
    """Any listing of a bucket, for a restricted key."""
    exchange, asked = call.exchange, call.query.get("prefix", "")
    granted = readable(call.credential.grants, exchange.bucket)
    if granted == WHOLE_BUCKET:
        await (list_uploads(call) if "uploads" in call.query else exchange.forward(call.query, call.headers))
    elif prefixes := common_prefixes(granted, [asked]):
        await list_within(exchange, prefixes, call.query, call.headers)
    else:
        raise denied(
            f"No grant lets this key list {shown(asked)} in {shown(exchange.bucket)}.", "scope-violation"
        )


async def get_acl(call: Call) -> None:
    await _require_existing(call)
    call.exchange.reply(200, documents.owners_acl())


async def put_acl(call: Call) -> None:
    """Succeeds and does nothing. Any canned ACL but the owner's own has been refused already."""
    body = await read_whole(call.exchange, call.payload, SMALL_BYTES)
    if body or "x-amz-acl" not in call.exchange.request.headers:
        raise denied("ACLs are off. To share objects, use a BucketAccess.", "acl")
    exchange, grants = call.exchange, call.credential.grants
    if not grants or allows(grants, Action.READ, exchange.bucket, exchange.key):
        await _require_existing(call)
    exchange.reply(200)


async def create_bucket(call: Call) -> None:
    """Succeeds and does nothing. The bucket exists, but tools such as rclone call this before uploading."""
    await read_whole(call.exchange, call.payload, SMALL_BYTES)
    call.exchange.reply(200, headers={"Location": encode_path(f"/{call.exchange.bucket}")})


async def without_body(call: Call) -> None:
    await read_whole(call.exchange, call.payload, SMALL_BYTES)
    await call.exchange.forward(call.query, call.headers)


async def put_tags(call: Call) -> None:
    await _forward_document(call, await read_whole(call.exchange, call.payload, SMALL_BYTES))


async def upload(call: Call) -> None:
    if (size := call.payload.length) is None:
        raise S3Error(411, "MissingContentLength", "An upload needs Content-Length.")
    async with counted(call.exchange, call.ledger, size, call.query, call.headers) as confirm:
        await _forward_body(call, confirm)


async def copy(call: Call) -> None:
    exchange, source = call.exchange, parse_copy_source(call.headers[_SOURCE])
    exchange.notes["source"] = f"{source.bucket}/{source.key}"
    if backend_of(call.credential, source.bucket) != exchange.backend:
        raise S3Error(501, "NotImplemented", "The buckets are on different backends. Download, and upload.")
    await check_grants(exchange, Action.READ, source.bucket, source.key)
    # Re-encoded, so that the store cannot read another bucket in it than the one that was checked.
    call.headers[_SOURCE] = encode_path(f"/{source.bucket}/{source.key}")
    if source.version is not None:
        call.headers[_SOURCE] += "?" + encode_query([("versionId", source.version)])
    await read_whole(exchange, call.payload, SMALL_BYTES)
    part = "uploadId" in call.query
    size = await pin_source(exchange, source, call.headers, part) if call.ledger else 0
    async with counted(exchange, call.ledger, size, call.query, call.headers) as confirm:
        confirm()
        await exchange.forward(call.query, call.headers)


async def complete_upload(call: Call) -> None:
    exchange = call.exchange
    exchange.edit_answer = partial(documents.relocated, url=exchange.object_url())
    try:
        async with counted_completion(exchange, call.ledger, call.query["uploadId"], call.headers) as confirm:
            await _forward_body(call, confirm)
    finally:
        _may_have_freed(call)


async def delete(call: Call) -> None:
    try:
        await without_body(call)
    finally:
        _may_have_freed(call)


async def delete_many(call: Call) -> None:
    body = await read_whole(call.exchange, call.payload, documents.MAX_DELETE_BYTES)
    deletion = documents.read_deletion(body)
    call.exchange.notes["keys"] = deletion.keys
    for key in deletion.keys:
        await check_grants(call.exchange, Action.DELETE, call.exchange.bucket, key)
    try:
        await _forward_document(call, body, deletion.document)
    finally:
        _may_have_freed(call)


ACTIONS: Mapping[str, Callable[[Call], Awaitable[None]]] = {
    "ListBuckets": list_buckets,
    "ListMultipartUploads": list_uploads,
    "CreateBucket": create_bucket,
    "GetBucketAcl": get_acl,
    "GetObjectAcl": get_acl,
    "PutObjectAcl": put_acl,
    "PutObject": upload,
    "UploadPart": upload,
    "CopyObject": copy,
    "UploadPartCopy": copy,
    "CreateMultipartUpload": without_body,
    "CompleteMultipartUpload": complete_upload,
    "AbortMultipart": delete,
    "DeleteObject": delete,
    "DeleteObjects": delete_many,
    "PutObjectTagging": put_tags,
    "DeleteObjectTagging": without_body,
}
"""The other operations only read, and are forwarded as they are."""
RESTRICTED_ACTIONS: Mapping[str, Callable[[Call], Awaitable[None]]] = {
    **ACTIONS,
    **dict.fromkeys(("ListObjects", "ListObjectVersions", "ListMultipartUploads"), list_granted),
}


async def _require_existing(call: Call) -> None:
    exchange, query = call.exchange, {name: value for name, value in call.query.items() if name != "acl"}
    response, _ = await exchange.upstream.fetch("HEAD", exchange.bucket, exchange.key, query)
    if response.status == 404:
        what = "Key" if exchange.key else "Bucket"
        raise S3Error(404, f"NoSuch{what}", f"The {what.lower()} does not exist.")


async def _forward_document(call: Call, received: bytes, rewritten: bytes | None = None) -> None:
    """Newer SDKs protect XML with a CRC, which has been verified. Older stores insist on Content-MD5."""
    if call.headers.get("content-md5", content_md5(received)) != content_md5(received):
        raise S3Error(400, "BadDigest", "The body does not match Content-MD5.", "bad-digest")
    body = rewritten or received
    headers = without_checksums(call.headers) | {"content-md5": content_md5(body)}
    await call.exchange.forward(call.query, headers, body)


async def _forward_body(call: Call, confirm: Confirm) -> None:
    await forward_body(call.exchange, call.payload, call.query, call.headers, call.store_checksums, confirm)


def _may_have_freed(call: Call) -> None:
    if call.ledger:
        call.ledger.may_have_freed()
