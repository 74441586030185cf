"""The latest release creates every kind, with data and credentials. Then today's code takes over.

One upgrade serves all the tests. What it may change is in announced.py.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from sutler.nats import labels
from sutler.sandbox.pki import Authority
from tests.barbican.rig import operators
from tests.barbican.rig.mariadb import MariaDb
from tests.barbican.rig.vault import VaultServer
from tests.golden.stored import differences
from tests.nats.cluster.clients import one_down_at_most, publishing
from tests.support.namespaces import force_delete
from tests.support.node import admit
from tests.upgrade import announced, releases, snapshots, users
from tests.upgrade.changes import surprises
from tests.upgrade.installation import Installation

pytestmark = [pytest.mark.node, pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*insecure connection")]

SERVICES = ("nats", "s3", "qdrant", "barbican")


@pytest.fixture(scope="module")
def released(node, plane, module_processes, module_new_namespace, tmp_path_factory):
    """The release, running, with its users at work."""
    kubes = {title: module_new_namespace() for title in (*SERVICES, "guests", "home", "s3-home")}
    namespaces = {kube.namespace: title for title, kube in kubes.items()}
    processes, examples = module_processes, releases.source() / "examples"
    sutler = Installation(plane, processes, kubes["home"].namespace, kubes["s3-home"].namespace)
    with ExitStack() as stack:
        stack.callback(
            force_delete, plane.kube, [{"kind": "S3Backend", "metadata": {"name": kubes["s3"].namespace}}]
        )
        stack.callback(sutler.remove)
        operators.install_crds(plane.kube)
        sutler.install(releases.LATEST)
        authority = Authority.create(processes.directory / "pki")
        vault, mariadb = (each(processes, authority, node.ip) for each in (VaultServer, MariaDb))
        cloud = (processes, authority, vault, mariadb, operators.OpenBaoOperator(plane, vault))
        services = {
            "nats": stack.enter_context(users.Nats(kubes["nats"], kubes["guests"], examples)),
            "s3": users.S3(kubes["s3"], kubes["s3-home"], processes),
            "qdrant": users.Qdrant(kubes["qdrant"], node, tmp_path_factory.mktemp("qdrant"), examples),
            "barbican": stack.enter_context(users.Barbican(kubes["barbican"], node, *cloud)),
        }
        admit(kubes["nats"], node.ip, labels.CLUSTER)  # the operator runs on this machine, in no pod
        operators.allow_tokens(kubes["barbican"], kubes["home"].namespace)
        with ThreadPoolExecutor(len(services)) as pool:
            list(pool.map(lambda each: (each.create(), each.check()), services.values()))
        snapshots.settle(plane.kube, namespaces)
        yield SimpleNamespace(sutler=sutler, namespaces=namespaces, **services)


@pytest.fixture(scope="module")
def upgrade(plane, released):
    kube, namespaces, nats = plane.kube, released.namespaces, released.nats
    before = snapshots.take(kube, namespaces) | nats.configs()
    with (
        snapshots.counting_starts(kube, namespaces) as starts,
        one_down_at_most(nats.cluster),
        publishing(nats.client),
    ):
        released.sutler.upgrade_operator()
        snapshots.settle(kube, namespaces)
        released.s3.check()  # the proxy's pods may be the last to change
        released.sutler.upgrade_proxy()
        nats.wait_at_rest()
        released.qdrant.wait_at_rest()
        snapshots.settle(kube, namespaces)  # for whatever one controller's changes cause in another
    after = snapshots.take(kube, namespaces) | nats.configs()
    return SimpleNamespace(before=before, after=after, starts=starts)


def test_the_release_made_every_kind(upgrade):
    """A kind that is newer than the release is not expected."""
    kinds = {path.stem for path in (releases.source() / "charts/sutler/files/crds").iterdir()}
    assert kinds and kinds <= {each.get("kind") for each in upgrade.before.values()}


def test_only_the_announced_pods_restart_and_no_job_runs(upgrade):
    assert {"nats: Pod safe-0-0", "barbican: Job keys-db-sync"} <= upgrade.starts.keys()
    assert {name: count for name, count in upgrade.starts.items() if count} == announced.RESTARTS


def test_only_the_announced_values_change(upgrade):
    lines = surprises(list(differences(upgrade.before, upgrade.after)), announced.CHANGES)
    assert not lines, "\n".join(lines)


@pytest.mark.parametrize("service", SERVICES)
def test_the_data_is_there_and_the_credentials_work_as_before(released, upgrade, service):
    getattr(released, service).check()


@pytest.mark.parametrize("service", SERVICES)
def test_credentials_of_the_release_can_be_ended(released, upgrade, service):
    getattr(released, service).revoke()


def test_nothing_crashed(released, upgrade):
    assert "Traceback" not in released.sutler.operator.log() + released.sutler.proxy.process.log()
