"""`./dev kind`: runs another command of `./dev` with its pods on a new kind cluster, which is then deleted.

The tests run on this machine, so it is given routes to the cluster's pods and Services, and its DNS.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sutler.sandbox import programs
from sutler.sandbox.errors import SandboxError
from tools import ROOT

KIND = programs.GoModule("sigs.k8s.io/kind", "0.30.0")
NODE_IMAGE = "kindest/node:v1.34.0@sha256:7416a61b42b1662ca6ca89f02028ac133a309a2a30ba309614e8ec94d976dc5a"
NAME = "sutler-test"
# kind's defaults
POD_RANGE, SERVICE_RANGE, DNS = "10.244.0.0/16", "10.96.0.0/16", "10.96.0.10"


@contextmanager
def cluster(kind: Path) -> Iterator[dict[str, str]]:
    """Gives the variables that point the tests at it. Only what was set up here is undone."""
    with ExitStack() as undo:
        kubeconfig = Path(undo.enter_context(tempfile.TemporaryDirectory()), "kubeconfig")
        ours = (f"--name={NAME}", f"--kubeconfig={kubeconfig}")
        programs.run(kind, "create", "cluster", *ours, f"--image={NODE_IMAGE}", "--wait=5m")
        undo.callback(programs.run, kind, "delete", "cluster", *ours)

        [node] = json.loads(programs.run("docker", "inspect", f"{NAME}-control-plane"))
        network = node["NetworkSettings"]["Networks"]["kind"]
        for addresses in (POD_RANGE, SERVICE_RANGE):
            programs.run("ip", "route", "add", addresses, "via", network["IPAddress"])
            undo.callback(programs.run, "ip", "route", "delete", addresses, "via", network["IPAddress"])
        bridge = f"br-{network['NetworkID'][:12]}"
        programs.run("resolvectl", "dns", bridge, DNS)
        undo.callback(programs.run, "resolvectl", "revert", bridge)
        programs.run("resolvectl", "domain", bridge, "cluster.local")
        yield {
            "SUTLER_TEST_KUBECONFIG": str(kubeconfig),
            "SUTLER_TEST_HOST_IP": network["Gateway"],
            "SUTLER_TEST_LOAD_IMAGE": shlex.join([str(kind), "load", "image-archive", f"--name={NAME}"]),
        }


def main(arguments: Sequence[str]) -> int:
    if os.geteuid() != 0:
        raise SandboxError("adding routes needs root; run it with sudo")
    if missing := [name for name in ("docker", "ip", "resolvectl") if not shutil.which(name)]:
        raise SandboxError(
            f"it needs Docker, iproute2 and systemd-resolved, and finds no {' or '.join(missing)}"
        )
    with cluster(programs.cached(KIND.key, KIND.install) / "bin/kind") as variables:
        return subprocess.call([ROOT / "dev", *(arguments or ("test", "--all"))], env=os.environ | variables)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SandboxError as error:
        sys.exit(f"./dev kind: {error}")
