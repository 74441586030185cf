"""NatsBalancer and NatsSystemBalancer."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, PlainSerializer

from sutler.kube.core import LabelSelector
from sutler.kube.duration import Duration, PositiveDuration
from sutler.kube.markers import list_map
from sutler.kube.model import AGE, READY, REASON, Column, Int32, Int64, Kind, Label, Model, Reference, Status
from sutler.nats.api import jetstream
from sutler.nats.api.common import ObjectReference

DEFAULT_POOL = "(default)"
DEFAULT_INTERVAL = Duration("1m")
MAX_POOLS = 100

MoveKind = Literal["Leader", "Placement"]


def _format_instant(moment: datetime) -> str:
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="microseconds") + "Z"


# Whole seconds would let a move follow the last one up to a second early.
Instant = Annotated[AwareDatetime, PlainSerializer(_format_instant, when_used="json")]


class Moves(Model):
    """What a balancer may move."""

    leader: bool = True
    """Hand the leadership of a stream or consumer to another of its replicas. No data is copied."""
    placement: bool = False
    """Move a copy of a stream, with its consumers, to another server of the same cluster."""


class Move(Model):
    """One request of a balancer to NATS."""

    kind: MoveKind | None = None
    """Whether a leader or a copy moves."""
    account: str | None = None
    """The public key of the stream's account."""
    stream: str | None = None
    """The stream's name in NATS."""
    consumer: str | None = None
    """Set when it is this consumer's leader that moves."""
    from_: str | None = Field(default=None, alias="from")
    """The server that is relieved."""
    to: str | None = None
    """The next leader. Absent from a placement move, where NATS picks the server."""
    time: Instant | None = None
    """When it was asked for."""


class RefusedMove(Move):
    """A move that did not come about."""

    message: str = ""
    """What went wrong."""


class ServerStream(Model):
    """A stream as NATS knows it."""

    account: str
    """The public key of its account."""
    name: str
    """Its name in NATS."""


class PlacementHistory(Model):
    """What keeps a pool's copies from moving back and forth when NATS picks poor destinations."""

    pool: str
    """The pool's name."""
    servers: list[str] = Field(default_factory=list)
    """The cluster's servers at the time. The history starts anew when they change."""
    recent: list[ServerStream] = Field(default_factory=list)
    """The last streams moved."""
    missed: list[ServerStream] = Field(default_factory=list)
    """Streams whose move has not been seen to help. They stay where they are."""
    unevenness: Int64 | None = None
    """The sum of the squared copy counts before the last of those moves, until it is judged."""


class BalancerSpec(Model):
    moves: Moves = Moves()
    """The kinds of move to make."""
    interval: PositiveDuration | None = None
    """The shortest pause between two moves, and the time between two looks at rest. 1m if omitted."""

    @property
    def pause(self) -> Duration:
        return self.interval or DEFAULT_INTERVAL


class BalancerStatus(Status):
    cluster: str | None = None
    """The NATS cluster that the connection reached."""
    last_move: Move | None = None
    """The latest move. The next waits for `interval` to pass since its time."""
    pending: list[Move] | None = None
    """Moves that were asked for and have not been seen to end."""
    refused: list[RefusedMove] | None = None
    """Moves that failed in the last ten minutes. Others are made in their place."""
    placement_history: list[PlacementHistory] | None = None
    """The balancer's memory of its placement moves."""


class Pool(Model):
    """Streams that are spread evenly among themselves."""

    name: Label
    """How status refers to the pool."""
    selector: LabelSelector
    """Picks among the streams, buckets and object stores of this namespace that use the same connection."""


class NatsBalancerSpec(BalancerSpec):
    """What to balance in one account."""

    connection_ref: ObjectReference
    """The NatsConnection of a user of the account. The cluster that it reaches is the one balanced."""
    pools: Annotated[list[Pool], Field(max_length=MAX_POOLS), list_map("name")] = Field(default_factory=list)
    """A stream belongs to the first pool that selects it. All others form the pool `(default)`."""


class PoolStatus(Model):
    """How even one pool is."""

    name: str
    """The pool's name, or `(default)`."""
    streams: Int32 | None = None
    """How many of the cluster's streams are in it."""
    leader_skew: Int32 | None = None
    """The most of them that a server leads, less the fewest."""


class NatsBalancerStatus(BalancerStatus):
    """The account's balance at the last settled look."""

    account: str | None = None
    """The public key of the account."""
    pools: list[PoolStatus] | None = None
    """Each pool, in the order of the spec."""


class NatsBalancer(Kind):
    """Spreads one account's JetStream leaders and copies over a cluster's servers, pool by pool."""

    resource = jetstream.resource("NatsBalancer", "natsbalancers")
    short_names = ("nbal",)
    columns = (READY, Column.condition("Holding"), REASON, AGE)

    spec: NatsBalancerSpec
    """What to balance."""
    status: NatsBalancerStatus = Field(default_factory=NatsBalancerStatus)
    """How even it is."""

    def references(self) -> Iterable[Reference]:
        return [self.spec.connection_ref.to("NatsConnection")]


class NatsSystemBalancerSpec(BalancerSpec):
    """What to balance in one cluster."""

    connection_ref: ObjectReference
    """The NatsConnection of a system account user. The cluster that it reaches is the one balanced."""


class Capabilities(Model):
    """What NATS lets this balancer do."""

    placement: bool | None = None
    """Whether it can move copies."""
    leader: Literal["Full", "Partial", "None"] | None = None
    """Whether all, some or none of the accounts with streams export `jetstream-stepdown`."""
    leader_reason: str | None = None
    """The accounts that lack the export."""


class ServerLoad(Model):
    """What one server carries."""

    name: str
    """The server's name."""
    leaders: Int32 | None = None
    """How many streams and consumers it leads."""
    replicas: Int32 | None = None
    """How many streams have a copy on it."""


class Skew(Model):
    """The busiest server's count, less the idlest's."""

    leaders: Int32 | None = None
    """For stream and consumer leaders together."""
    replicas: Int32 | None = None
    """For copies of streams."""


class NatsSystemBalancerStatus(BalancerStatus):
    """The cluster's balance at the last settled look."""

    server_ids: list[str] | None = Field(default=None, alias="serverIDs")
    """The IDs of the cluster's servers, which tell it from another of the same name."""
    capabilities: Capabilities | None = None
    """The moves that are open to it."""
    servers: list[ServerLoad] | None = None
    """Each server's load."""
    skew: Skew | None = None
    """How far apart those loads are."""
    overrides: list[Move] | None = None
    """Moves that did not suit an account's pool. Its NatsBalancer leaves these as they are."""


class NatsSystemBalancer(Kind):
    """Spreads the JetStream leaders and copies of all accounts over a cluster's servers."""

    resource = jetstream.resource("NatsSystemBalancer", "natssystembalancers")
    short_names = ("nsysbal",)
    columns = (
        READY,
        Column.condition("Holding"),
        Column("Skew", ".status.skew.leaders", "integer"),
        REASON,
        AGE,
    )

    spec: NatsSystemBalancerSpec
    """What to balance."""
    status: NatsSystemBalancerStatus = Field(default_factory=NatsSystemBalancerStatus)
    """How even it is."""

    def references(self) -> Iterable[Reference]:
        return [self.spec.connection_ref.to("NatsConnection")]
