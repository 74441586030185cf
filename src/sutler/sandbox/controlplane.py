"""etcd, kube-apiserver and kube-controller-manager as local processes."""

import base64
import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import urlsplit

from sutler.sandbox import programs
from sutler.sandbox.client import Json, Kube
from sutler.sandbox.pki import Authority, Identity
from sutler.sandbox.processes import Process, Processes, free_port
from sutler.sandbox.transport import write_kubeconfig
from sutler.sandbox.waiting import eventually

SERVICE_RANGE = "10.96.0.0/16"
API_SERVICE_IP = "10.96.0.1"
_API_NAMES = (
    "kubernetes",
    "kubernetes.default",
    "kubernetes.default.svc",
    "kubernetes.default.svc.cluster.local",
)

# The only ones needed without a node. Each controller left out saves its watches.
_CONTROLLERS_WITHOUT_PODS = (
    "garbagecollector,namespace,serviceaccount,clusterrole-aggregation,pvc-protection,pv-protection"
)


class Cluster:
    """Any Kubernetes, reached through the file `kubeconfig` in `directory`."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.kubeconfig = directory / "kubeconfig"

    @cached_property
    def kube(self) -> Kube:
        return Kube(self.kubeconfig)

    @property
    def url(self) -> str:
        return self.kube.transport.url

    def install_crds(self, crds: Iterable[Json]) -> bool:
        """Applies the CRDs that changed since the last call, and waits for them. Returns whether any did."""
        record = self.directory / "crds.json"
        known = json.loads(record.read_text()) if record.exists() else []
        wanted = {hashlib.sha256(json.dumps(crd).encode()).hexdigest(): crd for crd in crds}
        changed = [crd for digest, crd in wanted.items() if digest not in known]
        self.kube.apply(changed)
        for crd in changed:
            self.kube.wait("CustomResourceDefinition", crd["metadata"]["name"], "Established")
            eventually(partial(self.kube.transport.resource, crd["spec"]["names"]["kind"]))
        record.write_text(json.dumps(list(wanted)))
        return bool(changed)

    def service_account_kubeconfig(self, namespace: str, name: str) -> Path:
        """A kubeconfig with the permissions of that ServiceAccount, which is created if need be."""
        account = {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name}}
        self.kube.apply(account, namespace=namespace)
        path = f"/api/v1/namespaces/{namespace}/serviceaccounts/{name}/token"
        issued = self.kube.request("POST", path, {"spec": {"expirationSeconds": 365 * 86400}})
        file = self.directory / f"{namespace}.{name}.kubeconfig"
        return write_kubeconfig(file, self.kube.transport.cluster, {"token": issued["status"]["token"]})


@dataclass(frozen=True)
class Site:
    """Where a control plane runs: on the host's loopback, or inside a node."""

    address: str = "127.0.0.1"
    launcher: tuple[str, ...] = ()  # put before each command
    has_pods: bool = False


