"""The REST client, against a server that misbehaves."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from sutler.net import http
from sutler.qdrant.protocol import rest


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [
        (200, b"<html>", "not Qdrant's"),
        (200, b"[]", "not Qdrant's"),
        (200, b'{"result": {"collections": 1}}', "not Qdrant's"),
        (200, b" " * (rest.LIMITS.reply_mib * 2**20 + 1), "over 16 MiB"),
        (302, b"", "HTTP 302"),
        (403, b"the-key is wrong", r"HTTP 403: \.\.\. is wrong"),
    ],
    ids=range(6),
)
async def test_a_bad_answer_is_named(status, body, message):
    async def answer(request):
        return web.Response(status=status, body=body, headers={"location": "/collections"})

    app = web.Application()
    app.router.add_get("/collections", answer)
    async with TestServer(app) as server, http.new_session() as session:
        with pytest.raises(rest.QdrantError, match=message):
            await rest.Server(session, str(server.make_url("")), ["the-key"]).collections()
