"""The error that the sandbox reports to its user."""

from sutler.errors import UserError


class SandboxError(UserError):
    """Something could not be fetched, started or reached. The message names the cause."""
