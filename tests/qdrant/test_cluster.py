"""The objects of a QdrantCluster, on an API server that runs no pods."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from sutler.credentials import certificates
from sutler.sandbox.pki import Authority
from tests.qdrant.objects import CLUSTER, FIRST, KEY, SECOND, accept, access_key, claims, cluster
from tests.support import consistently, eventually

pytestmark = pytest.mark.usefixtures("operator")

SELECTOR = {"app": "qdrant", "app.kubernetes.io/name": "qdrant", "app.kubernetes.io/instance": "qdrant-db"}
GENERATED = {"autoGenerate": True, "jwtRbac": True}
APPLICATION = """
apiVersion: apps/v1
kind: Deployment
metadata: {name: application, annotations: {sutler.dev/restart-on-rotation: "true"}}
spec:
  selector: {matchLabels: {a: b}}
  template:
    metadata: {labels: {a: b}}
    spec: {containers: [{name: a, image: none, envFrom: [{secretRef: {name: app}}]}]}
"""
MONITOR_CRD = """
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: servicemonitors.monitoring.coreos.com}
spec:
  group: monitoring.coreos.com
  scope: Namespaced
  names: {kind: ServiceMonitor, plural: servicemonitors}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
"""


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=qdrant"]


def rendered(kube, manifest):
    kube.apply(manifest)
    return kube.wait(CLUSTER, "db", status=False, reason="ReplicasNotReady")


def test_every_field_reaches_an_object_and_a_restart_writes_nothing(kube, operator):
    affinity = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": "a"}]}}
    full = cluster(
        version="1.19.0",
        replicas=3,
        apiKey=GENERATED,
        readOnlyApiKey={"autoGenerate": True},
        image={"pullPolicy": "Never"},
        resources={"requests": {"cpu": "0.5", "memory": "1024Mi"}},
        persistence={"size": "1.5Gi", "storageClassName": "fast"},
        snapshotPersistence={"enabled": True},
        cluster={"p2p": {"port": 7000}},
        service={"type": "NodePort", "annotations": {"a": "b"}},
        podLabels={"team": "x", "app": "other"},
        podAnnotations={"c": "d"},
        nodeSelector={"disk": "ssd"},
        tolerations=[{"operator": "Exists"}],
        affinity=affinity,
        topologySpread={"zone": {"enabled": True, "maxSkew": 2}},
        minReadySeconds=5,
        scaling={"rebalance": True},
        config={"cluster": {"consensus": {"tick_period_ms": 50}}, "log_level": "no: #\nx"},
    )
    status = rendered(kube, full)["status"]
    assert (status["phase"], status["helmRelease"], status["replicas"]) == ("Pending", "qdrant-db", 3)
    assert status["endpoint"] == f"http://qdrant-db.{kube.namespace}.svc.cluster.local:6333"
    kube.wait(CLUSTER, "db", "ScalingIgnored", message="scaling.rebalance")

    spec = kube.get("StatefulSet", "qdrant-db")["spec"]
    assert (spec["selector"]["matchLabels"], spec["serviceName"]) == (SELECTOR, "qdrant-db-headless")
    assert (spec["podManagementPolicy"], spec["minReadySeconds"]) == ("Parallel", 5)
    data, snapshots = spec["volumeClaimTemplates"]
    assert (data["metadata"]["name"], snapshots["metadata"]["name"]) == ("qdrant-storage", "qdrant-snapshots")
    assert (data["spec"]["storageClassName"], data["spec"]["resources"]["requests"]) == (
        "fast",
        {"storage": "1536Mi"},
    )
    assert spec["template"]["metadata"]["labels"] == SELECTOR | {"team": "x"}
    assert spec["template"]["metadata"]["annotations"]["c"] == "d"
    pod = spec["template"]["spec"]
    assert (pod["nodeSelector"], pod["tolerations"]) == ({"disk": "ssd"}, [{"operator": "Exists"}])
    assert pod["affinity"] == affinity
    assert [each["maxSkew"] for each in pod["topologySpreadConstraints"]] == [1, 2]
    [container] = pod["containers"]
    assert (container["image"], container["imagePullPolicy"]) == ("docker.io/qdrant/qdrant:v1.19.0", "Never")
    assert container["resources"] == {"requests": {"cpu": "500m", "memory": "1Gi"}}

    outer, headless = (kube.get("Service", name) for name in ("qdrant-db", "qdrant-db-headless"))
    assert (outer["spec"]["type"], outer["metadata"]["annotations"]["a"]) == ("NodePort", "b")
    assert [port["port"] for port in outer["spec"]["ports"]] == [6333, 6334]
    assert [port["port"] for port in headless["spec"]["ports"]] == [6333, 6334, 7000]
    assert kube.get("PodDisruptionBudget", "qdrant-db")["spec"]["maxUnavailable"] == 1
    settings = json.loads(kube.get("ConfigMap", "qdrant-db")["data"]["production.yaml"])
    assert settings["log_level"] == "no: #\nx"
    assert settings["cluster"]["consensus"] == {"tick_period_ms": 50}
    assert settings["cluster"]["p2p"]["port"] == 7000
    assert settings["service"]["enforce_internal_auth"] and settings["telemetry_disabled"]
    keys = kube.secret("qdrant-db-generated-keys")
    assert [len(key) for key in set(keys.values())] == [32, 32]
    assert keys.items() < kube.secret("qdrant-db-apikey").items()

    def versions():
        kinds = (CLUSTER, "StatefulSet", "Service", "Secret", "ConfigMap", "NetworkPolicy")
        return [each["metadata"]["resourceVersion"] for kind in kinds for each in kube.list(kind)]

    before = versions()
    operator.restart()
    consistently(lambda: versions() == before, 1)

    kube.delete("Secret", "qdrant-db-generated-keys")
    assert kube.secret("qdrant-db-generated-keys") == keys
    kube.patch(CLUSTER, "db", {"spec": {"replicas": 1, "scaling": None}})
    kube.wait_gone("PodDisruptionBudget", "qdrant-db")
    assert kube.get("StatefulSet", "qdrant-db")["spec"]["replicas"] == 1
    eventually(lambda: kube.condition(CLUSTER, "db", "ScalingIgnored") is None)


def test_with_no_pod_running_tokens_follow_the_key_at_once(kube):
    kube.apply(cluster(), access_key())
    kube.wait(CLUSTER, "db", status=False, reason="ApiKeyMissing")
    for bad in (f"{FIRST}\n{SECOND}", " \n"):
        kube.put_secret("admin", {"key": bad})
        kube.wait(CLUSTER, "db", status=False, reason="ApiKeyInvalid")
        kube.delete("Secret", "admin")
        kube.wait(CLUSTER, "db", status=False, reason="ApiKeyMissing")
    kube.put_secret("admin", {"key": FIRST})
    eventually(lambda: claims(kube.secret("app")["token"], FIRST) and kube.secret("qdrant-db-apikey"))
    kube.put_secret("admin", {"key": f"\ufeff{SECOND} \r\n"})
    eventually(lambda: claims(kube.secret("app")["token"], SECOND))
    assert json.loads(kube.secret("qdrant-db-apikey")["local.yaml"]) == {"service": {"api_key": SECOND}}
    kube.put_secret("admin", {"key": f"{SECOND}é"})
    kube.wait(CLUSTER, "db", "KeyUnsendable", message="not ASCII")
    rendered(kube, cluster(apiKey=None))
    kube.wait_gone("Secret", "qdrant-db-apikey")
    kube.wait(KEY, "app", status=False, reason="JwtRbacDisabled")


def test_status_names_what_is_wrong(kube):
    kube.apply(cluster(apiKey=None, tls={"enabled": True, "secretRef": {"name": "tls"}}))
    kube.wait(CLUSTER, "db", status=False, reason="TlsSecretMissing")
    kube.put_secret("tls", {"tls.crt": "text", "tls.key": "text"})
    kube.wait(CLUSTER, "db", status=False, reason="TlsSecretInvalid")
    kube.apply(cluster(apiKey=None, podLabels={"not a label": ""}))
    assert kube.wait(CLUSTER, "db", "Stalled", message="not a label")["status"]["phase"] == "Failed"
    kube.apply(cluster(apiKey=None, affinity={"nodeAfinity": {}}))
    kube.wait(CLUSTER, "db", status=False, message="nodeAfinity")
    kube.apply(cluster("other", apiKey=None, cluster={"p2p": {"enableTls": True}}))
    kube.wait(CLUSTER, "other", "Stalled", message="needs tls.secretRef")


@pytest.mark.parametrize(
    ("policy", "foreign", "left"), [("Retain", False, 2), ("Delete", False, 1), ("Delete", True, 2)]
)
def test_volumes_go_only_when_asked_and_only_ours(kube, policy, foreign, left):
    for name in ("qdrant-storage-qdrant-db-4", "unrelated"):
        spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
        metadata = {"name": name, "labels": SELECTOR}
        kube.create({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata, "spec": spec})
    if foreign:
        template = {"metadata": {"labels": SELECTOR}, "spec": {"containers": [{"name": "a", "image": "a"}]}}
        spec = {"selector": {"matchLabels": SELECTOR}, "template": template}
        kube.create(
            {"apiVersion": "apps/v1", "kind": "StatefulSet", "metadata": {"name": "qdrant-db"}, "spec": spec}
        )
    kube.apply(cluster(apiKey=None, persistence={"reclaimPolicy": policy}))
    kube.wait(CLUSTER, "db", status=False, reason="ResourceConflict" if foreign else "ReplicasNotReady")
    kube.delete(CLUSTER, "db")
    claims_ = kube.list("PersistentVolumeClaim")
    assert sum("deletionTimestamp" not in each["metadata"] for each in claims_) == left
    assert not foreign or kube.find("StatefulSet", "qdrant-db")


def test_a_volume_that_cannot_grow_is_named(kube):
    rendered(kube, cluster(apiKey=None))
    spec = {
        "accessModes": ["ReadWriteOnce"],
        "resources": {"requests": {"storage": "1Gi"}},
        "volumeName": "v",
    }
    metadata = {"name": "qdrant-storage-qdrant-db-0", "labels": SELECTOR}
    kube.create({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata, "spec": spec})
    kube.wait(CLUSTER, "db", "ResizeRefused", message="qdrant-storage-qdrant-db-0 cannot grow to 10Gi")


def test_a_service_monitor_comes_once_its_crd_does(kube):
    kube.delete("CustomResourceDefinition", "servicemonitors.monitoring.coreos.com")
    monitor = {"enabled": True, "interval": "5s", "labels": {"release": "p"}}
    metrics = {"enabled": True, "serviceMonitor": monitor}
    kube.apply(cluster(apiKey=GENERATED, readOnlyApiKey={"autoGenerate": True}, metrics=metrics))
    kube.wait(CLUSTER, "db", "ServiceMonitorMissing")
    kube.apply(MONITOR_CRD)
    found = eventually(lambda: kube.get("ServiceMonitor", "qdrant-db"))
    [endpoint] = found["spec"]["endpoints"]
    assert (endpoint["port"], endpoint["interval"], found["metadata"]["labels"]["release"]) == (
        "http",
        "5s",
        "p",
    )
    assert endpoint["authorization"]["credentials"] == {
        "name": "qdrant-db-apikey",
        "key": "read-only-api-key",
    }
    kube.patch(CLUSTER, "db", {"spec": {"metrics": {"enabled": False}}})
    kube.wait_gone("ServiceMonitor", "qdrant-db")
    kube.delete("CustomResourceDefinition", "servicemonitors.monitoring.coreos.com")


def pretend_running(kube, name):
    spec = {"containers": [{"name": "qdrant", "image": "none"}]}
    kube.create(
        {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "labels": SELECTOR}, "spec": spec}
    )
    kube.patch("Pod", name, {"status": {"phase": "Running"}}, subresource="status")


def test_the_old_key_outlasts_a_restart_and_its_users_rollout(kube, operator):
    kube.put_secret("admin", {"key": FIRST})
    rendered(kube, cluster("db", {"sutler.dev/overlap": "1s"}))
    kube.apply(access_key(), APPLICATION)
    kube.wait(KEY, "app")
    operator.stop()
    pretend_running(kube, "qdrant-db-0")
    kube.put_secret("admin", {"key": SECOND})
    operator.start()
    kube.wait(CLUSTER, "db", "KeyChanging", reason="AddingKey")
    assert claims(kube.secret("app")["token"], FIRST)
    kube.delete("Pod", "qdrant-db-0")
    eventually(lambda: claims(kube.secret("app")["token"], SECOND))
    consistently(lambda: FIRST in kube.secret("qdrant-db-apikey")["local.yaml"], 3)
    kube.delete("Deployment", "application")
    eventually(lambda: FIRST not in kube.secret("qdrant-db-apikey")["local.yaml"])


def test_a_scale_down_is_held_while_no_pod_can_be_asked(kube):
    pretend_running(kube, "qdrant-db-1")
    rendered(kube, cluster(apiKey=None, replicas=2))
    kube.apply(cluster(apiKey=None, cluster={"enabled": False}))
    kube.wait(CLUSTER, "db", "ScaleDownUnsafe", reason="QdrantUnreachable")
    assert kube.get("StatefulSet", "qdrant-db")["spec"]["replicas"] == 2
    assert "--bootstrap" in kube.get("ConfigMap", "qdrant-db")["data"]["initialize.sh"]


def test_a_renewed_certificate_rolls_the_pods_and_is_exported(kube, operator, tmp_path):
    def renew(*hosts):
        leaf = Authority.create(tmp_path).issue("qdrant", hosts)
        kube.put_secret("tls", {"tls.crt": leaf.certificate, "tls.key": leaf.key})

    renew()
    rendered(kube, cluster(apiKey=None, tls={"enabled": True, "secretRef": {"name": "tls"}}))
    settings = json.loads(kube.get("ConfigMap", "qdrant-db")["data"]["production.yaml"])
    assert settings["tls"]["ca_cert"] == "/qdrant/tls/ca.crt"
    before = kube.get("StatefulSet", "qdrant-db")["spec"]["template"]
    kube.wait(CLUSTER, "db", "CertificateIncomplete", message=f"name qdrant-db.{kube.namespace}.svc")
    renew(f"*.{kube.namespace}.svc.cluster.local", "qdrant-db-0.qdrant-db-headless")
    eventually(lambda: kube.get("StatefulSet", "qdrant-db")["spec"]["template"] != before)
    eventually(lambda: kube.condition(CLUSTER, "db", "CertificateIncomplete") is None)
    kube.patch(CLUSTER, "db", {"spec": {"replicas": 2}})
    kube.wait(CLUSTER, "db", "CertificateIncomplete", message="name qdrant-db-1.qdrant-db-headless")
    assert 'credential="tls",event="expires",kind="QdrantCluster"' in operator.metrics()


def test_a_certificate_that_runs_out_is_reported_and_rolls_no_pod(kube):
    def issue(end):
        start = end - timedelta(days=90)
        leaf = certificates.issue(certificates.new_authority("ca", start), ["db"], start, end - start)
        kube.put_secret("tls", {"tls.crt": leaf.certificate, "tls.key": leaf.key})

    def template():
        return kube.get("StatefulSet", "qdrant-db")["spec"]["template"]

    now = datetime.now(UTC)
    issue(now + timedelta(days=1))
    rendered(kube, cluster(apiKey=None, tls={"enabled": True, "secretRef": {"name": "tls"}}))
    before, past = template(), now - timedelta(days=35)
    issue(past)
    kube.wait(CLUSTER, "db", status=False, reason="TlsSecretInvalid", message=f"expired on {past:%Y-%m-%d}")
    assert template() == before
    issue(soon := datetime.now(UTC) + timedelta(seconds=3))
    kube.wait(CLUSTER, "db", status=False, reason="TlsSecretInvalid", message=f"expired on {soon:%Y-%m-%d}")


@pytest.mark.parametrize("cascade", ["background", "foreground"])
def test_generated_keys_last_as_long_as_the_volumes(kube, cascade):
    def delete():
        kube.kubectl("delete", "qdrantcluster", "db", f"--cascade={cascade}")
        kube.wait_gone("Secret", "qdrant-db-apikey")

    kube.apply(cluster(apiKey=GENERATED), access_key())
    keys, token = kube.secret("qdrant-db-generated-keys"), kube.secret("app")["token"]
    delete()
    rendered(kube, cluster(apiKey=GENERATED, persistence={"reclaimPolicy": "Delete"}))
    kube.wait(KEY, "app")
    assert kube.secret("qdrant-db-apikey")["api-key"] == keys["api-key"]
    assert kube.secret("app")["token"] == token
    delete()
    assert not kube.find("Secret", "qdrant-db-generated-keys")


def test_irrevocable_tokens_are_reported_until_the_api_key_changes(kube, operator):
    def records():
        return [each for each in kube.list("Secret") if "-token-" in each["metadata"]["name"]]

    plain = {"sutler.dev/revocable": "false"}
    kube.put_secret("admin", {"key": FIRST})
    rendered(kube, cluster())
    kube.apply(access_key("pruned", plain), access_key("stripped", plain))
    for name in ("pruned", "stripped"):
        kube.wait(KEY, name)
    assert kube.condition(CLUSTER, "db", "IrrevocableTokens") is None
    kube.kubectl("delete", "qak", "pruned", "--cascade=foreground")
    kube.wait(CLUSTER, "db", "IrrevocableTokens", message="/pruned cannot be revoked, and work for ever")
    operator.pause()
    kube.patch(KEY, "stripped", {"metadata": {"finalizers": None}})
    kube.delete(KEY, "stripped")
    operator.resume()
    kube.wait(CLUSTER, "db", "IrrevocableTokens", message="/stripped")
    assert len(records()) == 2
    kube.put_secret("admin", {"key": SECOND})
    eventually(lambda: not (records() or kube.condition(CLUSTER, "db", "IrrevocableTokens")))


def test_the_peer_port_is_closed_and_no_other_policy_is_undone(kube):
    def admitted():
        rules = kube.get("NetworkPolicy", "qdrant-db-peers")["spec"]["ingress"]
        return [(rule.get("from"), [each["port"] for each in rule["ports"]]) for rule in rules]

    peers = ([{"podSelector": {"matchLabels": SELECTOR}}], [6335, 6333])
    sutler = [{"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "sutler-system"}}}]
    rendered(kube, cluster(apiKey=None))
    assert admitted() == [peers, (None, [6333, 6334])]
    head = {"apiVersion": "networking.k8s.io/v1", "kind": "NetworkPolicy", "metadata": {"name": "deny"}}
    kube.apply(head | {"spec": {"podSelector": {}}})
    eventually(lambda: admitted() == [peers, (sutler, [6333])])
    assert kube.condition(CLUSTER, "db", "PeerPortOpen") is None
    kube.apply(head | {"spec": {"podSelector": {}, "ingress": [{"from": [{"podSelector": {}}]}]}})
    kube.wait(CLUSTER, "db", "PeerPortOpen", message="NetworkPolicy deny")
    kube.apply(head | {"spec": {"podSelector": {"matchLabels": {"app": "other"}}}})
    eventually(lambda: admitted() == [peers, (None, [6333, 6334])])
    kube.patch(CLUSTER, "db", {"spec": {"networkPolicy": {"enabled": False}}})
    kube.wait_gone("NetworkPolicy", "qdrant-db-peers")


def retained_claim(kube, ordinal, **contents):
    noted = {"sutler.dev/qdrant-volume": json.dumps({"version": "v1.17.1", "distributed": True} | contents)}
    metadata = {"name": f"qdrant-storage-qdrant-db-{ordinal}", "labels": SELECTOR, "annotations": noted}
    spec = {
        "accessModes": ["ReadWriteOnce"],
        "resources": {"requests": {"storage": "10Gi"}},
        "volumeName": "v",
    }
    kube.create({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata, "spec": spec})


def test_a_cluster_that_is_applied_again_respects_what_its_volumes_hold(kube):
    def runs():
        spec = kube.get("StatefulSet", "qdrant-db")["spec"]
        return spec["replicas"], spec["template"]["spec"]["containers"][0]["image"].partition(":")[2]

    for ordinal in range(4):
        retained_claim(kube, ordinal, left=ordinal == 3)
    rendered(kube, cluster(apiKey=None, replicas=2))
    kube.wait(CLUSTER, "db", "ScaleDownUnsafe")
    kube.wait(CLUSTER, "db", "ChangeHeld", reason="VersionSkipHeld", message="the last v1.18")
    assert runs() == (3, "v1.17.1")
    assert kube.get("ConfigMap", "qdrant-db")["data"]["members"] == "0 1 2\n"
    accept(kube, "ChangeHeld")
    eventually(lambda: runs() == (3, "v1.19.0") and not kube.condition(CLUSTER, "db", "ChangeHeld"))


def test_lost_volumes_are_reported_until_they_are_back_or_given_up(kube):
    def lose():
        kube.delete("PersistentVolumeClaim", "qdrant-storage-qdrant-db-0")
        kube.wait(CLUSTER, "db", "DataLost", reason="VolumesLost")

    def regain():
        retained_claim(kube, 0, version="v1.19.0")
        eventually(lambda: not kube.condition(CLUSTER, "db", "DataLost"))
        uid = kube.get("PersistentVolumeClaim", "qdrant-storage-qdrant-db-0")["metadata"]["uid"]
        eventually(lambda: uid in kube.get("ConfigMap", "qdrant-db")["metadata"]["annotations"].values())

    rendered(kube, cluster(apiKey=None))
    regain()
    lose()
    regain()
    lose()
    accept(kube, "DataLost")
    eventually(lambda: not kube.condition(CLUSTER, "db", "DataLost"))
    regain()
    lose()
