"""What the controller writes and refuses, on an API server with no node: no pod ever starts."""

from datetime import UTC, datetime, timedelta

import pytest

from sutler.credentials import certificates
from sutler.nats.cluster import names
from sutler.sandbox import identity
from sutler.sandbox.client import ApiError
from sutler.sandbox.node.volumes import STORAGE_CLASS
from tests.nats.cluster import cert_manager
from tests.nats.cluster.rig import AUTH, KIND, Authority, Cluster, P, example, manifest, volume
from tests.support import eventually

ISSUED = {"certManager": {"issuerRef": {"name": "ca"}}}
GATEWAY = {"discovery": "Explicit", "remotes": [{"name": "nats", "url": "tls://east.example:7222"}]}
HUB = {"connectionRef": {"name": "hub"}}

REFUSED = [
    (manifest(version="2.13.9"), "from 2.14.0 on"),
    (manifest(version="v2.15.0"), "no v in front"),
    (manifest(version="latest"), "such as 2.15.3"),
    (manifest(replicas=0), "spec.replicas"),
    (manifest("n" * 50), "at most 49"),
    (manifest("a.b"), "no dot"),
    (manifest(leafnodes={}), "needs auth"),
    (manifest(leafRemotes=[HUB], jetstream={}), "jetstream.domain"),
    (
        manifest(leafRemotes=[HUB | {"localSystemAccount": True, "localAccountTrustRef": {"name": "a"}}]),
        "not both",
    ),
    (manifest(tls={}), "either secretRef or certManager"),
    (manifest(routes={"tls": ISSUED | {"enabled": False}}), "needs enabled"),
    (manifest(gateway=GATEWAY | {"remotes": []}), "at least 1"),
    (manifest(gateway=GATEWAY | {"remotes": GATEWAY["remotes"] * 2}), "Duplicate"),
    (manifest(gateway=GATEWAY | {"remotes": [{"name": "a", "url": "host"}]}), "one URL with a port"),
    (manifest(gateway=GATEWAY | {"advertise": "tls://a:1"}), "HOST:PORT"),
    (manifest(image={"digest": "sha256:abc"}), "image.digest"),
    (manifest(jetstream={"domain": "a.b"}), "jetstream.domain in body"),
    (manifest(jetstream={"syncInterval": "1w"}), "always, or such as"),
    (manifest(jetstream=volume() | {"ephemeral": True}), "ephemeral or volumeClaimTemplate"),
    (manifest(tls={"certManager": {"issuerRef": {"name": "a"}, "extraNames": ["a:4222"]}}), "extraNames"),
    (manifest(maxPayload="65Mi"), "1Ki to 64Mi"),
    (manifest(mqtt={}), "needs jetstream"),
]


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=nats-cluster,nats-auth", "--cluster-domain=corp.example"]


@pytest.fixture
def cluster(operator, kube):
    return Cluster(kube)


def created(cluster, count=3):
    eventually(lambda: len(cluster.objects("StatefulSet")) == count)
    return cluster.objects("StatefulSet")


def templates(cluster):
    return {name: each["spec"]["template"] for name, each in cluster.objects("StatefulSet").items()}


