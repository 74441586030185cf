"""The Barbican controller, against the real API server. No pod runs: see test_pods.py for that."""

from datetime import UTC, datetime, timedelta

import pytest
import yaml

from sutler.barbican import labels, watched
from sutler.barbican.server import jobs, pods
from sutler.barbican.server.mariadb import DELETE_DATABASE
from tests.barbican.rig import crds, objects, operators
from tests.barbican.rig.objects import release
from tests.support import EXAMPLES, eventually

SQL_KINDS = ("Database", "User", "Grant")
OPTIONAL_KINDS = ("HorizontalPodAutoscaler", "NetworkPolicy", "HTTPRoute")
DENIED = "ERROR: (1045, \"Access denied for user 'barbican'\")"


@pytest.fixture
def optional_crd(plane):
    """Installs a real CRD for the length of the test."""
    installed = []

    def install(resource):
        installed.append(resource)
        crds.install(plane.kube, resource)

    yield install
    for resource in installed:
        plane.kube.delete("CustomResourceDefinition", str(resource))


def reasons(site):
    return {each["type"]: each["reason"] for each in site.status["conditions"]}


def names(kube, kind, selector=labels.SELECTOR):
    return {each["metadata"]["name"] for each in kube.list(kind, selector)}


def image(template):
    return template["spec"]["containers"][0]["image"]


def sync_uid(kube):
    return kube.get("Job", "keys-db-sync")["metadata"]["uid"]


def cleaning_is_paused(kube):
    return kube.get("CronJob", "keys-db-clean")["spec"]["suspend"]


def fail_sync(site, at=None):
    job = site.pending_sync()
    ended = {"terminated": {"exitCode": 1, "message": f"INFO starting\n{DENIED}\n"}}
    container = {"name": "db-sync", "image": "", "imageID": "", "ready": False, "restartCount": 0}
    site.start_pod(job, {"phase": "Failed", "containerStatuses": [container | {"state": ended}]})
    site.end_job(job, succeeded=False, at=at)
    return job["metadata"]["uid"]


def test_a_barbican_waits_for_its_secrets_and_its_schema_and_then_owns_its_objects(site, kube, services):
    kube.patch("Namespace", kube.namespace, {"metadata": {"labels": operators.RESTRICTED}})
    kube.delete("Secret", "db")
    kube.delete("Secret", "keystone")
    kube.apply(objects.barbican(), site.brownfield_store())
    site.wait("SecretsReady", "False", reason="WaitingForDBCredentials")
    kube.put_secret("db", {"username": "barbican\n", "password": "p@s/s%w$rd\r\n"})
    site.wait("SecretsReady", "False", reason="WaitingForServiceUserCredentials")
    kube.put_secret("keystone", {"password": "keystone-password"})
    site.pending_sync()
    assert cleaning_is_paused(kube)
    assert not kube.list("Deployment")

    barbican = site.settle()
    assert reasons(site) == {
        "Ready": "AllReady",
        "SecretsReady": "SecretsAvailable",
        "SecretStoresReady": "AllStoresProjected",
        "DBCleanReady": "DBCleanScheduled",
        "DatabaseReady": "DatabaseSynced",
        "DeploymentReady": "DeploymentReady",
        "HTTPRouteReady": "HTTPRouteNotRequired",
        "BarbicanAPIReady": "APIHealthy",
        "HPAReady": "HPANotRequired",
        "VPAReady": "VPANotRequired",
        "DBIndexReady": "DBIndexInProgress",
        "NetworkPolicyReady": "NetworkPolicyNotRequired",
        "ExtraConfigHealthy": "NoOwnedKeysOverridden",
    }
    assert site.status["endpoint"] == f"http://keys.{kube.namespace}.svc.cluster.local:9311"
    assert kube.secret("keys-db-connection") == {
        "connection": "mysql+pymysql://barbican:p%40s%2Fs%25w%24rd@db.test:3306/barbican?charset=utf8"
    }
    config = pods.config_of(site.template)
    assert kube.get("Secret", config)["immutable"]
    mounts = site.template["spec"]["containers"][0]["volumeMounts"]
    assert {"name": "config", "mountPath": "/etc/barbican", "readOnly": True} in mounts
    owned = [
        *((kind, "keys") for kind in ("Deployment", "Service", "PodDisruptionBudget")),
        *(("Secret", name) for name in (config, "keys-db-connection")),
        *(("Job", "keys-db-sync"), ("CronJob", "keys-db-clean")),
    ]
    before = [kube.get(*each)["metadata"] for each in owned]
    assert {each["ownerReferences"][0]["uid"] for each in before} == {barbican["metadata"]["uid"]}
    assert not any(kube.list(kind) for kind in SQL_KINDS)
    site.reconcile()
    assert [kube.get(*each)["metadata"] for each in owned] == before, "an idle pass writes nothing"

    kube.delete("Service", "keys")
    eventually(lambda: kube.get("Service", "keys"))
    services.health[kube.namespace] = 503
    site.reconcile()
    site.wait("BarbicanAPIReady", "False", reason="APIUnhealthy", message="503")


