"""The admission webhooks, called by the real API server."""

import base64
import json
import os
import ssl
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from sutler.barbican.admission import WEBHOOKS
from sutler.credentials import webhook
from sutler.credentials.certificates import KeyPair, check_pair, issue
from sutler.runtime.webhook import REGISTRATION, REGISTRATIONS, registration
from sutler.sandbox import programs
from sutler.sandbox.client import ApiError
from sutler.sandbox.operator import NAMESPACE, Operator
from sutler.sandbox.parts.webhook import is_trusted
from sutler.sandbox.processes import free_port
from tests.barbican.rig.objects import barbican, store
from tests.barbican.rig.site import STORE
from tests.support import eventually

PORTS = (free_port(), free_port())


def flags(port):
    return ["--controllers", "barbican", "--leader-elect", f"--webhook-address=127.0.0.1:{port}"]


def register(kube, port):
    kube.apply(registration(WEBHOOKS, url=f"https://127.0.0.1:{port}"))


def warnings(kube, manifest):
    argv = [programs.path("kubectl"), "apply", "--server-side", "-n", kube.namespace, "-f", "-"]
    env = os.environ | kube.environment()
    return subprocess.run(
        argv, input=json.dumps(manifest), env=env, capture_output=True, text=True, check=True
    ).stderr


def refuses(kube):
    try:
        kube.create(barbican("probe", deployment={"priorityClassName": "absent"}), dry_run=True)
    except ApiError as error:
        if "there is no PriorityClass absent" not in str(error):
            raise
        return True
    return False


def wait_for_refusal(kube):
    """The API server takes up a changed registration in its own time."""
    eventually(lambda: refuses(kube))


@pytest.fixture(scope="module")
def operator_args():
    return flags(PORTS[0])


@pytest.fixture(scope="module")
def operator_env():
    return {}


@pytest.fixture(scope="module", autouse=True)
def _leave_the_plane_as_it_was(plane):
    yield
    plane.kube.delete(REGISTRATIONS.kind, REGISTRATION)
    plane.kube.delete("Secret", webhook.SECRET, NAMESPACE)
    for lease in plane.kube.list("Lease", namespace=NAMESPACE):
        plane.kube.delete("Lease", lease["metadata"]["name"], NAMESPACE)


@pytest.fixture
def guarded(kube, operator):
    """A namespace whose Barbican `keys` has the store `vault`."""
    register(kube, PORTS[0])
    eventually(lambda: is_trusted(kube) and kube.apply(store()))
    wait_for_refusal(kube)
    return kube


def test_a_second_store_is_admitted_with_a_warning_until_the_first_is_leaving(guarded, new_namespace):
    assert "already has the OpenBao store vault" in warnings(guarded, store("second"))
    guarded.delete(STORE, "second")
    assert "Warning" not in warnings(guarded, store("other", barbican="another"))
    assert "Warning" not in warnings(new_namespace(), store("second"))
    guarded.patch(STORE, "vault", {"metadata": {"finalizers": ["example.com/slow"]}})
    guarded.delete(STORE, "vault", wait=False)
    assert "Warning" not in warnings(guarded, store("second"))


def test_a_barbican_needs_its_priority_class_and_hears_of_purges(guarded):
    with pytest.raises(ApiError, match="there is no PriorityClass absent"):
        guarded.apply(barbican(deployment={"priorityClassName": "absent"}))
    assert "will be purged from this database" in warnings(guarded, barbican())
    assert "Warning" not in warnings(guarded, barbican(dbClean={"retentionDays": 91}))
    assert "retentionDays is lower" in warnings(guarded, barbican(dbClean={"retentionDays": 7}))


def test_a_misspelt_option_is_admitted_with_a_suggestion_and_a_jobs_class_must_exist(guarded):
    misspelt = barbican(extraConfig={"quotas": {"quota_secret": "1"}})
    assert "did you mean [quotas] quota_secrets?" in warnings(guarded, misspelt)
    assert "Warning" not in warnings(guarded, misspelt)
    with pytest.raises(ApiError, match=r"jobs\.priorityClassName: there is no PriorityClass absent"):
        guarded.apply(barbican(jobs={"priorityClassName": "absent"}))


def test_a_replica_that_does_not_lead_serves_it(guarded, plane, processes):
    standby = Operator(plane, processes, flags(PORTS[1]), name="operator-standby")
    standby.start()
    register(guarded, PORTS[1])
    eventually(lambda: is_trusted(guarded))
    wait_for_refusal(guarded)
    standby.stop()
    eventually(lambda: not refuses(guarded))

    # With the webhook down, everything is admitted.
    guarded.apply(barbican(), store(isDefault=False), store("second"))
    guarded.put_secret("any", {})
    guarded.delete(STORE, "vault")


def test_a_certificate_near_its_end_is_renewed_and_served(guarded):
    def served():
        return ssl.get_server_certificate(("127.0.0.1", PORTS[0]), timeout=30)

    current = guarded.secret_bytes(webhook.SECRET, NAMESPACE)
    authority = {key: current[key] for key in ("ca.crt", "ca.key")}
    lifetime = check_pair(KeyPair(current["tls.crt"], current["tls.key"]))
    long_ago = datetime.now(UTC) - (lifetime.not_after - lifetime.not_before) + timedelta(days=1)
    aged = issue(KeyPair(*authority.values()), ["127.0.0.1"], long_ago)
    data = {"tls.crt": aged.certificate, "tls.key": aged.key}
    encoded = {key: base64.b64encode(value).decode() for key, value in data.items()}
    guarded.patch("Secret", webhook.SECRET, {"data": encoded}, NAMESPACE)

    def renewed():
        certificate = guarded.secret_bytes(webhook.SECRET, NAMESPACE)["tls.crt"]
        return certificate not in (aged.certificate, current["tls.crt"]) and certificate.decode() == served()

    eventually(renewed)
    assert authority.items() <= guarded.secret_bytes(webhook.SECRET, NAMESPACE).items()
    wait_for_refusal(guarded)


def test_a_lost_certificate_is_replaced_and_trusted(guarded):
    before = guarded.secret(webhook.SECRET, NAMESPACE)["ca.crt"]
    guarded.delete("Secret", webhook.SECRET, NAMESPACE)
    after = guarded.secret(webhook.SECRET, NAMESPACE)["ca.crt"]
    assert after != before
    bundle = base64.b64encode(after.encode()).decode()

    def registered():
        hooks = guarded.get(REGISTRATIONS.kind, REGISTRATION)["webhooks"]
        return {each["clientConfig"]["caBundle"] for each in hooks} == {bundle}

    eventually(lambda: registered() and is_trusted(guarded))
    wait_for_refusal(guarded)
