"""NatsConsumer."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from sutler.kube.duration import Duration, comparable_in_cel
from sutler.kube.markers import Rule
from sutler.kube.model import Int32, Kind, Reference
from sutler.nats.api import jetstream
from sutler.nats.api.common import ObjectReference, Subject, SubjectOrEmpty
from sutler.nats.api.jetstream import (
    DeletionPolicy,
    Limit,
    ObjectName,
    ObjectSpec,
    ObjectStatus,
    Retention,
    Unsigned,
    fixed_reference,
    transition,
)


def _fixed_unless_recreated(field: str, same: str = "{new} == {old}") -> Rule:
    return transition(
        field,
        f"{same} || has(self.recreateOnImmutableChange) && self.recreateOnImmutableChange",
        "cannot be changed, unless recreateOnImmutableChange is set, which loses the consumer's position",
    )


class NatsConsumerSpec(ObjectSpec):
    admission = (
        Rule("has(self.stream) != has(self.streamRef)", "set exactly one of stream and streamRef"),
        Rule("has(self.connectionRef) || has(self.streamRef)", "is required with stream", ".connectionRef"),
        *(fixed_reference(field) for field in ("connectionRef", "stream", "streamRef")),
        *(
            _fixed_unless_recreated(field)
            for field in (
                "deliverPolicy",
                "ackPolicy",
                "replayPolicy",
                "optStartSeq",
                "optStartTime",
                "flowControl",
                "maxWaiting",
            )
        ),
        _fixed_unless_recreated("heartbeat", f"{comparable_in_cel('{new}')} == {comparable_in_cel('{old}')}"),
    )

    connection_ref: ObjectReference | None = None
    """The NatsConnection to act through; by default that of streamRef. It cannot be changed."""
    stream: Annotated[ObjectName, Field(min_length=1)] | None = None
    """The stream's name on the server, for a stream that has no resource. It cannot be changed."""
    stream_ref: ObjectReference | None = None
    """The NatsStream to read, once it is Ready. It cannot be changed."""
    deletion_policy: DeletionPolicy = "Delete"
    """Whether the consumer, and its position, stays on the server when this resource is deleted."""
    drop_unread_messages: bool | None = None
    """Let deleting, replacing or narrowing the consumer drop its unread messages from a stream with Interest
    retention. Without this, such a consumer stays on the server, and such an edit waits."""
    recreate_on_immutable_change: bool | None = None
    """Apply a change that the server cannot make by replacing the consumer, which loses its position."""
    name: ObjectName | None = None
    """The durable name; by default the resource's name. It cannot be changed."""
    deliver_policy: (
        Literal["All", "Last", "New", "ByStartSequence", "ByStartTime", "LastPerSubject"] | None
    ) = None
    """Where in the stream to begin; All if omitted. Immutable."""
    opt_start_seq: Unsigned | None = None
    """The sequence number to begin at, with ByStartSequence. Immutable."""
    opt_start_time: AwareDatetime | None = None
    """The time to begin at, with ByStartTime. Immutable."""
    ack_policy: Literal["None", "All", "Explicit"] | None = None
    """Which messages need an acknowledgement; Explicit if omitted. Immutable."""
    ack_wait: Duration | None = None
    """How long to wait for an acknowledgement before delivering again. backOff takes its place."""
    max_deliver: Limit | None = None
    """The most deliveries of one message; -1 for no limit."""
    back_off: Annotated[list[Duration], Field(max_length=256)] | None = None
    """The wait before each further delivery. The last entry repeats."""
    filter_subject: SubjectOrEmpty | None = None
    """Deliver only this subject. Not together with filterSubjects."""
    filter_subjects: Annotated[list[Subject], Field(max_length=1024)] | None = None
    """Deliver only these subjects."""
    replay_policy: Literal["Instant", "Original"] | None = None
    """Whether to deliver at full speed, or at the pace that the messages arrived. Immutable."""
    rate_limit: Unsigned | None = None
    """The most bits per second to push."""
    sample_frequency: Annotated[str, Field(pattern="^([0-9]+%?)?$")] | None = None
    """The share of acknowledgements to publish as metrics, such as 10%."""
    max_waiting: Limit | None = None
    """The most pull requests to keep open. Immutable."""
    max_ack_pending: Limit | None = None
    """The most unacknowledged messages to have out; -1 for no limit."""
    flow_control: bool | None = None
    """Push only as fast as the client confirms. Needs heartbeat. Immutable."""
    headers_only: bool | None = None
    """Deliver headers without bodies."""
    max_request_batch: Limit | None = None
    """The most messages that one pull may ask for."""
    max_request_expires: Duration | None = None
    """The longest that one pull may wait."""
    max_request_max_bytes: Limit | None = None
    """The most bytes that one pull may ask for."""
    deliver_subject: SubjectOrEmpty | None = None
    """Push messages to this subject. Without it, clients pull. Switching between the two is immutable."""
    deliver_group: str | None = None
    """The queue group that shares the pushed messages."""
    heartbeat: Duration | None = None
    """How often an idle push consumer signals that it is alive. Immutable."""
    inactive_threshold: Duration | None = None
    """The server removes the consumer once it has been unused for this long. Sutler then makes it again."""
    replicas: Annotated[Int32, Field(ge=0, le=5)] | None = None
    """How many servers hold its state; 0 for as many as the stream has."""
    memory_storage: bool | None = None
    """Keep its state in memory, whatever the stream does. Immutable."""
    pause_until: AwareDatetime | None = None
    """Deliver nothing before this time. To resume early, set a past time. Needs nats-server 2.11."""
    priority_groups: list[str] | None = None
    """The groups that pull requests must name. Needs nats-server 2.11."""
    priority_policy: Literal["None", "Overflow", "PinnedClient", "Prioritized"] | None = None
    """How to choose among a group's waiting clients. Needs nats-server 2.11, and Prioritized 2.12."""
    pinned_ttl: Annotated[Duration | None, Field(alias="pinnedTTL")] = None
    """How long the pinned client may stay away before another is chosen. Needs nats-server 2.11."""


class NatsConsumerStatus(ObjectStatus):
    stream_retention: Retention | None = None
    """The retention of its stream. It is refreshed once per resync period."""


class NatsConsumer(Kind):
    """A durable JetStream consumer. A field that the spec omits keeps whatever value it has on the server."""

    resource = jetstream.resource("NatsConsumer", "natsconsumers")
    short_names = ("ncons",)
    columns = jetstream.columns("Consumer")
    admission = jetstream.NAME_RULES

    spec: NatsConsumerSpec
    """The consumer as it should be."""
    status: NatsConsumerStatus = Field(default_factory=NatsConsumerStatus)
    """The consumer as it is."""

    @property
    def consumer_name(self) -> str:
        return self.spec.name or self.name

    def references(self) -> Iterable[Reference]:
        if self.spec.connection_ref:
            yield self.spec.connection_ref.to("NatsConnection")
        if self.spec.stream_ref:
            yield self.spec.stream_ref.to("NatsStream")