@pytest.mark.slow  # fetches the real CRDs
def test_the_optional_objects_come_and_go_with_their_blocks(site, kube, vault, optional_crd):
    vault.answer_as("bao.example.com")
    vault.mount("key-manager")
    vault.role("key-manager", "key-manager")
    kube.put_secret("approle", vault.credentials("key-manager"))
    kube.apply(EXAMPLES / "barbican/brownfield.yaml")
    site.settle()

    kube.apply(EXAMPLES / "barbican/published.yaml")
    site.finish_sync()
    site.wait("HTTPRouteReady", "False", reason="GatewayAPINotInstalled")
    optional_crd(watched.HTTP_ROUTES)
    site.wait("HTTPRouteReady", "False", reason="HTTPRouteNotAccepted")
    verdict = {"type": "Accepted", "status": "True", "reason": "Accepted", "message": ""}
    parent = {"parentRef": {"name": "edge", "namespace": "gateways"}, "controllerName": "example.com/gateway"}
    accepted = {"parents": [parent | {"conditions": [verdict | {"lastTransitionTime": site.now()}]}]}
    route = kube.patch("HTTPRoute", "keys", {"status": accepted}, subresource="status")["spec"]
    site.roll_out()
    assert site.wait()["status"]["endpoint"] == "https://keys.example.com"
    assert route["rules"][0]["backendRefs"] == [
        {"group": "", "kind": "Service", "name": "keys", "port": 9311, "weight": 1}
    ]
    assert route["parentRefs"] == [
        {"group": "gateway.networking.k8s.io", "kind": "Gateway", **parent["parentRef"]}
    ]
    scaling = kube.get("HorizontalPodAutoscaler", "keys")["spec"]
    assert (scaling["minReplicas"], scaling["maxReplicas"]) == (2, 6)
    [egress] = kube.get("NetworkPolicy", "keys")["spec"]["egress"]
    assert {each["port"] for each in egress["ports"]} == {53, 443, 3306, 8200, 11211}
    assert yaml.safe_load(site.config["policy.yaml"]) == {"orders:post": "role:admin"}
    assert kube.get("CronJob", "keys-db-clean")["spec"]["schedule"] == "@weekly"

    assert kube.get("Deployment", "keys")["spec"]["replicas"] == 3
    kube.patch("Deployment", "keys", {"spec": {"replicas": 5}}, subresource="scale")
    before = kube.get("HTTPRoute", "keys")
    site.reconcile()
    assert kube.get("Deployment", "keys")["spec"]["replicas"] == 5
    assert kube.get("HTTPRoute", "keys") == before

    kube.apply(EXAMPLES / "barbican/brownfield.yaml")
    site.settle()
    assert not any(kube.list(kind) for kind in OPTIONAL_KINDS)
    assert kube.get("Deployment", "keys")["spec"]["replicas"] == 3


