"""The operator's S3 client, on real MinIO, and on a web server that is no store."""

import socket
from dataclasses import replace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.abc import AbstractResolver
from aiohttp.test_utils import TestServer as WebServer

from sutler.s3.protocol.admin import AdminClient, StoreError
from sutler.s3.protocol.endpoint import Endpoint
from tests.s3.claim.rig import admin, buckets


class Loopback(AbstractResolver):
    """Not every machine resolves the names under localhost."""

    def __init__(self):
        self.asked = set()

    async def resolve(self, host, port=0, family=socket.AF_INET):
        self.asked.add(host)
        return [
            {
                "hostname": host,
                "host": "127.0.0.1",
                "port": port,
                "family": socket.AF_INET,
                "proto": 0,
                "flags": 0,
            }
        ]

    async def close(self):
        pass


async def test_a_buckets_life_in_virtual_host_style(minio):
    endpoint, resolver = (
        replace(minio.endpoint, url=f"http://localhost:{minio.port}", virtual_hosts=True),
        Loopback(),
    )
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(resolver=resolver)) as session:
        client = AdminClient(session, endpoint)
        assert not await client.exists("hosted")
        await client.create("hosted")
        assert set(await client.buckets()) == buckets(minio) == {"hosted"}
        admin(minio).put_object(Bucket="hosted", Key="a b", Body=b"1")
        admin(minio).create_multipart_upload(Bucket="hosted", Key="c+d")
        [upload] = await client.uploads("hosted")
        await client.abort("hosted", upload)
        await client.delete_versions("hosted", await client.versions("hosted"))
        assert await client.uploads("hosted") == await client.versions("hosted") == []
        await client.delete("hosted")
    assert (buckets(minio), resolver.asked) == (set(), {"localhost", "hosted.localhost"})


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [
        (200, "<html>Welcome</html>", "does not answer like an S3 store"),
        (200, "<ListVersionsResult><Version>", "does not answer like an S3 store"),
        (200, "x" * (32 * 2**20 + 1), "more than 32 MiB"),
        (307, "", "answered 307"),
        (
            403,
            "<Error><Code>AccessDenied</Code><Message>quoted</Message></Error>",
            "answered 403 AccessDenied$",
        ),
    ],
    ids=range(5),
)
async def test_no_other_reply_passes_for_an_empty_bucket(status, body, words):
    async def reply(request):
        return web.Response(status=status, text=body, headers={"Location": "/elsewhere"})

    app = web.Application()
    app.router.add_get("/prefix/bucket", reply)
    async with WebServer(app) as server, aiohttp.ClientSession() as session:
        with pytest.raises(StoreError, match=words):
            await AdminClient(session, Endpoint(str(server.make_url("/prefix")), "id", "key")).versions(
                "bucket"
            )
