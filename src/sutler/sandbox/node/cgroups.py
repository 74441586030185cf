"""The node's own cgroups, on a host with v1 or with v2."""

import os
import secrets
import subprocess
from functools import partial
from pathlib import Path

from sutler.sandbox.waiting import eventually

ROOT = Path("/sys/fs/cgroup")
NEEDED = ("cpu", "memory", "pids")
WEIGHT = 8  # what its eight daemons would weigh outside; by default it counts as one process

_DAEMONS = "daemons"
_JOIN = (
    f'while read -r _ _ dir; do [ ! -d "$dir/{_DAEMONS}" ] || dir=$dir/{_DAEMONS}; '
    'echo $$ >"$dir/cgroup.procs" || exit; done <"$0"; exec "$@"'
)
_V2 = "unified"


def is_v2() -> bool:
    return (ROOT / "cgroup.controllers").exists()


def parent_on_v2(root: Path, memberships: str) -> Path | None:
    """The nearest cgroup above a process that delegates the needed controllers.

    Its own cannot, as it has processes. `memberships` is the text of /proc/PID/cgroup.
    """
    own = root / memberships.rpartition("0::/")[2].strip()
    for folder in (own, *own.parents):
        delegated = folder / "cgroup.subtree_control"
        if folder.is_relative_to(root) and set(NEEDED) <= set(delegated.read_text().split()):
            return folder
    return None


def unavailable_reason() -> str | None:
    """Why the node cannot create its cgroups on this host, or None if it can."""
    if not is_v2() or parent_on_v2(ROOT, _memberships()):
        return None
    wanted = " ".join(f"+{controller}" for controller in NEEDED)
    return f"no cgroup delegates its controllers (run `echo {wanted} >{ROOT}/cgroup.subtree_control`)"


class Cgroups:
    """`record` has a line for each hierarchy: its controllers, its mount point, and the node's cgroup."""

    def __init__(self, record: Path) -> None:
        self._record = record

    @property
    def launcher(self) -> tuple[str, ...]:
        """The prefix that runs a command in these cgroups."""
        return ("sh", "-c", _JOIN, str(self._record))

    def create(self) -> None:
        name = f"sutler-node-{secrets.token_hex(4)}"
        if is_v2() and (parent := parent_on_v2(ROOT, _memberships())):
            self._make(_V2, str(ROOT), parent / name)
            (parent / name / "cpu.weight").write_text(str(WEIGHT * 100))
            return
        for line in _memberships().splitlines():
            _, controllers, path = line.split(":", 2)
            query = ["findmnt", "-nf", "-t", "cgroup", "-O", controllers, "-o", "TARGET"]
            mountpoint = controllers and subprocess.run(query, capture_output=True, text=True).stdout.strip()
            if not mountpoint:
                continue
            cgroup = Path(mountpoint + path) / name
            self._make(controllers, mountpoint, cgroup)
            for setting in ("cpuset.cpus", "cpuset.mems"):  # a new cpuset is empty, and takes no process
                if (cgroup / setting).exists():
                    (cgroup / setting).write_text((cgroup.parent / setting).read_text())
            if (cgroup / "cpu.shares").exists():
                (cgroup / "cpu.shares").write_text(str(WEIGHT * 1024))

    def delegate(self) -> None:
        """Call once the cgroup namespace exists. On v2, its root must be empty to give pods controllers."""
        if not is_v2():
            return
        [root] = self._roots()
        (root / _DAEMONS).mkdir()
        eventually(partial(_delegate, root), 30, f"{root} to delegate its controllers")

    def thaw(self) -> None:
        """On v1, a frozen process cannot end."""
        for root in self._roots():
            for freezer in root.rglob("freezer.state"):
                freezer.write_text("THAWED")

    def remove(self) -> None:
        for root in self._roots():
            eventually(partial(_remove, root), 90, f"{root} to empty")
        self._record.unlink(missing_ok=True)

    def _make(self, controllers: str, mountpoint: str, cgroup: Path) -> None:
        """Recorded first, so that whoever cleans up finds it."""
        with self._record.open("a") as record:
            print(controllers, mountpoint, cgroup, file=record)
        cgroup.mkdir()

    def _roots(self) -> list[Path]:
        lines = self._record.read_text().splitlines() if self._record.exists() else []
        return [Path(line.split(maxsplit=2)[2]) for line in lines]


def _memberships() -> str:
    return Path("/proc/self/cgroup").read_text()


def _delegate(root: Path) -> bool:
    """Raises if a process came or went meanwhile."""
    for pid in (root / "cgroup.procs").read_text().split():
        (root / _DAEMONS / "cgroup.procs").write_text(pid)
    controllers = (root / "cgroup.controllers").read_text().split()
    (root / "cgroup.subtree_control").write_text(" ".join(f"+{each}" for each in controllers))
    return True


def _remove(root: Path) -> bool:
    """Raises while a process is left in it."""
    for folder, _, _ in os.walk(root, topdown=False):
        Path(folder).rmdir()
    return True
