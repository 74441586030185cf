"""Why a spec is not being applied. Running servers stay as they are meanwhile."""

from collections.abc import Iterable


class Hold(Exception):
    """Becomes the conditions Progressing and Blocked. The message gives the way forward."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message


class CertificateNotReady(Hold):
    """Counts as progress, since an issuer may be at work."""


class RestartLosesData(Hold):
    def __init__(self, message: str) -> None:
        super().__init__("RestartWouldLoseData", message)


def first_few(things: Iterable[object], limit: int = 3) -> str:
    """The first few, for a message."""
    words = [str(thing) for thing in things]
    return ", ".join(words[:limit]) + (f" and {len(words) - limit} more" if len(words) > limit else "")
