"""Lists a bucket for a key that may read only some prefixes.

The store is asked for one permitted prefix after another, and the answers are joined into one page. So no
entry, count or marker can come from elsewhere in the bucket, however large that part is.
"""

import base64
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote
from xml.etree.ElementTree import Element

from sutler.s3.protocol.documents import document, elements, listed_key, next_page, parse, serialized
from sutler.s3.protocol.errors import S3Error
from sutler.s3.protocol.target import check_inside
from sutler.s3.proxy.exchange import Exchange
from sutler.s3.proxy.upstream import store_failed

MAX_ENTRIES = 1000

_TOKEN = "continuation-token"
"""Holds only a key here. A store's own token, if forged, could lead its listing out of the prefix."""
_ENTRIES = ("Contents", "Version", "DeleteMarker", "Upload", "CommonPrefixes")
_LAST = "\U0010ffff"
"""After a prefix, this makes a marker that follows the keys under it."""


class _Style(NamedTuple):
    """The parameters of one kind of listing. The answer has each in an element of the same name."""

    root: str
    marker: str
    """Holds the key after which a page begins."""
    detail: str = ""
    """Holds what else the store needs to go on: an ID within that key."""
    limit: str = "max-keys"
    bucket_tag: str = "Name"


_V1 = _Style("ListBucketResult", "marker")
_V2 = _Style("ListBucketResult", "start-after")
_VERSIONS = _Style("ListVersionsResult", "key-marker", "version-id-marker")
_UPLOADS = _Style("ListMultipartUploadsResult", "key-marker", "upload-id-marker", "max-uploads", "Bucket")


class _Position(NamedTuple):
    after: str
    detail: str = ""


@dataclass
class _Page:
    entries: list[tuple[str, Element | None]] = field(default_factory=list)
    """Each name with its element. A common prefix has none."""
    next: _Position | None = None


async def list_within(
    exchange: Exchange, prefixes: Sequence[str], query: Mapping[str, str], headers: Mapping[str, str]
) -> None:
    """`prefixes` are sorted, begin with the query's own prefix, and do not overlap."""
    style = _style_of(query)
    limit, start, page = _limit(query, style), _start(query, style), _Page()
    check_inside(done := start.after)
    for prefix in prefixes:
        folder = _folder_of(prefix, query)
        if (folder or prefix + _LAST) <= done:  # an earlier page or entry has covered it
            continue
        if len(page.entries) >= limit:
            page.next = _Position(done) if limit else None
            break
        asked = {
            name: value for name, value in query.items() if name not in (style.marker, style.detail, _TOKEN)
        }
        asked |= {"prefix": prefix, style.limit: str(1 if folder else limit - len(page.entries))}
        if start.after.startswith(prefix) and not folder:
            asked |= {style.marker: start.after} | ({style.detail: start.detail} if start.detail else {})
        if (found := await _fetch(exchange, asked, headers, style)) is None:
            return
        if folder:
            if found.entries or found.next:
                page.entries.append((folder, None))
                done = folder + _LAST
            continue
        page.entries += found.entries
        done = prefix + _LAST
        if found.next:
            page.next = found.next
            break
    exchange.reply(200, _render(page, exchange.bucket, query, style, limit))


async def _fetch(
    exchange: Exchange, query: dict[str, str], headers: Mapping[str, str], style: _Style
) -> _Page | None:
    """Returns None once it has passed on the store's refusal.

    A truncated page may be empty, and then has no key to go on from. So the store's own token is followed.
    """
    position: dict[str, str] = {}
    while True:
        response, body = await exchange.upstream.fetch("GET", exchange.bucket, "", query | position, headers)
        if response.status != 200:
            exchange.pass_on(response, body)
            return None
        page = _read(answer := parse(body), query["prefix"], style)
        has_entries = any(answer.find(f"{{*}}{tag}") is not None for tag in _ENTRIES)
        if has_entries or page.next or answer.findtext("{*}IsTruncated") != "true":
            return page
        before, position = position, next_page(answer)
        if not position or position == before:
            raise store_failed("The store's listing does not advance.")


