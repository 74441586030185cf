"""Reads what the plan of a BucketAccess needs. All of it is in Kubernetes."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from sutler.credentials.observe import observe_rotation
from sutler.credentials.rotation import RotationSnapshot
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.resource import Key
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled, Waiting
from sutler.runtime.ownership import OWNER, mark_of
from sutler.runtime.reader import Reader
from sutler.runtime.secrets import Secret
from sutler.s3 import contract, proxy_secrets
from sutler.s3.api.access import BucketAccess
from sutler.s3.api.backend import S3Backend, S3BackendSpec
from sutler.s3.api.claim import BucketClaim, BucketClaimSpec
from sutler.s3.claim.keys import AccessKey, StoredKeys
from sutler.s3.records import Record


@dataclass(frozen=True)
class Source:
    """A claim that a grant names."""

    spec: BucketClaimSpec
    record: Record | None
    """The record that names it as a bucket's owner."""
    backend: S3BackendSpec | None


@dataclass(frozen=True)
class AccessSnapshot:
    access: BucketAccess
    sources: Mapping[Key, Source]
    rotation: RotationSnapshot
    stored: StoredKeys = field(default_factory=StoredKeys)
    secret_conflict: Stalled | None = None
    """The application's Secret exists and has another owner."""


class _ClaimView(NamedTuple):
    spec: BucketClaimSpec
    mark: str


async def observe(ctx: Context[BucketAccess]) -> AccessSnapshot:
    access, stored = ctx.obj, await _stored_keys(ctx)
    try:
        secret, conflict = await ctx.own_secret(access.secret_name), None
    except Stalled as error:
        secret, conflict = None, error
    sources = read_sources(ctx, (grant.claim(access.namespace) for grant in access.spec.grants))
    return AccessSnapshot(access, sources, observe_rotation(ctx, secret), stored, conflict)


def read_sources(reader: Reader, claims: Iterable[Key]) -> dict[Key, Source]:
    """Leaves out a claim that is absent, being deleted, invalid or in a namespace that is not watched."""
    sources, namespace = {}, proxy_secrets.namespace(reader.env)
    for key in claims:
        with suppress(Waiting):
            if claim := reader.view(BucketClaim, _claim_view, key.name, key.namespace):
                place = (namespace, contract.RECORD_ROLE, Key(key.namespace, contract.shortened(key.name)))
                records = reader.find(SECRET_METADATA, Record.of, proxy_secrets.by_claim, place)
                record = next((each for each in records if each.mark == claim.mark), None)
                backend = reader.view(S3Backend, _backend_spec, claim.spec.backend_ref.name)
                sources[key] = Source(claim.spec, record, backend)
    return sources


def _claim_view(claim: BucketClaim) -> _ClaimView | None:
    return None if claim.deleting else _ClaimView(claim.spec, mark_of(claim))


def _backend_spec(backend: S3Backend) -> S3BackendSpec:
    return backend.spec


async def key_secrets(ctx: Context[BucketAccess]) -> list[Secret]:
    """Returns the proxy's Secrets that the cache has under this resource's name."""
    namespace = proxy_secrets.namespace(ctx.env)
    names = ctx.find(
        SECRET_METADATA, proxy_secrets.name_of, proxy_secrets.by_access, (namespace, ctx.obj.key)
    )
    return [secret for name in names if (secret := await ctx.secret(name, namespace))]


async def _stored_keys(ctx: Context[BucketAccess]) -> StoredKeys:
    stored = StoredKeys()
    for secret in await key_secrets(ctx):
        stored.names.add(secret.key.name)
        key = None
        with suppress(contract.Unusable):
            key = AccessKey.read(secret)
        if key and key.credential.grants and secret.annotations[OWNER] == mark_of(ctx.obj):
            stored.keys.append(key)
        else:
            stored.leftovers.append(secret)
    return stored
