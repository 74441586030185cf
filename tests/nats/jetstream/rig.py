"""An account seen from both sides: through resources, and by a client that shares no code with Sutler."""

import asyncio
import itertools
import json
import os
import re
import subprocess

import nats

from sutler.sandbox import programs
from tests.support import eventually

GROUP = "jetstream.nats.mikluko.io"
OWNER, ORIGIN = f"{GROUP}/owner", f"{GROUP}/origin"
STREAM, CONSUMER, KEY_VALUE, OBJECT_STORE = "NatsStream", "NatsConsumer", "NatsKeyValue", "NatsObjectStore"

_requests = itertools.count()


def manifest(kind, resource_name, /, **spec):
    if "streamRef" not in spec:
        spec = {"connectionRef": {"name": "nats"}} | spec
    spec = {name: value for name, value in spec.items() if value is not None}
    return {"apiVersion": f"{GROUP}/v1beta1", "kind": kind, "metadata": {"name": resource_name}, "spec": spec}


def connection(*urls, name="nats", **spec):
    return {
        "apiVersion": "nats.mikluko.io/v1beta1",
        "kind": "NatsConnection",
        "metadata": {"name": name},
        "spec": {"servers": list(urls), **spec},
    }


def grant(kind, namespace, to_group, to_kind, name=None):
    return {
        "apiVersion": "nats.mikluko.io/v1beta1",
        "kind": "NatsReferenceGrant",
        "metadata": {"name": f"{kind}-to-{to_kind}".lower()},
        "spec": {
            "from": [{"group": GROUP, "kind": kind, "namespace": namespace}],
            "to": [{"group": to_group, "kind": to_kind, **({"name": name} if name else {})}],
        },
    }


def accounts(count=48):
    """Server config for accounts a0, a1, ..., each with a user of its own name, and two restricted ones."""

    def users(name):
        denied = ["$JS.API.STREAM.DELETE.*", "$JS.API.CONSUMER.DELETE.*.*", "$JS.API.STREAM.LIST"]
        restricted = {
            "user": f"{name}-restricted",
            "password": "pw",
            "permissions": {"publish": {"deny": denied}},
        }
        reads = {"publish": {"allow": ["$JS.API.STREAM.INFO.*"]}}
        reader = {"user": f"{name}-reader", "password": "pw", "permissions": reads}
        return [{"user": name, "password": "pw"}, restricted, reader]

    return {"accounts": {f"a{n}": {"jetstream": "enabled", "users": users(f"a{n}")} for n in range(count)}}


async def subscribed(client):
    """Waits until the server has the client's subscriptions. The PING of one flush can overtake them."""
    await client.flush()
    await client.flush()


def conditions(obj):
    return {c["type"]: (c["status"], c["reason"]) for c in obj["status"]["conditions"]}


def accept_loss(kube, kind, name, condition="Ready"):
    """Adds the annotation that the condition asks for."""
    asked = re.search(r"add the annotation (\S+): (\w+)", kube.condition(kind, name, condition)["message"])
    kube.patch(kind, name, {"metadata": {"annotations": {asked[1]: asked[2]}}})


