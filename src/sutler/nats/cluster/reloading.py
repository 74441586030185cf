"""Reloads all servers at once, and believes it only of those that report the new revision."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from sutler.kube.errors import Forbidden, Invalid
from sutler.kube.model import format_time
from sutler.kube.resource import Key
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names, pods, watched, writes
from sutler.nats.cluster.contact import Contact
from sutler.nats.cluster.report import reloaded
from sutler.nats.cluster.servers import Server
from sutler.nats.cluster.situation import Situation
from sutler.nats.cluster.verdict import Need, has_certificates, has_loaded, survives_reload
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.jetstream import ApiError
from sutler.nats.protocol.monitoring import Monitor
from sutler.runtime.context import Context

Pass = Context[NatsCluster]

PATIENCE = timedelta(minutes=3)
PATIENCE_WITH_REFUSALS = timedelta(seconds=20)
"""A refusal may be about files that the kubelet has not refreshed yet."""
KUBELET_SECONDS = 0.5
SIGNALS, SIGNAL_INTERVAL = 4, timedelta(seconds=40)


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


async def reload_certificates(ctx: Pass, now: Situation, contact: Contact) -> None:
    """Reloads the old config on servers whose restart is held or paused, so that renewals reach them."""
    for server in now.needing(Need.RESTART):
        report = now.seen.reports.get(server.name)
        unchanged = report and server.given and server.given.revision == report.revision
        if (
            report
            and unchanged
            and survives_reload(server.config)
            and not has_certificates(report, now.target)
        ):
            await writes.refresh(ctx, server)
            await asyncio.sleep(KUBELET_SECONDS)
            with suppress(NatsError):  # the next pass tries again
                await _send(ctx, now, contact, server)


def _is_under_way(server: Server, now: Situation) -> bool:
    return bool(
        server.given and server.given.reload_since and server.config == now.target.config(server.name)
    )


async def _ask(ctx: Pass, now: Situation, contact: Contact, server: Server) -> None:
    if not (report := now.seen.reports.get(server.name)):
        raise NatsError("it does not answer")
    if has_loaded(report, now.target):
        return
    await _send(ctx, now, contact, server)
    if not ((report := await contact.report(server)) and has_loaded(report, now.target)):
        raise NatsError("its kubelet has not refreshed the files")


async def _send(ctx: Pass, now: Situation, contact: Contact, server: Server) -> None:
    if not ctx.obj.spec.system_credentials:
        await _signal(ctx, server, f"reload-{now.target.revision}-{ctx.obj.metadata.generation}-")
        return
    monitor = Monitor(await contact.system())
    ctx.env.fence()
    await monitor.reload(now.seen.reports[server.name].varz.server_id)


async def _signal(ctx: Pass, server: Server, prefix: str) -> None:
    """Sends SIGHUP from an ephemeral container. A pod keeps those for life, so attempts are few."""
    pod = await ctx.kube.get(watched.PODS, Key(ctx.obj.namespace, names.pod(server.name)))
    if not pod:
        raise NatsError("its pod is gone")
    added = pod["spec"].get("ephemeralContainers", [])
    attempts = sum(each["name"].startswith(prefix) for each in added)
    last = pod["metadata"].get("annotations", {}).get(names.SIGNALLED)
    if attempts >= SIGNALS or (
        attempts and last and ctx.now - datetime.fromisoformat(last) < SIGNAL_INTERVAL
    ):
        return
    stamp = {"metadata": {"annotations": {names.SIGNALLED: format_time(ctx.now)}}}
    pod = await ctx.kube.patch(watched.PODS, Key.of(pod), stamp)
    pod["spec"]["ephemeralContainers"] = [*added, pods.reloader(pod["spec"], f"{prefix}{attempts}")]
    try:
        await ctx.kube.replace(watched.PODS, pod, "ephemeralcontainers")
    except (Forbidden, Invalid) as error:
        raise NatsError(f"Kubernetes refuses the container that would signal it: {error}") from None


async def _give_up_in_time(ctx: Pass, now: Situation, server: Server, error: NatsError) -> None:
    since = server.given.reload_since if server.given and _is_under_way(server, now) else None
    patience = PATIENCE_WITH_REFUSALS if isinstance(error, ApiError) else PATIENCE
    # A server that was started for this very revision would only be restarted again and again.
    if since and ctx.now - since > patience and server.note(names.REVISION) != now.target.revision:
        cause = f"reload failed: {str(error).replace('; ', ', ')[:300]}"
        await writes.give(ctx, now.target, server, {names.APPLY: "Restart", names.RESTART_REASON: cause})
