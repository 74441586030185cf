"""Edits that would leave a Barbican's secrets behind, against the real API server and real Vaults."""

import json
import re
import socket

import pytest

from sutler.barbican.server.upgrades import INSTALLED_RELEASE
from tests.barbican.rig import objects, operators
from tests.barbican.rig.site import STORE
from tests.support import eventually


@pytest.fixture
def closed_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield unused.getsockname()[1]


def held(site, reason="StoreMoveHeld", message="", condition="SecretStoresReady"):
    """The token that accepts it."""
    site.wait(condition, "False", reason=reason, message=message)
    text = site.kube.condition("Barbican", "keys", condition)["message"]
    return re.search(r"accept-data-loss: (\w+)", text)[1]


def on_mount(site, mount):
    """Replaces the store with one on another mount of the same server."""
    vault = site.vault
    if f"{mount}/" not in vault.call("GET", "sys/mounts"):
        vault.mount(mount)
        vault.role(mount, mount)
    site.kube.delete(STORE, "vault")
    site.kube.put_secret("approle", vault.credentials(mount))
    site.kube.apply(site.brownfield_store(openBao={"kvMountpoint": mount}))


def test_a_move_to_another_server_waits_until_the_secrets_are_copied(site, kube, vault, other_vault):
    own = kube.namespace
    site.install()
    template = site.template
    for key in ("kept", "deleted"):
        vault.put(own, key)
    vault.call("DELETE", f"{own}/data/deleted")
    other_vault.mount(own)
    other_vault.role(own, own)
    kube.put_secret("other", other_vault.credentials(own))
    server = {"url": other_vault.url, "credentialsSecretRef": {"name": "other"}}
    kube.patch(STORE, "vault", {"spec": {"openBao": {"server": server}}})
    held(site, message="has secrets that are not there")
    site.wait_store("Ready", "False", message="StoreMoveHeld")
    assert site.template == template
    assert vault.accepts(kube.secret("approle") | kube.secret("keys-store-secret-id"))

    other_vault.put(own, "kept")
    site.reconcile()
    site.move()
    site.wait_store()
    assert f"vault_url = {other_vault.url}" in site.config["barbican.conf"]


def test_a_new_name_for_the_same_server_goes_ahead_once_both_can_be_listed(site, kube, vault):
    own = kube.namespace
    site.install()
    vault.put(own, "kept")
    vault.policy(own, {f"{own}/data/*": ["create", "read", "update", "delete", "list"]})
    vault.answer_as("renamed.example.com")
    kube.patch(STORE, "vault", {"spec": {"openBao": {"server": {"url": "https://renamed.example.com"}}}})
    held(site, message="cannot tell")
    vault.role(own, own)
    site.reconcile()
    site.move()
    assert "vault_url = https://renamed.example.com" in site.config["barbican.conf"]


@pytest.mark.parametrize("old_answers", [True, False])
def test_a_move_to_a_snapshot_is_held_while_the_original_has_more(
    site, kube, vault, other_vault, closed_port, old_answers
):
    """The record is given the other server's engine ID, as a snapshot would have it."""
    own = kube.namespace
    site.install()
    vault.put(own, "newer")
    other_vault.mount(own)
    other_vault.role(own, own)
    kube.put_secret("other", other_vault.credentials(own))
    kube.delete(STORE, "vault")
    site.wait("SecretStoresReady", "False", reason="NoDefaultSecretStore")
    record = json.loads(kube.secret("keys-record")["record"])
    record["store"]["mountId"] = other_vault.call("GET", "sys/mounts")[f"{own}/"]["uuid"]
    if not old_answers:
        record["store"]["url"] = f"https://127.0.0.1:{closed_port}"
    kube.patch("Secret", "keys-record", {"stringData": {"record": json.dumps(record)}})
    server = {"url": other_vault.url, "credentialsSecretRef": {"name": "other"}}
    kube.apply(site.brownfield_store(openBao={"server": server}))
    if old_answers:
        held(site, message="has secrets that are not there")
    else:
        site.move()
        assert f"vault_url = {other_vault.url}" in site.config["barbican.conf"]


