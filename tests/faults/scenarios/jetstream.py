from sutler.nats.labels import STORED
from sutler.sandbox.nats import NatsServers
from tests.faults.relay import NATS_WRITES
from tests.faults.scenarios.base import Scenario
from tests.nats.jetstream.rig import CONSUMER, KEY_VALUE, STREAM, Account, accept_loss, accounts, connection

BUCKET = f"{KEY_VALUE}/carts"
ALL = (f"{STREAM}/orders", f"{CONSUMER}/billing", BUCKET)


class JetStream(Scenario):
    """A stream that is to be deleted with its resource, its consumer, and a bucket that is to be retained."""

    controllers = "nats-connection,nats-jetstream"

    def prepare(self):
        servers = NatsServers(self.run.processes.directory / "nats", config=accounts(1))
        servers.start()
        self.port = self.run.relay(servers[0].port, NATS_WRITES)
        self.account = Account(self.kube, servers)
        self.connect_through("127.0.0.1")
        self.kube.wait("NatsConnection", "nats")

    def connect_through(self, host):
        self.kube.apply(connection(f"nats://a0:pw@{host}:{self.port}"))

    def steps(self):
        *earlier, last = super().steps()
        more = [(self.drop_bucket, self.bucket_dropped), (self.declare_bucket, self.bucket_regained)]
        return [*earlier, (self.lose, self.lost), (self.accept, self.accepted), *more, last]

    def create(self):
        self.account.apply(STREAM, "orders", subjects=["orders.>"], deletionPolicy="Delete")
        self.account.apply(CONSUMER, "billing", streamRef={"name": "orders"})
        self.account.apply(KEY_VALUE, "carts", history=2, adoptionPolicy="AdoptOrCreate")

    def created(self):
        self.assert_ready(*ALL)

    def change(self):
        self.account.publish("orders.new", 3)
        self.account.publish("$KV.carts.one")
        self.account.edit(STREAM, "orders", maxAge="24h")
        self.account.edit(CONSUMER, "billing", maxDeliver=7)
        self.account.edit(KEY_VALUE, "carts", history=5)

    def changed(self):
        self.assert_ready(*ALL)
        assert self.account.config("orders", "billing")["max_deliver"] == 7
        for kind, name in ((STREAM, "orders"), (KEY_VALUE, "carts")):
            assert STORED in self.kube.get(kind, name)["metadata"]["annotations"]
        managed = self.kube.get(KEY_VALUE, "carts")["metadata"]["managedFields"]
        assert not [each for each in managed if each["manager"] == "sutler" and "f:spec" in each["fieldsV1"]]

    def rotate(self):
        """These kinds have no credential of their own, so it is their connection that is replaced."""
        self.connect_through("localhost")

    def rotated(self):
        self.assert_ready("NatsConnection/nats", *ALL)
        assert self.account.info("orders")["state"]["messages"] == 3

    def drop_bucket(self):
        self.account.publish("$KV.carts.one")
        self.remove(BUCKET)

    def bucket_dropped(self):
        self.assert_gone(BUCKET)

    def declare_bucket(self):
        self.account.apply(KEY_VALUE, "carts", history=5)

    def bucket_regained(self):
        self.assert_ready(BUCKET)

    def lose(self):
        self.account.api("STREAM.DELETE.KV_carts")
        self.kube.patch(KEY_VALUE, "carts", {"metadata": {"annotations": {"sutler.dev/reconcile": "now"}}})

    def lost(self):
        self.kube.wait(KEY_VALUE, "carts", status=False, reason="DataLost", timeout=0)
        assert self.account.info("KV_carts") is None

    def accept(self):
        accept_loss(self.kube, KEY_VALUE, "carts")

    def accepted(self):
        self.assert_ready(*ALL)
        assert STORED not in self.kube.get(KEY_VALUE, "carts")["metadata"]["annotations"]

    def delete(self):
        """The connection goes first."""
        self.remove("NatsConnection/nats", *ALL)

    def deleted(self):
        self.assert_gone(*ALL)
        assert not self.kube.list("Secret", "sutler.dev/record=nats-login")
        assert self.account.info("orders") is None
        assert self.account.info("KV_carts")["state"]["messages"] == 1

    def observe(self):
        return {
            stream["config"]["name"]: {
                "config": stream["config"] | {"metadata": sorted(stream["config"]["metadata"])},
                "messages": stream["state"]["messages"],
                "consumers": stream["state"]["consumer_count"],
            }
            for stream in self.account.api("STREAM.LIST")["streams"]
        }
