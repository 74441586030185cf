"""docs/install.md on real pods, command for command. The tests are one story, in order.

It starts with the last release, which is then upgraded to the working tree.
"""

import json
import re
import shutil
from base64 import b64decode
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
from tests.barbican.rig.objects import barbican
from tests.install.chart import CHART, queries
from tests.install.cluster import (
    HOME,
    NATS_URL,
    OURS,
    PATIENCE,
    REPOSITORY,
    S3_HOME,
    describe,
    without_sutler,
)
from tests.install.manual import Shell, commands
from tests.s3.claim import rig as s3
from tests.support import eventually, eventually_async
from tests.support.audit import audit
from tests.support.namespaces import resources_in
from tests.support.realm import login, takes
from tests.support.traffic import Traffic
from tests.upgrade import releases
from tools.image import build_image, dependencies

pytestmark = pytest.mark.node

NEXT_VERSION = "99.0.0"
"""What the working tree is called here, so that its image differs from the release's."""
OPERATOR, PROXY = "app.kubernetes.io/name=sutler", "app.kubernetes.io/name=sutler-s3-proxy"
SHOP = Path(__file__).with_name("shop")


def copy_of_the_release(folder):
    """Its example's servers flush every write. tests/upgrade has others, which restart once."""
    for name in ("charts", "examples"):
        shutil.copytree(releases.source() / name, folder / name)
    example, volumes = folder / "examples/platform.yaml", "    volumeClaimTemplate:\n"
    example.write_text(example.read_text().replace(volumes, f"    syncInterval: always\n{volumes}"))
    return folder


class Platform:
    """A cluster with an object store, and a user's shell."""

    def __init__(self, kube, store, folder):
        self.kube, self.home, self.store = kube.in_namespace("platform"), kube.in_namespace(HOME), store
        about = shutil.copytree(CHART, folder / "charts/sutler") / "Chart.yaml"
        about.write_text(about.read_text().replace(version("sutler"), NEXT_VERSION))
        self.shell, self.released = Shell(kube, folder), Shell(kube, copy_of_the_release(folder / "released"))

    def follow(self, heading, block=0, released=False):
        """The node was given the image that the page has Docker build."""
        script = re.sub(r"^docker .*\n", "", commands("install.md", heading)[block])
        script = script.replace(f"{REPOSITORY}:{version('sutler')}", f"{REPOSITORY}:{NEXT_VERSION}")
        key = {"STORE_KEY_ID": self.store.access_key_id, "STORE_SECRET_KEY": self.store.secret_access_key}
        (self.released if released else self.shell).run(script, **key)

    def creds(self):
        return self.kube.secret("shop-creds")["user.creds"]

    def key(self):
        return self.kube.secret("uploads-s3")

    def pods(self, labels=OURS):
        return self.home.list("Pod", labels)

    def page(self, pod, path):
        """Through the API server, since the chart's NetworkPolicy may keep this machine out."""
        proxy = f"/api/v1/namespaces/{HOME}/pods/{pod['metadata']['name']}:8080/proxy"
        return self.kube.transport.send("GET", proxy + path).decode()

    def metrics(self, labels):
        return [self.page(pod, "/metrics") for pod in self.pods(labels)]

    def images(self):
        return [pod["spec"]["containers"][0]["image"] for pod in self.pods()]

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
            {
                (each["metadata"]["name"], key): value
                for each in secrets
                for key, value in each.get("data", {}).items()
            },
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


@pytest.fixture(scope="module")
def cluster(node, plane, module_processes):
    build_image(node.images, f"{REPOSITORY}:{releases.LATEST}", source=releases.source())
    build_image(node.images, f"{REPOSITORY}:{NEXT_VERSION}")
    files = {f"/app/{each.__name__}": Path(each.__file__).parent for each in (botocore, jmespath)}
    files["/app/shop.py"] = SHOP / "shop.py"
    node.images.from_venv(
        "example/shop:1", dependencies(), files=files, entrypoint=["python", "/app/shop.py"]
    )
    with without_sutler(node, module_processes.directory) as store:
        yield Platform(plane.kube, store, module_processes.directory)


@pytest.fixture
def platform(cluster):
    """What it prints shows if the test fails."""
    yield cluster
    with suppress(ApiError, SandboxError):
        print(describe(cluster.kube))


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
    platform.follow("Install", released=True)
    assert platform.images() == [f"{REPOSITORY}:{releases.LATEST}"] * 4
    assert [len(platform.pods(labels)) for labels in (OPERATOR, PROXY)] == [2, 2]
    eventually(lambda: sum("sutler_leader 1.0" in page for page in platform.metrics(OPERATOR)) == 1)

    platform.follow("Install", 1, released=True)
    async with login(NATS_URL, platform.creds()) as client:
        await client.jetstream().publish("orders.first", b"biscuit")
        placed = (await client.jetstream().stream_info("ORDERS")).cluster
    assert {placed.leader, *(each.name for each in placed.replicas)} == {"nats-0", "nats-1", "nats-2"}
    key = platform.key()
    s3.application(key).put_object(Bucket=key["BUCKET_NAME"], Key="note", Body=b"kept")

    platform.kube.apply(SHOP / "shop.yaml")
    assert eventually(order, PATIENCE) == ids(platform.creds(), key)


