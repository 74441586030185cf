"""The NATS client and the JetStream API, against real servers."""

import asyncio

import nats
import pytest
from cryptography.hazmat.primitives import serialization

from sutler.nats.protocol import errors
from sutler.nats.protocol.client import Endpoint, connect, redacted
from sutler.nats.protocol.jetstream import ApiError, Code, JetStream
from sutler.sandbox.processes import free_port
from tests.nats.jetstream.rig import subscribed
from tests.net.test_tls import INTERMEDIATE, LEAF, PEM, pem
from tests.support import eventually_async


@pytest.fixture(scope="module")
def servers(module_nats_servers):
    return module_nats_servers()


@pytest.fixture
async def client(servers):
    async with connect(Endpoint((servers.url,))) as client:
        yield client


async def responders(url, subject, *answers):
    peer = await nats.connect(url, allow_reconnect=False)

    async def respond(message):
        for answer in answers:
            await message.respond(answer)

    await peer.subscribe(subject, cb=respond)
    await subscribed(peer)
    return peer


async def test_gathering_keeps_empty_replies_and_stops_early(servers, client):
    async with await responders(servers.url, "many", b"a", b"", b"c"):
        assert await client.gather("many", expect=2, timeout=600) == [b"a", b""]
        assert await client.gather("many", until=lambda so_far: b"c" in so_far, timeout=600) == [
            b"a",
            b"",
            b"c",
        ]


async def test_silence_absence_and_excess_are_told_apart(servers, client):
    async with await responders(servers.url, "mute"):
        assert await client.gather("mute", timeout=0.05) == []
        with pytest.raises(errors.NoReply):
            await client.request("mute", timeout=0.05)
    with pytest.raises(errors.NoResponders):
        await client.request("nobody")
    with pytest.raises(errors.PayloadTooLarge):
        await client.request("nobody", bytes(2**20 + 1))


async def test_listings_go_past_the_first_page(client):
    api = JetStream(client)
    names = {f"S{n}" for n in range(300)}
    await asyncio.gather(*(api.create_stream({"name": name, "storage": "memory"}) for name in names))
    streams, missing = await api.streams()
    assert (sorted(stream.name for stream in streams), missing) == (sorted(names), [])


async def test_refusals_keep_the_servers_words_and_names_stay_one_token(client):
    api = JetStream(client)
    assert await api.stream("absent") is None
    with pytest.raises(ApiError, match="stream not found") as refusal:
        await api.consumer("absent", "c")
    assert refusal.value.err_code == Code.STREAM_NOT_FOUND
    for name in ("", "a.b", ">", "a b", "a\r\nPING"):
        with pytest.raises(errors.NatsError, match="not a valid JetStream name"):
            await api.delete_stream(name)


async def test_it_fails_over_to_a_server_that_it_was_not_told_of(nats_servers):
    servers = nats_servers(2, jetstream=False)
    async with connect(Endpoint((servers.url,))) as client:
        mute = await responders(servers.url, "mute")
        pending = asyncio.create_task(client.request("mute", timeout=600))
        await asyncio.sleep(0)
        servers[0].kill()
        with pytest.raises(errors.Disconnected):
            await pending

        async def moved():
            return client.server.server_name == servers[1].name

        await eventually_async(moved)
        await mute.close()


async def test_websockets_work_and_are_redialled(nats_servers):
    port = free_port()
    servers = nats_servers(config={"websocket": {"listen": f"127.0.0.1:{port}", "no_tls": True}})
    async with connect(Endpoint((f"ws://127.0.0.1:{port}",))) as client:
        await JetStream(client).create_stream({"name": "S"})
        servers.stop()

        async def refused():
            return str(port) in client.problem

        await eventually_async(refused)
        servers.start()
        await eventually_async(lambda: JetStream(client).stream("S"))


async def test_an_intermediate_authority_is_enough(nats_servers, tmp_path):
    key = LEAF[1].private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (chain := tmp_path / "chain.pem").write_text(key.decode() + pem(LEAF) + pem(INTERMEDIATE))
    servers = nats_servers(config={"tls": {"cert_file": str(chain), "key_file": str(chain)}})
    async with connect(Endpoint((servers.url,), ca=pem(INTERMEDIATE), tls_name="server")) as client:
        assert await JetStream(client).stream("absent") is None


async def test_no_login_is_sent_to_a_plain_server_when_tls_is_asked_for(servers):
    with pytest.raises(errors.Disconnected, match="secure connection"):
        async with connect(Endpoint((servers.url,), require_tls=True)):
            pass


async def test_a_port_that_is_not_nats_is_an_ordinary_failure():
    def greet(reader, writer):
        writer.write(b"SSH-2.0-INFO\r\n")
        writer.close()

    async with await asyncio.start_server(greet, "127.0.0.1", 0) as other:
        url = f"nats://127.0.0.1:{other.sockets[0].getsockname()[1]}"
        with pytest.raises(errors.Disconnected, match=url):
            async with connect(Endpoint((url,))):
                pass


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("nats://u:p@h:1", "nats://h:1"),
        ("token@h", "h"),
        ("tls://u:p@ss@h", "tls://h"),
        ("nats://h", "nats://h"),
    ],
)
def test_urls_are_shown_without_credentials(url, shown):
    assert redacted(url) == shown
