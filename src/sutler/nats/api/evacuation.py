"""NatsClusterEvacuation."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from sutler.kube.markers import IMMUTABLE
from sutler.kube.model import AGE, READY, REASON, Column, Int32, Kind, Model, Reference, Status, Time
from sutler.nats.api import jetstream
from sutler.nats.api.balancer import ServerStream
from sutler.nats.api.common import ObjectReference

Word = Annotated[str, Field(min_length=1, max_length=256)]


class EvacuationSource(Model):
    """The cluster to empty."""

    cluster: Word
    """Its name in NATS."""


class EvacuationTarget(Model):
    """The servers to move to."""

    server_tags: Annotated[list[Word], Field(min_length=1, max_length=32)]
    """A server must carry all of these to receive streams. No server of the source may."""


class NatsClusterEvacuationSpec(Model):
    """What to move where. None of it can be changed."""

    connection_ref: Annotated[ObjectReference, IMMUTABLE]
    """The NatsConnection of a system account user, to any cluster of the supercluster."""
    from_: Annotated[EvacuationSource, IMMUTABLE] = Field(alias="from")
    """The cluster to empty."""
    to: Annotated[EvacuationTarget, IMMUTABLE]
    """The servers to move to."""


class RequestedMove(Model):
    """A stream that NATS was asked to move."""

    account: str
    """The public key of its account."""
    stream: str
    """Its name in NATS."""
    time: Time
    """When it was last asked for."""


class RefusedRequest(RequestedMove):
    """A move that NATS turned down."""

    message: str = ""
    """The server's answer."""


class PinnedObject(Model):
    """A resource whose `placement.cluster` names the source."""

    kind: str
    """NatsStream, NatsKeyValue or NatsObjectStore."""
    namespace: str
    """The resource's namespace."""
    name: str
    """The resource's name."""


class NatsClusterEvacuationStatus(Status):
    """How far the evacuation has come."""

    moved: Int32 | None = None
    """How many streams it has seen leave the source."""
    in_flight: Int32 | None = None
    """How many are on their way."""
    remaining: Int32 | None = None
    """How many it still has to move, those on their way included. Those that a resource places are not."""
    requested: list[RequestedMove] | None = None
    """The moves under way. Deleting the evacuation cancels them."""
    refused: list[RefusedRequest] | None = None
    """Moves that NATS turned down. Each is tried again a minute later."""
    pinned: list[PinnedObject] | None = None
    """Resources that keep a stream in the source until their `placement.cluster` is edited."""
    stale_placement: list[ServerStream] | None = None
    """Streams without a resource that have left, and whose own config still names the source."""
    server_ids: list[str] | None = Field(default=None, alias="serverIDs")
    """The IDs of the source's servers, which tell it from another cluster of the same name."""


class NatsClusterEvacuation(Kind):
    """Moves every account's streams, buckets and object stores out of a cluster, while they stay in use."""

    resource = jetstream.resource("NatsClusterEvacuation", "natsclusterevacuations")
    short_names = ("nevac",)
    columns = (
        Column("From", ".spec.from.cluster"),
        READY,
        Column("Moved", ".status.moved", "integer"),
        Column("Remaining", ".status.remaining", "integer"),
        REASON,
        AGE,
    )

    spec: NatsClusterEvacuationSpec
    """What to move where."""
    status: NatsClusterEvacuationStatus = Field(default_factory=NatsClusterEvacuationStatus)
    """How far it has come."""

    def references(self) -> Iterable[Reference]:
        return [self.spec.connection_ref.to("NatsConnection")]
