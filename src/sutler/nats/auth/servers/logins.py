"""The copies of an operator's system logins, with which its accounts can be closed after it has gone."""

import hashlib
from collections.abc import Iterator

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.resource import Json, Key
from sutler.kube.store import Entry
from sutler.nats import grants, labels
from sutler.nats.api.account import NatsAccount
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.operator import NatsOperator
from sutler.nats.auth import views
from sutler.nats.auth.servers.operator_servers import OperatorServers
from sutler.nats.auth.servers.settings import AuthSettings
from sutler.nats.connection.logins import KeptLogins
from sutler.nats.protocol.client import Endpoint
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment


class SystemLogins(KeptLogins):
    """`env.shared(SystemLogins)`. A copy goes once the NatsOperator and all its NatsAccounts have."""

    def __init__(self, env: Environment) -> None:
        super().__init__(env, "nats-system-login", (NatsOperator, NatsAccount))

    async def keep(self, ctx: Context[NatsOperator], servers: OperatorServers) -> None:
        """Copies the logins that work, and deletes those that are no longer listed or granted."""
        operator = ctx.obj.key
        for each in servers.connections:
            annotations = {labels.LOGIN_OPERATOR: str(operator)}
            await self._write(ctx, _secret_name(operator, each.key), annotations, each.client.endpoint)
        listed = (each.key(operator.namespace) for each in ctx.obj.spec.system_connections)
        granted = (
            key
            for key in listed
            if grants.permitted(ctx, NatsOperator, operator.namespace, NatsConnection, key)
        )
        names = {
            _secret_name(operator, key) for key in (*granted, *ctx.env.settings(AuthSettings).connections)
        }
        for copy in self._copies(operator):
            if copy.key.name not in names:
                await ctx.kube.delete(SECRETS, copy.key, version=copy.version)

    async def find(self, operator: Key) -> list[Endpoint]:
        return await self._read(self._copies(operator))

    def _copies(self, operator: Key) -> list[Entry]:
        return list(self._env.cache.store(SECRET_METADATA).find(_index, (self._env.namespace, operator)))

    async def _sweep(self) -> None:
        cache = self._env.cache
        for copy in list(cache.store(SECRET_METADATA).find(_index, self._env.namespace)):
            operator = copy.view(_operator)
            if operator is None or not cache.covers(operator.namespace):
                continue
            if not (
                cache.store(NatsOperator).get(operator) or cache.store(NatsAccount).has(_signed_by, operator)
            ):
                await self._env.kube.delete(SECRETS, copy.key, version=copy.version)


def _secret_name(operator: Key, connection: Key) -> str:
    return "nats-system-login-" + hashlib.sha256(f"{operator}/{connection}".encode()).hexdigest()[:20]


def _operator(secret: Json) -> Key | None:
    annotations = secret["metadata"].get("annotations") or {}
    namespace, _, name = annotations.get(labels.LOGIN_OPERATOR, "").partition("/")
    return Key(namespace, name) if name else None


def _index(secret: Json) -> Iterator[object]:
    if operator := _operator(secret):
        yield secret["metadata"]["namespace"]
        yield secret["metadata"]["namespace"], operator


def _signed_by(account: NatsAccount) -> Iterator[Key]:
    yield views.operator_of(account)
