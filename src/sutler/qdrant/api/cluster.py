"""QdrantCluster."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field

from sutler.kube.core import Toleration, VolumeResources
from sutler.kube.markers import Rule
from sutler.kube.model import AGE, REASON, Column, Int32, Kind, Model, Reference, Status, Time
from sutler.kube.resource import Resource
from sutler.qdrant.api import settings
from sutler.qdrant.protocol import versions

HTTP_PORT, GRPC_PORT = 6333, 6334

# A pod's revision label is qdrant-NAME, a dash and ten characters, and may have 63.
MAX_NAME = 45


def _never_shrinks(block: str) -> Rule:
    rule = f"!quantity(self.{block}.size).isLessThan(quantity(oldSelf.{block}.size))"
    return Rule(rule, f"{block}.size cannot shrink; restore a snapshot into a new cluster instead")


class QdrantClusterSpec(Model):
    """The servers to run."""

    version: Annotated[str, Field(max_length=32, pattern=r"^v?[0-9]+\.[0-9]+\.[0-9]+$")]
    """The version of Qdrant, such as v1.19.0. A downgrade, or a skipped minor version, is held."""
    replicas: Annotated[Int32, Field(ge=1)] = 1
    """The number of pods. A decrease is held while it would lose a shard or the majority of peers."""
    image: settings.Image = settings.Image()
    resources: VolumeResources | None = None
    """The CPU and memory of each pod."""
    persistence: settings.Persistence = settings.Persistence()
    snapshot_persistence: settings.SnapshotPersistence = settings.SnapshotPersistence()
    cluster: settings.Distribution = settings.Distribution()
    service: settings.Service = settings.Service()
    api_key: settings.ApiKey = settings.ApiKey()
    read_only_api_key: settings.ReadOnlyApiKey = settings.ReadOnlyApiKey()
    tls: settings.Tls = settings.Tls()
    metrics: settings.Metrics = settings.Metrics()
    pod_annotations: dict[str, str] | None = None
    """Annotations to add to the pods."""
    pod_labels: dict[str, str] | None = None
    """Labels to add to the pods. They cannot replace those that select the pods."""
    node_selector: dict[str, str] | None = None
    """Labels that a pod's node must have."""
    tolerations: list[Toleration] | None = None
    """Taints that the pods tolerate."""
    affinity: dict[str, Any] | None = None
    """The pods' affinity, as in a pod spec."""
    network_policy: settings.NetworkPolicy | None = None
    pod_disruption_budget: settings.DisruptionBudget = settings.DisruptionBudget()
    topology_spread: settings.TopologySpread = settings.TopologySpread()
    min_ready_seconds: Annotated[Int32, Field(ge=0)] = 0
    """How long a new pod must be ready before the next one is replaced."""
    scaling: settings.Scaling = settings.Scaling()
    rollout: settings.Rollout = settings.Rollout()
    config: dict[str, Any] | None = None
    """Qdrant's own settings, merged over those that Sutler writes. They go into a ConfigMap."""

    admission = (
        Rule("self.replicas == 1 || self.cluster.enabled", "more than one replica needs cluster.enabled"),
        # A peer whose address has changed starts only if another one answers at its old address.
        Rule(
            "!oldSelf.cluster.enabled || self.cluster.p2p == oldSelf.cluster.p2p",
            "cluster.p2p cannot be changed, since Qdrant stores its peers' addresses;"
            " restore a snapshot into a new cluster instead",
        ),
        _never_shrinks("persistence"),
        _never_shrinks("snapshotPersistence"),
        Rule(
            "has(self.persistence.storageClassName) == has(oldSelf.persistence.storageClassName)",
            "persistence.storageClassName cannot be changed; restore a snapshot into a new cluster instead",
        ),
    )

    @property
    def release(self) -> versions.Version:
        return versions.parse(self.version)

    @property
    def peer_tls(self) -> bool:
        return self.cluster.enabled and self.cluster.p2p.enable_tls

    @property
    def tls_secret(self) -> str | None:
        """The Secret with the certificate, if anything uses one."""
        used = self.tls.enabled or self.peer_tls
        return (self.tls.secret_ref.name or None) if used and self.tls.secret_ref else None


class CertificateStatus(Model):
    """The certificate that the pods are given."""

    secret: str
    """The Secret that holds it."""
    issued_at: Time
    """When it became valid."""
    expires_at: Time
    """When it expires."""


class QdrantClusterStatus(Status):
    """What Sutler last saw."""

    phase: Literal["Pending", "Running", "Failed", "Upgrading", "Terminating"] | None = None
    """Pending until the pods are first ready, and Upgrading whenever they are not all ready after that."""
    replicas: Int32 | None = None
    """The pods that there should be now."""
    ready_replicas: Int32 | None = None
    """The pods that are ready."""
    updated_replicas: Int32 | None = None
    """The pods that have `updateRevision`."""
    current_revision: str | None = None
    """The last revision that every pod had."""
    update_revision: str | None = None
    """The revision that pods are moving to."""
    applied_hash: str | None = None
    """A digest of the StatefulSet as last written."""
    version: str | None = None
    """The last version that every pod ran."""
    helm_release: str | None = None
    """The name that the cluster's objects start with. Sutler uses no Helm."""
    endpoint: str | None = None
    """The URL of the REST API."""
    certificate: CertificateStatus | None = None


class QdrantCluster(Kind):
    """Runs Qdrant servers."""

    resource = Resource("qdrant.io", "v1alpha1", "QdrantCluster", "qdrantclusters")
    short_names = ("qc",)
    columns = (
        Column("Phase", ".status.phase"),
        Column("Replicas", ".spec.replicas", "integer"),
        Column("Ready", ".status.readyReplicas", "integer"),
        Column("Version", ".spec.version"),
        REASON,
        AGE,
    )
    admission = (
        Rule(
            f"size(self.metadata.name) <= {MAX_NAME} && !self.metadata.name.contains('.')",
            f"the name goes into DNS labels, so it can have at most {MAX_NAME} characters and no dot",
        ),
    )

    spec: QdrantClusterSpec
    status: QdrantClusterStatus = QdrantClusterStatus()

    @property
    def workload(self) -> str:
        """The name of its StatefulSet, Service and ConfigMap."""
        return f"qdrant-{self.name}"

    @property
    def headless_service(self) -> str:
        return f"{self.workload}-headless"

    @property
    def served_keys(self) -> str:
        """The Secret from which the pods read their keys."""
        return f"{self.workload}-apikey"

    @property
    def generated_keys(self) -> str:
        return f"{self.workload}-generated-keys"

    @property
    def network_policy(self) -> str:
        return f"{self.workload}-peers"

    def host_in(self, cluster_domain: str) -> str:
        return f"{self.workload}.{self.namespace}.svc.{cluster_domain}"

    @property
    def scheme(self) -> str:
        return "https" if self.spec.tls.enabled else "http"

    def url_in(self, cluster_domain: str) -> str:
        return f"{self.scheme}://{self.host_in(cluster_domain)}:{HTTP_PORT}"

    def references(self) -> Iterable[Reference]:
        keys = (self.spec.api_key.secret_ref, self.spec.read_only_api_key.secret_ref)
        names = [*(key.name for key in keys if key), self.spec.tls_secret]
        return [Reference("Secret", name) for name in names if name]
