"""Reads the servers' Kubernetes objects and monitoring pages, and connects to their system account.

Requests go to the pods' addresses, so they work before any server is ready and while Services lag behind.
"""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

from yarl import URL

from sutler.credentials.certificates import CertificateError
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names
from sutler.nats.cluster.references import tls
from sutler.nats.cluster.servers.health import ClusterHealth, ServerReport
from sutler.nats.cluster.servers.server import Server, current_config, resize_needs_restart
from sutler.nats.protocol import creds
from sutler.nats.protocol.client import CLUSTER_INBOX, GATHER_TIMEOUT, Endpoint, NatsClient, connect
from sutler.nats.protocol.errors import Disconnected, NatsError
from sutler.nats.protocol.monitoring import Monitor
from sutler.nats.protocol.pages import Pages
from sutler.net import http
from sutler.runtime.context import Context
from sutler.runtime.reader import whole
from sutler.workloads.pods import summarize_pod
from sutler.workloads.tls import TlsSecret


def read_servers(ctx: Context[NatsCluster]) -> list[Server]:
    """Returns the servers that should exist, do exist or are being removed, by ordinal."""
    cluster = ctx.obj
    sets, maps, claims = (
        {each["metadata"]["name"]: each for each in ctx.find(what, whole, names.by_cluster, cluster.key)}
        for what in (names.STATEFUL_SETS, names.CONFIG_MAPS, names.CLAIMS)
    )
    sets, maps = (
        {name: each for name, each in found.items() if ctx.owns(each["metadata"])} for found in (sets, maps)
    )
    pods = {pod.name: pod for pod in ctx.find(names.PODS, summarize_pod, names.by_cluster, cluster.key)}
    # A ConfigMap shows a surplus server whose StatefulSet someone deleted: the meta group still counts it.
    known = [
        *sets,
        *(name.removesuffix("-config") for name in maps),
        *(each.name for each in ctx.status.removals),
        ctx.status.spare or "",
    ]
    ordinals = {*range(cluster.spec.replicas), *(names.ordinal(cluster, name) for name in known)}
    found = []
    for ordinal in sorted(each for each in ordinals if each is not None):
        name = names.server(cluster, ordinal)
        current = current_config(maps[names.config_map(name)]) if names.config_map(name) in maps else None
        pod, claim = pods.get(names.pod(name)), claims.get(names.claim(name))
        must_remount = resize_needs_restart(claim, pod, ctx.now)
        found.append(Server(name, ordinal, sets.get(name), current, pod, claim, must_remount))
    return found


class ServerClient(AsyncExitStack):
    """Talks to the servers for one pass. A connection that stayed open would delay every restart."""

    def __init__(self, ctx: Context[NatsCluster], servers: Sequence[Server]) -> None:
        super().__init__()
        self._ctx, self._servers = ctx, servers
        self._http = http.new_session()
        self.push_async_callback(self._http.close)
        self._reports: dict[str, ServerReport] = {}
        self._client: NatsClient | None = None

    async def observe(self) -> ClusterHealth:
        answers = await asyncio.gather(*map(self.report, self._servers))
        self._reports = {
            server.name: each for server, each in zip(self._servers, answers, strict=True) if each
        }
        health = ClusterHealth([server.name for server in self._servers], self._reports)
        if leader := health.distant_leader_name:
            with suppress(NatsError):
                found = await Monitor(await self.system()).jsz(
                    [leader], details=False, timeout=GATHER_TIMEOUT
                )
                return replace(health, distant_leader=found)
        return health

    async def report(self, server: Server) -> ServerReport | None:
        """Returns the server's monitoring pages, or None if it does not answer."""
        if not (server.exists and server.pod and server.pod.ip):
            return None
        pages, config = Pages(self._http, server.pod.ip, names.PORTS["monitor"]), server.config
        try:
            varz = await pages.varz()
            if varz.server_name != server.name:  # the address has gone to another pod
                return None
            report = ServerReport(varz, await pages.jsz(), await pages.complaint())
            if "gateway" in config:
                report = replace(report, gatewayz=await pages.gatewayz())
            if "leafnodes" in config or self._ctx.obj.spec.leaf_remotes:
                report = replace(report, leafz=await pages.leafz())
            return report
        except NatsError:
            return None

    async def system(self) -> NatsClient:
        """Returns a connection to the system account. Call `observe` first. Raises Disconnected."""
        if self._client is None:
            endpoint = await self._endpoint()
            self._client = await self.enter_async_context(connect(endpoint, CLUSTER_INBOX))
        return self._client

    async def _endpoint(self) -> Endpoint:
        urls: dict[bool, list[str]] = {False: [], True: []}
        for server in self._servers:
            if server.pod and not server.pod.terminating and (report := self._reports.get(server.name)):
                url = URL.build(scheme="nats", host=server.pod.ip, port=names.PORTS["client"])
                urls[report.varz.tls_required].append(str(url))
        login = await self._login()
        if urls[False] or not urls[True]:
            return Endpoint(tuple(urls[False]), login)
        served = await self._client_certificate()
        authority = served.ca.decode("ascii", "ignore") or None
        name = next(iter(served.leaf.hosts), "").replace("*", "any") or None
        return Endpoint(tuple(urls[True]), login, authority, require_tls=True, tls_name=name)

    async def _login(self) -> creds.Creds:
        if not (place := self._ctx.obj.spec.system_credentials):
            raise Disconnected("auth.systemCredentials is not set")
        name, key = place.secret_key_ref.name, place.secret_key_ref.key
        secret = await self._ctx.secret(name)
        if not secret or key not in secret.data:
            raise Disconnected(f"auth.systemCredentials needs a Secret {name} with the key {key}")
        try:
            return creds.parse(secret.data[key])
        except creds.InvalidCreds as error:
            raise Disconnected(f"key {key} of Secret {name} is unusable: {error}") from None

    async def _client_certificate(self) -> TlsSecret:
        ctx = self._ctx
        if not ctx.obj.spec.tls:
            raise Disconnected("the servers still ask for TLS, and spec.tls no longer says whom to trust")
        try:
            return tls.checked(
                ctx.obj, "client", await ctx.secret(names.tls_secret(ctx.obj, "client")), ctx.now
            )
        except CertificateError as error:
            raise Disconnected(str(error)) from None
