"""examples/barbican/managed.yaml on real pods, with real MariaDB, memcached, Keystone and Vault.

The tests share one Barbican, and each leaves it Ready.
"""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from barbicanclient.exceptions import HTTPClientError

from tests.barbican.rig import objects
from tests.barbican.rig.cloud import PASSWORD, POD_SECONDS, Cloud
from tests.barbican.rig.memcached import Memcached
from tests.barbican.rig.operators import MariaDbOperator
from tests.barbican.rig.site import STORE
from tests.support import eventually
from tests.support.commands import sutler

pytestmark = pytest.mark.node


@pytest.fixture(scope="module")
def operator_env(foreign_crds):
    return {}


@pytest.fixture(scope="module")
def memcached(module_processes, host):
    return Memcached(module_processes, host)


@pytest.fixture(scope="module")
def cloud(node, module_kube, module_processes, authority, vault, mariadb, memcached, bao_operator, operator):
    cloud = Cloud(node, module_kube, module_processes)
    cloud.provide_database(mariadb, authority)
    cloud.provide_cache(memcached)
    cloud.provide_store(vault, bao_operator)
    with MariaDbOperator(module_kube, mariadb).running():
        with cloud.printing_logs():
            cloud.install()
        yield cloud


@pytest.fixture(autouse=True)
def _logs(cloud):
    with cloud.printing_logs():
        yield


def test_a_secret_is_kept_in_vault_and_only_a_token_reads_it(cloud, vault):
    reference = cloud.store("swordfish")
    assert reference.startswith(cloud.endpoint)
    assert cloud.read(reference) == "swordfish"
    assert b"swordfish" in vault.payloads("barbican")
    assert requests.get(reference, timeout=60).status_code == 401


def test_a_validated_token_is_found_in_memcached(cloud, memcached):
    reference = cloud.store("cached")
    before = memcached.stats()
    assert cloud.read(reference) == "cached"
    after = memcached.stats()
    assert int(after["get_hits"]) > int(before["get_hits"])
    assert after["get_misses"] == before["get_misses"]


def test_a_generated_key_can_be_read(cloud):
    order = cloud.client.orders.create_key(
        algorithm="aes", bit_length=256, payload_content_type="application/octet-stream"
    )
    assert len(cloud.read(cloud.client.orders.get(order.submit()).secret_ref)) == 32


def test_policy_middleware_and_logging_take_effect(cloud):
    with pytest.raises(HTTPClientError) as refusal:
        cloud.client.containers.list()
    assert refusal.value.status_code == 403
    assert cloud.session.get(f"{cloud.endpoint}/v1/secrets").headers["X-Stamp"] == "100% $mine"
    assert '"message": "Barbican app created and initialized"' in cloud.kube.logs(cloud.api_pod)


def test_the_clean_up_purges_only_rows_deleted_long_ago(cloud, mariadb):
    live, recent, old = (cloud.store(text).rpartition("/")[2] for text in ("live", "recent", "old"))
    for deleted in (recent, old):
        cloud.client.secrets.delete(deleted)
    for table, column in (("secrets", "id"), ("secret_store_metadata", "secret_id")):
        mariadb.sql(
            f"UPDATE barbican.{table} SET deleted_at = NOW() - INTERVAL 91 DAY WHERE {column} = %s", old
        )

    # This image knows no batches, so the clean-up must run without them, and the Barbican must say so.
    cloud.kube.patch("Barbican", "keys", {"spec": {"dbClean": {"batchSize": 100}}})
    cloud.wait()
    cloud.kube.kubectl("create", "job", "purge", "--from=cronjob/keys-db-clean")
    cloud.kube.wait("Job", "purge", "Complete", timeout=POD_SECONDS)
    remaining = {id_ for (id_,) in mariadb.sql("SELECT id FROM barbican.secrets")}
    assert remaining & {live, recent, old} == {live, recent}
    cloud.wait("FieldsIgnored", message="spec.dbClean.batchSize")


def test_the_listed_tables_are_indexed(cloud, mariadb):
    cloud.wait("DBIndexReady")
    indexes = mariadb.sql(
        "SELECT table_name, GROUP_CONCAT(column_name ORDER BY seq_in_index)"
        " FROM information_schema.statistics WHERE table_schema = 'barbican' GROUP BY table_name, index_name"
    )
    indexed = sorted(table for table, columns in indexes if columns == "project_id,deleted,created_at")
    assert indexed == ["containers", "orders", "secrets"]


def test_no_request_fails_through_a_change_of_dynamic_login(cloud, mariadb):
    kube, reference, done = cloud.kube, cloud.store("lasting"), threading.Event()
    headers = {"X-Auth-Token": cloud.session.get_token(), "Accept": "text/plain"}

    def issue(user):
        mariadb.sql("CREATE USER %s@'%%' IDENTIFIED BY %s REQUIRE X509", user, PASSWORD)
        mariadb.sql("GRANT ALL ON barbican.* TO %s@'%%'", user)
        kube.put_secret("leased", {"username": user, "password": PASSWORD})

    def wait_replaced(pod):
        kube.wait_gone("Pod", pod, timeout=POD_SECONDS)
        cloud.wait_for_service()

    def read_until_done():
        answers = []
        while not done.wait(0.2):
            reply = requests.get(f"{reference}/payload", headers=headers, timeout=60)
            answers.append((reply.status_code, reply.text))
        return answers

    issue("lease-1")
    pod, database = cloud.api_pod, {"credentialsMode": "Dynamic", "secretRef": {"name": "leased"}}
    kube.patch("Barbican", "keys", {"spec": {"database": database, "deployment": {"preStopSleepSeconds": 5}}})
    wait_replaced(pod)
    assert (kube.list("User"), kube.list("Grant"), len(kube.list("Database"))) == ([], [], 1)

    with ThreadPoolExecutor(1) as pool:
        pod, reading = cloud.api_pod, pool.submit(read_until_done)
        try:
            issue("lease-2")
            wait_replaced(pod)
            mariadb.sql("DROP USER 'lease-1'@'%'")
            mariadb.sql("KILL USER 'lease-1'")
            assert cloud.read(cloud.store("newer")) == "newer"
        finally:
            done.set()
        assert set(reading.result()) == {(200, "lasting")}


