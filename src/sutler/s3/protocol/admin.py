"""The few S3 calls with which the operator makes, inspects, configures and removes buckets."""

import base64
import hashlib
import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from urllib.parse import unquote_plus
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.sax.saxutils import escape

import aiohttp
from yarl import URL

from sutler.net import http
from sutler.s3.protocol.documents import next_page
from sutler.s3.protocol.endpoint import Endpoint
from sutler.s3.protocol.lifecycle import Lifecycle
from sutler.s3.protocol.sigv4 import encode_path, encode_query

LIMITS = http.Limits(seconds=15, reply_mib=32)
BUCKETS_PER_PAGE = 1000

_XMLNS = 'xmlns="http://s3.amazonaws.com/doc/2006-03-01/"'
# XML cannot carry these characters, or would alter them.
_NOT_FOR_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


class StoreError(Exception):
    """The message says what the store did, and holds no secret."""

    def __init__(self, message: str, status: int | None = None, code: str = "") -> None:
        super().__init__(message)
        self.status = status
        """None if no answer came, in which case a write may have landed."""
        self.code = code

    @property
    def refused(self) -> bool:
        """Whether the request surely had no effect."""
        return self.status is not None and self.status < 500


class Version(NamedTuple):
    """An object's version or delete marker, or an unfinished upload."""

    key: str
    id: str
    """Empty in a store that has no versions."""


