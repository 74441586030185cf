"""Leaves on pods, with a hub outside. The images are laid out as the official default and Alpine ones are."""

import json
import socket

import pytest

from sutler.sandbox import identity, programs
from sutler.sandbox.nats import Tls
from sutler.sandbox.processes import free_port
from tests.nats.cluster.clients import Client
from tests.nats.cluster.rig import KIND, LEAN, PATIENCE, Cluster, P
from tests.support import eventually
from tests.support.node import admit

pytestmark = pytest.mark.node


@pytest.fixture(scope="module")
def hub(node, module_nats_servers):
    hub = module_nats_servers(start=False, jetstream=False, tls=Tls())
    served, hub.leaf_port = hub.ca.issue("leaves", [node.ip]), free_port()
    tls = {"cert_file": str(served.certificate_path), "key_file": str(served.key_path)}
    hub[0].config["leafnodes"] = {"listen": f"{node.ip}:{hub.leaf_port}", "tls": tls}
    hub.start()
    return hub


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=nats-cluster"]


@pytest.fixture(scope="module")
def operator_env(hub):
    """The hub's authority stands for a public one."""
    return {"SSL_CERT_FILE": str(hub.ca.certificate_path)}


@pytest.mark.parametrize("version", ["2.15.3", "2.15.3-alpine"])
def test_a_leaf_trusts_public_authorities_and_stops_in_lame_duck_mode(node, hub, operator, kube, version):
    files = {"/usr/local/bin/nats-server": programs.nats_server()}
    node.images.from_files("nats:2.15.3-alpine", files, entrypoint=["nats-server"])
    admit(kube, node.ip, f"{P}/cluster")
    connection = identity.manifest("NatsConnection", "hub", servers=[f"tls://{node.ip}:{hub.leaf_port}"])
    kube.apply(connection)
    remotes = [{"connectionRef": {"name": "hub"}}]
    cluster = Cluster(kube).apply(version=version, replicas=1, leafRemotes=remotes, **LEAN)
    cluster.wait("LeafnodesConnected", reason="AllRemotesConnected", timeout=90)

    with socket.create_connection((cluster.address(), 4222), 60) as client, client.makefile() as lines:
        client.sendall(b'CONNECT {"protocol":1,"verbose":false}\r\nPING\r\n')
        assert any(line.startswith("PONG") for line in lines)
        kube.delete("Pod", "nats-0-0", wait=False)
        assert any('"ldm":true' in line for line in lines)


def test_a_leaf_that_loses_its_grant_disconnects_and_keeps_its_memory_stream(
    node, hub, operator, kube, new_namespace
):
    admit(kube, node.ip, f"{P}/cluster")
    home, source = new_namespace(), {"group": P, "kind": KIND, "namespace": kube.namespace}
    to = {"group": "nats.mikluko.io", "kind": "NatsConnection"}
    home.apply(
        identity.manifest("NatsConnection", "hub", servers=[f"tls://{node.ip}:{hub.leaf_port}"]),
        identity.manifest("NatsReferenceGrant", "edge", **{"from": [source], "to": [to]}),
    )
    remotes = [{"connectionRef": {"name": "hub", "namespace": home.namespace}}]
    cluster = Cluster(kube).apply(replicas=1, jetstream={"domain": "edge"}, leafRemotes=remotes, **LEAN)
    cluster.at_rest()
    cluster.wait("LeafnodesConnected", reason="AllRemotesConnected")
    with Client(cluster.url) as client:
        client.add_stream("CACHE", storage="memory")
        pods = cluster.uids()
        home.delete("NatsReferenceGrant", "edge")
        eventually(lambda: json.loads(cluster.page("leafz"))["leafnodes"] == 0, PATIENCE)
        assert (cluster.uids(), client.messages("CACHE")) == (pods, [b"kept"])
