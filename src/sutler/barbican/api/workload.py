"""How a Barbican's pods run and are reached."""

from typing import Annotated, Literal

from pydantic import Field

from sutler.barbican.api.common import Count
from sutler.barbican.api.placement import Affinity, NodeSelector, Tolerations
from sutler.barbican.api.scaling import VerticalAutoscaling, not_above
from sutler.kube.core import (
    LabelSelector,
    NetworkPolicyEgressRule,
    ResourceRequirements,
    TopologySpreadConstraint,
)
from sutler.kube.markers import Rule
from sutler.kube.model import DNS_LABEL, Int32, Int64, IntOrString, Label, Model, Name

Resources = Annotated[
    ResourceRequirements,
    not_above("requests", "limits", "cpu", "the cpu request must not exceed its limit"),
    not_above("requests", "limits", "memory", "the memory request must not exceed its limit"),
]


class RollingUpdate(Model):
    """How far a rollout may stray from the wanted number of pods."""

    max_surge: IntOrString | None = None
    """Pods above it, as a number or a percentage."""
    max_unavailable: IntOrString | None = None
    """Pods below it, as a number or a percentage."""


class Strategy(Model):
    """How pods are replaced."""

    admission = (
        Rule("self.type != 'Recreate' || !has(self.rollingUpdate)", "Recreate takes no rollingUpdate"),
    )

    type: Literal["RollingUpdate", "Recreate"] = "RollingUpdate"
    """A few at a time, or all at once."""
    rolling_update: RollingUpdate | None = None
    """The pace of a RollingUpdate."""


class Deployment(Model):
    """The API pods."""

    admission = (
        Rule(
            "self.preStopSleepSeconds < self.terminationGracePeriodSeconds",
            "must be less than terminationGracePeriodSeconds",
            ".preStopSleepSeconds",
        ),
    )

    replicas: Count = 3
    """The number of pods. With autoscaling, the default for its minimum."""
    resources: Resources | None = None
    """By default a pod requests 100m and 256Mi, and is limited to 500m and 512Mi."""
    termination_grace_period_seconds: Annotated[Int64, Field(ge=10)] = 30
    """How long a pod may take to stop."""
    pre_stop_sleep_seconds: Annotated[Int64, Field(ge=0)] = 5
    """How long a stopping pod keeps serving, while it is taken out of the Service."""
    strategy: Strategy | None = None
    """By default a new pod is ready before an old one stops."""
    topology_spread_constraints: Annotated[list[TopologySpreadConstraint], Field(max_length=16)] | None = None
    """By default pods spread over zones and nodes where they can. An empty list turns that off."""
    priority_class_name: Name | None = None
    """A PriorityClass for the pods."""
    node_selector: NodeSelector | None = None
    """Labels that a node must have."""
    tolerations: Tolerations | None = None
    """Taints that a node may have."""
    affinity: Affinity | None = None
    """The pods' affinity, as in a pod spec."""
    vertical_autoscaling: VerticalAutoscaling | None = None
    """Sizes the pods' requests by their load. It cannot be combined with spec.autoscaling."""


class Jobs(Model):
    """The pods of every Job. A field that is left out follows spec.deployment, and an empty one does not."""

    resources: Resources | None = None
    """Their requests and limits."""
    priority_class_name: (
        Annotated[str, Field(max_length=253, pattern=f"^({DNS_LABEL}([.]{DNS_LABEL})*)?$")] | None
    ) = None
    """A PriorityClass."""
    node_selector: NodeSelector | None = None
    """Labels that a node must have."""
    tolerations: Tolerations | None = None
    """Taints that a node may have."""
    affinity: Affinity | None = None
    """Their affinity, as in a pod spec. Of that in spec.deployment, they follow only nodeAffinity."""


class Uwsgi(Model):
    """The uWSGI server in each pod."""

    admission = (
        Rule(
            "self.httpKeepAlive || !has(self.httpKeepAliveTimeout)",
            "has no meaning while httpKeepAlive is false",
            ".httpKeepAliveTimeout",
        ),
    )

    processes: Count = 2
    """Worker processes."""
    threads: Count = 1
    """Threads in each worker."""
    http_keep_alive: bool = True
    """Whether a client may send several requests over one connection."""
    http_keep_alive_timeout: Count | None = None
    """Seconds after which an idle connection is closed. uWSGI's least is 2."""
    harakiri: Count | None = None
    """Seconds after which a worker stuck on one request is replaced."""


class ApiServer(Model):
    """The web server."""

    uwsgi: Uwsgi = Uwsgi(http_keep_alive=True)
    """The uWSGI server in each pod."""


class GatewayParent(Model):
    """A Gateway."""

    name: Name
    """The Gateway's name."""
    namespace: Label | None = None
    """Its namespace, if not this one."""
    section_name: Name | None = None
    """One of its listeners."""


class Gateway(Model):
    """An HTTPRoute to the API."""

    parent_ref: GatewayParent
    """The Gateway that is to carry the route."""
    hostname: Annotated[str, Field(max_length=253, pattern=f"^{DNS_LABEL}([.]{DNS_LABEL})*$")]
    """The public name. Barbican's links to its secrets begin with https:// and this name."""
    path: Annotated[str, Field(max_length=1024, pattern="^/[!-~]*$")] = "/"
    """The path prefix that the route matches. Requests are passed on unchanged."""
    annotations: dict[str, str] = Field(default_factory=dict)
    """Annotations for the HTTPRoute."""


class IngressSource(Model):
    """Pods that may call the API."""

    namespace_selector: LabelSelector
    """Their namespaces."""
    pod_selector: LabelSelector | None = None
    """The pods within those, if not all."""


class NetworkPolicy(Model):
    """A NetworkPolicy around the API pods and the Jobs."""

    ingress: Annotated[list[IngressSource], Field(min_length=1, max_length=64)]
    """Who may call the API. Sutler's own health check always may, and so may the Gateway's namespace."""
    additional_egress: Annotated[list[NetworkPolicyEgressRule], Field(max_length=64)] = Field(
        default_factory=list
    )
    """Allowed besides the ports of DNS, the database, Keystone, the cache and the store."""


_CRON_FIELD = "[0-9A-Za-z*?/,-]+"
_SCHEDULE = (
    f"^({_CRON_FIELD}( +{_CRON_FIELD}){{4}}"
    "|@(yearly|annually|monthly|weekly|daily|midnight|hourly|every [0-9a-z.]+))$"
)


class DbClean(Model):
    """The CronJob that purges deleted rows, which Barbican itself only marks."""

    retention_days: Count | None = None
    """How long deleted rows are kept. The default is 90."""
    schedule: Annotated[str, Field(max_length=255, pattern=_SCHEDULE)] | None = None
    """Five cron fields, or a word such as @daily. The default is `1 0 * * *`."""
    soft_delete_expired_secrets: bool | None = None
    """Whether expired secrets are marked as deleted too. The default is true."""
    clean_unassociated_projects: bool | None = None
    """Whether projects that own nothing are removed. The default is false."""
    suspend: bool | None = None
    """Pauses the CronJob."""
    batch_size: Count | None = None
    """Rows to purge at a time, if the image's barbican-manage has --batch-size."""
    batch_pause_milliseconds: Annotated[Int32, Field(ge=0)] | None = None
    """The pause between batches, if the image's barbican-manage has --batch-pause-ms."""

    @property
    def days(self) -> int:
        return self.retention_days or 90
