"""Sutler's own login to a managed OpenBao, with which it mints and destroys secret IDs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sutler.barbican import watched
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol import vault
from sutler.barbican.reasons import StoreReason
from sutler.barbican.stores.probe import RETRY_SECONDS, unreachable
from sutler.barbican.stores.projection import server_of
from sutler.kube.builtin import SERVICE_ACCOUNTS
from sutler.kube.client import KubeClient
from sutler.kube.errors import Forbidden, NotFound
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.outcome import Failed, Waiting
from sutler.runtime.rbac import RbacRule, allow

ROLE = "barbican"
"""The AppRole that the instance's own initialisation has made."""

_AUTH_ROLE = "provisioner"
_TOKEN_SECONDS = 600


def token_rule(instance: str) -> RbacRule:
    """To be granted in the instance's namespace. Cluster-wide, it would let Sutler act as anybody."""
    return allow(SERVICE_ACCOUNTS, "create", subresource="token", names=(_account(instance),))


async def instance_of(ctx: Context[BarbicanSecretStore]) -> vault.Server:
    """Raises Waiting until the instance is up."""
    name = ctx.obj.instance or ""
    cause = ctx.view(watched.OPENBAO_CLUSTERS, _unavailable, name)
    if cause is None:
        fix = "create it" if ctx.installed(watched.OPENBAO_CLUSTERS) else "install the OpenBao operator"
        raise Waiting(StoreReason.INSTANCE_NOT_FOUND, f"OpenBaoCluster {name} does not exist; {fix}")
    if cause:
        raise Waiting(StoreReason.WAITING_FOR_INSTANCE, f"waiting for OpenBaoCluster {name}: {cause}")
    return await server_of(ctx, ctx.obj, StoreReason.WAITING_FOR_INSTANCE_TLS)


def instance_is_gone(ctx: Context[BarbicanSecretStore], name: str) -> bool:
    return not ctx.view(watched.OPENBAO_CLUSTERS, _is_not_deleting, name)


@asynccontextmanager
async def logged_in(kube: KubeClient, instance: Key, server: vault.Server) -> AsyncIterator[vault.Vault]:
    """Turns what goes wrong, also in the block, into the reasons of ProvisioningReady."""
    jwt = await _token(kube, instance)
    async with connected(server) as anonymous, anonymous.as_service_account(_AUTH_ROLE, jwt) as own:
        yield own


async def new_token(kube: KubeClient, instance: Key, server: vault.Server) -> vault.Token:
    jwt = await _token(kube, instance)
    async with connected(server) as anonymous:
        return await anonymous.service_account_token(_AUTH_ROLE, jwt)


@asynccontextmanager
async def connected(server: vault.Server) -> AsyncIterator[vault.Vault]:
    try:
        async with vault.connect(server) as anonymous:
            yield anonymous
    except vault.Unreachable as error:
        raise Failed(StoreReason.OPENBAO_UNREACHABLE, unreachable(error)) from None
    except vault.Refused as error:
        if error.status == 404:
            message = f"{error}; have the instance's initialisation create the AppRole {ROLE}"
            raise Waiting(StoreReason.INSTANCE_NOT_PROVISIONED, message, recheck=RETRY_SECONDS) from None
        message = f"{error}; check the Kubernetes auth role {_AUTH_ROLE} and its policy"
        raise Failed(StoreReason.PROVISIONING_DENIED, message) from None


async def _token(kube: KubeClient, key: Key) -> str:
    namespace, instance = key
    account = _account(instance)
    request = {
        "apiVersion": "authentication.k8s.io/v1",
        "kind": "TokenRequest",
        "spec": {"audiences": [instance], "expirationSeconds": _TOKEN_SECONDS},
    }
    try:
        reply = await kube.request("POST", SERVICE_ACCOUNTS.path(namespace, account, "token"), request)
    except NotFound:
        raise Failed(
            StoreReason.PROVISIONING_DENIED, f"ServiceAccount {account} does not exist; create it"
        ) from None
    except Forbidden:
        raise Failed(
            StoreReason.PROVISIONING_DENIED,
            f"Sutler may not request a token for ServiceAccount {account}; add"
            f" {{namespace: {namespace}, name: {instance}}} to the chart's barbican.openBaoInstances,"
            " or grant it create on serviceaccounts/token for that name",
        ) from None
    return str(reply["status"]["token"])


def _account(instance: str) -> str:
    return f"{instance}-provisioner"


def _is_not_deleting(instance: Json) -> bool:
    return "deletionTimestamp" not in instance["metadata"]


def _unavailable(instance: Json) -> str:
    return watched.unmet(instance, "Available")
