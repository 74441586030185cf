"""AWS Signature Version 4, as S3 uses it. The same functions sign requests and check them.

Header values are text with one character per byte (Latin-1), so that what is signed is what is sent.
"""

import hashlib
import hmac
import re
import time
from collections.abc import Iterable, Mapping
from functools import lru_cache
from urllib.parse import quote

ALGORITHM = "AWS4-HMAC-SHA256"
UNSIGNED_PAYLOAD = "UNSIGNED-PAYLOAD"
EMPTY_SHA256 = hashlib.sha256().hexdigest()

_ALSO_SIGNED = ("host", "content-md5", "content-type")
_BLANKS = re.compile(r"[ \t]+")


def encode_path(path: str | bytes) -> str:
    """Escapes a bucket and key exactly once. `.`, `..` and `//` are parts of a key, and stay."""
    return quote(path, safe="/")


def encode_query(parameters: Iterable[tuple[str, str]]) -> str:
    """The canonical form, which is also fit to send."""
    pairs = sorted((_escape(name), _escape(value)) for name, value in parameters)
    return "&".join([f"{name}={value}" for name, value in pairs])


def _escape(text: str) -> str:
    return quote(text, safe="", errors="surrogateescape")


def canonical_request(
    method: str, path: str, query: str, headers: Mapping[str, str], signed: list[str], payload_hash: str
) -> str:
    """`path` and `query` are encoded already. `signed` names the headers to take, in order."""
    lines = "".join([f"{name}:{headers[name]}\n" for name in signed])
    if "  " in lines or "\t" in lines:
        lines = _BLANKS.sub(" ", lines)
    return f"{method}\n{path}\n{query}\n{lines}\n{';'.join(signed)}\n{payload_hash}"


def signing_key(secret: str, scope: str) -> bytes:
    """`scope` is `<date>/<region>/<service>/aws4_request`."""
    key = f"AWS4{secret}".encode()
    for part in scope.split("/"):
        key = hmac.digest(key, part.encode(), "sha256")
    return key


def sign(key: bytes, text: str) -> str:
    return hmac.digest(key, text.encode(), "sha256").hex()


def request_signature(key: bytes, timestamp: str, scope: str, canonical: str) -> str:
    digest = hashlib.sha256(canonical.encode("latin-1")).hexdigest()
    return sign(key, f"{ALGORITHM}\n{timestamp}\n{scope}\n{digest}")


@lru_cache(maxsize=2)
def format_time(second: int) -> str:
    return time.strftime("%Y%m%dT%H%M%SZ", time.gmtime(second))


class Signer:
    """Signs requests to one store with one key pair."""

    def __init__(
        self, access_key: str, secret_key: str, region: str, session_token: str | None = None
    ) -> None:
        self._access_key, self._secret_key, self._region = access_key, secret_key, region
        self._token = {"x-amz-security-token": session_token} if session_token else {}
        self._scope, self._key = "", b""

    def sign(
        self,
        method: str,
        path: str,
        query: str,
        headers: Mapping[str, str],
        payload_hash: str = UNSIGNED_PAYLOAD,
        now: float | None = None,
    ) -> dict[str, str]:
        """All the headers to send. Those given need lower-case names, and `host` among them.

        Send `path` and `query` exactly as given, from `encode_path` and `encode_query`. Only `host`,
        `content-md5`, `content-type` and `x-amz-*` are signed, since hops on the way may alter the others.
        """
        timestamp = format_time(int(time.time() if now is None else now))
        if not self._scope.startswith(timestamp[:8]):
            self._scope = f"{timestamp[:8]}/{self._region}/s3/aws4_request"
            self._key = signing_key(self._secret_key, self._scope)
        sent = {**headers, **self._token, "x-amz-date": timestamp, "x-amz-content-sha256": payload_hash}
        signed = sorted([name for name in sent if name.startswith("x-amz-") or name in _ALSO_SIGNED])
        canonical = canonical_request(method, path, query, sent, signed, payload_hash)
        signature = request_signature(self._key, timestamp, self._scope, canonical)
        sent["authorization"] = (
            f"{ALGORITHM} Credential={self._access_key}/{self._scope}, "
            f"SignedHeaders={';'.join(signed)}, Signature={signature}"
        )
        return sent
