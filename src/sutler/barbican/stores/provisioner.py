"""Sutler's own login to a managed OpenBao, with which it mints and destroys secret IDs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sutler.barbican import watched
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol import vault
from sutler.barbican.stores.probe import RETRY_SECONDS
from sutler.barbican.stores.projection import server_of
from sutler.kube.builtin import SERVICE_ACCOUNTS
from sutler.kube.errors import Forbidden, NotFound
from sutler.kube.resource import Json
from sutler.runtime.context import Context
from sutler.runtime.outcome import Failed, Waiting

ROLE = "barbican"
"""The AppRole that the instance's own initialisation has made."""

_TOKEN_SECONDS = 600


async def instance_of(ctx: Context[BarbicanSecretStore]) -> vault.Server:
    """Raises Waiting until the instance is up."""
    name = ctx.obj.instance or ""
    cause = ctx.view(watched.OPENBAO_CLUSTERS, _unavailable, name)
    if cause is None:
        cure = "create it" if ctx.installed(watched.OPENBAO_CLUSTERS) else "install the OpenBao operator"
        raise Waiting("InstanceNotFound", f"OpenBaoCluster {name} does not exist; {cure}")
    if cause:
        raise Waiting("WaitingForInstance", f"waiting for OpenBaoCluster {name}: {cause}")
    return await server_of(ctx, ctx.obj, "WaitingForInstanceTLS")


@asynccontextmanager
async def logged_in(ctx: Context[BarbicanSecretStore], server: vault.Server) -> AsyncIterator[vault.Vault]:
    """Turns what goes wrong, also in the block, into the reasons of ProvisioningReady."""
    jwt = await _token(ctx)
    try:
        async with (
            vault.connect(server) as anonymous,
            anonymous.as_service_account("provisioner", jwt) as own,
        ):
            yield own
    except vault.Unreachable as error:
        raise Failed("OpenBaoUnreachable", f"{error}; check that it runs and is unsealed") from None
    except vault.Refused as error:
        if error.status == 404:
            message = f"{error}; have the instance's initialisation create the AppRole {ROLE}"
            raise Waiting("InstanceNotProvisioned", message, recheck=RETRY_SECONDS) from None
        message = f"{error}; check the Kubernetes auth role provisioner and its policy"
        raise Failed("ProvisioningDenied", message) from None


async def _token(ctx: Context[BarbicanSecretStore]) -> str:
    account = f"{ctx.obj.instance}-provisioner"
    request = {
        "apiVersion": "authentication.k8s.io/v1",
        "kind": "TokenRequest",
        "spec": {"audiences": [ctx.obj.instance], "expirationSeconds": _TOKEN_SECONDS},
    }
    try:
        reply = await ctx.kube.request(
            "POST", SERVICE_ACCOUNTS.path(ctx.obj.namespace, account, "token"), request
        )
    except NotFound:
        raise Failed("ProvisioningDenied", f"ServiceAccount {account} does not exist; create it") from None
    except Forbidden as error:
        raise Failed("ProvisioningDenied", str(error)) from None
    return str(reply["status"]["token"])


def _unavailable(instance: Json) -> str:
    return watched.unmet(instance, "Available")
