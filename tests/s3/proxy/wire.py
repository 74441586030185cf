"""Requests byte by byte, for what an SDK would tidy up or refuse to send. botocore signs them."""

import base64
import re
import socket
import ssl
import zlib
from dataclasses import dataclass
from http.client import HTTPMessage, HTTPResponse

from botocore.auth import S3SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials

UNSIGNED = "UNSIGNED-PAYLOAD"
UNSIGNED_CHUNKS = "STREAMING-UNSIGNED-PAYLOAD-TRAILER"
SIGNED_CHUNKS = "STREAMING-AWS4-HMAC-SHA256-PAYLOAD"
SIGNED_CHUNKS_AND_TRAILER = f"{SIGNED_CHUNKS}-TRAILER"


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def outcome(self):
        """The S3 error code, or else the status."""
        found = self.status >= 300 and re.search(rb"<Error>.*<Code>(\w+)</Code>", self.body, re.S)
        return found[1].decode() if found else self.status


class Wire:
    """One connection to a proxy or a store."""

    def __init__(self, server):
        self.socket = socket.create_connection((server.host, server.port), timeout=60)
        if server.authority:
            context = ssl.create_default_context(cafile=server.authority.certificate_path)
            self.socket = context.wrap_socket(self.socket, server_hostname=server.host)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, data):
        self.socket.sendall(data)
        return self

    def begin_reply(self, method="GET"):
        response = HTTPResponse(self.socket, method=method)
        response.begin()
        return response

    def reply(self, method="GET"):
        with self.begin_reply(method) as response:
            return Reply(response.status, response.headers, response.read())

    def await_continue(self):
        assert self.socket.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"

    def until_closed(self):
        return b"".join(iter(lambda: self.socket.recv(1 << 20), b""))


class _GivenPayload(S3SigV4Auth):
    def payload(self, request):
        return request.context["payload"]


def sign(key_id, secret_key, method, target, headers, payload=UNSIGNED):
    request = AWSRequest(method, f"http://{headers['Host']}{target}", headers)
    request.context["payload"] = payload
    _GivenPayload(Credentials(key_id, secret_key), "s3", "us-east-1").add_auth(request)
    return dict(request.headers.items())


def head(method, target, headers):
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"{method} {target} HTTP/1.1\r\n{lines}\r\n".encode()


def send(server, method, target, headers=None, body=b""):
    """Adds Host and Content-Length, and no signature."""
    framing = {"Host": f"{server.host}:{server.port}", "Content-Length": len(body)}
    with Wire(server) as wire:
        return wire.send(head(method, target, framing | (headers or {})) + body).reply(method)


def target_of(url):
    return "/" + url.split("/", 3)[3]


def crc32(data):
    return base64.b64encode(zlib.crc32(data).to_bytes(4)).decode()


def pieces(data, size=65536):
    return [data[at : at + size] for at in range(0, len(data), size)]


def unsigned_chunks(data, trailer):
    chunks = b"".join(b"%x\r\n%b\r\n" % (len(piece), piece) for piece in pieces(data))
    return chunks + f"0\r\n{trailer}\r\n\r\n".encode()


def post_form(server, presigned, data, filename="photo.jpg", **changes):
    """`presigned` is from generate_presigned_post."""
    body = form_body(presigned["fields"] | changes, data, filename)
    return send(server, "POST", target_of(presigned["url"]), FORM_TYPE, body)


FORM_TYPE = {"Content-Type": "multipart/form-data; boundary=----border"}


def form_body(fields, data, filename="photo.jpg"):
    start = "------border\r\nContent-Disposition: form-data; name="
    text = "".join(f'{start}"{name}"\r\n\r\n{value}\r\n' for name, value in fields.items())
    return f'{text}{start}"file"; filename="{filename}"\r\n\r\n'.encode() + data + b"\r\n------border--\r\n"
