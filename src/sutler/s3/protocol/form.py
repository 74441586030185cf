"""Uploads from an HTML form: `multipart/form-data`, with the fields first and then the file."""

import re
from collections.abc import Awaitable, Callable

from sutler.s3.protocol.errors import S3Error, shown

MAX_FIELDS = 64
MAX_FIELDS_BYTES = 32 * 1024
"""Small, since they are held before any signature can be checked. S3 allows 20 KB."""
MAX_PART_HEAD_BYTES = 8 * 1024

_BOUNDARY = re.compile(r'multipart/form-data\s*;.*?\bboundary=(?:"([^"]{1,200})"|([^;\s]{1,200}))', re.I)
_DISPOSITION = re.compile(r"^content-disposition:(.*)$", re.I | re.M)
_PARAMETER = re.compile(r';\s*([\w*]+)=(?:"([^"]*)"|([^;\s]*))')


class Form:
    """Call `read_fields`, then `read_file` until it gives nothing."""

    def __init__(self, content_type: str, read: Callable[[], Awaitable[bytes]]) -> None:
        found = _BOUNDARY.match(content_type)
        if not found:
            raise malformed("Content-Type must be multipart/form-data, with a boundary.")
        self.fields: dict[str, str] = {}
        """Names are in lower case."""
        self.filename = ""
        self._delimiter = f"\r\n--{found[1] or found[2]}".encode("latin-1")
        self._read = read
        self._buffer = bytearray(b"\r\n")
        self._file_ended = False

    async def read_fields(self) -> None:
        total = len(
            await self._until(self._delimiter, MAX_PART_HEAD_BYTES, "The text before the first field")
        )
        while True:
            head = await self._read_part_head()
            parameters = _parameters(_decode(head))
            name = parameters.get("name", "").lower()
            if name == "file":
                self.filename = re.split(r"[/\\]", parameters.get("filename", ""))[-1]
                return
            if not name or name in self.fields:
                raise malformed(f"Each field needs a name of its own, unlike {shown(name)}.")
            value = await self._until(self._delimiter, MAX_FIELDS_BYTES, f"The field {shown(name)}")
            self.fields[name] = _decode(value)
            total += len(head) + len(value)
            if len(self.fields) > MAX_FIELDS or total > MAX_FIELDS_BYTES:
                raise malformed(f"At most {MAX_FIELDS} fields and {MAX_FIELDS_BYTES} bytes may precede file.")

    async def read_file(self) -> bytes:
        while not self._file_ended:
            end = self._buffer.find(self._delimiter)
            self._file_ended = end >= 0
            size = end if self._file_ended else len(self._buffer) - len(self._delimiter)
            if size > 0:
                return self._take(size, 0)
            if not self._file_ended:
                await self._fill()
        ignored = 0  # as in S3, fields after the file mean nothing
        while data := await self._read():
            if (ignored := ignored + len(data)) > MAX_FIELDS_BYTES:
                raise malformed(f"At most {MAX_FIELDS_BYTES} bytes may follow the file.")
        return b""

    async def _read_part_head(self) -> bytes:
        head = await self._until(b"\r\n\r\n", MAX_PART_HEAD_BYTES, "A field's header")
        while len(self._buffer) < len(self._delimiter):
            await self._fill()
        if self._delimiter in head or self._buffer.startswith(self._delimiter[2:]):
            raise malformed("A field's header needs an empty line, and then a value, before the boundary.")
        return head

    async def _until(self, marker: bytes, limit: int, what: str) -> bytes:
        start = 0
        while (end := self._buffer.find(marker, start, limit + len(marker))) < 0:
            if len(self._buffer) >= limit + len(marker):
                raise malformed(f"{what} is longer than {limit} bytes.")
            start = max(len(self._buffer) - len(marker), 0)
            await self._fill()
        return self._take(end, len(marker))

    def _take(self, size: int, skipped: int) -> bytes:
        data = bytes(self._buffer[:size])
        del self._buffer[: size + skipped]
        return data

    async def _fill(self) -> None:
        data = await self._read()
        if not data:
            raise malformed("The form ends early, or has no field named file.")
        self._buffer += data


def _parameters(head: str) -> dict[str, str]:
    found = _DISPOSITION.search(head)
    return {
        name.lower(): quoted or bare for name, quoted, bare in _PARAMETER.findall(found[1] if found else "")
    }


def _decode(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeError:
        raise malformed("Fields must be UTF-8.") from None


def malformed(message: str) -> S3Error:
    return S3Error(400, "MalformedPOSTRequest", message)
