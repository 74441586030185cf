"""examples/gitops on real pods, driven by Flux's own library. The tests are one story, in order."""

import shutil
from contextlib import suppress
from importlib.metadata import version

import pytest

from sutler.sandbox.client import ApiError, documents
from sutler.sandbox.errors import SandboxError
from tests.install.argocd import health
from tests.install.cluster import HOME, NATS_URL, PATIENCE, REPOSITORY, S3_HOME, describe, without_sutler
from tests.install.flux import Kustomization, having, program
from tests.install.manual import Shell, commands
from tests.s3.claim import rig as s3
from tests.support import EXAMPLES, eventually, eventually_async
from tests.support.namespaces import resources_in
from tests.support.node import Caller, policies_enforced
from tests.support.realm import login, takes
from tools.image import build_image

pytestmark = [pytest.mark.node, pytest.mark.scheduled]


class Repository:
    """A copy of the example, and the Kustomizations that it declares."""

    def __init__(self, kube, store, folder):
        self.kube, self.shop, self.store = kube, kube.in_namespace("shop"), store
        self.folder = shutil.copytree(EXAMPLES / "gitops", folder)
        Shell(kube, folder).run(*commands("gitops.md", "A repository"))
        declared = documents(folder / "clusters/production/layers.yaml")
        self.layers = {each["metadata"]["name"]: each["spec"] for each in declared}
        self._flux = {name: Kustomization(kube, name) for name in self.layers}

    def sync(self, name):
        """One round of that layer's Kustomization."""
        layer = self.layers[name]
        assert layer["prune"] and layer["wait"]
        objects = list(documents(*sorted((self.folder / layer["path"]).glob("*.yaml"))))
        changes = self._flux[name].sync(objects)
        if objects:
            self._flux[name].wait(PATIENCE)
        return changes

    def remove(self, *patterns):
        for path in [path for pattern in patterns for path in self.folder.glob(pattern)]:
            path.unlink()

    def restore(self):
        shutil.copytree(EXAMPLES / "gitops", self.folder, dirs_exist_ok=True)

    def credentials(self):
        return self.shop.secret("checkout-creds", timeout=0)["user.creds"], self.shop.secret(
            "receipts-s3", timeout=0
        )

    def resources(self):
        namespaced = (resources_in(self.kube.in_namespace(name)) for name in ("platform", "shop"))
        return [*(obj for found in namespaced for obj in found), *self.kube.list("S3Backend")]

    def what_must_last(self):
        secrets = (
            obj for name in ("platform", "shop", S3_HOME) for obj in self.kube.list("Secret", "", name)
        )
        return (
            {obj["metadata"]["uid"]: obj.get("data") for obj in secrets},
            {obj["metadata"]["uid"]: obj["metadata"]["generation"] for obj in self.resources()},
            [pod["metadata"]["uid"] for pod in self.kube.list("Pod", namespace="platform")],
        )


@pytest.fixture(scope="module")
def cluster(node, plane, module_processes):
    program()
    build_image(node.images, f"{REPOSITORY}:{version('sutler')}")
    with without_sutler(node, module_processes.directory) as store:
        yield Repository(plane.kube, store, module_processes.directory / "repository")


@pytest.fixture
def git(cluster):
    """What it prints shows if the test fails."""
    yield cluster
    with suppress(ApiError, SandboxError):
        print(describe(cluster.kube))


async def read_back(git):
    creds, key = git.credentials()
    async with login(NATS_URL, creds) as client:
        message = await client.jetstream().get_msg("ORDERS", 1)
    return message.data, s3.application(key).get_object(Bucket=key["BUCKET_NAME"], Key="1")["Body"].read()


async def test_once_flux_has_waited_for_each_layer_the_secrets_work(git):
    done = []
    for name, layer in git.layers.items():
        assert [each["name"] for each in layer.get("dependsOn", ())] == done[-1:]
        git.sync(name)
        done.append(name)
        if name == "sutler":
            key = {
                "AWS_ACCESS_KEY_ID": git.store.access_key_id,
                "AWS_SECRET_ACCESS_KEY": git.store.secret_access_key,
            }
            git.kube.put_secret("store-admin", key, HOME)

    creds, key = git.credentials()
    async with login(NATS_URL, creds) as client:
        await client.jetstream().publish("orders.new", b"biscuit")
    s3.application(key).put_object(Bucket=key["BUCKET_NAME"], Key="1", Body=b"paid")
    assert {health(obj)[0] for obj in git.resources() if "status" in obj} == {"Healthy"}


def test_applying_again_changes_nothing(git):
    git.kube.wait("NatsCluster", "nats", "Progressing", False, namespace="platform")
    before = git.what_must_last()
    for name in git.layers:
        assert set(git.sync(name).values()) == {"unchanged"}
    assert git.what_must_last() == before


def test_a_request_that_stays_in_git_acts_once(git):
    path, (old, _) = git.folder / "shop/checkout.yaml", git.credentials()
    path.write_text(path.read_text().replace("annotations: {", "annotations: {sutler.dev/rotate: first, "))
    assert having("configured", git.sync("shop")) == {"NatsUser/shop/checkout"}
    eventually(lambda: git.credentials()[0] != old)
    new, _ = git.credentials()
    for _ in range(2):
        assert set(git.sync("shop").values()) == {"unchanged"}
        s3.poke(git.shop, "NatsUser", "checkout")
    assert git.credentials()[0] == new


async def test_pruning_a_team_ends_its_credentials_and_keeps_its_data(git):
    creds, key = git.credentials()
    git.remove("shop/*")
    assert having("skipped", git.sync("shop")) == {"Namespace/shop"}
    eventually(lambda: not resources_in(git.shop), PATIENCE)

    async def refused():
        return s3.listing(key) == "InvalidAccessKeyId" and not await takes(NATS_URL, creds)

    await eventually_async(refused)
    git.restore()
    git.sync("shop")
    assert await read_back(git) == (b"biscuit", b"paid")
    assert await refused()


async def test_pruning_sutler_itself_loses_nothing(git):
    before = git.what_must_last()
    git.remove("sutler/*")
    assert "Deployment/sutler-system/sutler" in having("deleted", git.sync("sutler"))
    eventually(lambda: not git.kube.list("Pod", namespace=HOME), PATIENCE)
    assert git.what_must_last() == before

    Shell(git.kube, git.folder).run(*commands("gitops.md", "A repository"))
    git.sync("sutler")
    assert await eventually_async(lambda: read_back(git)) == (b"biscuit", b"paid")
    assert git.what_must_last() == before


def test_with_policies_enforced_only_sutler_and_monitoring_reach_the_metrics(git, node, new_namespace):
    monitoring = git.kube.ensure_namespace("monitoring")
    eventually(lambda: monitoring.find("ServiceAccount", "default"))
    watchers = (git.kube.in_namespace(HOME), monitoring, new_namespace({"metrics": "enabled"}))
    callers = [Caller(kube) for kube in (*watchers, new_namespace())]
    served = {"sutler": 9443, "sutler-s3-proxy": 8090}
    with policies_enforced(node, new_namespace()):
        for name, port in served.items():
            address = git.kube.list("Pod", f"app.kubernetes.io/name={name}", HOME)[0]["status"]["podIP"]

            def open_ports(address=address, port=port):
                found = [caller.open_ports(address, 8080, port) for caller in callers]
                assert found == [{8080, port}] * len(watchers) + [{port}]
                return True

            eventually(open_ports)
