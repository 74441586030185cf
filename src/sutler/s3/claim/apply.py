"""Carries out a ClaimPlan. Keys need Kubernetes alone, so they rotate and end while the store is down."""

from dataclasses import replace
from datetime import datetime

from sutler.credentials.consumers import rolling_out
from sutler.credentials.ledger import overlap_end
from sutler.credentials.reasons import CredentialEvent
from sutler.credentials.secret_writer import SecretWriter
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.errors import Conflict
from sutler.runtime.context import Context
from sutler.runtime.outcome import Ready
from sutler.s3 import contract, proxy_secrets
from sutler.s3.api.claim import BucketClaim
from sutler.s3.claim import buckets
from sutler.s3.claim.keys import AccessKey, expiry_times, newest, random_pair
from sutler.s3.claim.observe import ClaimSnapshot, list_uncached
from sutler.s3.claim.plan import ClaimPlan, rotate_request
from sutler.s3.contract import Binding, Connection, Credential, Scope, shortened
from sutler.s3.reasons import ClaimCondition, ClaimEvent, ClaimReason
from sutler.s3.settings import S3Settings


async def apply(ctx: Context[BucketClaim], snapshot: ClaimSnapshot, plan: ClaimPlan) -> Ready:
    if plan.bound or plan.reassigned:
        ctx.status.bucket_name = plan.bucket
    if plan.revoke_access:
        await revoke_access(ctx)
    if plan.keys and plan.bound:
        await _KeyWriter(ctx, snapshot, plan).run()
    if plan.check_bucket:
        assert snapshot.backend
        await buckets.bind(ctx, snapshot.backend.spec, plan)
    if plan.keys and not plan.bound:
        await _KeyWriter(ctx, snapshot, plan).run()
        ctx.event(ClaimEvent.BOUND, f"bound to the bucket {plan.bucket}")
    if isinstance(plan.outcome, Ready):
        if plan.limits.hard_quota:
            await buckets.check_quota_rights(ctx, plan.bucket)
        return plan.outcome
    raise plan.outcome


async def revoke_access(ctx: Context[BucketClaim]) -> None:
    """Deletes the claim's access keys and anonymous binding."""
    secrets = await list_uncached(ctx)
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


