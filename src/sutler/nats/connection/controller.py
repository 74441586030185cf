"""Reports whether a NatsConnection works."""

from collections.abc import Iterable

from sutler.nats.api.connection import NatsConnection
from sutler.nats.connection.pool import POOL_RBAC, Pool
from sutler.nats.connection.reasons import ConnectionReason, PoolReason
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.outcome import Failed, Ready


class ConnectionController(Controller[NatsConnection]):
    kind = NatsConnection
    rbac = POOL_RBAC
    reports = (ConnectionReason, PoolReason)
    keeps_first_uid = False

    async def reconcile(self, ctx: Context[NatsConnection]) -> Ready:
        client = await self.env.shared(Pool).dial(ctx, ctx.obj.key)
        if client.connected:
            return Ready(ConnectionReason.CONNECTED, "a server accepted the connection")
        if client.at_leaf_port:
            return Ready(
                ConnectionReason.LEAFNODE_LISTENER,
                "a hub accepted the login; only leafRemotes can use this address",
            )
        raise Failed(
            ConnectionReason.DISCONNECTED if client.sessions else ConnectionReason.CONNECT_FAILED,
            f"{client.problem}; Sutler keeps trying, so check the servers, spec.tls and spec.credentials",
        )

    @classmethod
    def preview(
        cls, before: NatsConnection | None, after: NatsConnection, related: Related
    ) -> Iterable[Effect]:
        if before and before.spec.credentials != after.spec.credentials:
            yield Effect(
                "logs in with other creds; if they are of another account, the streams, buckets and "
                "consumers that use this connection are held with AccountChanged"
            )