def test_three_older_configs_are_kept_and_any_that_a_pod_mounts(site, kube):
    def configs():
        return names(kube, "Secret", f"{labels.CONFIG_BASE}=keys-config")

    site.install()
    history = [pods.config_of(site.template)]
    for region in "abcde":
        site.edit(region=region)
        history.append(pods.config_of(site.pending_sync()["spec"]["template"]))
    eventually(lambda: configs() == {history[0], *history[-4:]})
    site.settle()
    eventually(lambda: configs() == set(history[-4:]))


def test_overrides_are_rendered_and_reported(site, kube):
    def policy(text):
        metadata = {"name": "rules"}
        kube.apply(
            {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"policy.yaml": text}}
        )

    site.install(extraConfig={"queue": {"enable": "true"}}, database={"storageSize": "1Gi"})
    site.wait("ExtraConfigHealthy", "False", reason="OwnedKeysOverridden", message="[queue] enable")
    site.wait("FieldsIgnored", message="spec.database.storageSize")
    assert "[queue]\nenable = true" in site.config["barbican.conf"]
    eventually(lambda: "ExtraConfigOwnedKeyOverride" in site.reasons())

    template = site.template
    site.edit(extraConfig=None, policyOverrides={"configMapRef": {"name": "rules"}})
    site.wait("SecretsReady", "False", reason="ConfigError", message="ConfigMap rules must exist")
    policy("a: b\nc: [d]")
    site.wait("SecretsReady", "False", reason="ConfigError", message="line 2")
    assert site.template == template
    policy('"secrets:get": role:admin\r\n')
    site.settle()
    site.wait("ExtraConfigHealthy")
    assert yaml.safe_load(site.config["policy.yaml"]) == {"secrets:get": "role:admin"}


def test_a_new_password_rolls_the_pods_and_the_database_s_is_tried_first(site, kube):
    site.install()
    keystone, database = site.digest(labels.KEYSTONE_HASH), site.digest(labels.DATABASE_HASH)
    kube.put_secret("keystone", {"password": "another-password"})
    eventually(lambda: site.digest(labels.KEYSTONE_HASH) != keystone)
    assert kube.secret("keys-keystone-password") == {"password": "another-password"}

    kube.put_secret("db", {"username": "barbican", "password": "a-newer-password"})
    site.pending_sync()
    assert site.digest(labels.DATABASE_HASH) == database
    assert ":db-password@" in kube.secret("keys-db-connection")["connection"]
    site.finish_sync()
    assert site.digest(labels.DATABASE_HASH) != database
    assert ":a-newer-password@" in kube.secret("keys-db-connection")["connection"]


def test_an_upgrade_migrates_first_and_a_wrong_one_runs_no_job(site, kube):
    def releases():
        return [site.status.get(field) for field in ("installedRelease", "installedImage", "targetRelease")]

    site.install()
    template, job = site.template, sync_uid(kube)
    for edit, reason in [
        (release("2025.1"), "DowngradeNotSupported"),
        (release("2026.2"), "UpgradePathInvalid"),
        (release("2026.1") | {"image": {"tag": "2025.2"}}, "ImageReleaseMismatch"),
    ]:
        site.edit(**edit)
        site.wait("DatabaseReady", "False", reason=reason)
        site.wait("DBCleanReady", "False", reason="DBCleanBlocked")
        assert (site.template, sync_uid(kube), cleaning_is_paused(kube)) == (template, job, True)

    site.edit(**release("2026.1"))
    assert image(site.pending_sync()["spec"]["template"]) == "localhost/barbican:2026.1"
    assert releases() == ["2025.2", "localhost/barbican:2025.2", "2026.1"]
    assert (site.template, cleaning_is_paused(kube)) == (template, True)
    site.settle()
    assert releases() == ["2026.1", "localhost/barbican:2026.1", None]
    assert (image(site.template), cleaning_is_paused(kube)) == ("localhost/barbican:2026.1", False)


def test_a_restored_barbican_still_refuses_a_downgrade(site, kube, new_namespace):
    site.install(**release("2026.1"))
    saved = kube.get("Barbican", "keys")["metadata"]["annotations"]
    elsewhere = new_namespace()
    elsewhere.apply(objects.barbican(annotations=saved))
    elsewhere.wait("Barbican", "keys", "DatabaseReady", "False", reason="DowngradeNotSupported")


