"""What a host needs in order to run the node."""

import os
import shutil
import subprocess
from pathlib import Path

from sutler.sandbox import programs
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.node import cgroups
from sutler.sandbox.node.namespaces import HIDDEN, SEARCH_PATH

_PACKAGE_OF = {
    "containerd": "containerd",
    "ctr": "containerd",
    "runc": "runc",
    "iptables": "iptables",
    "ip": "iproute2",
    "nsenter": "util-linux",
}
_CNI_FOLDERS = (Path("/usr/lib/cni"), Path("/opt/cni/bin"), Path("/usr/libexec/cni"))


class NodeUnavailable(SandboxError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"the node cannot run here: {reason}; use a kind cluster instead (docs/sandbox.md)")


def prepare_host(directory: Path) -> None:
    """Installs the missing Debian packages, or says why the node cannot run."""
    if os.geteuid() != 0:
        raise NodeUnavailable("it needs root")
    if reason := cgroups.unavailable_reason():
        raise NodeUnavailable(reason)
    for folder in (directory, programs.cache_directory(), Path(__file__)):
        if any(folder.resolve().is_relative_to(hidden) for hidden in HIDDEN):
            raise NodeUnavailable(f"{folder} would be hidden by the node's own /run, /var/lib or /var/log")
    if subprocess.run(["unshare", "--net", "--mount", "--cgroup", "true"], capture_output=True).returncode:
        raise NodeUnavailable("this process may not create namespaces")
    missing = {package for name, package in _PACKAGE_OF.items() if not shutil.which(name, path=SEARCH_PATH)}
    if cni_folder() is None:
        missing.add("containernetworking-plugins")
    if shutil.which("apt-get") or not shutil.which("busybox"):
        missing.add("busybox-static")  # a dynamically linked busybox would not start in an image
    if missing:
        programs.debian(*sorted(missing))


def cni_folder() -> Path | None:
    return next((folder for folder in _CNI_FOLDERS if (folder / "host-local").exists()), None)
