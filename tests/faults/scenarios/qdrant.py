from sutler.qdrant.protocol.points import COLLECTION
from tests.faults.run import PATIENCE
from tests.faults.scenarios.base import Scenario
from tests.qdrant import servers
from tests.qdrant.objects import CLUSTER, KEY, access_key, annotate, claims, cluster
from tests.support import eventually
from tests.support.namespaces import force_delete_all

DB, APP = f"{CLUSTER}/db", f"{KEY}/app"


class Qdrant(Scenario):
    """A cluster with a generated API key, a token, and keys in a guest namespace.

    The server starts after the first token is issued.
    """

    controllers = "qdrant"
    identities = ("api-key",)
    server = None

    def __init__(self, run, common):
        super().__init__(run, common)
        name = f"{self.kube.namespace}-guest"
        self.kube.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
        self.guest, self.flags = self.kube.in_namespace(name), ("--watch-namespaces", name)
        run.callback(force_delete_all, self.guest, KEY)

    def steps(self):
        *earlier, last = super().steps()
        endings = [(self.lose_key, self.guest_revoked), (self.withdraw, self.withdrawn)]
        return [*earlier, *endings, (self.revoke, self.revoked), last]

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
        if step in (self.lose_key, self.withdraw):
            self.admit_guest(step.__name__.replace("_", "-"))
        if step == self.lose_key:  # unseen, so that no finalizer runs and only the sweeper can revoke
            self.run.api.mute_watches()
            force_delete_all(self.guest, KEY)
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

    def admit_guest(self, name):
        annotate(self.kube, CLUSTER, "db", allow_namespaces=self.guest.namespace)
        self.guest.apply(access_key(name, clusterRef={"name": "db", "namespace": self.kube.namespace}))
        self.guest.wait(KEY, name, timeout=PATIENCE)
        self.guest_token = self.guest.secret(name)["token"]
        assert self.server.answer(self.guest_token) == 200

    def lose_key(self):
        self.run.api.expire_watches()

    def guest_revoked(self):
        assert [self.server.answer(each) for each in (self.guest_token, self.token())] == [401, 200]
        assert sum("-token-" in each["metadata"]["name"] for each in self.kube.list("Secret")) == 1

    def withdraw(self):
        annotate(self.kube, CLUSTER, "db", allow_namespaces=None)

    def withdrawn(self):
        self.guest_revoked()
        self.guest.wait(KEY, "withdraw", status=False, reason="NamespaceNotAllowed", timeout=0)
        assert not self.guest.find("Secret", "withdraw")
        assert not self.guest.condition(KEY, "withdraw", "TokensUnchecked")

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
