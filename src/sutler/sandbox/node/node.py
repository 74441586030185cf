"""Starts a control plane, containerd, kubelet, kube-proxy and CoreDNS inside the node's namespaces."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from sutler.sandbox import programs
from sutler.sandbox.client import Json
from sutler.sandbox.controlplane import API_SERVICE_IP, ControlPlane, Site
from sutler.sandbox.node import configuration, volumes
from sutler.sandbox.node.images import STOCK_IMAGES, Images
from sutler.sandbox.node.namespaces import NODE_IP, NODE_NAME, Namespaces
from sutler.sandbox.node.requirements import prepare_host
from sutler.sandbox.processes import http_get, port_open


class Node:
    """All its state is in `directory`. Its API server, pods and Services are reachable once `entered`."""

    ip = NODE_IP

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.state = directory / "node"
        self.namespaces = Namespaces(self.state)
        self.images = Images(self.state / "images", self._import)

    @cached_property
    def plane(self) -> ControlPlane:
        return ControlPlane(self.directory, Site(NODE_IP, self.namespaces.launcher(), has_pods=True))

    @property
    def running(self) -> bool:
        return self.namespaces.init.running and (self.state / "ready").exists()

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Gives this thread, and what it starts, the node's network and DNS."""
        with self.namespaces.entered():
            yield

    def start(self, crds: Iterable[Json] = (), api_server_flags: Sequence[str] = ()) -> None:
        prepare_host(self.directory)
        self.namespaces.create()
        with self.entered():
            runtime = self.plane.spawn(Path("containerd"), "--config", configuration.containerd(self.state))
            self.plane.start(crds, api_server_flags)
            runtime.wait_until(lambda: self.run("ctr", "version"))
            self._start_daemons()
            for name in STOCK_IMAGES:
                self.images.ensure(name)
            self._wait_until_ready()
        (self.state / "ready").touch()

    def run(self, *argv: str | Path) -> str:
        """Runs a command in all the node's namespaces, where it sees the node's files and processes."""
        return programs.run(*self.namespaces.launcher(), *argv)

    def _import(self, archive: Path) -> None:
        self.run("ctr", "--namespace", "k8s.io", "images", "import", archive)

    def _start_daemons(self) -> None:
        plane, state = self.plane, self.state
        plane.spawn(
            programs.path("kubelet"),
            f"--kubeconfig={plane.user_kubeconfig('kubelet', f'system:node:{NODE_NAME}', 'system:nodes')}",
            f"--config={configuration.kubelet(state, plane)}",
            f"--node-ip={NODE_IP}",
        )
        scheduler = configuration.scheduler(state, plane)
        plane.spawn(programs.path("kube-scheduler"), f"--config={scheduler}", "--secure-port=0")
        plane.spawn(programs.path("kube-proxy"), f"--config={configuration.kube_proxy(state, plane)}")
        plane.spawn(programs.path("coredns"), "-conf", configuration.coredns(state, plane))
        plane.kube.apply(volumes.STORAGE_CLASS)
        provisioner = [sys.executable, "-m", volumes.__name__, str(plane.kubeconfig), str(state / "volumes")]
        plane.processes.start("volumes", provisioner)

    def _wait_until_ready(self) -> None:
        kube, daemons = self.plane.kube, self.plane.processes

        def takes_pods() -> bool:
            ready = kube.condition("Node", NODE_NAME) or {}
            return ready.get("status") == "True" and not kube.get("Node", NODE_NAME)["spec"].get("taints")

        daemons["kubelet"].wait_until(takes_pods)
        daemons["kube-controller-manager"].wait_until(lambda: kube.find("ConfigMap", "kube-root-ca.crt"))
        daemons["kube-proxy"].wait_until(lambda: port_open(443, API_SERVICE_IP))
        daemons["coredns"].wait_until(
            lambda: http_get("127.0.0.1", configuration.DNS_READY_PORT, "/ready")[0] == 200
        )
