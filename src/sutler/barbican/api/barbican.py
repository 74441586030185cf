"""Barbican: OpenStack's key manager."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from sutler.barbican.api.backing import Cache, Database, ExternalStoreReference, ServiceUser
from sutler.barbican.api.common import (
    BY_RULE,
    GROUP,
    SPEC_REQUIRED,
    VERSION,
    HttpUrl,
    Line,
    Reference,
)
from sutler.barbican.api.scaling import Autoscaling, DisruptionBudget
from sutler.barbican.api.settings import ExtraConfig, Logging, Middleware, Plugin, PolicyOverrides
from sutler.barbican.api.workload import ApiServer, DbClean, Deployment, Gateway, Jobs, NetworkPolicy
from sutler.kube import model
from sutler.kube.markers import IMMUTABLE, Rule, list_map
from sutler.kube.model import AGE, READY, REASON, Column, Kind, Model, Status
from sutler.kube.resource import Resource

API_PORT = 9311


class Image(Model):
    """An image with Barbican, PyMySQL and uWSGI."""

    admission = (Rule("has(self.tag) || has(self.digest)", "set tag, digest or both"),)

    repository: Annotated[str, Field(max_length=255, pattern=r"^[A-Za-z0-9][A-Za-z0-9._:/-]*$")]
    """The image's name, without a tag."""
    tag: Annotated[str, Field(max_length=128, pattern=r"^[A-Za-z0-9_][A-Za-z0-9._-]*$")] | None = None
    """A tag. If it reads as a release, it must be openStackRelease."""
    digest: Annotated[str, Field(max_length=71, pattern="^sha256:[a-f0-9]{64}$")] | None = None
    """A digest. Beside a tag, the digest is what runs."""
    pull_policy: Literal["Always", "IfNotPresent", "Never"] | None = None
    """When a node pulls the image. By default Kubernetes decides."""

    def __str__(self) -> str:
        return f"{self.repository}@{self.digest}" if self.digest else f"{self.repository}:{self.tag}"


_FEWEST_PODS = (
    "(has(self.autoscaling) && has(self.autoscaling.minReplicas)"
    " ? self.autoscaling.minReplicas : self.deployment.replicas)"
)
_MUST_STAY = "self.podDisruptionBudget.minAvailable"


class BarbicanSpec(Model):
    """The release to run, and what it needs."""

    admission = (
        Rule(
            "has(self.targetClusterRef) == has(oldSelf.targetClusterRef)",
            "targetClusterRef cannot be added or removed; create a new Barbican instead",
        ),
        Rule(
            "!has(self.apiServer.uwsgi.harakiri) || self.apiServer.uwsgi.harakiri"
            " < self.deployment.terminationGracePeriodSeconds - self.deployment.preStopSleepSeconds",
            "must be less than terminationGracePeriodSeconds minus preStopSleepSeconds",
            ".apiServer.uwsgi.harakiri",
        ),
        Rule(
            "!has(self.autoscaling) || self.autoscaling.maxReplicas >="
            " (has(self.autoscaling.minReplicas) ? self.autoscaling.minReplicas : self.deployment.replicas)",
            "must be at least minReplicas, whose default is deployment.replicas",
            ".autoscaling.maxReplicas",
        ),
        Rule(
            "!has(self.autoscaling) || !has(self.deployment.verticalAutoscaling)",
            "would work against spec.autoscaling, which reads the same load; remove one of the two",
            ".deployment.verticalAutoscaling",
        ),
        Rule(
            # Kubernetes rounds a percentage up.
            f"!has(self.podDisruptionBudget) || !has({_MUST_STAY}) || (type({_MUST_STAY}) == int"
            f" ? {_MUST_STAY} < {_FEWEST_PODS}"
            f" : int({_MUST_STAY}.replace('%', '')) * {_FEWEST_PODS} <= 100 * ({_FEWEST_PODS} - 1))",
            "allows no eviction at the fewest pods, so no node could be drained;"
            " lower it, add replicas, or use maxUnavailable",
            ".podDisruptionBudget.minAvailable",
        ),
    )

    open_stack_release: Annotated[str, Field(max_length=6, pattern=r"^[0-9]{4}\.[12]$")]
    """The release in the image, such as "2025.2". It can move forward one release at a time."""
    image: Image
    """The image of the API pods and the Jobs."""
    database: Database
    """The schema that holds the secrets' metadata."""
    cache: Cache
    """Where validated Keystone tokens are kept."""
    keystone_endpoint: HttpUrl
    """Keystone's address, as the pods reach it."""
    keystone_public_endpoint: HttpUrl | None = None
    """Keystone's address, as callers without a token are told it. The default is keystoneEndpoint."""
    region: Line | None = None
    """The region in which Keystone is looked up in the catalogue."""
    service_user: ServiceUser
    """The Keystone user with which Barbican validates tokens."""
    deployment: Deployment = Deployment(termination_grace_period_seconds=30, pre_stop_sleep_seconds=5)
    """The API pods."""
    api_server: ApiServer = ApiServer()
    """The web server in them."""
    autoscaling: Autoscaling | None = None
    """Scales the API pods with their load."""
    pod_disruption_budget: DisruptionBudget | None = None
    """By default one API pod must stay, unless there may be only one."""
    jobs: Jobs | None = None
    """The pods of the Jobs and the CronJob."""
    gateway: Gateway | None = None
    """Publishes the API through the Gateway API."""
    network_policy: NetworkPolicy | None = None
    """Limits who can reach the pods, and what they can reach."""
    db_clean: DbClean | None = None
    """Tunes the CronJob that purges deleted rows. It exists with or without this."""
    logging: Logging = Logging()
    """What is logged."""
    policy_overrides: PolicyOverrides | None = None
    """Changes who may do what."""
    middleware: Annotated[list[Middleware], Field(max_length=32), list_map("name")] = Field(
        default_factory=list
    )
    """Further WSGI filters, in order."""
    plugins: Annotated[list[Plugin], Field(max_length=32), list_map("configSection")] = Field(
        default_factory=list
    )
    """Sections of barbican.conf for plugins."""
    extra_config: ExtraConfig = Field(default_factory=dict)
    """Options for barbican.conf, by section. They win over everything else. Unknown names are reported."""
    secret_store_ref: ExternalStoreReference | None = None
    """An External Secrets store to wait for. It has nothing to do with BarbicanSecretStore."""
    target_cluster_ref: Annotated[Reference, IMMUTABLE] | None = None
    """Another cluster for the pods, by its kubeconfig Secret in Sutler's --clusters-namespace."""
    suspend: bool | None = None
    """While true, Sutler changes, repairs and renews nothing. The pods and the CronJob run on."""

    @property
    def cleaning(self) -> DbClean:
        return self.db_clean or DbClean()

    @property
    def min_replicas(self) -> int:
        return (self.autoscaling and self.autoscaling.min_replicas) or self.deployment.replicas

    @property
    def max_replicas(self) -> int:
        return self.autoscaling.max_replicas if self.autoscaling else self.deployment.replicas


