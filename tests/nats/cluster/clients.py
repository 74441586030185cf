"""What an application sees of a cluster on pods, and a witness to how many servers were down."""

import asyncio
import itertools
import ssl
from contextlib import contextmanager

import nats

from sutler.nats.protocol import creds as creds_file
from tests.support import eventually
from tests.support.background import Background
from tests.support.traffic import Traffic

PATIENCE = 120


class Client(Background):
    """A nats-py client that blocks, and reconnects for ever."""

    def __init__(self, url, creds=None, authority=None):
        self._url, self._options = url, {}
        if creds:
            parsed = creds_file.parse(creds)
            self._options = {"user_jwt_cb": parsed.token.text.encode, "signature_cb": parsed.sign_nonce}
        if authority:
            self._options["tls"] = ssl.create_default_context(cadata=authority.pem)

    async def _start(self):
        async def ignore(_):
            pass

        again = {"max_reconnect_attempts": -1, "reconnect_time_wait": 0.5, "error_cb": ignore}
        self.nats = await asyncio.wait_for(nats.connect(self._url, **again, **self._options), PATIENCE)
        self.js = self.nats.jetstream()

    async def _stop(self):
        await self.nats.close()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def retry(self, request):
        """For requests that an election may swallow."""
        return eventually(lambda: self.run(request()), PATIENCE)

    def add_stream(self, name, **config):
        """With one message in it."""
        self.retry(lambda: self.js.add_stream(name=name, subjects=[name], **config))
        self.retry(lambda: self.js.publish(name, b"kept", headers={"Nats-Msg-Id": "first"}))

    def delete_stream(self, name):
        self.retry(lambda: self.js.delete_stream(name))

    def holders(self, stream):
        group = self.retry(lambda: self.js.stream_info(stream)).cluster
        return {group.leader, *(peer.name for peer in group.replicas or ())}

    def messages(self, stream):
        async def read():
            count = (await self.js.stream_info(stream)).state.messages
            reader = await self.js.subscribe(">", stream=stream, ordered_consumer=True)
            found = [(await reader.next_msg(10)).data for _ in range(count)]
            await reader.unsubscribe()
            return found

        return self.retry(read)

    def reaches(self, other, subject="ping"):
        """Waits until the other client answers a request of this one."""

        async def answer(message):
            await message.respond(b"pong")

        listening = other.run(other.nats.subscribe(subject, cb=answer))
        reply = self.retry(lambda: self.nats.request(subject, b"", timeout=2))
        other.run(listening.unsubscribe())
        return reply.data == b"pong"


@contextmanager
def publishing(client):
    """Publishes to ORDERS for the length of the block. Whatever was acknowledged must be there afterwards."""
    numbers, acknowledged = itertools.count(), []

    def publish():
        body = str(next(numbers)).encode()
        try:
            client.run(client.js.publish("orders.new", body, timeout=2))
        except (nats.errors.Error, TimeoutError):
            return False
        acknowledged.append(body)
        return True

    with Traffic(publish, pause=0.05) as traffic:
        traffic.wait_for(True)
        yield traffic
        traffic.wait_for(True)
    stored = set(client.messages("ORDERS"))
    assert [body for body in acknowledged if body not in stored] == []


@contextmanager
def one_down_at_most(cluster):
    """A server counts from when it is first ready until it is surplus and its pod is gone."""
    serving = set()

    def down():
        pods = cluster.objects("Pod")
        ready = {name for name, pod in pods.items() if _is_ready(pod)}
        planned = {f"{cluster.name}-{n}-0" for n in range(cluster.spec["replicas"])}
        serving.update(ready)
        serving.intersection_update(planned | set(pods))
        return frozenset(serving - ready)

    with Traffic(down, pause=0.5) as witness:
        yield witness
    assert {each for each in witness.results if len(each) > 1} == set()


def _is_ready(pod):
    holding = [each["type"] for each in pod["status"].get("conditions", ()) if each["status"] == "True"]
    return "Ready" in holding and "deletionTimestamp" not in pod["metadata"]
