"""Starts `sutler` by forking a Python that has already imported it, which saves seconds each time.

The child is a real process, with its own arguments, environment, streams and exit code.
"""

import atexit
import multiprocessing
import os
import subprocess
import sys
import tempfile
import threading
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from multiprocessing.connection import wait
from pathlib import Path

from sutler.cli.main import main
from sutler.sandbox.operator import sutler_command
from sutler.sandbox.processes import Process, Processes
from sutler.sandbox.waiting import eventually

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.support.preload"])
_reaping = threading.Lock()  # starting a child polls the others, and only one reader gets an exit code


def _fixed_at_start(env):
    """What a Python takes on when it starts, and so a fork cannot change."""
    prefixes = ("PYTHON", "SSL_", "LANG", "LC_", "TZ")
    variables = {name: value for name, value in env.items() if name.startswith(prefixes)}
    variables.pop("PYTHONPATH", None)  # see _use_python_path
    return variables, Path("/proc/thread-self/ns/net").readlink()


_AT_START = _fixed_at_start(os.environ)


def can_fork(env):
    return _fixed_at_start(env) == _fixed_at_start(os.environ) == _AT_START


class Fork:
    """`streams` are the paths of its input, output and errors. `before` runs in the child."""

    def __init__(self, arguments, env, cwd, streams, before=None):
        job = (list(arguments), dict(env), cwd, streams, before)
        self._child = _context.Process(target=_run, args=job, daemon=True)
        with _reaping:
            self._child.start()
        self.pid = self._child.pid

    def wait(self, timeout=None):
        """The exit code, or None if it still runs after `timeout` seconds."""
        wait([self._child.sentinel], timeout)
        with _reaping:
            return self._child.exitcode

    def kill(self):
        self._child.kill()
        self.wait()


def _run(arguments, env, cwd, streams, before):
    os.setsid()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT if number else os.O_RDONLY), number)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout, sys.stderr = (os.fdopen(number, "w", buffering=1, closefd=False) for number in (1, 2))
    sys.argv = ["sutler", *arguments]
    _use_python_path()
    if before:
        before()
    try:
        main()
    finally:
        atexit._run_exitfuncs()  # multiprocessing skips them, and one removes copies of the client's key


def _use_python_path():
    """Does what Python does at its start. Barbican's tests put their DNS in a `sitecustomize`."""
    folders = list(filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep)))
    sys.path[:0] = folders
    if spec := PathFinder.find_spec("sitecustomize", folders):
        spec.loader.exec_module(module_from_spec(spec))


def run(arguments, env, cwd=None, stdin=None, timeout=300):
    """Like `subprocess.run` of `sutler ARGUMENTS`, with text captured. `env` is the whole environment."""
    arguments = list(map(str, arguments))
    argv = sutler_command(*arguments)
    if not can_fork(env):
        return subprocess.run(
            argv, env=env, cwd=cwd, input=stdin, capture_output=True, text=True, timeout=timeout
        )
    with tempfile.TemporaryDirectory() as folder:
        given, out, errors = streams = [Path(folder, name) for name in ("in", "out", "errors")]
        given.write_text(stdin or "")
        child = Fork(arguments, env, cwd or Path.cwd(), streams)
        try:
            if (code := child.wait(timeout)) is None:
                raise subprocess.TimeoutExpired(argv, timeout)
        finally:
            child.kill()
        return subprocess.CompletedProcess(argv, code, out.read_text(), errors.read_text())


class _ForkedOperator(Process):
    def _spawn(self, argv, env, cwd):
        command = sutler_command("run")
        if list(argv[: len(command)]) != command or not can_fork(env):
            return super()._spawn(argv, env, cwd)
        self.log_path.touch()
        child = Fork(["run", *argv[len(command) :]], env, cwd, (os.devnull, self.log_path, self.log_path))
        # Signals go to its process group, which it has yet to create.
        eventually(lambda: child.wait(0) is not None or os.getpgid(child.pid) == child.pid)
        return child.pid


class ForkingProcesses(Processes):
    """Forks `sutler run`. The proxy starts afresh, since tests measure its memory."""

    def __getitem__(self, name):
        return _ForkedOperator(self.directory, name)
