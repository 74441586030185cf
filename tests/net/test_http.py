import asyncio
import gzip
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from sutler.net import http

LIMITS = http.Limits(seconds=30, reply_mib=1)


@asynccontextmanager
async def serving(handler):
    async with RawTestServer(handler) as server, http.new_session() as session:
        yield session, server.make_url("/")


def answering(**response):
    async def handler(request):
        return web.Response(**response)

    return handler


async def test_a_redirect_is_returned_and_not_followed():
    async with serving(answering(status=307, headers={"Location": "/other"})) as (session, url):
        reply = await http.request(session, "GET", url, LIMITS)
    assert (reply.status, reply.headers["location"]) == (307, "/other")


async def test_a_reply_may_be_as_large_as_the_limit():
    async with serving(answering(body=bytes(2**20))) as (session, url):
        assert (await http.request(session, "GET", url, LIMITS)).body == bytes(2**20)


@pytest.mark.parametrize(("encoding", "encode"), [("identity", bytes), ("gzip", gzip.compress)])
async def test_a_larger_reply_is_refused(encoding, encode):
    handler = answering(body=encode(bytes(2**20 + 1)), headers={"Content-Encoding": encoding})
    async with serving(handler) as (session, url):
        with pytest.raises(http.ReplyTooLarge, match="1 MiB"):
            await http.request(session, "GET", url, LIMITS)


async def test_the_deadline_covers_the_body():
    gave_up = asyncio.Event()

    async def stall(request):
        response = web.StreamResponse()
        await response.prepare(request)
        await gave_up.wait()
        return response

    async with serving(stall) as (session, url):
        with pytest.raises(TimeoutError):
            await http.request(session, "GET", url, LIMITS._replace(seconds=0.05))
        gave_up.set()


@pytest.mark.parametrize(("direct", "answerer"), [(False, b"proxy"), (True, b"server")])
async def test_a_direct_request_skips_the_proxy(monkeypatch, direct, answerer):
    async with (
        serving(answering(text="server")) as (session, url),
        RawTestServer(answering(text="proxy")) as proxy,
    ):
        monkeypatch.setattr(http, "proxy_for", lambda _: str(proxy.make_url("")))
        assert (await http.request(session, "GET", url, LIMITS, direct=direct)).body == answerer


async def test_a_tls_name_is_ignored_without_tls():
    async with serving(answering(text="plain")) as (session, url):
        assert (await http.request(session, "GET", url, LIMITS, tls_name="other")).body == b"plain"


async def test_no_cookie_is_sent_back():
    async def handler(request):
        return web.Response(text=request.headers.get("Cookie", "none"), headers={"Set-Cookie": "a=b"})

    async with serving(handler) as (session, url):
        named = url.with_host("localhost")  # aiohttp never keeps the cookies of an IP address
        assert [(await http.request(session, "GET", named, LIMITS)).body for _ in range(2)] == [b"none"] * 2


async def test_servers_that_hang_delay_no_other():
    arrived, release = asyncio.Semaphore(0), asyncio.Event()

    async def hang(request):
        arrived.release()
        await release.wait()
        return web.Response()

    async with serving(answering(text="fine")) as (session, url), AsyncExitStack() as stack:
        hanging = [await stack.enter_async_context(RawTestServer(hang)) for _ in range(4)]
        stack.callback(release.set)
        urls = [server.make_url("/") for server in hanging] * 25  # as many as aiohttp allows by default
        stuck = asyncio.gather(*(http.request(session, "GET", each, LIMITS) for each in urls))
        for _ in urls:
            await arrived.acquire()
        assert (await http.request(session, "GET", url, LIMITS._replace(seconds=10))).body == b"fine"
        release.set()
        await stuck
