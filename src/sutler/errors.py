class UserError(Exception):
    """The message is one line, with the cause and the fix. `sutler` prints it, and exits with 1."""
