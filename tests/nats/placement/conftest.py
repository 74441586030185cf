import pytest

from tests.nats.placement.world import BALANCER, EVACUATION, SYSTEM_BALANCER
from tests.support.namespaces import force_delete_all


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers", "nats-connection,nats-jetstream,nats-placement"]


@pytest.fixture
def world(module_world, kube, operator):
    """The module's clusters, with every server up and no stream."""
    yield module_world
    for kind in (BALANCER, SYSTEM_BALANCER, EVACUATION, "NatsStream", "NatsKeyValue", "NatsObjectStore"):
        force_delete_all(kube, kind)
    module_world.clear(kube)
