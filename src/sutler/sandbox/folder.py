"""A folder that the sandbox owns, and the processes that are recorded in it."""

import fcntl
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sutler.sandbox.errors import SandboxError
from sutler.sandbox.node.namespaces import Namespaces
from sutler.sandbox.processes import Processes

# Only a folder with this file is ever emptied.
MARK = ".sutler-sandbox"


def is_sandbox(directory: Path) -> bool:
    return (directory / MARK).exists()


def is_running(directory: Path) -> bool:
    return is_sandbox(directory) and any(process.running for process in Processes(directory).all())


@contextmanager
def claimed(directory: Path) -> Iterator[None]:
    """Makes `directory` an empty sandbox folder, and locks it against a second `up`."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
        if not is_sandbox(directory) and any(directory.iterdir()):
            raise SandboxError(f"{directory} holds other files; give --dir a new or empty folder")
        directory.chmod(0o700)
        mark = (directory / MARK).open("a")
    except OSError as error:
        raise SandboxError(f"cannot use {directory}: {error.strerror}; give --dir another folder") from None
    with mark:
        try:
            fcntl.flock(mark, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SandboxError(f"a sandbox is already starting in {directory}") from None
        if is_running(directory):
            raise SandboxError(f"a sandbox is already running in {directory}; use it, or `down` it first")
        stop(directory)  # a node that crashed has left its cgroups
        for entry in directory.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            elif entry.name != MARK:
                entry.unlink()
        try:
            yield
        except BaseException:
            stop(directory)
            raise


def stop(directory: Path) -> None:
    """Ends every process that was started from `directory` or beneath it. The logs stay."""
    processes = Processes(directory)
    for record in [*directory.glob("node/cgroups"), *directory.glob("*/node/cgroups")]:
        Namespaces(record.parent).destroy()
    processes.kill_all()


def remove(directory: Path) -> None:
    if not is_sandbox(directory):
        raise SandboxError(f"{directory} is not a sandbox, so it was left alone")
    stop(directory)
    shutil.rmtree(directory.resolve())


@contextmanager
def temporary(prefix: str = "sutler-") -> Iterator[Path]:
    """A sandbox folder that is removed, and its processes ended, even if this process is killed."""
    directory = Path(tempfile.mkdtemp(prefix=prefix))
    (directory / MARK).touch()
    # `read` returns when the pipe closes, which it also does when this process dies.
    script = f'read -r _; test ! -d "$1" || exec "$0" -m {__name__} "$1"'
    argv = ["sh", "-c", script, sys.executable, str(directory)]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, start_new_session=True):
        try:
            yield directory
        finally:
            remove(directory)


if __name__ == "__main__":
    remove(Path(sys.argv[1]))
