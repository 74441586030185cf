"""The operator's clients for the object stores, shared by both controllers."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import aiohttp

from sutler.kube.resource import Key
from sutler.net import http
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, Waiting
from sutler.runtime.secrets import Secret
from sutler.s3 import contract, proxy_secrets
from sutler.s3.protocol.admin import AdminClient, StoreError
from sutler.s3.protocol.endpoint import Endpoint
from sutler.s3.reasons import SharedReason


class Stores:
    def __init__(self, env: Environment) -> None:
        self._env = env
        self._session: aiohttp.ClientSession | None = None
        self._clients: dict[str, AdminClient] = {}
        self.unlisted: dict[str, set[Key]] = {}
        """By backend, the claims whose bucket the last probe did not find. This saves each claim polling."""

    def client(self, backend: str, endpoint: Endpoint) -> AdminClient:
        self._session = self._session or http.new_session()
        known = self._clients.get(backend)
        if known is None or known.endpoint != endpoint:
            known = self._clients[backend] = AdminClient(self._session, endpoint)
        return known

    async def published(self, ctx: Context[Any], backend: str) -> AdminClient:
        """Returns a client with the settings that the proxy has."""
        secret = await ctx.secret(proxy_secrets.backend_secret(backend), proxy_secrets.namespace(self._env))
        if endpoint := endpoint_in(secret):  # the backend's controller repairs an unusable Secret
            return self.client(backend, endpoint)
        raise Waiting(SharedReason.BACKEND_NOT_READY, f"S3Backend {backend} has not passed its probe yet")

    @contextmanager
    def reporting(self, backend: str, doing: str) -> Iterator[None]:
        """Turns a StoreError into Failed. If the store did not answer, its backend is probed at once."""
        try:
            yield
        except StoreError as error:
            if error.status is None:
                self._env.notify(probe_topic(backend), urgent=False)
            fix = f"check the store of S3Backend {backend}, and its admin key's rights"
            raise Failed(SharedReason.BACKEND_ERROR, f"cannot {doing}: {error}; {fix}") from None

    async def close(self) -> None:
        if self._session:
            await self._session.close()


def endpoint_in(published: Secret | None) -> Endpoint | None:
    with suppress(contract.Unusable):
        return contract.Backend.read(published).endpoint if published else None
    return None


def probe_topic(backend: str) -> tuple[str, str]:
    """Notifying this has the backend probed."""
    return "s3-probe", backend


def bucket_topic(claim: Key) -> tuple[str, Key]:
    """Notifying this has the claim reconciled."""
    return "s3-bucket", claim