class _KeyWriter:
    """Writes the anonymous binding, the keys and the application's Secret. A crash at any step is safe."""

    def __init__(self, ctx: Context[BucketClaim], snapshot: ClaimSnapshot, plan: ClaimPlan) -> None:
        assert plan.keys
        self._ctx, self._claim, self._snapshot = ctx, ctx.obj, snapshot
        self._bucket, self._limits, self._keys = plan.bucket, plan.limits, plan.keys
        self._known_secrets = set(plan.keys.stored.names)

    async def run(self) -> None:
        ctx, keys = self._ctx, self._keys
        for secret in keys.stored.leftovers:
            await proxy_secrets.delete(ctx, secret)
        await self._write_binding()
        writer = SecretWriter(ctx, self._snapshot.rotation)
        await self._revoke(writer)
        if self._snapshot.secret_conflict:  # naming another's Secret must not escape a new quota
            for key in keys.kept:
                await self._store(key, key.credential.expires_at)
        else:
            await self._deliver(writer, await self._store(keys.current or await self._new_key(), None))

    async def _revoke(self, writer: SecretWriter) -> None:
        ctx, keys = self._ctx, self._keys
        if keys.delete_all:
            for secret in await list_uncached(ctx):
                if secret.labels[contract.ROLE] != contract.BINDING_ROLE:
                    await proxy_secrets.delete(ctx, secret)
        if keys.due.revokes_all:
            await writer.save_ledger(keys.due)
        for key in keys.expired:
            await self._expire(key, ctx.now)
        await writer.save_ledger(keys.revoked)

    async def _new_key(self) -> AccessKey:
        # A claim without a record was bound just now, so no earlier reconcile can have stored a key.
        listed = await list_uncached(self._ctx) if self._snapshot.record else []
        if {each.key.name for each in listed} - self._known_secrets:
            raise Conflict(409, "the cache lags behind this claim's keys")
        backend, request = self._claim.spec.backend_ref.name, rotate_request(self._claim)
        credential = Credential(*random_pair(), backend, (Scope(self._bucket, backend),))
        last = newest(self._keys.stored.keys, None)
        return last.successor(credential, request) if last else AccessKey(credential, 0, request)

    async def _deliver(self, writer: SecretWriter, key: AccessKey) -> None:
        assert self._snapshot.backend
        ctx, backend, rotation = self._ctx, self._snapshot.backend.spec, self._keys.issued
        url, name = ctx.env.settings(S3Settings).proxy_url(ctx.env.namespace), self._claim.secret_name
        connection = Connection(
            key.id,
            key.credential.secret_access_key,
            backend.region,
            url,
            self._bucket,
            backend.addressing_style,
        )
        labels = self._labels(contract.CONSUMER_ROLE, key)
        secret = await writer.write(rotation, name, connection.data(), labels=labels)

        # Earlier keys get their expiry only now that the application can read the new one.
        earlier = [each for each in self._keys.kept if each.id != key.id]
        rolling = bool(rotation.ledger.retired) and rolling_out(ctx, secret)
        in_ledger = {each.id: overlap_end(each, rolling) for each in rotation.ledger.retired}
        expiries = expiry_times(earlier, in_ledger, ctx.now, rotation.policy.overlap)
        for each in earlier:
            await self._expire(each, expiries[each.id])
        await remove_application_secrets(ctx, keep=name)

        writer.report(rotation, scope=f"bucket {self._bucket} on {key.credential.backend}")
        status = ctx.status
        status.access_key_id, status.bound_secret_name, status.proxy_endpoint = key.id, name, url
        status.rotated_at = rotation.ledger.issued_at
        ctx.condition(ClaimCondition.CREDENTIALS_PROVISIONED, True, ClaimReason.SECRET_WRITTEN)

    async def _store(self, key: AccessKey, expires_at: datetime | None) -> AccessKey:
        credential = replace(
            key.credential,
            scopes=(Scope(self._bucket, key.credential.backend),),
            claim_uid=self._claim.metadata.uid,
            soft_quota=self._limits.soft_quota,
            hard_quota=self._limits.hard_quota,
            expires_at=expires_at,
        )
        name = contract.credential_name(key.id)
        assert name
        key = replace(key, credential=credential)
        labels = self._labels(contract.CREDENTIAL_ROLE, key)
        await proxy_secrets.put(self._ctx, key.stored, name, credential.data(), labels, key.annotations())
        return key

    async def _expire(self, key: AccessKey, at: datetime) -> None:
        if at > self._ctx.now:
            await self._store(key, at)
            self._ctx.wake_at(at)
        elif key.stored:
            await proxy_secrets.delete(self._ctx, key.stored)

    async def _write_binding(self) -> None:
        ctx, claim, old = self._ctx, self._claim, self._keys.stored.binding
        if not self._limits.public or not (asked := claim.spec.anonymous_access):
            if old:
                await proxy_secrets.delete(ctx, old)
            return
        name = shortened(f"anon-{claim.namespace}-{claim.name}", 253)
        if old is None and await ctx.secret(name, proxy_secrets.namespace(ctx.env)):  # a-b/c and a/b-c clash
            name = shortened(f"{name}-{proxy_secrets.digest(str(claim.key))}", 253)
        binding = Binding(
            self._bucket, claim.spec.backend_ref.name, "ReadOnly", asked.per_source_iprps, claim.metadata.uid
        )
        labels = proxy_secrets.labels_for(claim, contract.BINDING_ROLE, self._bucket)
        self._known_secrets.add((await proxy_secrets.put(ctx, old, name, binding.data(), labels)).key.name)

    def _labels(self, role: str, key: AccessKey) -> dict[str, str]:
        own = {contract.ACCESS_KEY_ID: key.id, contract.GENERATION: str(key.generation)}
        return proxy_secrets.labels_for(self._claim, role, self._bucket) | own
