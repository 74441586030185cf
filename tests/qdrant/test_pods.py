"""Clusters on real pods, whose image is the stand-in unless SUTLER_TEST_QDRANT names the real program.

A story spends its time waiting for pods, so all run at once, each in a namespace of its own.
"""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sutler.qdrant.protocol.points import COLLECTION
from sutler.sandbox.client import documents
from sutler.sandbox.pki import Authority
from tests.qdrant import servers
from tests.qdrant.objects import CLUSTER, FIRST, KEY, SECOND, accept, access_key, annotate, claims, cluster
from tests.qdrant.running import PATIENCE, Running
from tests.qdrant.servers import create, put
from tests.support import consistently, eventually
from tests.support.node import can_grow_volumes
from tests.support.traffic import Traffic

pytestmark = [pytest.mark.node, pytest.mark.filterwarnings("ignore:.*insecure connection")]

RESTRICTED = {"pod-security.kubernetes.io/enforce": "restricted"}
STORIES = []
AT_ONCE = 3 if servers.REAL else 10


def story(function):
    STORIES.append(function)
    return function


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=qdrant"]


@pytest.fixture(scope="module")
def endings(request, node, operator, module_new_namespace, tmp_path_factory):
    servers.load_images(node, tmp_path_factory.mktemp("image"), ["1.16.3", "1.17.1", "1.18.3", "1.19.0"])
    chosen = [item.callspec.params["plot"] for item in request.session.items if item.path == request.path]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        yield {plot: pool.submit(plot, Running(module_new_namespace(RESTRICTED))) for plot in chosen}


def needs_the_stand_in():
    if servers.REAL:
        pytest.skip("only the stand-in can be told to do this")


@story
def three_peers_outlive_a_lost_volume_and_shrink_to_two(db):
    kube = db.kube
    db.start(replicas=3)
    eventually(lambda: db.copies(COLLECTION) == {0, 1, 2})
    create(db.client(), "docs", shard_number=1, replication_factor=3)
    put(db.client(), "docs")
    kube.apply(access_key("brief"))
    token, brief, peers = kube.secret("app")["token"], kube.secret("brief")["token"], db.peers()
    assert db.answers(brief) == {200}
    kube.delete(KEY, "brief")
    assert [db.answers(each) for each in (brief, token)] == [{401}, {200}]
    assert db.peer_port_needs_a_key(0)

    kube.delete("PersistentVolumeClaim", "qdrant-storage-qdrant-db-0", wait=False)
    kube.delete("Pod", "qdrant-db-0", timeout=PATIENCE)
    db.wait(status=False, message="cannot join while its old peer is listed")
    assert db.answers(token) == {200}
    eventually(lambda: db.call("DELETE", f"/cluster/peer/{peers[0]}?force=true", ordinal=1))
    kube.delete("Pod", "qdrant-db-0", timeout=PATIENCE)  # spares the kubelet's back-off
    db.wait()
    joined = db.peers()
    assert (joined[0] != peers[0], joined | {0: peers[0]}) == (True, peers)
    assert db.call("POST", "/collections/docs/points/count", {"exact": True})["count"] == 1
    eventually(lambda: db.copies(COLLECTION) == {0, 1, 2})

    db.call("POST", "/collections/docs/cluster", {"drop_replica": {"shard_id": 0, "peer_id": peers[1]}})
    eventually(lambda: db.copies("docs") == {2})
    db.edit(replicas=2)
    db.wait("ScaleDownUnsafe", reason="ShardsOnRemovedPeers", message="shard 0 of docs:")
    assert len(db.pods()) == 3
    move = {"shard_id": 0, "from_peer_id": peers[2], "to_peer_id": joined[0]}
    db.call("POST", "/collections/docs/cluster", {"move_shard": move})
    db.wait()
    eventually(lambda: db.call("DELETE", f"/cluster/peer/{peers[2]}"))
    assert (db.client().count("docs").count, db.copies(COLLECTION)) == (1, {0, 1})


@story
def peers_come_to_require_the_key_and_stay_together(db):
    db.start(version="1.17.1", replicas=2)
    assert not db.peer_port_needs_a_key(0)
    seen = set()

    def note():
        pods = db.kube.list("Pod")
        seen.add(frozenset(pod["metadata"]["annotations"]["sutler.dev/peer-auth"] for pod in pods))

    with Traffic(note, pause=0.2):
        db.edit(version="1.18.3")
        eventually(lambda: frozenset(["requires-key"]) in seen and db.wait(), PATIENCE)
    assert not any({"open", "requires-key"} <= each for each in seen)
    assert [db.peer_port_needs_a_key(n) for n in (0, 1)] == [True, True]
    create(db.client(), "docs", shard_number=1, replication_factor=2)
    assert db.copies("docs", 1) == {0, 1}


