"""Reads the signature that a request carries, and checks it against a secret key."""

import hmac
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import lru_cache

from sutler.s3.protocol import sigv2, sigv4
from sutler.s3.protocol.errors import S3Error, denied, shown, wrong_signature
from sutler.s3.protocol.target import Target

MAX_SKEW_SECONDS = 15 * 60
MAX_URL_SECONDS = 7 * 24 * 3600

CREDENTIAL = re.compile(r"([!-+\-.0-~]{1,128})/(\d{8}/[\w.-]{0,64}/[\w-]{1,32}/aws4_request)", re.ASCII)
_SIGNATURE = re.compile(r"[0-9a-f]{64}")
_TIMESTAMP = re.compile(r"\d{8}T\d{6}Z", re.ASCII)
_HEADER = re.compile(
    rf"{sigv4.ALGORITHM} +Credential=([^, ]+), *SignedHeaders=([^, ]+), *Signature=([^, ]+)", re.ASCII
)

cached_signing_key = lru_cache(maxsize=16_384)(sigv4.signing_key)


@dataclass(slots=True)
class Signature:
    """A SigV4 signature that has been read, and not yet checked."""

    access_key: str
    scope: str
    signed_headers: list[str]
    value: str
    timestamp: str
    lifetime: int | None
    """In seconds, for a presigned URL."""

    @property
    def mode(self) -> str:
        return "signed" if self.lifetime is None else "presigned"

    def verify(
        self, secret: str, method: str, target: Target, headers: Mapping[str, str], now: float
    ) -> None:
        self._check_time(now)
        self._check_coverage(headers)
        payload_hash = headers.get("x-amz-content-sha256", sigv4.UNSIGNED_PAYLOAD)
        query = ""
        if parameters := target.query:
            query = sigv4.encode_query(each for each in parameters.items() if each[0] != "X-Amz-Signature")
        key = cached_signing_key(secret, self.scope)
        # Clients sign the path as they send it or in its canonical form. Both name the same key.
        if not (
            self._matches(key, method, target.raw_path, query, headers, payload_hash)
            or self._matches(key, method, sigv4.encode_path(target.path), query, headers, payload_hash)
            or (
                self.lifetime is not None
                and self._matches(key, method, target.raw_path, query, headers, _url_hash(parameters))
            )
        ):
            raise wrong_signature("the request")

    def _matches(
        self, key: bytes, method: str, path: str, query: str, headers: Mapping[str, str], payload_hash: str
    ) -> bool:
        canonical = sigv4.canonical_request(method, path, query, headers, self.signed_headers, payload_hash)
        expected = sigv4.request_signature(key, self.timestamp, self.scope, canonical)
        return hmac.compare_digest(expected, self.value)

    def _check_time(self, now: float) -> None:
        age = now - _seconds(self.timestamp)
        if self.lifetime is not None and age > self.lifetime:
            raise denied("Request has expired", "expired")
        if age < -MAX_SKEW_SECONDS or (self.lifetime is None and age > MAX_SKEW_SECONDS):
            message = f"The request is dated {self.timestamp}, over 15 minutes from now. Set the clock."
            raise S3Error(403, "RequestTimeTooSkewed", message, "skew")

    def _check_coverage(self, headers: Mapping[str, str]) -> None:
        """Refuses unsigned headers, with which the holder of an upload URL could turn it into a copy."""
        signed = set(self.signed_headers)
        if "host" not in signed or len(signed) != len(self.signed_headers):
            raise _malformed("SignedHeaders must name host, and no header twice.")
        if absent := signed.difference(headers):
            raise wrong_signature(f"a request that lacks its signed header {shown(min(absent))}")
        for name in headers:
            if name not in signed and name.startswith("x-amz-") and name != "x-amz-content-sha256":
                raise denied(f"The header {shown(name)} must be signed.", "auth-error")


def read_signature(target: Target, headers: Mapping[str, str]) -> Signature | sigv2.UrlSignature | None:
    """Returns None for an anonymous request."""
    query = target.query
    in_url = "X-Amz-Signature" in query or "X-Amz-Credential" in query
    in_old_url = "AWSAccessKeyId" in query
    if "authorization" in headers:
        if in_url or in_old_url:
            raise _malformed("Sign in the Authorization header or in the URL, not in both.")
        return _from_header(headers)
    if in_url:
        return _from_url(query)
    return sigv2.UrlSignature.read(query) if in_old_url else None


def _from_header(headers: Mapping[str, str]) -> Signature:
    found = _HEADER.fullmatch(headers["authorization"])
    if not found:
        raise _malformed(
            f"Authorization must be '{sigv4.ALGORITHM} Credential=..., SignedHeaders=..., Signature=...'. "
            "Set the client's signature version to 4 (in boto3, signature_version='s3v4')."
        )
    timestamp = headers.get("x-amz-date") or _from_date(headers.get("date", ""))
    return _signature(found[1], found[2], found[3], timestamp, None)


def _from_url(query: Mapping[str, str]) -> Signature:
    if query.get("X-Amz-Algorithm") != sigv4.ALGORITHM:
        raise _malformed(f"X-Amz-Algorithm must be {sigv4.ALGORITHM}.")
    lifetime = query.get("X-Amz-Expires", str(MAX_SKEW_SECONDS))
    if not re.fullmatch("[0-9]{1,6}", lifetime) or int(lifetime) > MAX_URL_SECONDS:
        raise _malformed(f"X-Amz-Expires must be from 0 to {MAX_URL_SECONDS} seconds.")
    credential, signed, value, timestamp = (
        query.get(f"X-Amz-{name}", "") for name in ("Credential", "SignedHeaders", "Signature", "Date")
    )
    return _signature(credential, signed, value, timestamp, int(lifetime))


def _signature(credential: str, signed: str, value: str, timestamp: str, lifetime: int | None) -> Signature:
    found = CREDENTIAL.fullmatch(credential)
    if not found:
        raise _malformed("The credential must be <access key>/<date>/<region>/s3/aws4_request.")
    if not _SIGNATURE.fullmatch(value):
        raise _malformed("The signature must be 64 hexadecimal digits.")
    _seconds(timestamp)
    if found[2][:8] != timestamp[:8]:
        raise _malformed("The credential's date must be that of X-Amz-Date.")
    return Signature(found[1], found[2], signed.split(";"), value, timestamp, lifetime)


def _url_hash(query: Mapping[str, str]) -> str:
    declared = query.get("X-Amz-Content-Sha256", "")
    return declared if _SIGNATURE.fullmatch(declared) else sigv4.UNSIGNED_PAYLOAD


def _from_date(date: str) -> str:
    try:
        return parsedate_to_datetime(date).strftime("%Y%m%dT%H%M%SZ")
    except (ValueError, OverflowError):
        return date


@lru_cache(maxsize=64)
def _seconds(timestamp: str) -> float:
    try:
        if _TIMESTAMP.fullmatch(timestamp):
            return datetime.fromisoformat(timestamp).replace(tzinfo=UTC).timestamp()
    except ValueError:
        pass
    raise _malformed("X-Amz-Date must be a time such as 20260131T235959Z.")


def _malformed(message: str) -> S3Error:
    return denied(message, "auth-error")
