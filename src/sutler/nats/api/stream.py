"""NatsStream."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from pydantic import AwareDatetime, Field

from sutler.kube.duration import Duration
from sutler.kube.markers import Rule, Schema
from sutler.kube.model import Int32, Kind, Model, Reference, Time
from sutler.nats.api import jetstream
from sutler.nats.api.common import SUBJECT_PATTERN, ObjectReference, Subject, SubjectOrEmpty
from sutler.nats.api.jetstream import (
    ByteLimit,
    DeletionPolicy,
    Limit,
    MessageSize,
    ObjectName,
    ObjectSpec,
    ObjectStatus,
    Placement,
    Replicas,
    ReplicaStatus,
    Retention,
    Storage,
    StreamServerStatus,
    Unsigned,
    fixed,
    fixed_reference,
    transition,
)

# A pattern, since in a list within a list a CEL rule would cost more than the API server allows.
_Filter = Annotated[str, Field(max_length=512), Schema({"pattern": f"^$|{SUBJECT_PATTERN}"})]
_Template = Annotated[str, Field(max_length=512)]


class SubjectTransform(Model):
    """Rewrites subjects."""

    source: _Filter | None = None
    """The subjects to rewrite; by default all."""
    destination: _Template
    """What they become, with functions such as {{wildcard(1)}}. In a source, empty only filters."""


class Republish(Model):
    """Publishes each message again once it is stored."""

    source: SubjectOrEmpty | None = None
    """The stored subjects to publish again; by default all."""
    destination: _Template
    """The subject to publish them on."""
    headers_only: bool | None = None
    """Leave out the body, and give its size in a header."""


class ExternalStream(Model):
    """The way to a stream in another account or JetStream domain."""

    api_prefix: SubjectOrEmpty
    """Where that JetStream's API is reached from here, such as $JS.hub.API."""
    deliver_prefix: SubjectOrEmpty | None = None
    """The prefix of the subjects that its messages arrive on."""


class SourceConsumer(Model):
    """An existing durable consumer of the origin."""

    name: ObjectName | None = None
    """The consumer's name."""
    deliver_subject: SubjectOrEmpty | None = None
    """The subject that it delivers to."""


class StreamSource(Model):
    """A stream to copy messages from."""

    name: Annotated[ObjectName, Field(min_length=1)]
    """Its name on the server."""
    opt_start_seq: Unsigned | None = None
    """Skip the messages before this sequence number."""
    opt_start_time: AwareDatetime | None = None
    """Skip the messages stored before this time."""
    filter_subject: SubjectOrEmpty | None = None
    """Copy only these subjects. Not together with subjectTransforms."""
    subject_transforms: Annotated[list[SubjectTransform], Field(max_length=256)] | None = None
    """Copy only the subjects that these match, and rewrite them."""
    external: ExternalStream | None = None
    """Set this if the stream is in another account or domain."""
    consumer: SourceConsumer | None = None
    """Read through this consumer, not through one that the server makes. Needs nats-server 2.14."""


Sources = Annotated[list[StreamSource], Field(max_length=1024)]


class ConsumerLimits(Model):
    """Defaults and ceilings for a stream's consumers."""

    inactive_threshold: Duration | None = None
    """How long a consumer may go unused before the server removes it."""
    max_ack_pending: Limit | None = None
    """How many unacknowledged messages a consumer may have out."""


class StoredSpec(ObjectSpec):
    """What every kind that is a stream on the server has."""

    admission: ClassVar[tuple[Rule, ...]] = (fixed_reference("connectionRef"), fixed("storage"))

    connection_ref: ObjectReference
    """The NatsConnection to act through, which decides the account. It cannot be changed."""
    deletion_policy: DeletionPolicy = "Retain"
    """Whether the data stays on the server when this resource is deleted."""
    max_bytes: ByteLimit | None = None
    """The most data to hold; -1 for no limit."""
    storage: Storage | None = None
    """Where the data is kept; File if omitted. It cannot be changed."""
    replicas: Replicas | None = None
    """How many servers hold a copy; 1 if omitted."""
    placement: Placement | None = None
    """Which servers those are."""


