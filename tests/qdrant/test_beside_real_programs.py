"""A cluster on real pods, with NetworkPolicies enforced."""

import pytest

from sutler.qdrant.protocol.points import COLLECTION
from tests.qdrant import servers
from tests.qdrant.running import Running
from tests.support import eventually
from tests.support.node import Caller, policies_enforced

pytestmark = [pytest.mark.node, pytest.mark.scheduled, pytest.mark.usefixtures("operator", "images")]


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=qdrant"]


@pytest.fixture(scope="module")
def images(node, tmp_path_factory):
    servers.load_images(node, tmp_path_factory.mktemp("image"), ["1.19.0"])


@pytest.mark.filterwarnings("ignore:.*insecure connection")
def test_only_peers_reach_the_peer_port(node, kube, new_namespace):
    db = Running(kube)
    with policies_enforced(node, new_namespace()):
        db.start(replicas=2)
        eventually(lambda: db.copies(COLLECTION) == {0, 1})
        caller, address = Caller(kube), kube.get("Pod", "qdrant-db-0")["status"]["podIP"]
        assert caller.open_ports(address, 6333, 6335) == {6333}
        db.edit(networkPolicy={"enabled": False})
        eventually(lambda: caller.open_ports(address, 6333, 6335) == {6333, 6335})

        head = {"apiVersion": "networking.k8s.io/v1", "kind": "NetworkPolicy", "metadata": {"name": "deny"}}
        kube.apply(head | {"spec": {"podSelector": {}}})
        db.edit(networkPolicy=None)
        eventually(
            lambda: kube.get("NetworkPolicy", "qdrant-db-peers") and not caller.open_ports(address, 6333)
        )
