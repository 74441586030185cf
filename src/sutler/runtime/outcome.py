"""How a pass ends. The type chooses the retry; `reason` and `message` become the Ready condition.

Whatever the outcome, the next pass comes as soon as the resource or anything that it read changes.
A message names the cause and the cure, and never holds a secret.
"""

from dataclasses import dataclass

from sutler.runtime.reasons import Reason, Untyped


@dataclass(frozen=True)
class Ready:
    reason: Reason | Untyped
    message: str = ""


class NotReady(Exception):
    def __init__(self, reason: Reason | Untyped, message: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message


class Waiting(NotReady):
    """Something else must happen first. Give `recheck` (seconds) only if no tracked read will tell."""

    def __init__(self, reason: Reason | Untyped, message: str, *, recheck: float | None = None) -> None:
        super().__init__(reason, message)
        self.recheck = recheck


class Stalled(NotReady):
    """Nothing will improve until someone edits something."""


class Failed(NotReady):
    """Trying again may work. That goes on without end, under capped backoff."""


Outcome = Ready | NotReady
