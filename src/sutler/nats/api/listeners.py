"""The ways into and out of a NatsCluster: listeners, their certificates, gateways and leaf remotes."""

from typing import Annotated, Literal

from pydantic import Field

from sutler.kube.core import ServiceType
from sutler.kube.markers import Rule, list_map
from sutler.kube.model import Model
from sutler.nats.api.common import ObjectReference, ReferenceName, SecretReference

_HOST = "([-._a-zA-Z0-9]+|[[][0-9a-fA-F:.]+[]])"
Address = Annotated[
    str,
    Field(max_length=260),
    Rule(f"self.matches('^({_HOST}(:[0-9]{{1,5}})?)?$')", "must be HOST:PORT, such as nats.example.com:7222"),
]
GatewayUrl = Annotated[
    str,
    Field(max_length=300),
    Rule(
        f"self.matches('^(nats|tls|nats-gateway)://{_HOST}:[0-9]{{1,5}}/?$')",
        "must be one URL with a port, such as tls://nats.example.com:7222",
    ),
]
CertificateName = Annotated[
    str, Field(max_length=253, pattern="^(([*][.])?[-.a-zA-Z0-9]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)$")
]


class IssuerReference(Model):
    """An issuer that cert-manager knows."""

    name: ReferenceName
    """The name of an Issuer in this namespace, or of a ClusterIssuer."""
    kind: str | None = None
    """Issuer if omitted."""
    group: str | None = None
    """cert-manager.io if omitted."""


class CertManagerCertificate(Model):
    """Sutler creates a Certificate, which cert-manager issues and renews."""

    issuer_ref: IssuerReference
    extra_names: Annotated[list[CertificateName], Field(max_length=64)] | None = None
    """More DNS names and IP addresses for the certificate, such as that of a load balancer."""


class CertificateSource(Model):
    secret_ref: SecretReference | None = None
    """A Secret with tls.crt and tls.key. For routes and gateways it also needs ca.crt."""
    cert_manager: CertManagerCertificate | None = None


class ListenerTLS(CertificateSource):
    admission = (Rule("has(self.secretRef) != has(self.certManager)", "set either secretRef or certManager"),)


class RoutesTLS(CertificateSource):
    """With neither secretRef nor certManager, Sutler issues and renews the certificate itself."""

    admission = (
        Rule("!(has(self.secretRef) && has(self.certManager))", "set secretRef or certManager, not both"),
        Rule(
            "self.enabled || !(has(self.secretRef) || has(self.certManager))",
            "a certificate needs enabled: true",
        ),
    )

    enabled: bool = True
    """Whether servers encrypt and verify their connections to each other."""


class Routes(Model):
    """The connections between the servers. If omitted they use TLS, with a certificate from Sutler."""

    tls: RoutesTLS | None = None


class ServiceTemplate(Model):
    """The Service through which others reach the listener."""

    type: ServiceType | None = None
    """ClusterIP if omitted."""
    annotations: dict[str, str] | None = None
    """Annotations for the Service, such as those of a load balancer."""


class GatewayRemote(Model):
    name: Annotated[str, Field(min_length=1, max_length=253, pattern="^[^ \t\r\n]+$")]
    """The name of the member's cluster."""
    url: GatewayUrl
    """Where to dial it. The host in this cluster's own entry goes on its certificate."""


class Gateway(Model):
    """Makes the cluster a member of a supercluster, under the NatsCluster's name."""

    discovery: Literal["Explicit", "Gossip"]
    """Explicit admits only the listed members. Gossip also admits those that they tell of."""
    remotes: Annotated[list[GatewayRemote], Field(min_length=1, max_length=128), list_map("name")]
    """The members. One list can serve them all, since a cluster does not dial itself."""
    tls: ListenerTLS | None = None
    """Members verify each other against its ca.crt. Required, unless Sutler runs with
    --allow-gateway-without-tls."""
    service: ServiceTemplate | None = None
    """If set, the Service NAME-gateway is created."""
    advertise: Address | None = None
    """The HOST:PORT that other members are told to dial, in place of the pods' addresses."""


class Leafnodes(Model):
    """Makes the cluster a hub: leaf nodes connect to the Service NAME-leafnodes, on port 7422."""

    tls: ListenerTLS | None = None
    """If omitted, leaf connections are not encrypted."""
    service: ServiceTemplate | None = None
    advertise: Address | None = None
    """The HOST:PORT that leaf nodes are told to dial, in place of the pods' addresses."""


class LeafRemote(Model):
    """A hub to dial. It is joined to the global account, unless a local account is named."""

    admission = (
        Rule(
            "!(has(self.localAccountTrustRef) && has(self.localSystemAccount) && self.localSystemAccount)",
            "set localAccountTrustRef or localSystemAccount, not both",
        ),
    )

    connection_ref: ObjectReference
    """The NatsConnection with the hub's URLs, CA and creds. The servers get a copy of the creds."""
    local_account_trust_ref: ObjectReference | None = None
    """The NatsAccountTrust of the local account to join to the hub."""
    local_system_account: bool | None = None
    """Joins the system account to the hub, over which this cluster then fetches accounts."""


class WebSocket(Model):
    """Accepts clients over WebSocket, on port 8080 of the client Service."""

    tls: ListenerTLS | None = None
    """If omitted, these connections are not encrypted."""
    allowed_origins: (
        Annotated[
            list[Annotated[str, Field(max_length=300, pattern="^https?://[^/ ]+$")]], Field(max_length=64)
        ]
        | None
    ) = None
    """The sites, such as https://app.example.com, whose pages may connect. Any if omitted."""


class Mqtt(Model):
    """Accepts MQTT 3.1.1 clients, on port 1883 of the client Service."""

    tls: ListenerTLS | None = None
    """If omitted, these connections are not encrypted."""
