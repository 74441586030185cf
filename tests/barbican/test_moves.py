"""Edits that would leave a Barbican's secrets behind, against the real API server and real Vaults."""

import re

from sutler.barbican.server.upgrades import INSTALLED_RELEASE
from tests.barbican.rig import objects, operators
from tests.barbican.rig.site import STORE
from tests.support import eventually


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
    site.settle()
    site.wait_store()
    assert f"vault_url = {other_vault.url}" in site.config["barbican.conf"]


def test_a_new_name_for_the_same_server_is_no_move(site, kube, vault):
    site.install()
    vault.put(kube.namespace, "kept")
    vault.policy(kube.namespace, {f"{kube.namespace}/data/*": ["create", "read", "update", "delete", "list"]})
    vault.answer_as("renamed.example.com")
    kube.patch(STORE, "vault", {"spec": {"openBao": {"server": {"url": "https://renamed.example.com"}}}})
    site.settle()
    assert "vault_url = https://renamed.example.com" in site.config["barbican.conf"]


def test_the_owner_s_word_counts_for_one_move(site, kube, vault):
    first, second = kube.namespace, f"{kube.namespace}-second"
    site.install()
    vault.put(first, "kept")
    on_mount(site, second)
    site.annotate("Barbican", "keys", accept_data_loss=held(site))
    site.settle()
    assert f"kv_mountpoint = {second}" in site.config["barbican.conf"]

    on_mount(site, first)  # the second is empty
    site.settle()
    on_mount(site, second)
    held(site)


def test_a_replaced_engine_is_a_loss_until_it_is_accepted(site, kube, vault):
    site.install()
    vault.call("DELETE", f"sys/mounts/{kube.namespace}")
    vault.mount(kube.namespace)
    site.reconcile(STORE, "vault")
    token = held(site, "DataLost")
    site.wait_store("Ready", "False", message="DataLost")
    site.annotate("Barbican", "keys", accept_data_loss=token)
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
    site.settle()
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
    site.settle()
    eventually(lambda: len(operators.records(kube)) == 1)
    assert not vault.accepts(old)
    assert other_vault.accepts(kube.secret("vault-approle"))
