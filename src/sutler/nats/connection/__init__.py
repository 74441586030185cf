"""NatsConnection: its status, and the pool of clients that every NATS controller shares."""
