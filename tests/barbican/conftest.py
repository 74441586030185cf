import pytest

from sutler.sandbox.pki import Authority
from tests.barbican.rig import operators
from tests.barbican.rig.mariadb import MariaDb
from tests.barbican.rig.network import ServiceProxy
from tests.barbican.rig.site import Site
from tests.barbican.rig.vault import VaultServer


@pytest.fixture(scope="module")
def host(node):
    """Where the servers listen."""
    return node.ip if node else "127.0.0.1"


@pytest.fixture(scope="module")
def authority(module_processes):
    return Authority.create(module_processes.directory / "pki")


@pytest.fixture(scope="module")
def vault(module_processes, authority, host):
    return VaultServer(module_processes, authority, host)


@pytest.fixture(scope="module")
def mariadb(module_processes, authority, host):
    return MariaDb(module_processes, authority, host)


@pytest.fixture(scope="module")
def services(vault):
    with ServiceProxy(vault) as proxy:
        yield proxy
        proxy.shutdown()


@pytest.fixture
def mariadb_operator(kube, mariadb, foreign_crds):
    with operators.MariaDbOperator(kube, mariadb).running():
        yield


@pytest.fixture(scope="module")
def bao_operator(plane, vault, foreign_crds):
    yield operators.OpenBaoOperator(plane, vault)
    operators.forget_records(plane.kube)


@pytest.fixture
def instance(site, bao_operator):
    """The OpenBaoCluster `bao`, which Sutler may use."""
    bao_operator.initialise()
    bao_operator.provide(site.kube)
    operators.allow_tokens(site.kube)
    return bao_operator


@pytest.fixture(scope="module")
def other_vault(module_processes, authority, host):
    return VaultServer(module_processes, authority, host, name="other-vault")


@pytest.fixture(scope="module")
def foreign_crds(plane):
    operators.install_crds(plane.kube)


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers", "barbican"]


@pytest.fixture(scope="module")
def operator_env(services, foreign_crds):
    return services.environment


@pytest.fixture
def site(kube, vault, operator):
    return Site(kube, vault)