def keep_the_operator_jwt(kube):
    """The changelog's way to avoid a restart of the NATS servers. tests/upgrade has that restart."""
    (crd,) = (each for each in crds() if each["spec"]["names"]["kind"] == "NatsOperator")
    kube.patch(crd["kind"], crd["metadata"]["name"], {"spec": {"versions": crd["spec"]["versions"]}})
    eventually(lambda: kube.patch("NatsOperator", "main", {"spec": {"strictSigningKeyUsage": False}}))
    kube.wait("NatsOperator", "main")


def test_helm_upgrade_fails_no_request_and_touches_nothing_of_the_users(platform):
    keep_the_operator_jwt(platform.kube)
    eventually(lambda: len(platform.kube.list("Pod", "app=shop")) == 1)
    platform.kube.wait("NatsCluster", "nats", "Progressing", False)
    before, key = platform.what_must_last(), platform.key()

    def on_a_new_connection():
        assert s3.listing(key) == "OK"

    with Traffic(order, pause=0.1) as orders, Traffic(on_a_new_connection, pause=0.2) as listings:
        platform.follow("Upgrade")
        platform.wait_for_rollout()
        orders.wait_for(ids(platform.creds(), key))
    print(f"{len(orders.results)} orders and {len(listings.results)} listings")
    assert platform.images() == [f"{REPOSITORY}:{NEXT_VERSION}"] * 4
    for crd in crds():
        stored = platform.kube.get(crd["kind"], crd["metadata"]["name"])
        assert stored["spec"]["versions"] == crd["spec"]["versions"]
    platform.reconcile_all()
    platform.kube.wait("NatsCluster", "nats", "Progressing", False)
    # A new version may add Secrets, and keys to them.
    secrets, *rest = platform.what_must_last()
    # The changelog announces that the auth-controller's creds are signed again, for the same key.
    signed_again = ("system-auth-creds", "user.creds")
    old, new = (creds_file.parse(b64decode(each.pop(signed_again))) for each in (before[0], secrets))
    assert new.key.public_key == old.key.public_key
    assert ({name: secrets.get(name) for name in before[0]}, *rest) == before
    eventually(lambda: sum("sutler_leader 1.0" in page for page in platform.metrics(OPERATOR)) == 1)


def test_the_pods_export_every_metric_of_the_alerts_and_the_dashboard(platform):
    named = {name for query in queries() for name in re.findall(r"\b(?:sutler|process)_\w+", query)}
    assert named

    def all_are_exported():
        pages = "".join(platform.metrics(OURS))
        # This one has no series while all is well.
        assert named - set(re.findall(r"^\w+", pages, re.MULTILINE)) <= {"sutler_condition_warning"}
        assert "# TYPE sutler_condition_warning gauge" in pages
        return True

    eventually(all_are_exported)
    (endpoints,) = platform.home.list("EndpointSlice", "kubernetes.io/service-name=sutler-metrics")
    assert len(endpoints["endpoints"]) == len(platform.pods())


def refuses_a_missing_priority_class(kube):
    try:
        kube.create(barbican(deployment={"priorityClassName": "absent"}), dry_run=True)
    except ApiError as error:
        return "there is no PriorityClass absent" in str(error)


def test_the_api_server_reaches_and_trusts_the_webhook(platform):
    assert refuses_a_missing_priority_class(platform.kube)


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
    eventually(lambda: refuses_a_missing_priority_class(platform.kube))

    qdrant = "app.kubernetes.io/instance=sutler-qdrant"
    platform.kube.delete("RoleBinding", "sutler-qdrant")
    platform.home.kubectl("delete", "pod", "--selector", qdrant)
    named = "may not list qdrantclusters in API group qdrant.io in namespace platform"
    name = eventually(lambda: platform.pods(qdrant))[0]["metadata"]["name"]
    eventually(lambda: named in platform.home.logs(name))
    platform.home.wait("Pod", name, status=False)
    with pytest.raises(ApiError) as refusal:
        platform.page(platform.pods(qdrant)[0], "/readyz")
    assert refusal.value.status == 503 and "may not list" in str(refusal.value)
    platform.follow("Uninstall")
    eventually(lambda: not platform.pods(), PATIENCE)


def test_an_install_without_helm_carries_on(platform):
    before, key = platform.what_must_last(), platform.key()
    platform.follow("Without Helm")
    platform.wait_for_rollout()
    platform.reconcile_all()
    assert platform.what_must_last() == before
    eventually(lambda: s3.listing(key) == "OK")
    platform.shell.run("kubectl apply -f examples/platform.yaml")
    platform.reconcile_all()
    assert s3.application(key).get_object(Bucket=key["BUCKET_NAME"], Key="note")["Body"].read() == b"kept"


def test_everything_can_be_removed(platform):
    bucket = platform.key()["BUCKET_NAME"]
    platform.audit()
    platform.shell.run(f"kubectl delete -f examples/platform.yaml --timeout={PATIENCE}s")
    assert s3.admin(platform.store).get_object(Bucket=bucket, Key="note")["Body"].read() == b"kept"
    assert platform.kube.list("Secret", f"{contract.ROLE}={contract.CREDENTIAL_ROLE}", S3_HOME) == []
    platform.shell.run("sutler manifests --removable | kubectl delete -f -")
    eventually(lambda: not platform.pods(), PATIENCE)
