"""The kinds of broker.stowage.io."""