@pytest.mark.parametrize("spec", [{}, {"autoscaling": {"maxReplicas": 5, "targetCPUUtilization": 80}}])
def test_a_secret_stored_while_the_pods_stop_holds_the_move(site, kube, vault, spec):
    own = kube.namespace
    site.install(**spec)
    template = site.template
    on_mount(site, f"{own}-second")
    site.finish_sync()
    vault.put(own, "late")
    site.stop_pods()
    held(site, message="has secrets that are not there")
    assert (site.template, site.replicas) == (template, 3)

    site.roll_out()
    vault.put(f"{own}-second", "late")
    site.reconcile()
    site.stop_pods()
    eventually(lambda: site.replicas == 3)
    assert f"kv_mountpoint = {own}-second" in site.config["barbican.conf"]


def test_the_pods_do_not_stop_for_a_deployment_that_would_be_refused(site, kube):
    site.install()
    template, record = site.template, kube.secret("keys-record")
    stuck = {"strategy": {"rollingUpdate": {"maxSurge": 0, "maxUnavailable": 0}}}
    site.edit(database={"database": "other"}, deployment=stuck)
    site.finish_sync()
    site.wait("DeploymentReady", "False", message="maxUnavailable")
    assert (site.template, site.replicas, kube.secret("keys-record")) == (template, 3, record)


def test_the_pods_come_back_with_the_next_store_while_a_database_move_is_held(site, kube, vault, instance):
    site.install(objects.store())
    vault.put("barbican", "kept")
    site.edit(database={"database": "mistyped"})
    held(site, "DatabaseMoveHeld", "has secrets", "DatabaseReady")
    site.delete_managed_store()
    kube.apply(objects.store())
    eventually(lambda: site.replicas == 3)
    assert kube.secret("keys-store-secret-id") == {"secret-id": kube.secret("vault-approle")["secret-id"]}
    held(site, "DatabaseMoveHeld", "has secrets", "DatabaseReady")
    assert "/barbican?" in kube.secret("keys-db-connection")["connection"]


def test_pods_that_have_no_record_are_held_too(site, kube, vault):
    site.install()
    vault.put(kube.namespace, "kept")
    kube.delete(STORE, "vault")
    site.edit(database={"database": "mistyped"})
    site.wait("DatabaseReady", "False", reason="DatabaseMoveHeld")
    kube.patch("Secret", "keys-record", {"data": None})
    site.reconcile()
    held(site, "DatabaseMoveHeld", "has secrets, and db.test:3306/barbican", "DatabaseReady")
    kube.apply(site.brownfield_store())
    on_mount(site, f"{kube.namespace}-second")
    held(site, message="has secrets that are not there")


def test_the_owner_s_word_counts_for_one_move(site, kube, vault):
    first, second = kube.namespace, f"{kube.namespace}-second"
    site.install()
    vault.put(first, "kept")
    on_mount(site, second)
    site.annotate("Barbican", "keys", accept_data_loss=held(site))
    site.move()
    assert f"kv_mountpoint = {second}" in site.config["barbican.conf"]

    on_mount(site, first)  # the second is empty
    site.move()
    on_mount(site, second)
    held(site)


def test_a_replaced_engine_is_a_loss_until_it_is_accepted(site, kube, vault):
    site.install()
    vault.call("DELETE", f"sys/mounts/{kube.namespace}")
    vault.mount(kube.namespace)
    site.reconcile(STORE, "vault")
    token = held(site, "DataLost")
    site.wait_store("Ready", "False", message="DataLost")
    kube.put_secret("approle", login := vault.credentials(kube.namespace))
    eventually(lambda: kube.secret("keys-store-secret-id") == {"secret-id": login["secret-id"]})
    site.annotate("Barbican", "keys", accept_data_loss=token)
    site.wait("SecretStoresReady")
    site.roll_out()
    site.wait()
    site.wait_store()


def test_a_move_to_another_database_is_held(site, kube, vault):
    site.install()
    template, job = site.template, kube.get("Job", "keys-db-sync")
    vault.put(kube.namespace, "kept")
    site.edit(database={"database": "mistyped"})
    token = held(site, "DatabaseMoveHeld", "db.test:3306/barbican", "DatabaseReady")
    assert (site.template, kube.get("Job", "keys-db-sync")) == (template, job)
    assert "/barbican?" in kube.secret("keys-db-connection")["connection"]
    site.annotate("Barbican", "keys", accept_data_loss=token)
    site.move()
    assert "/mistyped?" in kube.secret("keys-db-connection")["connection"]


