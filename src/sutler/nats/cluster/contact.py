"""How a pass reaches the servers: their monitoring ports to look, and the system account to act.

Both go to the pods' addresses, so they work before any server is ready and while Services lag behind.
"""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

from yarl import URL

from sutler.credentials.certificates import CertificateError
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names, tls
from sutler.nats.cluster.observation import Observation, Report
from sutler.nats.cluster.servers import Server
from sutler.nats.protocol import creds
from sutler.nats.protocol.client import CLUSTER_INBOX, GATHER_TIMEOUT, Endpoint, NatsClient, connect
from sutler.nats.protocol.errors import Disconnected, NatsError
from sutler.nats.protocol.monitoring import Monitor
from sutler.nats.protocol.pages import Pages
from sutler.net import http
from sutler.runtime.context import Context
from sutler.workloads.tls import TlsSecret


class Contact(AsyncExitStack):
    """Lasts for one pass: a connection that stayed would make every restart wait for it."""

    def __init__(self, ctx: Context[NatsCluster], servers: Sequence[Server]) -> None:
        super().__init__()
        self._ctx, self._servers = ctx, servers
        self._http = http.new_session()
        self.push_async_callback(self._http.close)
        self._reports: dict[str, Report] = {}
        self._client: NatsClient | None = None

    async def observe(self) -> Observation:
        answers = await asyncio.gather(*map(self.report, self._servers))
        self._reports = {
            server.name: each for server, each in zip(self._servers, answers, strict=True) if each
        }
        seen = Observation([server.name for server in self._servers], self._reports)
        if leader := seen.distant_leader_name:
            with suppress(NatsError):
                found = await Monitor(await self.system()).jsz(
                    [leader], details=False, timeout=GATHER_TIMEOUT
                )
                return replace(seen, distant_leader=found)
        return seen

    async def report(self, server: Server) -> Report | None:
        if not (server.exists and server.pod and server.pod.ip):
            return None
        pages, config = Pages(self._http, server.pod.ip, names.PORTS["monitor"]), server.config
        try:
            varz = await pages.varz()
            if varz.server_name != server.name:  # the address has gone to another pod
                return None
            report = Report(varz, await pages.jsz(), await pages.complaint())
            if "gateway" in config:
                report = replace(report, gatewayz=await pages.gatewayz())
            return replace(report, leafz=await pages.leafz()) if "leafnodes" in config else report
        except NatsError:
            return None

    async def system(self) -> NatsClient:
        """Call `observe` first. Raises Disconnected."""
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