def _style_of(query: Mapping[str, str]) -> _Style:
    if "versions" in query:
        return _VERSIONS
    if "uploads" in query:
        return _UPLOADS
    return _V2 if query.get("list-type") == "2" else _V1


def _limit(query: Mapping[str, str], style: _Style) -> int:
    written = query.get(style.limit) or str(MAX_ENTRIES)
    if not re.fullmatch("[0-9]{1,10}", written):
        raise S3Error(400, "InvalidArgument", f"{style.limit} must be a whole number.")
    return min(int(written), MAX_ENTRIES)


def _start(query: Mapping[str, str], style: _Style) -> _Position:
    if style is not _V2 or not query.get(_TOKEN):
        return _Position(query.get(style.marker, ""), query.get(style.detail, ""))
    try:
        return _Position(base64.urlsafe_b64decode(query[_TOKEN]).decode())
    except ValueError:
        raise S3Error(400, "InvalidArgument", "The continuation token is not from this listing.") from None


def _folder_of(prefix: str, query: Mapping[str, str]) -> str:
    """Returns the common prefix into which the delimiter folds every key under `prefix`, if it does."""
    delimiter = query.get("delimiter", "")
    at = prefix.find(delimiter, len(query.get("prefix", ""))) if delimiter else -1
    return prefix[: at + len(delimiter)] if at >= 0 else ""


def _read(answer: Element, prefix: str, style: _Style) -> _Page:
    """Drops what lies outside `prefix`: a store may tidy the prefix, or list other keys with it."""
    page = _Page()
    for element in answer:
        if (tag := element.tag.rpartition("}")[2]) in _ENTRIES:
            is_folder = tag == "CommonPrefixes"
            name = listed_key(answer, element.findtext("{*}Prefix" if is_folder else "{*}Key", ""))
            if name.startswith(prefix):
                page.entries.append((name, None if is_folder else element))
    page.entries.sort(key=lambda entry: entry[0])
    if answer.findtext("{*}IsTruncated") == "true":
        marker = listed_key(answer, answer.findtext(f"{{*}}Next{_tag(style.marker)}", ""))
        detail = answer.findtext(f"{{*}}Next{_tag(style.detail)}", "") if style.detail else ""
        if marker.startswith(prefix):
            page.next = _Position(marker, detail)
        elif page.entries:
            name, last = page.entries[-1]
            page.next = _Position(name + _LAST if last is None else name)
    return page


def _render(page: _Page, bucket: str, query: Mapping[str, str], style: _Style, limit: int) -> bytes:
    def encoded(name: str) -> str:
        return quote(name) if query.get("encoding-type") == "url" else name

    fields = {style.bucket_tag: bucket, "Prefix": encoded(query.get("prefix", ""))}
    fields |= {_tag(name): encoded(query[name]) for name in ("delimiter", style.marker) if name in query}
    fields |= {_tag(name): query[name] for name in ("encoding-type", _TOKEN, style.detail) if name in query}
    fields |= {_tag(style.limit): str(limit), "IsTruncated": "true" if page.next else "false"}
    if style is _V2:
        fields["KeyCount"] = str(len(page.entries))
        if page.next:
            fields["NextContinuationToken"] = base64.urlsafe_b64encode(page.next.after.encode()).decode()
    elif page.next:
        fields[f"Next{_tag(style.marker)}"] = encoded(page.next.after)
        if page.next.detail:
            fields[f"Next{_tag(style.detail)}"] = page.next.detail
    objects, folders = [], []
    for name, element in page.entries:
        if element is None:
            folders.append(f"<CommonPrefixes>{elements(Prefix=encoded(name))}</CommonPrefixes>")
        else:
            for key in element.iterfind("{*}Key"):
                key.text = encoded(name)
            objects.append(serialized(element))
    return document(style.root, "".join([elements(**fields), *objects, *folders]))


def _tag(parameter: str) -> str:
    return parameter.title().replace("-", "")
