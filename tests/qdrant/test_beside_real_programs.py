"""A cluster on real pods, with NetworkPolicies enforced, and with the real cert-manager."""

import socket
import ssl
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


@pytest.mark.timeout(2400)  # with an empty cache, it builds cert-manager too
def test_the_pods_serve_what_cert_manager_issues_and_renews(plane, processes, kube):
    db = Running(kube)

    def issued():
        return {ssl.PEM_cert_to_DER_cert(kube.secret("tls")["tls.crt"])}

    def served():
        found = set()
        for pod in kube.list("Pod"):
            with (
                socket.create_connection((pod["status"]["podIP"], 6333), timeout=5) as plain,
                db.tls.wrap_socket(plain, server_hostname=db.host) as secured,
            ):
                found.add(secured.getpeercert(binary_form=True))
        return found

    with cert_manager.running(plane, processes):
        cert_manager.create_issuer(kube, "ca")
        names = [db.host, *(f"qdrant-db-{n}.qdrant-db-headless" for n in (0, 1))]
        cert_manager.create_certificate(kube, "tls", "ca", names)
        db.trust(SimpleNamespace(certificate=kube.secret("ca")["tls.crt"]))
        tls = {"enabled": True, "secretRef": {"name": "tls"}}
        db.start(replicas=2, tls=tls, cluster={"p2p": {"enableTls": True}})
        servers.create(db.client(), "docs", replication_factor=2)
        servers.put(db.client(), "docs")
        first, pods = issued(), db.pods()
        assert served() == first

        cert_manager.renew(kube, "tls")
        eventually(lambda: db.pods().get(0) not in (None, pods[0]), PATIENCE)
        db.wait()
        assert served() == issued() != first
        assert db.client().count("docs").count == 1
