"""NatsAccount and NatsSystemAccount: their keys and their JWTs."""
