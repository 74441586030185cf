"""Each kind that is benchmarked in bulk: its servers, what must exist first, and the proof that it worked."""

from contextlib import ExitStack

from bench import Bench
from sutler.kube.resource import Resource
from sutler.nats.api.stream import NatsStream
from sutler.sandbox.client import Kube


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
        raise NotImplementedError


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
