"""Two real clusters joined by gateways, and their accounts as a client sees them."""

import asyncio
import json
import re
from collections import Counter

from sutler.nats.protocol import creds, presets
from sutler.sandbox.client import documents
from sutler.sandbox.nats import connect_gateways
from tests.nats.jetstream.rig import Account, connection, manifest
from tests.nats.signing import Trust
from tests.support import EXAMPLES, eventually

BALANCER, SYSTEM_BALANCER, EVACUATION = "NatsBalancer", "NatsSystemBalancer", "NatsClusterEvacuation"
PRESET = "jetstream-controller"
MIB = 2**20
SMALL_DISK = 64 * MIB


class World:
    """Each server has its own name and its cluster's as tags. east-2 has a small disk; west-3 has no ssd.

    The accounts `a` and `b` export jetstream-stepdown, and `closed` does not.
    """

    def __init__(self, launch, version, west=4, **jetstream):
        self.trust = Trust(("a", "b", "closed"), stepdown=("a", "b"))
        # Far less than a report on 30 streams takes.
        config = {"max_payload": 16 * 1024, "jetstream": jetstream}
        options = {"start": False, "version": version, "operator": self.trust.mode, "config": config}
        self.east = launch(3, name="east", tags=[["east", f"east-{n}", "ssd"] for n in range(3)], **options)
        tags = [["west", f"west-{n}", "ssd" if n < 3 else "hdd"] for n in range(west)]
        self.west = launch(west, name="west", tags=tags, **options)
        self.east[2].config["jetstream"]["max_file_store"] = SMALL_DISK
        connect_gateways(self.east, self.west)

    @property
    def servers(self):
        return [*self.east, *self.west]

    def tenant(self, kube, name, cluster="east"):
        return Tenant(kube, getattr(self, cluster), self.trust, name)

    def system(self, kube, cluster="east"):
        """Applies a NatsConnection with no rights but those of the preset, and returns a reference to it."""
        kube.put_secret("system", {"user.creds": self.trust.creds("system", presets.USERS[PRESET])})
        login = {"secretKeyRef": {"name": "system"}}
        kube.apply(connection(*getattr(self, cluster).urls, name=f"system-{cluster}", credentials=login))
        return {"name": f"system-{cluster}"}

    def moves_begun(self):
        """How often the servers have logged a request to move each stream."""
        logs = "".join(server.log() for server in self.servers)
        return Counter(re.findall(r"Requested move for stream '\w+ > (\S+)'", logs))

    def heal(self):
        for server in self.servers:
            server.resume()
            server.start(wait=False)
        self.east.wait_ready()
        self.west.wait_ready()

    def clear(self, kube):
        self.heal()
        for name in ("a", "b", "closed"):
            eventually(self.tenant(kube, name).delete_streams)

    def stop(self):
        self.east.stop()
        self.west.stop()


class Tenant(Account):
    """Applies a NatsConnection of the account's name."""

    def __init__(self, kube, servers, trust, name):
        self.kube, self.servers, self.name = kube, servers, name
        self.key, self.reference = trust.keys[name].public_key, {"name": name}
        self._creds = creds.parse(trust.creds(name))
        kube.put_secret(name, {"user.creds": self._creds.render()})
        kube.apply(connection(*self.urls(), name=name, credentials={"secretKeyRef": {"name": name}}))

    def urls(self):
        return self.servers.urls

    async def connect(self):
        login = self._creds
        return await super().connect(user_jwt_cb=login.token.text.encode, signature_cb=login.sign_nonce)

    def apply(self, kind, name, /, labels=None, **spec):
        obj = manifest(kind, name, connectionRef=self.reference, **spec)
        obj["metadata"]["labels"] = labels or {}
        return self.kube.apply(obj)

    def all_at_once(self, requests):
        async def send(client):
            asked = (client.request(f"$JS.API.{to}", json.dumps(body).encode(), 30) for to, body in requests)
            return [json.loads(reply.data) for reply in await asyncio.gather(*asked)]

        return self.run(send)

    def make(self, names, replicas=3, on=None, **config):
        """Streams in this cluster. Those made `on` a server's tag keep no trace of it."""
        configs = [{"name": name, "num_replicas": replicas, **config} for name in names]

        def created():
            placed = [each | {"placement": {"tags": [on]}} if on else each for each in configs]
            replies = self.all_at_once([(f"STREAM.CREATE.{each['name']}", each) for each in placed])
            assert not [reply["error"] for reply in replies if "error" in reply]
            return True

        eventually(created)
        for each in configs if on else ():
            self.api(f"STREAM.UPDATE.{each['name']}", each)

    def groups(self):
        """The Raft group of each stream."""
        listing = self.api("STREAM.LIST")
        assert not listing.get("missing")
        return {info["config"]["name"]: info["cluster"] for info in listing["streams"] or ()}

    def leaders(self, prefix=""):
        return Counter(group["leader"] for name, group in self.groups().items() if name.startswith(prefix))

    def copies(self, prefix=""):
        groups = [group for name, group in self.groups().items() if name.startswith(prefix)]
        return Counter(server for group in groups for server in members(group))

    def lead_from(self, server):
        """Makes one server the leader of every stream and consumer."""

        def led():
            groups = {f"STREAM.LEADER.STEPDOWN.{name}": group for name, group in self.groups().items()}
            for page in self.all_at_once([(f"CONSUMER.LIST.{name}", {}) for name in self.groups()]):
                for info in page["consumers"]:
                    groups[f"CONSUMER.LEADER.STEPDOWN.{info['stream_name']}.{info['name']}"] = info["cluster"]
            wrong = [subject for subject, group in groups.items() if group["leader"] != server]
            self.all_at_once([(subject, {"placement": {"preferred": server}}) for subject in wrong])
            return not wrong

        eventually(led)

    def stepdowns(self, during):
        """The requests for a new leader that reach the account while `during` runs, probes apart."""
        return [call for call in self.calls(during, reply="") if "STEPDOWN" in call and "/" not in call]

    def delete_streams(self):
        names = self.api("STREAM.NAMES")["streams"] or ()
        self.all_at_once([(f"STREAM.DELETE.{name}", {}) for name in names])
        return not names


def members(group):
    return {group["leader"], *(peer["name"] for peer in group.get("replicas", ()))}


def numbered(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


def status_of(kube, kind, name):
    return kube.get(kind, name).get("status", {})


def reasons(kube, kind, name):
    return {event["reason"] for event in kube.events(kind, name)}


def example(name, **spec):
    """A manifest of examples/placement, with these fields replaced."""
    [obj] = documents(EXAMPLES / "placement" / f"{name}.yaml")
    return obj | {"spec": obj["spec"] | spec}
