import pytest

from tests.nats.jetstream.rig import Account, accounts


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers", "nats-connection,nats-jetstream", "--drift-check-period", "1s"]


@pytest.fixture(scope="module")
def servers(module_nats_servers):
    return module_nats_servers(config=accounts())


@pytest.fixture
def account(kube, servers, operator):
    return Account(kube, servers)
