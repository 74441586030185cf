"""What the API server refuses."""

import pytest

from sutler.sandbox.client import ApiError
from tests.qdrant.objects import CLUSTER, KEY, OWN_KEY, access_key, cluster

DOCS = {"name": "docs", "access": "r"}


def witness(key, count=1):
    return {"collection": "c", "matches": [{"key": key, "value": 1}] * count}


REFUSED = [
    (access_key(access=None), "exactly one of"),
    (access_key(access="r", collections=[DOCS]), "exactly one of"),
    (access_key(access="rw"), "Unsupported value"),
    (access_key(collections=[]), "list at least one"),
    (access_key(collections=[DOCS, DOCS]), "Duplicate value"),
    (access_key(collections=[DOCS | {"name": f"c{n}"} for n in range(257)]), "at most 256"),
    (access_key(renewBefore="1h"), "needs ttl"),
    (access_key(ttl="1h", renewBefore="60m"), "shorter than ttl"),
    (access_key(ttl="0s", renewBefore="1s"), "shorter than ttl"),
    (access_key(ttl="1h1d"), "spec.ttl"),
    (access_key(ttl="1d", renewBefore="24h"), "shorter than ttl"),
    (access_key(ttl="1.5h"), "spec.ttl"),
    (access_key(subject="s" * 256), "spec.subject"),
    (access_key(valueExists=witness("a", 0)), "at least 1"),
    (access_key(valueExists=witness("a", 33)), "at most 32"),
    (access_key(valueExists=witness("two words")), "matches.0..key"),
    (cluster("n" * 46), "at most 45"),
    (cluster("a.b"), "no dot"),
    (cluster(version="latest"), "spec.version"),
    (cluster(replicas=2, cluster={"enabled": False}), "needs cluster.enabled"),
    (cluster(apiKey=OWN_KEY | {"autoGenerate": True}), "not both"),
    (cluster(readOnlyApiKey={"secretRef": OWN_KEY["secretRef"], "autoGenerate": True}), "not both"),
    (cluster(apiKey={"jwtRbac": True}), "needs a key"),
    (cluster(tls={"enabled": True}), "needs secretRef.name"),
    (cluster(persistence={"size": "10GB"}), "a size such as"),
    (cluster(podDisruptionBudget={"maxUnavailable": 1, "minAvailable": "50%"}), "not both"),
]


@pytest.mark.parametrize(("manifest", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_refused(module_kube, manifest, message):
    with pytest.raises(ApiError, match=message):
        module_kube.create(manifest, dry_run=True)


def test_admitted(module_kube):
    module_kube.create(access_key(ttl="30m1h1h", renewBefore="2h29m"), dry_run=True)
    module_kube.create(access_key(ttl="0s", renewBefore="0s"), dry_run=True)
    module_kube.create(access_key(valueExists=witness('größe."a b"[].c[0]')), dry_run=True)


def test_what_cannot_change(kube):
    kube.apply(access_key(), cluster(snapshotPersistence={"size": "2Gi"}))
    for kind, name, change, message in [
        (KEY, "app", {"clusterRef": {"name": "other"}}, "cannot be changed"),
        (KEY, "app", {"clusterRef": {"namespace": "other"}}, "cannot be changed"),
        (KEY, "app", {"secretName": "app"}, "cannot be changed"),
        (CLUSTER, "db", {"persistence": {"size": "10G"}}, "cannot shrink"),
        (CLUSTER, "db", {"snapshotPersistence": {"size": "1Gi"}}, "cannot shrink"),
        (CLUSTER, "db", {"persistence": {"storageClassName": "fast"}}, "cannot be changed"),
        (CLUSTER, "db", {"cluster": {"p2p": {"port": 7000}}}, "cluster.p2p cannot be changed"),
        (CLUSTER, "db", {"cluster": {"p2p": {"enableTls": True}}}, "cluster.p2p cannot be changed"),
    ]:
        with pytest.raises(ApiError, match=message):
            kube.patch(kind, name, {"spec": change})
    kube.patch(CLUSTER, "db", {"spec": {"persistence": {"size": "11Gi"}}})
    with pytest.raises(ApiError, match="cannot shrink"):
        kube.patch(CLUSTER, "db", {"spec": {"persistence": None}})


def test_the_peer_link_is_fixed_from_when_the_cluster_is_distributed(kube):
    kube.apply(cluster(cluster={"enabled": False}))
    kube.patch(CLUSTER, "db", {"spec": {"cluster": {"enabled": True, "p2p": {"port": 7000}}}})
    kube.patch(CLUSTER, "db", {"spec": {"cluster": {"p2p": {"enableTls": None}}}})
    for dropped in (None, {"p2p": None}):
        with pytest.raises(ApiError, match=r"cluster\.p2p cannot be changed"):
            kube.patch(CLUSTER, "db", {"spec": {"cluster": dropped}})
