"""A token stops working when it should, and only then. Each test has a server of its own."""

import shutil

import pytest
from qdrant_client import models

from sutler.qdrant.protocol.points import COLLECTION
from tests.qdrant import servers
from tests.qdrant.objects import CLUSTER, FIRST, KEY, access_key, annotate, claims, cluster
from tests.support import eventually

pytestmark = [pytest.mark.usefixtures("operator"), pytest.mark.filterwarnings("ignore:.*insecure connection")]

NO_FINALIZER = {"metadata": {"finalizers": None}}


@pytest.fixture(scope="module")
def operator_args():
    """Revoking needs no cluster controller."""
    return ["--controllers=qdrant,-qdrantcluster"]


@pytest.fixture
def kube(kube):
    kube.put_secret("admin", {"key": FIRST})
    kube.apply(cluster(annotations={"sutler.dev/allow-namespaces": "*"}))
    return kube


@pytest.fixture
def server(kube, processes):
    return servers.Local(processes, kube, key=FIRST)


@pytest.fixture
def issue(kube, server):
    """Makes a key, and returns its token, which must work as soon as it can be read."""

    def issue(name="app", annotations=None, team=kube, **spec):
        team.apply(
            access_key(name, annotations, clusterRef={"name": "db", "namespace": kube.namespace}, **spec)
        )
        token = team.secret(name)["token"]
        assert server.answer(token) == 200
        team.wait(KEY, name)
        return token

    return issue


def successor(kube, old, name="app"):
    return eventually(lambda: {kube.secret(name)["token"]} - {old}).pop()


def point_of(token):
    return claims(token)["value_exists"]["matches"][0]["value"]


def records(kube):
    return [each for each in kube.list("Secret") if each["metadata"]["name"].startswith("qdrant-db-token-")]


def test_deleting_a_key_or_its_secret_ends_its_token_alone(kube, server, issue):
    token, other = issue(), issue("other")
    kube.kubectl("delete", "qak", "app", "--cascade=foreground")  # as Argo CD prunes
    assert [server.answer(each) for each in (token, other)] == [401, 200]
    kube.wait_gone("Secret", "app")
    again = issue()
    assert [server.answer(each) for each in (token, again)] == [401, 200]
    kube.delete("Secret", "other")
    assert [server.answer(each) for each in (successor(kube, other, "other"), other)] == [200, 401]


def test_a_replaced_token_works_for_its_overlap(kube, server, issue):
    first = issue(annotations={"sutler.dev/overlap": "1h"}, access="m")
    kube.patch(KEY, "app", {"spec": {"access": "r"}})
    second = successor(kube, first)
    annotate(kube, KEY, "app", rotate="1", overlap="1s")
    third = successor(kube, second)
    eventually(lambda: server.answer(second) == 401)
    assert [server.answer(each) for each in (first, third)] == [200, 200]
    annotate(kube, KEY, "app", rotate="2", revoke_now="2")
    assert [server.answer(each) for each in (successor(kube, third), first, third)] == [200, 401, 401]


def test_a_renewed_token_works_until_it_expires_or_is_revoked(kube, server, issue):
    first = issue(annotations={"sutler.dev/overlap": "0s"}, ttl="10m", renewBefore="9m58s")
    second = successor(kube, first)
    assert [server.answer(each) for each in (successor(kube, second), second, first)] == [200] * 3
    kube.delete(KEY, "app")
    assert [server.answer(each) for each in (second, first)] == [401] * 2


def test_revoking_waits_for_no_new_token(kube, server, issue):
    frozen, stalled = issue(), issue("stalled")
    kube.patch("Secret", "app", {"immutable": True})
    kube.patch(KEY, "stalled", {"spec": {"ttl": "9999999h"}})
    kube.wait(KEY, "stalled", "Stalled")
    for name in ("app", "stalled"):
        annotate(kube, KEY, name, rotate="1", revoke_now="1")
    eventually(lambda: [server.answer(each) for each in (frozen, stalled)] == [401, 401])
    annotate(kube, KEY, "stalled", rotate=None, revoke_now=None)
    kube.patch(KEY, "stalled", {"spec": {"ttl": None}})
    assert [server.answer(each) for each in (successor(kube, stalled, "stalled"), stalled)] == [200, 401]


