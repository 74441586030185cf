"""`sutler restore`, and the resources that come after it. tests/install has the same with real services."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from sutler.credentials.ledger import LEDGER
from sutler.inspection.names import InspectionError
from sutler.inspection.restore import came_first, made_by_sutler, owners_of, restore, secrets_in
from sutler.kube import manifests
from sutler.kube.client import KubeClient
from sutler.kube.model import FIRST_UID
from sutler.kube.resource import Key
from sutler.nats.labels import GENERATED_FOR
from sutler.runtime.ownership import OWNER, Mark
from sutler.runtime.restore import (
    AWAITS_OWNER,
    CREDENTIAL,
    RESTORED_UNTIL,
    STATE,
    restored_until,
)
from tests.runtime.widgets import counting
from tests.support import eventually
from tests.support.realm import user
from tests.support.toy import widget


def saved(namespace, name, owner, created="2026-01-01T00:00:00Z", **fields):
    """As `kubectl get` gave it in the old cluster."""
    reference = {"apiVersion": "v1", "kind": "ConfigMap", "name": "gone", "uid": "gone", "controller": True}
    metadata = {"namespace": namespace, "name": name, "annotations": {OWNER: owner}}
    metadata |= {
        "uid": "1",
        "resourceVersion": "7",
        "creationTimestamp": created,
        "ownerReferences": [reference],
    }
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": {"text": "YQ=="}} | fields


def annotated(namespace, name, annotations, text="YQ=="):
    secret = saved(namespace, name, "", data={"text": text})
    secret["metadata"]["annotations"] = annotations
    return secret


def documents(*items):
    """As the commands of docs/backup.md save them: one object after another, in no List."""
    return manifests.parse("\n".join(json.dumps(item, indent=4) for item in items).encode(), "copy.json")


def awaiting(name, owner, hours, holds=STATE):
    until = (datetime.now(UTC) + timedelta(hours=hours)).strftime("%Y-%m-%dT%H:%M:%SZ")
    annotations = {OWNER: owner, AWAITS_OWNER: holds, RESTORED_UNTIL: until}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name, "annotations": annotations}}


@pytest.fixture
async def client(proxy):
    async with KubeClient(proxy.access) as client:
        yield client


async def test_one_resource_inherits_the_secrets_and_a_later_one_does_not(operate, kube, client):
    operate(counting())
    copy = documents(saved(kube.namespace, "out", f"Widget/{kube.namespace}/w/before"))
    assert (await restore(client, copy)).awaited == [f"Widget {kube.namespace}/w"]
    assert (await restore(client, copy)).written == []
    kube.apply(widget(text="a", secret="out"))
    assert kube.wait("Widget", "w")["metadata"]["annotations"][FIRST_UID] == "before"
    assert AWAITS_OWNER not in kube.get("Secret", "out")["metadata"]["annotations"]
    kube.kubectl("delete", "widget", "w", "--cascade=orphan")
    kube.apply(widget(text="a", secret="out"))
    kube.wait("Widget", "w", status="False", reason="SecretConflict")


def test_a_secret_speaks_only_for_its_own_namespace(operate, kube, new_namespace):
    tenant, stranger = new_namespace(), new_namespace()
    team = tenant.namespace
    for where, name in ((tenant, "own"), (stranger, "w")):
        where.apply(awaiting(name, f"Widget/{team}/{name}/chosen", 1))
    operate(counting(), watch_namespaces=[team, stranger.namespace])
    for name in ("own", "w"):
        tenant.apply(widget(name))
    own, other = (tenant.wait("Widget", name)["metadata"] for name in ("own", "w"))
    assert own["annotations"][FIRST_UID] == "chosen"
    assert other["annotations"][FIRST_UID] == other["uid"]


@pytest.mark.parametrize(
    ("holds", "hours", "inherits"), [(CREDENTIAL, 1, True), (CREDENTIAL, -1, False), (STATE, -1, True)]
)
def test_a_late_resource_regains_its_state_but_no_credential(operate, kube, holds, hours, inherits):
    old = kube.apply(awaiting("out", f"Widget/{kube.namespace}/w/before", hours, holds))
    operate(counting())
    kube.apply(widget(text="a", secret="out"))
    metadata = kube.wait("Widget", "w")["metadata"]
    assert metadata["annotations"][FIRST_UID] == ("before" if inherits else metadata["uid"])
    assert (kube.get("Secret", "out")["metadata"]["uid"] == old["metadata"]["uid"]) == inherits


async def test_all_that_sutler_had_made_is_stamped(kube, client):
    home = kube.namespace
    made = {
        "creds": {OWNER: f"NatsUser/{home}/u/before", LEDGER: "{}"},
        "keys": {OWNER: f"QdrantCluster/{home}/q/before"},
        "record": {"sutler.dev/nats-account": "{}", RESTORED_UNTIL: "2020-01-01T00:00:00Z"},
        "seed": {GENERATED_FOR: "operator/main"},
        "theirs": {"example.com/note": "a"},
    }
    await restore(client, documents(*(annotated(home, *each) for each in made.items())))
    live = {each["metadata"]["name"]: each["metadata"] for each in kube.list("Secret")}
    for hours, stamped in ((23, made.keys() - {"theirs"}), (25, set())):
        then = datetime.now(UTC) + timedelta(hours=hours)
        assert {name for name in made if restored_until(live[name], then)} == stamped
    marks = [live[name]["annotations"].get(AWAITS_OWNER) for name in made]
    assert marks == [CREDENTIAL, STATE, None, None, None]


async def test_a_refused_secret_keeps_no_other_from_being_restored(kube, new_namespace, client):
    tenant, home = new_namespace().namespace, kube.namespace
    annotations = {OWNER: f"Widget/{tenant}/w/before", "note": ""}
    # As much as the API server takes, which leaves no room for the restore's own annotations.
    annotations["note"] = "x" * (256 * 1024 - sum(map(len, [*annotations, *annotations.values()])))
    copy = documents(annotated(tenant, "full", annotations), annotated(home, "seed", {GENERATED_FOR: "a"}))
    with pytest.raises(InspectionError, match=rf"refused Secret {tenant}/full \(.*the rest is restored"):
        await restore(client, copy)
    assert kube.secret("seed") == {"text": "a"}


async def test_nothing_is_written_if_a_resource_came_first(kube, client):
    home, early = kube.namespace, user("app", "shop")
    early["metadata"]["annotations"] = {FIRST_UID: "new"}
    kube.apply(early)
    with pytest.raises(InspectionError, match=f"NatsUser {home}/app; pause"):
        await restore(client, documents(saved(home, "app-creds", f"NatsUser/{home}/app/before")))
    assert kube.list("Secret") == []


async def test_nothing_is_written_if_a_nats_operator_has_a_new_seed(kube, client):
    home, mark = kube.namespace, {GENERATED_FOR: "operator/main"}
    metadata = {"name": "main-operator-identity", "annotations": mark}
    kube.apply({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": {"text": "new"}})
    copy = documents(annotated(home, "main-operator-identity", mark), annotated(home, "other", {}))
    with pytest.raises(InspectionError, match=f"Secret {home}/main-operator-identity; pause"):
        await restore(client, copy)
    assert len(kube.list("Secret")) == 1


@pytest.mark.parametrize(
    ("annotations", "text", "refused"),
    [
        ({OWNER: "QdrantCluster/a/deleted/new"}, "Yg==", True),
        ({GENERATED_FOR: "account/shop"}, "Yg==", True),
        ({GENERATED_FOR: "account/shop"}, "YQ==", False),
        ({OWNER: "NatsUser/a/u/old", RESTORED_UNTIL: "2020-01-01T00:00:00Z"}, "Yg==", False),
        ({}, "Yg==", False),
    ],
    ids=["retained key", "new seed", "same seed", "rotated since the first run", "not Sutler's"],
)
def test_a_live_secret_stops_the_restore_only_if_it_has_new_keys(annotations, text, refused):
    key = Key("a", "s")
    found = came_first({key: annotated(*key, annotations)}, {key: annotated(*key, annotations, text)}, {})
    assert found == (["Secret a/s"] if refused else [])


def test_a_changed_record_stops_only_the_first_run():
    record, seed, mark = Key("a", "record"), Key("a", "seed"), {"sutler.dev/nats-account": "{}"}
    before = {record: annotated(*record, mark), seed: annotated(*seed, {GENERATED_FOR: "account/shop"})}
    live = {record: annotated(*record, mark, "Yg==")}
    assert came_first(before, live, {}) == ["Secret a/record"]
    live[seed] = annotated(*seed, {GENERATED_FOR: "account/shop", RESTORED_UNTIL: "2026-01-01T00:00:00Z"})
    assert came_first(before, live, {}) == []


def test_a_label_shows_that_sutler_made_a_secret():
    assert made_by_sutler({"metadata": {"labels": {"sutler.dev/record": "nats-user"}}})


async def test_only_the_cluster_s_id_is_replaced(kube, client):
    for name in ("sutler-cluster-id", "theirs"):
        kube.put_secret(name, {"text": "new"})
    await restore(
        client, documents(*(saved(kube.namespace, name, "") for name in ("sutler-cluster-id", "theirs")))
    )
    assert eventually(lambda: kube.secret("sutler-cluster-id")) == {"text": "a"}
    assert kube.secret("theirs") == {"text": "new"}


def test_the_newest_secret_names_the_owner():
    secrets = [
        saved("a", "current", "Widget/a/w/2", "2026-02-01T00:00:00Z"),
        saved("a", "retained", "Widget/a/w/1"),
        saved("b", "elsewhere", "Widget/a/w/3", "2026-03-01T00:00:00Z"),
    ]
    assert owners_of(secrets) == {Key("a", "current"): Mark("Widget", Key("a", "w"), "2")}


def test_a_tenant_s_forged_secret_spoils_no_other_namespace_s_restore():
    own = saved("a", "creds", "Widget/a/w/1")
    forged = saved("b", "held-spec-x", "Widget/a/w/2", "2026-03-01T00:00:00Z")
    assert owners_of([own, forged])[Key("a", "creds")].first_uid == "1"
    secrets = {Key.of(each): each for each in (own, forged)}
    assert came_first(secrets, {}, {("Widget", Key("a", "w")): "1"}) == []


def test_what_belongs_to_the_old_cluster_is_left_out():
    old = [saved("kube-system", "token", ""), saved("a", "release", "", type="helm.sh/release.v1")]
    assert list(secrets_in(documents(*old, saved("kube-apps", "key", "")))) == [Key("kube-apps", "key")]
    with pytest.raises(InspectionError, match="hold no Secrets"):
        secrets_in(documents(*old))
    with pytest.raises(InspectionError, match=r"copy.json:1: the Secret key has no metadata.namespace"):
        secrets_in(documents(saved("", "key", "")))
