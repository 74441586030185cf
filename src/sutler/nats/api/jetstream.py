"""What the kinds that stand for an object in JetStream have in common."""

from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from sutler.kube.markers import Rule
from sutler.kube.model import AGE, READY, REASON, Column, Int32, Int64, Model, Status, Time
from sutler.kube.quantity import Bytes, Quantity
from sutler.kube.resource import Resource
from sutler.nats.api.common import VERSION, ObjectReference

GROUP = "jetstream.nats.mikluko.io"

DeletionPolicy = Literal["Retain", "Delete"]
Origin = Literal["Created", "Adopted"]
Retention = Literal["Limits", "Interest", "WorkQueue"]
Storage = Literal["File", "Memory"]

ObjectName = Annotated[
    str,
    Field(max_length=255),
    Rule(r"!self.matches(r'[.*>/\\[:space:][:cntrl:]]')", "cannot hold a space or any of . * > / \\"),
]
Description = Annotated[str, Field(max_length=4096)]
Replicas = Annotated[Int32, Field(ge=1, le=5)]
Unsigned = Annotated[Int64, Field(ge=0)]
_NEGATIVE = "cannot be below -1; write -1 for no limit"
Limit = Annotated[Int64, Rule("self >= -1", _NEGATIVE)]
ByteLimit = Annotated[
    Bytes,
    Rule(
        "type(self) == int ? self >= -1 : !isQuantity(self) || !quantity(self).isLessThan(quantity('-1'))",
        _NEGATIVE,
    ),
]
MessageSize = Annotated[
    ByteLimit,
    Rule(
        "type(self) == int ? self < 2147483648"
        " : !isQuantity(self) || quantity(self).isLessThan(quantity('2Gi'))",
        "must be less than 2Gi",
    ),
]


def resource(kind: str, plural: str) -> Resource:
    return Resource(GROUP, VERSION, kind, plural)


def columns(heading: str) -> tuple[Column, ...]:
    return (Column(heading, ".spec.name"), READY, Column.condition("Synced"), REASON, AGE)


def _effective_name(of: str) -> str:
    return f"(has({of}.spec.name) && {of}.spec.name != '' ? {of}.spec.name : {of}.metadata.name)"


NAME_RULES = (
    Rule(
        f"{_effective_name('self')} == {_effective_name('oldSelf')}",
        "the name on the server cannot be changed; create a new resource instead",
        ".spec.name",
    ),
    Rule(
        "has(self.spec.name) && self.spec.name != '' || !self.metadata.name.contains('.')",
        "must be set, because metadata.name holds a dot and a name on the server cannot",
        ".spec.name",
    ),
)


def transition(field: str, allowed: str, message: str) -> Rule:
    """A rule that binds only when both specs set the field, so that late initialisation can fill it in."""
    check = allowed.format(old=f"oldSelf.{field}", new=f"self.{field}")
    return Rule(f"!has(self.{field}) || !has(oldSelf.{field}) || {check}", message, f".{field}")


def fixed(field: str) -> Rule:
    return transition(field, "{new} == {old}", "cannot be changed; create a new resource instead")


def fixed_reference(field: str) -> Rule:
    return Rule(
        f"has(self.{field}) ? has(oldSelf.{field}) && self.{field} == oldSelf.{field}"
        f" : !has(oldSelf.{field})",
        "cannot be added, removed or changed; create a new resource instead",
        f".{field}",
    )


class ObjectSpec(Model):
    adoption_policy: Literal["Never", "Adopt", "AdoptOrCreate"] = "Never"
    """What to do about an object of this name that no resource owns. Never leaves it alone, unless a
    resource of this name left it behind. Adopt takes it as it is, copies its settings into this spec, and
    creates nothing. AdoptOrCreate applies this spec to it or creates it, and fills the omitted fields in
    from the server."""
    terminal_policy: Literal["Hold", "Retry"] = "Hold"
    """After a refusal that waiting is unlikely to cure: Hold waits for an edit, and Retry also tries again
    once in every resync period."""
    description: Description | None = None
    """Free text, shown by NATS tools."""
    metadata: dict[str, str] | None = None
    """Replaces the object's own metadata on the server. Sutler adds its ownership marker."""


class Placement(Model):
    """Which servers hold the data."""

    cluster: Annotated[str, Field(max_length=255)] | None = None
    """The NATS cluster to keep it in. Changing this moves the data."""
    tags: list[str] | None = None
    """Only servers with all of these tags are used."""
    preferred: Annotated[str, Field(max_length=255)] | None = None
    """The server that should lead, whenever it holds a current replica."""


class Ownership(Model):
    """The marker in the object's metadata on the server, and where the object is."""

    origin: Origin | None = None
    """Whether the resource made the object or took it over."""
    uid: str | None = None
    """The owner's UID. After a restore, this is the UID that it first had."""
    cluster: str | None = None
    """The ID of this Kubernetes cluster, once the marker has held it."""
    connection: ObjectReference | None = None
    """The NatsConnection through which the object was reached."""
    account: str | None = None
    """The public key of the account that holds the object, if the connection logs in with creds."""
    stream: str | None = None
    """The stream on the server that the object is, or belongs to."""


class ReplicaStatus(Model):
    """One member of a Raft group."""

    name: str
    """The server that holds it."""
    current: bool | None = None
    """Whether it has caught up with the leader."""
    lag: Int64 | None = None
    """How many operations it has yet to apply."""


class ServerStatus(Model):
    """The object as the server last described it."""

    created: AwareDatetime | None = None
    """When the server made it."""
    leader: str | None = None
    """The server that leads it."""
    replicas: list[ReplicaStatus] | None = None
    """The other servers that hold it."""


class StreamServerStatus(ServerStatus):
    """The stream as the server last described it. Traffic alone refreshes this once per resync period."""

    messages: Int64 | None = None
    """How many messages it holds."""
    bytes: Quantity | None = None
    """Their size."""
    last_sequence: Int64 | None = None
    """The sequence number of the last message that it stored."""


class ObjectStatus(Status):
    last_synced_time: Time | None = None
    """When the object was found to match the spec. It is refreshed once per resync period."""
    next_check_time: Time | None = None
    """When a Terminal resource with terminalPolicy Retry is tried again."""
    orphan_time: Time | None = None
    """When a resource that is being deleted gives up on deleting its object, and leaves it on the server."""
    ownership: Ownership | None = None
    """Present while this resource owns the object."""
    server: ServerStatus | None = None
    """The object as the server last described it."""