def test_a_barbican_that_is_applied_again_knows_its_release_and_its_store(site, kube, vault):
    site.install(**objects.release("2026.1"))
    kube.delete("Barbican", "keys")
    eventually(
        lambda: (
            [s["metadata"]["name"] for s in kube.list("Secret", "app.kubernetes.io/instance=keys")]
            == ["keys-record"]
        )
    )
    for kind, name in (("Job", "keys-db-sync"), ("Deployment", "keys")):
        kube.wait_gone(kind, name)
    login = kube.secret("approle")
    on_mount(site, f"{kube.namespace}-second")
    kube.apply(objects.barbican())
    site.wait("DatabaseReady", "False", reason="DowngradeNotSupported")
    held(site, message="no login left")

    kube.delete(STORE, "vault")
    kube.put_secret("approle", login)
    site.install(**objects.release("2026.1"))


def test_a_barbican_that_is_applied_again_with_another_database_is_held(site, kube, vault):
    site.install()
    vault.put(kube.namespace, "kept")
    kube.kubectl("delete", "barbican", "keys", "--cascade=foreground")
    for kind, name in (("Job", "keys-db-sync"), ("Deployment", "keys")):
        kube.wait_gone(kind, name)
    kube.apply(objects.barbican(database={"database": "mistyped"}))
    held(site, "DatabaseMoveHeld", "has secrets, and db.test:3306/barbican", "DatabaseReady")
    assert not kube.list("Job")


def test_a_deleted_managed_store_is_compared_with_its_replacement(site, kube, vault, instance):
    site.install(objects.store())
    login = kube.secret("vault-approle")
    for key in ("kept", "deleted"):
        vault.put("barbican", key)
    vault.call("DELETE", "barbican/data/deleted")
    kube.apply(site.brownfield_store("next"))
    site.wait("SecretStoresReady", "False", reason="MultipleOpenBaoStores")
    site.delete_managed_store()
    assert not vault.accepts(login)
    site.reconcile()
    held(site, message="has secrets that are not there")
    assert site.replicas == 0

    vault.put(kube.namespace, "kept")
    site.reconcile()
    site.settle()
    assert f"kv_mountpoint = {kube.namespace}" in site.config["barbican.conf"]


def test_a_corrected_annotation_counts_and_an_old_one_from_git_does_not(site, kube):
    kube.apply(objects.barbican(annotations={INSTALLED_RELEASE: "2025,2"}), site.brownfield_store())
    site.wait("DatabaseReady", "False", reason="VersionParseError")
    site.annotate("Barbican", "keys", installed_release="2052.2")
    site.wait("DatabaseReady", "False", reason="DowngradeNotSupported")
    site.annotate("Barbican", "keys", installed_release="2025.2")
    site.settle()

    site.edit(**objects.release("2026.1"))
    site.settle()
    site.annotate("Barbican", "keys", installed_release="2025.2")
    site.edit(**objects.release("2025.2"))
    kube.delete("Job", "keys-db-sync")
    site.reconcile()
    barbican = site.wait("DatabaseReady", "False", reason="DowngradeNotSupported")
    assert barbican["metadata"]["annotations"][INSTALLED_RELEASE] == "2025.2"


def test_a_managed_store_that_moves_leaves_no_secret_id_behind(
    site, kube, plane, vault, other_vault, instance, services
):
    site.install(objects.store())
    old = kube.secret("vault-approle")
    vault.put("barbican", "kept")
    operators.OpenBaoOperator(plane, other_vault, "other").provide(kube)
    operators.allow_tokens(kube, instance="other")
    services.route("other", other_vault)
    kube.patch(STORE, "vault", {"spec": {"openBao": {"instanceRef": {"name": "other"}}}})
    token = held(site, message="has secrets")
    site.outlast_overlap()
    site.reconcile(STORE, "vault")
    assert vault.accepts(old)

    site.annotate("Barbican", "keys", accept_data_loss=token)
    site.move()
    eventually(lambda: len(operators.records(kube)) == 1)
    assert not vault.accepts(old)
    assert other_vault.accepts(kube.secret("vault-approle"))
