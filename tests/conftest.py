"""Fixtures of the whole suite, on the sandbox's own code. docs/sandbox.md describes them."""

import os
import re
import tempfile
from pathlib import Path

import pytest

from sutler.sandbox import folder
from sutler.sandbox.controlplane import ControlPlane
from sutler.sandbox.nats import NatsServers
from sutler.sandbox.operator import Operator
from tests.support import clusters
from tests.support.forks import ForkingProcesses
from tests.support.namespaces import Namespaces
from tests.support.tiers import needs_node

LOG_TAIL = 40
OUR_LOG = re.compile("operator|proxy")


def pytest_configure():
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        fixtures = getattr(item, "funcargs", {})
        for scope in ("module_processes", "processes"):
            for process in fixtures[scope].all() if scope in fixtures else ():
                lines = LOG_TAIL if process.name.startswith("operator") else LOG_TAIL // 5
                report.sections.append((f"End of the log of {process.name}", process.log(lines)))
    return report


@pytest.fixture(scope="session")
def run_directory():
    with folder.temporary("sutler-test-") as directory:
        yield directory


@pytest.fixture(scope="session")
def _control_plane(run_directory):
    return clusters.control_plane(clusters.home(run_directory, "default"))


@pytest.fixture(scope="session")
def _node(run_directory):
    if kubeconfig := os.environ.get("SUTLER_TEST_KUBECONFIG"):
        return clusters.ExistingNode(run_directory / "existing", kubeconfig)
    return clusters.node(clusters.home(run_directory, "node"))


@pytest.fixture(scope="module", autouse=True)
def node(request):
    """In a module marked `node`: the node, whose network this process has for the length of the module."""
    if not needs_node(request.node):
        yield None
        return
    node = request.getfixturevalue("_node")
    with node.entered():
        yield node


@pytest.fixture(scope="module")
def plane(request, node):
    """The control plane that the whole run shares, with every CRD."""
    return node.plane if node else request.getfixturevalue("_control_plane")


def _namespaces(plane, node, *folders):
    namespaces = Namespaces(plane, has_pods=node is not None)
    yield namespaces.new
    if isinstance(plane, ControlPlane):
        plane.start_api_server()  # a test that failed may have left it stopped
    logs = [path for each in folders for path in each.directory.glob("*.log") if OUR_LOG.search(path.name)]
    namespaces.audit_and_remove({path.name: path.read_text(errors="replace") for path in logs})


@pytest.fixture
def new_namespace(plane, node, module_processes, processes):
    """Makes a namespace, and returns a client bound to it."""
    yield from _namespaces(plane, node, module_processes, processes)


@pytest.fixture(scope="module")
def module_new_namespace(plane, node, module_processes):
    yield from _namespaces(plane, node, module_processes)


@pytest.fixture
def kube(new_namespace):
    return new_namespace()


@pytest.fixture(scope="module")
def module_kube(module_new_namespace):
    return module_new_namespace()


@pytest.fixture
def processes(run_directory):
    with ForkingProcesses(Path(tempfile.mkdtemp(dir=run_directory))) as processes:
        yield processes


@pytest.fixture(scope="module")
def module_processes(run_directory, node):
    with ForkingProcesses(Path(tempfile.mkdtemp(dir=run_directory))) as processes:
        yield processes


def _nats_servers(processes):
    def launch(size=1, *, start=True, **options):
        servers = NatsServers(Path(tempfile.mkdtemp(dir=processes.directory)), size, **options)
        if start:
            servers.start()
        return servers

    return launch


@pytest.fixture
def nats_servers(processes):
    """Starts nats-servers, given the arguments of `NatsServers`."""
    return _nats_servers(processes)


@pytest.fixture(scope="module")
def module_nats_servers(module_processes):
    return _nats_servers(module_processes)


@pytest.fixture(scope="module")
def operator_args():
    """Override this to choose the flags of `sutler run`."""
    return []


@pytest.fixture(scope="module")
def operator_env():
    return {}


@pytest.fixture(scope="module")
def operator(plane, module_processes, operator_args, operator_env):
    """`sutler run`, with exactly the rights that its controllers declare."""
    operator = Operator(plane, module_processes, operator_args, operator_env)
    operator.start()
    yield operator
    operator.kill()


@pytest.fixture(autouse=True)
def _operator_as_configured(request):
    """Undoes what the last test did to the module's operator."""
    if "operator" in request.fixturenames and isinstance(op := request.getfixturevalue("operator"), Operator):
        op.restore()
