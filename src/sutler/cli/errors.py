class UserError(Exception):
    """Printed as one line, with exit code 1 and no traceback. Say the cause and the fix."""
