"""One operator process and one three-server cluster for all modules. Each test is a team of its own."""

import tempfile
from pathlib import Path

import pytest

from sutler.sandbox.nats import NatsServers
from sutler.sandbox.operator import Operator
from sutler.sandbox.processes import Processes
from tests.nats.auth.rig import Team
from tests.support.namespaces import Namespaces
from tests.support.realm import Realm

ARGUMENTS = ["--controllers=nats-auth,nats-connection,nats-jetstream", "--jwt-check-period=3s"]
LISTENERS = {
    "websocket": {"host": "127.0.0.1", "port": -1, "no_tls": True},
    "leafnodes": {"host": "127.0.0.1", "port": -1},
}


@pytest.fixture(scope="package")
def module_processes(run_directory):
    with Processes(Path(tempfile.mkdtemp(dir=run_directory))) as processes:
        yield processes


@pytest.fixture(scope="package")
def operator(_control_plane, module_processes):
    operator = Operator(_control_plane, module_processes, ARGUMENTS)
    operator.start()
    yield operator
    operator.kill()


@pytest.fixture(scope="package")
def realm(_control_plane, module_processes, operator):
    def launch(size, **options):
        servers = NatsServers(module_processes.directory, size, **options)
        servers.start()
        return servers

    namespaces = Namespaces(_control_plane, has_pods=False)
    yield Realm(namespaces.new(), launch, size=3, config=LISTENERS)
    operator.kill()
    namespaces.audit_and_remove({})


@pytest.fixture
def new_team(realm, operator, new_namespace):
    yield lambda: Team(realm, new_namespace())
    if not all(server.process.running for server in realm.servers):
        realm.servers.start()


@pytest.fixture
def team(new_team):
    return new_team()


@pytest.fixture
def own_realm(operator, kube, nats_servers):
    """For a test that changes the operator itself. Without JetStream, servers restart in a moment."""
    return Realm(kube, nats_servers, size=3, jetstream=False)