def test_withdrawn_consent_ends_a_token_for_good(kube, server, issue, new_namespace):
    team = new_namespace()
    token = issue(team=team)
    team.patch("Secret", "app", {"metadata": {"finalizers": ["example.com/keep"]}})
    annotate(kube, CLUSTER, "db", allow_namespaces=None)
    eventually(lambda: server.answer(token) == 401)
    annotate(kube, CLUSTER, "db", allow_namespaces="*")
    assert [server.answer(each) for each in (successor(team, token), token)] == [200, 401]
    team.patch("Secret", "app", NO_FINALIZER)


def test_a_token_ends_whether_or_not_the_finalizer_runs(kube, server, issue, new_namespace, operator):
    team, leaving = new_namespace(), new_namespace()
    ended = [issue("stripped", team=team), issue("lingering", team=team), issue(team=leaving)]
    kept = issue()
    operator.stop()
    team.patch(KEY, "stripped", NO_FINALIZER)
    team.delete(KEY, "stripped")
    team.patch(KEY, "lingering", {"metadata": {"finalizers": ["example.com/keep"]}})
    team.delete(KEY, "lingering", wait=False)
    kube.delete("Namespace", leaving.namespace, wait=False)
    operator.start()
    eventually(lambda: [server.answer(each) for each in (*ended, kept)] == [401, 401, 401, 200])
    eventually(lambda: len(records(kube)) == 1)
    team.patch(KEY, "lingering", NO_FINALIZER)


def test_while_qdrant_is_away_a_deletion_and_a_rotation_wait(kube, server, issue):
    deleted, rotated = issue("deleted"), issue()
    server.process.stop()
    kube.delete(KEY, "deleted", wait=False)
    annotate(kube, KEY, "app", rotate="1", overlap="0s")
    for name in ("deleted", "app"):
        kube.wait(KEY, name, status=False, reason="QdrantUnreachable")
    server.stop()
    for name in ("deleted", "app"):
        kube.wait(KEY, name, status=False, reason="QdrantDown")
    assert kube.secret("app")["token"] == rotated
    server.start()
    kube.wait_gone(KEY, "deleted")
    assert [server.answer(each) for each in (deleted, successor(kube, rotated))] == [401, 200]
    eventually(lambda: server.answer(rotated) == 401)


def test_a_token_from_before_the_server_works_once_it_is_up(kube, processes):
    kube.apply(access_key(), access_key("never-used"))
    token, unused = kube.secret("app")["token"], kube.secret("never-used")["token"]
    kube.wait(KEY, "app", message="once Qdrant is up")
    kube.delete(KEY, "never-used")
    server = servers.Local(processes, kube, key=FIRST)
    eventually(lambda: kube.get(KEY, "app")["status"]["tokenIds"] == [point_of(token)])
    assert [server.answer(each) for each in (token, unused)] == [200, 401]
    assert kube.secret("app")["token"] == token


def test_a_restored_volume_revives_no_key_and_loses_none(kube, server, issue):
    revoked = issue("revoked")
    volume, backup = server.directory / "storage", server.directory / "backup"
    server.stop()
    shutil.copytree(volume, backup)
    server.start()
    kube.delete(KEY, "revoked")
    later = issue()
    server.stop()
    shutil.rmtree(volume)
    backup.rename(volume)
    server.start()
    eventually(lambda: [server.answer(each) for each in (revoked, later)] == [401, 200])


@pytest.mark.slow  # it waits for the routine sweep
def test_a_restored_snapshot_revives_no_key_though_none_is_left(kube, server, issue, operator):
    revoked, admin = issue(), server.admin()
    snapshot = server.directory / "snapshots" / COLLECTION / admin.create_snapshot(COLLECTION).name
    kube.delete(KEY, "app")
    eventually(lambda: not records(kube))
    operator.pause()
    admin.recover_snapshot(COLLECTION, snapshot.as_uri())
    assert server.answer(revoked) == 200
    operator.resume()
    eventually(lambda: server.answer(revoked) == 401)


