"""The results of a reconcile. The type decides the retry; `reason` and `message` go into Ready.

Whatever the outcome, the next reconcile comes as soon as the resource or anything that it read changes.
A message names the cause and the fix, and never holds a secret.
"""

from dataclasses import dataclass

from sutler.runtime.reasons import Reason


@dataclass(frozen=True)
class Ready:
    reason: Reason
    message: str = ""


class NotReady(Exception):
    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message


class Waiting(NotReady):
    """Something else must happen first. Give `recheck` (seconds) only if no watch will notice it."""

    def __init__(self, reason: Reason, message: str, *, recheck: float | None = None) -> None:
        super().__init__(reason, message)
        self.recheck = recheck


class Stalled(NotReady):
    """Retrying cannot help: a user must edit something."""


class Failed(NotReady):
    """Retrying may help. The runtime retries for ever, with capped backoff."""


Outcome = Ready | NotReady
