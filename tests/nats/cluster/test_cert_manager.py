"""Servers on pods, with certificates that the real cert-manager issues and renews."""

from datetime import datetime
from types import SimpleNamespace

import pytest

from sutler.credentials import certificates
from tests.nats.cluster.clients import Client, publishing
from tests.nats.cluster.rig import LEAN, PATIENCE, Cluster, P, example
from tests.support import cert_manager, eventually
from tests.support.node import admit

pytestmark = [pytest.mark.node, pytest.mark.scheduled, pytest.mark.timeout(2400)]


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=nats"]


@pytest.fixture(scope="module", autouse=True)
def _cert_manager(plane, module_processes):
    with cert_manager.running(plane, module_processes):
        yield


def test_certificates_are_issued_and_renewed_with_no_restart(node, operator, kube):
    admit(kube, node.ip, f"{P}/cluster")
    cert_manager.create_issuer(kube, "ca")
    cluster, order = Cluster(kube), {"issuerRef": {"name": "ca"}}
    outside = f"nats-headless.{kube.namespace}.svc"  # resolves here, and is not on it by default
    tls = {"certManager": order | {"extraNames": [outside]}}
    objects = example(kube, "with-accounts", tls=tls, routes={"tls": {"certManager": order}}, **LEAN)
    for each in objects:
        if each["kind"] == "NatsConnection":
            each["spec"]["tls"] = {"ca": {"secretKeyRef": {"name": "nats-client-tls", "key": "ca.crt"}}}
    kube.apply(objects)
    kube.wait("NatsStream", "orders", timeout=PATIENCE)
    revision, pods = cluster.at_rest()["config"]["revision"], cluster.uids()

    creds, authority = (
        kube.secret("shop-creds")["user.creds"],
        SimpleNamespace(pem=kube.secret("ca")["tls.crt"]),
    )
    with Client(f"tls://{outside}:4222", creds, authority) as client, publishing(client):
        for listener in ("client", "routes"):
            before = expiry(kube, listener)
            cert_manager.renew(kube, f"nats-{listener}")
            eventually(lambda: expiry(kube, listener) > before)  # noqa: B023
            revision = cluster.reloaded(revision)
        for varz in map(cluster.varz, range(3)):
            assert datetime.fromisoformat(varz["tls_cert_not_after"]) == expiry(kube, "client")
            assert datetime.fromisoformat(varz["cluster"]["tls_cert_not_after"]) == expiry(kube, "routes")
        assert client.nats.stats["reconnects"] == 0
    assert cluster.uids() == pods


def expiry(kube, listener):
    return certificates.inspect(kube.secret_bytes(f"nats-{listener}-tls")["tls.crt"]).not_after
