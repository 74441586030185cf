"""The users of each service. Each creates resources, stores data, and keeps the credentials that it got.

`create` and `check` run under the release. `check` runs again after the upgrade, and then `revoke`.
"""

import asyncio
import json
from contextlib import ExitStack
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from sutler.sandbox.client import documents
from sutler.sandbox.identity import grant
from sutler.sandbox.s3 import Minio
from tests.barbican.rig.cloud import Cloud
from tests.barbican.rig.operators import MariaDbOperator
from tests.nats.cluster.clients import Client
from tests.nats.cluster.rig import LEAN, Cluster
from tests.qdrant import servers as qdrant
from tests.s3.claim import rig as s3
from tests.support import eventually
from tests.support.realm import takes, user
from tests.upgrade.snapshots import PATIENCE


def rotate(kube, kind, name, request="before", **more):
    annotations = {"rotate": request, "overlap": "1h"} | more
    named = {f"sutler.dev/{key}": value for key, value in annotations.items()}
    kube.patch(kind, name, {"metadata": {"annotations": named}})
    eventually(lambda: kube.get(kind, name)["status"]["credential"]["rotatedFor"] == request)


class Nats(ExitStack):
    def __init__(self, kube, guests, examples):
        super().__init__()
        self.kube, self._guests, self._examples = kube, guests, examples
        self.cluster, self.safe = Cluster(kube), Cluster(kube, "safe")

    def create(self):
        kube = self.kube
        examples = (
            self._examples / name for name in ("nats-cluster/with-accounts.yaml", "jetstream/objects.yaml")
        )
        for path in (*examples, Path(__file__).with_name("nats.yaml")):
            for each in documents(path.read_text().replace("nats-system", kube.namespace)):
                if (each["kind"], each["metadata"]["name"]) == ("NatsCluster", "nats"):
                    each["spec"] |= LEAN | {"serverTags": {"pool": "main"}}
                kube.apply(each)
        kube.apply(grant("guests", "NatsUser", self._guests.namespace, "NatsAccount"))
        self._guests.apply(
            user("guest", {"kind": "NatsAccount", "name": "shop", "namespace": kube.namespace})
        )
        self.wait_at_rest()
        for kind in ("NatsStream", "NatsConsumer", "NatsKeyValue", "NatsObjectStore"):
            for each in kube.list(kind):
                kube.wait(kind, each["metadata"]["name"], timeout=PATIENCE)
        kube.wait("Deployment", "app", "Available", timeout=PATIENCE)

        self.creds = {name: self._creds(name) for name in ("shop", "rotated", "revoked", "main-auth")}
        self.creds["guest"] = self._guests.secret("guest-creds")["user.creds"]
        rotate(kube, "NatsUser", "rotated")
        self.creds["successor"] = self._creds("rotated")
        kube.delete("NatsUser", "revoked")
        self.client = self.enter_context(Client(self.cluster.url, self.creds["shop"]))
        self.client.run(self._store(self.client.js))
        self._safe_client = self.enter_context(Client(self.safe.url))
        self._safe_client.add_stream("SAFE")

    def wait_at_rest(self):
        for each in (self.cluster, self.safe):
            eventually(lambda each=each: "SyncPending" not in str(each.status["conditions"]), PATIENCE)
            each.at_rest()

    @staticmethod
    async def _store(js):
        for number in range(100):
            await js.publish("orders.new", f"order {number}".encode())
        for number in range(3):
            await js.publish("shipments.packed", f"parcel {number}".encode())
        [first] = await (await js.pull_subscribe_bind("courier", "SHIPMENTS")).fetch()
        await first.ack_sync()
        await (await js.key_value("carts")).put("mine", b"biscuits")
        await (await js.object_store("labels")).put("label", b"fragile" * 50_000)

    def check(self):
        client, js = self.client, self.client.js
        assert client.messages("ORDERS")[:100] == [f"order {number}".encode() for number in range(100)]
        assert client.messages("SHIPMENTS") == [f"parcel {number}".encode() for number in range(3)]
        courier = client.retry(lambda: js.consumer_info("SHIPMENTS", "courier"))
        assert (courier.ack_floor.stream_seq, courier.num_pending) == (1, 2)
        assert client.run(client.retry(lambda: js.key_value("carts")).get("mine")).value == b"biscuits"
        assert (
            client.run(client.retry(lambda: js.object_store("labels")).get("label")).data
            == b"fragile" * 50_000
        )
        assert self._safe_client.messages("SAFE") == [b"kept"]
        assert self._refused() == {"revoked"}

    def revoke(self):
        self._guests.delete("NatsUser", "guest")
        rotate(self.kube, "NatsUser", "rotated", "after", **{"revoke-now": "after"})
        eventually(lambda: self._refused() == {"revoked", "guest", "rotated", "successor"})
        assert asyncio.run(takes(self.cluster.url, self._creds("rotated")))

    def configs(self):
        """What the server has of each stream and consumer. A new time of creation shows a replaced one."""
        asked = {name: f"STREAM.INFO.{name}" for name in ("ORDERS", "SHIPMENTS", "KV_carts", "OBJ_labels")}
        asked["courier"] = "CONSUMER.INFO.SHIPMENTS.courier"

        async def info(subject):
            reply = json.loads((await self.client.nats.request(f"$JS.API.{subject}", timeout=5)).data)
            return {"config": reply["config"], "created": reply["created"][:19]}

        return {
            f"nats: JetStream {name}": self.client.retry(lambda subject=subject: info(subject))
            for name, subject in asked.items()
        }

    def _creds(self, name):
        return self.kube.secret(f"{name}-creds")["user.creds"]

    def _refused(self):
        """The names of the creds that every server refuses. The servers must agree."""
        urls = [f"nats://{self.cluster.address(ordinal)}:4222" for ordinal in range(3)]
        verdicts = {
            name: {asyncio.run(takes(url, creds)) for url in urls} for name, creds in self.creds.items()
        }
        assert all(len(each) == 1 for each in verdicts.values()), verdicts
        return {name for name, each in verdicts.items() if each == {False}}


