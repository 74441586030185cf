"""A Barbican on one real control plane, with its objects on another."""

import re
import socket

import pytest
import yaml

from sutler.barbican import labels, watched
from sutler.barbican.targets.cleanup import FINALIZER
from sutler.barbican.targets.clusters import KUBECONFIG_LABEL, TargetSettings
from sutler.runtime.ownership import OWNER
from sutler.sandbox.controlplane import ControlPlane
from tests.barbican.rig import objects, operators
from tests.barbican.rig.site import STORE, Site
from tests.support import EXAMPLES, eventually

pytestmark = pytest.mark.slow

REGISTRY = TargetSettings().clusters_namespace
OWNER_NAME = "openstack.c5c3.io/owner-name"
KINDS = ("Deployment", "Service", "PodDisruptionBudget", "Job", "CronJob", "Secret")


@pytest.fixture(scope="module")
def target(module_processes):
    plane = ControlPlane(module_processes.directory / "target")
    try:
        plane.start()
        operators.install_crds(plane.kube)
        yield plane
    finally:
        plane.stop()


@pytest.fixture
def kubeconfig(target, kube):
    """With no more than the Role of the example."""
    target.kube.ensure_namespace(kube.namespace).apply(EXAMPLES / "barbican/target-role.yaml")
    return target.service_account_kubeconfig(kube.namespace, "sutler").read_text()


@pytest.fixture
def far(target, kube, kubeconfig, vault, operator):
    register(kube, kubeconfig)
    return Site(target.kube.in_namespace(kube.namespace), vault, home=kube)


def register(kube, kubeconfig, namespaces=None):
    """Under the name of the test's namespace."""
    registry = kube.ensure_namespace(REGISTRY)
    registry.put_secret(
        kube.namespace, {"kubeconfig": kubeconfig, "namespaces": namespaces or kube.namespace}
    )
    registry.patch("Secret", kube.namespace, {"metadata": {"labels": {KUBECONFIG_LABEL: "true"}}})


def there(kube):
    return {"targetClusterRef": {"name": kube.namespace}}


def children(kube, kinds=KINDS):
    found = ((kind, each["metadata"]) for kind in kinds for each in kube.list(kind, labels.SELECTOR))
    return {f"{kind}/{metadata['name']}": metadata for kind, metadata in found}


def wait_unavailable(site, message):
    site.wait("SecretsReady", "False", reason="TargetClusterUnavailable", message=message)


def test_the_objects_go_to_the_target_are_repaired_there_and_go_with_the_barbican(far, kube, mariadb, vault):
    operators.declare(far.kube, watched.MARIADBS, "mariadb")
    kinds = (*KINDS, "Database", "User", "Grant")
    with operators.MariaDbOperator(far.kube, mariadb).running():
        far.install(database={"host": None, "clusterRef": {"name": "mariadb"}}, **there(kube))
        far.wait_store()
        assert not children(kube, kinds)
        made = children(far.kube, kinds)
        assert {name.partition("/")[0] for name in made} == set(kinds)
        assert not any("ownerReferences" in each for each in made.values())
        unowned = [name for name, each in made.items() if each["labels"].get(OWNER_NAME) != "keys"]
        assert unowned == ["Secret/keys-record"]
        assert far.kube.secret("keys-store-ca")["ca.crt"] == vault.ca
        assert "'keys-store-ca'" in str(far.template["spec"]["volumes"])

        far.kube.patch("CronJob", "keys-db-clean", {"metadata": {"annotations": None}})  # as CobaltCore's are
        eventually(lambda: OWNER in far.kube.get("CronJob", "keys-db-clean")["metadata"]["annotations"])
        far.kube.delete("Service", "keys", wait=False)
        eventually(lambda: far.kube.get("Service", "keys")["metadata"]["uid"] != made["Service/keys"]["uid"])

        kube.delete("Barbican", "keys")
        eventually(lambda: list(children(far.kube, kinds)) == ["Secret/keys-record"])
    assert far.kube.secret("db")["password"] == "db-password"
    assert "barbican" in mariadb.schemas()


