"""Signed chunks, which botocore cannot make. Written from AWS's description; MinIO accepts them too."""

import hashlib
import re

from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def signed_chunks(secret, timestamp, seed, chunks, trailer=None):
    """`trailer` is a line such as `x-amz-checksum-crc32:AAAAAA==`."""
    auth, request = SigV4Auth(Credentials("unused", secret), "s3", "us-east-1"), AWSRequest()
    request.context["timestamp"] = timestamp
    context = f"{timestamp}\n{auth.credential_scope(request)}"
    body, previous = b"", seed
    for chunk in [*chunks, b""]:
        text = f"AWS4-HMAC-SHA256-PAYLOAD\n{context}\n{previous}\n{sha256(b'')}\n{sha256(chunk)}"
        previous = auth.signature(text, request)
        body += f"{len(chunk):x};chunk-signature={previous}\r\n".encode() + chunk + b"\r\n" * bool(chunk)
    if trailer:
        digest = sha256(f"{trailer}\n".encode())
        signature = auth.signature(f"AWS4-HMAC-SHA256-TRAILER\n{context}\n{previous}\n{digest}", request)
        body += f"{trailer}\r\nx-amz-trailer-signature:{signature}\r\n".encode()
    return body + b"\r\n"


def signed_body(secret, headers, chunks, trailer=None):
    """The body for a request whose `headers` have been signed."""
    seed = re.search("Signature=(.*)", headers["Authorization"])[1]
    return signed_chunks(secret, headers["X-Amz-Date"], seed, chunks, trailer)
