from sutler.qdrant.protocol.points import COLLECTION
from tests.faults.scenarios.base import Scenario
from tests.qdrant import servers
from tests.qdrant.objects import CLUSTER, KEY, access_key, claims, cluster
from tests.support import eventually

DB, APP = f"{CLUSTER}/db", f"{KEY}/app"


class Qdrant(Scenario):
    """A cluster with a generated API key, and a token. The server starts after the first token is issued."""

    controllers = "qdrant"
    identities = ("api-key",)
    server = None

    def steps(self):
        *earlier, last = super().steps()
        return [*earlier, (self.revoke, self.revoked), last]

    def before(self, step):
        if step == self.change:
            labels = {"app.kubernetes.io/name": "qdrant", "app.kubernetes.io/instance": "qdrant-db"}
            metadata = {"name": "qdrant-storage-qdrant-db-0", "labels": labels}
            spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "10Gi"}}}
            self.kube.create(
                {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata, "spec": spec}
            )
            self.server = servers.Local(self.run.processes, self.kube)
            eventually(lambda: self.kube.get(KEY, "app")["status"]["tokenIds"])
        if step != self.create and self.kube.find("Secret", "app"):
            self.earlier = self.token()

    def create(self):
        key = access_key(annotations={"sutler.dev/overlap": "1s"}, ttl="1h")
        self.kube.apply(cluster(apiKey={"autoGenerate": True, "jwtRbac": True}), key)

    def created(self):
        self.assert_ready(APP)
        assert self.observe() == {"access": "r", "replicas": 1}

    def change(self):
        self.kube.patch(CLUSTER, "db", {"spec": {"replicas": 3}})
        self.kube.patch(KEY, "app", {"spec": {"access": "m"}})

    def changed(self):
        self.assert_ready(APP)
        assert self.observe() == {"access": "m", "replicas": 3, "points": 1}
        self.assert_replaced()

    def rotate(self):
        self.ask_for_rotation(APP)

    def rotated(self):
        self.assert_rotated(APP)
        self.assert_replaced()

    def revoke(self):
        self.remove(APP)

    def revoked(self):
        self.assert_gone(APP, "Secret/app")
        assert (self.server.answer(self.earlier), self.observe()["points"]) == (401, 0)

    def delete(self):
        self.remove(DB)

    def deleted(self):
        self.assert_gone(DB, "StatefulSet/qdrant-db")

    def token(self):
        return self.kube.secret("app", timeout=0)["token"]

    def assert_replaced(self):
        assert [self.server.answer(each) for each in (self.earlier, self.token())] == [401, 200]

    def observe(self):
        """The token must verify under the key that the pods would mount."""
        if not (workload := self.kube.find("StatefulSet", "qdrant-db")):
            return {}
        seen = {"replicas": workload["spec"]["replicas"]}
        if self.kube.find("Secret", "app"):
            key = self.kube.secret("qdrant-db-apikey", timeout=0)["api-key"]
            seen["access"] = claims(self.token(), key)["access"]
        return seen | ({"points": self.server.admin().count(COLLECTION).count} if self.server else {})
