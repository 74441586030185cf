"""`sutler check` for a NatsUser."""

from dataclasses import replace

from sutler.credentials.check import CheckFailed
from sutler.kube.builtin import SECRETS
from sutler.kube.client import KubeClient
from sutler.kube.resource import Key
from sutler.nats.api.connection import NatsConnection, NatsConnectionSpec
from sutler.nats.api.user import NatsUser
from sutler.nats.connection.endpoint import Material, UnusableSecret
from sutler.nats.protocol import creds
from sutler.nats.protocol.client import Endpoint, connect
from sutler.nats.protocol.errors import Disconnected
from sutler.nats.protocol.permissions import UserPermissions
from sutler.runtime.secrets import Secret


async def check(kube: KubeClient, obj: NatsUser, secret: Secret, address: str | None) -> str:
    """Logs in with the creds. It publishes nothing."""
    try:
        login = creds.parse(secret.data.get(obj.creds_place.key, b""))
    except creds.InvalidCreds as error:
        raise CheckFailed(
            f"key {obj.creds_place.key} of Secret {secret.key.name} is unusable: {error}"
        ) from None
    types = UserPermissions.from_wire(login.token.nats).connection_types
    if types and not {"STANDARD", "WEBSOCKET"} & set(types):
        raise CheckFailed(f"the user may connect only as {', '.join(types)}, which this command cannot do")
    endpoints = [Endpoint((address,))] if address else await _endpoints(kube, secret.key)
    causes = []
    for endpoint in endpoints:
        try:
            async with connect(replace(endpoint, creds=login)) as client:
                return (
                    f"server {client.server.server_name} lets the user {login.token.subject} "
                    f"into the account {login.token.account}"
                )
        except Disconnected as error:
            causes.append(str(error))
    cause = "; ".join(causes)
    if "Authorization Violation" in cause:
        cause += f"; see `sutler why -n {obj.namespace} natsuser/{obj.name}`"
    elif not address:
        cause += "; from outside the cluster, forward a server's port and pass --address"
    raise CheckFailed(cause)


async def _endpoints(kube: KubeClient, secret: Key) -> list[Endpoint]:
    """Those of the NatsConnections that use the Secret, or else of all in its namespace."""
    listed = await kube.list(NatsConnection.resource, secret.namespace)
    specs = [NatsConnection.model_validate(each).spec for each in listed]
    own = [spec for spec in specs if spec.credentials and spec.credentials.secret_key_ref.name == secret.name]
    if not specs:
        raise CheckFailed(f"no NatsConnection in {secret.namespace} names a server; pass --address")
    return list(dict.fromkeys([await _endpoint(kube, secret.namespace, spec) for spec in own or specs]))


async def _endpoint(kube: KubeClient, namespace: str, spec: NatsConnectionSpec) -> Endpoint:
    bundle = None
    if spec.tls and spec.tls.ca:
        place = spec.tls.ca.secret_key_ref
        if found := await kube.get(SECRETS, Key(namespace, place.name)):
            bundle = Secret.parse(found).data.get(place.key)
    try:
        return Material(spec, None, bundle).endpoint()
    except UnusableSecret as fault:
        raise CheckFailed(fault.message) from None
