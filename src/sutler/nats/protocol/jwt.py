"""The envelope of NATS JWTs: signing, and reading with the signature checked."""

import base64
import hashlib
import re
from dataclasses import dataclass
from typing import Any

import msgspec

from sutler.nats.protocol import nkeys

MAX_BYTES = 1024 * 1024  # servers refuse a longer one

_ALGORITHM = "ed25519-nkey"
_PART = re.compile(r"[A-Za-z0-9_-]+")

Body = dict[str, Any]


class InvalidJWT(ValueError):
    pass


@dataclass(frozen=True)
class Claims:
    """What a JWT says, apart from who signed it and when."""

    subject: str
    name: str
    nats: Body


@dataclass(frozen=True)
class Token:
    text: str
    claims: Claims
    issuer: str
    issued_at: int
    expires_at: int | None
    not_before: int | None = None

    @property
    def subject(self) -> str:
        return self.claims.subject

    @property
    def nats(self) -> Body:
        return self.claims.nats

    @property
    def account(self) -> str:
        """The account that issued a user or activation JWT, whichever of its keys signed."""
        return str(self.nats.get("issuer_account") or self.issuer)


class _Header(msgspec.Struct):
    typ: str = "JWT"
    alg: str = ""


class _Payload(msgspec.Struct, omit_defaults=True, kw_only=True):
    jti: str = ""
    iat: int = 0
    exp: int = 0
    nbf: int = 0
    iss: str
    name: str = ""
    sub: str
    nats: Body


def sign(claims: Claims, key: nkeys.KeyPair, issued_at: int, expires_at: int | None = None) -> Token:
    payload = _Payload(
        iat=issued_at,
        exp=expires_at or 0,
        iss=key.public_key,
        name=claims.name,
        sub=claims.subject,
        nats=claims.nats,
    )
    # Resolvers skip a JWT whose id they hold, so the id covers the body too, unlike the ids that nsc makes.
    digest = hashlib.sha256(msgspec.json.encode(payload, order="deterministic")).digest()
    payload.jti = base64.b32encode(digest).decode().rstrip("=")
    header = msgspec.json.encode(_Header(alg=_ALGORITHM))
    signed = f"{_encode(header)}.{_encode(msgspec.json.encode(payload, order='deterministic'))}"
    text = f"{signed}.{_encode(key.sign(signed.encode()))}"
    return Token(text, claims, key.public_key, issued_at, expires_at or None)


def decode(text: str | bytes, expected_type: str | None = None) -> Token:
    """Read a JWT, bare or between nsc's banners. It is signed by its issuer; trusting that is up to you."""
    if len(text) > MAX_BYTES:
        raise InvalidJWT(f"the JWT is longer than {MAX_BYTES} bytes")
    lines = (line.strip() for line in nkeys.as_text(text).splitlines())
    bare = "".join(line for line in lines if not (line.startswith("---") and " NATS " in line))
    parts = bare.split(".")
    if len(parts) != 3 or not all(_PART.fullmatch(part) for part in parts):
        raise InvalidJWT("it is not a JWT (three base64url parts joined by dots); was it cut short?")
    try:
        header = msgspec.json.decode(_decode(parts[0]), type=_Header)
        payload = msgspec.json.decode(_decode(parts[1]), type=_Payload)
        intact = nkeys.verify(payload.iss, f"{parts[0]}.{parts[1]}".encode(), _decode(parts[2]))
    except (ValueError, RecursionError) as error:
        raise InvalidJWT(f"the JWT is damaged or cut short: {error}") from error
    if header.alg != _ALGORITHM:
        raise InvalidJWT("it is not a version 2 NATS JWT; sign it again with a current nsc")
    if not intact:
        raise InvalidJWT("the JWT's signature does not match; was it cut short or edited?")
    if expected_type and payload.nats.get("type") != expected_type:
        raise InvalidJWT(f"the JWT is of type {payload.nats.get('type')}, where {expected_type} is needed")
    claims = Claims(payload.sub, payload.name, payload.nats)
    return Token(bare, claims, payload.iss, payload.iat, payload.exp or None, payload.nbf or None)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decode(part: str) -> bytes:
    return base64.urlsafe_b64decode(part + "=" * (-len(part) % 4))
