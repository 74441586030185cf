"""The logic of the CLI's commands. It runs outside the operator, with the caller's own permissions."""