@story
def unsafe_edits_are_held_also_for_a_cluster_that_is_applied_again(db):
    kube, generated = db.kube, {"autoGenerate": True, "jwtRbac": True}
    db.start(version="1.17.1", apiKey=generated)
    create(db.client(), "docs")
    put(db.client(), "docs")
    before, token = db.pods(), kube.secret("app")["token"]
    for edit, reason in (
        ({"version": "1.19.0"}, "VersionSkipHeld"),
        ({"version": "1.16.3"}, "DowngradeHeld"),
        ({"version": "1.17.1", "cluster": {"enabled": False}}, "ModeChangeHeld"),
    ):
        db.edit(**edit)
        db.wait("Stalled", reason=reason)
        assert db.pods() == before

    kube.delete(CLUSTER, "db")
    kube.wait_gone("Pod", "qdrant-db-0", timeout=PATIENCE)
    kube.apply(cluster(image={"repository": servers.REPOSITORY}, version="1.19.0", apiKey=generated))
    assert db.wait("Stalled", reason="VersionSkipHeld")["version"] == "v1.17.1"
    assert (db.client().count("docs").count, kube.secret("app")["token"]) == (1, token)

    db.edit(version="1.17.1")
    kube.delete("PersistentVolumeClaim", "qdrant-storage-qdrant-db-0", wait=False)
    kube.delete("Pod", "qdrant-db-0", timeout=PATIENCE)
    db.wait("Stalled", reason="VolumesLost")
    accept(kube, "DataLost")
    db.wait()
    assert [each.name for each in db.client().get_collections().collections] == [COLLECTION]


@story
def a_new_api_key_locks_no_client_out(db):
    kube = db.kube
    db.start({"sutler.dev/overlap": "1h"}, replicas=2)
    old = kube.secret("app")["token"]

    def request():
        assert db.answers(kube.secret("app")["token"]) == {200}

    with Traffic(request, pause=0.2):
        kube.put_secret("admin", {"key": SECOND + "\n"})
        db.wait("KeyChanging", reason="Overlapping")
        db.wait()
        eventually(lambda: claims(kube.secret("app")["token"], SECOND))
        assert [db.answers(each) for each in (old, FIRST, SECOND)] == [{200}] * 3
        annotate(kube, CLUSTER, "db", overlap="0s")
        eventually(lambda: db.condition("KeyChanging") is None)
        db.wait()
    assert [db.answers(each) for each in (old, FIRST, SECOND)] == [{403}, {401}, {200}]
    said = [event["reason"] for event in kube.events(CLUSTER, "db")]
    assert {"Rotated", "Revoked"} < set(said)


@story
def with_one_key_at_a_time_tokens_wait_for_the_pods(db):
    kube = db.kube
    db.start(version="1.16.3")
    [before] = db.pods().values()
    kube.put_secret("admin", {"key": SECOND})
    eventually(lambda: claims(kube.secret("app")["token"], SECOND), PATIENCE)
    running = kube.list("Pod", fields="status.phase=Running")
    assert before not in [pod["metadata"]["uid"] for pod in running]
    db.wait()
    assert [db.answers(each) for each in (kube.secret("app")["token"], FIRST)] == [{200}, {401}]


@story
def a_rollout_waits_for_healthy_shards(db):
    needs_the_stand_in()
    db.start(version="1.18.3", replicas=2)
    create(db.client(), "docs", replication_factor=2)
    before = db.pods()

    def mark(state):
        db.call("POST", "/standin/collections/docs/state", {"state": state}, ordinal=1)

    mark("Dead")
    db.edit(version="1.19.0")
    status = db.wait("RolloutBlocked", reason="ShardsUnhealthy", message="shard 0 of docs is Dead")
    assert (status["phase"], status["version"], status["updatedReplicas"]) == ("Upgrading", "1.18.3", 0)
    consistently(lambda: db.pods() == before, 4)

    mark("Active")
    eventually(lambda: db.pods().get(0) != before[0])
    mark("Partial")
    assert db.wait("RolloutBlocked", message="is Partial")["updatedReplicas"] == 1
    assert db.pods()[1] == before[1]

    db.edit(rollout={"strategy": "Readiness"})
    status = db.wait()
    assert (status["phase"], status["version"], status["updatedReplicas"]) == ("Running", "1.19.0", 2)
    assert status["currentRevision"] == status["updateRevision"]
    assert db.condition("RolloutBlocked") is None