@pytest.mark.parametrize(("refused", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_refused_at_apply(module_kube, refused, message):
    with pytest.raises(ApiError, match=message):
        module_kube.create(refused, dry_run=True)


def test_a_restart_whose_report_was_lost_is_not_taken_for_done(cluster, operator, kube):
    before = cluster.apply(replicas=1, version="2.15.0").wait("Progressing", True, "Creating")
    cluster.edit(version="2.15.3")
    eventually(lambda: "2.15.3" in str(templates(cluster)))
    operator.stop()
    for each in before["conditions"]:
        if each["type"] == "Progressing":
            each |= {"status": "False", "reason": "UpToDate"}
    kube.patch(KIND, "nats", [{"op": "replace", "path": "/status", "value": before}], subresource="status")
    operator.start()
    eventually(lambda: cluster.status["config"]["revision"] != before["config"]["revision"])
    assert kube.condition(KIND, "nats", "Progressing")["reason"] == "RollingRestart"


def test_a_version_moves_by_one_minor(kube):
    kube.apply(manifest(version="2.14.10"))
    with pytest.raises(ApiError, match="one minor version"):
        kube.apply(manifest(version="2.16.0"))
    for version in ("2.15.3", "2.15.0", "2.14.0"):
        kube.apply(manifest(version=version))


def test_the_objects_of_a_cluster(cluster, kube):
    scraper = {"podSelector": {"matchLabels": {"app": "prometheus"}}}
    patch = {"containers": [{"name": "nats", "env": [{"name": "A", "value": "1"}]}], "affinity": {}}
    cluster.apply(
        resources={"limits": {"memory": "4Gi"}},
        jetstream=volume("20Gi"),
        exporter={"from": [scraper]},
        podTemplate={"metadata": {"labels": {"team": "a", f"{P}/server": "other"}}, "spec": patch},
    )
    template = created(cluster)["nats-1"]["spec"]["template"]
    assert {"team": "a", f"{P}/server": "nats-1"}.items() <= template["metadata"]["labels"].items()
    server, exporter = template["spec"]["containers"]
    assert {each["name"]: each["value"] for each in server["env"]} == {
        "GOMEMLIMIT": "3865470566",
        "SSL_CERT_FILE": "/etc/nats-config/authorities.pem",
        "A": "1",
    }
    assert (server["image"], exporter["name"]) == ("docker.io/library/nats:2.15.3", "exporter")
    assert not template["spec"].get("affinity")
    assert set(cluster.objects("Service")) == {"nats", "nats-headless"}
    assert kube.get("PodDisruptionBudget", "nats")["spec"]["maxUnavailable"] == 1
    rules = {
        rule["ports"][0]["port"]: rule.get("from")
        for rule in kube.get("NetworkPolicy", "nats")["spec"]["ingress"]
    }
    home = {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "sutler-system"}}}
    peers = {"podSelector": {"matchLabels": {f"{P}/cluster": "nats"}}}
    assert rules == {4222: None, 6222: [peers], 8222: [home], 7777: [home, scraper]}

    status = cluster.wait("Ready", False, "QuorumUnavailable")
    assert status["jetstream"]["limits"] == {"maxMemoryStore": "3Gi", "maxFileStore": "18304Mi"}
    assert status["endpoints"]["client"] == cluster.url
    assert status["config"]["appliedBy"] == "Restart"
    cluster.wait("Settled", "Unknown", "ObservationFailed")

    cluster.edit(monitor={"networkPolicy": False})
    kube.wait_gone("NetworkPolicy", "nats")
    kube.delete("ConfigMap", "nats-0-config")
    assert cluster.config(0)["server_name"] == "nats-0"
    kube.patch("StatefulSet", "nats-0", {"spec": {"replicas": 0}})
    eventually(lambda: kube.get("StatefulSet", "nats-0")["spec"]["replicas"] == 1)
    assert templates(cluster)["nats-1"] == template
    kube.delete(KIND, "nats")  # it never ran, so nothing holds it


@pytest.mark.parametrize(
    ("change", "reason", "message"),
    [
        ({"podTemplate": {"spec": {"containers": "nats"}}}, "UnsupportedSpec", "must be a list"),
        ({"podTemplate": {"spec": {"nodeSelecter": {"a": "b"}}}}, "UnsupportedSpec", "nodeSelecter"),
        ({"podTemplate": {"spec": {"restartPolicy": "Never"}}}, "UnsupportedSpec", "restartPolicy"),
        ({"serverTags": {"a": "\x00"}}, "UnsupportedSpec", "control character"),
        ({"auth": AUTH}, "TrustNotFound", "main"),
        ({"auth": {"trustRef": {"name": "a", "namespace": "default"}}}, "NoGrant", "NatsReferenceGrant"),
        ({"tls": {"secretRef": {"name": "absent"}}}, "ClientCertificateNotReady", "tls.key"),
        ({"gateway": GATEWAY}, "GatewayWithoutTLS", "--allow-gateway-without-tls"),
        ({"leafRemotes": [HUB]}, "LeafRemoteNotFound", "hub"),
        ({"leafRemotes": [HUB, HUB]}, "UnsupportedSpec", "the same NatsConnection"),
        ({"leafRemotes": [HUB | {"localSystemAccount": True}]}, "UnsupportedSpec", "need auth"),
    ],
)
def test_a_bad_change_touches_no_server(operator, module_kube, change, reason, message):
    cluster = Cluster(module_kube).apply(replicas=1)
    created(cluster, 1)
    before = templates(cluster), cluster.config()
    cluster.apply(replicas=1, **change).held(reason, message)
    assert (templates(cluster), cluster.config()) == before


def test_flags_allow_a_gateway_without_tls_and_leave_ids_to_the_platform(cluster, operator):
    cluster.apply(replicas=1, gateway=GATEWAY).wait("Ready", False, "GatewayWithoutTLS")
    operator.restart(*operator.arguments, "--allow-gateway-without-tls", "--no-fixed-user-ids")
    assert "tls" not in cluster.config()["gateway"]
    context = created(cluster, 1)["nats-0"]["spec"]["template"]["spec"]["securityContext"]
    assert set(context) == {"runAsNonRoot", "fsGroupChangePolicy", "seccompProfile"}


