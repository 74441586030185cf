"""Turns an upload from an HTML form into ordinary writes.

A form does not say how long its file is. One that outgrows a part goes on as a multipart upload.
"""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import quote, urlsplit

from sutler.s3.protocol import documents, policy
from sutler.s3.protocol.errors import S3Error
from sutler.s3.protocol.form import Form, malformed
from sutler.s3.protocol.grants import Action
from sutler.s3.protocol.headers import as_headers, passed_on, without_checksums
from sutler.s3.protocol.payload import Payload
from sutler.s3.protocol.sigv4 import encode_query
from sutler.s3.protocol.target import check_key
from sutler.s3.proxy.bodies import BufferedBody
from sutler.s3.proxy.exchange import Exchange
from sutler.s3.proxy.gate import Gate
from sutler.s3.proxy.http.connection import Broken, Stalled
from sutler.s3.proxy.http.messages import Response
from sutler.s3.proxy.http.pool import Unreachable
from sutler.s3.proxy.permissions import check_grants
from sutler.s3.proxy.quota.ledger import Ledger
from sutler.s3.proxy.quota.quotas import Quotas
from sutler.s3.proxy.quota.writes import counted, counted_completion

PART_BYTES = 5 * 1024 * 1024

_OF_THE_OBJECT = ("cache-control", "content-", "expires", "x-amz-")


class _StoreRefused(Exception):
    def __init__(self, response: Response, body: bytes) -> None:
        self.response, self.body = response, body


async def post_object(exchange: Exchange, gate: Gate, quotas: Quotas) -> None:
    exchange.auth_mode = "post-policy"
    form = Form(exchange.request.headers.get("content-type", ""), exchange.read)
    await _read_fields(exchange, form)
    credential = await gate.credential(exchange, policy.access_key_of(form.fields))
    policy.verify_policy(form.fields, credential.secret_access_key)
    gate.admit(exchange, credential)
    exchange.key = form.fields.get("key", "").replace("${filename}", form.filename)
    if not exchange.key:
        raise malformed("The form needs a field named key, before the file.")
    check_key(exchange.key)
    await check_grants(exchange, Action.WRITE, exchange.bucket, exchange.key)
    sizes = policy.apply_policy(form.fields | {"key": exchange.key}, exchange.bucket, time.time())
    upload = _Upload(exchange, _object_headers(form.fields), gate, quotas)
    try:
        etag = await upload.run(form, sizes)
    except _StoreRefused as refusal:
        exchange.pass_on(refusal.response, refusal.body)
    else:
        _confirm(exchange, form.fields, etag)


async def _read_fields(exchange: Exchange, form: Form) -> None:
    """The fields hold the signature, so they have the same deadline as the request's headers."""
    try:
        async with asyncio.timeout(exchange.started + exchange.client.head_seconds - time.perf_counter()):
            await form.read_fields()
    except TimeoutError:
        raise Stalled(exchange.client, "the form's fields did not arrive in time") from None


def _object_headers(fields: Mapping[str, str]) -> dict[str, str]:
    wanted = {name: value for name, value in fields.items() if name.startswith(_OF_THE_OBJECT)}
    if "acl" in fields:
        wanted["x-amz-acl"] = fields["acl"]
    if "tagging" in fields:
        tags = documents.parse(fields["tagging"].encode()).iterfind(".//{*}Tag")
        pairs = [(tag.findtext("{*}Key", ""), tag.findtext("{*}Value", "")) for tag in tags]
        wanted["x-amz-tagging"] = encode_query(pairs)
    if any(name.startswith("x-amz-copy-source") for name in wanted):
        raise malformed("A form cannot copy an object.")
    headers = passed_on(as_headers(wanted))
    if "content-md5" in headers:
        headers["x-amz-checksum-md5"] = headers.pop("content-md5")
    return headers