def test_a_secret_outlives_a_failed_migration_an_upgrade_and_a_new_secret_id(cloud, vault, mariadb):
    kube, reference, first_pod = cloud.kube, cloud.store("lasting"), cloud.api_pod

    # The upgrade also moves to a login that Sutler does not manage, at first with a wrong password.
    mariadb.sql("CREATE USER 'own@user'@'%%' IDENTIFIED BY %s REQUIRE X509", PASSWORD)
    mariadb.sql("GRANT ALL ON barbican.* TO 'own@user'@'%'")
    kube.put_secret("own-db", {"username": "own@user", "password": "a-wrong-password"})
    database = {"clusterRef": None, "host": f"mariadb.{kube.namespace}.svc", "secretRef": {"name": "own-db"}}
    changes = {"database": database | {"credentialsMode": None}, "deployment": {"preStopSleepSeconds": 1}}
    cloud.build_image("2026.1")
    kube.patch("Barbican", "keys", {"spec": objects.release("2026.1") | changes})
    status = cloud.wait("DatabaseReady", "False", message="Access denied for user 'own@user'")["status"]
    assert (status["installedRelease"], status["targetRelease"]) == ("2025.2", "2026.1")
    assert (cloud.read(reference), cloud.api_pod) == ("lasting", first_pod)

    kube.put_secret("own-db", {"username": "own@user", "password": PASSWORD + "\n"})
    assert cloud.wait()["status"]["installedRelease"] == "2026.1"
    kube.wait_gone("Pod", first_pod)
    assert kube.get("Pod", cloud.api_pod)["spec"]["containers"][0]["image"].endswith(":2026.1")
    assert cloud.read(reference) == "lasting"

    old = kube.secret("vault-approle")
    sutler("rotate", f"{STORE}/vault", "-n", kube.namespace, "--timeout=5m", env=kube.environment())
    assert not vault.accepts(old)
    assert cloud.read(reference) == "lasting"
    assert cloud.read(cloud.store("newer")) == "newer"
    cloud.wait()


def test_on_sigterm_a_pod_finishes_its_request_and_exits(cloud):
    kube, pod = cloud.kube, cloud.api_pod
    kube.patch("Pod", pod, {"metadata": {"finalizers": ["example.com/keep-its-status"]}})
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(cloud.session.get, f"{cloud.endpoint}/v1/secrets", headers={"X-Dawdle": "6"})
        eventually(lambda: "dawdling" in kube.logs(pod))
        kube.delete("Pod", pod, wait=False)
        assert slow.result().status_code == 200
    ended = eventually(lambda: kube.get("Pod", pod)["status"]["containerStatuses"][0]["state"]["terminated"])
    kube.patch("Pod", pod, {"metadata": {"finalizers": None}})
    assert ended["exitCode"] == 0
    kube.wait("Pod", cloud.api_pod, timeout=POD_SECONDS)
    cloud.wait_for_service()


def test_the_pods_stop_with_their_managed_store_and_come_back_with_the_next(cloud):
    kube, reference = cloud.kube, cloud.store("lasting")
    pod, store = cloud.api_pod, kube.get(STORE, "vault")
    kube.delete(STORE, "vault", wait=False)
    for kind, name in (("Pod", pod), (STORE, "vault")):
        kube.wait_gone(kind, name, timeout=POD_SECONDS)
    assert kube.get("Deployment", "keys")["spec"]["replicas"] == 0

    kube.apply(objects.store() | {"spec": store["spec"]})
    cloud.wait()
    cloud.wait_for_service()
    assert cloud.read(reference) == "lasting"


@pytest.mark.scheduled
def test_the_pods_work_under_a_user_that_the_platform_assigns(cloud, operator):
    """The image's user stands in for the one that OpenShift would put into the pod."""
    kube, reference, old_pod = cloud.kube, cloud.store("lasting"), cloud.api_pod
    release = kube.get("Barbican", "keys")["spec"]["openStackRelease"]
    cloud.build_image(release, tag="arbitrary", user="1000650000:0")
    operator.stop()
    kube.patch("Barbican", "keys", {"spec": {"image": {"tag": "arbitrary"}}})
    operator.restart("--controllers=barbican", "--no-fixed-user-ids")
    kube.wait_gone("Pod", old_pod, timeout=POD_SECONDS)
    cloud.wait_for_service()
    assert kube.kubectl("exec", cloud.api_pod, "--", "id", "-u").strip() == "1000650000"
    assert (cloud.read(reference), cloud.read(cloud.store("newer"))) == ("lasting", "newer")
