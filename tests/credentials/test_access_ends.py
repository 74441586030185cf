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


@pytest.fixture(scope="module")
def every_issuer(operator, plane, site, vault, module_new_namespace, module_processes, module_nats_servers):
    store = Minio(module_processes.directory)
    store.start(wait=False)
    S3Proxy(plane, module_processes, site.internal.namespace, port=site.proxy_port).start()
    store.start()
    every = (
        issuers.Nats(module_new_namespace(), module_nats_servers),
        issuers.S3(site, store),
        issuers.SharedBucket(site, store, module_new_namespace()),
        issuers.Qdrant(module_new_namespace(), module_processes),
        issuers.Barbican(plane, vault, site.home.namespace),
    )
    return {each.kind: each for each in every}


def working(issuer, team):
    issuer.issue(team)
    secret = team.secret(issuer.secret)
    eventually(lambda: issuer.accepts(secret))
    return secret


@pytest.fixture(scope="module")
def bystanders(every_issuer, module_new_namespace):
    team = module_new_namespace()
    return {kind: working(issuer, team) for kind, issuer in every_issuer.items()}


def deletion(issuer, team, operator):
    team.delete(issuer.kind, "app")


def rotation(issuer, team, operator):
    old = team.secret(issuer.secret)
    asked = {"sutler.dev/rotate": "once", "sutler.dev/overlap": "1s"}
    team.patch(issuer.kind, "app", {"metadata": {"annotations": asked}})
    new = eventually(lambda: (secret := team.secret(issuer.secret)) != old and secret)
    eventually(lambda: issuer.accepts(new))


def withdrawal_without_finalizer(issuer, team, operator):
    """The operator is frozen meanwhile, so that it can neither put the finalizer back nor run it."""
    operator.pause()
    team.patch(issuer.kind, "app", NO_FINALIZER)
    team.delete(issuer.kind, "app")
    issuer.withdraw(team)
    operator.resume()


@pytest.mark.parametrize("end", [deletion, rotation, withdrawal_without_finalizer])
@pytest.mark.parametrize(
    "kind", ["NatsUser", "BucketClaim", "BucketAccess", "QdrantAccessKey", "BarbicanSecretStore"]
)
def test_the_credential_is_refused_after(end, kind, every_issuer, bystanders, kube, operator):
    issuer = every_issuer[kind]
    secret = working(issuer, kube)
    end(issuer, kube, operator)
    eventually(lambda: not issuer.accepts(secret))
    assert issuer.accepts(bystanders[kind])


def test_every_credential_is_refused_after_its_namespace_is_deleted(every_issuer, bystanders, kube):
    """All in one namespace, since Kubernetes takes some ten seconds to delete one."""
    secrets = {kind: working(issuer, kube) for kind, issuer in every_issuer.items()}
    kube.delete("Namespace", kube.namespace)

    def accepted(credentials):
        return {kind for kind, secret in credentials.items() if every_issuer[kind].accepts(secret)}

    eventually(lambda: not accepted(secrets))
    assert accepted(bystanders) == set(every_issuer)
