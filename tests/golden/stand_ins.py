"""Stand-ins for everything outside Kubernetes: chance, the network, an S3 store and OpenBao."""

import asyncio
import json
import random
import uuid
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest import mock

from yarl import URL

S3_HOST = "s3.example.com"


class Chance:
    """Each resource draws from a sequence of its own, so that its keys depend on no other resource."""

    def __init__(self):
        self._sequences = {}
        self.turn_of("")

    def turn_of(self, name):
        self._current = self._sequences.setdefault(name, random.Random(name))

    def token_bytes(self, size=None):
        return self._current.randbytes(size or 32)

    def choice(self, among):
        return among[self.token_bytes(1)[0] % len(among)]

    def uuid4(self):
        return uuid.UUID(bytes=self.token_bytes(16), version=4)


class _Reply:
    """What Sutler uses of aiohttp's response."""

    def __init__(self, status, body=""):
        self.status, self.reason, self.headers = status, "", {}
        self._body = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.content = SimpleNamespace(iter_any=self._chunks)

    async def _chunks(self):
        yield self._body

    async def read(self):
        return self._body

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        pass


def _s3(buckets, settings, method, url, body):
    bucket = url.path.strip("/")
    if not bucket:
        listed = "".join(f"<Bucket><Name>{name}</Name></Bucket>" for name in sorted(buckets))
        return _Reply(200, f"<ListAllMyBucketsResult><Buckets>{listed}</Buckets></ListAllMyBucketsResult>")
    if method == "PUT" and not url.query:
        buckets.add(bucket)
    if bucket not in buckets:
        return _Reply(404, "<Error><Code>NoSuchBucket</Code></Error>")
    if method == "DELETE" and not url.query:
        buckets.remove(bucket)
    if name := next((name for name in ("versioning", "lifecycle") if name in url.query), None):
        if method != "GET":
            settings[bucket, name] = body and body.decode()
        return _Reply(200, settings.get((bucket, name)) or f"<{name.title()}Configuration/>")
    roots = {"versions": "ListVersionsResult", "uploads": "ListMultipartUploadsResult"}
    return _Reply(200, f"<{next((roots[key] for key in url.query if key in roots), 'ListBucketResult')}/>")


def _openbao(chance, url):
    """Allows everything."""
    last = url.parts[-1]
    if last == "login":
        return _Reply(200, {"auth": {"client_token": "a-token"}})
    if last == "secret-id":
        secret, accessor = str(chance.uuid4()), str(chance.uuid4())
        minted = {"secret_id": secret, "secret_id_accessor": accessor, "secret_id_ttl": 30 * 86400}
        return _Reply(200, {"data": minted})
    if "mounts" in url.parts:
        return _Reply(200, {"data": {"path": f"{last}/", "type": "kv", "options": {"version": "2"}}})
    capabilities = ["create", "read", "update", "delete", "list"]
    return _Reply(200, {"data": {"role_id": "the-role-id", "capabilities": capabilities}})


@contextmanager
def surroundings(chance, buckets):
    """Inside this, nothing is random and no connection is made."""

    settings = {}

    async def request(_session, method, url, data=None, **_):
        url = URL(url)
        if url.host == S3_HOST:
            return _s3(buckets, settings, method, url, data)
        if url.path.startswith("/v1/"):
            return _openbao(chance, url)
        return _Reply(503)

    async def refuse(*_, **__):
        raise ConnectionRefusedError("the golden files are made without a network")

    with ExitStack() as stack:
        for patch in (
            mock.patch("aiohttp.ClientSession._request", request),
            mock.patch.multiple(asyncio.BaseEventLoop, create_connection=refuse, getaddrinfo=refuse),
            mock.patch.multiple("secrets", token_bytes=chance.token_bytes, choice=chance.choice),
            mock.patch("uuid.uuid4", chance.uuid4),
        ):
            stack.enter_context(patch)
        yield
