"""Kubernetes' own types, as custom resources embed them."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from sutler.kube.model import DNS_LABEL, Int32, Int64, IntOrString, Model
from sutler.kube.quantity import Quantity

ServiceType = Literal["ClusterIP", "NodePort", "LoadBalancer"]

_LABEL_VALUE = "[A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?"
_LABEL_KEY = f"({DNS_LABEL}([.]{DNS_LABEL})*/)?{_LABEL_VALUE}"


class EmbeddedMetadata(Model):
    """Metadata that is passed on to a rendered object."""

    labels: dict[str, str] | None = None
    """Labels to add."""
    annotations: dict[str, str] | None = None
    """Annotations to add."""


class ResourceClaim(Model):
    """One of the pod's resource claims."""

    name: str
    """The claim's name in the pod."""
    request: str | None = None
    """One request of the claim, or all if omitted."""


class VolumeResources(Model):
    """Amounts by resource name."""

    requests: dict[str, Quantity] | None = None
    """What must be available."""
    limits: dict[str, Quantity] | None = None
    """What may be used at most."""

    def request(self, resource: str) -> Quantity | None:
        return (self.requests or {}).get(resource)

    def limit(self, resource: str) -> Quantity | None:
        return (self.limits or {}).get(resource)


class ResourceRequirements(VolumeResources):
    """The compute resources of a container."""

    claims: list[ResourceClaim] | None = None
    """Dynamically allocated resources that the container uses."""


class LabelSelectorRequirement(Model):
    """A test on one label."""

    key: str
    """The label."""
    operator: Literal["In", "NotIn", "Exists", "DoesNotExist"]
    """How the label is tested."""
    values: list[str] | None = None
    """The values for In and NotIn."""

    def matches(self, labels: Mapping[str, str]) -> bool:
        if self.operator in ("In", "NotIn"):
            return (labels.get(self.key) in (self.values or ())) == (self.operator == "In")
        return (self.key in labels) == (self.operator == "Exists")


class LabelSelector(Model):
    """Selects the objects that pass every test. An empty selector selects all."""

    match_labels: dict[str, str] | None = None
    """Labels that must have exactly these values."""
    match_expressions: list[LabelSelectorRequirement] | None = None
    """Further tests."""

    def matches(self, labels: Mapping[str, str]) -> bool:
        return (self.match_labels or {}).items() <= labels.items() and all(
            requirement.matches(labels) for requirement in self.match_expressions or ()
        )

    def fault(self) -> str | None:
        """Why Kubernetes would refuse this selector. A CRD's schema lets such ones in."""
        tests = [(key, "In", [value]) for key, value in (self.match_labels or {}).items()]
        tests += [(test.key, test.operator, test.values or []) for test in self.match_expressions or ()]
        for key, operator, values in tests:
            if not re.fullmatch(_LABEL_KEY, key):
                return f"{key[:64]!r} is not a label key"
            if bool(values) != (operator in ("In", "NotIn")):
                return f"{operator} on {key} {'takes no' if values else 'needs'} values"
            if bad := [value for value in values if value and not re.fullmatch(_LABEL_VALUE, value)]:
                return f"{bad[0][:64]!r} is not a label value"
        return None


class IPBlock(Model):
    """A range of addresses."""

    cidr: str
    """The range, such as 10.0.0.0/8."""
    except_: list[str] | None = Field(None, alias="except")
    """Parts of the range to leave out."""


class NetworkPolicyPeer(Model):
    """The other end of a connection: pods, or a range of addresses."""

    pod_selector: LabelSelector | None = None
    """Pods, in the policy's namespace unless `namespaceSelector` is set."""
    namespace_selector: LabelSelector | None = None
    """The namespaces of the pods."""
    ip_block: IPBlock | None = None
    """Addresses, in place of the selectors."""


class NetworkPolicyPort(Model):
    """A port or a range of ports."""

    protocol: Literal["TCP", "UDP", "SCTP"] | None = None
    """TCP if omitted."""
    port: IntOrString | None = None
    """A number or a name; every port if omitted."""
    end_port: Int32 | None = None
    """The last port of a range that starts at `port`."""


class NetworkPolicyEgressRule(Model):
    """Outgoing traffic to allow."""

    to: list[NetworkPolicyPeer] | None = None
    """Destinations; all if omitted."""
    ports: list[NetworkPolicyPort] | None = None
    """Ports; all if omitted."""


class Toleration(Model):
    """Lets pods run on nodes with a matching taint."""

    key: str | None = None
    """The taint's key; any if omitted."""
    operator: str | None = None
    """Equal, which is the default, or Exists."""
    value: str | None = None
    """The taint's value, for Equal."""
    effect: str | None = None
    """NoSchedule, PreferNoSchedule or NoExecute; any if omitted."""
    toleration_seconds: Int64 | None = None
    """How long a pod stays once a NoExecute taint appears; for ever if omitted."""


class TopologySpreadConstraint(Model):
    """Spreads pods over the values of a node label."""

    max_skew: Annotated[Int32, Field(ge=1)]
    """How many more pods one domain may hold than another."""
    topology_key: str
    """The node label whose values are the domains."""
    when_unsatisfiable: Literal["DoNotSchedule", "ScheduleAnyway"]
    """What happens to a pod that would exceed the skew."""
    label_selector: LabelSelector | None = None
    """The pods that are counted."""
    match_label_keys: list[str] | None = None
    """Labels whose values a pod must share with the new one to be counted."""
    min_domains: Int32 | None = None
    """With fewer domains than this, the emptiest counts as holding no pod."""
    node_affinity_policy: Literal["Honor", "Ignore"] | None = None
    """Whether only nodes that match the pod's affinity count."""
    node_taints_policy: Literal["Honor", "Ignore"] | None = None
    """Whether only nodes whose taints the pod tolerates count."""


class TypedLocalObjectReference(Model):
    """An object of any kind in the same namespace."""

    api_group: str | None = None
    """Its API group; the core group if omitted."""
    kind: str
    """Its kind."""
    name: str
    """Its name."""


class TypedObjectReference(TypedLocalObjectReference):
    """An object of any kind."""

    namespace: str | None = None
    """Its namespace; the same one if omitted."""


class PersistentVolumeClaimSpec(Model):
    """What is asked of a volume."""

    access_modes: list[str] | None = None
    """How it can be mounted, such as ReadWriteOnce."""
    resources: VolumeResources | None = None
    """Its size, as `requests.storage`."""
    storage_class_name: str | None = None
    """The StorageClass; the default one if omitted."""
    selector: LabelSelector | None = None
    """The existing volumes that may be bound."""
    volume_name: str | None = None
    """One existing volume to bind."""
    volume_mode: str | None = None
    """Filesystem, which is the default, or Block."""
    volume_attributes_class_name: str | None = None
    """The VolumeAttributesClass."""
    data_source: TypedLocalObjectReference | None = None
    """A snapshot or claim to fill it from."""
    data_source_ref: TypedObjectReference | None = None
    """Any object that a populator can fill it from."""
