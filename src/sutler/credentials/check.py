class CheckFailed(Exception):
    """`sutler check` could not use a credential. The message has the service's answer, and no secret."""
