"""Qdrant's access tokens: JWTs that are signed with the API key."""

import base64
import hashlib
import hmac
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

_SEGMENT = r'([\w-]+|"[^"\\]*")'
_PAYLOAD_PATH = re.compile(rf"{_SEGMENT}(\.{_SEGMENT}|\[[0-9]{{0,19}}\])*")


@dataclass(frozen=True)
class Grant:
    access: str | Mapping[str, str]
    """`r` or `m`, or a level for each collection."""
    subject: str | None = None
    value_exists: tuple[str, Sequence[tuple[str, object]]] | None = None
    """A collection, and the payload of a point that must exist in it."""
    audit_subject: str | None = None
    """The claim `subject`, which the audit log reads. `sub` goes to the inference service."""


def sign(grant: Grant, key: bytes, expires: int | None = None) -> str:
    """The same arguments give the same token."""
    # Qdrant reads a token without `access` as one with every right, so that claim is unconditional.
    claims: dict[str, object] = {
        "access": grant.access
        if isinstance(grant.access, str)
        else [{"access": level, "collection": name} for name, level in grant.access.items()]
    }
    if expires is not None:
        claims["exp"] = expires
    if grant.subject:
        claims["sub"] = grant.subject
    if grant.audit_subject:
        claims["subject"] = grant.audit_subject
    if grant.value_exists:
        collection, pairs = grant.value_exists
        matches = [{"key": path, "value": value} for path, value in pairs]
        claims["value_exists"] = {"collection": collection, "matches": matches}
    # PyJWT refuses keys that look like public ones, and Qdrant takes any text.
    signed = b".".join(
        _encoded(json.dumps(part, separators=(",", ":")).encode())
        for part in ({"alg": "HS256", "typ": "JWT"}, claims)
    )
    return (signed + b"." + _encoded(hmac.digest(key, signed, "sha256"))).decode()


def is_signed(token: bytes, key: bytes) -> bool:
    signed, _, signature = token.rpartition(b".")
    return hmac.compare_digest(signature, _encoded(hmac.digest(key, signed, "sha256")))


def claims_of(token: bytes) -> dict[str, Any]:
    """Reads the claims without checking the signature. Empty if there are none."""
    try:
        claims = json.loads(base64.urlsafe_b64decode(token.split(b".")[1] + b"=="))
    except (IndexError, ValueError, RecursionError):
        return {}
    return claims if isinstance(claims, dict) else {}


def fingerprint(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()[:16]


def is_payload_path(text: str) -> bool:
    return _PAYLOAD_PATH.fullmatch(text) is not None


def is_match_value(value: object) -> bool:
    """Any other value makes the whole token unreadable to Qdrant."""
    return isinstance(value, str) or (isinstance(value, int) and -(2**63) <= value < 2**63)


def _encoded(raw: bytes) -> bytes:
    return base64.urlsafe_b64encode(raw).rstrip(b"=")
