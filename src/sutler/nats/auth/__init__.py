"""NATS identity: operators, accounts, users and trust."""
