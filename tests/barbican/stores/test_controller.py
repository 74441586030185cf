"""BarbicanSecretStores, against the real API server and a real Vault."""

import base64
import json

from sutler.barbican import labels, watched
from sutler.barbican.stores.plan import MINTED_AT, TTL_SECONDS
from sutler.sandbox.client import ApiError
from sutler.sandbox.operator import NAMESPACE
from sutler.sandbox.pki import Authority
from tests.barbican.rig import objects, operators
from tests.barbican.rig.site import STORE
from tests.barbican.rig.vault import VaultServer, intermediate_of
from tests.support import eventually
from tests.support.commands import sutler

SECRET = "vault-approle"


def refused(site, reason, message="", condition="CredentialsReady"):
    site.reconcile(STORE, "vault")
    site.wait_store(condition, "False", reason=reason, message=message)


def successor(site, old):
    return eventually(lambda: (new := site.kube.secret(SECRET)) != old and new)


def stamp(site, **annotations):
    site.kube.patch("Secret", SECRET, {"metadata": {"annotations": annotations}})


def credential(site):
    return site.kube.get(STORE, "vault")["status"]["credential"]


def pods_get(site, login):
    eventually(lambda: site.kube.secret("keys-store-secret-id") == {"secret-id": login["secret-id"]})
    site.reconcile()


def test_each_fault_of_a_brownfield_store_is_named_and_nothing_deploys(site, kube, vault):
    own = kube.namespace
    kube.apply(objects.store(url=vault.url, openBao={"kvMountpoint": own}))
    refused(site, "WaitingForParent")
    kube.apply(objects.barbican())
    refused(site, "WaitingForCredentials", "Secret approle does not exist")

    vault.role(own, own, ["read", "list"])
    login = vault.credentials(own)
    kube.put_secret("approle", login | {"secret-id": "not-the-secret-id"})
    refused(site, "InvalidCredentials")
    kube.put_secret("approle", {key: f"\ufeff{value}\r\n" for key, value in login.items()})
    refused(site, "InsufficientCapabilities", "lacks create, delete, update")
    vault.role(own, own)
    refused(site, "KVMountNotFound")
    vault.mount(own, version=1)
    refused(site, "KVMountNotFound")
    site.wait("SecretStoresReady", "False", reason="WaitingForSecretStores", message="KVMountNotFound")
    assert not kube.list("Job") and not kube.list("Deployment")

    vault.call("DELETE", f"sys/mounts/{own}")
    vault.mount(own)
    site.reconcile(STORE, "vault")
    site.wait_store("ConfigProjected", "False", reason="WaitingForProjection")
    site.settle()
    site.wait_store(reason="AllReady")
    assert kube.secret("keys-store-secret-id") == {"secret-id": login["secret-id"]}
    assert "logged in" in sutler("check", f"{STORE}/vault", "-n", own, env=kube.environment()).stdout

    kube.patch(STORE, "vault", {"spec": {"openBao": {"server": {"caBundleSecretRef": None}}}})
    refused(site, "OpenBaoUnreachable", "certificate")


def test_a_store_that_breaks_ends_ready_and_only_a_working_login_reaches_the_pods(site, kube, vault):
    site.install()
    template, login = site.template, kube.secret("approle")
    kube.put_secret("approle", login | {"secret-id": "not-the-secret-id"})
    site.wait("Ready", "False", reason="NotAllReady", message="InvalidCredentials")
    site.wait("BarbicanAPIReady")
    assert site.template == template
    assert kube.secret("keys-store-secret-id") == {"secret-id": login["secret-id"]}
    eventually(lambda: "BarbicanSecretStoreSkipped" in site.reasons())

    kube.put_secret("approle", login := vault.credentials(kube.namespace))
    pods_get(site, login)
    assert site.digest(labels.STORE_HASH) != template["metadata"]["annotations"][labels.STORE_HASH]
    site.roll_out()
    site.wait()

    site.annotate(STORE, "vault", rotate="1")
    eventually(lambda: "InvalidAnnotation" in site.reasons(STORE, "vault"))
    assert kube.secret("approle") == login
    assert vault.accepts(login)


