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
        self.holder = Processes(state)["init"]
        self._cgroups = Cgroups(state / "cgroups")

    def create(self) -> None:
        (self.state / "resolv.conf").write_text(
            f"nameserver {NODE_IP}\nsearch svc.cluster.local cluster.local\n"
        )
        self._cgroups.create()
        unshare = "unshare --net --mount --uts --ipc --cgroup --pid --mount-proc --fork --kill-child"
        script = Path(__file__).with_name("init.sh")
        arguments = (self.state, NODE_NAME, f"{NODE_IP}/{POD_RANGE.partition('/')[2]}", SERVICE_RANGE)
        self.holder.start([*self._in_cgroups(), *unshare.split(), "bash", script, *arguments], cwd=Path("/"))
        self.holder.wait_until((self.state / "isolated").exists)
        self._cgroups.hand_down()

    def destroy(self) -> None:
        """Ends every process of the node, and removes its cgroups."""
        self._cgroups.thaw()
        self.holder.kill()
        self._cgroups.remove()

    def launcher(self) -> tuple[str, ...]:
        """What to put before a command so that it runs in all the namespaces."""
        pid = self._pid()
        nsenter = f"nsenter --target {pid} --net --mount --uts --ipc --cgroup"
        return (*self._in_cgroups(), *nsenter.split(), f"--pid=/proc/{pid}/ns/pid_for_children")

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Gives this thread, and the threads and processes that it starts, the node's network and DNS.

        So no link to the host's network is needed. Files and process ids stay the host's.
        """
        with _returning() as host, Path(f"/proc/{self._pid()}/ns/net").open("rb") as network:
            _libc("unshare", _CLONE_NEWNS)
            _libc("mount", None, b"/", None, ctypes.c_ulong(_MS_REC | _MS_SLAVE), None)
            resolver = bytes(self.state / "resolv.conf")
            _libc("mount", resolver, b"/etc/resolv.conf", None, ctypes.c_ulong(_MS_BIND), None)
            _libc("setns", network.fileno(), _CLONE_NEWNET)
            programs.ways_out.append(partial(_visiting, host))
            try:
                yield
            finally:
                programs.ways_out.pop()

    def _pid(self) -> int:
        if pid := self.holder.pid:
            return pid
        raise SandboxError(f"the node in {self.state.parent} is not running")

    def _in_cgroups(self) -> tuple[str, ...]:
        return ("env", "-i", f"PATH={SEARCH_PATH}", *self._cgroups.joining)


class _Place(NamedTuple):
    """Open handles on a network and a mount namespace."""

    network: int
    mounts: int

    def move_here(self) -> None:
        directory = Path.cwd()
        _libc("setns", self.network, _CLONE_NEWNET)
        _libc("unshare", _CLONE_FS)  # setns refuses a thread that shares its root with another
        _libc("setns", self.mounts, _CLONE_NEWNS)
        os.chdir(directory)


@contextmanager
def _returning() -> Iterator[_Place]:
    """Gives where this thread is, and brings it back there afterwards."""
    own = Path("/proc/thread-self/ns")
    with (own / "net").open("rb") as network, (own / "mnt").open("rb") as mounts:
        here = _Place(network.fileno(), mounts.fileno())
        try:
            yield here
        finally:
            here.move_here()


@contextmanager
def _visiting(place: _Place) -> Iterator[None]:
    with _returning():
        place.move_here()
        yield


def _libc(function: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments) != 0:
        raise SandboxError(f"cannot enter the node: {function}: {os.strerror(ctypes.get_errno())}")
