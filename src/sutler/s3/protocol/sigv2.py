"""Signature Version 2 in URLs and forms, which boto3 still makes by default in the older regions."""

import base64
import hmac
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from sutler.s3.protocol.errors import denied, wrong_signature
from sutler.s3.protocol.target import Target

# The parameters that version 2 signs. It holds every one that selects an allowed operation.
_SIGNED_PARAMETERS = frozenset(
    """accelerate acl analytics attributes cors defaultObjectAcl delete inventory lifecycle location logging
    metrics notification object-lock partNumber policy replication requestPayment response-cache-control
    response-content-disposition response-content-encoding response-content-language response-content-type
    response-expires restore select select-type storageClass tagging torrent uploadId uploads versionId
    versioning versions website""".split()  # noqa: SIM905
)


def signs(secret: str, text: bytes, signature: str) -> bool:
    expected = base64.b64encode(hmac.digest(secret.encode(), text, "sha1"))
    return hmac.compare_digest(expected, signature.encode())


@dataclass(frozen=True)
class UrlSignature:
    access_key: str
    expires: str
    value: str
    mode = "presigned"

    @classmethod
    def read(cls, query: Mapping[str, str]) -> Self:
        if not re.fullmatch("[0-9]{1,12}", query.get("Expires", "")) or "Signature" not in query:
            raise denied("A URL with AWSAccessKeyId needs Signature and Expires.", "auth-error")
        return cls(query["AWSAccessKeyId"], query["Expires"], query["Signature"])

    def verify(
        self, secret: str, method: str, target: Target, headers: Mapping[str, str], now: float
    ) -> None:
        if now > int(self.expires):
            raise denied("Request has expired", "expired")
        in_url = {name.lower(): value.encode().decode("latin-1") for name, value in target.query.items()}
        fields = dict(headers) | in_url
        lines = [method, fields.get("content-md5", ""), fields.get("content-type", ""), self.expires]
        lines += [f"{name}:{fields[name]}" for name in sorted(fields) if name.startswith("x-amz-")]
        path = f"/{target.bucket}{target.raw_path}" if target.virtual else target.raw_path
        query = "&".join(
            f"{name}={value}" if value else name
            for name, value in sorted(target.query.items())
            if name in _SIGNED_PARAMETERS
        )
        for spelling in [path] if target.key else [path, f"{path}/"]:
            text = "\n".join([*lines, spelling]).encode("latin-1", "replace")
            if signs(secret, text + (f"?{query}".encode() if query else b""), self.value):
                return
        raise wrong_signature(
            "the URL (version 2 also signs Content-Type; boto3 makes version 4 with signature_version='s3v4')"
        )
