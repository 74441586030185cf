"""Sutler's CRDs, operator and S3 proxy, first in a released version and then in today's."""

from sutler.sandbox import programs
from sutler.sandbox.client import documents
from sutler.sandbox.operator import Operator, crds
from sutler.sandbox.s3_proxy import SERVICE_ACCOUNT, S3Proxy
from tests.upgrade import releases


class Installation:
    def __init__(self, plane, processes, namespace, s3_namespace):
        self._plane, self._namespace = plane, namespace
        self.proxy = S3Proxy(plane, processes, s3_namespace, ["--anonymous"])
        flags = [f"--s3-{flag}={s3_namespace}" for flag in ("namespace", "admin-namespace")]
        self.operator = Operator(
            plane, processes, [*flags, f"--namespace={namespace}", f"--s3-proxy-url={self.proxy.url}"]
        )

    def install(self, version):
        """The release runs as the cluster's admin, since its rights may differ from today's."""
        operator, proxy = self.operator, self.proxy
        self._plane.install_crds(documents(programs.run(*releases.command(version, "crds"))))
        # Made now, so that they do not count among the upgrade's changes.
        self._plane.service_account_kubeconfig(self._namespace, operator.service_account)
        self._plane.service_account_kubeconfig(proxy.namespace, SERVICE_ACCOUNT)
        admin = f"--kubeconfig={self._plane.kubeconfig}"
        run = ("run", admin, f"--health-address=127.0.0.1:{operator.port}", "--no-leader-elect")
        operator.process.start(releases.command(version, *run, *operator.arguments))
        addresses = (f"--listen=127.0.0.1:{proxy.port}", f"--health-address=127.0.0.1:{proxy.health_port}")
        serve = ("proxy", admin, f"--namespace={proxy.namespace}", "--drain-delay=0s", *addresses)
        proxy.process.start(releases.command(version, *serve, *proxy.arguments))
        for each in (operator, proxy):
            each.process.wait_until(lambda each=each: each.get("/readyz")[0] == 200)

    def upgrade_operator(self):
        """As with Helm, the CRDs change while the old operator runs."""
        self._plane.install_crds(crds())
        self.operator.restart()

    def upgrade_proxy(self):
        self.proxy.stop()
        self.proxy.start()

    def remove(self):
        self.operator.kill()
        self.proxy.stop()
        self._plane.install_crds(crds())
