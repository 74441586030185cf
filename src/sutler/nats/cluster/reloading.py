"""Reloads all servers at once, and believes it only of those that report the new revision."""

import asyncio
from datetime import timedelta

from sutler.kube.model import format_time
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names, writes
from sutler.nats.cluster.contact import Contact
from sutler.nats.cluster.report import reloaded
from sutler.nats.cluster.servers import Server
from sutler.nats.cluster.situation import Situation
from sutler.nats.cluster.verdict import Need, has_loaded
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.jetstream import ApiError
from sutler.nats.protocol.monitoring import Monitor
from sutler.runtime.context import Context

Pass = Context[NatsCluster]

PATIENCE = timedelta(minutes=3)
PATIENCE_WITH_REFUSALS = timedelta(seconds=20)
"""A refusal may be about files that the kubelet has not refreshed yet."""
KUBELET_SECONDS = 0.5


async def reload(ctx: Pass, now: Situation, contact: Contact) -> dict[str, str]:
    """One attempt. Returns the servers that have not confirmed, each with the cause."""
    target, servers = now.target, now.needing(Need.RELOAD)
    for server in servers:
        if not _is_under_way(server, now):
            await writes.give(
                ctx, target, server, {names.APPLY: "Reload", names.RELOAD_SINCE: format_time(ctx.now)}
            )
    for server in servers:
        await writes.refresh(ctx, server)
    if servers:
        await asyncio.sleep(KUBELET_SECONDS)
    pending = {}
    for server in servers:
        try:
            await _ask(ctx, now, contact, server)
        except NatsError as error:
            pending[server.name] = str(error)
            await _give_up_in_time(ctx, now, server, error)
        else:
            await writes.note_revision(ctx, server, target.revision)
            reloaded(ctx, server, target.revision)
    return pending


def _is_under_way(server: Server, now: Situation) -> bool:
    return bool(
        server.given and server.given.reload_since and server.config == now.target.config(server.name)
    )


async def _ask(ctx: Pass, now: Situation, contact: Contact, server: Server) -> None:
    if not (report := now.seen.reports.get(server.name)):
        raise NatsError("it does not answer")
    if has_loaded(report, now.target):
        return
    monitor = Monitor(await contact.system())
    ctx.env.fence()
    await monitor.reload(report.varz.server_id)
    if not ((report := await contact.report(server)) and has_loaded(report, now.target)):
        raise NatsError("its kubelet has not refreshed the files")


async def _give_up_in_time(ctx: Pass, now: Situation, server: Server, error: NatsError) -> None:
    since = server.given.reload_since if server.given and _is_under_way(server, now) else None
    patience = PATIENCE_WITH_REFUSALS if isinstance(error, ApiError) else PATIENCE
    # A server that was started for this very revision would only be restarted again and again.
    if since and ctx.now - since > patience and server.note(names.REVISION) != now.target.revision:
        cause = f"reload failed: {str(error).replace('; ', ', ')[:300]}"
        await writes.give(ctx, now.target, server, {names.APPLY: "Restart", names.RESTART_REASON: cause})
