"""Each kind that is benchmarked in bulk: its servers, what must exist first, and the proof that it worked."""

from contextlib import ExitStack

from bench import Bench
from sutler.kube.builtin import SECRETS
from sutler.kube.resource import Resource
from sutler.nats.api.stream import NatsStream
from sutler.nats.api.user import NatsUser
from sutler.qdrant.api.access_key import QdrantAccessKey
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.s3.api.backend import S3Backend
from sutler.s3.api.claim import BucketClaim
from sutler.sandbox import identity
from sutler.sandbox.client import Kube
from sutler.sandbox.s3 import Minio


class Load(ExitStack):
    resource: Resource
    controllers: str
    flags: tuple[str, ...] = ()

    def __init__(self, bench: Bench, kube: Kube) -> None:
        super().__init__()
        self.bench, self.kube = bench, kube

    def prepare(self) -> None:
        """Once the operator runs."""

    def floor_arguments(self) -> list[str]:
        return []

    def spec(self, name: str) -> dict:
        raise NotImplementedError

    def verify(self, count: int) -> None:
        """That there are so many Secrets, where that is what the kind makes."""
        path = SECRETS.path(self.kube.namespace) + "?limit=1"
        assert self.kube.request("GET", path)["metadata"].get("remainingItemCount", 0) + 1 >= count


class Streams(Load):
    resource = NatsStream.resource
    controllers = "nats-connection,nats-jetstream"

    def __init__(self, bench: Bench, kube: Kube) -> None:
        super().__init__(bench, kube)
        self.servers = bench.nats_servers()
        self.callback(self.servers.stop)

    def prepare(self) -> None:
        connection = {"apiVersion": "nats.mikluko.io/v1beta1", "kind": "NatsConnection"}
        self.kube.apply(connection | {"metadata": {"name": "nats"}, "spec": {"servers": [self.servers.url]}})
        self.kube.wait("NatsConnection", "nats")

    def floor_arguments(self) -> list[str]:
        return [self.servers.url]

    def spec(self, name: str) -> dict:
        return {"connectionRef": {"name": "nats"}, "subjects": [f"{name}.>"]}

    def verify(self, count: int) -> None:
        assert self.servers[0].monitor("jsz")["streams"] >= count


class Users(Load):
    resource = NatsUser.resource
    controllers = "nats-connection,nats-auth"

    def __init__(self, bench: Bench, kube: Kube) -> None:
        super().__init__(bench, kube)
        self.account = {"kind": "NatsAccount", "name": "shop", "namespace": kube.namespace}

    def prepare(self) -> None:
        identity.create_operator(self.kube, "main")
        trust = identity.trust_in(self.kube, "main")
        self.servers = self.bench.nats_servers(operator=trust, config={"debug": True})  # logs each push
        self.callback(self.servers.stop)
        identity.connect_operator(self.kube, "main", self.servers.urls)
        self.kube.apply(identity.manifest("NatsAccount", "shop", operatorRef={"name": "main"}))
        self.kube.wait("NatsAccount", "shop", reason="Distributed")

    def spec(self, name: str) -> dict:
        return {"accountRef": self.account, "permissions": {"publish": {"allow": [f"{name}.>"]}}}


class Claims(Load):
    resource = BucketClaim.resource
    controllers = "s3"

    def __init__(self, bench: Bench, kube: Kube) -> None:
        super().__init__(bench, kube)
        self.store = Minio(bench.directory, f"minio-{kube.namespace}")
        self.store.start()
        self.callback(self.store.stop)
        self.flags = (f"--s3-namespace={kube.namespace}", f"--s3-admin-namespace={kube.namespace}")

    def prepare(self) -> None:
        store, name = self.store, self.kube.namespace
        keys = {"AWS_ACCESS_KEY_ID": store.access_key_id, "AWS_SECRET_ACCESS_KEY": store.secret_access_key}
        self.kube.put_secret("admin", keys)
        spec = {"endpoint": store.url, "adminCredentialsSecretRef": {"name": "admin", "namespace": name}}
        self.kube.apply(_manifest(S3Backend.resource, name, spec))
        self.callback(self.kube.delete, "S3Backend", name, wait=False)
        self.kube.wait("S3Backend", name)

    def floor_arguments(self) -> list[str]:
        return [self.store.url, self.store.access_key_id, self.store.secret_access_key]

    def spec(self, name: str) -> dict:
        return {"backendRef": {"name": self.kube.namespace}}


class QdrantKeys(Load):
    resource = QdrantAccessKey.resource
    controllers = "qdrant,-qdrantcluster"

    def prepare(self) -> None:
        self.kube.put_secret("admin", {"key": "k" * 32})
        key = {"secretRef": {"name": "admin", "key": "key"}, "jwtRbac": True}
        self.kube.apply(_manifest(QdrantCluster.resource, "db", {"version": "v1.19.0", "apiKey": key}))

    def spec(self, name: str) -> dict:
        return {"clusterRef": {"name": "db"}, "collections": [{"name": name, "access": "r"}], "ttl": "24h"}


def _manifest(resource: Resource, name: str, spec: dict) -> dict:
    return {
        "apiVersion": resource.api_version,
        "kind": resource.kind,
        "metadata": {"name": name},
        "spec": spec,
    }
