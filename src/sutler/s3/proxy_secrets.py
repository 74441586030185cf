"""Finds and writes the Secrets in the proxy's namespace. Only admins can write there, so they are trusted."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.errors import Conflict, NotFound
from sutler.kube.model import Kind
from sutler.kube.resource import Json, Key
from sutler.runtime import ownership
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed
from sutler.runtime.secrets import Secret
from sutler.s3 import contract
from sutler.s3.api.claim import BucketClaim
from sutler.s3.contract import shortened
from sutler.s3.reasons import SharedReason
from sutler.s3.settings import S3Settings

_PREFIX = "broker.stowage.io/"


def namespace(env: Environment) -> str:
    return env.settings(S3Settings).s3_namespace


def backend_secret(backend: str) -> str:
    return shortened(f"backend-{backend}", 253)


def cleanup_secret(backend: str) -> str:
    return shortened(f"cleanup-{backend}", 253)


def digest(*parts: str) -> str:
    return hashlib.sha256("/".join(parts).encode()).hexdigest()[:16]


def labels_for(claim: BucketClaim, role: str, bucket: str) -> dict[str, str]:
    return {
        contract.ROLE: role,
        **name_labels(claim),
        contract.CLAIM_UID: claim.metadata.uid,
        contract.BACKEND: shortened(claim.spec.backend_ref.name),
        contract.BUCKET: bucket,
    }


def by_claim(secret: Json) -> Iterable[tuple[str, str, Key]]:
    """Indexes a Secret by its namespace, its role, and the claim that its labels name."""
    metadata = secret["metadata"]
    labels = metadata.get("labels") or {}
    if contract.ROLE in labels and contract.CLAIM_NAME in labels:
        claim = Key(labels.get(contract.CLAIM_NAMESPACE, metadata["namespace"]), labels[contract.CLAIM_NAME])
        yield metadata["namespace"], labels[contract.ROLE], claim


def index_key(claim: BucketClaim, namespace: str, role: str) -> tuple[str, str, Key]:
    return namespace, role, Key(claim.namespace, shortened(claim.name))


def names_of(ctx: Context[BucketClaim], namespace: str, role: str) -> list[str]:
    return ctx.find(SECRET_METADATA, name_of, by_claim, index_key(ctx.obj, namespace, role))


def name_of(secret: Json) -> str:
    return str(secret["metadata"]["name"])


def by_access(secret: Json) -> Iterable[tuple[str, Key]]:
    """Indexes a key by its namespace, and the BucketAccess that owns it."""
    metadata = secret["metadata"]
    labels, owner = metadata.get("labels") or {}, ownership.Mark.on(metadata)
    if owner and contract.ACCESS_NAME in labels and labels.get(contract.ROLE) in contract.KEY_ROLES:
        yield metadata["namespace"], owner.key


def name_labels(owner: Kind) -> dict[str, str]:
    """The labels that name a claim or a BucketAccess on its Secrets."""
    if isinstance(owner, BucketClaim):
        return {contract.CLAIM_NAMESPACE: owner.namespace, contract.CLAIM_NAME: shortened(owner.name)}
    return {contract.ACCESS_NAMESPACE: owner.namespace, contract.ACCESS_NAME: shortened(owner.name)}


async def list_uncached(ctx: Context[Any]) -> list[Secret]:
    """Lists a resource's keys, binding and CORS rules from the API server, so that no new one is missed."""
    terms = [f"{name}={value}" for name, value in name_labels(ctx.obj).items()]
    selector = ",".join([f"{contract.ROLE} in ({','.join(contract.ACCESS_ROLES)})", *terms])
    found = await ctx.kube.list(SECRETS.where(selector), namespace(ctx.env))
    return [secret for secret in map(ctx.env.secrets.remember, found) if is_named_for(secret, ctx.obj)]


def is_named_for(secret: Secret, owner: Kind) -> bool:
    """Checks the owner annotation, because a label shortens a long name."""
    named = ownership.mark_of(owner).removesuffix(owner.first_uid)
    return secret.annotations.get(ownership.OWNER, named).startswith(named)


async def put(
    ctx: Context[Any],
    old: Secret | None,
    name: str,
    data: Mapping[str, str],
    labels: Mapping[str, str],
    annotations: Mapping[str, str] | None = None,
    *,
    collected: bool = True,
) -> Secret:
    """Creates a Secret, or replaces `old` if it differs. Labels and annotations of other tools stay.

    An empty annotation is removed. Without `collected`, the Secret outlives its S3Backend.
    """
    base = old or Secret({"name": name, "namespace": namespace(ctx.env)}, {})
    merged = _of_other_tools(base.annotations) | dict(annotations or {})
    removed = {name for name, value in (annotations or {}).items() if not value}
    metadata = base.metadata | {
        "labels": _of_other_tools(base.labels) | dict(labels),
        "annotations": {name: value for name, value in merged.items() if name not in removed},
    }
    wanted = replace(
        base,
        metadata=ownership.marked(metadata, ctx.obj, collected),
        data={key: value.encode() for key, value in data.items()},
    )
    if wanted == old:
        return wanted
    try:
        return await ctx.store_secret(wanted)
    except NotFound as error:
        if old:
            raise Conflict(409, str(error)) from None
        fix = "create it, or name another with --s3-namespace"
        raise Failed(
            SharedReason.NAMESPACE_MISSING, f"the namespace {base.key.namespace} does not exist; {fix}"
        ) from None


async def delete(ctx: Context[Any], secret: Secret) -> None:
    await ctx.kube.delete(SECRET_METADATA, secret.key, uid=secret.metadata["uid"])


async def revoke_namespaces(
    ctx: Context[Any], backend: str, unwanted: Callable[[str], bool], bucket: str | None = None
) -> None:
    """Deletes the keys and anonymous bindings that these namespaces have on a backend, or in one bucket."""
    index_value = (namespace(ctx.env), shortened(backend), bucket)
    for entry in ctx.env.cache.store(SECRET_METADATA).find(_by_bucket, index_value):
        secret = Secret(entry.manifest()["metadata"], {})
        if unwanted(secret.labels[contract.CLAIM_NAMESPACE]):
            await delete(ctx, secret)


def _by_bucket(secret: Json) -> Iterable[tuple[str, str, str | None]]:
    labels = secret["metadata"].get("labels") or {}
    if labels.get(contract.ROLE) in contract.ACCESS_ROLES and contract.CLAIM_NAMESPACE in labels:
        for bucket in (None, labels.get(contract.BUCKET, "")):
            yield secret["metadata"]["namespace"], labels.get(contract.BACKEND, ""), bucket


def _of_other_tools(entries: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in entries.items() if not name.startswith(_PREFIX)}
