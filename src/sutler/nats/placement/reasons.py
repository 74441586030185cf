"""The conditions, reasons and Events of balancers and evacuations."""

from collections.abc import Sequence

from sutler.runtime.reasons import WARNS_IF_TRUE, ConditionType, EventReason, Reason

MAX_LISTED = 5


def short_list(things: Sequence[object]) -> str:
    """Names the first few, for a message."""
    named = ", ".join(map(str, things[:MAX_LISTED]))
    return named if len(things) <= MAX_LISTED else f"{named} and {len(things) - MAX_LISTED} more"


class PlacementReason(Reason):
    PASS_FAILED = "PassFailed"
    """A request to NATS failed, and Sutler retries; if it lasts, check the user's permissions."""
    NOT_SYSTEM_ACCOUNT = "NotSystemAccount"
    """The connection's user is not in the system account; use one with the preset jetstream-controller."""


class MoveEvent(EventReason):
    STARTED = "MoveStarted"
    """NATS accepted a request to move a leader, a replica or a stream."""
    DONE = "MoveDone"
    """A move has finished."""
    REFUSED = "MoveRefused"
    """NATS refused a move, or did not carry it out; Sutler asks again later."""
    CANCELLED = "MoveCancelled"
    """Sutler cancelled a move, so the stream stays in its cluster."""


class BalancerCondition(ConditionType):
    HOLDING = "Holding"
    """The balancer starts no move for now."""
    PLACEMENT_SUSPENDED = "PlacementSuspended", WARNS_IF_TRUE
    """The balancer moves no replicas until its spec is edited."""


class BalancerReason(Reason):
    BALANCING = "Balancing"
    """The balancer is at work."""
    NOT_CLUSTERED = "NotClustered"
    """The server is in no cluster; point connectionRef at a cluster."""
    DUPLICATE_BALANCER = "DuplicateBalancer"
    """An older balancer covers the same streams; delete one of the two."""
    SETTLED = "Settled"
    """Every stream and consumer has a leader, and its replicas are current."""
    UNSETTLED = "Unsettled"
    """A server is down, or a stream or consumer is moving, behind or without a leader."""
    MOVE_PENDING = "MovePending"
    """The balancer's last move has not finished."""
    MOVE_LEASE_HELD = "MoveLeaseHeld"
    """Another balancer is making a move in this cluster."""
    MOVE_LEFT_CLUSTER = "MoveLeftCluster"
    """NATS began to send a stream to another cluster; look for a unique_tag or a full server."""


class AccountBalancerCondition(ConditionType):
    OVERLAPPING = "Overlapping", WARNS_IF_TRUE
    """Several pools select the same stream."""


class AccountBalancerReason(Reason):
    INVALID_POOL = "InvalidPool"
    """A pool's selector is invalid; correct it."""
    POOLS_DISJOINT = "PoolsDisjoint"
    """No stream is selected by two pools."""
    STREAMS_IN_SEVERAL_POOLS = "StreamsInSeveralPools"
    """A stream is balanced only in the first pool that selects it; narrow the selectors."""
    YIELDING_TO_SYSTEM_BALANCER = "YieldingToSystemBalancer"
    """A NatsSystemBalancer is moving a stream or consumer of this account."""


class EvacuationCondition(ConditionType):
    PROGRESSING = "Progressing"
    """Streams are leaving the cluster."""


class EvacuationReason(Reason):
    EVACUATED = "Evacuated"
    """The cluster holds no stream."""
    MOVING = "Moving"
    """Some streams have yet to leave."""
    MOVE_REFUSED = "MoveRefused"
    """A stream cannot move; the message says which, and why."""
    PINNED_OBJECTS = "PinnedObjects"
    """Some resources name the source in placement.cluster; change it to the target."""
    AWAITING_OWNERS = "AwaitingOwners"
    """Some streams are moving to the cluster that their own resources name."""
    NOTHING_MOVABLE = "NothingMovable"
    """The evacuation cannot move the streams that remain; Ready says why."""
    SERVERS_DOWN = "ServersDown"
    """A server does not answer; bring it back, or remove it as a peer."""
    UNKNOWN_CLUSTER = "UnknownCluster"
    """No JetStream server of from.cluster answers; check the name."""
    NO_TARGET_SERVERS = "NoTargetServers"
    """No server has the tags in to.serverTags; tag the target's servers, or start them."""
    TARGET_TAGS_IN_SOURCE = "TargetTagsInSource"
    """Servers of the source match to.serverTags; use a tag that only the target has."""
    OPPOSING_EVACUATION = "OpposingEvacuation"
    """An older evacuation would move the streams back; delete one of the two."""


class EvacuationEvent(EventReason):
    REFUSED = "EvacuationRefused"
    """The evacuation cannot start; Ready says why."""
    ORPHANED = "Orphaned"
    """The evacuation was deleted after its connection or grant, so its moves were not cancelled."""