class _Upload:
    def __init__(self, exchange: Exchange, headers: dict[str, str], gate: Gate, quotas: Quotas) -> None:
        self._exchange, self._gate, self._quotas = exchange, gate, quotas
        self._payload = Payload(headers, None)
        self._headers = without_checksums(headers)
        self._id = ""
        self._etags: list[str] = []

    @property
    def _ledger(self) -> Ledger | None:
        """Looked up for each write, since the quota may change while a long form arrives."""
        return self._quotas.ledgers.get((self._exchange.backend, self._exchange.bucket))

    async def _require_key(self) -> None:
        """Stops a form whose key has been revoked or narrowed, or has expired, since it began."""
        exchange = self._exchange
        assert exchange.credential
        await self._gate.credential(exchange, exchange.credential.access_key_id)
        await check_grants(exchange, Action.WRITE, exchange.bucket, exchange.key)

    async def run(self, form: Form, sizes: policy.Sizes) -> str:
        """Returns the new object's ETag."""
        with BufferedBody(self._exchange) as held:
            try:
                await self._read_file(form, sizes, held)
                etag = await self._finish(held.value())
            except Exception:
                await self._abort()
                raise
            return etag

    async def _read_file(self, form: Form, sizes: policy.Sizes, held: BufferedBody) -> None:
        """Leaves the last part in `held`."""
        size = 0
        while data := await form.read_file():
            if (size := size + len(data)) > sizes.most:
                raise S3Error(
                    413, "EntityTooLarge", f"The policy allows at most {sizes.most} bytes.", "policy"
                )
            data = self._payload.feed(data)
            while len(data) > (room := PART_BYTES - held.size):  # R2 wants parts of one size
                held.add(data[:room])
                await self._put_part(held.value())
                held.clear()
                data = data[room:]
            held.add(data)
        if size < sizes.least:
            raise S3Error(400, "EntityTooSmall", f"The policy wants at least {sizes.least} bytes.", "policy")
        self._payload.finish()

    async def _finish(self, last: bytes) -> str:
        if not self._id:
            return await self._put({}, self._headers, last)
        await self._put_part(last)
        parts = "".join(
            f"<Part>{documents.elements(PartNumber=str(number), ETag=etag)}</Part>"
            for number, etag in enumerate(self._etags, 1)
        )
        listing = documents.document("CompleteMultipartUpload", parts)
        await self._require_key()
        async with counted_completion(self._exchange, self._ledger, self._id, self._headers) as confirm:
            confirm()
            response, body = await self._ask("POST", {"uploadId": self._id}, self._encryption(), listing)
        if (etag := documents.parse(body).findtext("{*}ETag")) is not None:
            # Ceph 16 leaves it empty.
            return etag or await self._stored_etag()
        response.status = 502  # a store that has begun its answer reports failure under status 200
        raise _StoreRefused(response, body)

    async def _stored_etag(self) -> str:
        with suppress(_StoreRefused, Broken, Unreachable):  # the upload has succeeded all the same
            response, _ = await self._ask("HEAD", {}, self._encryption())
            return response.header("etag") or ""
        return ""

    async def _put_part(self, data: bytes) -> None:
        if not self._id:
            _, body = await self._ask("POST", {"uploads": ""}, self._headers)
            self._id = documents.parse(body).findtext("{*}UploadId", "")
        query = {"uploadId": self._id, "partNumber": str(len(self._etags) + 1)}
        self._etags.append(await self._put(query, self._encryption(), data))

    async def _put(self, query: dict[str, str], headers: dict[str, str], data: bytes) -> str:
        """Uploads the whole object or one part, within the quota. Returns its ETag."""
        await self._require_key()
        async with counted(self._exchange, self._ledger, len(data), query, headers) as confirm:
            confirm()
            response, _ = await self._ask("PUT", query, headers, data)
        return response.header("etag") or ""

    async def _abort(self) -> None:
        if self._id:
            with suppress(_StoreRefused, Broken, Unreachable):
                await self._ask("DELETE", {"uploadId": self._id}, {})
            if self._ledger:
                self._ledger.may_have_freed()

    def _encryption(self) -> dict[str, str]:
        return {name: value for name, value in self._headers.items() if "-encryption-customer-" in name}

    async def _ask(
        self, method: str, query: dict[str, str], headers: dict[str, str], body: bytes = b""
    ) -> tuple[Response, bytes]:
        exchange = self._exchange
        answer = await exchange.upstream.fetch(method, exchange.bucket, exchange.key, query, headers, body)
        if answer[0].status >= 300:
            raise _StoreRefused(*answer)
        return answer


def _confirm(exchange: Exchange, fields: Mapping[str, str], etag: str) -> None:
    location = exchange.object_url()
    headers = {"ETag": etag, "Location": location}
    if redirect := _redirect(fields.get("success_action_redirect") or fields.get("redirect", "")):
        outcome = encode_query([("bucket", exchange.bucket), ("key", exchange.key), ("etag", etag)])
        page, mark, fragment = redirect.partition("#")
        headers["Location"] = f"{page}{'&' if '?' in page else '?'}{outcome}{mark}{fragment}"
        exchange.reply(303, headers=headers)
    elif fields.get("success_action_status") == "201":
        content = documents.elements(Location=location, Bucket=exchange.bucket, Key=exchange.key, ETag=etag)
        exchange.reply(201, documents.document("PostResponse", content), headers)
    else:
        exchange.reply(200 if fields.get("success_action_status") == "200" else 204, headers=headers)


def _redirect(url: str) -> str:
    """As in S3, one that is no URL is ignored."""
    with suppress(ValueError):
        if urlsplit(url).scheme in ("http", "https"):
            return quote(url, safe="%/:?#[]@!$&'()*+,;=")
    return ""
