"""Every kind of credential is refused by its server once it should have ended, and no other is."""

import pytest

from sutler.sandbox.pki import Authority
from sutler.sandbox.s3 import Minio
from sutler.sandbox.s3_proxy import S3Proxy
from tests.barbican.rig import operators
from tests.barbican.rig.network import ServiceProxy
from tests.barbican.rig.vault import VaultServer
from tests.credentials import issuers
from tests.s3.claim.rig import Site
from tests.support import eventually

pytestmark = pytest.mark.filterwarnings("ignore:.*insecure connection")

NO_FINALIZER = {"metadata": {"finalizers": None}}


@pytest.fixture(scope="module")
def site(module_new_namespace):
    site = Site(module_new_namespace(), module_new_namespace())
    yield site
    site.close()


@pytest.fixture(scope="module")
def vault(module_processes):
    return VaultServer(module_processes, Authority.create(module_processes.directory / "pki"))


@pytest.fixture(scope="module")
def operator_args(site):
    others = [flag for flag in site.flags if not flag.startswith("--controllers")]
    return ["--controllers=nats-auth,nats-connection,s3,qdrant,-qdrantcluster,barbican", *others]


@pytest.fixture(scope="module")
def operator_env(plane, vault):
    operators.install_crds(plane.kube)
    with ServiceProxy(vault) as services:
        yield {name: value for name, value in services.environment.items() if not name.endswith("_proxy")}
        services.shutdown()


@pytest.fixture(scope="module", params=["NatsUser", "BucketClaim", "QdrantAccessKey", "BarbicanSecretStore"])
def issuer(
    request, operator, plane, site, vault, module_new_namespace, module_processes, module_nats_servers
):
    match request.param:
        case "NatsUser":
            return issuers.Nats(module_new_namespace(), module_nats_servers)
        case "BucketClaim":
            store = Minio(module_processes.directory)
            store.start(wait=False)
            S3Proxy(plane, module_processes, site.internal.namespace, port=site.proxy_port).start()
            store.start()
            return issuers.S3(site, store)
        case "QdrantAccessKey":
            return issuers.Qdrant(module_new_namespace(), module_processes)
    return issuers.Barbican(plane, vault, site.home.namespace)


def working(issuer, team):
    issuer.issue(team)
    secret = team.secret(issuer.secret)
    eventually(lambda: issuer.accepts(secret))
    return secret


@pytest.fixture(scope="module")
def bystander(issuer, module_new_namespace):
    return working(issuer, module_new_namespace())


def deletion(issuer, team, operator):
    team.delete(issuer.kind, "app")


def rotation(issuer, team, operator):
    old = team.secret(issuer.secret)
    asked = {"sutler.dev/rotate": "once", "sutler.dev/overlap": "1s"}
    team.patch(issuer.kind, "app", {"metadata": {"annotations": asked}})
    new = eventually(lambda: (secret := team.secret(issuer.secret)) != old and secret)
    eventually(lambda: issuer.accepts(new))


def namespace_deletion(issuer, team, operator):
    team.delete("Namespace", team.namespace)


def withdrawal_without_finalizer(issuer, team, operator):
    """The operator is frozen meanwhile, so that it can neither put the finalizer back nor run it."""
    operator.pause()
    team.patch(issuer.kind, "app", NO_FINALIZER)
    team.delete(issuer.kind, "app")
    issuer.withdraw(team)
    operator.resume()


@pytest.mark.parametrize("end", [deletion, rotation, namespace_deletion, withdrawal_without_finalizer])
def test_the_credential_is_refused_after(end, issuer, bystander, kube, operator):
    secret = working(issuer, kube)
    end(issuer, kube, operator)
    eventually(lambda: not issuer.accepts(secret))
    assert issuer.accepts(bystander)
