from datetime import UTC, datetime, timedelta

from sutler.credentials import certificates
from sutler.nats import labels
from sutler.nats.cluster.rollout import requests
from sutler.sandbox.node.volumes import STORAGE_CLASS
from tests.faults.scenarios.base import Scenario
from tests.nats.cluster import rig

NATS, EXPANDABLE = "NatsCluster/nats", "nats-expandable"


class Cluster(Scenario):
    """A NatsCluster's objects and certificates. No pod runs; the tests with pods kill it during rollouts."""

    controllers = "nats-cluster"
    identities = ("tls.key",)

    def prepare(self):
        self.cluster = rig.Cluster(self.kube)
        self.kube.apply(STORAGE_CLASS | {"metadata": {"name": EXPANDABLE}, "allowVolumeExpansion": True})
        for ordinal in range(3):
            self.cluster.bind_claim(ordinal, "1Gi", EXPANDABLE)

    def create(self):
        self.cluster.apply(jetstream=rig.volume(storageClassName=EXPANDABLE))

    def created(self):
        assert self.observe() == {"payload limits": [None] * 3, "signed by its authority": True}

    def change(self):
        self.cluster.edit(maxPayload="2Mi", monitor={"networkPolicy": False}, jetstream=rig.volume("2Gi"))
        self.cluster.annotate(labels.REPLACE_SERVER, "nats-1")

    def changed(self):
        assert self.observe()["payload limits"] == [2**21] * 3
        self.assert_gone("NetworkPolicy/nats")
        claims = self.cluster.objects("PersistentVolumeClaim").values()
        assert [each["spec"]["resources"]["requests"]["storage"] for each in claims] == ["2Gi"] * 3
        annotations = self.kube.get(rig.KIND, "nats")["metadata"]["annotations"]
        assert requests.pending(annotations, labels.REPLACE_SERVER) is None
        assert self.cluster.phases() == {"nats-1": "Requested"}

    def rotate(self):
        authority, leaf = self.pair("ca"), certificates.inspect(self.pair("tls").certificate)
        self.aged = certificates.issue(authority, leaf.hosts, datetime.now(UTC) - timedelta(days=250))
        data = {"tls.crt": self.aged.certificate, "tls.key": self.aged.key}
        self.kube.put_secret("nats-routes-tls", data, type="kubernetes.io/tls")

    def rotated(self):
        assert self.pair("tls") != self.aged
        assert self.observe()["signed by its authority"]

    def delete(self):
        self.remove(NATS)

    def deleted(self):
        self.assert_gone(NATS, "StatefulSet/nats-0", "Service/nats")

    def pair(self, which):
        stored = self.kube.secret_bytes(f"nats-routes-{which}", timeout=0)
        return certificates.KeyPair(stored["tls.crt"], stored["tls.key"])

    def observe(self):
        if not (servers := self.cluster.objects("StatefulSet")):
            return {}
        authority, leaf = self.pair("ca"), self.pair("tls")
        hosts = certificates.inspect(leaf.certificate).hosts
        return {
            "payload limits": [self.cluster.config(n).get("max_payload") for n in range(len(servers))],
            "signed by its authority": not certificates.needs_issuing(
                leaf, authority, hosts, datetime.now(UTC)
            ),
        }