def test_a_migration_at_work_is_not_interrupted_and_counts(site, kube):
    site.install()
    site.edit(**release("2026.1"))
    job = site.pending_sync()
    site.start_pod(job, {"phase": "Running"})
    site.edit(**release("2025.2"))
    site.wait("DatabaseReady", "False", message="waiting for an earlier run")
    site.end_job(job, succeeded=True)
    site.wait("DatabaseReady", "False", reason="DowngradeNotSupported")


def test_a_failed_migration_shows_its_cause_and_runs_again(site, kube, operator):
    site.install()
    template = site.template
    site.edit(**release("2026.1"))
    failed = fail_sync(site)
    site.wait("DatabaseReady", "False", reason="DBSyncFailed", message=DENIED)
    assert (site.template, sync_uid(kube), site.status["installedRelease"]) == (template, failed, "2025.2")
    assert 'barbican_operator_db_sync_total{result="failed"}' in operator.metrics()

    kube.put_secret("db", {"username": "barbican", "password": "the-right-password"})
    failed = fail_sync(site, at=datetime.now(UTC) - jobs.RETRY_AFTER + timedelta(seconds=1))
    eventually(lambda: sync_uid(kube) != failed)
    assert site.settle()["status"]["installedRelease"] == "2026.1"


def test_the_clean_up_is_always_there_and_its_last_run_is_reported(site, kube):
    site.install()
    site.end_job(site.run_clean_up("first"), succeeded=False, at=datetime.now(UTC) - timedelta(seconds=1))
    site.wait("DBCleanReady", "False", reason="DBCleanJobFailed", message="Job first")
    site.end_job(site.run_clean_up("second"), succeeded=True)
    site.wait("DBCleanReady", reason="DBCleanScheduled")
    site.edit(dbClean={"suspend": True})
    site.wait("DBCleanReady", reason="DBCleanSuspended")
    assert cleaning_is_paused(kube)
    site.edit(dbClean={"schedule": "99 0 * * *"})
    site.wait("DBCleanReady", "False", message="schedule")


@pytest.mark.parametrize(
    ("asked", "cascade"), [(False, "background"), (False, "foreground"), (True, "background")]
)
def test_a_managed_schema_is_dropped_only_when_asked(site, kube, mariadb, mariadb_operator, asked, cascade):
    schema = kube.namespace.replace("-", "_")
    database = {"host": None, "clusterRef": {"name": "mariadb"}, "database": schema}
    kube.apply(objects.barbican(database=database), site.brownfield_store())
    site.wait("DatabaseReady", "False", reason="ClusterNotReady", message="does not exist")
    operators.declare(kube, watched.MARIADBS, "mariadb")
    site.settle()
    assert {kube.get(kind, "keys")["spec"]["cleanupPolicy"] for kind in SQL_KINDS} == {"Skip"}
    assert schema in mariadb.schemas_of("keys", "db-password")
    assert kube.secret("keys-db-connection")["connection"].startswith(
        f"mysql+pymysql://keys:db-password@mariadb.{kube.namespace}.svc:3306/{schema}"
    )

    if asked:
        site.annotate("Barbican", "keys", delete_database="true")
    kube.kubectl("delete", "barbican", "keys", f"--cascade={cascade}")
    for kind in SQL_KINDS:
        kube.wait_gone(kind, "keys")
    assert (schema in mariadb.schemas()) != asked
    assert bool(kube.find("Secret", "keys-record")) != asked


@pytest.mark.parametrize("mode", ["replication", "galera"])
def test_a_mariadb_with_several_servers_is_written_to_through_its_primary(site, kube, mariadb_operator, mode):
    operators.declare(kube, watched.MARIADBS, "mariadb", spec={mode: {"enabled": False}})
    site.install(database={"host": None, "clusterRef": {"name": "mariadb"}})
    assert "@mariadb.t-" in kube.secret("keys-db-connection")["connection"]
    site.vault.put(kube.namespace, "kept")
    kube.patch("MariaDB", "mariadb", {"spec": {mode: {"enabled": True}}})
    site.settle()
    assert f"@mariadb-primary.{kube.namespace}.svc:" in kube.secret("keys-db-connection")["connection"]


