"""NatsCluster."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from sutler.kube.core import (
    EmbeddedMetadata,
    NetworkPolicyPeer,
    PersistentVolumeClaimSpec,
    ResourceRequirements,
)
from sutler.kube.markers import Rule
from sutler.kube.model import AGE, READY, REASON, Column, Int32, Kind, Model, Reference
from sutler.kube.quantity import Bytes
from sutler.kube.resource import Resource
from sutler.nats.api.cluster_status import JetStreamLimits, NatsClusterStatus
from sutler.nats.api.common import GROUP, VERSION, Credentials, ObjectReference
from sutler.nats.api.listeners import (
    CertificateSource,
    Gateway,
    Leafnodes,
    LeafRemote,
    ListenerTLS,
    Mqtt,
    Routes,
    RoutesTLS,
    WebSocket,
)

# A pod's revision label is NAME-99, a dash and ten characters, and may have 63.
MAX_NAME = 49
MAX_REPLICAS = 100

_MINOR = "int({}.split('.')[1])"
_NEW, _OLD = _MINOR.format("self"), _MINOR.format("oldSelf")
_VERSION = "^[0-9]{1,3}[.][0-9]{1,3}[.][0-9]{1,3}(-[-.0-9A-Za-z]+)?$"
Version = Annotated[
    str,
    Field(max_length=64),
    Rule(
        f"self.matches('{_VERSION}') && self.startsWith('2.') && {_NEW} >= 14",
        "must be a version of nats-server 2 from 2.14.0 on, such as 2.15.3, with no v in front",
    ),
    Rule(
        f"!self.matches('{_VERSION}') || ({_NEW} - {_OLD} <= 1 && {_OLD} - {_NEW} <= 1)",
        "can move by one minor version at a time; go through the versions in between",
    ),
]
Digest = Annotated[str, Field(max_length=71, pattern="^sha256:[a-f0-9]{64}$")]
ImagePart = Annotated[str, Field(max_length=255, pattern="^[-._:/a-zA-Z0-9]*$")]
_PAYLOAD = "(type(self) == int ? double(self) : quantity(self).asApproximateFloat())"


class Image(Model):
    """The image of nats-server. Its tag is `version`."""

    repository: ImagePart | None = None
    """docker.io/library/nats if omitted."""
    digest: Digest | None = None
    """Pins the image."""


class VolumeClaimTemplate(Model):
    """Each server's volume. A larger size expands it in place, if its class allows. Any other change of
    its spec replaces the servers one at a time."""

    metadata: EmbeddedMetadata | None = None
    spec: PersistentVolumeClaimSpec


class JetStream(Model):
    """Turns JetStream on. Without volumeClaimTemplate, the servers keep the volumes that they have, and
    those of a new cluster get 10Gi of the default class."""

    admission = (
        Rule(
            "!(has(self.ephemeral) && self.ephemeral && has(self.volumeClaimTemplate))",
            "set ephemeral or volumeClaimTemplate, not both",
        ),
    )

    domain: Annotated[str, Field(max_length=255, pattern="^[^.*> \t\r\n]*$")] | None = None
    """The JetStream domain, which tells a leaf's streams from its hub's."""
    limits: JetStreamLimits | None = None
    volume_claim_template: VolumeClaimTemplate | None = None
    ephemeral: bool | None = None
    """Asks for no volumes. A server then loses its files with its pod."""
    sync_interval: (
        Annotated[
            str,
            Field(max_length=16),
            Rule(
                "self.matches('^(always|[1-9][0-9]{0,5}(ms|s|m|h)|[1-9][0-9]{0,3}d)$')",
                "must be always, or such as 10s",
            ),
        ]
        | None
    ) = None
    """How often files are flushed to disk: a duration, or `always` for before each acknowledgement. If
    omitted: `always`, or 2m for servers without volumes."""


class PodTemplate(Model):
    """Merged over each server's pod. It can ask for any privilege that the namespace admits."""

    metadata: EmbeddedMetadata | None = None
    spec: dict[str, Any] | None = None
    """Part of a pod spec. Containers, volumes and variables merge by name; `affinity` replaces Sutler's."""


class ExporterImage(Model):
    """The image of prometheus-nats-exporter."""

    repository: ImagePart | None = None
    """docker.io/natsio/prometheus-nats-exporter if omitted."""
    tag: ImagePart | None = None
    """The version that Sutler is tested with, if omitted."""
    digest: Digest | None = None
    """Pins the image."""


class Exporter(Model):
    """The sidecar that serves Prometheus metrics on port 7777. It runs unless turned off."""

    enabled: bool = True
    """Whether it runs."""
    image: ExporterImage | None = None
    from_: list[NetworkPolicyPeer] | None = Field(None, alias="from")
    """Who may scrape it, besides pods in Sutler's namespace."""
    resources: ResourceRequirements | None = None
    """In place of requests of 10m and 32Mi, and limits of 100m and 128Mi."""


class Monitor(Model):
    """Access to the monitoring port 8222, which asks for no login."""

    network_policy: bool = True
    """Whether a NetworkPolicy keeps routes to the servers, and monitoring to Sutler's namespace. It also
    closes any port that podTemplate adds."""


