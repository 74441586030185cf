"""Reloads all servers at once. A reload counts only when the server reports the new revision."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from sutler.kube.errors import Forbidden, Invalid
from sutler.kube.model import format_time
from sutler.kube.resource import Key
from sutler.nats import labels
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names, statefulsets, status
from sutler.nats.cluster.observe import ServerClient
from sutler.nats.cluster.render import pods
from sutler.nats.cluster.rollout.changes import Need, has_certificates, has_loaded, survives_reload
from sutler.nats.cluster.rollout.snapshot import ClusterSnapshot
from sutler.nats.cluster.servers.server import Server
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.jetstream import ApiError
from sutler.nats.protocol.monitoring import Monitor
from sutler.runtime.context import Context

Pass = Context[NatsCluster]

TIMEOUT = timedelta(minutes=3)
TIMEOUT_IF_REFUSED = timedelta(seconds=20)
"""A refusal may be about files that the kubelet has not refreshed yet."""
KUBELET_SECONDS = 0.5
SIGNALS, SIGNAL_INTERVAL = 4, timedelta(seconds=40)


async def reload_config(ctx: Pass, snapshot: ClusterSnapshot, client: ServerClient) -> dict[str, str]:
    """Tries once, and returns the servers that have not confirmed, each with the cause."""
    target, servers = snapshot.target, snapshot.needing(Need.RELOAD)
    for server in servers:
        if not _reloading_since(server, snapshot):
            notes = {labels.CONFIG_APPLY: "Reload", labels.RELOAD_SINCE: format_time(ctx.now)}
            await statefulsets.write_config(ctx, target, server, notes)
    for server in servers:
        await statefulsets.refresh(ctx, server)
    if servers:
        await asyncio.sleep(KUBELET_SECONDS)
    pending = {}
    for server in servers:
        try:
            await _ask(ctx, snapshot, client, server)
        except NatsError as error:
            pending[server.name] = str(error)
            await _restart_after_timeout(ctx, snapshot, server, error)
        else:
            await statefulsets.set_revision(ctx, server, target.revision)
            status.set_revision(ctx, server, target.revision)
    return pending


async def reload_certificates(ctx: Pass, snapshot: ClusterSnapshot, client: ServerClient) -> None:
    """Reloads the old config on servers whose restart is held or paused, so that renewals reach them."""
    for server in snapshot.needing(Need.RESTART):
        report = snapshot.health.reports.get(server.name)
        if not (report and server.current and server.current.revision == report.revision):
            continue  # a reload would also bring in another config
        if survives_reload(server.config) and not has_certificates(report, snapshot.target):
            await statefulsets.refresh(ctx, server)
            await asyncio.sleep(KUBELET_SECONDS)
            with suppress(NatsError):  # the next pass tries again
                await _send(ctx, snapshot, client, server)


def _reloading_since(server: Server, snapshot: ClusterSnapshot) -> datetime | None:
    written = server.config == snapshot.target.config(server.name)
    return server.current.reload_since if server.current and written else None


async def _ask(ctx: Pass, snapshot: ClusterSnapshot, client: ServerClient, server: Server) -> None:
    if not (report := snapshot.health.reports.get(server.name)):
        raise NatsError("it does not answer")
    if has_loaded(report, snapshot.target):
        return
    await _send(ctx, snapshot, client, server)
    if not ((report := await client.report(server)) and has_loaded(report, snapshot.target)):
        raise NatsError("its kubelet has not refreshed the files")


async def _send(ctx: Pass, snapshot: ClusterSnapshot, client: ServerClient, server: Server) -> None:
    if not ctx.obj.spec.system_credentials:
        await _signal(ctx, server, f"reload-{snapshot.target.revision}-{ctx.obj.metadata.generation}-")
        return
    monitor = Monitor(await client.system())
    ctx.env.fence()
    await monitor.reload(snapshot.health.reports[server.name].varz.server_id)


async def _signal(ctx: Pass, server: Server, prefix: str) -> None:
    """Sends SIGHUP from an ephemeral container. A pod keeps those for life, so attempts are few."""
    pod = await ctx.kube.get(names.PODS, Key(ctx.obj.namespace, names.pod(server.name)))
    if not pod:
        raise NatsError("its pod is gone")
    added = pod["spec"].get("ephemeralContainers", [])
    attempts = sum(each["name"].startswith(prefix) for each in added)
    last = pod["metadata"].get("annotations", {}).get(names.SIGNALLED)
    too_soon = attempts and last and ctx.now - datetime.fromisoformat(last) < SIGNAL_INTERVAL
    if too_soon or attempts >= SIGNALS:
        return
    stamp = {"metadata": {"annotations": {names.SIGNALLED: format_time(ctx.now)}}}
    pod = await ctx.kube.patch(names.PODS, Key.of(pod), stamp)
    pod["spec"]["ephemeralContainers"] = [*added, pods.reloader(pod["spec"], f"{prefix}{attempts}")]
    try:
        await ctx.kube.replace(names.PODS, pod, "ephemeralcontainers")
    except (Forbidden, Invalid) as error:
        raise NatsError(f"Kubernetes refuses the container that would signal it: {error}") from None


async def _restart_after_timeout(
    ctx: Pass, snapshot: ClusterSnapshot, server: Server, error: NatsError
) -> None:
    since = _reloading_since(server, snapshot)
    timeout = TIMEOUT_IF_REFUSED if isinstance(error, ApiError) else TIMEOUT
    # A server that was started for this very revision would only be restarted again and again.
    started_for_it = server.annotation(labels.CONFIG_REVISION) == snapshot.target.revision
    if since and ctx.now - since > timeout and not started_for_it:
        cause = f"reload failed: {str(error).replace('; ', ', ')[:300]}"
        await statefulsets.write_config(
            ctx, snapshot.target, server, {labels.CONFIG_APPLY: "Restart", labels.RESTART_REASON: cause}
        )
