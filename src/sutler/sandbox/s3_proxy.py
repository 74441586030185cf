"""`sutler proxy` as a local process, with exactly the RBAC rules that it declares."""

from collections.abc import Mapping, Sequence

from sutler.s3 import contract
from sutler.s3.proxy.rbac import RBAC
from sutler.sandbox.controlplane import Cluster
from sutler.sandbox.operator import grant, sutler_command
from sutler.sandbox.pki import Authority
from sutler.sandbox.processes import Processes, free_port, http_get

SERVICE_ACCOUNT = "sutler-s3-proxy"


class S3Proxy:
    """It stops without the pause that a pod needs, unless `arguments` has --drain-delay."""

    def __init__(
        self,
        cluster: Cluster,
        processes: Processes,
        namespace: str = contract.NAMESPACE,
        arguments: Sequence[str] = (),
        *,
        name: str = "s3-proxy",
        host: str = "127.0.0.1",
        port: int | None = None,
        tls: bool = False,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.cluster, self.process, self.namespace = cluster, processes[name], namespace
        self.host, self.port, self.health_port = host, port or free_port(), free_port()
        self.url = f"{'https' if tls else 'http'}://{host}:{self.port}"
        self.arguments, self.env = list(arguments), env
        self.authority: Authority | None = None
        if tls:
            self.authority = Authority.create(processes.directory / f"{name}-pki")
            identity = self.authority.issue("proxy", [host, "localhost"])
            self.arguments += [f"--tls-cert={identity.certificate_path}", f"--tls-key={identity.key_path}"]

    def start(self, wait: bool = True) -> None:
        """Starts it unless it runs, and waits until it is ready."""
        if not self.process.running:
            self.cluster.kube.ensure_namespace(self.namespace)
            grant(self.cluster, self.namespace, SERVICE_ACCOUNT, RBAC)
            own = [
                f"--kubeconfig={self.cluster.service_account_kubeconfig(self.namespace, SERVICE_ACCOUNT)}",
                f"--namespace={self.namespace}",
                f"--listen={self.host}:{self.port}",
                f"--health-address=127.0.0.1:{self.health_port}",
                "--drain-delay=0s",
            ]
            self.process.start(sutler_command("proxy", *own, *self.arguments), self.env)
        if wait:
            self.process.wait_until(lambda: self.get("/readyz")[0] == 200)

    def stop(self) -> None:
        self.process.stop()

    def metrics(self) -> str:
        return self.get("/metrics")[1]

    def get(self, path: str) -> tuple[int, str]:
        """The status and text of a page on its health address."""
        return http_get("127.0.0.1", self.health_port, path)
