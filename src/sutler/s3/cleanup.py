"""Keeps a copy of each backend's settings, so that a claim can delete its bucket after the backend is gone.

Git may prune the S3Backend first. A finalizer on it would also work, but would keep a deleted backend from
being applied again for as long as any claim has `deletionPolicy: Delete`. The proxy does not see the copy.
"""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import structlog
from pydantic import ValidationError

from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.errors import Conflict, KubeError
from sutler.kube.resource import Json
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.ownership import Mark
from sutler.s3 import contract, proxy_secrets
from sutler.s3.api.backend import S3Backend, S3BackendSpec
from sutler.s3.api.claim import BucketClaim
from sutler.s3.protocol.endpoint import Endpoint
from sutler.s3.stores import endpoint_in

CHECK_SECONDS = 2

log = structlog.get_logger()


async def save(ctx: Context[S3Backend], settings: Mapping[str, str]) -> None:
    backend = ctx.obj
    name = proxy_secrets.cleanup_secret(backend.name)
    labels = {contract.ROLE: contract.CLEANUP_ROLE, contract.BACKEND: contract.shortened(backend.name)}
    data = {**settings, "spec": backend.spec.model_dump_json(by_alias=True, exclude_none=True)}
    old = await ctx.secret(name, proxy_secrets.namespace(ctx.env))
    await proxy_secrets.put(ctx, old, name, data, labels, collected=False)


async def load(ctx: Context[Any], backend: str) -> tuple[S3BackendSpec | None, Endpoint | None]:
    """Returns the spec and the settings that last passed the backend's probe."""
    secret = await ctx.secret(proxy_secrets.cleanup_secret(backend), proxy_secrets.namespace(ctx.env))
    with suppress(ValidationError):
        if secret:
            return S3BackendSpec.model_validate_json(secret.data.get("spec", b"")), endpoint_in(secret)
    return None, None


async def delete_unneeded(env: Environment) -> None:
    """Deletes each copy once its backend is gone, and no claim on it would delete a bucket."""
    secrets = env.cache.store(SECRET_METADATA)
    backends, claims = env.cache.store(S3Backend), env.cache.store(BucketClaim)
    while True:
        await asyncio.sleep(CHECK_SECONDS)  # only the cache is read until there is something to delete
        for entry in secrets.find(_copies_by_namespace, proxy_secrets.namespace(env)):
            owner = Mark.on(entry.manifest()["metadata"])
            if not owner or backends.get(owner.key) or claims.has(_deleting_by_backend, owner.key.name):
                continue
            try:
                with suppress(Conflict):
                    await env.kube.delete(SECRET_METADATA, entry.key, version=entry.version)
            except KubeError as error:
                log.warning("cannot delete an unneeded Secret", secret=str(entry.key), cause=str(error))


def _copies_by_namespace(secret: Json) -> Iterable[str]:
    if (secret["metadata"].get("labels") or {}).get(contract.ROLE) == contract.CLEANUP_ROLE:
        yield secret["metadata"]["namespace"]


def _deleting_by_backend(claim: BucketClaim) -> Iterable[str]:
    if claim.spec.deletion_policy == "Delete":
        yield claim.spec.backend_ref.name
