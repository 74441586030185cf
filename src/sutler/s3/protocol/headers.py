"""Which of a client's headers reach the store."""

import re
from collections.abc import Mapping

from sutler.s3.protocol.checksums import CHECKSUMS, OF_NOTHING
from sutler.s3.protocol.errors import S3Error, denied, invalid, shown

_STANDARD = """cache-control content-disposition content-encoding content-language content-md5 content-type
    expires if-match if-modified-since if-none-match if-range if-unmodified-since range"""
_AMAZON = """checksum-algorithm checksum-mode checksum-type sdk-checksum-algorithm mp-object-size
    copy-source copy-source-range copy-source-if-match copy-source-if-none-match
    copy-source-if-modified-since copy-source-if-unmodified-since metadata-directive tagging-directive
    copy-source-server-side-encryption-customer-algorithm copy-source-server-side-encryption-customer-key
    copy-source-server-side-encryption-customer-key-md5 server-side-encryption
    server-side-encryption-aws-kms-key-id server-side-encryption-bucket-key-enabled
    server-side-encryption-context server-side-encryption-customer-algorithm
    server-side-encryption-customer-key server-side-encryption-customer-key-md5
    object-lock-legal-hold object-lock-mode object-lock-retain-until-date
    if-match-initiated-time if-match-last-modified-time if-match-size
    max-parts object-attributes optional-object-attributes part-number-marker
    expected-bucket-owner source-expected-bucket-owner mfa request-payer storage-class tagging
    object-annotation-directive website-redirect-location"""
_FOR_THE_PROXY = """algorithm api-version content-sha256 credential date decoded-content-length expires
    security-token signature signedheaders te trailer user-agent"""

PASSED = frozenset([*_STANDARD.split(), *(f"x-amz-{name}" for name in _AMAZON.split()), *CHECKSUMS])
_CONSUMED = frozenset(f"x-amz-{name}" for name in _FOR_THE_PROXY.split())
_FOR_ADMINS = (
    "x-amz-grant-",
    "x-amz-bucket-",
    "x-amz-object-ownership",
    "x-amz-bypass-governance-retention",
    "x-amz-meta-snowball-auto-extract",  # MinIO would unpack the body, past the quota
)
_HARMLESS = {
    ("x-amz-acl", "private"),
    ("x-amz-acl", "bucket-owner-full-control"),
    ("x-amz-bucket-object-lock-enabled", "false"),
}

_NAME = re.compile(r"[a-z0-9!#$%&'*+.^_`|~-]+")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


def passed_on(headers: Mapping[str, str]) -> dict[str, str]:
    """An unknown `x-amz-` header is refused, since leaving it out could change what the request does."""
    kept = {}
    for name, value in headers.items():
        if name in PASSED:
            kept[name] = value
        elif name in _CONSUMED or not name.startswith("x-amz-") or (name, value) in _HARMLESS:
            continue
        elif name == "x-amz-acl":
            raise denied("ACLs are off. For public reads, set the claim's anonymousAccess.", "acl")
        elif name.startswith(_FOR_ADMINS):
            raise denied(f"Keys may not use the header {shown(name)}.", "op-not-allowed")
        elif name.startswith("x-amz-meta-"):
            kept[name] = value
        else:
            raise S3Error(501, "NotImplemented", f"The header {shown(name)} is not supported.")
    if "content-encoding" in kept and (codings := without_aws_chunked(kept.pop("content-encoding"))):
        kept["content-encoding"] = codings
    return kept


def without_aws_chunked(codings: str) -> str:
    """A Content-Encoding without the coding that describes the request, and not the object."""
    return ",".join(each for each in codings.split(",") if each.strip() != "aws-chunked").strip()


def without_checksums(headers: Mapping[str, str]) -> dict[str, str]:
    prefixes = ("x-amz-checksum-", "x-amz-sdk-checksum-")
    return {name: value for name, value in headers.items() if not name.startswith(prefixes)}


def from_url(query: Mapping[str, str]) -> dict[str, str]:
    """The headers that a presigned URL carries as parameters."""
    found = as_headers(
        {
            name: value
            for name, value in query.items()
            if name.lower().startswith("x-amz-") or name in ("content-type", "content-md5")
        }
    )
    # Some SDKs presign an upload with the checksum of the empty body that they had at hand.
    if empty := [name for name, value in OF_NOTHING.items() if found.get(name) == value]:
        for name in (*empty, "x-amz-sdk-checksum-algorithm"):
            found.pop(name, None)
    return found


def as_headers(fields: Mapping[str, str]) -> dict[str, str]:
    """Text from a URL or a form, checked so that it cannot become more than one header."""
    headers = {}
    for name, value in fields.items():
        if not _NAME.fullmatch(lower := name.lower()) or _CONTROL.search(value) or lower in headers:
            raise invalid(f"{shown(name)} is given twice, or has a character that a header cannot hold.")
        headers[lower] = value.strip(" \t").encode().decode("latin-1")
    return headers
