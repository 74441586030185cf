"""The connections to the backends, and what their probes tell the claims."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import aiohttp

from sutler.kube.resource import Key
from sutler.net import http
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, Waiting
from sutler.s3 import contract, proxy_secrets
from sutler.s3.protocol.admin import AdminClient, StoreError
from sutler.s3.protocol.endpoint import Endpoint


class Stores:
    def __init__(self, env: Environment) -> None:
        self._env = env
        self._session: aiohttp.ClientSession | None = None
        self._clients: dict[str, AdminClient] = {}
        self.unlisted: dict[str, set[Key]] = {}
        """By backend, the claims whose bucket the last probe missed. So no claim has to poll."""

    def client(self, backend: str, endpoint: Endpoint) -> AdminClient:
        self._session = self._session or http.new_session()
        known = self._clients.get(backend)
        if known is None or known.endpoint != endpoint:
            known = self._clients[backend] = AdminClient(self._session, endpoint)
        return known

    async def published(self, ctx: Context[Any], backend: str) -> AdminClient:
        """A client with the settings that the proxy has."""
        secret = await ctx.secret(proxy_secrets.backend_secret(backend), proxy_secrets.home(self._env))
        try:
            if secret:
                return self.client(backend, contract.Backend.read(secret).endpoint)
        except contract.Unusable:
            pass  # the backend's controller is about to repair it
        raise Waiting("BackendNotReady", f"S3Backend {backend} has not passed its probe yet")

    @contextmanager
    def reporting(self, backend: str, doing: str) -> Iterator[None]:
        """Turns a store's error into an outcome, and has a store that is silent probed at once."""
        try:
            yield
        except StoreError as error:
            if error.status is None:
                self._env.notify(probe_of(backend), urgent=False)
            cure = f"check the store of S3Backend {backend}, and its admin key's rights"
            raise Failed("BackendError", f"cannot {doing}: {error}; {cure}") from None

    async def close(self) -> None:
        if self._session:
            await self._session.close()


def probe_of(backend: str) -> tuple[str, str]:
    return "s3-probe", backend


def bucket_of(claim: Key) -> tuple[str, Key]:
    return "s3-bucket", claim
