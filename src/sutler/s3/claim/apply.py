"""Carries out a ClaimPlan. Keys need Kubernetes alone, so they rotate and end while the store is down."""

from sutler.credentials.reasons import CredentialEvent
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.errors import Conflict
from sutler.runtime.context import Context
from sutler.runtime.outcome import NotReady, Ready
from sutler.runtime.secrets import Secret
from sutler.s3 import contract, proxy_secrets, records
from sutler.s3.api.bucket import CorsRule
from sutler.s3.api.claim import BucketClaim
from sutler.s3.claim import buckets
from sutler.s3.claim.bucket_settings import BucketSettings
from sutler.s3.claim.key_writer import KeyWriter
from sutler.s3.claim.observe import ClaimSnapshot
from sutler.s3.claim.plan import ClaimPlan
from sutler.s3.claim.scans import Scans
from sutler.s3.contract import Binding, BucketCors, Credential, Scope, shortened
from sutler.s3.protocol import cors
from sutler.s3.reasons import ClaimCondition, ClaimEvent, ClaimReason
from sutler.s3.settings import S3Settings
from sutler.s3.stores import Stores


async def apply(ctx: Context[BucketClaim], snapshot: ClaimSnapshot, plan: ClaimPlan) -> Ready:
    if plan.bound or plan.reassigned:
        ctx.status.bucket_name = plan.bucket
    if plan.revoke_access:
        await revoke_access(ctx)
    if not plan.keys:
        ctx.env.shared(Scans).forget(ctx.obj.key)
    elif plan.bound:
        await _write_access(ctx, snapshot, plan)
    if plan.check_bucket:
        assert snapshot.backend
        await buckets.bind(ctx, snapshot.backend.spec, plan)
    # Before a first key is delivered, so that the first object already has versions.
    unmet = await _follow_bucket(ctx, plan) if plan.keys else None
    if plan.keys and not plan.bound:
        await _write_access(ctx, snapshot, plan)
        ctx.event(ClaimEvent.BOUND, f"bound to the bucket {plan.bucket}")
    if not isinstance(plan.outcome, Ready):
        raise plan.outcome
    if unmet:
        raise unmet
    if plan.limits.hard_quota:
        await buckets.check_quota_rights(ctx, plan.bucket)
    return plan.outcome


async def revoke_access(ctx: Context[BucketClaim]) -> None:
    """Deletes the claim's access keys, anonymous binding and CORS rules."""
    secrets = await proxy_secrets.list_uncached(ctx)
    for secret in secrets:
        await proxy_secrets.delete(ctx, secret)
    if secrets:
        ctx.event(CredentialEvent.REVOKED, "revoked every key of the claim")
    ctx.status.credential = ctx.status.access_key_id = None
    if ctx.status.condition(ClaimCondition.CREDENTIALS_PROVISIONED):
        message = "the proxy refuses this claim's keys"
        ctx.condition(ClaimCondition.CREDENTIALS_PROVISIONED, False, ClaimReason.REVOKED, message)


async def remove_application_secrets(ctx: Context[BucketClaim], keep: str | None = None) -> None:
    for name in proxy_secrets.names_of(ctx, ctx.obj.namespace, contract.CONSUMER_ROLE):
        if name != keep:
            await ctx.remove(SECRET_METADATA, name)


async def _follow_bucket(ctx: Context[BucketClaim], plan: ClaimPlan) -> NotReady | None:
    """Reports the last scan and applies the bucket's settings. Returns what the store does not have."""
    claim, backend, stores = ctx.obj, ctx.obj.spec.backend_ref.name, ctx.env.shared(Stores)
    state = ctx.env.shared(Scans).follow(claim, ctx.status.usage, ctx.requested)
    ctx.status.usage = state.usage
    if not plan.configure:
        return None
    client = await stores.published(ctx, backend)
    async with state.lock:
        if not (record := records.owned_by(ctx.env, claim)):
            raise Conflict(409, "the cache lags behind this claim's bucket record")
        with stores.reporting(backend, f"set the versioning and expiry of the bucket {plan.bucket}"):
            unmet = await BucketSettings(ctx.env, client, record, claim.spec, state.last_write).apply()
    if unmet:
        ctx.condition(ClaimCondition.BUCKET_CONFIGURED, False, unmet.reason, unmet.message)
    elif claim.spec.has_settings:
        ctx.condition(ClaimCondition.BUCKET_CONFIGURED, True, ClaimReason.SETTINGS_APPLIED)
    else:
        ctx.drop_condition(ClaimCondition.BUCKET_CONFIGURED)
    ctx.wake_after(ctx.env.settings(S3Settings).s3_scan_period.seconds)
    return unmet