def test_a_store_is_replaced_without_editing_the_barbican(site, kube):
    site.install()
    template, generation = site.template, site.status["observedGeneration"]
    kube.apply(site.brownfield_store("second"))  # no webhook is registered here
    site.wait("SecretStoresReady", "False", reason="MultipleOpenBaoStores", message="second, vault")
    site.edit(region="north")
    site.wait("DatabaseReady", "False", reason="WaitingForSecretStores")
    assert site.template == template

    kube.delete(STORE, "second")
    kube.delete(STORE, "vault")
    site.wait("SecretStoresReady", "False", reason="NoDefaultSecretStore", message="no store")
    eventually(lambda: "SecretStoreDetached" in site.reasons())
    kube.apply(site.brownfield_store("third", isDefault=False, extraOptions={"timeout": "5"}))
    site.wait("SecretStoresReady", "False", reason="NoDefaultSecretStore", message="isDefault")
    assert site.template == template
    assert kube.find("Secret", "approle")

    kube.patch(STORE, "third", {"spec": {"isDefault": True}})
    status = site.settle()["status"]
    site.wait_store(name="third")
    assert (status["observedGeneration"], status["projectedSecretStores"]) == (generation + 1, ["third"])
    assert "[secretstore:third]" in site.config["barbican.conf"]
    assert "timeout = 5" in site.config["barbican.conf"]


def test_a_managed_store_names_what_it_waits_for_and_then_mints(site, kube, vault, bao_operator):
    def waits(reason, message=""):
        refused(site, reason, message, "ProvisioningReady")

    bao_operator.initialise(may_mint=False)
    kube.apply(objects.barbican(), objects.store())
    waits("InstanceNotFound")
    site.wait("SecretStoresReady", "False", message="OpenBaoCluster bao does not exist")
    operators.declare(kube, watched.OPENBAO_CLUSTERS, "bao", "Available", "False")
    waits("WaitingForInstance", "so says the stand-in")
    operators.declare(kube, watched.OPENBAO_CLUSTERS, "bao", "Available")
    waits("WaitingForInstanceTLS")
    bao_operator.provide(kube)
    waits("ProvisioningDenied", "barbican.openBaoInstances")
    operators.allow_tokens(kube)
    waits("ProvisioningDenied", "role/barbican/secret-id")
    vault.call("DELETE", "auth/approle/role/barbican")
    waits("InstanceNotProvisioned")
    assert not kube.find("Secret", SECRET)

    tokens = vault.tokens()  # among them the one that Sutler keeps, for destroying secret IDs
    bao_operator.initialise()
    site.reconcile(STORE, "vault")
    site.settle()
    store = site.wait_store()
    eventually(lambda: vault.tokens() <= tokens)
    metadata = kube.get("Secret", SECRET)["metadata"]
    assert metadata["ownerReferences"][0]["uid"] == store["metadata"]["uid"]
    assert metadata["annotations"][TTL_SECONDS] == str(720 * 3600)
    assert vault.accepts(kube.secret(SECRET))
    assert len(vault.secret_ids("barbican")) == 1
    assert f"vault_url = https://bao.{kube.namespace}.svc:8200" in site.config["barbican.conf"]


def test_a_superseded_secret_id_is_destroyed_once_no_pod_uses_it(site, kube, vault, instance, operator):
    site.install(objects.store())
    old = kube.secret(SECRET)
    site.annotate(STORE, "vault", rotate="first")
    new = successor(site, old)
    pods_get(site, new)
    site.start_pod(kube.get("Deployment", "keys"), {"phase": "Running"})
    site.outlast_overlap()
    operator.restart()
    site.reconcile(STORE, "vault")
    assert vault.accepts(old)
    assert credential(site)["rotatedFor"] == "first"

    site.roll_out()
    eventually(lambda: not credential(site).get("previous"))
    assert not vault.accepts(old)
    assert vault.accepts(new)
    assert kube.secret(SECRET) == new
    eventually(lambda: {"Issued", "Rotated", "Revoked"} <= site.reasons(STORE, "vault"))

    sutler("rotate", f"{STORE}/vault", "-n", kube.namespace, "--revoke-now", env=kube.environment())
    assert not vault.accepts(new)
    assert vault.accepts(kube.secret(SECRET))


def test_a_secret_id_is_minted_again_before_it_expires(site, kube, vault, instance, operator):
    kube.apply(objects.barbican(), objects.store())
    site.wait_store("CredentialsReady")
    first, due = kube.secret(SECRET), site.now(seconds=2)
    stamp(site, **{MINTED_AT: site.now(hours=-480, seconds=2)})
    assert vault.accepts(successor(site, first))
    assert kube.get("Secret", SECRET)["metadata"]["annotations"][MINTED_AT] >= due
    eventually(lambda: credential(site)["expiresAt"] > credential(site)["nextRotation"] > site.now(days=19))
    assert 'barbican_operator_secretstore_remints_total{trigger="proactive"}' in operator.metrics()


