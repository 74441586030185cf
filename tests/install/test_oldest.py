"""The oldest Kubernetes that the chart admits, and the oldest Helm that the install guide suits."""

import pytest
import yaml

from sutler import catalog
from sutler.runtime.webhook import REGISTRATION, REGISTRATIONS
from sutler.sandbox import programs
from sutler.sandbox.client import ApiError, Kube, documents
from sutler.sandbox.operator import Operator, crds
from tests.install.chart import CHART
from tests.install.manual import Shell, commands, empty_cluster
from tests.support import EXAMPLES, eventually
from tests.support.realm import Realm
from tests.upgrade import releases

pytestmark = pytest.mark.scheduled

KUBERNETES = programs.Conda("kubernetes-server", "1.30.3")
HELM = programs.Conda("kubernetes-helm", "3.14.4")
HOME = "sutler-system"


@pytest.fixture(scope="module")
def oldest(module_processes):
    """The last release, upgraded to this chart. No pod runs, so nothing is waited for."""
    chosen = {"kube-apiserver": KUBERNETES, "kube-controller-manager": KUBERNETES, "helm": HELM}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(programs, "PROGRAMS", programs.PROGRAMS | chosen)
        with empty_cluster(module_processes.directory / "cluster") as plane:
            plane.kube.ensure_namespace("team")
            install = f"helm install sutler charts/sutler -n {HOME} --create-namespace"
            Shell(plane.kube, releases.source()).run(f"{install} --set 'watchNamespaces={{team}}'")
            [upgrade] = commands("install.md", "Upgrade")
            Shell(plane.kube, module_processes.directory).run(upgrade.replace(" --wait", ""))
            yield plane


def test_these_are_the_oldest_versions(oldest):
    minor = oldest.kube.request("GET", "/version")["minor"]
    assert yaml.safe_load((CHART / "Chart.yaml").read_text())["kubeVersion"] == f">=1.{minor}.0-0"
    assert oldest.kube.helm("version", "--short").startswith("v3.14")


def test_the_crds_are_upgraded_and_admit_every_example(oldest):
    for crd in crds():
        stored = oldest.kube.wait(crd["kind"], crd["metadata"]["name"], "Established")
        assert stored["spec"]["versions"] == crd["spec"]["versions"]
    kinds = {kind.resource.kind for kind in catalog.kinds()}
    for obj in documents(*sorted(EXAMPLES.rglob("*.yaml"))):
        if obj["kind"] in kinds:
            oldest.kube.apply(obj | {"metadata": obj["metadata"] | {"namespace": "default"}}, dry_run=True)


def test_the_operator_cannot_widen_its_webhooks(oldest):
    operator = Kube(oldest.service_account_kubeconfig(HOME, "sutler"))
    registration = operator.get(REGISTRATIONS.kind, REGISTRATION)
    path = f"{operator.transport.resource(REGISTRATIONS.kind).path('', REGISTRATION)}?dryRun=All"

    def refusal(**change):
        first, *rest = registration["webhooks"]
        try:
            operator.request("PUT", path, registration | {"webhooks": [first | change, *rest]})
        except ApiError as error:
            return str(error)

    assert "may change only the caBundle" in eventually(lambda: refusal(namespaceSelector={}))
    assert refusal(clientConfig=registration["webhooks"][0]["clientConfig"] | {"caBundle": "Y2E="}) is None


async def test_the_operator_gives_working_creds_and_a_stream(oldest, processes, nats_servers):
    team = oldest.kube.in_namespace("team")
    Operator(oldest, processes, name="operator-local").start()
    realm = Realm(team, nats_servers)
    realm.account("shop", limits={"jetstream": {"diskStorage": "1Gi"}})
    creds = realm.user("app", "shop")
    *_, stream = documents(EXAMPLES / "quickstart.yaml")
    team.apply(realm.connection("shop", "app"), stream)
    team.wait("NatsStream", "orders")
    async with realm.client(creds) as client:
        assert (await client.jetstream().publish("orders.new", b"biscuit")).stream == "ORDERS"


def test_uninstalling_keeps_the_crds(oldest, processes):
    Shell(oldest.kube, processes.directory).run(*commands("install.md", "Uninstall"))
    assert oldest.kube.list("Deployment", namespace=HOME) == []
    kept = oldest.kube.list("CustomResourceDefinition")
    assert [crd["metadata"].get("deletionTimestamp") for crd in kept] == [None] * len(crds())
