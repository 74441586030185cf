"""NKeys: the Ed25519 keys that name NATS operators, accounts and users."""

import base64
import binascii
import enum
import re
import secrets
from typing import Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

_SEED_PREFIX = 144
_PUBLIC_KEY = re.compile(r"[A-Z2-7]{56}")
_SEED = re.compile(r"S[A-Z2-7]{57}")


class InvalidKey(ValueError):
    """A seed or public key cannot be used. The message never repeats the text, which may be secret."""


class Role(enum.IntEnum):
    """What a key identifies. The value is its prefix byte."""

    ACCOUNT = 0
    CLUSTER = 16
    SERVER = 104
    OPERATOR = 112
    USER = 160

    def __str__(self) -> str:
        return self.name.lower()


class KeyPair:
    def __init__(self, role: Role, raw_seed: bytes) -> None:
        self.role = role
        self._private = Ed25519PrivateKey.from_private_bytes(raw_seed)
        self.public_key = _encode(bytes([role]) + self._private.public_key().public_bytes_raw())

    @classmethod
    def generate(cls, role: Role) -> Self:
        return cls(role, secrets.token_bytes(32))

    @classmethod
    def from_seed(cls, text: str | bytes, role: Role) -> Self:
        """Read a seed, bare or on a line of its own inside the banners that nsc puts around it."""
        seed = _find_seed(as_text(text))
        raw = _decode(seed, "seed")
        _require_role((raw[0] & 7) << 5 | raw[1] >> 3, role, "seed")
        return cls(role, raw[2:])

    @property
    def seed(self) -> str:
        prefix = bytes([_SEED_PREFIX | self.role >> 5, (self.role & 31) << 3])
        return _encode(prefix + self._private.private_bytes_raw())

    def sign(self, message: bytes) -> bytes:
        return self._private.sign(message)

    def __repr__(self) -> str:
        return f"KeyPair({self.public_key})"


def check_public_key(key: str, role: Role) -> None:
    """Raise InvalidKey unless this is an intact public key of that role."""
    _require_role(_decode_public_key(key)[0], role, "public key")


def verify(public_key: str, message: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(_decode_public_key(public_key)[1:]).verify(signature, message)
    except InvalidSignature:
        return False
    return True


def as_text(content: str | bytes) -> str:
    """The text of a key file, without the byte order mark that some editors add."""
    text = content.decode(errors="replace") if isinstance(content, bytes) else content
    return text.removeprefix("\ufeff")


def _find_seed(text: str) -> str:
    lines = [line.strip() for line in text.splitlines()]
    seeds = {line for line in lines if _SEED.fullmatch(line)}
    if len(seeds) == 1:
        return seeds.pop()
    if seeds:
        raise InvalidKey(f"it holds {len(seeds)} seeds, where one is needed")
    if any(_PUBLIC_KEY.fullmatch(line) and not line.startswith("S") for line in lines):
        raise InvalidKey("it holds a public key, where the seed (58 characters, starting with S) is needed")
    raise InvalidKey("it holds no seed (one line of 58 characters in ASCII or UTF-8, starting with S)")


def _decode_public_key(key: str) -> bytes:
    if _SEED.fullmatch(key):
        raise InvalidKey("it is a seed, which must stay secret, where the public key is needed")
    if not _PUBLIC_KEY.fullmatch(key):
        raise InvalidKey("it is not a public key (56 characters of A-Z and 2-7)")
    return _decode(key, "public key")


def _require_role(prefix: int, wanted: Role, what: str) -> None:
    if prefix != wanted:
        found = next((str(role) for role in Role if role == prefix), "unknown")
        raise InvalidKey(f"the {what} is of kind {found}, where kind {wanted} is needed")


def _checksum(payload: bytes) -> bytes:
    return binascii.crc_hqx(payload, 0).to_bytes(2, "little")


def _encode(payload: bytes) -> str:
    return base64.b32encode(payload + _checksum(payload)).decode().rstrip("=")


def _decode(text: str, what: str) -> bytes:
    raw = base64.b32decode(text + "=" * (-len(text) % 8))
    if _checksum(raw[:-2]) != raw[-2:]:
        raise InvalidKey(f"the {what} is corrupted: its checksum does not match")
    return raw[:-2]
