from sutler.sandbox.nats import NatsServers
from tests.faults.relay import NATS_WRITES
from tests.faults.scenarios.base import Scenario
from tests.nats.jetstream.rig import CONSUMER, KEY_VALUE, STREAM, Account, accounts, connection

ALL = (f"{STREAM}/orders", f"{CONSUMER}/billing", f"{KEY_VALUE}/carts")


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

    def create(self):
        self.account.apply(STREAM, "orders", subjects=["orders.>"], deletionPolicy="Delete")
        self.account.apply(CONSUMER, "billing", streamRef={"name": "orders"})
        self.account.apply(KEY_VALUE, "carts", history=2)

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

    def rotate(self):
        """These kinds have no credential of their own, so it is their connection that is replaced."""
        self.connect_through("localhost")

    def rotated(self):
        self.assert_ready("NatsConnection/nats", *ALL)
        assert self.account.info("orders")["state"]["messages"] == 3

    def delete(self):
        self.remove(*ALL)

    def deleted(self):
        self.assert_gone(*ALL)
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