class Auth(Model):
    """Puts the servers under a NATS operator. If omitted, anyone who can connect has every right."""

    trust_ref: ObjectReference
    """The NatsOperatorTrust to trust."""
    system_credentials: Credentials | None = None
    """A system user with the preset cluster-controller. Sutler needs it to reload and to remove servers."""
    resolver: Literal["Full", "Cache"] | None = None
    """Full stores every account; Cache fetches those in use. If omitted: Cache for a leaf that preloads no
    account, otherwise Full."""


class Rollout(Model):
    """Steers restarts and removals."""

    paused: bool | None = None
    """No further server is restarted or removed. A removal that has begun is finished."""


class NatsClusterSpec(Model):
    """The servers to run."""

    admission = (
        Rule(
            "!has(self.leafnodes) || has(self.auth)", "leafnodes needs auth, or anyone could join as a leaf"
        ),
        Rule(
            "!has(self.leafRemotes) || size(self.leafRemotes) == 0 || !has(self.jetstream)"
            " || (has(self.jetstream.domain) && self.jetstream.domain != '')",
            "leafRemotes with jetstream needs a jetstream.domain that differs from the hub's",
        ),
        Rule("!has(self.mqtt) || has(self.jetstream)", "mqtt needs jetstream, where it keeps sessions"),
    )

    version: Version
    """The version of nats-server, 2.14.0 or later. It can move by one minor version at a time."""
    image: Image | None = None
    replicas: Annotated[Int32, Field(ge=1, le=MAX_REPLICAS)]
    """The number of servers."""
    resources: ResourceRequirements | None = None
    """Of the nats-server container. GOMEMLIMIT becomes 90% of limits.memory."""
    jetstream: JetStream | None = None
    server_tags: Annotated[dict[str, Annotated[str, Field(max_length=255)]], Field(max_length=64)] | None = (
        None
    )
    """Each becomes the tag KEY:VALUE on every server, for placing streams."""
    max_payload: (
        Annotated[
            Bytes, Rule(f"{_PAYLOAD} >= 1024.0 && {_PAYLOAD} <= 67108864.0", "must be from 1Ki to 64Mi")
        ]
        | None
    ) = None
    """The largest message. The server's default is 1Mi."""
    pod_template: PodTemplate | None = None
    exporter: Exporter | None = None
    monitor: Monitor | None = None
    tls: ListenerTLS | None = None
    """For clients. Sutler verifies it against the Secret's ca.crt, or else the system's authorities."""
    routes: Routes | None = None
    auth: Auth | None = None
    gateway: Gateway | None = None
    leafnodes: Leafnodes | None = None
    leaf_remotes: Annotated[list[LeafRemote], Field(max_length=64)] | None = None
    """The hubs that this cluster dials as a leaf."""
    websocket: WebSocket | None = None
    mqtt: Mqtt | None = None
    rollout: Rollout | None = None

    @property
    def claim_template(self) -> VolumeClaimTemplate | None:
        return self.jetstream.volume_claim_template if self.jetstream else None

    @property
    def paused(self) -> bool:
        return bool(self.rollout and self.rollout.paused)

    @property
    def system_credentials(self) -> Credentials | None:
        return self.auth.system_credentials if self.auth else None

    @property
    def certificates(self) -> dict[str, CertificateSource]:
        """By listener, for each that has TLS."""
        routes = (self.routes.tls if self.routes else None) or RoutesTLS()
        sources = {
            "client": self.tls,
            "routes": routes if routes.enabled else None,
            "gateway": self.gateway.tls if self.gateway else None,
            "leafnodes": self.leafnodes.tls if self.leafnodes else None,
            "websocket": self.websocket.tls if self.websocket else None,
            "mqtt": self.mqtt.tls if self.mqtt else None,
        }
        return {listener: source for listener, source in sources.items() if source}


class NatsCluster(Kind):
    """Runs NATS servers, each in a StatefulSet of its own."""

    resource = Resource(f"cluster.{GROUP}", VERSION, "NatsCluster", "natsclusters")
    columns = (
        Column("Version", ".spec.version"),
        Column("Replicas", ".spec.replicas", "integer"),
        READY,
        Column.condition("Settled"),
        REASON,
        AGE,
    )
    admission = (
        Rule(
            f"size(self.metadata.name) <= {MAX_NAME} && self.metadata.name.matches('^[a-z][^.]*$')",
            f"the name goes into DNS labels: at most {MAX_NAME} characters, a letter first, and no dot",
        ),
    )

    spec: NatsClusterSpec
    status: NatsClusterStatus = Field(default_factory=NatsClusterStatus)

    def references(self) -> Iterator[Reference]:
        spec = self.spec
        if spec.auth:
            yield spec.auth.trust_ref.to("NatsOperatorTrust")
        if spec.system_credentials:
            yield Reference("Secret", spec.system_credentials.secret_key_ref.name)
        for source in spec.certificates.values():
            if source.secret_ref:
                yield Reference("Secret", source.secret_ref.name)
        for remote in spec.leaf_remotes or ():
            yield remote.connection_ref.to("NatsConnection")
            if remote.local_account_trust_ref:
                yield remote.local_account_trust_ref.to("NatsAccountTrust")