def test_a_cluster_with_its_own_domain_and_user_ids(site, kube, operator, services):
    operator.restart("--controllers=barbican", "--cluster-domain=corp.test", "--no-fixed-user-ids")
    site.install()
    host = f"keys.{kube.namespace}.svc.corp.test:9311"
    assert (site.status["endpoint"], host in services.checked) == (f"http://{host}", True)
    assert f"host_href = http://{host}" in site.config["barbican.conf"]
    jobs_ = kube.get("Job", "keys-db-sync"), kube.get("CronJob", "keys-db-clean")["spec"]["jobTemplate"]
    for template in (site.template, *(job["spec"]["template"] for job in jobs_)):
        assert template["spec"]["securityContext"].keys() == {"runAsNonRoot", "seccompProfile"}


def test_more_pods_get_more_connections_from_a_new_user_object(site, kube, mariadb, mariadb_operator):
    operators.declare(kube, watched.MARIADBS, "mariadb")
    database = {"host": None, "clusterRef": {"name": "mariadb"}}
    site.install(database=database, annotations={DELETE_DATABASE: "true"})
    first = kube.get("User", "keys")["metadata"]["uid"]
    site.edit(deployment={"replicas": 9})
    site.wait("DatabaseReady")
    assert kube.get("Deployment", "keys")["spec"]["replicas"] == 9
    assert kube.get("User", "keys")["metadata"]["uid"] != first
    assert mariadb.sql("SELECT max_user_connections FROM mysql.user WHERE user = 'keys'") == ((22,),)
    assert "barbican" in mariadb.schemas_of("keys", "db-password"), "the account kept its grant"


def test_a_withdrawn_request_to_drop_the_schema_counts_while_the_rollout_is_held(
    site, kube, mariadb_operator
):
    def policies():
        return {kube.get(kind, "keys")["spec"]["cleanupPolicy"] for kind in SQL_KINDS}

    operators.declare(kube, watched.MARIADBS, "mariadb")
    database = {"host": None, "clusterRef": {"name": "mariadb"}}
    site.install(database=database, annotations={DELETE_DATABASE: "true"})
    assert policies() == {"Delete"}
    kube.delete("Secret", "keystone")
    site.wait("SecretsReady", "False")
    site.annotate("Barbican", "keys", delete_database=None)
    site.reconcile()
    assert policies() == {"Skip"}


def test_the_stand_in_drops_a_schema_by_default(kube, mariadb, mariadb_operator):
    spec = {"name": "doomed", "characterSet": "utf8", "collate": "utf8_general_ci"}
    head = {"apiVersion": watched.SQL_DATABASES.api_version, "kind": "Database", "metadata": {"name": "a"}}
    kube.apply(head | {"spec": spec})
    eventually(lambda: "doomed" in mariadb.schemas())
    kube.delete("Database", "a")
    assert "doomed" not in mariadb.schemas()


@pytest.mark.slow  # fetches the real CRDs
@pytest.mark.parametrize("kind", watched.EXTERNAL_STORES)
def test_external_secrets_is_waited_for_when_named(site, kube, optional_crd, kind):
    kube.apply(objects.barbican(secretStoreRef={"kind": kind, "name": "eso"}))
    site.wait("SecretsReady", "False", reason="SecretStoreNotReady", message="does not exist")
    optional_crd(watched.EXTERNAL_STORES[kind])
    operators.declare(kube, watched.EXTERNAL_STORES[kind], "eso", spec={"provider": {"fake": {"data": []}}})
    site.reconcile()
    site.wait("SecretsReady")


def test_somebody_else_s_service_is_left_alone(site, kube):
    spec = {"ports": [{"port": 80}]}
    theirs = kube.apply({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "keys"}, "spec": spec})
    kube.apply(objects.barbican(), site.brownfield_store())
    site.finish_sync()
    site.wait("DeploymentReady", "False", reason="ResourceConflict")
    assert kube.get("Service", "keys") == theirs
