"""The node's private network, mount, PID, cgroup, UTS and IPC namespaces.

The node has no route out, cannot write machine-wide sysctls, and sees only a cgroup subtree beneath
its creator's. That keeps the machine tidy; it is no security boundary against a privileged pod.
"""

import ctypes
import os
import secrets
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sutler.sandbox import programs
from sutler.sandbox.controlplane import SERVICE_RANGE
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.processes import Processes
from sutler.sandbox.waiting import eventually

NODE_NAME = "node1"
NODE_IP = "10.244.0.1"  # the bridge: the node's address, the pods' gateway and the DNS server
POD_RANGE = "10.244.0.0/24"
HIDDEN = (Path("/run"), Path("/var/lib"), Path("/var/log"))  # the node has its own
SEARCH_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
CPU_SHARES = 8 * 1024  # what its eight daemons would weigh outside; by default it counts as one process

_JOIN_CGROUPS = 'while read -r _ _ dir; do echo $$ >"$dir/cgroup.procs" || exit; done <"$0"; exec "$@"'
_CLONE_FS, _CLONE_NEWNS, _CLONE_NEWNET = 0x200, 0x20000, 0x40000000
_MS_BIND, _MS_REC, _MS_SLAVE = 0x1000, 0x4000, 0x80000


class Namespaces:
    def __init__(self, state: Path) -> None:
        self.state = state
        self.holder = Processes(state)["init"]
        self._cgroups = state / "cgroups"

    def create(self) -> None:
        (self.state / "resolv.conf").write_text(
            f"nameserver {NODE_IP}\nsearch svc.cluster.local cluster.local\n"
        )
        self._make_cgroups()
        unshare = "unshare --net --mount --uts --ipc --cgroup --pid --mount-proc --fork --kill-child"
        script = Path(__file__).with_name("init.sh")
        arguments = (self.state, NODE_NAME, f"{NODE_IP}/{POD_RANGE.partition('/')[2]}", SERVICE_RANGE)
        self.holder.start([*self._in_cgroups(), *unshare.split(), "bash", script, *arguments], cwd=Path("/"))
        self.holder.wait_until((self.state / "isolated").exists)

    def destroy(self) -> None:
        """Ends every process of the node, and removes its cgroups."""
        lines = self._cgroups.read_text().splitlines() if self._cgroups.exists() else []
        roots = [Path(line.split(maxsplit=2)[2]) for line in lines]
        for root in roots:
            for freezer in root.rglob("freezer.state"):  # a frozen process cannot end
                freezer.write_text("THAWED")
        self.holder.kill()
        for root in roots:
            eventually(partial(_remove_cgroup, root), 90, f"{root} to empty")
        self._cgroups.unlink(missing_ok=True)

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
        return ("env", "-i", f"PATH={SEARCH_PATH}", "sh", "-c", _JOIN_CGROUPS, str(self._cgroups))

    def _make_cgroups(self) -> None:
        """One child of this process's cgroup in each v1 hierarchy, recorded before it is made."""
        name = f"sutler-node-{secrets.token_hex(4)}"
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            query = ["findmnt", "-nf", "-t", "cgroup", "-O", controllers, "-o", "TARGET"]
            mountpoint = controllers and subprocess.run(query, capture_output=True, text=True).stdout.strip()
            if not mountpoint:
                continue
            cgroup = Path(mountpoint + path) / name
            with self._cgroups.open("a") as record:
                print(controllers, mountpoint, cgroup, file=record)
            cgroup.mkdir()
            for setting in ("cpuset.cpus", "cpuset.mems"):  # a new cpuset is empty, and takes no process
                if (cgroup / setting).exists():
                    (cgroup / setting).write_text((cgroup.parent / setting).read_text())
            if (cgroup / "cpu.shares").exists():
                (cgroup / "cpu.shares").write_text(str(CPU_SHARES))


def _remove_cgroup(root: Path) -> bool:
    """Raises while a process is left in it."""
    for folder, _, _ in os.walk(root, topdown=False):
        Path(folder).rmdir()
    return True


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
