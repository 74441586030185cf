"""Deletes the keys and anonymous access that have lost their right to a bucket, with or without a claim."""

from collections.abc import Iterable
from typing import Any

from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.resource import Json
from sutler.runtime.context import Context
from sutler.runtime.secrets import Secret
from sutler.s3 import contract, proxy_secrets
from sutler.s3.api.backend import S3Backend
from sutler.s3.api.claim import BucketClaim


async def end_in_bucket(ctx: Context[BucketClaim], bucket: str) -> None:
    """Those of other namespaces, for a bucket that is now this claim's."""
    for secret in _on(ctx, ctx.obj.spec.backend_ref.name, bucket):
        if secret.labels[contract.CLAIM_NAMESPACE] != ctx.obj.namespace:
            await proxy_secrets.delete(ctx, secret)


async def end_unadmitted(ctx: Context[S3Backend]) -> None:
    """Those of namespaces that the backend no longer admits."""
    for secret in _on(ctx, ctx.obj.name):
        if not ctx.obj.spec.admits(secret.labels[contract.CLAIM_NAMESPACE]):
            await proxy_secrets.delete(ctx, secret)


def _on(ctx: Context[Any], backend: str, *bucket: str) -> list[Secret]:
    place = (proxy_secrets.home(ctx.env), contract.shortened(backend), *bucket)
    found = ctx.env.cache.store(SECRET_METADATA).find(_by_place, place)
    return [Secret(entry.manifest()["metadata"], {}) for entry in found]


def _by_place(secret: Json) -> Iterable[tuple[str, ...]]:
    labels = secret["metadata"].get("labels") or {}
    grants = labels.get(contract.ROLE) in (
        contract.CREDENTIAL_ROLE,
        contract.ORPHAN_ROLE,
        contract.BINDING_ROLE,
    )
    if grants and contract.CLAIM_NAMESPACE in labels:
        backend = secret["metadata"]["namespace"], labels.get(contract.BACKEND, "")
        yield backend
        yield *backend, labels.get(contract.BUCKET, "")
