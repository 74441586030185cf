"""docs/backup.md, command for command, from one control plane into an empty one."""

from copy import copy

import pytest

from sutler.sandbox.client import ALL
from sutler.sandbox.operator import crds, sutler_command
from sutler.sandbox.processes import free_port
from sutler.sandbox.s3 import Minio
from tests.install.manual import Shell, commands, empty_cluster
from tests.s3.claim import rig as s3
from tests.support import EXAMPLES, eventually, eventually_async
from tests.support.realm import Realm, account, grant, user

pytestmark = pytest.mark.slow

HOME = "sutler-system"
INSTALL = f"helm install sutler charts/sutler -n {HOME} --create-namespace"
REQUESTS = {"sutler.dev/rotate": "1", "sutler.dev/revoke-now": "1"}
"""The only annotations that this test's users write."""


def stand_in_for_pods(plane, proxy_port):
    """Runs the chart's Deployments as processes, with their flags and ServiceAccounts."""
    for crd in crds():
        plane.kube.wait("CustomResourceDefinition", crd["metadata"]["name"], "Established")
    local = {
        "sutler": [
            f"--s3-proxy-url=http://127.0.0.1:{proxy_port}",
            f"--webhook-address=127.0.0.1:{free_port()}",
        ],
        "sutler-s3-proxy": [f"--listen=127.0.0.1:{proxy_port}"],
    }
    for name, flags in local.items():
        spec = plane.kube.get("Deployment", name, HOME)["spec"]
        pod = spec["template"]["spec"]
        kubeconfig = plane.service_account_kubeconfig(HOME, pod["serviceAccountName"])
        flags += [f"--kubeconfig={kubeconfig}", f"--health-address=127.0.0.1:{free_port()}"]
        assert spec["replicas"]
        plane.processes.start(name, sutler_command(*pod["containers"][0]["args"], *flags))


def resources(kube):
    found = (obj for crd in crds() for obj in kube.list(crd["spec"]["names"]["kind"], namespace=ALL))
    return {
        (obj["kind"], obj["metadata"].get("namespace", ""), obj["metadata"]["name"]): obj for obj in found
    }


def wait_until_all_are_ready(kube):
    for kind, namespace, name in resources(kube):
        if kind != "NatsReferenceGrant":
            kube.wait(kind, name, namespace=namespace, timeout=120)


def secrets(kube):
    return {each["metadata"]["name"]: each for each in kube.list("Secret")}


def from_the_backup(shell, before, start_sutler):
    restore, start = commands("backup.md", "Restore a backup")
    shell.run(restore)
    assert shell.kube.get("Deployment", "sutler", HOME)["spec"]["replicas"] == 0
    assert all("conditions" not in obj.get("status", {}) for obj in resources(shell.kube).values())
    shell.run(start)
    start_sutler()


def from_git(shell, before, start_sutler):
    """Git has the specs and what users annotated: no status, no finalizer, and nothing else of Sutler's."""
    (restore,) = commands("backup.md", "Rebuild from git")
    shell.run(restore)
    shell.run(INSTALL)
    start_sutler()
    for obj in reversed(before.values()):
        manifest = without_identity(obj)
        metadata = manifest["metadata"]
        metadata.pop("finalizers", None)
        metadata["annotations"] = dict(metadata.get("annotations", {}).items() & REQUESTS.items())
        shell.kube.apply(manifest)


def in_velero_s_order(shell, before, start_sutler):
    """Secrets and pods come first, and then the kinds by alphabet, so grants follow what rests on them."""
    shell.run("kubectl apply --server-side -f backup/1-namespaces.json -f backup/2-secrets.json")
    shell.run(INSTALL)
    start_sutler()
    for key in sorted(before):
        shell.kube.apply(without_identity(before[key]))


def without_identity(obj):
    kept = ("name", "namespace", "labels", "annotations", "finalizers")
    metadata = {name: copy(value) for name, value in obj["metadata"].items() if name in kept}
    return {name: obj[name] for name in ("apiVersion", "kind", "spec")} | {"metadata": metadata}


