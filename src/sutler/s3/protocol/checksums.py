"""The digests that `x-amz-checksum-*` can carry."""

import base64
import hashlib
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import anycrc  # type: ignore[import-untyped]


class Digest(Protocol):
    def update(self, data: bytes, /) -> None: ...
    def digest(self) -> bytes: ...


class _Crc:
    def __init__(self, model: Any, size: int) -> None:
        self._model, self._size = model, size
        self._value: int = model.calc(b"")

    def update(self, data: bytes, /) -> None:
        self._value = self._model.calc(data, self._value)

    def digest(self) -> bytes:
        return self._value.to_bytes(self._size)


CHECKSUMS: dict[str, Callable[[], Digest]] = {
    "x-amz-checksum-crc32": partial(_Crc, anycrc.Model("CRC32-ISO-HDLC"), 4),
    "x-amz-checksum-crc32c": partial(_Crc, anycrc.Model("CRC32-ISCSI"), 4),
    "x-amz-checksum-crc64nvme": partial(_Crc, anycrc.Model("CRC64-NVME"), 8),
    "x-amz-checksum-md5": partial(hashlib.md5, usedforsecurity=False),
    "x-amz-checksum-sha1": hashlib.sha1,
    "x-amz-checksum-sha256": hashlib.sha256,
    "x-amz-checksum-sha512": hashlib.sha512,
}


def in_base64(digest: Digest) -> str:
    return base64.b64encode(digest.digest()).decode()


def content_md5(data: bytes) -> str:
    return in_base64(hashlib.md5(data, usedforsecurity=False))


OF_NOTHING = {name: in_base64(make()) for name, make in CHECKSUMS.items()}
