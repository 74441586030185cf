"""Which nodes a Barbican's pods run on."""

from typing import Annotated, Literal

from pydantic import Field

from sutler.kube.core import LabelSelector
from sutler.kube.markers import Rule
from sutler.kube.model import DNS_LABEL, Int32, Int64, Model

_WORD = "[A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?"
_KEY = f"({DNS_LABEL}([.]{DNS_LABEL})*/)?{_WORD}"
_LabelValue = Annotated[str, Field(max_length=63, pattern=f"^({_WORD})?$")]


class Toleration(Model):
    """Lets the pods run on nodes with a matching taint."""

    admission = (
        Rule(
            "has(self.operator) && self.operator == 'Exists'"
            " ? !has(self.value) || self.value == '' : has(self.key) && self.key != ''",
            "set a key, or else the operator Exists, which takes no value",
        ),
        Rule(
            "!has(self.tolerationSeconds) || has(self.effect) && self.effect == 'NoExecute'",
            "needs the effect NoExecute",
            ".tolerationSeconds",
        ),
    )

    key: Annotated[str, Field(max_length=317, pattern=f"^({_KEY})?$")] | None = None
    """The taint's key; any if omitted."""
    operator: Literal["Equal", "Exists", ""] | None = None
    """Equal if omitted."""
    value: _LabelValue | None = None
    """The taint's value, for Equal."""
    effect: Literal["NoSchedule", "PreferNoSchedule", "NoExecute", ""] | None = None
    """The taint's effect; any if omitted."""
    toleration_seconds: Int64 | None = None
    """How long a pod stays once the taint appears; for ever if omitted."""


NodeSelector = Annotated[
    dict[str, _LabelValue],
    Field(max_length=64),
    Rule(f"self.all(key, key.matches('^{_KEY}$'))", "each key must be a label's, such as example.com/pool"),
]
Tolerations = Annotated[list[Toleration], Field(max_length=64)]
_Weight = Annotated[Int32, Field(ge=1, le=100)]


class NodeRequirement(Model):
    """A test on one of a node's labels or fields."""

    key: str
    """The label or field."""
    operator: Literal["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"]
    """How it is tested."""
    values: list[str] | None = None
    """The values to compare with."""


class NodeTerm(Model):
    """Selects the nodes that pass every test."""

    match_expressions: list[NodeRequirement] | None = None
    """Tests on labels."""
    match_fields: list[NodeRequirement] | None = None
    """Tests on fields."""


class RequiredNodes(Model):
    """Selects the nodes that match any term."""

    node_selector_terms: list[NodeTerm]
    """The terms."""


class PreferredNodes(Model):
    """Nodes to prefer."""

    weight: _Weight
    """How much."""
    preference: NodeTerm
    """The nodes."""


class NodeAffinity(Model):
    """Rules about nodes."""

    required_during_scheduling_ignored_during_execution: RequiredNodes | None = None
    """The nodes that a pod may start on."""
    preferred_during_scheduling_ignored_during_execution: list[PreferredNodes] | None = None
    """The nodes that it had better start on."""


class PodTerm(Model):
    """Selects other pods, and says what counts as near them."""

    topology_key: str
    """The node label whose value must be the same."""
    label_selector: LabelSelector | None = None
    """The pods."""
    namespaces: list[str] | None = None
    """Their namespaces, by name. Without this and namespaceSelector, the pod's own."""
    namespace_selector: LabelSelector | None = None
    """Their namespaces, by label."""
    match_label_keys: list[str] | None = None
    """Labels whose values they must share with the new pod."""
    mismatch_label_keys: list[str] | None = None
    """Labels whose values they must not share with it."""


class PreferredPods(Model):
    """A term that may be broken."""

    weight: _Weight
    """How much it counts."""
    pod_affinity_term: PodTerm
    """The term."""


class PodAffinity(Model):
    """Rules about other pods."""

    required_during_scheduling_ignored_during_execution: list[PodTerm] | None = None
    """Terms that must all hold for a pod to start."""
    preferred_during_scheduling_ignored_during_execution: list[PreferredPods] | None = None
    """Terms that had better hold."""


class Affinity(Model):
    """As in a pod spec."""

    node_affinity: NodeAffinity | None = None
    """Nodes to run on."""
    pod_affinity: PodAffinity | None = None
    """Pods to run near."""
    pod_anti_affinity: PodAffinity | None = None
    """Pods to keep away from."""
