"""`sutler restore`, and the resources that come after it. tests/install has the same with real services."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from sutler.inspection.names import InspectionError
from sutler.inspection.restore import first_secrets, restore, secrets_in
from sutler.kube import manifests
from sutler.kube.client import KubeClient
from sutler.kube.model import FIRST_UID
from sutler.kube.resource import Key
from sutler.runtime.outcome import Ready
from sutler.runtime.ownership import OWNER, Mark
from sutler.runtime.restore import AWAITS_OWNER, awaited_until
from tests.runtime.widgets import counting
from tests.support import eventually
from tests.support.realm import manifest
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


def documents(*items):
    return manifests.parse(
        json.dumps({"apiVersion": "v1", "kind": "List", "items": items}).encode(), "copy.json"
    )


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
    class Asking(counting()):
        async def reconcile(self, ctx):
            names = [name for name in ("own", "late", "w") if awaited_until(ctx, "Widget", Key(team, name))]
            ctx.status.said = " ".join(names)
            return Ready("Said")

    tenant, stranger = new_namespace(), new_namespace()
    team = tenant.namespace
    for where, name, hours in ((tenant, "own", 1), (tenant, "late", -1), (stranger, "w", 1)):
        until = (datetime.now(UTC) + timedelta(hours=hours)).strftime("%Y-%m-%dT%H:%M:%SZ")
        metadata = {"name": name, "annotations": {OWNER: f"Widget/{team}/{name}/chosen", AWAITS_OWNER: until}}
        where.apply({"apiVersion": "v1", "kind": "Secret", "metadata": metadata})
    operate(Asking, watch_namespaces=[team, stranger.namespace])
    tenant.apply(widget())
    found = tenant.wait("Widget", "w")
    assert found["metadata"]["annotations"][FIRST_UID] == found["metadata"]["uid"]
    assert found["status"]["said"] == "own"


async def test_nothing_is_written_if_a_resource_came_first(kube, client):
    early = manifest("NatsOperator", "main", systemAccountRef={"name": "system"})
    early["metadata"]["annotations"] = {FIRST_UID: "new"}
    kube.apply(early)
    copy = documents(saved(kube.namespace, "seeds", f"NatsOperator/{kube.namespace}/main/before"))
    with pytest.raises(InspectionError, match=f"NatsOperator {kube.namespace}/main; pause"):
        await restore(client, copy)
    assert kube.list("Secret") == []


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
    assert first_secrets(secrets) == {Mark("Widget", Key("a", "w"), "2"): Key("a", "current")}


def test_what_belongs_to_the_old_cluster_is_left_out():
    old = [saved("kube-system", "token", ""), saved("a", "release", "", type="helm.sh/release.v1")]
    assert list(secrets_in(documents(*old, saved("a", "key", "")))) == [Key("a", "key")]
    with pytest.raises(InspectionError, match="hold no Secrets"):
        secrets_in(documents(*old))
    with pytest.raises(InspectionError, match=r"copy.json:1: the Secret key has no metadata.namespace"):
        secrets_in(documents(saved("", "key", "")))