class ControlPlane(Cluster):
    """All its state is in `directory`, so a second process can take over a running one."""

    def __init__(self, directory: Path, site: Site | None = None) -> None:
        super().__init__(directory)
        self.site = site or Site()
        self.processes = Processes(directory / "logs")
        self.authority = Authority(directory / "pki", "ca")
        self._server = Identity(self.authority.directory, "apiserver")
        self._tokens = Identity(self.authority.directory, "service-accounts")
        self._extra_flags: Sequence[str] = ()

    @property
    def running(self) -> bool:
        return all(self.processes[name].running for name in ("etcd", "kube-controller-manager"))

    def start(self, crds: Iterable[Json] = (), api_server_flags: Sequence[str] = ()) -> None:
        self._extra_flags = api_server_flags
        Authority.create(self.authority.directory)
        hosts = ("127.0.0.1", "localhost", self.site.address, API_SERVICE_IP, *_API_NAMES)
        self.authority.issue("apiserver", hosts, group="system:masters")
        self.authority.issue("service-accounts")
        cluster = {
            "server": f"https://{self.site.address}:{free_port()}",
            "certificate-authority-data": _inline(self.authority.certificate),
        }
        write_kubeconfig(
            self.kubeconfig, cluster, _user(self.authority.issue("admin", group="system:masters"))
        )
        self._start_etcd()
        self.start_api_server()
        # The garbage collector looks for new kinds only every 30 s, so it starts after them.
        super().install_crds(crds)
        self._start_controller_manager()

    def install_crds(self, crds: Iterable[Json]) -> bool:
        if changed := super().install_crds(crds):
            self.processes["kube-controller-manager"].kill()
            self._start_controller_manager()
        return changed

    def stop(self) -> None:
        self.processes.kill_all()

    def user_kubeconfig(self, name: str, user: str, group: str = "") -> Path:
        identity = self.authority.issue(name, user=user, group=group)
        path = self.directory / f"{name}.kubeconfig"
        return write_kubeconfig(path, self.kube.transport.cluster, _user(identity))

    def spawn(self, program: Path, *arguments: str | Path) -> Process:
        # Trades some memory for less time spent collecting garbage.
        return self.processes.start(program.name, [*self.site.launcher, program, *arguments], {"GOGC": "200"})

    def start_api_server(self) -> None:
        """Starts it unless it runs, and waits until it is ready."""
        server = self.processes["kube-apiserver"]
        if not server.running:
            self.spawn(programs.path("kube-apiserver"), *self._api_server_flags(), *self._extra_flags)
        server.wait_until(lambda: self.kube.transport.send("GET", "/readyz"))

    def stop_api_server(self) -> None:
        self.processes["kube-apiserver"].kill()

    def restart_api_server(self) -> None:
        self.stop_api_server()
        self.start_api_server()

    def _start_etcd(self) -> None:
        clients, peers = (f"https://127.0.0.1:{free_port()}" for _ in range(2))
        (self.directory / "etcd.url").write_text(clients)
        tls = [
            flag
            for side in ("", "peer-")
            for flag in (
                f"--{side}cert-file={self._server.certificate_path}",
                f"--{side}key-file={self._server.key_path}",
                f"--{side}trusted-ca-file={self.authority.certificate_path}",
                f"--{side}client-cert-auth",
            )
        ]
        self.spawn(
            programs.path("etcd"),
            *tls,
            f"--data-dir={self.directory / 'etcd'}",
            "--unsafe-no-fsync",
            "--heartbeat-interval=50",
            "--election-timeout=250",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
            # The API server cannot ask this etcd for watch progress. Unless it comes unasked, a list
            # "not older than" a recent resourceVersion times out, after 3 s, on any resource that is idle.
            "--experimental-watch-progress-notify-interval=2s",
        )

    def _api_server_flags(self) -> list[str]:
        authority, certificate = self.authority.certificate_path, self._server.certificate_path
        key = self._server.key_path
        return [
            f"--etcd-servers={(self.directory / 'etcd.url').read_text()}",
            f"--etcd-cafile={authority}",
            f"--etcd-certfile={certificate}",
            f"--etcd-keyfile={key}",
            f"--bind-address={self.site.address}",
            f"--advertise-address={self.site.address}",
            f"--secure-port={urlsplit(self.url).port}",
            f"--service-cluster-ip-range={SERVICE_RANGE}",
            f"--endpoint-reconciler-type={'lease' if self.site.has_pods else 'none'}",
            "--allow-privileged",
            "--profiling=false",
            "--authorization-mode=Node,RBAC",
            "--enable-admission-plugins=NodeRestriction",
            f"--client-ca-file={authority}",
            f"--tls-cert-file={certificate}",
            f"--tls-private-key-file={key}",
            f"--kubelet-client-certificate={certificate}",
            f"--kubelet-client-key={key}",
            f"--kubelet-certificate-authority={authority}",
            "--kubelet-preferred-address-types=InternalIP",
            "--service-account-issuer=https://kubernetes.default.svc.cluster.local",
            f"--service-account-key-file={self._tokens.certificate_path}",
            f"--service-account-signing-key-file={self._tokens.key_path}",
        ]

    def _start_controller_manager(self) -> None:
        manager = self.spawn(
            programs.path("kube-controller-manager"),
            f"--kubeconfig={self.kubeconfig}",
            f"--controllers={'*' if self.site.has_pods else _CONTROLLERS_WITHOUT_PODS}",
            "--leader-elect=false",
            "--secure-port=0",
            "--kube-api-qps=200",
            "--kube-api-burst=400",
            f"--root-ca-file={self.authority.certificate_path}",
            f"--service-account-private-key-file={self._tokens.key_path}",
            f"--flex-volume-plugin-dir={self.directory / 'volume-plugins'}",
        )
        manager.wait_until(lambda: self.kube.find("ServiceAccount", "default"))


def _inline(pem: str) -> str:
    return base64.b64encode(pem.encode()).decode()


def _user(identity: Identity) -> Json:
    return {
        "client-certificate-data": _inline(identity.certificate),
        "client-key-data": _inline(identity.key),
    }