def test_no_server_starts_on_a_claim_that_is_being_deleted(cluster, kube):
    labels = {f"{P}/cluster": "nats", f"{P}/server": "nats-0"}
    metadata = {"name": "data-nats-0-0", "labels": labels, "finalizers": ["example.com/held"]}
    template = volume(accessModes=["ReadWriteOnce"])["volumeClaimTemplate"]
    kube.create({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata} | template)
    kube.delete("PersistentVolumeClaim", "data-nats-0-0", wait=False)
    cluster.apply(jetstream=volume()).wait("Progressing", True, "ClaimTerminating", "data-nats-0-0")
    assert set(cluster.objects("StatefulSet")) == {"nats-1", "nats-2"}
    kube.patch("PersistentVolumeClaim", "data-nats-0-0", {"metadata": {"finalizers": None}})
    created(cluster)


def test_trust_must_be_there_and_valid(cluster, kube):
    kube.apply(identity.manifest("NatsOperatorTrust", "main", operatorRef={"name": "main"}))
    cluster.apply(auth=AUTH).wait("Ready", False, "TrustNotReady")
    for name in ("main", "other"):
        identity.create_operator(kube, name)
    created(cluster)
    main, other = (kube.wait("NatsOperator", name)["status"] for name in ("main", "other"))
    assert cluster.config()["system_account"] == main["systemAccount"]["publicKey"]
    mixed = {"operatorJWT": main["jwt"], "systemAccountJWT": other["systemAccount"]["jwt"]}
    kube.apply(identity.manifest("NatsOperatorTrust", "main", **mixed))
    cluster.held("TrustInvalid", "not signed by")
    assert cluster.config()["system_account"] == main["systemAccount"]["publicKey"]


def test_a_certificate_must_be_usable(cluster, kube):
    authority, wildcard = Authority(), f"*.nats-headless.{kube.namespace}.svc"
    kube.put_secret("own", dict.fromkeys(("tls.crt", "tls.key", "ca.crt"), "junk"))
    cluster.apply(routes={"tls": {"secretRef": {"name": "own"}}}).held("RouteCertificateNotReady", "PEM")
    authority.issue(kube, "own", "elsewhere.example")
    cluster.held("RouteCertificateNotReady", wildcard)
    authority.issue(kube, "own", wildcard, lifetime=timedelta(minutes=-1))
    cluster.held("RouteCertificateNotReady", "expired")
    assert not cluster.objects("StatefulSet")
    authority.issue(kube, "own", wildcard)
    created(cluster)


def test_the_route_certificate_is_renewed_under_the_same_authority(cluster, kube):
    created(cluster.apply())
    stored, revision = kube.secret_bytes("nats-routes-ca"), cluster.config()["server_metadata"]
    authority = certificates.KeyPair(stored["tls.crt"], stored["tls.key"])
    hosts = certificates.inspect(kube.secret_bytes("nats-routes-tls")["tls.crt"]).hosts
    aged = certificates.issue(authority, hosts, datetime.now(UTC) - timedelta(days=250))
    data = {"tls.crt": aged.certificate, "tls.key": aged.key}
    kube.put_secret("nats-routes-tls", data, type="kubernetes.io/tls")
    eventually(lambda: cluster.config()["server_metadata"] != revision)
    renewed = kube.secret_bytes("nats-routes-tls")
    assert certificates.inspect(renewed["tls.crt"]).not_after > datetime.now(UTC) + timedelta(days=360)
    assert renewed["ca.crt"] == authority.certificate