def test_a_restored_record_waits_for_its_key_and_admits_nobody_meanwhile(kube, server, issue, new_namespace):
    """Velero's order: the cluster's Secrets, with Sutler running, and the guest's namespace later."""

    def restore(client, saved):
        kept = {field: saved["metadata"][field] for field in ("name", "annotations")}
        client.create(
            {field: value for field, value in saved.items() if field != "status"} | {"metadata": kept}
        )

    team = new_namespace()
    token = issue(team=team)
    [record], secret, key = records(kube), team.get("Secret", "app"), team.get(KEY, "app")
    team.delete(KEY, "app")
    team.wait_gone("Secret", "app")
    eventually(lambda: not records(kube))
    restore(kube, record)
    issue("later")  # so the record has been looked at
    assert (server.answer(token), len(records(kube))) == (401, 2)
    restore(team, secret)
    restore(team, key)
    team.wait(KEY, "app")
    assert (team.secret("app")["token"], server.answer(token)) == (token, 200)


def test_points_that_someone_else_wrote_or_deleted_are_mended(kube, server, issue):
    revoked, kept, admin = issue("revoked"), issue(), server.admin()
    both = {"id": [point_of(revoked), point_of(kept)]}
    admin.upsert(
        COLLECTION, [models.PointStruct(id=each, vector={}, payload=both) for each in (1, point_of(kept))]
    )
    kube.delete(KEY, "revoked")
    assert [server.answer(each) for each in (revoked, kept)] == [401, 200]
    admin.delete_collection(COLLECTION)
    annotate(kube, CLUSTER, "db", reconcile="1")
    eventually(lambda: server.answer(kept) == 200)


def test_strict_mode_and_an_alias_stop_no_revocation_and_cost_no_data(kube, server, issue):
    first, second, kept, admin = issue("first"), issue("second"), issue(), server.admin()
    strict = models.StrictModeConfig(enabled=True, max_query_limit=1)
    admin.update_collection(COLLECTION, strict_mode_config=strict)
    kube.delete(KEY, "first")
    assert server.answer(first) == 401

    servers.create(admin, "docs")
    servers.put(admin, "docs")
    admin.update_collection_aliases(
        [
            models.CreateAliasOperation(create_alias={"collection_name": "docs", "alias_name": "a"}),
            models.RenameAliasOperation(rename_alias={"old_alias_name": "a", "new_alias_name": COLLECTION}),
        ]
    )
    kube.delete(KEY, "second")
    assert ([server.answer(each) for each in (second, kept)], admin.count("docs").count) == ([401, 200], 1)


def test_a_foreign_collection_is_left_alone_and_no_key_stays_ready(kube, server, issue, operator):
    token, admin = issue(), server.admin()
    operator.pause()
    admin.delete_collection(COLLECTION)
    servers.create(admin, COLLECTION)
    servers.put(admin, COLLECTION)
    operator.resume()
    annotate(kube, CLUSTER, "db", reconcile="1")
    kube.wait(KEY, "app", status=False, reason="PointMissing", message="left alone")
    assert kube.condition(KEY, "app", "TokensUnchecked")["status"] == "True"
    assert (server.answer(token), admin.count(COLLECTION).count) == (401, 1)
    admin.delete_collection(COLLECTION)
    annotate(kube, CLUSTER, "db", reconcile="2")
    kube.wait(KEY, "app")
    assert (server.answer(token), kube.condition(KEY, "app", "TokensUnchecked")) == (200, None)


def test_opting_out_and_in_again(kube, server, issue):
    first = issue(annotations={"sutler.dev/overlap": "0s"})
    annotate(kube, KEY, "app", revocable="false")
    plain = successor(kube, first)
    assert claims(plain) == {"access": "r"}
    eventually(lambda: server.answer(first) == 401)
    annotate(kube, KEY, "app", revocable=None)
    last = successor(kube, plain)
    status = kube.wait(KEY, "app", "IrrevocableTokens", message="works for ever")["status"]
    assert "cannot be revoked" in status["credential"]["scope"]
    kube.delete(KEY, "app")
    assert [server.answer(each) for each in (plain, last)] == [200, 401]
