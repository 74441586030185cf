"""`sutler run` as a real process that is killed often, and comes straight back with nothing in memory."""

import multiprocessing
import os
import sys
import threading

from sutler.cli.main import main

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.faults.preload"])


class MortalOperator:
    def __init__(self, arguments, environment, log_path, planted_bug=None):
        self._job = (list(arguments), environment, log_path, planted_bug)
        self._lock = threading.Lock()
        self._process = None

    def __enter__(self):
        self._start()
        return self

    def __exit__(self, *error):
        with self._lock:
            self._kill()
            self._process = None

    @property
    def alive(self):
        with self._lock:
            return self._process.is_alive()

    def crash(self):
        with self._lock:
            if self._process:
                self._kill()
                self._start()

    def _kill(self):
        self._process.kill()
        self._process.join()

    def _start(self):
        self._process = _forks.Process(target=_run, args=self._job, daemon=True)
        self._process.start()


def _run(arguments, environment, log_path, planted_bug):
    os.environ.update(environment)
    log = os.open(log_path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    for stream in (1, 2):
        os.dup2(log, stream)
    if planted_bug:
        planted_bug()
    sys.argv = ["sutler", "run", *arguments]
    main()