@story
def a_bad_version_stops_at_one_pod_and_can_be_taken_back(db):
    db.start(replicas=2)
    before = db.pods()
    db.edit(version="1.19.9", image={"pullPolicy": "Never"})
    eventually(lambda: "ErrImageNeverPull" in str(db.kube.get("Pod", "qdrant-db-0")["status"]), PATIENCE)
    db.wait(status=False, message="kubectl describe pod qdrant-db-0")
    consistently(lambda: db.answers(FIRST) == {200})
    db.edit(version="v1.19.0", image={"pullPolicy": "IfNotPresent"})
    db.wait()
    assert db.pods()[1] == before[1]

    limits = db.kube.kubectl("exec", "qdrant-db-0", "--", "cat", "/proc/1/limits")
    assert re.search(r"Max open files +(\d+) +\1 ", limits)


@story
def tls_is_switched_on_and_its_certificate_renewed(db):
    kube = db.kube
    with tempfile.TemporaryDirectory() as folder:
        authority = Authority.create(Path(folder))

        def issue():
            leaf = authority.issue("db", [db.host, *(f"qdrant-db-{n}.qdrant-db-headless" for n in (0, 1))])
            kube.put_secret(
                "tls", {"tls.crt": leaf.certificate, "tls.key": leaf.key, "root": authority.certificate}
            )

        issue()
        db.start(
            replicas=2,
            tls={"secretRef": {"name": "tls"}, "caKey": "root"},
            cluster={"p2p": {"enableTls": True}},
        )
        create(db.client(), "docs", replication_factor=2)
        db.trust(authority)
        db.edit(tls={"enabled": True})
        assert db.wait()["endpoint"] == kube.secret("app")["url"] == f"https://{db.host}:6333"
        put(db.client(), "docs")
        before = db.pods()
        issue()

    def request():
        assert db.answers(FIRST) == {200}

    with Traffic(request, pause=0.2):
        eventually(lambda: db.pods().get(1) not in (None, before[1]), PATIENCE)
        db.wait()
    assert db.pods()[0] != before[0]
    counts = [db.call("POST", "/collections/docs/points/count", {"exact": True}, n)["count"] for n in (0, 1)]
    assert (counts, db.client().count("docs").count) == ([1, 1], 1)


@story
def a_helm_release_is_taken_over_and_its_volume_grown_and_deleted(db):
    kube = db.kube
    kube.patch("Namespace", kube.namespace, {"metadata": {"labels": dict.fromkeys(RESTRICTED)}})
    labels = {"app.kubernetes.io/name": "qdrant", "app.kubernetes.io/instance": "qdrant-db"}
    for each in documents(Path(__file__).with_name("helm-release.yaml")):
        each["metadata"] |= {"labels": labels, "annotations": {"meta.helm.sh/release-name": "qdrant-db"}}
        kube.create(each)
    kube.wait("Pod", "qdrant-db-0", timeout=PATIENCE)
    admin, helms = servers.client(f"http://{db.host}:6333", FIRST), db.pods()
    eventually(admin.get_collections)
    create(admin, "docs")
    put(admin, "docs")

    db.start(key=FIRST + "\n")
    ours = db.pods()
    assert (ours != helms, db.client().count("docs").count, db.answers(FIRST)) == (True, 1, {200})
    assert "Rotated" not in [event["reason"] for event in kube.events(CLUSTER, "db")]

    size = "11Gi" if can_grow_volumes(kube) else "10Gi"
    db.edit(persistence={"size": size, "reclaimPolicy": "Delete"})
    db.wait()
    claim = ("PersistentVolumeClaim", "qdrant-storage-qdrant-db-0")
    eventually(lambda: kube.get(*claim)["status"]["capacity"] == {"storage": size})
    assert db.pods() == ours
    kube.delete("Pod", "qdrant-db-0", timeout=PATIENCE)
    assert db.client().count("docs").count == 1
    kube.delete(CLUSTER, "db")
    for kind, name in (claim, ("Service", "qdrant-db"), ("Secret", "qdrant-db-apikey")):
        kube.wait_gone(kind, name, timeout=PATIENCE)


@pytest.mark.parametrize("plot", STORIES)
def test_story(plot, endings):
    endings[plot].result()
