"""Sorts the server's errors into those that need an edit, and those that a retry can fix."""

from sutler.nats.connection.reasons import PoolReason
from sutler.nats.jetstream.reasons import JetStreamReason
from sutler.nats.protocol.errors import Disconnected, NatsError, PayloadTooLarge
from sutler.nats.protocol.jetstream import ApiError, Code, explain
from sutler.runtime.outcome import Failed, NotReady, Stalled, Waiting

MOVING_RECHECK = 5

_RECONFIGURING = {Code.MOVE_IN_PROGRESS, Code.RECONFIGURATION_IN_PROGRESS}

# These come with status 400, though nothing is wrong with the request.
_PASSING = {
    # A quota, which someone may raise or free
    Code.ACCOUNT_RESOURCES_EXCEEDED,
    Code.TOO_MANY_CONSUMERS,
    Code.TOO_MANY_STREAMS,
    Code.NO_LIMITS_FOR_TIER,
    Code.ACK_PENDING_OVER_LIMIT,
    Code.MAX_BYTES_OVER_LIMIT,
    # Servers that are down or busy
    Code.NO_PEERS,
    Code.MEMBER_CHANGE_IN_PROGRESS,
    # Someone came between our read and our write, or a client is still attached
    Code.STREAM_NAME_IN_USE,
    Code.CONSUMER_NAME_IN_USE,
    Code.CONSUMER_EXISTS,
    Code.CONSUMER_DOES_NOT_EXIST,
}


class Terminal(Stalled):
    """Ready says only Terminal. `cause` is the reason of the Terminal condition."""

    def __init__(self, cause: JetStreamReason, message: str) -> None:
        super().__init__(JetStreamReason.TERMINAL, message)
        self.cause = cause


class DataMissing(Stalled):
    """The data is not where it was. Nothing is created until it is back, or its loss is accepted."""


def outcome_of(error: NatsError, what: str) -> NotReady:
    """`what` names the object, such as "stream ORDERS"."""
    if isinstance(error, Disconnected):
        return Failed(PoolReason.CONNECTION_FAILED, str(error))
    if isinstance(error, PayloadTooLarge):
        return Terminal(JetStreamReason.REJECTED, f"{what} is too large: {error}")
    if not isinstance(error, ApiError):
        return Failed(JetStreamReason.SYNC_FAILED, explain(error))
    if error.err_code in _RECONFIGURING:
        return Waiting(
            JetStreamReason.MOVING,
            f"{what} takes this change once it has moved: {error}",
            recheck=MOVING_RECHECK,
        )
    if error.err_code == Code.STREAM_NOT_FOUND:
        return Failed(JetStreamReason.STREAM_NOT_FOUND, f"the server has no stream for {what}: {error}")
    if error.err_code not in _PASSING and (error.code == 400 or error.err_code == Code.INVALID_STREAM_CONFIG):
        return Terminal(JetStreamReason.REJECTED, f"the server rejects {what}: {error}")
    return Failed(
        JetStreamReason.SYNC_FAILED, f"the server cannot take {what} now, and Sutler keeps trying: {error}"
    )