async def _write_access(ctx: Context[BucketClaim], snapshot: ClaimSnapshot, plan: ClaimPlan) -> None:
    assert plan.keys and snapshot.backend
    claim, backend, limits = ctx.obj, ctx.obj.spec.backend_ref.name, plan.limits
    for secret in plan.keys.stored.leftovers:
        await proxy_secrets.delete(ctx, secret)
    await _write_binding(ctx, plan, plan.keys.stored.binding)
    scopes = (Scope(plan.bucket, backend),)
    terms = Credential("", "", backend, scopes, claim.metadata.uid, limits.soft_quota, limits.hard_quota)
    labels = proxy_secrets.labels_for(claim, contract.CREDENTIAL_ROLE, plan.bucket)
    writer = KeyWriter(ctx, snapshot.rotation, plan.keys, terms, labels)
    await writer.revoke()
    if snapshot.secret_conflict:  # naming another's Secret must not escape a new quota
        await writer.update()
    else:
        # A claim without a record was bound just now.
        scope, first = f"bucket {plan.bucket} on {backend}", snapshot.record is None
        key, status = await writer.deliver(snapshot.backend.spec, scope, first=first), ctx.status
        status.access_key_id, status.bound_secret_name = key.id, claim.secret_name
        status.proxy_endpoint = ctx.env.settings(S3Settings).proxy_url(ctx.env.namespace)
        status.rotated_at = plan.keys.issued.ledger.issued_at
        ctx.condition(ClaimCondition.CREDENTIALS_PROVISIONED, True, ClaimReason.SECRET_WRITTEN)
        await remove_application_secrets(ctx, keep=claim.secret_name)
    await _write_cors(ctx, plan.bucket, plan.keys.stored.cors)


async def _write_binding(ctx: Context[BucketClaim], plan: ClaimPlan, old: Secret | None) -> None:
    claim = ctx.obj
    if not plan.limits.public or not (asked := claim.spec.anonymous_access):
        if old:
            await proxy_secrets.delete(ctx, old)
        return
    name = shortened(f"anon-{claim.namespace}-{claim.name}", 253)
    if old is None and await ctx.secret(name, proxy_secrets.namespace(ctx.env)):  # a-b/c and a/b-c clash
        name = shortened(f"{name}-{proxy_secrets.digest(str(claim.key))}", 253)
    binding = Binding(
        plan.bucket, claim.spec.backend_ref.name, "ReadOnly", asked.per_source_iprps, claim.metadata.uid
    )
    labels = proxy_secrets.labels_for(claim, contract.BINDING_ROLE, plan.bucket)
    await proxy_secrets.put(ctx, old, name, binding.data(), labels)


async def _write_cors(ctx: Context[BucketClaim], bucket: str, old: Secret | None) -> None:
    claim = ctx.obj
    if claim.spec.cors:
        rules = BucketCors(bucket, claim.spec.backend_ref.name, tuple(map(_cors_rule, claim.spec.cors)))
        name = f"cors-{bucket}-{proxy_secrets.digest(str(claim.key))}"
        labels = proxy_secrets.labels_for(claim, contract.CORS_ROLE, bucket)
        await proxy_secrets.put(ctx, old, name, rules.data(), labels)
    elif old:
        await proxy_secrets.delete(ctx, old)


def _cors_rule(rule: CorsRule) -> cors.Rule:
    return cors.Rule(
        tuple(map(cors.normal_origin, rule.allowed_origins)),
        tuple(rule.allowed_methods),
        ("*",) if rule.allowed_headers is None else tuple(map(str.lower, rule.allowed_headers)),
        cors.EXPOSED_BY_DEFAULT if rule.expose_headers is None else tuple(rule.expose_headers),
        rule.max_age_seconds,
    )
