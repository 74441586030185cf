"""A NatsOperator, and local servers that trust it: the steps that a platform team takes once."""

from sutler.nats.api.account import NatsAccount, NatsSystemAccount
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.grant import NatsReferenceGrant
from sutler.nats.api.operator import NatsOperator
from sutler.nats.api.trust import NatsAccountTrust, NatsOperatorTrust
from sutler.nats.api.user import NatsUser
from sutler.sandbox.client import Json, Kube
from sutler.sandbox.nats import OperatorMode

_RESOURCES = {
    kind.resource.kind: kind.resource
    for kind in (
        *(NatsOperator, NatsSystemAccount, NatsAccount, NatsUser),
        *(NatsConnection, NatsReferenceGrant, NatsOperatorTrust, NatsAccountTrust),
    )
}


def manifest(kind: str, name: str, **spec: object) -> Json:
    return {
        "apiVersion": _RESOURCES[kind].api_version,
        "kind": kind,
        "metadata": {"name": name},
        "spec": spec,
    }


def connection(name: str, urls: list[str], secret: str) -> Json:
    return manifest("NatsConnection", name, servers=urls, credentials={"secretKeyRef": {"name": secret}})


def grant(name: str, referrer: str, namespace: str, target: str) -> Json:
    """To be applied in the target's namespace."""
    source = {"group": _RESOURCES[referrer].group, "kind": referrer, "namespace": namespace}
    to = {"group": _RESOURCES[target].group, "kind": target}
    return manifest("NatsReferenceGrant", name, **{"from": [source], "to": [to]})


def create_operator(kube: Kube, name: str, system_spec: Json | None = None, **spec: object) -> None:
    """With the system account `name`-system, and its user `name`-auth for the connection of that name."""
    system, auth = f"{name}-system", f"{name}-auth"
    spec = {"systemAccountRef": {"name": system}, "systemConnections": [{"name": auth}]} | spec
    account = {"kind": "NatsSystemAccount", "name": system}
    kube.apply(
        manifest("NatsOperator", name, **spec),
        manifest("NatsSystemAccount", system, operatorRef={"name": name}, **system_spec or {}),
        manifest("NatsUser", auth, accountRef=account, preset="auth-controller"),
    )


def trust_in(kube: Kube, name: str) -> OperatorMode:
    """What servers need in order to trust the NatsOperator, once it is ready."""
    status = kube.wait("NatsOperator", name)["status"]
    system = status["systemAccount"]
    return OperatorMode(status["jwt"], system["publicKey"], {system["publicKey"]: system["jwt"]})


def connect_operator(kube: Kube, name: str, urls: list[str]) -> None:
    """Returns once Sutler sends accounts to these servers."""
    kube.apply(connection(f"{name}-auth", urls, f"{name}-auth-creds"))
    kube.wait("NatsSystemAccount", f"{name}-system", "Distributed")