def test_certificates_are_ordered_from_cert_manager(cluster, kube):
    kube.apply(example(kube, "with-accounts")[1:4])
    listeners = {
        "gateway": GATEWAY | {"tls": ISSUED, "advertise": "10.0.0.1:7222"},
        "leafnodes": {"tls": {"certManager": ISSUED["certManager"] | {"extraNames": ["hub.example", "::1"]}}},
    }
    cluster.apply(auth=AUTH, tls=ISSUED, routes={"tls": ISSUED}, **listeners)
    cluster.wait("Progressing", True, "ClientCertificateNotReady", "cert-manager is not installed")
    kube.apply(cert_manager.CRD)
    try:
        eventually(lambda: len(cluster.objects("Certificate")) == 4, 120)
        orders = {name: each["spec"] for name, each in cluster.objects("Certificate").items()}
        gateway = orders["nats-gateway"]
        assert (gateway["dnsNames"], gateway["ipAddresses"]) == (["east.example"], ["10.0.0.1"])
        assert "client auth" in gateway["usages"]
        assert {cluster.host, f"{cluster.host}.corp.example"} <= set(orders["nats-client"]["dnsNames"])
        hub = orders["nats-leafnodes"]
        assert (hub["dnsNames"][-1], len(hub["dnsNames"]), hub["ipAddresses"]) == ("hub.example", 3, ["::1"])
        assert not cluster.objects("StatefulSet")
        cert_manager.issue_all(kube, Authority())
        created(cluster)
        cluster.edit(tls=None)
        kube.wait_gone("Certificate", "nats-client")
    finally:
        kube.delete("CustomResourceDefinition", cert_manager.CRD["metadata"]["name"])


def test_another_owners_object_is_left_alone(cluster, kube):
    service = {
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": {"name": "nats"},
        "spec": {"ports": [{"port": 1}]},
    }
    kube.apply(service)
    cluster.apply().wait("Ready", False, "ReconcileFailed", "Service")
    assert kube.get("Service", "nats")["spec"]["ports"][0]["port"] == 1
    kube.delete("Service", "nats")
    created(cluster)


def test_creds_are_copied_only_under_a_grant(cluster, kube, new_namespace):
    home = new_namespace()
    identity.create_operator(home, "main")
    home.apply(identity.connection("hub", ["nats://hub.example:7422"], "main-auth-creds"))
    remote = {"connectionRef": {"name": "hub", "namespace": home.namespace}}
    cluster.apply(replicas=1, leafRemotes=[remote]).wait("Ready", False, "NoGrant")
    assert not kube.find("Secret", "nats-leaf-remotes")
    source = {"group": P, "kind": KIND, "namespace": kube.namespace}
    to = {"group": "nats.mikluko.io", "kind": "NatsConnection"}
    home.apply(identity.manifest("NatsReferenceGrant", "edge", **{"from": [source], "to": [to]}))
    created(cluster, 1)
    assert list(kube.secret("nats-leaf-remotes")) == [f"{home.namespace}_hub.creds"]
    home.delete("NatsReferenceGrant", "edge")
    cluster.wait("LeafnodesConnected", False, "NoGrant")
    assert not (kube.find("Secret", "nats-leaf-remotes") or {}).get("data")
    eventually(lambda: "leafnodes" not in cluster.config())


def test_a_restored_leaf_keeps_its_creds_until_its_grant_is_back(cluster, operator, kube, new_namespace):
    home = new_namespace()
    identity.create_operator(home, "main")
    home.apply(identity.connection("hub", ["tls://hub.example:7422"], "main-auth-creds"))
    source = {"group": P, "kind": KIND, "namespace": kube.namespace}
    to = {"group": "nats.mikluko.io", "kind": "NatsConnection"}
    grant = identity.manifest("NatsReferenceGrant", "edge", **{"from": [source], "to": [to]})
    home.apply(grant)
    created(
        cluster.apply(
            replicas=1, leafRemotes=[{"connectionRef": {"name": "hub", "namespace": home.namespace}}]
        ),
        1,
    )
    before = kube.secret("nats-leaf-remotes"), cluster.config()
    assert "BEGIN CERTIFICATE" in before[0]["authorities.pem"]

    operator.stop()
    saved = kube.patch(KIND, "nats", {"metadata": {"finalizers": None}})
    kube.delete(KIND, "nats")
    home.delete("NatsReferenceGrant", "edge")
    restored = manifest(**saved["spec"])
    restored["metadata"]["annotations"] = saved["metadata"]["annotations"]
    kube.apply(restored)
    operator.start()
    cluster.held("NoGrant")
    assert (kube.secret("nats-leaf-remotes"), cluster.config()) == before

    home.apply(grant)
    eventually(lambda: cluster.status.get("config"))
    home.delete("NatsReferenceGrant", "edge")
    eventually(lambda: "leafnodes" not in cluster.config())
    assert f"{home.namespace}_hub.creds" not in (kube.find("Secret", "nats-leaf-remotes") or {}).get(
        "data", {}
    )


