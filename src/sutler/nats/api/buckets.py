"""NatsKeyValue and NatsObjectStore. On the server, each is a stream of a certain shape."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from sutler.kube.duration import Duration
from sutler.kube.markers import Rule
from sutler.kube.model import Int32, Kind, Reference
from sutler.nats.api import jetstream
from sutler.nats.api.jetstream import MessageSize
from sutler.nats.api.stream import Republish, Sources, StoredSpec, StoredStatus, StreamSource

KEY_VALUE_PREFIX = "KV_"
OBJECT_STORE_PREFIX = "OBJ_"

BucketName = Annotated[
    str,
    Field(max_length=251),
    Rule("self.matches('^[a-zA-Z0-9_-]*$')", "can hold only letters, digits, '_' and '-'"),
]


class BucketSpec(StoredSpec):
    name: BucketName | None = None
    """The bucket's name on the server; by default the resource's name. It cannot be changed."""
    ttl: Duration | None = None
    """How long an entry is kept; 0s for ever."""
    compression: bool | None = None
    """Compress the files with S2."""


class NatsKeyValueSpec(BucketSpec):
    max_value_size: MessageSize | None = None
    """The largest value to accept; -1 for no limit."""
    history: Annotated[Int32, Field(ge=1, le=64)] | None = None
    """How many revisions of each key to keep; 1 if omitted."""
    republish: Republish | None = None
    """Publishes each change on a plain subject."""
    mirror: StreamSource | None = None
    """Makes this a copy of the bucket of this name."""
    sources: Sources | None = None
    """Buckets whose keys are merged into this one. An entry with subjectTransforms names a stream instead."""
    limit_marker_ttl: Annotated[Duration | None, Field(alias="limitMarkerTTL")] = None
    """Allows a lifetime per key, and tells watchers of an expiry for this long. Needs nats-server 2.11."""


class NatsKeyValue(Kind):
    """A JetStream key-value bucket. A field that the spec omits keeps whatever value it has on the server."""

    resource = jetstream.resource("NatsKeyValue", "natskeyvalues")
    short_names = ("nkv",)
    columns = jetstream.columns("Bucket")
    admission = jetstream.NAME_RULES

    spec: NatsKeyValueSpec
    """The bucket as it should be."""
    status: StoredStatus = Field(default_factory=StoredStatus)
    """The bucket as it is."""

    @property
    def bucket(self) -> str:
        return self.spec.name or self.name

    @property
    def stream_name(self) -> str:
        return KEY_VALUE_PREFIX + self.bucket

    def references(self) -> Iterable[Reference]:
        return [self.spec.connection_ref.to("NatsConnection")]


class NatsObjectStore(Kind):
    """A JetStream object store. A field that the spec omits keeps whatever value it has on the server."""

    resource = jetstream.resource("NatsObjectStore", "natsobjectstores")
    short_names = ("nobj",)
    columns = jetstream.columns("Bucket")
    admission = jetstream.NAME_RULES

    spec: BucketSpec
    """The store as it should be."""
    status: StoredStatus = Field(default_factory=StoredStatus)
    """The store as it is."""

    @property
    def bucket(self) -> str:
        return self.spec.name or self.name

    @property
    def stream_name(self) -> str:
        return OBJECT_STORE_PREFIX + self.bucket

    def references(self) -> Iterable[Reference]:
        return [self.spec.connection_ref.to("NatsConnection")]
