"""What can go wrong between a NATS client and its server. Every message is fit for a condition."""


class NatsError(Exception):
    """A request got no useful answer."""


class Disconnected(NatsError):
    """There is no connection, or it broke before the reply came."""


class NoResponders(NatsError):
    """Nothing listens on the subject."""

    def __init__(self, subject: str) -> None:
        super().__init__(f"nothing answers on {subject}")


class NoReply(NatsError):
    """Something listens on the subject, but did not answer in time. It may still have acted."""

    def __init__(self, subject: str, timeout: float) -> None:
        super().__init__(f"no reply on {subject} within {timeout:g}s")


class PermissionDenied(NatsError):
    """The credentials may not publish the request, or may not subscribe to its replies."""

    def __init__(self, verb: str, subject: str) -> None:
        super().__init__(f"permissions violation: the credentials may not {verb} to {subject}; allow it")


class PayloadTooLarge(NatsError):
    """The request is larger than the server's max_payload."""

    def __init__(self, subject: str, size: int, limit: int) -> None:
        super().__init__(f"the request on {subject} has {size} bytes, and the server accepts {limit}")


class BadReply(NatsError):
    """The reply is not what the subject's API promises."""