def test_nothing_is_written_without_consent_or_with_a_kubeconfig_that_runs_a_program(
    far, kube, kubeconfig, tmp_path
):
    register(kube, kubeconfig, namespaces=f"other, {kube.namespace}-2")
    kube.apply(objects.barbican(**there(kube)), far.brownfield_store())
    wait_unavailable(far, f"does not list {kube.namespace}")

    config, trace = yaml.safe_load(kubeconfig), tmp_path / "ran"
    config["users"][0]["user"]["exec"] = {"command": "touch", "args": [str(trace)]}
    register(kube, yaml.safe_dump(config))
    wait_unavailable(far, "would run a program")
    assert not trace.exists()
    assert not children(far.kube) and not children(kube)
    kube.delete("Barbican", "keys")


def test_a_silent_target_delays_no_other_barbican_and_holds_only_its_own_deletion(
    far, kube, kubeconfig, new_namespace, vault
):
    far.install(**there(kube))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        config = yaml.safe_load(kubeconfig)
        config["clusters"][0]["cluster"]["server"] = f"https://127.0.0.1:{silent.getsockname()[1]}"
        register(kube, yaml.safe_dump(config))
        Site(new_namespace(), vault).install()
        wait_unavailable(far, f"cluster {kube.namespace}")
        kube.delete("Barbican", "keys", wait=False)
        far.wait("Ready", "False", reason="TargetClusterUnavailable", message="sutler.dev/abandon")
    assert FINALIZER in kube.get("Barbican", "keys")["metadata"]["finalizers"]

    register(kube, kubeconfig)
    kube.wait_gone("Barbican", "keys")
    assert list(children(far.kube)) == ["Secret/keys-record"]


def test_a_target_that_stops_is_reported_and_can_be_abandoned(far, kube, kubeconfig, target):
    far.install(**there(kube))
    target.stop_api_server()
    try:
        eventually(lambda: far.reconcile() or "TargetClusterUnavailable" in str(far.status))
        far.annotate("Barbican", "keys", abandon="true")
        kube.delete("Barbican", "keys")
    finally:
        target.start_api_server()
    left = eventually(lambda: children(far.kube))["Deployment/keys"]

    # Applied again, it takes its objects back. Its deletion waits for a consent that was withdrawn.
    kube.apply(objects.barbican(**there(kube)))
    far.wait("DeploymentReady", "False", message="up-to-date")  # a new annotation is a new generation
    far.roll_out()
    far.wait()
    assert children(far.kube)["Deployment/keys"]["uid"] == left["uid"]
    register(kube, kubeconfig, namespaces="other")
    wait_unavailable(far, "does not list")
    kube.delete("Barbican", "keys", wait=False)
    far.wait("Ready", "False", reason="TargetClusterUnavailable", message="sutler.dev/abandon")
    assert "Deployment/keys" in children(far.kube)
    register(kube, kubeconfig)
    kube.wait_gone("Barbican", "keys")
    assert list(children(far.kube)) == ["Secret/keys-record"]


def test_a_kubeconfig_that_leads_to_another_cluster_is_held(far, kube, kubeconfig, plane, vault):
    """The Barbican's own cluster plays the other one."""
    far.install(**there(kube))
    other = Site(kube, vault)
    register(kube, plane.kubeconfig.read_text())
    held = far.wait("SecretsReady", "False", reason="DataLost", message="Point the kubeconfig back")
    assert not children(kube)
    register(kube, kubeconfig)
    far.wait()

    register(kube, plane.kubeconfig.read_text())
    far.annotate("Barbican", "keys", accept_data_loss=re.search(r"accept-data-loss: (\w+)", str(held))[1])
    other.settle()
    kube.delete("Barbican", "keys")


def test_a_managed_store_says_that_it_cannot_serve_another_cluster(far, kube):
    kube.apply(objects.barbican(**there(kube)), objects.store())
    far.wait_store("CredentialsReady", "False", reason="TargetClusterUnavailable", message="openBao.server")
    far.wait("SecretStoresReady", "False", message="openBao.server")
    kube.delete("Barbican", "keys")
    kube.delete(STORE, "vault")
