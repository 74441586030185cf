"""The XML that the proxy reads and writes itself."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote_plus
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from sutler.s3.protocol.errors import S3Error
from sutler.s3.protocol.target import check_inside, check_key

MAX_DELETE_BYTES = 2 * 1024 * 1024
MAX_DELETE_KEYS = 1000
# By the root of a listing: each parameter that asks for the next page, and the element that holds its value.
LISTING_MARKERS = {
    "ListBucketResult": {"continuation-token": "NextContinuationToken"},
    "ListVersionsResult": {"key-marker": "NextKeyMarker", "version-id-marker": "NextVersionIdMarker"},
    "ListMultipartUploadsResult": {"key-marker": "NextKeyMarker", "upload-id-marker": "NextUploadIdMarker"},
    "ListPartsResult": {"part-number-marker": "NextPartNumberMarker"},
}

_NAMESPACE = ' xmlns="http://s3.amazonaws.com/doc/2006-03-01/"'
_NOT_IN_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_LOCATION = re.compile(rb"<Location>[^<]*</Location>")
_REQUEST_ID = re.compile(rb"<RequestId>[^<]*</RequestId>")
_OWNER = "<ID>sutler</ID><DisplayName>sutler</DisplayName>"
_DELETE_FIELDS = ("Key", "VersionId", "ETag", "LastModifiedTime", "Size")


def document(root: str, content: str) -> bytes:
    namespace = "" if root in ("Error", "PostResponse") else _NAMESPACE
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<{root}{namespace}>{content}</{root}>'.encode()


def elements(**texts: str) -> str:
    return "".join(f"<{name}>{_text(text)}</{name}>" for name, text in texts.items())


def serialized(element: ElementTree.Element) -> str:
    """Without namespaces and attributes, so that it can go into a `document`."""
    tag = element.tag.rpartition("}")[2]
    return f"<{tag}>{''.join(map(serialized, element)) or _text(element.text or '')}</{tag}>"


def _text(text: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", text), {"\r": "&#13;"})


def error_document(error: S3Error, resource: str, request_id: str) -> bytes:
    fields = elements(Code=error.code, Message=error.message, Resource=resource, RequestId=request_id)
    return document("Error", fields)


def bucket_list(names: Iterable[str], created: str, more_after: str = "") -> bytes:
    buckets = "".join(f"<Bucket>{elements(Name=name, CreationDate=created)}</Bucket>" for name in names)
    token = elements(ContinuationToken=more_after) if more_after else ""
    return document("ListAllMyBucketsResult", f"<Owner>{_OWNER}</Owner><Buckets>{buckets}</Buckets>{token}")


def owners_acl() -> bytes:
    """What Amazon answers when ACLs are off: the owner has full control, and nobody else has any."""
    user = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:type="CanonicalUser"'
    grant = f"<Grant><Grantee {user}>{_OWNER}</Grantee><Permission>FULL_CONTROL</Permission></Grant>"
    return document(
        "AccessControlPolicy", f"<Owner>{_OWNER}</Owner><AccessControlList>{grant}</AccessControlList>"
    )


def with_request_id(error: bytes, request_id: str) -> bytes:
    return _REQUEST_ID.sub(elements(RequestId=request_id).encode(), error, count=1)


def listed_key(page: ElementTree.Element, text: str) -> str:
    return unquote_plus(text) if page.findtext("{*}EncodingType") == "url" else text


def next_page(page: ElementTree.Element) -> dict[str, str]:
    """Returns the query parameters that continue a truncated listing."""
    markers = LISTING_MARKERS[page.tag.rpartition("}")[2]]
    position = {name: text for name, tag in markers.items() if (text := page.findtext(f"{{*}}{tag}"))}
    if "key-marker" in position:
        position["key-marker"] = listed_key(page, position["key-marker"])
    return position


def relocated(answer: bytes, url: str) -> bytes:
    """Replaces a completed upload's Location, as a claim's key does not work at the store's address."""
    return _LOCATION.sub(lambda _: elements(Location=url).encode(), answer, count=1)


@dataclass(frozen=True)
class Deletion:
    keys: list[str]
    document: bytes
    """Re-encoded, so that the store cannot read other keys in it than those that were checked."""


def read_deletion(body: bytes) -> Deletion:
    if body.count(b"<") > 20 * MAX_DELETE_KEYS:
        raise _malformed(f"It may name at most {MAX_DELETE_KEYS} keys.")
    root = parse(body)
    objects = root.findall("{*}Object")
    if root.tag.rpartition("}")[2] != "Delete" or not 0 < len(objects) <= MAX_DELETE_KEYS:
        raise _malformed(f"It must be a Delete with 1 to {MAX_DELETE_KEYS} Objects.")
    keys, content = [], []
    for each in objects:
        fields = {name: text for name in _DELETE_FIELDS if (text := each.findtext(f"{{*}}{name}"))}
        if "Key" not in fields:
            raise _malformed("Every Object needs a Key.")
        check_key(fields["Key"])
        check_inside(fields.get("VersionId", ""))
        keys.append(fields["Key"])
        content.append(f"<Object>{elements(**fields)}</Object>")
    if root.findtext("{*}Quiet", "").strip().lower() in ("true", "1"):
        content.append(elements(Quiet="true"))
    return Deletion(keys, document("Delete", "".join(content)))


class _WithoutEntities(ElementTree.TreeBuilder):
    def doctype(self, name: str, pubid: str, system: str) -> None:
        raise _malformed("It may not have a DOCTYPE.")


def parse(body: bytes) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(body.lstrip(), ElementTree.XMLParser(target=_WithoutEntities()))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise _malformed(f"{error}.") from None


def _malformed(cause: str) -> S3Error:
    return S3Error(400, "MalformedXML", f"The XML is not valid. {cause}")