@pytest.mark.parametrize("restore", [from_the_backup, from_git, in_velero_s_order])
async def test_a_restore_regains_the_data_and_keeps_every_verdict(restore, processes, nats_servers, tmp_path):
    store, proxy_port = Minio(processes.directory), free_port()
    store.start(wait=False)

    with empty_cluster(processes.directory / "old") as plane:
        shell = Shell(plane.kube, tmp_path)
        shell.run(INSTALL)
        stand_in_for_pods(plane, proxy_port)
        home, team = plane.kube.in_namespace(HOME), plane.kube.ensure_namespace("team")
        realm = Realm(home, nats_servers, name="sandbox")
        home.apply(grant("team", "NatsAccount", "team", "NatsOperator"))
        quickstart = (EXAMPLES / "quickstart.yaml").read_text()
        team.apply(quickstart.replace("nats://sandbox.sutler-system.svc:4222", realm.servers.url))
        team.apply(EXAMPLES / "jetstream/objects.yaml")
        closed = account("closed", operatorRef={"name": "sandbox", "namespace": HOME})
        team.apply(closed, user("clerk", "closed"), user("fired", "shop"), user("rotated", "shop"))
        store.start()
        backend = s3.Site(home, None).backend(store)
        for name in ("uploads", "retained"):
            s3.ask(team, backend, name)
        wait_until_all_are_ready(team)

        def creds(name):
            return team.secret(f"{name}-creds")["user.creds"]

        async with realm.client(creds("checkout")) as client:
            await client.jetstream().publish("orders.new", b"biscuit")
        async with realm.client(creds("rotated")) as client:
            await (await client.jetstream().key_value("carts")).put("biscuit", b"3")
        dead_keys = [s3.delivered(team, name) for name in ("uploads", "retained")]
        for key in dead_keys:
            assert eventually(lambda: s3.listing(key) == "OK")  # noqa: B023
            s3.application(key).put_object(Bucket=key["BUCKET_NAME"], Key="note", Body=b"kept")

        # Every way in which a credential ends: its resource or account is deleted, or it is rotated.
        dead_creds = [creds(name) for name in ("fired", "clerk", "rotated")]
        now = {"metadata": {"annotations": REQUESTS}}
        team.patch("NatsUser", "rotated", now)
        team.patch("BucketClaim", "uploads", now)
        for kind, name in (("NatsUser", "fired"), ("NatsUser", "clerk"), ("NatsAccount", "closed")):
            team.delete(kind, name)
        team.delete("BucketClaim", "retained")
        for each in dead_creds:
            await eventually_async(lambda: realm.refuses(each))  # noqa: B023
        eventually(lambda: all(s3.listing(key) == "InvalidAccessKeyId" for key in dead_keys))
        live_creds, live_key = (
            [creds("checkout"), creds("rotated")],
            s3.next_key(team, dead_keys[0], "uploads"),
        )
        before, secrets_before = resources(team), secrets(team)

        (back_up,) = commands("backup.md", "Back up")
        shell.run(back_up)

    # Only the backup can now say which accounts there are, and whom they revoke.
    server = realm.servers[0]
    server.stop()
    for path in (server.data / "jwt").glob("*.jwt*"):
        path.unlink()
    server.start()

    with empty_cluster(processes.directory / "new") as plane:
        shell, team = Shell(plane.kube, tmp_path), plane.kube.in_namespace("team")

        def start_sutler():
            stand_in_for_pods(plane, proxy_port)
            eventually(lambda: plane.kube.list("Lease", namespace=HOME))

        restore(shell, before, start_sutler)
        restored = resources(team)
        assert restored.keys() == before.keys()
        assert all(obj["metadata"]["uid"] != before[key]["metadata"]["uid"] for key, obj in restored.items())
        wait_until_all_are_ready(team)
        team.wait("NatsAccount", "shop", "Distributed")
        shell.run("sutler status -A")

        assert {name: each["data"] for name, each in secrets(team).items()} == {
            name: each["data"] for name, each in secrets_before.items()
        }
        for name in ("checkout-creds", "uploads-s3"):
            (owner,) = team.get("Secret", name)["metadata"]["ownerReferences"]
            assert owner["uid"] == team.get(owner["kind"], owner["name"])["metadata"]["uid"]
        for each in live_creds:
            assert await realm.accepts(each)
        for each in dead_creds:
            assert await realm.refuses(each)
        eventually(lambda: s3.listing(live_key) == "OK")
        assert [s3.listing(key) for key in dead_keys] == ["InvalidAccessKeyId"] * 2

        # The stream is managed again, and a retained bucket can still be claimed again by its namespace.
        team.patch("NatsStream", "orders", {"spec": {"maxAge": "48h"}})
        team.wait("NatsStream", "orders")
        async with realm.client(live_creds[1]) as client:
            jetstream = client.jetstream()
            assert (await jetstream.stream_info("ORDERS")).config.max_age == 48 * 3600
            assert (await jetstream.get_msg("ORDERS", 1)).data == b"biscuit"
            assert (await (await jetstream.key_value("carts")).get("biscuit")).value == b"3"
        for key in (live_key, s3.claim(team, backend, "retained")):
            eventually(lambda: s3.listing(key) == "OK")  # noqa: B023
            assert (
                s3.application(key).get_object(Bucket=key["BUCKET_NAME"], Key="note")["Body"].read()
                == b"kept"
            )
