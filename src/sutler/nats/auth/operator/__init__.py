"""NatsOperator: its JWT, and the accounts that have ended under it."""
