"""NetworkPolicies, enforced by kube-network-policies. Plain listeners stand in for Barbican and OpenBao."""

import re
from pathlib import Path

import pytest
import yaml

from sutler.barbican import labels
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.server import manifests
from sutler.sandbox.node.images import SHELL_IMAGE
from sutler.sandbox.operator import NAMESPACE
from tests.barbican.rig import objects
from tests.support import eventually
from tests.support.node import Caller, policies_enforced

pytestmark = [pytest.mark.node, pytest.mark.scheduled]

MANUAL = Path(__file__).parents[2] / "docs/barbican.md"
POLICY = {"apiVersion": "networking.k8s.io/v1", "kind": "NetworkPolicy"}


@pytest.fixture(scope="module", autouse=True)
def _enforced(node, module_kube):
    with policies_enforced(node, module_kube):
        yield


def listener(kube, name, port, marks):
    container = {
        "name": "main",
        "image": SHELL_IMAGE,
        "command": ["nc", "-ll", "-p", str(port), "-e", "true"],
    }
    spec = {"containers": [container], "terminationGracePeriodSeconds": 0}
    kube.apply({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "labels": marks}, "spec": spec})
    return kube.wait("Pod", name, timeout=120)["status"]["podIP"]


def comes_to_admit_only(admitted, stranger, address, port, close):
    eventually(lambda: stranger.open_ports(address, port))
    close()
    eventually(lambda: not stranger.open_ports(address, port))
    assert [each.open_ports(address, port) for each in admitted] == [{port}] * len(admitted)


def test_the_gateway_s_namespace_reaches_the_api(kube, new_namespace):
    edge = new_namespace()
    wanted = objects.barbican(
        gateway={"hostname": "keys.example.com", "parentRef": {"name": "edge", "namespace": edge.namespace}},
        networkPolicy={"ingress": [{"namespaceSelector": {"matchLabels": {"team": "shop"}}}]},
    )
    barbican = Barbican.model_validate(objects.merged(wanted, {"metadata": {"namespace": kube.namespace}}))
    policy = POLICY | manifests.network_policy(barbican, [], NAMESPACE)
    address = listener(kube, "api", 9311, labels.of("keys", "api"))
    comes_to_admit_only([Caller(edge)], Caller(kube), address, 9311, lambda: kube.apply(policy))


def test_the_manual_s_peers_let_sutler_and_barbican_reach_openbao(kube, new_namespace):
    home = new_namespace()
    [example] = re.findall(r"```yaml\n(spec:\n  network:.*?)```", MANUAL.read_text(), re.DOTALL)
    peers = yaml.safe_load(example.replace(NAMESPACE, home.namespace))["spec"]["network"][
        "trustedIngressPeers"
    ]
    spec = {"podSelector": {"matchLabels": {"app": "bao"}}, "ingress": [{"from": peers}]}
    policy = POLICY | {"metadata": {"name": "bao"}, "spec": spec}
    address = listener(kube, "bao", 8200, {"app": "bao"})
    admitted = [Caller(home, labels={labels.NAME: "sutler"}), Caller(kube, "api", labels.of("keys", "api"))]
    comes_to_admit_only(admitted, Caller(kube), address, 8200, lambda: kube.apply(policy))