class NatsStreamSpec(StoredSpec):
    admission = (
        *(fixed(field) for field in ("mirror", "allowMsgCounter", "persistMode")),
        transition(
            "retention",
            "({new} == 'WorkQueue') == ({old} == 'WorkQueue')",
            "cannot be changed to or from WorkQueue; create a new stream instead",
        ),
        *(
            transition(field, "{new} || !{old}", "cannot be turned off again; create a new stream instead")
            for field in ("sealed", "denyDelete", "denyPurge", "allowMsgTTL", "allowMsgSchedules")
        ),
    )

    name: ObjectName | None = None
    """The stream's name on the server; by default the resource's name. It cannot be changed."""
    subjects: Annotated[list[Subject], Field(max_length=1024)] | None = None
    """The subjects to store. No two streams of an account may overlap."""
    retention: Retention | None = None
    """When a message goes: at a limit, once all consumers have acknowledged it, or once one has. It cannot
    be changed to or from WorkQueue."""
    max_consumers: Limit | None = None
    """The most consumers to allow; -1 for no limit."""
    max_msgs: Limit | None = None
    """The most messages to hold; -1 for no limit."""
    discard: Literal["Old", "New"] | None = None
    """At a limit, whether to drop the oldest message or to refuse the new one."""
    discard_new_per_subject: bool | None = None
    """With discard New, also refuse messages at maxMsgsPerSubject."""
    max_age: Duration | None = None
    """How long to keep a message; 0s for ever."""
    max_msgs_per_subject: Limit | None = None
    """The most messages to hold on each subject; -1 for no limit."""
    max_msg_size: MessageSize | None = None
    """The largest message to accept; -1 for no limit."""
    no_ack: bool | None = None
    """Send publishers no acknowledgement."""
    duplicates: Duration | None = None
    """How long a Nats-Msg-Id is remembered, to drop repeats. At most maxAge."""
    mirror: StreamSource | None = None
    """Makes this an exact copy of another stream. It cannot be changed, and omitting it later keeps it."""
    sources: Sources | None = None
    """Other streams whose messages are merged into this one."""
    sealed: bool | None = None
    """Freezes the contents for good: nothing is added, removed or expired."""
    deny_delete: bool | None = None
    """Forbids deleting single messages, for good."""
    deny_purge: bool | None = None
    """Forbids purging, for good."""
    allow_rollup: bool | None = None
    """Lets a message with a Nats-Rollup header replace earlier ones."""
    compression: Literal["None", "S2"] | None = None
    """How files are compressed."""
    first_seq: Unsigned | None = None
    """The sequence number of the first message of a new stream."""
    subject_transform: SubjectTransform | None = None
    """Rewrites subjects before messages are stored."""
    republish: Republish | None = None
    """Publishes stored messages again."""
    allow_direct: bool | None = None
    """Lets every replica answer direct reads."""
    mirror_direct: bool | None = None
    """Lets this mirror answer its origin's direct reads. Within one account it follows the origin."""
    consumer_limits: ConsumerLimits | None = None
    """Defaults and ceilings for its consumers."""
    allow_msg_ttl: Annotated[bool | None, Field(alias="allowMsgTTL")] = None
    """Lets a message set its own lifetime, for good. Needs nats-server 2.11."""
    subject_delete_marker_ttl: Annotated[Duration | None, Field(alias="subjectDeleteMarkerTTL")] = None
    """Leave a marker for this long when a subject's last message expires. Needs nats-server 2.11."""
    allow_msg_counter: bool | None = None
    """Makes each subject a counter. It cannot be changed. Needs nats-server 2.12."""
    allow_atomic_publish: bool | None = None
    """Accept batches that are stored whole or not at all. Needs nats-server 2.12."""
    allow_msg_schedules: bool | None = None
    """Accept messages to be published later, for good. Needs nats-server 2.12."""
    persist_mode: Literal["Default", "Async"] | None = None
    """Async acknowledges before writing. It cannot be changed. Needs nats-server 2.12."""
    allow_batch_publish: bool | None = None
    """Accept fast, flow-controlled batches. Needs nats-server 2.14."""


class TransferConsumers(Model):
    """How far the consumers have followed."""

    moved: Int32 | None = None
    """Those that have arrived."""
    total: Int32 | None = None
    """All of the stream's consumers."""


class StreamTransfer(Model):
    """A move from one NATS cluster to another."""

    from_: Annotated[str | None, Field(alias="from")] = None
    """The cluster being left."""
    to: str | None = None
    """The cluster being moved to."""
    started: Time | None = None
    """When the server began the move."""
    replicas: list[ReplicaStatus] | None = None
    """The copies at the destination."""
    consumers: TransferConsumers | None = None
    """How far the consumers have followed."""


class StoredStatus(ObjectStatus):
    server: StreamServerStatus | None = None
    """The stream as the server last described it."""


class NatsStreamStatus(StoredStatus):
    transfer: StreamTransfer | None = None
    """Present while the stream moves to another NATS cluster."""


class NatsStream(Kind):
    """A JetStream stream. A field that the spec omits keeps whatever value it has on the server."""

    resource = jetstream.resource("NatsStream", "natsstreams")
    short_names = ("nstream",)
    columns = jetstream.columns("Stream")
    admission = jetstream.NAME_RULES

    spec: NatsStreamSpec
    """The stream as it should be."""
    status: NatsStreamStatus = Field(default_factory=NatsStreamStatus)
    """The stream as it is."""

    @property
    def stream_name(self) -> str:
        return self.spec.name or self.name

    def references(self) -> Iterable[Reference]:
        return [self.spec.connection_ref.to("NatsConnection")]
