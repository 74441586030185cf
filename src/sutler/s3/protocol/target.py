"""Which bucket and key a request names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote, unquote_to_bytes

from sutler.s3.protocol.errors import S3Error, denied, invalid, shown

MAX_KEY_BYTES = 1024
MAX_PARAMETERS = 100

_PARENT = re.compile(r"(?:^|[/\\])\s*\.\.\s*(?:[/\\]|$)")
_NOTHING = re.compile(r"(?:\.?/)*\.?")


@dataclass(slots=True)
class Target:
    raw_path: str
    """As it was sent."""
    path: str
    """Decoded, once."""
    bucket: str
    key: str
    query: dict[str, str]
    virtual: bool
    """The host names the bucket."""


@dataclass(frozen=True)
class CopySource:
    bucket: str
    key: str
    version: str | None


def parse_target(target: str, host: str, host_suffixes: Sequence[str] = ()) -> Target:
    raw_path, _, raw_query = target.partition("?")
    if not raw_path.startswith("/"):
        raise S3Error(400, "InvalidURI", "The request target must be a path.")
    path = _decode(raw_path)
    query = _parse_query(raw_query) if raw_query else {}
    for suffix in host_suffixes:
        name = host.partition(":")[0].lower().rstrip(".")
        if name == suffix:
            break
        if name.endswith(f".{suffix}"):
            return Target(raw_path, path, name[: -len(suffix) - 1], path[1:], query, True)
    bucket, _, key = path[1:].partition("/")
    if key and not bucket:
        raise S3Error(400, "InvalidBucketName", "The path must begin with a bucket name.")
    return Target(raw_path, path, bucket.lower(), key, query, False)


def parse_copy_source(header: str) -> CopySource:
    path, _, raw_query = header.partition("?")
    bucket, _, key = _decode(path).removeprefix("/").partition("/")
    query = _parse_query(raw_query)
    version = query.pop("versionId", None)
    if not bucket or not key or query:
        raise S3Error(400, "InvalidArgument", "x-amz-copy-source must be bucket/key, URL-encoded.")
    check_key(key)
    check_inside(version or "")
    return CopySource(bucket.lower(), key, version)


def check_key(key: str) -> None:
    if len(key.encode()) > MAX_KEY_BYTES:
        raise S3Error(400, "KeyTooLongError", f"A key may have at most {MAX_KEY_BYTES} bytes.")
    if _NOTHING.fullmatch(key):  # a store that tidies paths would take this for the bucket itself
        raise denied(f"The key {shown(key)} has no name in it.", "scope-violation")
    check_inside(key)


def check_inside(name: str) -> None:
    """Some stores, and servers in front of them, resolve `..`, even escaped or between backslashes."""
    if (".." in name and _PARENT.search(name)) or ("%" in name and _PARENT.search(unquote(name))):
        raise denied(f"{shown(name)} has a '..' segment, which could leave the bucket.", "scope-violation")


def _parse_query(raw: str) -> dict[str, str]:
    pairs = raw.replace("+", " ").split("&")
    if len(pairs) > MAX_PARAMETERS:
        raise invalid(f"A request may have at most {MAX_PARAMETERS} query parameters.")
    query = {}
    for pair in filter(None, pairs):
        raw_name, _, value = pair.partition("=")
        if (name := _decode(raw_name)) in query:
            raise invalid(f"The query parameter {shown(name)} is given twice.")
        query[name] = _decode(value)
    return query


def _decode(raw: str) -> str:
    if "%" not in raw and raw.isascii():
        return raw
    try:
        return unquote_to_bytes(raw.encode("latin-1")).decode()
    except UnicodeError:
        raise S3Error(400, "InvalidURI", "Paths and queries must be UTF-8, URL-encoded.") from None
