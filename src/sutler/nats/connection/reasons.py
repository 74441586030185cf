"""The reasons that a NatsConnection reports, and that the resources using one report about it."""

from sutler.runtime.reasons import Reason


class ConnectionReason(Reason):
    CONNECTED = "Connected"
    """A NATS server accepted the connection."""
    LEAFNODE_LISTENER = "LeafnodeListener"
    """The address is a leafnode port that accepted the login, so only leafRemotes can use it."""
    CONNECT_FAILED = "ConnectFailed"
    """No server has accepted the connection yet; check the servers, spec.tls and spec.credentials."""
    DISCONNECTED = "Disconnected"
    """The connection was lost, and Sutler keeps reconnecting; check the servers."""


class PoolReason(Reason):
    """Reported by every controller that takes a client from the pool."""

    CONNECTION_NOT_FOUND = "ConnectionNotFound"
    """The NatsConnection does not exist; create it, or correct the reference."""
    CONNECTION_FAILED = "ConnectionFailed"
    """The NatsConnection is not connected; its own Ready condition says why."""
    SECRET_NOT_FOUND = "SecretNotFound"
    """A Secret that the NatsConnection names does not exist; create it."""
    INVALID_SECRET = "InvalidSecret"
    """A Secret that the NatsConnection names has no usable creds or CA bundle under that key; correct it."""
