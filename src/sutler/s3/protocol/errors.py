"""Errors with the statuses and codes that S3 clients expect."""


class S3Error(Exception):
    """`result` names the kind of refusal in metrics and in the audit log."""

    def __init__(self, status: int, code: str, message: str, result: str = "bad-request") -> None:
        super().__init__(message)
        self.status, self.code, self.message, self.result = status, code, message, result


def denied(message: str, result: str) -> S3Error:
    return S3Error(403, "AccessDenied", message, result)


def invalid(message: str) -> S3Error:
    return S3Error(400, "InvalidRequest", message)


def wrong_signature(of: str) -> S3Error:
    message = f"The signature of {of} does not match. Check the secret key, and that nothing altered it."
    return S3Error(403, "SignatureDoesNotMatch", message, "bad-sig")


def slow_down(message: str) -> S3Error:
    return S3Error(503, "SlowDown", message, "rate-limited")


def shown(text: str) -> str:
    """Makes a client's text safe to quote in a message."""
    return ascii(text[:80])
