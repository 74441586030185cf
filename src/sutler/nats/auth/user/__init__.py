"""NatsUser: its JWT, its creds Secret and its revocation."""
