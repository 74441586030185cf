"""The one failure that the sandbox reports to its user."""


class SandboxError(Exception):
    """Something could not be fetched, started or reached. The message names the cause."""
