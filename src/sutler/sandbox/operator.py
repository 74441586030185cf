"""`sutler run` as a local process, with exactly the RBAC rules that its controllers declare."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from functools import cache

from sutler import catalog
from sutler.kube.crd import crd
from sutler.runtime.operator import Options
from sutler.runtime.rbac import RbacRule, policy_rules
from sutler.sandbox.client import Json
from sutler.sandbox.controlplane import Cluster
from sutler.sandbox.processes import Processes, free_port, http_get

NAMESPACE = Options.namespace
_RBAC = "rbac.authorization.k8s.io"


@cache
def crds() -> list[Json]:
    return [crd(kind) for kind in catalog.kinds()]


def sutler_command(*arguments: str) -> list[str]:
    """The command line of `sutler ARGUMENTS` in this Python environment."""
    return [sys.executable, "-P", "-c", "from sutler.cli.main import main; main()", *arguments]


def grant(cluster: Cluster, namespace: str, account: str, rbac: Sequence[RbacRule]) -> None:
    """Replaces the ServiceAccount's permissions with `rbac`."""
    for role, own_namespace in (("ClusterRole", False), ("Role", True)):
        name = f"sandbox:{namespace}:{account}"
        head = {"apiVersion": f"{_RBAC}/v1", "metadata": {"name": name}}
        rules = policy_rules(rule for rule in rbac if rule.own_namespace == own_namespace)
        binding = {
            "roleRef": {"apiGroup": _RBAC, "kind": role, "name": name},
            "subjects": [{"kind": "ServiceAccount", "namespace": namespace, "name": account}],
        }
        cluster.kube.apply(
            head | {"kind": role, "rules": rules},
            head | {"kind": f"{role}Binding"} | binding,
            namespace=namespace,
        )


class Operator:
    """It takes no Lease unless `arguments` has --leader-elect. Two at a time need different names."""

    def __init__(
        self,
        cluster: Cluster,
        processes: Processes,
        arguments: Sequence[str] = (),
        env: Mapping[str, str] | None = None,
        name: str = "operator",
    ) -> None:
        self.cluster, self.process = cluster, processes[name]
        self.arguments, self.env = list(arguments), dict(env or {})
        self.service_account = "sutler" if name == "operator" else f"sutler-{name}"
        self.port = free_port()
        self._configured = (list(arguments), dict(self.env))

    @property
    def pid(self) -> int | None:
        return self.process.pid

    def start(self, wait: bool = True) -> None:
        """Starts it unless it runs, and waits until it is ready."""
        if not self.process.running:
            parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
            parser.add_argument("--controllers", default="all")
            parser.add_argument("--namespace", default=NAMESPACE)
            chosen, _ = parser.parse_known_args(self.arguments)
            self.cluster.kube.ensure_namespace(chosen.namespace)
            rbac = catalog.rbac(catalog.select(chosen.controllers))
            grant(self.cluster, chosen.namespace, self.service_account, rbac)
            kubeconfig = self.cluster.service_account_kubeconfig(chosen.namespace, self.service_account)
            own = [
                f"--kubeconfig={kubeconfig}",
                f"--health-address=127.0.0.1:{self.port}",
                "--no-leader-elect",
            ]
            self.process.start(sutler_command("run", *own, *self.arguments), self.env)
        if wait:
            self.process.wait_until(lambda: self.get("/readyz")[0] == 200)

    def restart(self, *arguments: str) -> None:
        """Stops and starts it. Any `arguments` replace those that it had."""
        self.stop()
        self.arguments = list(arguments) or self.arguments
        self.start()

    def restore(self) -> None:
        """Leaves it running with the arguments and environment that it was created with."""
        self.resume()
        if (self.arguments, self.env) != self._configured:
            self.kill()
            self.arguments, self.env = list(self._configured[0]), dict(self._configured[1])
        self.start()

    def stop(self) -> None:
        self.process.stop()

    def kill(self) -> None:
        self.process.kill()

    def pause(self) -> None:
        self.process.pause()

    def resume(self) -> None:
        self.process.resume()

    def log(self, lines: int | None = None) -> str:
        return self.process.log(lines)

    def metrics(self) -> str:
        return self.get("/metrics")[1]

    def get(self, path: str) -> tuple[int, str]:
        """The status and text of a page on its health address."""
        return http_get("127.0.0.1", self.port, path)
