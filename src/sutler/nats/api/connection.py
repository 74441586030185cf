"""NatsConnection."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from sutler.kube.markers import Rule
from sutler.kube.model import Kind, Model, Reference, Status
from sutler.kube.resource import Resource
from sutler.nats.api.common import CA, GROUP, VERSION, Credentials

_URL = (
    "^((nats|tls|wss?)://)?([^/[:space:]]+@)?([-._a-zA-Z0-9]+|[[][0-9a-fA-F:.]+[]])"
    "(:[0-9]{1,5})?(/[^,[:space:]]*)?$"
)
ServerUrl = Annotated[
    str,
    Field(max_length=1024),
    Rule(f"self.matches('{_URL}')", "must be one URL such as nats://host:4222; also tls://, ws:// or wss://"),
]


class ConnectionTLS(Model):
    ca: CA | None = None
    """The authorities to check the servers' certificates against, in place of the system's."""
    handshake_first: bool | None = None
    """Begin with the TLS handshake, before the server's greeting, for servers that set handshake_first."""


class NatsConnectionSpec(Model):
    servers: Annotated[list[ServerUrl], Field(min_length=1, max_length=64)]
    """The URLs to try, all of one NATS system."""
    tls: ConnectionTLS | None = None
    """When present, even empty, a server that offers no TLS is refused."""
    credentials: Credentials | None = None
    """The user to log in as, which decides the account. If omitted, Sutler connects anonymously."""


class NatsConnection(Kind):
    """How to reach a NATS system, and as which user. The servers need not be managed by Sutler."""

    resource = Resource(GROUP, VERSION, "NatsConnection", "natsconnections")
    short_names = ("nconn",)

    spec: NatsConnectionSpec
    """The servers and the identity."""
    status: Status = Field(default_factory=Status)
    """Whether Sutler is connected."""

    def references(self) -> Iterable[Reference]:
        places = (self.spec.credentials, self.spec.tls.ca if self.spec.tls else None)
        return [Reference("Secret", place.secret_key_ref.name) for place in places if place]
