"""docs/install.md on real pods, command for command. The tests are one story, in order."""

import json
import re
import shutil
from contextlib import closing, suppress
from http.client import HTTPConnection
from importlib.metadata import version
from pathlib import Path

import botocore
import jmespath
import pytest

from sutler import catalog
from sutler.nats.protocol import creds as creds_file
from sutler.s3 import contract
from sutler.sandbox.client import ALL, ApiError
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.operator import crds
from sutler.sandbox.processes import http_get
from sutler.sandbox.s3 import Minio
from tests.barbican.rig.objects import barbican
from tests.install.chart import CHART, queries
from tests.install.manual import Shell, commands
from tests.s3.claims import rig as s3
from tests.support import eventually, eventually_async
from tests.support.audit import audit
from tests.support.namespaces import force_delete, force_delete_all, resources_in
from tests.support.realm import login, takes
from tests.support.traffic import Traffic
from tools.image import build_image, dependencies

pytestmark = pytest.mark.node

HOME, S3_HOME = "sutler-system", "sutler-s3"
NATS_URL = "nats://nats.platform.svc:4222"
REPOSITORY, NEXT_VERSION = "registry.example.com/sutler", "99.0.0"
OPERATOR, PROXY = "app.kubernetes.io/name=sutler", "app.kubernetes.io/name=sutler-s3-proxy"
OURS = "app.kubernetes.io/part-of=sutler"
SHOP = Path(__file__).with_name("shop")
PATIENCE = 180


class Platform:
    """A cluster with an object store, and a user's shell."""

    def __init__(self, kube, store, folder):
        self.kube, self.home, self.store = kube.in_namespace("platform"), kube.in_namespace(HOME), store
        shutil.copytree(CHART, folder / "charts/sutler")
        self.shell = Shell(kube, folder)

    def follow(self, heading, block=0):
        """The node was given the image that the page has Docker build."""
        script = re.sub(r"^docker .*\n", "", commands("install.md", heading)[block])
        key = {"STORE_KEY_ID": self.store.access_key_id, "STORE_SECRET_KEY": self.store.secret_access_key}
        self.shell.run(script, **key)

    def creds(self):
        return self.kube.secret("shop-creds")["user.creds"]

    def key(self):
        return self.kube.secret("uploads-s3")

    def pods(self, labels=OURS):
        return self.home.list("Pod", labels)

    def metrics(self, labels):
        return [http_get(pod["status"]["podIP"], 8080, "/metrics")[1] for pod in self.pods(labels)]

    def wait_for_rollout(self):
        """Until the old pods are gone, too."""
        self.home.kubectl("rollout", "status", "deployment", f"--timeout={PATIENCE}s")
        eventually(lambda: not any("deletionTimestamp" in pod["metadata"] for pod in self.pods()), PATIENCE)

    def reconcile_all(self):
        for obj in (*resources_in(self.kube), *self.kube.list("S3Backend")):
            s3.poke(self.kube, obj["kind"], obj["metadata"]["name"])
            self.kube.wait(obj["kind"], obj["metadata"]["name"])

    def what_must_last(self):
        """Every credential, volume and running container of the user's."""
        secrets = (*self.kube.list("Secret"), *self.kube.list("Secret", namespace=S3_HOME))
        objects = (*resources_in(self.kube), *self.kube.list("PersistentVolumeClaim"))
        return (
            {each["metadata"]["name"]: each.get("data") for each in secrets},
            {each["metadata"]["uid"]: each["metadata"].get("deletionTimestamp") for each in objects},
            {
                pod["metadata"]["name"]: [each["containerID"] for each in pod["status"]["containerStatuses"]]
                for pod in self.kube.list("Pod")
            },
        )

    def audit(self):
        logs = {pod["metadata"]["name"]: self.home.logs(pod["metadata"]["name"]) for pod in self.pods()}
        secrets = [
            *self.kube.list("Secret"),
            *self.home.list("Secret"),
            *self.kube.list("Secret", "", S3_HOME),
        ]
        assert audit(resources_in(self.kube), secrets, self.kube.list("Event"), logs) == []
        assert [line for log in logs.values() for line in log.splitlines() if "Traceback" in line] == []


def wipe(kube):
    """Leaves no trace of an install, from whatever state. Other modules use Sutler's namespace too."""
    kinds = "validatingwebhookconfigurations,clusterroles,clusterrolebindings"
    kube.kubectl("delete", kinds, "--selector", OURS)
    kube.delete("ValidatingWebhookConfiguration", "sutler")
    names = (HOME, S3_HOME, "platform", "storage")
    for name in names:
        for kind in ("Deployment", "ReplicaSet", "StatefulSet"):
            force_delete_all(kube.in_namespace(name), kind)
        kube.request("DELETE", f"/api/v1/namespaces/{name}/pods", {"gracePeriodSeconds": 1})
    for name in names:
        force_delete(kube.in_namespace(name), resources_in(kube.in_namespace(name)))
        kube.delete("Namespace", name, wait=False)
    for name in names:
        kube.wait_gone("Namespace", name, timeout=PATIENCE)
    kube.kubectl("delete", "crd", "--ignore-not-found", *(crd["metadata"]["name"] for crd in crds()))