def test_a_lost_or_refused_secret_id_is_minted_again(site, kube, vault, instance, operator):
    kube.apply(objects.barbican(), objects.store())
    site.wait_store("CredentialsReady")
    first = kube.secret(SECRET)
    kube.delete("Secret", SECRET)
    second = successor(site, first)
    eventually(lambda: "Revoked" in site.reasons(STORE, "vault"))
    assert not vault.accepts(first)

    stamp(site, **{MINTED_AT: None})
    third = successor(site, second)
    vault.call("POST", "auth/approle/role/barbican/secret-id/destroy", secret_id=third["secret-id"])
    refused(site, "InvalidCredentials")
    assert kube.secret(SECRET) == third, "a fresh one is not to blame"
    stamp(site, **{MINTED_AT: site.now(minutes=-11)})
    assert vault.accepts(successor(site, third))
    site.wait_store("CredentialsReady")
    assert 'barbican_operator_secretstore_remints_total{trigger="reactive"}' in operator.metrics()


def test_a_schedule_rotates_and_an_overlap_keeps_the_old_secret_id(site, kube, vault, instance):
    annotations = {"sutler.dev/rotate-every": "5s", "sutler.dev/overlap": "1h"}
    kube.apply(objects.barbican(), objects.store(annotations=annotations))
    old = kube.secret(SECRET)
    successor(site, old)
    site.annotate(STORE, "vault", rotate_every=None)
    site.reconcile(STORE, "vault")
    assert credential(site)["previous"][0]["until"] > site.now(minutes=50)
    assert vault.accepts(old)


def test_a_refused_destruction_is_reported_and_stops_no_pod(site, kube, vault, instance):
    instance.initialise(may_destroy=False)
    site.install(objects.store())
    old = kube.secret(SECRET)
    site.annotate(STORE, "vault", rotate="1")
    pods_get(site, successor(site, old))
    site.roll_out()
    site.wait_store("ProvisioningReady", "False", reason="ProvisioningDenied", message="accessor/destroy")
    site.wait()

    instance.initialise()
    site.reconcile(STORE, "vault")
    site.wait_store()
    assert not vault.accepts(old)


def test_a_new_secret_id_reaches_pods_that_are_held_on_their_release(site, kube, instance):
    site.install(objects.store())
    before = site.template
    site.edit(**objects.release("2025.1"))
    site.wait("DatabaseReady", "False", reason="DowngradeNotSupported")
    old = kube.secret(SECRET)
    site.annotate(STORE, "vault", rotate="1")
    pods_get(site, successor(site, old))
    assert site.template["spec"] == before["spec"]
    assert site.digest(labels.STORE_HASH) != before["metadata"]["annotations"][labels.STORE_HASH]


def test_revoke_now_destroys_the_secret_id_though_none_can_be_minted(site, kube, vault, instance):
    kube.apply(objects.barbican(), objects.store())
    site.wait_store("CredentialsReady")
    leaked = kube.secret(SECRET)
    kube.delete("ServiceAccount", "bao-provisioner")
    kube.patch("Secret", SECRET, {"immutable": True})
    site.annotate(STORE, "vault", rotate="leak", revoke_now="leak")
    site.wait_store("ProvisioningReady", "False", message="bao-provisioner does not exist")
    assert not vault.accepts(leaked)

    site.annotate(STORE, "vault", rotate=None, revoke_now=None)
    instance.provide(kube)
    site.reconcile(STORE, "vault")
    assert vault.accepts(successor(site, leaked))


def test_deleting_the_secret_ends_an_overlap_whatever_the_pods_use(site, kube, vault, instance):
    site.install(objects.store())
    first = kube.secret(SECRET)
    site.annotate(STORE, "vault", rotate="1")
    pods_get(site, successor(site, first))
    assert vault.accepts(first)
    kube.delete("Secret", SECRET)
    eventually(lambda: "Revoked" in site.reasons(STORE, "vault"))
    assert not vault.accepts(first)


def test_deleting_a_store_destroys_its_secret_ids_and_its_login(site, kube, vault, instance):
    tokens = vault.tokens()
    site.install(objects.store())
    first = kube.secret(SECRET)
    site.annotate(STORE, "vault", rotate="1")
    pods_get(site, second := successor(site, first))
    kube.delete("ServiceAccount", "bao-provisioner")  # pruned before the store
    site.delete_managed_store()
    assert vault.tokens() <= tokens
    assert not vault.accepts(first) and not vault.accepts(second)
    assert not operators.records(kube)

    instance.provide(kube)
    kube.apply(objects.store())
    pods_get(site, successor(site, second))
    site.roll_out()
    site.wait()


def kept_token(kube):
    [record] = operators.records(kube)
    return json.loads(base64.b64decode(record["data"]["record"]))["token"]