class Account:
    """Applies the NatsConnection `nats`, for the next unused account of servers configured by `accounts`."""

    def __init__(self, kube, servers, name=None):
        servers.used = getattr(servers, "used", 0) + (name is None)
        self.kube, self.servers, self.name = kube, servers, name or f"a{servers.used - 1}"
        kube.apply(connection(*self.urls()))

    def urls(self, suffix=""):
        return [url.replace("://", f"://{self.name}{suffix}:pw@") for url in self.servers.urls]

    # Through resources

    def apply(self, kind, resource_name, /, **spec):
        return self.kube.apply(manifest(kind, resource_name, **spec))

    def synced(self, kind, resource_name, /, **spec):
        """Applies the spec, if one is given, and waits until the server matches."""
        if spec or self.kube.find(kind, resource_name) is None:
            self.apply(kind, resource_name, **spec)
        return self.kube.wait(kind, resource_name, "Synced", reason="MatchesSpec")

    def edit(self, kind, resource_name, /, **spec):
        return self.kube.patch(kind, resource_name, {"spec": spec})

    def terminal(self, kind, name, reason, message=None):
        return self.kube.wait(kind, name, "Terminal", reason=reason, message=message)

    def reconcile(self, kind, name):
        """Asks for a full pass, and returns the resource after it."""
        return self.reconcile_all(kind, [name])[0]

    def reconcile_all(self, kind, names):
        token = str(next(_requests))
        for name in names:
            self.kube.patch(kind, name, {"metadata": {"annotations": {"sutler.dev/reconcile": token}}})

        def handled():
            found = [self.kube.get(kind, name) for name in names]
            return all(obj["status"].get("lastHandledReconcile") == token for obj in found) and found

        return eventually(handled)

    def noted(self, kind, name):
        """Waits until Sutler has seen that the stream stores messages."""
        eventually(lambda: "sutler.dev/stored" in self.kube.get(kind, name)["metadata"]["annotations"])

    def event(self, kind, name, reason):
        def found():
            return [event for event in self.kube.events(kind, name) if event["reason"] == reason]

        return eventually(found)[0]["message"]

    # On the server

    async def connect(self, **login):
        async def quietly(error):
            """Some tests stop a server, and the client then tries the next."""

        return await nats.connect(
            self.urls(), reconnect_time_wait=0.1, max_reconnect_attempts=5, error_cb=quietly, **login
        )

    def run(self, action):
        async def connected():
            client = await self.connect()
            try:
                return await action(client)
            finally:
                await client.close()

        return asyncio.run(connected())

    def request(self, subject, payload=b""):
        return json.loads(self.run(lambda client: client.request(subject, payload, timeout=10)).data)

    def api(self, operation, body=None):
        reply = self.request(f"$JS.API.{operation}", json.dumps(body).encode() if body is not None else b"")
        assert "error" not in reply, reply
        return reply

    def info(self, stream, consumer=None):
        operation = f"CONSUMER.INFO.{stream}.{consumer}" if consumer else f"STREAM.INFO.{stream}"
        reply = self.request(f"$JS.API.{operation}")
        if "error" in reply:
            assert reply["error"]["code"] == 404, reply
            return None
        return reply

    def config(self, stream, consumer=None):
        return self.info(stream, consumer)["config"]

    def create(self, name, **config):
        return self.api(f"STREAM.CREATE.{name}", {"name": name, **config})

    def update(self, name, **changes):
        return self.api(f"STREAM.UPDATE.{name}", self.config(name) | changes)

    def put_consumer(self, stream, name, **config):
        config = {"durable_name": name, "ack_policy": "explicit"} | config
        return self.api(f"CONSUMER.CREATE.{stream}.{name}", {"stream_name": stream, "config": config})

    def publish(self, subject, count=1):
        for _ in range(count):
            assert "seq" in self.request(subject, b"x")

    def calls(self, during, reply="_INBOX.jetstream-controller."):
        """The subjects of Sutler's JetStream API requests while `during` runs."""

        async def listen(client):
            seen = []

            async def note(message):
                if message.reply.startswith(reply):
                    seen.append(message.subject)

            await client.subscribe("$JS.API.>", cb=note)
            await subscribed(client)
            await asyncio.to_thread(during)
            await client.flush()
            return seen

        return self.run(listen)

    def cli(self, *arguments, stdin=None):
        home = str(self.servers.directory)
        argv = [programs.path("nats"), "--no-context", "--server", self.urls()[0], *arguments]
        env = {"HOME": home, "XDG_CONFIG_HOME": home, "PATH": os.defpath}
        done = subprocess.run(argv, input=stdin or "", env=env, capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, done.stderr
        return done.stdout


def writes(calls):
    return [call for call in calls if not {"INFO", "LIST"} & set(call.split("."))]
