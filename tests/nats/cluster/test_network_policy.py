"""The servers' NetworkPolicy, enforced by kube-network-policies."""

import pytest

from tests.nats.cluster.rig import Cluster, P
from tests.support import eventually
from tests.support.node import Caller, admit, policies_enforced

pytestmark = [pytest.mark.node, pytest.mark.scheduled, pytest.mark.timeout(1800)]

CLIENT, ROUTE, MONITOR, METRICS = PORTS = (4222, 6222, 8222, 7777)


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=nats-cluster"]


def test_each_port_is_open_only_to_those_who_need_it(node, operator, kube, new_namespace):
    admit(kube, node.ip, f"{P}/cluster")
    with policies_enforced(node, new_namespace()):
        scrapers = {"from": [{"podSelector": {"matchLabels": {"app": "prometheus"}}}]}
        cluster = Cluster(kube).apply(replicas=2, jetstream={}, exporter=scrapers)
        stranger = Caller(new_namespace(), labels={f"{P}/cluster": "nats", "app": "prometheus"})
        home = Caller(kube.in_namespace("sutler-system"), kube.namespace)
        scraper = Caller(kube, labels={"app": "prometheus"})
        assert cluster.at_rest()["jetstream"]["metaLeader"]  # so the routes got through

        def reaches(caller, *ports):
            eventually(lambda: caller.open_ports(cluster.address(), *PORTS) == set(ports))

        reaches(stranger, CLIENT)
        reaches(scraper, CLIENT, METRICS)
        reaches(home, CLIENT, MONITOR, METRICS)
        home.kube.delete("Pod", home.name)
        admit(kube, stranger.address, f"{P}/cluster")
        reaches(stranger, *PORTS)
