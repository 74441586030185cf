"""Turns the result of a sync into status, the Ready outcome and the next wake-up."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from sutler.nats.api.common import ObjectReference
from sutler.nats.api.consumer import NatsConsumerStatus
from sutler.nats.api.jetstream import Ownership, StreamServerStatus
from sutler.nats.api.stream import NatsStreamStatus
from sutler.nats.jetstream import codecs, fields, plan, report
from sutler.nats.jetstream.apply import Synced
from sutler.nats.jetstream.drift import DriftWatcher
from sutler.nats.jetstream.errors import MOVING_RECHECK, Terminal
from sutler.nats.jetstream.marker import Marker
from sutler.nats.jetstream.objects import Managed, server_object
from sutler.nats.jetstream.reasons import JetStreamCondition, JetStreamReason
from sutler.nats.jetstream.remote import Info, Remote
from sutler.nats.jetstream.report import SyncStatus
from sutler.nats.jetstream.transfer import observe_transfer
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.jetstream import StreamInfo
from sutler.runtime.context import Context
from sutler.runtime.outcome import Failed, Ready, Waiting

UNSETTLED_RECHECK = 15
SOURCE_RECHECK = 0.25


async def conclude(
    ctx: Context[Managed], remote: Remote, synced: Synced, resync: timedelta, due: bool, cluster: str
) -> Ready:
    info, group, target = synced.info, synced.info.cluster, server_object(ctx.obj)
    moving = await _record(ctx, remote, info, cluster)
    await _note_retention(ctx, remote, due)
    if synced.deferred:
        message = f"{target} is being moved or scaled; {synced.deferred} is changed after that"
        raise Waiting(JetStreamReason.MOVING, message, recheck=MOVING_RECHECK)
    if group and not group.leader:
        raise Failed(JetStreamReason.SYNC_FAILED, f"{target} has no leader; bring back most of its servers")

    sync = (
        (SyncStatus(JetStreamReason.MOVING, moving) if moving else None)
        or (SyncStatus(JetStreamReason.DRIFT_CORRECTED, synced.drift) if synced.drift else None)
        or report.overrides(ctx.obj, info.config, ctx.now)
        or await _move_leader(ctx, remote, info)
        or report.held_back(ctx.obj, info.config, ctx.now)
        or report.matches(ctx.obj)
    )
    ctx.condition(JetStreamCondition.SYNCED, sync.reason == JetStreamReason.MATCHES_SPEC, *sync)
    last = ctx.status.last_synced_time
    if due or last is None or not report.is_applied(ctx.obj) or ctx.status.server != ctx.obj.status.server:
        last = ctx.status.last_synced_time = ctx.now
        ctx.status.server = report.server_status(info)
    ctx.wake_at(last + resync)
    if sync.reason == JetStreamReason.MOVING or (group and group.desired):
        ctx.wake_after(MOVING_RECHECK)
    elif synced.drift or (group and not group.settled):
        ctx.wake_after(UNSETTLED_RECHECK)
    if problem := report.copying(ctx.obj, info):
        # The wait doubles, until the listings are quicker.
        raise Waiting(*problem, recheck=max((ctx.now - last).total_seconds(), SOURCE_RECHECK))
    return Ready(JetStreamReason.SYNCED, f"{target} is ready")


async def record_if_ours(ctx: Context[Managed], remote: Remote, found: Info | None, cluster: str) -> None:
    if found and plan.owns(ctx.obj, found):
        await _record(ctx, remote, found, cluster)


async def _record(ctx: Context[Managed], remote: Remote, info: Info, cluster: str) -> str | None:
    """Records an object that is ours in status. Returns a message if it is changing servers."""
    status, target = ctx.status, server_object(ctx.obj)
    marker = Marker.read(info.config.get("metadata"))
    if marker:
        connection = remote.address.connection
        marked = cluster in (marker.cluster, status.ownership and status.ownership.cluster)
        status.ownership = Ownership(
            origin=marker.origin,
            uid=marker.uid,
            cluster=cluster if marked else None,
            connection=ObjectReference(name=connection.name, namespace=connection.namespace),
            account=remote.account,
            stream=remote.address.stream,
        )
    if marker and marker.origin == "Adopted":
        message = f"{target} was there before this resource"
        ctx.condition(JetStreamCondition.ADOPTED, True, JetStreamReason.FOUND_UNOWNED, message)
    else:
        ctx.drop_condition(JetStreamCondition.ADOPTED)
    server = report.server_status(info)
    if report.without_counters(server) != report.without_counters(status.server):
        status.server = server

    if isinstance(status, NatsStreamStatus) and isinstance(info, StreamInfo):
        try:
            status.transfer = await observe_transfer(remote.api, info)
        except NatsError as error:
            message = f"cannot follow the move of {target}: {error}"
            raise Failed(JetStreamReason.OBSERVE_FAILED, message) from None
        if status.transfer:
            return f"{target} is moving from {status.transfer.from_} to {status.transfer.to}"
    return f"{target} is changing servers" if plan.is_moving(info) else None


def absent(ctx: Context[Managed], resync: timedelta) -> Waiting:
    message = (
        f"there is no {server_object(ctx.obj)} to adopt; create it, or set adoptionPolicy to AdoptOrCreate"
    )
    _disown(ctx)
    ctx.drop_condition(JetStreamCondition.SYNCED)
    ctx.condition(JetStreamCondition.ADOPTED, False, JetStreamReason.NOT_FOUND, message)
    return Waiting(JetStreamReason.NOT_FOUND, message, recheck=resync.total_seconds())


def forget_sequence(ctx: Context[Managed]) -> None:
    """After a loss, the stream may rightly go on from a lower sequence: from a backup, or from nothing."""
    if isinstance(server := ctx.status.server, StreamServerStatus):
        ctx.status.server = server.model_copy(update={"last_sequence": None})


def refused(ctx: Context[Managed], refusal: plan.Refuse, found: Info | None) -> Terminal:
    if found is None or not plan.owns(ctx.obj, found):
        _disown(ctx)
        if refusal.taken_over:
            ctx.condition(JetStreamCondition.ADOPTED, False, JetStreamReason.TAKEN_OVER, refusal.message)
        elif refusal.reason == JetStreamReason.OWNED_BY_OTHER:
            ctx.condition(JetStreamCondition.ADOPTED, False, refusal.reason, refusal.message)
        else:
            ctx.drop_condition(JetStreamCondition.ADOPTED)
    return Terminal(refusal.reason, refusal.message)


async def _note_retention(ctx: Context[Managed], remote: Remote, due: bool) -> None:
    """Copies a consumer's stream's retention into status, for `sutler plan`, which asks no server."""
    status = ctx.status
    if not isinstance(status, NatsConsumerStatus) or (status.stream_retention and not due):
        return
    stream = replace(remote, address=remote.address._replace(consumer=None))
    with suppress(NatsError):  # the consumer works all the same
        listed = await ctx.env.shared(DriftWatcher).cached(stream) if status.stream_retention else None
        if info := listed or await stream.read():
            status.stream_retention = codecs.decode(fields.STREAM, info.config).get("retention")


def _disown(ctx: Context[Managed]) -> None:
    ctx.status.ownership = ctx.status.server = None
    if isinstance(ctx.status, NatsStreamStatus):
        ctx.status.transfer = None


async def _move_leader(ctx: Context[Managed], remote: Remote, info: Info) -> SyncStatus | None:
    preferred = report.wrong_leader(ctx.obj, info)
    if preferred is None or info.cluster is None:
        return None
    if not any(peer.name == preferred and peer.current for peer in info.cluster.replicas):
        message = f"{preferred} holds no current replica, so it cannot lead; check placement.preferred"
        return SyncStatus(JetStreamReason.PREFERRED_LEADER_UNAVAILABLE, message)
    try:
        await remote.step_down(preferred)
    except NatsError as error:
        ctx.wake_after(UNSETTLED_RECHECK)
        message = f"the leader cannot hand over to {preferred}: {error}"
        return SyncStatus(JetStreamReason.PREFERRED_LEADER_UNAVAILABLE, message)
    return SyncStatus(JetStreamReason.MOVING, f"the leader has been asked to hand over to {preferred}")