def test_a_store_without_its_barbican_replaces_a_revoked_login_and_ends_old_ids(site, kube, vault, instance):
    site.install(objects.store())
    first = kube.secret(SECRET)
    site.annotate(STORE, "vault", rotate="1")
    pods_get(site, second := successor(site, first))
    kube.delete("Barbican", "keys")
    site.wait_store("CredentialsReady", "False", reason="WaitingForParent")
    eventually(lambda: not credential(site).get("previous"))
    assert not vault.accepts(first)

    vault.call("POST", "auth/token/revoke", token=(revoked := kept_token(kube)))
    site.reconcile(STORE, "vault")
    assert kept_token(kube) != revoked
    kube.delete("ServiceAccount", "bao-provisioner")
    kube.kubectl("delete", STORE, "vault", "--cascade=foreground")
    assert not vault.accepts(second)


def test_a_login_that_cannot_be_recorded_is_ended(site, kube, vault, instance):
    def is_full():
        try:
            home.create({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "probe"}}, dry_run=True)
        except ApiError as error:
            return "exceeded quota" in str(error)

    tokens, home = vault.tokens(), kube.in_namespace(NAMESPACE)
    spec = {"hard": {"secrets": "0"}}
    home.apply({"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "full"}, "spec": spec})
    try:
        home.patch(
            "ResourceQuota", "full", {"status": spec | {"used": {"secrets": "0"}}}, subresource="status"
        )
        eventually(is_full)
        kube.apply(objects.barbican(), objects.store())
        site.wait_store("ProvisioningReady", "False", message="quota")
        eventually(lambda: vault.tokens() <= tokens)
    finally:
        home.delete("ResourceQuota", "full")


def test_a_store_goes_when_its_instance_has_and_its_secret_ids_follow(site, kube, vault, instance):
    kube.apply(objects.barbican(), objects.store())
    site.wait_store("CredentialsReady")
    login = kube.secret(SECRET)
    instance.initialise(may_destroy=False)
    kube.delete(STORE, "vault", wait=False)
    site.wait_store("Ready", "False", reason="ProvisioningDenied")
    kube.delete("OpenBaoCluster", "bao")
    kube.wait_gone(STORE, "vault")
    eventually(lambda: "NotRevoked" in site.reasons(STORE, "vault"))

    instance.initialise()
    eventually(lambda: not operators.records(kube))
    assert not vault.accepts(login)


def test_a_restore_that_brings_the_record_first_keeps_the_secret_id(site, kube, vault, instance, operator):
    def restore(saved):
        kept = ("name", "namespace", "labels", "annotations")
        metadata = {field: value for field, value in saved["metadata"].items() if field in kept}
        kube.create(
            {field: value for field, value in saved.items() if field != "status"} | {"metadata": metadata}
        )

    def install(name):
        kube.apply(objects.barbican(name), objects.store(name, barbican=name))
        site.wait_store("CredentialsReady", name=name)
        return kube.secret(f"{name}-approle")

    login = install("vault")
    [record] = operators.records(kube)
    secret, store = kube.get("Secret", SECRET), kube.get(STORE, "vault")
    not_restored = install("other")
    operator.stop()
    for name in ("vault", "other"):
        kube.patch(STORE, name, {"metadata": {"finalizers": None}})
        kube.delete(STORE, name)
    kube.wait_gone("Secret", SECRET)
    kube.delete("Secret", record["metadata"]["name"], NAMESPACE)
    restore({"apiVersion": "v1", "kind": "Secret"} | record)
    restore(secret)
    operator.restart()
    eventually(lambda: len(operators.records(kube)) == 1)
    assert (vault.accepts(login), vault.accepts(not_restored)) == (True, False)

    restore(store)
    site.wait_store("CredentialsReady")
    assert kube.secret(SECRET) == login
    kube.delete(STORE, "vault")
    assert not vault.accepts(login)


def test_a_bundle_without_its_root_is_not_ready(site, kube, processes):
    root = Authority.create(processes.directory / "pki", "root")
    intermediate = intermediate_of(root)
    server = VaultServer(processes, intermediate, trusted=root)
    server.mount("barbican")
    server.role("barbican", "barbican")
    kube.put_secret("approle", server.credentials("barbican"))
    kube.put_secret("ca", {"ca.crt": intermediate.certificate})
    kube.apply(objects.barbican(), objects.store(url=server.url))
    site.wait_store("CredentialsReady", "False", reason="RootCAMissing", message="Secret ca")
    kube.put_secret("ca", {"ca.crt": intermediate.certificate + root.certificate})
    site.wait_store("CredentialsReady")


def test_somebody_else_s_secret_is_left_alone(site, kube, instance):
    kube.put_secret(SECRET, {"mine": "kept"})
    kube.apply(objects.barbican(), objects.store())
    site.wait_store("ProvisioningReady", "False", reason="SecretConflict")
    assert kube.secret(SECRET) == {"mine": "kept"}
