"""The node's private network, mount, PID, cgroup, UTS and IPC namespaces.

The node has no route out, cannot write machine-wide sysctls, and sees only a cgroup subtree of
its own. That keeps the machine tidy; it is no security boundary against a privileged pod.
"""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sutler.sandbox import programs
from sutler.sandbox.controlplane import SERVICE_RANGE
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.node.cgroups import Cgroups
from sutler.sandbox.processes import Processes

NODE_NAME = "node1"
NODE_IP = "10.244.0.1"  # the bridge: the node's address, the pods' gateway and the DNS server
POD_RANGE = "10.244.0.0/24"
HIDDEN = (Path("/run"), Path("/var/lib"), Path("/var/log"))  # the node has its own
SEARCH_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

_CLONE_FS, _CLONE_NEWNS, _CLONE_NEWNET = 0x200, 0x20000, 0x40000000
_MS_BIND, _MS_REC, _MS_SLAVE = 0x1000, 0x4000, 0x80000


class Namespaces:
    def __init__(self, state: Path) -> None:
        self.state = state
        self.init = Processes(state)["init"]
        self._cgroups = Cgroups(state / "cgroups")

    def create(self) -> None:
        (self.state / "resolv.conf").write_text(
            f"nameserver {NODE_IP}\nsearch svc.cluster.local cluster.local\n"
        )
        self._cgroups.create()
        unshare = "unshare --net --mount --uts --ipc --cgroup --pid --mount-proc --fork --kill-child"
        script = Path(__file__).with_name("init.sh")
        arguments = (self.state, NODE_NAME, f"{NODE_IP}/{POD_RANGE.partition('/')[2]}", SERVICE_RANGE)
        self.init.start([*self._in_cgroups(), *unshare.split(), "bash", script, *arguments], cwd=Path("/"))
        self.init.wait_until((self.state / "isolated").exists)
        self._cgroups.delegate()

    def destroy(self) -> None:
        """Ends every process of the node, and removes its cgroups."""
        self._cgroups.thaw()
        self.init.kill()
        self._cgroups.remove()

    def launcher(self) -> tuple[str, ...]:
        """The prefix that runs a command in all the node's namespaces."""
        pid = self._pid()
        nsenter = f"nsenter --target {pid} --net --mount --uts --ipc --cgroup"
        return (*self._in_cgroups(), *nsenter.split(), f"--pid=/proc/{pid}/ns/pid_for_children")

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Gives this thread, and the threads and processes that it starts, the node's network and DNS.

        So no link to the host's network is needed. Files and process ids stay the host's.
        """
        with _restoring_namespaces() as host, Path(f"/proc/{self._pid()}/ns/net").open("rb") as network:
            _libc("unshare", _CLONE_NEWNS)
            _libc("mount", None, b"/", None, ctypes.c_ulong(_MS_REC | _MS_SLAVE), None)
            resolver = bytes(self.state / "resolv.conf")
            _libc("mount", resolver, b"/etc/resolv.conf", None, ctypes.c_ulong(_MS_BIND), None)
            _libc("setns", network.fileno(), _CLONE_NEWNET)
            programs.download_contexts.append(partial(_inside, host))
            try:
                yield
            finally:
                programs.download_contexts.pop()

    def _pid(self) -> int:
        if pid := self.init.pid:
            return pid
        raise SandboxError(f"the node in {self.state.parent} is not running")

    def _in_cgroups(self) -> tuple[str, ...]:
        return ("env", "-i", f"PATH={SEARCH_PATH}", *self._cgroups.launcher)


class _Handles(NamedTuple):
    """Open handles on a network and a mount namespace."""

    network: int
    mounts: int

    def enter(self) -> None:
        directory = Path.cwd()
        _libc("setns", self.network, _CLONE_NEWNET)
        _libc("unshare", _CLONE_FS)  # setns refuses a thread that shares its root with another
        _libc("setns", self.mounts, _CLONE_NEWNS)
        os.chdir(directory)


@contextmanager
def _restoring_namespaces() -> Iterator[_Handles]:
    """Yields this thread's network and mount namespaces, and returns it to them afterwards."""
    own = Path("/proc/thread-self/ns")
    with (own / "net").open("rb") as network, (own / "mnt").open("rb") as mounts:
        here = _Handles(network.fileno(), mounts.fileno())
        try:
            yield here
        finally:
            here.enter()


@contextmanager
def _inside(handles: _Handles) -> Iterator[None]:
    with _restoring_namespaces():
        handles.enter()
        yield


def _libc(function: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments) != 0:
        raise SandboxError(f"cannot enter the node: {function}: {os.strerror(ctypes.get_errno())}")
