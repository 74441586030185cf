"""Turns the result of a sync into status, the Ready outcome and the next wake-up."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from sutler.nats.api.common import ObjectReference
from sutler.nats.api.consumer import NatsConsumerStatus
from sutler.nats.api.jetstream import Ownership
from sutler.nats.api.stream import NatsStreamStatus
from sutler.nats.jetstream import codecs, decide, fields, report
from sutler.nats.jetstream.marker import Marker
from sutler.nats.jetstream.refusals import MOVING_RECHECK, Terminal
from sutler.nats.jetstream.remote import Info, Remote
from sutler.nats.jetstream.report import Verdict
from sutler.nats.jetstream.shapes import Managed, shape_of
from sutler.nats.jetstream.survey import Survey
from sutler.nats.jetstream.sync import Synced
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
    info, group, shape = synced.info, synced.info.cluster, shape_of(ctx.obj)
    transfer = await record(ctx, remote, info, cluster)
    await _note_retention(ctx, remote, due)
    if synced.deferred:
        message = f"{shape} is being moved or scaled; {synced.deferred} is changed after that"
        raise Waiting("Moving", message, recheck=MOVING_RECHECK)
    if group and not group.leader:
        raise Failed("SyncFailed", f"{shape} has no leader; bring back most of its servers")

    verdict = (
        transfer
        or (Verdict("Moving", f"{shape} is changing servers") if decide.is_moving(info) else None)
        or (Verdict("DriftCorrected", synced.drift) if synced.drift else None)
        or report.overrides(ctx.obj, info.config, ctx.now)
        or await _steer_leader(ctx, remote, info)
        or report.matches(ctx.obj)
    )
    ctx.condition("Synced", verdict.reason == "MatchesSpec", *verdict)
    last = ctx.status.last_synced_time
    if due or last is None or not report.is_in_place(ctx.obj) or ctx.status.server != ctx.obj.status.server:
        last = ctx.status.last_synced_time = ctx.now
        ctx.status.server = report.server_status(info)
    ctx.wake_at(last + resync)
    if verdict.reason == "Moving" or (group and group.desired):
        ctx.wake_after(MOVING_RECHECK)
    elif synced.drift or (group and not group.settled):
        ctx.wake_after(UNSETTLED_RECHECK)
    if trouble := report.copying(ctx.obj, info):
        # The wait doubles, until the listings are quicker.
        raise Waiting(*trouble, recheck=max((ctx.now - last).total_seconds(), SOURCE_RECHECK))
    return Ready("Synced", f"{shape} is ready")


async def record(ctx: Context[Managed], remote: Remote, info: Info, cluster: str) -> Verdict | None:
    """Describes an object that is ours. Gives a verdict if it is on its way to another cluster."""
    status, shape = ctx.status, shape_of(ctx.obj)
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
        ctx.condition("Adopted", True, "FoundUnowned", f"{shape} was there before this resource")
    else:
        ctx.drop_condition("Adopted")
    server = report.server_status(info)
    if report.apart_from_traffic(server) != report.apart_from_traffic(status.server):
        status.server = server

    if not isinstance(status, NatsStreamStatus) or not isinstance(info, StreamInfo):
        return None
    try:
        transfer = status.transfer = await observe_transfer(remote.api, info)
    except NatsError as error:
        raise Failed("ObserveFailed", f"cannot follow the move of {shape}: {error}") from None
    return (
        Verdict("Moving", f"{shape} is moving from {transfer.from_} to {transfer.to}") if transfer else None
    )


def absent(ctx: Context[Managed], resync: timedelta) -> Waiting:
    message = f"there is no {shape_of(ctx.obj)} to adopt; create it, or set adoptionPolicy to AdoptOrCreate"
    _disown(ctx)
    ctx.drop_condition("Synced")
    ctx.condition("Adopted", False, "NotFound", message)
    return Waiting("NotFound", message, recheck=resync.total_seconds())


def refused(ctx: Context[Managed], refusal: decide.Refuse, found: Info | None) -> Terminal:
    if found is None or not decide.owns(ctx.obj, found):
        _disown(ctx)
        if refusal.taken_over:
            ctx.condition("Adopted", False, decide.TAKEN_OVER, refusal.message)
        elif refusal.reason == decide.OWNED_BY_OTHER:
            ctx.condition("Adopted", False, refusal.reason, refusal.message)
        else:
            ctx.drop_condition("Adopted")
    return Terminal(refusal.reason, refusal.message)


async def _note_retention(ctx: Context[Managed], remote: Remote, due: bool) -> None:
    """For `sutler plan`, which asks no server."""
    status = ctx.status
    if not isinstance(status, NatsConsumerStatus) or (status.stream_retention and not due):
        return
    stream = replace(remote, address=remote.address._replace(consumer=None))
    with suppress(NatsError):  # the consumer works all the same
        listed = await ctx.env.shared(Survey).recall(stream) if status.stream_retention else None
        if info := listed or await stream.read():
            status.stream_retention = codecs.decode(fields.STREAM, info.config).get("retention")


def _disown(ctx: Context[Managed]) -> None:
    ctx.status.ownership = ctx.status.server = None
    if isinstance(ctx.status, NatsStreamStatus):
        ctx.status.transfer = None


async def _steer_leader(ctx: Context[Managed], remote: Remote, info: Info) -> Verdict | None:
    preferred = report.wrong_leader(ctx.obj, info)
    if preferred is None or info.cluster is None:
        return None
    if not any(peer.name == preferred and peer.current for peer in info.cluster.replicas):
        message = f"{preferred} holds no current replica, so it cannot lead; check placement.preferred"
        return Verdict("PreferredLeaderUnavailable", message)
    try:
        await remote.hand_over(preferred)
    except NatsError as error:
        ctx.wake_after(UNSETTLED_RECHECK)
        return Verdict("PreferredLeaderUnavailable", f"the leader cannot hand over to {preferred}: {error}")
    return Verdict("Moving", f"the leader has been asked to hand over to {preferred}")
