"""`sutler run` as a real process that is killed often, and comes straight back with nothing in memory."""

import os
import threading

from tests.support.forks import Fork


class MortalOperator:
    def __init__(self, arguments, environment, log_path, planted_bug=None):
        streams = (os.devnull, log_path, log_path)
        self._job = (["run", *arguments], os.environ | environment, log_path.parent, streams, planted_bug)
        self._lock = threading.Lock()
        self._process = None

    def __enter__(self):
        self._process = Fork(*self._job)
        return self

    def __exit__(self, *error):
        with self._lock:
            self._process.kill()
            self._process = None

    @property
    def alive(self):
        with self._lock:
            return self._process.wait(0) is None

    def crash(self):
        with self._lock:
            if self._process:
                self._process.kill()
                self._process = Fork(*self._job)
