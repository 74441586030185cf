"""Reads what the plans of a BucketClaim need, from Kubernetes and from the store."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sutler.credentials.observe import observe_rotation
from sutler.credentials.rotation import RotationSnapshot
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled
from sutler.runtime.ownership import OWNER, mark_of
from sutler.runtime.reasons import CommonCondition
from sutler.runtime.secrets import Secret
from sutler.s3 import contract, proxy_secrets, records
from sutler.s3.api.backend import S3Backend, S3BackendSpec
from sutler.s3.api.claim import BucketClaim
from sutler.s3.claim.keys import AccessKey, StoredKeys
from sutler.s3.protocol.admin import AdminClient, StoreError
from sutler.s3.records import Record
from sutler.s3.stores import Stores, bucket_topic


class BackendView(NamedTuple):
    """What a claim needs of its S3Backend. A probe that changes none of this wakes no claim."""

    spec: S3BackendSpec
    problem: str | None = None
    """Why it is not Ready, for messages."""


@dataclass(frozen=True)
class ClaimSnapshot:
    claim: BucketClaim
    backend: BackendView | None
    rotation: RotationSnapshot
    """Its `secret` is the application's."""
    stored: StoredKeys = field(default_factory=StoredKeys)
    record: Record | None = None
    """The record that names this claim as a bucket's owner."""
    bucket_owners: frozenset[str] = frozenset()
    """Without a record: the namespaces that now own the buckets of the keys that Sutler issued to it."""
    retained: tuple[Record, ...] = ()
    """Without a record: those that earlier claims of this name left on this backend."""
    secret_conflict: Stalled | None = None
    """The application's Secret exists and has another owner."""
    check_requested: bool = False
    """A user asked for a reconcile, or the backend's last probe did not find the bucket."""


@dataclass(frozen=True)
class BucketSnapshot:
    """One bucket that no other claim uses, as the store has it."""

    record: Record | None
    exists: bool | None
    """None if the store refuses to say, although the admin key works."""
    created_at: str = ""


async def observe(ctx: Context[BucketClaim]) -> ClaimSnapshot:
    claim, env = ctx.obj, ctx.env
    backend = claim.spec.backend_ref.name
    ctx.subscribe(bucket_topic(claim.key))
    stored, record = await stored_keys(ctx), records.owned_by(env, claim)
    issued = (key for key in stored.keys if record is None and key.stored and ctx.owns(key.stored.metadata))
    owners = (records.for_bucket(env, backend, key.bucket) for key in issued)
    try:
        secret, conflict = await ctx.own_secret(claim.secret_name), None
    except Stalled as error:
        secret, conflict = None, error
    return ClaimSnapshot(
        claim,
        ctx.view(S3Backend, backend_view, backend),
        observe_rotation(ctx, secret, claim.spec.rotate_every, claim.spec.overlap),
        stored,
        record,
        bucket_owners=frozenset(each.claim.namespace for each in owners if each),
        retained=() if record else _retained(ctx),
        secret_conflict=conflict,
        check_requested=ctx.requested or claim.key in env.shared(Stores).unlisted.get(backend, ()),
    )


def _retained(ctx: Context[BucketClaim]) -> tuple[Record, ...]:
    claim, found = ctx.obj, records.under_name(ctx.env, ctx.obj)
    backend = contract.shortened(claim.spec.backend_ref.name)
    return tuple(
        each
        for each in found
        if each.claim == claim.key and each.secret.labels.get(contract.BACKEND) == backend
    )


def backend_view(backend: S3Backend) -> BackendView:
    """Ignores `observedGeneration`, so that an edit to the backend does not take every claim out of Ready."""
    if backend.status.holds(CommonCondition.READY):
        return BackendView(backend.spec)
    ready = backend.status.condition(CommonCondition.READY)
    return BackendView(backend.spec, ready.reason if ready else "NotProbed")


async def observe_bucket(
    client: AdminClient, name: str, record: Record | None, was_bound: bool
) -> BucketSnapshot:
    try:
        exists = await client.exists(name)
    except StoreError as error:
        # On Amazon all accounts share the names, and a request for another's bucket is refused or
        # redirected. Listing the buckets shows that the admin key itself works.
        if was_bound or error.status not in (301, 400, 403) or name in await client.buckets():
            raise
        return BucketSnapshot(record, exists=None)
    return BucketSnapshot(record, exists, await client.created_at(name) if exists else "")


async def stored_keys(ctx: Context[BucketClaim]) -> StoredKeys:
    claim, namespace, stored = ctx.obj, proxy_secrets.namespace(ctx.env), StoredKeys()
    for role in (contract.CREDENTIAL_ROLE, contract.ORPHAN_ROLE, contract.BINDING_ROLE, contract.CORS_ROLE):
        for name in proxy_secrets.names_of(ctx, namespace, role):
            secret = await ctx.secret(name, namespace)
            if secret is None or not proxy_secrets.is_named_for(secret, claim):
                continue
            stored.names.add(name)
            # One without an owner annotation comes from another operator, and is taken over.
            ours = secret.annotations.get(OWNER, mark_of(claim)) == mark_of(claim)
            if ours and role == contract.BINDING_ROLE and stored.binding is None:
                stored.binding = secret
            elif ours and role == contract.CORS_ROLE and stored.cors is None:
                stored.cors = secret
            elif ours and role in contract.KEY_ROLES and (key := _usable_key(secret, claim)):
                stored.keys.append(key)
            else:
                stored.leftovers.append(secret)
    return stored


def _usable_key(secret: Secret, claim: BucketClaim) -> AccessKey | None:
    try:
        key = AccessKey.read(secret)
    except contract.Unusable:
        return None
    if key.credential.backend != claim.spec.backend_ref.name or not contract.credential_name(key.id):
        return None
    return key if claim.spec.bucket_name in ("", key.bucket) else None
