class CheckFailed(Exception):
    """A credential did not work. The message says what the service answered, and holds no secret."""
