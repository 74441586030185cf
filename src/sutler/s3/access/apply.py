"""Carries out an AccessPlan."""

from sutler.credentials.reasons import CredentialEvent
from sutler.kube.errors import Conflict
from sutler.runtime.context import Context
from sutler.runtime.outcome import Ready
from sutler.s3 import proxy_secrets
from sutler.s3.access.observe import AccessSnapshot, key_secrets
from sutler.s3.access.plan import AccessPlan, describe
from sutler.s3.api.access import BucketAccess, GrantStatus
from sutler.s3.api.claim import BucketClaim
from sutler.s3.claim.key_writer import KeyWriter
from sutler.s3.contract import Credential
from sutler.s3.protocol.grants import WHOLE_BUCKET


async def apply(ctx: Context[BucketAccess], snapshot: AccessSnapshot, plan: AccessPlan) -> Ready:
    for secret in snapshot.stored.leftovers:
        await proxy_secrets.delete(ctx, secret)
    if plan.revoke:
        await _confirm_claims(ctx)
        await revoke_access(ctx)
    if plan.keys:
        await _write_keys(ctx, snapshot, plan)
    ctx.status.grants = [
        GrantStatus(
            claim=each.claim,
            bucket=each.bucket,
            mode=each.mode,
            prefixes=None if each.prefixes == WHOLE_BUCKET else list(each.prefixes),
        )
        for each in plan.grants
    ]
    if isinstance(plan.outcome, Ready):
        return plan.outcome
    raise plan.outcome


async def revoke_access(ctx: Context[BucketAccess]) -> None:
    """Deletes the keys that the API server lists, and those that the cache knows: either may lag."""
    secrets = {secret.key: secret for secret in await key_secrets(ctx)}
    secrets |= {secret.key: secret for secret in await proxy_secrets.list_uncached(ctx)}
    for secret in secrets.values():
        await proxy_secrets.delete(ctx, secret)
    if secrets:
        ctx.event(CredentialEvent.REVOKED, "revoked every key")
    ctx.status.credential = ctx.status.access_key_id = None


async def _confirm_claims(ctx: Context[BucketAccess]) -> None:
    """A deleted key never comes back, so the cache's word that consent has ended is not enough."""
    cache, own = ctx.env.cache, await ctx.kube.get(BucketAccess.resource, ctx.obj.key)
    if own and not own.get("status", {}).get("credential"):
        raise Conflict(409, "the cache lags behind the API server")
    for key in {grant.claim(ctx.obj.namespace) for grant in ctx.obj.spec.grants}:
        if cache.covers(key.namespace):
            live, known = await ctx.kube.get(BucketClaim.resource, key), cache.store(BucketClaim).get(key)
            if (live and live["metadata"]["resourceVersion"]) != (known and known.version):
                raise Conflict(409, "the cache lags behind the API server")


async def _write_keys(ctx: Context[BucketAccess], snapshot: AccessSnapshot, plan: AccessPlan) -> None:
    assert plan.keys
    labels, scope = proxy_secrets.name_labels(ctx.obj), describe(plan.grants)
    writer = KeyWriter(ctx, snapshot.rotation, plan.keys, Credential.restricted("", "", plan.grants), labels)
    await writer.revoke()
    if plan.backend:
        ctx.status.access_key_id = (await writer.deliver(plan.backend, scope)).id
    else:
        await writer.update()
        if ctx.status.credential:
            ctx.status.credential = ctx.status.credential.model_copy(update={"scope": scope})
