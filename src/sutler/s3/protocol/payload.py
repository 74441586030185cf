"""Decodes a request's body, and checks its length, hashes and signatures against the headers."""

import hashlib
import re
from collections.abc import Mapping

from sutler.s3.protocol.checksums import CHECKSUMS, in_base64
from sutler.s3.protocol.chunks import ChunkDecoder, SignatureChain
from sutler.s3.protocol.errors import S3Error, invalid, shown
from sutler.s3.protocol.sigv4 import UNSIGNED_PAYLOAD

UNSIGNED_CHUNKS = "STREAMING-UNSIGNED-PAYLOAD-TRAILER"
SIGNED_CHUNKS = ("STREAMING-AWS4-HMAC-SHA256-PAYLOAD", "STREAMING-AWS4-HMAC-SHA256-PAYLOAD-TRAILER")

_SHA256 = re.compile("[0-9a-fA-F]{64}")
_LENGTH = re.compile("[0-9]{1,18}")


class Payload:
    """Pass every piece through `feed`. Nothing may be stored until `finish` has returned."""

    def __init__(
        self,
        headers: Mapping[str, str],
        length: int | None,
        chain: SignatureChain | None = None,
        checksums_cover_body: bool = True,
    ) -> None:
        self.length = length
        """After decoding, if it is known."""
        self.trailer = headers.get("x-amz-trailer", "").lower()
        """The name of the checksum that follows the chunks, if one does."""
        self.checksums = {
            name: headers[name] for name in CHECKSUMS if checksums_cover_body and name in headers
        }
        """After `finish`, that of the trailer is among them."""
        self._declared = headers.get("x-amz-content-sha256", UNSIGNED_PAYLOAD)
        self._sha256 = hashlib.sha256() if _SHA256.fullmatch(self._declared) else None
        self._decoder = None
        if not self._sha256 and self._declared != UNSIGNED_PAYLOAD:
            self._decoder = self._decoder_for(headers, chain)
        elif self.trailer or "aws-chunked" in headers.get("content-encoding", ""):
            raise invalid(f"Chunks need an x-amz-content-sha256 that says so, such as {UNSIGNED_CHUNKS}.")
        if self.trailer and self.trailer not in CHECKSUMS:
            raise invalid(f"x-amz-trailer must be one of {', '.join(CHECKSUMS)}.")
        names = [*self.checksums, self.trailer] if self.trailer else [*self.checksums]
        if len(names) > 1:
            raise invalid("A request may carry only one x-amz-checksum, in a header or in the trailer.")
        self._digests = {name: CHECKSUMS[name]() for name in names}

    def feed(self, data: bytes) -> bytes:
        if self._decoder:
            data = self._decoder.feed(data)
        elif self._sha256:
            self._sha256.update(data)
        for digest in self._digests.values():
            digest.update(data)
        return data

    def finish(self) -> None:
        if self._sha256 and self._sha256.hexdigest() != self._declared.lower():
            message = "The body does not match x-amz-content-sha256."
            raise S3Error(400, "XAmzContentSHA256Mismatch", message, "bad-digest")
        if self._decoder:
            fields = self._decoder.finish()
            if list(fields) != ([self.trailer] if self.trailer else []):
                message = "The trailer must hold what x-amz-trailer names, and nothing else."
                raise S3Error(400, "MalformedTrailerError", message, "bad-chunk")
            self.checksums |= fields
        for name, digest in self._digests.items():
            if in_base64(digest) != self.checksums[name]:
                raise S3Error(400, "BadDigest", f"The body does not match {name}.", "bad-digest")

    def _decoder_for(self, headers: Mapping[str, str], chain: SignatureChain | None) -> ChunkDecoder:
        signed = self._declared in SIGNED_CHUNKS
        if not (chain if signed else self._declared == UNSIGNED_CHUNKS):
            message = f"x-amz-content-sha256 cannot be {shown(self._declared)} here. Give the body's SHA-256."
            raise S3Error(400, "InvalidArgument", message)
        length = headers.get("x-amz-decoded-content-length", "")
        if not _LENGTH.fullmatch(length):
            message = "Chunks need x-amz-decoded-content-length, in bytes."
            raise S3Error(400, "InvalidRequest", message, "bad-chunked-header")
        self.length = int(length)
        return ChunkDecoder(self.length, chain if signed else None)
