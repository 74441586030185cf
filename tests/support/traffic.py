"""A client that keeps working while a test disturbs the service."""

import threading

from sutler.sandbox.waiting import eventually


class Traffic:
    """Repeats `request` in a thread, for the length of a `with` block. Any exception fails the test."""

    def __init__(self, request, pause=0.02):
        self.results, self._failures = [], []
        self._request, self._pause = request, pause
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        self._thread.start()
        eventually(lambda: self.results or self._failures)
        return self

    def __exit__(self, *error):
        self._done.set()
        self._thread.join()
        if self._failures:
            count = f"{len(self._failures)} requests failed, and {len(self.results)} did not"
            raise AssertionError(count) from self._failures[0]

    def wait_for(self, result):
        """Until a request that ends after now gives `result`."""
        seen = len(self.results)
        eventually(lambda: result in self.results[seen:] or self._failures)

    def _run(self):
        while not self._done.wait(self._pause):
            try:
                self.results.append(self._request())
            except Exception as error:
                self._failures.append(error)