class BarbicanStatus(Status):
    """What is installed, and where it answers."""

    endpoint: str | None = None
    """The API's address."""
    installed_release: str | None = None
    """The release that the database was last migrated to."""
    installed_image: str | None = None
    """The image that migrated it."""
    target_release: str | None = None
    """The release that an upgrade under way is heading for."""
    attached_secret_stores: list[str] | None = None
    """The stores that name this Barbican, usable or not."""
    projected_secret_stores: list[str] | None = None
    """The stores in the pods' config."""
    projected_secret_store_hosts: list[str] | None = None
    """Their servers' addresses."""


_INSTANCE = "'app.kubernetes.io/instance'"


class Barbican(Kind):
    """An OpenStack key manager: its API pods, schema migrations and clean-up."""

    resource = Resource(GROUP, VERSION, "Barbican", "barbicans")
    columns = (
        READY,
        Column("Release", ".status.installedRelease"),
        Column("Endpoint", ".status.endpoint"),
        Column("Suspended", ".spec.suspend", "boolean"),
        REASON,
        AGE,
    )
    model_config = BY_RULE
    admission = (
        SPEC_REQUIRED,
        Rule(
            "self.metadata.name.matches('^[a-z][-a-z0-9]{0,42}$')",
            "metadata.name names a Service and a CronJob, so it must start with a letter,"
            " hold no dot and be at most 43 characters",
        ),
        Rule(
            "!has(self.spec) || !has(self.spec.deployment.topologySpreadConstraints)"
            " || self.spec.deployment.topologySpreadConstraints.all(rule,"
            " has(rule.labelSelector) && has(rule.labelSelector.matchLabels)"
            f" && {_INSTANCE} in rule.labelSelector.matchLabels"
            f" && rule.labelSelector.matchLabels[{_INSTANCE}] == self.metadata.name)",
            f"each needs labelSelector.matchLabels with {_INSTANCE} set to this Barbican's name",
            ".spec.deployment.topologySpreadConstraints",
        ),
    )

    spec: BarbicanSpec
    status: BarbicanStatus = BarbicanStatus()

    def service_url(self, cluster_domain: str) -> str:
        return f"http://{self.name}.{self.namespace}.svc.{cluster_domain}:{API_PORT}"

    def endpoint(self, cluster_domain: str) -> str:
        gateway = self.spec.gateway
        return f"https://{gateway.hostname}" if gateway else self.service_url(cluster_domain)

    def references(self) -> Iterator[model.Reference]:
        database = self.spec.database
        secrets = [database.secret_ref, self.spec.service_user.secret_ref]
        if tls := database.active_tls:
            secrets += [tls.ca_bundle_secret_ref, tls.client_cert_secret_ref]
        if self.spec.target_cluster_ref:  # they are in that cluster
            secrets = []
        for name in dict.fromkeys(secret.name for secret in secrets):
            yield model.Reference("Secret", name)
        for name in self.status.attached_secret_stores or ():
            yield model.Reference("BarbicanSecretStore", name)
