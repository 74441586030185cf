"""Daemons that outlive the command that started them, and that another command can stop.

Each has a log and a record of its process id in one folder, so the folder alone is enough to clean up.
"""

import fcntl
import http.client
import os
import random
import signal
import socket
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Self, TypeVar

from sutler.sandbox import programs
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.waiting import WaitTimeout, eventually

T = TypeVar("T")
Argv = Sequence[str | Path]

# Below the kernel's ephemeral range, so no outgoing connection takes the port of a stopped server.
_PORTS = range(10_300, 30_000)
_ports_given: set[int] = set()
_random = random.SystemRandom()  # tests seed the shared generator
_lock_file = cache(programs.lock_file)  # closing it would release every port


def free_port() -> int:
    """A port that nothing listens on, and that no other sandbox is given while this process lives."""
    locks = _lock_file("ports")
    for _ in _PORTS:
        port = _random.choice(_PORTS)
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            fcntl.lockf(locks, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
            if port not in _ports_given:
                _ports_given.add(port)
                return port
    raise SandboxError(f"found no free port on 127.0.0.1 from {_PORTS.start} to {_PORTS.stop}")


def port_open(port: int, host: str = "127.0.0.1") -> bool:
    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex((host, port)) == 0


def http_get(host: str, port: int, path: str) -> tuple[int, str]:
    """The status and text of a page, whatever proxy the environment names."""
    with closing(http.client.HTTPConnection(host, port, timeout=20)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()


def _stat(pid: int | str) -> list[str]:
    """The fields of /proc/PID/stat from the state on, or nothing once the process is gone."""
    try:
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].decode().split()
    except (FileNotFoundError, ProcessLookupError):
        return []


def _is_alive(stat: list[str]) -> bool:
    # A process whose first thread has ended shows as a zombie while the others still hold its sockets.
    return bool(stat) and (stat[0] != "Z" or stat[17] != "1")


def _group_is_alive(group: int) -> bool:
    stats = (_stat(entry.name) for entry in os.scandir("/proc") if entry.name.isdigit())
    return any(_is_alive(stat) and stat[2] == str(group) for stat in stats)


class Process:
    """A daemon and its children, found through its PID file."""

    def __init__(self, directory: Path, name: str) -> None:
        self.name = name
        self.log_path = directory / f"{name}.log"
        self._record = directory / f"{name}.process"

    @property
    def pid(self) -> int | None:
        """The process id while it runs. The start time guards against a reused id."""
        try:
            pid, started = self._record.read_text().split()
        except (FileNotFoundError, ValueError):
            return None
        stat = _stat(pid)
        return int(pid) if _is_alive(stat) and stat[19] == started else None

    @property
    def running(self) -> bool:
        return self.pid is not None

    def start(self, argv: Argv, env: Mapping[str, str] | None = None, cwd: Path | None = None) -> None:
        if self.running:
            raise SandboxError(f"{self.name} is already running")
        pid = self._spawn(argv, {**os.environ, **(env or {})}, cwd or self.log_path.parent)
        if stat := _stat(pid):  # else it has ended already
            self._record.write_text(f"{pid} {stat[19]}")

    def _spawn(self, argv: Argv, env: Mapping[str, str], cwd: Path) -> int:
        """Starts it as the leader of a new process group, and returns its id."""
        with self.log_path.open("ab") as log:
            child = subprocess.Popen(
                argv,
                env=env,
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        threading.Thread(target=child.wait, daemon=True).start()  # leaves no zombie
        return child.pid

    def wait_until(self, check: Callable[[], T | None], what: str = "", timeout: float = 120) -> T:
        """Like `eventually`, but fails at once, with the log, if the process ends."""

        def still_running() -> None:
            if not self.running:
                raise SandboxError(f"{self.name} ended. The end of {self.log_path}:\n{self.log(15)}")

        try:
            return eventually(check, timeout, what or f"{self.name} to be ready", guard=still_running)
        except WaitTimeout as error:
            raise WaitTimeout(f"{error}\nThe end of {self.log_path}:\n{self.log(15)}") from None

    def log(self, lines: int | None = None) -> str:
        """All that it has printed, across restarts, or the last `lines` lines."""
        text = self.log_path.read_text(errors="replace") if self.log_path.exists() else ""
        return "\n".join(text.splitlines()[-lines:]) if lines else text

    def signal(self, number: signal.Signals) -> None:
        if pid := self.pid:
            with suppress(ProcessLookupError):
                os.killpg(pid, number)

    def pause(self) -> None:
        self.signal(signal.SIGSTOP)

    def resume(self) -> None:
        self.signal(signal.SIGCONT)

    def stop(self, grace: float = 15) -> None:
        """Asks it to end, and kills what is left after `grace` seconds."""
        if pid := self.pid:
            self.signal(signal.SIGTERM)
            self.resume()
            with suppress(WaitTimeout):
                eventually(lambda: not self.running, grace)
            self._kill_group(pid)

    def kill(self) -> None:
        if pid := self.pid:
            self._kill_group(pid)

    def _kill_group(self, group: int) -> None:
        with suppress(ProcessLookupError):
            os.killpg(group, signal.SIGKILL)
        eventually(lambda: not _group_is_alive(group), 90, f"{self.name} to end")
        self._record.unlink(missing_ok=True)


class Processes:
    """The daemons of one folder. As a context manager, it kills them on exit."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        directory.mkdir(parents=True, exist_ok=True)

    def __getitem__(self, name: str) -> Process:
        return Process(self.directory, name)

    def start(
        self, name: str, argv: Argv, env: Mapping[str, str] | None = None, cwd: Path | None = None
    ) -> Process:
        """Starts `argv`, with `env` added to this process's environment."""
        process = self[name]
        process.start(argv, env, cwd)
        return process

    def all(self) -> list[Process]:
        """Every daemon recorded in this folder or beneath it."""
        return [
            Process(Path(folder), name.removesuffix(".process"))
            for folder, _, names in os.walk(self.directory)
            for name in sorted(names)
            if name.endswith(".process")
        ]

    def kill_all(self) -> None:
        for process in self.all():
            process.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill_all()