def test_a_request_that_is_applied_again_and_again_acts_once(cluster, kube):
    def apply(value):
        wanted = manifest()
        wanted["metadata"]["annotations"] = {f"{P}/replace-server": value, f"{P}/restart-all": "true"}
        kube.apply(wanted)
        cluster.passed()
        assert (
            wanted["metadata"]["annotations"].items()
            <= kube.get(KIND, "nats")["metadata"]["annotations"].items()
        )
        return cluster.phases()

    assert apply("nats-0") == {}  # it came with a cluster that had no server yet
    assert apply("nats-1") == {"nats-1": "Requested"}
    assert apply("") == {}
    assert apply("nats-1") == apply("nats-0") == {}
    assert apply("nats-1@2") == {"nats-1": "Requested"}


def test_force_delete_false_does_not_skip_the_guard(cluster, kube):
    created(cluster.apply(replicas=1, jetstream={}), 1)
    kube.patch(KIND, "nats", {"status": {"version": "2.15.3"}}, subresource="status")  # it has run
    cluster.annotate(f"{P}/force-delete", "false")
    kube.delete(KIND, "nats", wait=False)
    cluster.wait("Deleting", True, "ObservationFailed", timeout=60)
    cluster.annotate(f"{P}/force-delete", "")
    kube.wait_gone(KIND, "nats")


@pytest.mark.parametrize("expandable", [True, False])
def test_a_claim_grows_in_place_if_its_class_allows(cluster, kube, expandable):
    name, kind = kube.namespace, "PersistentVolumeClaim"
    kube.apply(STORAGE_CLASS | {"metadata": {"name": name}, "allowVolumeExpansion": expandable})
    created(cluster.apply(replicas=1, jetstream=volume(storageClassName=name)), 1)
    cluster.bind_claim(0, "1Gi", name)
    claims, limit = cluster.uids(kind), cluster.config()["jetstream"]["max_file_store"]
    eventually(
        lambda: kube.get(kind, "data-nats-0-0")["metadata"]["annotations"][names.FILE_LIMIT] == str(limit)
    )
    cluster.edit(jetstream=volume("2Gi"))
    if not expandable:
        cluster.wait("Progressing", True, "ReplacingServer", timeout=60)
        return
    eventually(lambda: kube.get(kind, "data-nats-0-0")["spec"]["resources"]["requests"] == {"storage": "2Gi"})
    cluster.wait("Progressing", True, "GrowingVolumes", "data-nats-0-0", timeout=60)
    assert cluster.config()["jetstream"]["max_file_store"] == limit
    kube.patch(kind, "data-nats-0-0", {"status": {"capacity": {"storage": "2Gi"}}}, subresource="status")
    eventually(lambda: cluster.config()["jetstream"]["max_file_store"] > 2**30)
    assert cluster.uids(kind) == claims


def test_a_foreground_deletion_takes_nothing_from_the_servers_until_the_guard_allows(cluster, kube):
    created(cluster.apply(jetstream={}))
    owner = {"apiVersion": manifest()["apiVersion"], "kind": KIND, "name": "nats", "controller": True}
    owner["uid"] = kube.get(KIND, "nats")["metadata"]["uid"]
    released = [("StatefulSet", "nats-0"), ("Secret", "nats-routes-ca")]
    for kind, name in released:  # as the first release wrote them
        kube.patch(kind, name, {"metadata": {"ownerReferences": [owner]}})
    eventually(lambda: all("ownerReferences" not in kube.get(*each)["metadata"] for each in released))
    kinds = ("StatefulSet", "ConfigMap", "Service", "NetworkPolicy", "Secret")
    before = [cluster.uids(kind) for kind in kinds]
    objects = [each for kind in kinds for each in cluster.objects(kind).values()]
    assert [each["metadata"]["name"] for each in objects if "ownerReferences" in each["metadata"]] == []
    kube.patch(KIND, "nats", {"status": {"version": "2.15.3"}}, subresource="status")  # it has run
    kube.kubectl("delete", KIND, "nats", "--cascade=foreground", "--wait=false")
    cluster.wait("Deleting", True, "ObservationFailed", timeout=60)
    eventually(lambda: "foregroundDeletion" not in kube.get(KIND, "nats")["metadata"]["finalizers"], 90)
    assert [cluster.uids(kind) for kind in kinds] == before

    kube.delete("Secret", "nats-routes-tls")
    assert kube.secret("nats-routes-tls")  # certificates are still renewed
    cluster.annotate(f"{P}/force-delete")
    kube.wait_gone(KIND, "nats")
    assert not any(map(cluster.objects, kinds))


def test_an_orphaning_deletion_leaves_the_servers(cluster, kube):
    created(cluster.apply(replicas=1), 1)
    kube.kubectl("delete", KIND, "nats", "--cascade=orphan", "--timeout=90s")
    assert list(cluster.objects("StatefulSet")) == ["nats-0"]