class AdminClient:
    def __init__(self, session: aiohttp.ClientSession, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._session = session
        self._tls = endpoint.tls()
        self._signer = endpoint.signer()
        self._is_seaweedfs = self._lists_uploads = False
        self.takes_abort_rules = True
        """False for MinIO, which refuses such a lifecycle rule, and clears old uploads by itself."""

    @property
    def keeps_replaced_rules(self) -> bool:
        """SeaweedFS goes on expiring objects under a rule that was left out, until all rules are deleted."""
        return self._is_seaweedfs

    async def buckets(self) -> dict[str, str]:
        """Returns each bucket's name, with its `created_at`."""
        names: dict[str, str] = {}
        # Amazon refuses a request without a page size once an account may have over 10,000 buckets.
        query = {"max-buckets": str(BUCKETS_PER_PAGE)}
        while True:
            page = self._parse(await self._call("GET", query=query), "ListAllMyBucketsResult")
            known = len(names)
            for each in page.iterfind("{*}Buckets/{*}Bucket"):
                names[_text(each, "Name")] = _text(each, "CreationDate") if self._is_seaweedfs else ""
            if len(names) == known or not (token := _text(page, "ContinuationToken")):
                return names
            query["continuation-token"] = token

    async def created_at(self, bucket: str) -> str:
        """Returns the creation date of an existing bucket on SeaweedFS, and "" on any other store.

        SeaweedFS makes a missing bucket for any upload, which would hide its loss. No other store's date is
        used, since Amazon's changes with the bucket's settings.
        """
        return (await self.buckets()).get(bucket, "") if self._is_seaweedfs else ""

    async def exists(self, bucket: str) -> bool:
        try:
            await self._call("HEAD", bucket)
        except StoreError as error:
            if error.status == 404:
                return False
            raise
        return True

    async def list_one(self, bucket: str) -> None:
        """Lists one object. Unlike with HEAD, a refusal comes with its error code."""
        self._parse(
            await self._call("GET", bucket, query={"list-type": "2", "max-keys": "1"}), "ListBucketResult"
        )

    async def check_location(self, bucket: str) -> None:
        """Raises unless the key opens the bucket. Even a key that may only write can ask this."""
        await self._call("GET", bucket, query={"location": ""})

    async def versioning(self, bucket: str, unknown: Sequence[int] = (405, 501)) -> str:
        """Returns Enabled or Suspended. Else, and for a status in `unknown`, returns ""."""
        try:
            return _text(_xml(await self._call("GET", bucket, query={"versioning": ""})), "Status")
        except StoreError as error:
            if error.status not in unknown:
                raise
            return ""

    async def set_versioning(self, bucket: str, state: str) -> None:
        body = f"<VersioningConfiguration {_XMLNS}><Status>{state}</Status></VersioningConfiguration>"
        await self._call("PUT", bucket, query={"versioning": ""}, body=body.encode())

    async def lifecycle(self, bucket: str) -> Lifecycle:
        try:
            found = await self._call("GET", bucket, query={"lifecycle": ""})
        except StoreError as error:
            if error.status != 404 or error.code == "NoSuchBucket":
                raise
            return Lifecycle({})
        return Lifecycle.read(self._parse(found, "LifecycleConfiguration").iterfind("{*}Rule"))

    async def set_lifecycle(self, bucket: str, rules: bytes | None) -> None:
        await self._call("PUT" if rules else "DELETE", bucket, query={"lifecycle": ""}, body=rules or b"")

    async def usage(self, bucket: str) -> tuple[int, int, int]:
        """Returns the bytes of all versions, the number of objects, and how many pages they took."""
        query, root = {"list-type": "2"}, "ListBucketResult"
        if await self.versioning(bucket, unknown=(403, 405, 501)):
            query, root = {"versions": ""}, "ListVersionsResult"
        size = objects = pages = 0
        position: dict[str, str] = {}
        while True:
            page, pages = await self._listing(bucket, query | position, root), pages + 1
            for each in (*page.iterfind("{*}Contents"), *page.iterfind("{*}Version")):
                size += int(_text(each, "Size") or 0)
                objects += _text(each, "IsLatest") != "false"
            if _text(page, "IsTruncated") != "true":
                return size, objects, pages
            before, position = position, next_page(page)
            if position in ({}, before):
                raise StoreError(f"the listing of {self.endpoint.url} does not advance", 200)

    async def create(self, bucket: str) -> None:
        region, body = self.endpoint.region, ""
        if region != "us-east-1":  # AWS rejects this one as a LocationConstraint
            place = f"<LocationConstraint>{escape(region)}</LocationConstraint>"
            body = f"<CreateBucketConfiguration {_XMLNS}>{place}</CreateBucketConfiguration>"
        await self._call("PUT", bucket, body=body.encode())

    async def delete(self, bucket: str) -> None:
        """Check first that it is empty: SeaweedFS deletes a full one too."""
        await self._call("DELETE", bucket)

    async def versions(self, bucket: str) -> list[Version]:
        """The first page. In a bucket without versioning, each object is one version."""
        try:
            page = await self._listing(bucket, {"versions": ""}, "ListVersionsResult")
        except StoreError as error:
            if error.status != 501 and error.code != "NotImplemented":
                raise
            page = await self._listing(bucket, {"list-type": "2"}, "ListBucketResult")  # Garage and R2
            return _entries(page, "Contents", "VersionId")
        found = _entries(page, "Version", "VersionId") + _entries(page, "DeleteMarker", "VersionId")
        return [Version(key, id_ or "null") for key, id_ in found]

    async def uploads(self, bucket: str, begun_before: datetime | None = None) -> list[Version]:
        """The first page. Each is looked up, since some MinIO releases list those of every bucket."""
        page, own = await self._listing(bucket, {"uploads": ""}, "ListMultipartUploadsResult"), []
        for listed, element in zip(
            _entries(page, "Upload", "UploadId"), page.iterfind("{*}Upload"), strict=True
        ):
            begun = _text(element, "Initiated")
            if begun_before and not (begun and datetime.fromisoformat(begun) < begun_before):
                continue
            written = _text(element, "Key")
            # SeaweedFS only says that it encodes, and Ceph encodes without saying so.
            for key in dict.fromkeys([listed.key, written, unquote_plus(written)]):
                if await self._has_upload(bucket, upload := Version(key, listed.id)):
                    own.append(upload)
                    break
        return own

    async def check_lists_uploads(self, bucket: str) -> None:
        """Raises if ListMultipartUploads fails. After one success it sends no more requests."""
        if not self._lists_uploads:
            await self._call("GET", bucket, query={"uploads": "", "max-uploads": "1"})
            self._lists_uploads = True

    async def _has_upload(self, bucket: str, upload: Version) -> bool:
        try:
            await self._call("GET", bucket, upload.key, {"uploadId": upload.id, "max-parts": "1"})
        except StoreError as error:
            if error.status not in (400, 404):
                raise
            return error.status == 400  # as when it wants the upload's encryption key
        return True

    async def abort(self, bucket: str, upload: Version) -> None:
        try:
            await self._call("DELETE", bucket, upload.key, {"uploadId": upload.id})
        except StoreError as error:
            if error.code != "NoSuchUpload":
                raise

    async def delete_versions(self, bucket: str, versions: Sequence[Version]) -> None:
        batch = []
        for key, id_ in versions:
            if _NOT_FOR_XML.search(key):
                await self._call("DELETE", bucket, key, {"versionId": id_} if id_ else {})
            else:
                version = f"<VersionId>{escape(id_)}</VersionId>" if id_ else ""
                batch.append(f"<Object><Key>{escape(key)}</Key>{version}</Object>")
        if not batch:
            return
        body = f"<Delete {_XMLNS}><Quiet>true</Quiet>{''.join(batch)}</Delete>".encode()
        result = self._parse(
            await self._call("POST", bucket, query={"delete": ""}, body=body), "DeleteResult"
        )
        if (error := result.find("{*}Error")) is not None:
            code = _code(error)
            raise StoreError(f"{self.endpoint.url} refused to delete an object ({code})", 200, code)

    async def _listing(self, bucket: str, what: dict[str, str], root: str) -> Element:
        return self._parse(await self._call("GET", bucket, query=what | {"encoding-type": "url"}), root)

    async def _call(
        self,
        method: str,
        bucket: str = "",
        key: str = "",
        query: dict[str, str] | None = None,
        body: bytes = b"",
    ) -> bytes:
        origin = self.endpoint.url
        host, path = self.endpoint.locate(bucket)
        path = f"{path}/{encode_path(key)}" if key or not bucket else path or "/"
        encoded = encode_query((query or {}).items())
        headers = {"host": host}
        if method in ("PUT", "POST"):  # or aiohttp would add one, unsigned
            headers["content-type"] = "application/xml"
        if body:
            headers["content-md5"] = base64.b64encode(
                hashlib.md5(body, usedforsecurity=False).digest()
            ).decode()
        try:
            reply = await http.request(
                self._session,
                method,
                URL(f"{origin.partition(':')[0]}://{host}{path}?{encoded}", encoded=True),
                LIMITS,
                headers=self._signer.sign(method, path, encoded, headers, hashlib.sha256(body).hexdigest()),
                body=body or None,
                tls=self._tls,
                middlewares=(_send_once,) if method == "PUT" else None,
            )
        except http.ReplyTooLarge:
            raise StoreError(f"{origin} sent a reply of more than {LIMITS.reply_mib} MiB") from None
        except aiohttp.ClientConnectorCertificateError as error:
            cause = getattr(error.certificate_error, "verify_message", "")
            raise StoreError(
                f"the certificate of {origin} is not trusted ({cause})", code="Untrusted"
            ) from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise StoreError(f"cannot reach {origin} ({_cause(error)})") from None
        self._is_seaweedfs |= reply.headers.get("Server", "").startswith("SeaweedFS")
        self.takes_abort_rules &= not reply.headers.get("Server", "").startswith("MinIO")
        if reply.status >= 300:
            code = _code(_xml(reply.body))
            raise StoreError(f"{origin} answered {reply.status} {code}".strip(), reply.status, code)
        return reply.body

    def _parse(self, content: bytes, root: str) -> Element:
        """Checks the root element, so that another document is not taken for an empty listing."""
        found = _xml(content)
        if found.tag.rpartition("}")[2] != root:
            raise StoreError(f"{self.endpoint.url} does not answer like an S3 store", 200)
        return found


async def _send_once(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp repeats a request whose reply broke off, and a refusal would then hide that it took effect."""
    try:
        return await send(request)
    except aiohttp.ClientConnectorError:
        raise
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise aiohttp.ClientConnectionError from error


def _xml(content: bytes) -> Element:
    try:
        return Element("") if b"<!DOCTYPE" in content else fromstring(content)
    except (ParseError, LookupError, ValueError):
        return Element("")


def _text(element: Element, child: str) -> str:
    return element.findtext(f"{{*}}{child}") or ""


def _code(error: Element) -> str:
    """Returns only the error's code, since the rest may quote the request."""
    code = _text(error, "Code")
    return code if re.fullmatch(r"[\w.]{1,64}", code) else ""


def _entries(page: Element, tag: str, id_tag: str) -> list[Version]:
    decode = unquote_plus if _text(page, "EncodingType") == "url" else str
    return [Version(decode(_text(each, "Key")), _text(each, id_tag)) for each in page.iterfind(f"{{*}}{tag}")]


def _cause(error: Exception) -> str:
    """Describes a fault in fixed words, so that a retry does not change the status."""
    if isinstance(error, TimeoutError):
        return f"no answer in {LIMITS.seconds} s"
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the proxy in HTTPS_PROXY answered {error.status}"
    if isinstance(error, aiohttp.ClientProxyConnectionError):
        return "no connection to the proxy in HTTP_PROXY or HTTPS_PROXY"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "no such host"
    if isinstance(error, aiohttp.ClientSSLError):
        return "TLS failed"
    return "no connection" if isinstance(error, aiohttp.ClientConnectorError) else "the reply broke off"