class S3:
    def __init__(self, kube, home, processes):
        self.kube, self._home, self._store = kube, home, Minio(processes.directory)

    def create(self):
        kube, store, backend = self.kube, self._store, self.kube.namespace
        store.start()
        key = {"AWS_ACCESS_KEY_ID": store.access_key_id, "AWS_SECRET_ACCESS_KEY": store.secret_access_key}
        self._home.put_secret("admin", key)
        admin = {"name": "admin", "namespace": self._home.namespace}
        kube.apply(
            s3.manifest("S3Backend", backend, {"endpoint": store.url, "adminCredentialsSecretRef": admin})
        )
        public = {"anonymousAccess": {"mode": "ReadOnly"}, "quota": {"hard": "1Mi"}}
        self.keys = {
            name: s3.claim(kube, backend, name, **spec)
            for name, spec in {"public": public, "rotated": {}, "retained": {}}.items()
        }
        for key in self.keys.values():
            eventually(lambda key=key: self._put(key, "note", b"kept") == "OK")
        rotate(kube, "BucketClaim", "rotated")
        self.keys["successor"] = kube.secret("rotated-s3")
        kube.delete("BucketClaim", "retained")
        eventually(lambda: self._refused() == {"retained"})

    def check(self):
        assert self._refused() == {"retained"}
        for name in self.keys.keys() - {"retained"}:
            assert self._note(self.keys[name]) == b"kept"
        public = self.keys["public"]
        url = f"{public['AWS_ENDPOINT_URL']}/{public['BUCKET_NAME']}/note"
        with build_opener(ProxyHandler({})).open(url, timeout=30) as reply:
            assert reply.read() == b"kept"
        assert self._put(public, "small", b"fits") == "OK"
        assert self._put(public, "large", bytes(2**20)) == "EntityTooLarge"

    def revoke(self):
        rotate(self.kube, "BucketClaim", "rotated", "after", **{"revoke-now": "after"})
        eventually(lambda: self._refused() == {"retained", "rotated", "successor"})
        # The release's record still gives the retained bucket to this namespace.
        again = s3.claim(self.kube, self.kube.namespace, "retained")
        assert eventually(lambda: self._note(again)) == b"kept"

    def _refused(self):
        return {name for name, key in self.keys.items() if s3.listing(key) != "OK"}

    @staticmethod
    def _put(key, name, body):
        return s3.answer(s3.application(key).put_object, Bucket=key["BUCKET_NAME"], Key=name, Body=body)

    @staticmethod
    def _note(key):
        return s3.application(key).get_object(Bucket=key["BUCKET_NAME"], Key="note")["Body"].read()


class Qdrant:
    """On the stand-in, unless SUTLER_TEST_QDRANT names the real program."""

    def __init__(self, kube, node, folder, examples):
        self.kube, self._node, self._folder, self._examples = kube, node, folder, examples

    def create(self):
        kube = self.kube
        qdrant.load_images(self._node, self._folder, ["1.19.0"])
        cluster, key = documents(
            *(self._examples / "qdrant" / name for name in ("cluster.yaml", "access-key.yaml"))
        )
        cluster["spec"] |= {"replicas": 2, "image": {"repository": qdrant.REPOSITORY}}
        admin = key | {
            "metadata": {"name": "admin"},
            "spec": {"clusterRef": {"name": "vectors"}, "access": "m"},
        }
        kube.apply(cluster, key, admin)
        self.wait_at_rest()
        self.tokens = {name: kube.secret(name) for name in ("admin", "recommender")}
        client = self._client(self.tokens["admin"])
        qdrant.create(client, "products", replication_factor=2)
        for number in range(1, 11):
            qdrant.put(client, "products", number)

    def wait_at_rest(self):
        self.kube.wait("QdrantCluster", "vectors", timeout=PATIENCE)

    def check(self):
        for secret in self.tokens.values():
            assert self._client(secret).count("products").count == 10
        assert qdrant.status_of(qdrant.put, self._client(self.tokens["recommender"]), "products") == 403

    def revoke(self):
        """A released token cannot be revoked by itself, but it can be replaced."""
        rotate(self.kube, "QdrantAccessKey", "recommender", "after")
        secret = self.kube.secret("recommender")
        assert secret["token"] != self.tokens["recommender"]["token"]
        assert self._client(secret).count("products").count == 10

    @staticmethod
    def _client(secret):
        client = qdrant.client(secret["url"], secret["token"])
        eventually(client.get_collections)
        return client


class Barbican(ExitStack):
    def __init__(self, kube, node, processes, authority, vault, mariadb, bao_operator):
        super().__init__()
        self.kube, self._vault, self._cloud = kube, vault, Cloud(node, kube, processes)
        self._cloud.provide_database(mariadb, authority)
        self._cloud.provide_store(vault, bao_operator)
        self.enter_context(MariaDbOperator(kube, mariadb).running())

    def create(self):
        self._cloud.install()
        self._reference = self._cloud.store("swordfish")
        self._role = self.kube.secret("vault-approle")

    def check(self):
        assert self._cloud.read(self._reference) == "swordfish"
        assert self._cloud.read(self._cloud.store("newer")) == "newer"
        assert self._vault.accepts(self._role)

    def revoke(self):
        rotate(self.kube, "BarbicanSecretStore", "vault", "after", **{"revoke-now": "after"})
        eventually(lambda: not self._vault.accepts(self._role))
