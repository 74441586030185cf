"""The blocks of a QdrantCluster's spec."""

from typing import Annotated, Literal

from pydantic import Field

from sutler.kube.core import ServiceType, TopologySpreadConstraint
from sutler.kube.markers import IMMUTABLE, Rule
from sutler.kube.model import Int32, IntOrString, Model

DEFAULT_SIZE = "10Gi"

Size = Annotated[
    str,
    Field(max_length=20),
    Rule("isQuantity(self) && quantity(self).isGreaterThan(quantity('0'))", "must be a size such as 10Gi"),
]

_ONE_SOURCE = Rule("!(has(self.secretRef) && self.autoGenerate)", "set secretRef or autoGenerate, not both")


class Image(Model):
    """The container image. Its tag is `version`."""

    repository: str = "docker.io/qdrant/qdrant"
    """The image, without a tag."""
    pull_policy: Literal["Always", "IfNotPresent", "Never"] = "IfNotPresent"
    """When a node pulls it."""


class Persistence(Model):
    """The data volume of each pod."""

    size: Size = DEFAULT_SIZE
    """It can grow, if the StorageClass allows that, and never shrink."""
    storage_class_name: Annotated[str, Field(max_length=253), IMMUTABLE] | None = None
    """The default class if omitted. It cannot be changed."""
    access_modes: list[str] = Field(["ReadWriteOnce"])
    """The access modes of new volumes."""
    reclaim_policy: Literal["Retain", "Delete"] = "Retain"
    """Whether the data and snapshot volumes are deleted with the QdrantCluster."""


class SnapshotPersistence(Model):
    """A second volume for each pod. Without it, snapshots last as long as their pod."""

    enabled: bool = False
    """Whether there is one."""
    size: Size = DEFAULT_SIZE
    """It can grow, if the StorageClass allows that, and never shrink."""
    storage_class_name: str | None = None
    """The class of new volumes; the default one if omitted."""


class PeerLink(Model):
    """The connections between servers. They cannot be changed while distributed mode is on."""

    port: Annotated[Int32, Field(ge=1, le=65535)] = 6335
    """The port."""
    enable_tls: bool = False
    """Whether they use mutual TLS, with the Secret of `tls`."""


class Distribution(Model):
    """Qdrant's distributed mode."""

    enabled: bool = True
    """Needed for more than one replica. A change is held once the volumes are in use."""
    p2p: PeerLink = Field(PeerLink(), alias="p2p")


class Service(Model):
    """The Service that clients use."""

    type: ServiceType = "ClusterIP"
    """How it is exposed."""
    annotations: dict[str, str] | None = None
    """Annotations to add."""


class KeyRef(Model):
    """One entry of a Secret in the cluster's namespace."""

    name: str
    """The Secret."""
    key: str
    """The entry. Spaces and line ends around the key are dropped."""


class LooseKeyRef(Model):
    """One entry of a Secret in the cluster's namespace. Both fields are needed."""

    name: str = ""
    """The Secret."""
    key: str = ""
    """The entry. Spaces and line ends around the key are dropped."""


class ApiKey(Model):
    """The key that has every right. With no key at all, anyone who can connect has every right."""

    secret_ref: KeyRef | None = None
    """A key of your own. Changing it rotates the key."""
    auto_generate: bool = False
    """Generates a key once, and keeps it in the Secret qdrant-NAME-generated-keys, as long as the volumes."""
    jwt_rbac: bool = False
    """Makes Qdrant accept tokens signed with this key, as QdrantAccessKeys need."""

    admission = (
        _ONE_SOURCE,
        Rule(
            "!self.?jwtRbac.orValue(false) || has(self.secretRef) || self.autoGenerate",
            "jwtRbac needs a key to sign with: set secretRef or autoGenerate",
        ),
    )


class ReadOnlyApiKey(Model):
    """A key that may only read. It signs no tokens."""

    secret_ref: LooseKeyRef | None = None
    """A key of your own."""
    auto_generate: bool = False
    """Generates a key once, and keeps it in the Secret qdrant-NAME-generated-keys."""

    admission = (_ONE_SOURCE,)


class SecretName(Model):
    """A Secret in the cluster's namespace."""

    name: str = ""
    """Its name."""


class Tls(Model):
    """TLS for clients."""

    enabled: bool = False
    """Whether REST and gRPC need TLS."""
    secret_ref: SecretName | None = None
    """Holds tls.crt and tls.key. The certificate must name the host in `status.endpoint`."""
    ca_key: str = "ca.crt"
    """The entry of that Secret with the authority that peers and Sutler trust."""

    admission = (
        Rule(
            "!self.?enabled.orValue(false) || size(self.?secretRef.?name.orValue('')) > 0",
            "enabled needs secretRef.name",
        ),
    )


class ServiceMonitor(Model):
    """A ServiceMonitor of the Prometheus operator."""

    enabled: bool = False
    """Whether there is one. It also needs `metrics.enabled`."""
    interval: str = "30s"
    """The time between scrapes."""
    labels: dict[str, str] | None = None
    """Labels by which Prometheus selects it."""


class Metrics(Model):
    """Scraping. Qdrant serves /metrics whatever is set here."""

    enabled: bool = False
    """Allows `serviceMonitor`."""
    service_monitor: ServiceMonitor = ServiceMonitor()


class NetworkPolicy(Model):
    """The NetworkPolicy that keeps other pods from the peer port."""

    enabled: bool | None = None
    """Whether there is one. True if omitted."""


class DisruptionBudget(Model):
    """How many pods a node drain may evict."""

    enabled: bool | None = None
    """If omitted, on with more than one replica."""
    max_unavailable: IntOrString | None = None
    """A number or a percentage; 1 if neither bound is set."""
    min_available: IntOrString | None = None
    """A number or a percentage."""

    admission = (
        Rule(
            "!(has(self.maxUnavailable) && has(self.minAvailable))",
            "set maxUnavailable or minAvailable, not both",
        ),
    )


class ZoneSpread(Model):
    """Spreading over zones."""

    enabled: bool = False
    """Whether pods are spread, once there is more than one."""
    max_skew: Annotated[Int32, Field(ge=1)] = 1
    """How many more pods one domain may hold than another."""
    when_unsatisfiable: Literal["ScheduleAnyway", "DoNotSchedule"] = "ScheduleAnyway"
    """What happens to a pod that would exceed the skew."""


class HostSpread(ZoneSpread):
    """Spreading over nodes."""

    enabled: bool = True
    """Whether pods are spread, once there is more than one."""


class TopologySpread(Model):
    """Keeps the pods apart."""

    hostname: HostSpread = HostSpread()
    zone: ZoneSpread = ZoneSpread()
    constraints: list[TopologySpreadConstraint] | None = None
    """Used in place of `hostname` and `zone`. One without a `labelSelector` counts this cluster's pods."""


class Scaling(Model):
    """Accepted, and not acted on: Sutler moves no shards. The condition ScalingIgnored says so."""

    drain_on_scale_down: bool = False
    """Not acted on."""
    remove_dead_peers: bool = False
    """Not acted on."""
    rebalance: bool = False
    """Not acted on."""


class Rollout(Model):
    """How pods are replaced, one at a time."""

    strategy: Literal["ShardHealth", "Readiness"] = "ShardHealth"
    """Readiness waits until every pod is ready; ShardHealth also until every shard is active and at rest."""
