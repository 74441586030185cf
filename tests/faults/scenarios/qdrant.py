from tests.faults.scenarios.base import Scenario
from tests.qdrant.objects import CLUSTER, KEY, access_key, claims, cluster

DB, APP = f"{CLUSTER}/db", f"{KEY}/app"


class Qdrant(Scenario):
    """A cluster with a generated API key, and a token. No pod runs, so Qdrant itself is never called."""

    controllers = "qdrant"
    identities = ("api-key",)

    def create(self):
        self.kube.apply(cluster(apiKey={"autoGenerate": True, "jwtRbac": True}), access_key(ttl="1h"))

    def created(self):
        self.assert_ready(APP)
        assert self.observe() == {"access": "r", "replicas": 1}

    def change(self):
        self.kube.patch(CLUSTER, "db", {"spec": {"replicas": 3}})
        self.kube.patch(KEY, "app", {"spec": {"access": "m"}})

    def changed(self):
        self.assert_ready(APP)
        assert self.observe() == {"access": "m", "replicas": 3}
        self.first = self.kube.secret("app")["token"]

    def rotate(self):
        self.ask_for_rotation(APP)

    def rotated(self):
        self.assert_rotated(APP)
        assert self.kube.secret("app")["token"] != self.first

    def delete(self):
        self.remove(APP, DB)

    def deleted(self):
        self.assert_gone(APP, DB, "Secret/app", "StatefulSet/qdrant-db")

    def observe(self):
        """The token must verify under the key that the pods would mount."""
        if not (workload := self.kube.find("StatefulSet", "qdrant-db")):
            return {}
        key = self.kube.secret("qdrant-db-apikey", timeout=0)["api-key"]
        token = self.kube.secret("app", timeout=0)["token"]
        return {"access": claims(token, key)["access"], "replicas": workload["spec"]["replicas"]}
