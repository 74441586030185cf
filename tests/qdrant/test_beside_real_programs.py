"""A cluster on real pods, with the real cert-manager and with NetworkPolicies enforced."""

from types import SimpleNamespace

import pytest

from sutler.qdrant.protocol.points import COLLECTION
from tests.qdrant import servers
from tests.qdrant.running import PATIENCE, Running
from tests.support import cert_manager, eventually
from tests.support.node import Caller, policies_enforced

pytestmark = [pytest.mark.node, pytest.mark.scheduled, pytest.mark.usefixtures("operator", "images")]


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=qdrant"]


@pytest.fixture(scope="module")
def images(node, tmp_path_factory):
    servers.load_images(node, tmp_path_factory.mktemp("image"), ["1.19.0"])


def test_cert_manager_issues_and_renews_the_certificate(plane, processes, kube):
    db = Running(kube)
    spec = {
        "secretName": "tls",
        "issuerRef": {"name": "ca"},
        "dnsNames": [db.host, *(f"qdrant-db-{n}.qdrant-db-headless" for n in (0, 1))],
        "usages": ["digital signature", "key encipherment", "server auth", "client auth"],
    }
    with cert_manager.running(plane, processes):
        cert_manager.create_issuer(kube, "ca")
        head = {"apiVersion": "cert-manager.io/v1", "kind": "Certificate", "metadata": {"name": "db"}}
        kube.apply(head | {"spec": spec})
        db.trust(SimpleNamespace(certificate=kube.secret("tls")["ca.crt"]))
        tls = {"enabled": True, "secretRef": {"name": "tls"}}
        db.start(replicas=2, tls=tls, cluster={"p2p": {"enableTls": True}})
        eventually(lambda: db.copies(COLLECTION) == {0, 1})
        before = db.pods()
        cert_manager.renew(kube, "db")
        eventually(lambda: db.pods().get(1) not in (None, before[1]), PATIENCE)
        db.wait()
    assert db.pods()[0] != before[0]
    assert db.answers(kube.secret("app")["token"]) == {200}
    assert db.condition("CertificateIncomplete") is None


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
