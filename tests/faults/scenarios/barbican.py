import ssl
import threading
from contextlib import contextmanager
from types import SimpleNamespace

from sutler.barbican import labels
from sutler.barbican.stores.records import RECORD
from sutler.sandbox.pki import Authority
from tests.barbican.rig import objects, operators
from tests.barbican.rig.network import ServiceProxy
from tests.barbican.rig.site import Site
from tests.barbican.rig.vault import VaultServer
from tests.faults.relay import SECRET_ID_WRITES
from tests.faults.scenarios.base import Scenario

KEYS, STORE = "Barbican/keys", "BarbicanSecretStore/vault"
_changing_vault = threading.Lock()


class Barbican(Scenario):
    """A Barbican with a managed store on a real Vault. No pod runs: the scenario ends Jobs and rolls pods."""

    controllers = "barbican"
    identities = ("secret-id",)

    @classmethod
    @contextmanager
    def shared(cls, plane, kube, processes):
        authority = Authority.create(processes.directory / "pki")
        vault = VaultServer(processes, authority)
        # `observe` tries every destroyed secret ID, which would lock out the role that all runs share.
        vault.call("POST", "sys/auth/approle/tune", user_lockout_config={"lockout_disable": True})
        operators.install_crds(plane.kube)
        yield SimpleNamespace(authority=authority, vault=vault, bao=operators.OpenBaoOperator(plane, vault))

    def environment(self):
        authority, own = self.common.authority, self.kube.namespace
        identity = authority.issue(own, [f"bao.{own}.svc"])
        as_vault = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        as_vault.load_cert_chain(identity.certificate_path, identity.key_path)
        to_vault = ssl.create_default_context(cafile=authority.certificate_path)
        port = self.run.relay(self.common.vault.port, SECRET_ID_WRITES, tls=(as_vault, to_vault))
        services = self.run.enter_context(ServiceProxy(SimpleNamespace(host="127.0.0.1", port=port)))
        self.run.callback(services.shutdown)
        return services.environment

    def prepare(self):
        self.site = Site(self.kube, self.common.vault)
        with _changing_vault:
            self.common.bao.provide(self.kube)
        operators.allow_tokens(self.kube, operator_namespace=self.kube.namespace)

    def steps(self):
        *start, end = super().steps()
        own = [(self.move, self.moved), (self.abandon, self.abandoned), (self.attach, self.assert_serving)]
        return [*start, *own, end]

    def create(self):
        self.kube.apply(objects.barbican(), objects.store())

    def created(self):
        self.assert_serving()
        self.first = self.kube.secret("vault-approle")

    def change(self):
        self.site.edit(**objects.release("2026.1"))

    def changed(self):
        self.assert_serving()
        assert self.site.status["installedRelease"] == "2026.1"

    def rotate(self):
        self.ask_for_rotation(STORE)

    def rotated(self):
        self.assert_serving()
        self.assert_rotated(STORE)
        assert not self.common.vault.accepts(self.first)

    def move(self):
        """The store is empty, so the move is not held. The pods stop, and start again."""
        self.site.edit(database={"database": "elsewhere"})

    def moved(self):
        self.assert_serving()
        assert "/elsewhere?" in self.kube.secret("keys-db-connection", timeout=0)["connection"]

    def abandon(self):
        self.site.annotate(*STORE.split("/"), abandon="true")
        self.remove(STORE)

    def abandoned(self):
        self.assert_gone(STORE, "Secret/vault-approle")
        self.assert_all_destroyed()

    def attach(self):
        self.kube.apply(objects.store())

    def delete(self):
        self.remove(STORE, KEYS)

    def deleted(self):
        self.assert_gone(STORE, KEYS, "Deployment/keys", "Secret/vault-approle")
        self.assert_all_destroyed()

    def assert_all_destroyed(self):
        assert list(self.observe().values()) == [0]
        assert not self.kube.list("Secret", RECORD)

    def observe(self):
        logins = (self.first | {"secret-id": each} for each in self.run.ever_stored("secret-id"))
        return {"stored secret IDs that log in": sum(map(self.common.vault.accepts, logins))}

    def assert_serving(self):
        self.play_the_workload_controllers()
        self.assert_ready(KEYS, STORE)
        assert self.kube.get("Job", "keys-db-index")["status"]
        login = self.kube.secret("vault-approle", timeout=0)
        assert self.kube.secret("keys-store-secret-id", timeout=0) == {"secret-id": login["secret-id"]}
        assert self.common.vault.accepts(login)

    def play_the_workload_controllers(self):
        for job in self.kube.list("Job"):
            if not job["status"]:
                self.site.end_job(job, succeeded=True)
        deployment = self.kube.get("Deployment", "keys")
        rolled = deployment["status"].get("observedGeneration") == deployment["metadata"]["generation"]
        pods = self.kube.list("Pod", labels=f"{labels.COMPONENT}=api")
        if not rolled or len(pods) != min(1, deployment["spec"]["replicas"]):
            self.site.roll_out()