def serve(store, kube):
    """Gives the store the address that the example names."""
    storage, port = kube.ensure_namespace("storage"), {"name": "s3"}
    service = {"spec": {"ports": [port | {"port": 9000}]}, "metadata": {"name": "minio"}}
    endpoints = {
        "metadata": {"name": "minio", "labels": {"kubernetes.io/service-name": "minio"}},
        "addressType": "IPv4",
        "endpoints": [{"addresses": [store.host]}],
        "ports": [port | {"port": store.port}],
    }
    storage.apply(
        service | {"apiVersion": "v1", "kind": "Service"},
        endpoints | {"apiVersion": "discovery.k8s.io/v1", "kind": "EndpointSlice"},
    )


@pytest.fixture(scope="module")
def cluster(node, plane, module_processes):
    store = Minio(module_processes.directory, host=node.ip)
    store.start(wait=False)
    wipe(plane.kube)
    build_image(node.images, f"{REPOSITORY}:{version('sutler')}", f"{REPOSITORY}:{NEXT_VERSION}")
    files = {f"/app/{each.__name__}": Path(each.__file__).parent for each in (botocore, jmespath)}
    files["/app/shop.py"] = SHOP / "shop.py"
    node.images.from_venv(
        "example/shop:1", dependencies(), files=files, entrypoint=["python", "/app/shop.py"]
    )
    serve(store, plane.kube)
    store.start()
    yield Platform(plane.kube, store, module_processes.directory)
    wipe(plane.kube)
    (plane.directory / "crds.json").unlink()
    plane.install_crds(crds())


@pytest.fixture
def platform(cluster):
    """What it prints shows if the test fails."""
    yield cluster
    with suppress(ApiError, SandboxError):
        print(cluster.kube.kubectl("get", "pods,sutler", "-A"))
        for pod in cluster.pods():
            print(cluster.home.kubectl("logs", "--tail=30", "--prefix", pod["metadata"]["name"]))


def order():
    """Asks the shop for one order, and returns the JWT and the key ID with which it worked."""
    with closing(HTTPConnection("shop.platform.svc", 8000, timeout=60)) as connection:
        connection.request("POST", "/orders")
        reply = connection.getresponse()
        text = reply.read()
        assert reply.status == 200, text
        return json.loads(text)


def ids(creds, key):
    return [creds_file.parse(creds).token.text, key["AWS_ACCESS_KEY_ID"]]


async def test_helm_install_and_one_example_give_working_secrets(platform):
    platform.follow("Install")
    assert [len(platform.pods(labels)) for labels in (OPERATOR, PROXY)] == [2, 2]
    eventually(lambda: sum("sutler_leader 1.0" in page for page in platform.metrics(OPERATOR)) == 1)

    platform.follow("Install", 1)
    async with login(NATS_URL, platform.creds()) as client:
        await client.jetstream().publish("orders.first", b"biscuit")
        placed = (await client.jetstream().stream_info("ORDERS")).cluster
    assert {placed.leader, *(each.name for each in placed.replicas)} == {"nats-0", "nats-1", "nats-2"}
    key = platform.key()
    s3.application(key).put_object(Bucket=key["BUCKET_NAME"], Key="note", Body=b"kept")

    platform.kube.apply(SHOP / "shop.yaml")
    assert eventually(order, PATIENCE) == ids(platform.creds(), key)


def test_the_pods_export_every_metric_of_the_alerts_and_the_dashboard(platform):
    named = {name for query in queries() for name in re.findall(r"\b(?:sutler|process)_\w+", query)}
    assert named

    def all_are_exported():
        exported = re.findall(r"^\w+", "".join(platform.metrics(OURS)), re.MULTILINE)
        assert named - set(exported) == set()
        return True

    eventually(all_are_exported)
    (endpoints,) = platform.home.list("EndpointSlice", "kubernetes.io/service-name=sutler-metrics")
    assert len(endpoints["endpoints"]) == len(platform.pods())


def test_the_api_server_reaches_and_trusts_the_webhook(platform):
    with pytest.raises(ApiError, match="there is no PriorityClass absent"):
        platform.kube.create(barbican(deployment={"priorityClassName": "absent"}), dry_run=True)


