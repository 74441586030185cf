"""How many API pods there are, how large they are, and how many may be evicted."""

from typing import Annotated, Literal

from pydantic import Field

from sutler.barbican.api.common import Count, exactly_one
from sutler.kube.markers import Rule, Schema
from sutler.kube.model import Int32, IntOrString, Model
from sutler.kube.quantity import Quantity


class ScalingPolicy(Model):
    """A limit on the change within a period."""

    type: Literal["Pods", "Percent"]
    """What `value` counts."""
    value: Count
    """The largest change."""
    period_seconds: Annotated[Int32, Field(ge=1, le=1800)]
    """The period."""


class ScalingRules(Model):
    """The pace of scaling in one direction."""

    stabilization_window_seconds: Annotated[Int32, Field(ge=0, le=3600)] | None = None
    """How far back the autoscaler looks for a more cautious recommendation."""
    select_policy: Literal["Max", "Min", "Disabled"] | None = None
    """Whether the policy that allows the most or the least counts. Disabled stops this direction."""
    policies: Annotated[list[ScalingPolicy], Field(min_length=1, max_length=16)] | None = None
    """Limits on the change."""
    tolerance: Quantity | None = None
    """The relative distance from the target that is ignored, on clusters that support it."""


class ScalingBehavior(Model):
    """The pace of scaling."""

    scale_up: ScalingRules | None = None
    """For adding pods."""
    scale_down: ScalingRules | None = None
    """For removing pods."""


class Autoscaling(Model):
    """A HorizontalPodAutoscaler for the API pods."""

    admission = (
        Rule(
            "has(self.targetCPUUtilization) || has(self.targetMemoryUtilization)",
            "set targetCPUUtilization, targetMemoryUtilization or both",
        ),
    )

    min_replicas: Count | None = None
    """The fewest pods. The default is deployment.replicas."""
    max_replicas: Count
    """The most pods."""
    target_cpu_utilization: Count | None = Field(default=None, alias="targetCPUUtilization")
    """The average CPU use to aim for, in percent of the request. It may be over 100."""
    target_memory_utilization: Count | None = None
    """The average memory use to aim for, in percent of the request. It may be over 100."""
    behavior: ScalingBehavior | None = None
    """The pace of scaling."""


def not_above(lower: str, upper: str, resource: str, message: str) -> Rule:
    """Compares one resource's amounts in two fields, where both have it."""
    return Rule(
        f"!has(self.{lower}) || !has(self.{upper})"
        f" || !('{resource}' in self.{lower}) || !('{resource}' in self.{upper})"
        f" || !quantity(string(self.{lower}['{resource}']))"
        f".isGreaterThan(quantity(string(self.{upper}['{resource}'])))",
        message,
    )


_Bounds = Annotated[
    dict[str, Quantity],
    Field(max_length=2),
    Rule("self.all(name, name in ['cpu', 'memory'])", "name only cpu and memory"),
]


class VerticalAutoscaling(Model):
    """A VerticalPodAutoscaler for the API pods. It sets their requests, and never their limits."""

    admission = tuple(
        not_above("minAllowed", "maxAllowed", name, f"minAllowed {name} must not exceed maxAllowed {name}")
        for name in ("cpu", "memory")
    )

    update_mode: Literal["Off", "Initial", "Recreate", "InPlaceOrRecreate", "Auto"]
    """When a pod gets the recommended requests. With Off they are only reported."""
    min_replicas: Count | None = None
    """The fewest live pods with which one may be evicted to resize it."""
    min_allowed: _Bounds | None = None
    """The lowest requests, for cpu and memory."""
    max_allowed: _Bounds | None = None
    """The highest requests, for cpu and memory."""


_PodsOrPercent = Annotated[
    IntOrString,
    Schema({"maxLength": 4, "pattern": "^(100|[1-9]?[0-9])%$"}),
    Rule("type(self) == string || self >= 0 && self < 2147483648", "must be from 0 to 2147483647"),
]


class DisruptionBudget(Model):
    """How many API pods a node drain may evict at once."""

    admission = (
        exactly_one("minAvailable", "maxUnavailable"),
        Rule(
            "!has(self.maxUnavailable) || !(string(self.maxUnavailable) in ['0', '0%'])",
            "allows no eviction, so no node could be drained; set it to 1 or more",
            ".maxUnavailable",
        ),
    )

    min_available: _PodsOrPercent | None = None
    """The pods that must stay, as a number or a percentage."""
    max_unavailable: _PodsOrPercent | None = None
    """The pods that may go, as a number or a percentage."""
