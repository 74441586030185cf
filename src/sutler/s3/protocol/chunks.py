"""The `aws-chunked` encoding, signed or not, with or without a trailer."""

import hashlib
import hmac
import re

from sutler.s3.protocol import sigv4
from sutler.s3.protocol.errors import S3Error, wrong_signature

MAX_LINE_BYTES = 128
MAX_TRAILER_BYTES = 1024

_LINE = re.compile(rb"([0-9a-fA-F]{1,16})(?:;chunk-signature=([0-9a-f]{64}))?\r\n")
_TRAILER_SIGNATURE = "x-amz-trailer-signature"


class SignatureChain:
    """Each signature covers the one before it, starting from that of the request."""

    def __init__(self, key: bytes, timestamp: str, scope: str, seed: str) -> None:
        self._key, self._context, self._previous = key, f"{timestamp}\n{scope}", seed

    def check_chunk(self, sha256: str, signature: str) -> None:
        self._check("PAYLOAD", f"{sigv4.EMPTY_SHA256}\n{sha256}", signature, "a chunk")

    def check_trailer(self, fields: dict[str, str], signature: str) -> None:
        text = "".join(f"{name}:{value}\n" for name, value in sorted(fields.items()))
        self._check("TRAILER", hashlib.sha256(text.encode("latin-1")).hexdigest(), signature, "the trailer")

    def _check(self, kind: str, content: str, signature: str, what: str) -> None:
        text = f"{sigv4.ALGORITHM}-{kind}\n{self._context}\n{self._previous}\n{content}"
        self._previous = sigv4.sign(self._key, text)
        if not hmac.compare_digest(self._previous.encode(), signature.encode()):
            raise wrong_signature(what)


class ChunkDecoder:
    """Holds no chunk in memory, so it gives out data before the chunk's signature has been checked.

    Nothing may be stored until `finish` has returned.
    """

    def __init__(self, length: int, chain: SignatureChain | None) -> None:
        self._expected, self._chain = length, chain
        self._line = b""
        self._in_chunk = 0
        self._after_chunk = False
        self._signature = ""
        self._hash = hashlib.sha256()
        self._trailer: bytes | None = None

    def feed(self, data: bytes) -> bytes:
        view, pieces, at = memoryview(data), [], 0
        while at < len(data) and self._trailer is None:
            if self._in_chunk:
                piece = view[at : at + self._in_chunk]
                pieces.append(piece)
                at += len(piece)
                self._in_chunk -= len(piece)
                if self._chain:
                    self._hash.update(piece)
                continue
            end = data.find(b"\n", at, at + MAX_LINE_BYTES) + 1 or min(len(data), at + MAX_LINE_BYTES)
            self._line += data[at:end]
            at = end
            if len(self._line) >= MAX_LINE_BYTES:
                raise _malformed(f"A chunk's header is longer than {MAX_LINE_BYTES} bytes.")
            if self._line.endswith(b"\n"):
                self._take_line()
        if self._trailer is not None:
            self._trailer += data[at : at + MAX_TRAILER_BYTES + 1]
            if len(self._trailer) > MAX_TRAILER_BYTES:
                raise _malformed(f"The trailer is longer than {MAX_TRAILER_BYTES} bytes.")
        return data if len(pieces) == 1 and len(pieces[0]) == len(data) else b"".join(pieces)

    def finish(self) -> dict[str, str]:
        """The fields of the trailer."""
        if self._trailer is None or self._expected:
            message = "The chunks end before x-amz-decoded-content-length is reached, or lack the empty one."
            raise S3Error(400, "IncompleteBody", message, "bad-chunk")
        fields = {}
        for line in filter(None, self._trailer.splitlines()):  # clients differ in their line ends here
            name, colon, value = line.partition(b":")
            if not colon:
                raise _malformed("A line of the trailer is not name:value.")
            fields[name.strip().lower().decode("latin-1")] = value.strip().decode("latin-1")
        if self._chain and fields:
            signature = fields.pop(_TRAILER_SIGNATURE, "")
            self._chain.check_trailer(fields, signature)
        return fields

    def _take_line(self) -> None:
        line, self._line = self._line, b""
        if self._after_chunk:
            if line != b"\r\n":
                raise _malformed("A chunk is longer than its header says.")
            self._end_chunk()
            return
        found = _LINE.fullmatch(line)
        if not found or bool(found[2]) != bool(self._chain):
            form = "<size>;chunk-signature=<signature>" if self._chain else "its size in hexadecimal"
            raise _malformed(f"A chunk must begin with {form}.")
        self._in_chunk, self._signature = int(found[1], 16), (found[2] or b"").decode()
        if self._in_chunk > self._expected:
            raise _malformed("The chunks are longer than x-amz-decoded-content-length.")
        self._expected -= self._in_chunk
        self._after_chunk = True
        if not self._in_chunk:
            self._end_chunk()
            self._trailer = b""

    def _end_chunk(self) -> None:
        self._after_chunk = False
        if self._chain:
            self._chain.check_chunk(self._hash.hexdigest(), self._signature)
            self._hash = hashlib.sha256()


def _malformed(message: str) -> S3Error:
    return S3Error(400, "InvalidRequest", message, "bad-chunk")