async def test_an_application_goes_through_three_rotations_with_no_failed_request(platform):
    """The overlap is shorter than any rollout, so only the wait for that keeps the old pod working."""
    with Traffic(order, pause=0.1) as traffic:
        for turn in "123":
            creds, key = platform.creds(), platform.key()
            annotations = (f"sutler.dev/rotate={turn}", "sutler.dev/overlap=1s")
            platform.kube.kubectl(
                "annotate", "--overwrite", "natsuser/shop", "bucketclaim/uploads", *annotations
            )

            async def refused(creds=creds, key=key):
                return s3.listing(key) == "InvalidAccessKeyId" and not await takes(NATS_URL, creds)

            await eventually_async(refused, PATIENCE)
            traffic.wait_for(ids(platform.creds(), platform.key()))
    assert [len(set(used)) for used in zip(*traffic.results, strict=True)] == [4, 4]
    print(f"{len(traffic.results)} orders")
    platform.audit()


def test_helm_upgrade_fails_no_request_and_touches_nothing_of_the_users(platform):
    eventually(lambda: len(platform.kube.list("Pod", "app=shop")) == 1)
    platform.kube.wait("NatsCluster", "nats", "Progressing", False)
    before, key = platform.what_must_last(), platform.key()
    chart = platform.shell.folder / "charts/sutler"
    about, streams = chart / "Chart.yaml", chart / "files/crds/NatsStream.yaml"
    about.write_text(about.read_text().replace(version("sutler"), NEXT_VERSION))
    streams.write_text(
        streams.read_text().replace("annotations:", "labels: {upgraded: 'yes'}\n  annotations:", 1)
    )

    def on_a_new_connection():
        assert s3.listing(key) == "OK"

    with Traffic(order, pause=0.1) as orders, Traffic(on_a_new_connection, pause=0.2) as listings:
        platform.follow("Upgrade")
        platform.wait_for_rollout()
        orders.wait_for(ids(platform.creds(), key))
    print(f"{len(orders.results)} orders and {len(listings.results)} listings")
    assert [pod["spec"]["containers"][0]["image"] for pod in platform.pods()] == [
        f"{REPOSITORY}:{NEXT_VERSION}"
    ] * 4
    assert len(platform.kube.list("CustomResourceDefinition", "upgraded=yes")) == 1
    platform.reconcile_all()
    assert platform.what_must_last() == before


async def test_helm_uninstall_deletes_no_data(platform):
    before = platform.what_must_last()
    platform.follow("Uninstall")
    eventually(lambda: not platform.pods(), PATIENCE)
    assert platform.kube.list("ClusterRole", OURS) == platform.kube.list("RoleBinding", OURS, ALL) == []
    assert platform.what_must_last() == before
    async with login(NATS_URL, platform.creds()) as client:
        assert (await client.jetstream().get_msg("ORDERS", 1)).data == b"biscuit"


def test_a_deployment_for_each_service_confined_to_one_namespace(platform):
    before = platform.what_must_last()
    values = (
        f"image.repository={REPOSITORY},separateDeployments=true,watchNamespaces={{platform}},"
        "operator.replicas=1,proxy.replicas=1"
    )
    platform.shell.run(f"helm install sutler charts/sutler -n {HOME} --wait --set '{values}'")
    accounts = {pod["spec"]["serviceAccountName"] for pod in platform.pods()}
    assert accounts == {f"sutler-{name}" for name in (*catalog.SERVICES, "s3-proxy")}
    platform.reconcile_all()
    assert platform.what_must_last() == before
    platform.audit()

    qdrant = "app.kubernetes.io/instance=sutler-qdrant"
    platform.kube.delete("RoleBinding", "sutler-qdrant")
    platform.home.kubectl("delete", "pod", "--selector", qdrant)
    named = "may not list qdrantclusters in API group qdrant.io in namespace platform"
    name = eventually(lambda: platform.pods(qdrant))[0]["metadata"]["name"]
    eventually(lambda: named in platform.home.logs(name))
    platform.home.wait("Pod", name, status=False)
    assert http_get(platform.pods(qdrant)[0]["status"]["podIP"], 8080, "/readyz")[0] == 503
    platform.follow("Uninstall")
    eventually(lambda: not platform.pods(), PATIENCE)


def test_an_install_without_helm_carries_on(platform):
    before, key = platform.what_must_last(), platform.key()
    platform.follow("Without Helm")
    platform.wait_for_rollout()
    platform.reconcile_all()
    assert platform.what_must_last() == before
    eventually(lambda: s3.listing(key) == "OK")
    assert s3.application(key).get_object(Bucket=key["BUCKET_NAME"], Key="note")["Body"].read() == b"kept"


def test_everything_can_be_removed(platform):
    bucket = platform.key()["BUCKET_NAME"]
    platform.audit()
    platform.shell.run(f"kubectl delete -f examples/platform.yaml --timeout={PATIENCE}s")
    assert s3.admin(platform.store).get_object(Bucket=bucket, Key="note")["Body"].read() == b"kept"
    assert platform.kube.list("Secret", f"{contract.ROLE}={contract.CREDENTIAL_ROLE}", S3_HOME) == []
    platform.shell.run("sutler manifests --removable | kubectl delete -f -")
    eventually(lambda: not platform.pods(), PATIENCE)
