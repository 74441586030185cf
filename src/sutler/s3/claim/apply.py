"""Grants and ends access to a bucket. It needs Kubernetes alone, so it works while the store is down."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from sutler.credentials.consumers import rolling_out
from sutler.credentials.ledger import overlap_end
from sutler.credentials.observe import observe_rotation
from sutler.credentials.rotation import Cause, RotationPlan, plan_rotation
from sutler.credentials.secret_writer import SecretWriter
from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.errors import Conflict
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled
from sutler.runtime.ownership import OWNER, mark_of
from sutler.runtime.secrets import Secret
from sutler.s3 import contract, proxy_secrets
from sutler.s3.api.backend import S3BackendSpec
from sutler.s3.api.claim import BucketClaim
from sutler.s3.claim.keys import ROTATE, AccessKey, endings, newest, open_ended, random_pair
from sutler.s3.claim.plan import Terms
from sutler.s3.contract import Binding, Connection, Credential, Scope, shortened
from sutler.s3.settings import S3Settings

_ROLES = (contract.CREDENTIAL_ROLE, contract.ORPHAN_ROLE, contract.BINDING_ROLE)


@dataclass
class Holdings:
    """What the proxy's namespace holds under a claim's name."""

    keys: list[AccessKey] = field(default_factory=list)
    binding: Secret | None = None
    leftovers: list[Secret] = field(default_factory=list)
    """Unusable, or left by an earlier claim of the same name."""
    names: set[str] = field(default_factory=set)


async def holdings(ctx: Context[BucketClaim]) -> Holdings:
    claim, home, held = ctx.obj, proxy_secrets.home(ctx.env), Holdings()
    for role in _ROLES:
        for name in proxy_secrets.names_of(ctx, home, role):
            secret = await ctx.secret(name, home)
            if secret is None or not _is_named_for(secret, claim):
                continue
            held.names.add(name)
            # One without a mark comes from another operator.
            ours = secret.annotations.get(OWNER, mark_of(claim)) == mark_of(claim)
            if ours and role == contract.BINDING_ROLE and held.binding is None:
                held.binding = secret
            elif ours and role != contract.BINDING_ROLE and (key := _usable(secret, claim)):
                held.keys.append(key)
            else:
                held.leftovers.append(secret)
    return held


async def end(ctx: Context[BucketClaim]) -> None:
    """Ends every key and any anonymous access, on the API server's own word."""
    held = await _listed(ctx)
    for secret in held:
        await proxy_secrets.delete(ctx, secret)
    if held:
        ctx.event("Revoked", "revoked every key of the claim")
    ctx.status.credential = ctx.status.access_key_id = None
    if ctx.status.condition("CredentialsProvisioned"):
        ctx.condition("CredentialsProvisioned", False, "Revoked", "the proxy refuses this claim's keys")


async def remove_connections(ctx: Context[BucketClaim], keep: str | None = None) -> None:
    for name in proxy_secrets.names_of(ctx, ctx.obj.namespace, contract.CONSUMER_ROLE):
        if name != keep:
            await ctx.remove(SECRET_METADATA, name)


class Grant:
    """Writes the keys, the claim's Secret and the anonymous binding, in an order that is safe to cut."""

    def __init__(
        self, ctx: Context[BucketClaim], held: Holdings, bucket: str, backend: S3BackendSpec, terms: Terms
    ) -> None:
        self._ctx, self._claim, self._held = ctx, ctx.obj, held
        self._bucket, self._backend, self._terms = bucket, backend, terms
        self._url = ctx.env.settings(S3Settings).proxy_url(ctx.env.namespace)

    async def apply(self, *, first: bool) -> None:
        """`first` says that this pass bound the bucket, so that no earlier pass can have stored a key."""
        ctx, claim = self._ctx, self._claim
        for secret in self._held.leftovers:
            await proxy_secrets.delete(ctx, secret)
        await self._bind_anonymous()
        keys = {key.id: key for key in self._held.keys}
        try:
            consumer = await ctx.own_secret(claim.secret_name)
        except Stalled:  # naming somebody else's Secret is no way out of a quota or a revocation
            await self._revoke(None, keys)
            for each in keys.values():
                await self._store(each, each.credential.expires_at)
            raise
        plan, writer = await self._revoke(consumer, keys)
        current, plan = await self._current(plan, consumer, keys, first)
        earlier = [key for key in keys.values() if key.id != current.id]
        stored = await self._deliver(current, plan, writer)
        # Only once the successor is out do the earlier keys get their end.
        rolling = bool(plan.ledger.retired) and rolling_out(ctx, stored)
        ledger = {each.id: overlap_end(each, rolling) for each in plan.ledger.retired}
        ends = endings(earlier, ledger, ctx.now, plan.policy.overlap)
        for key in earlier:
            await self._store_until(key, ends[key.id])
        await remove_connections(ctx, keep=claim.secret_name)
        writer.report(plan, scope=f"bucket {self._bucket} on {current.credential.backend}")
        self._report(stored, current)

    async def _revoke(
        self, consumer: Secret | None, keys: dict[str, AccessKey]
    ) -> tuple[RotationPlan, SecretWriter]:
        """Deletes the keys that are due, and takes them out of `keys`, before anything that could fail."""
        ctx, spec = self._ctx, self._claim.spec
        snapshot = observe_rotation(ctx, consumer, spec.rotate_every, spec.overlap)
        plan, writer = (
            plan_rotation(snapshot, ctx.now, self._delivered(consumer)),
            SecretWriter(ctx, snapshot),
        )
        if plan.revokes_all:
            # After that end, a key can only be a successor that nobody has been given yet.
            if not (snapshot.ledger.ended_at or (ctx.status.credential and ctx.status.credential.ended_at)):
                for secret in await _listed(ctx):
                    if secret.labels[contract.ROLE] != contract.BINDING_ROLE:
                        await proxy_secrets.delete(ctx, secret)
                keys.clear()
            await writer.save_ledger(plan)
        for old in plan.expired:
            if key := keys.pop(old.id, None):
                await self._store_until(key, ctx.now)
        plan = plan.revoked([old.id for old in plan.expired])
        await writer.save_ledger(plan)
        return plan, writer

    async def _current(
        self, plan: RotationPlan, consumer: Secret | None, keys: dict[str, AccessKey], first: bool
    ) -> tuple[AccessKey, RotationPlan]:
        """The key to deliver, stored."""
        ctx, delivered = self._ctx, self._delivered(consumer)
        serving = open_ended(keys.values(), {each.id for each in plan.ledger.retired})
        previous = next((key for key in serving if key.id == delivered), None)
        key = newest(serving, delivered)
        cut_short = key is not previous and (previous is not None or plan.cause is Cause.ENDED)
        if key is None or (not cut_short and (plan.cause or key.is_due(self._request))):
            if not first and {each.key.name for each in await _listed(ctx)} - self._held.names:
                raise Conflict(409, "the cache lags behind this claim's keys")
            previous, key = key, self._mint()
        replaces = cut_short or key.stored is None
        key = await self._store(key, None)
        if replaces or plan.first:
            plan = plan.issued(previous.id if replaces and previous else None)
        return key, plan

    def _delivered(self, consumer: Secret | None) -> str | None:
        if consumer is None:
            return self._ctx.status.access_key_id
        return consumer.data.get("AWS_ACCESS_KEY_ID", b"").decode(errors="replace")

    @property
    def _request(self) -> str | None:
        return self._claim.metadata.annotations.get(ROTATE) or None

    def _mint(self) -> AccessKey:
        backend = self._claim.spec.backend_ref.name
        credential = Credential(*random_pair(), backend, (Scope(self._bucket, backend),))
        if last := newest(self._held.keys, None):
            return last.followed_by(credential, last.generation + 1, self._request)
        return AccessKey(credential, 0, self._request)

    async def _store(self, key: AccessKey, expires_at: datetime | None) -> AccessKey:
        credential = replace(
            key.credential,
            scopes=(Scope(self._bucket, key.credential.backend),),
            claim_uid=self._claim.metadata.uid,
            soft_quota=self._terms.soft_quota,
            hard_quota=self._terms.hard_quota,
            expires_at=expires_at,
        )
        name = contract.credential_name(key.id)
        assert name
        key = replace(key, credential=credential)
        labels = self._labels(contract.CREDENTIAL_ROLE, key)
        stored = await proxy_secrets.put(
            self._ctx, key.stored, name, credential.data(), labels, key.annotations()
        )
        return replace(key, stored=stored)

    async def _store_until(self, key: AccessKey, end: datetime) -> None:
        if end > self._ctx.now:
            await self._store(key, end)
            self._ctx.wake_at(end)
        elif key.stored:
            await proxy_secrets.delete(self._ctx, key.stored)

    async def _deliver(self, key: AccessKey, plan: RotationPlan, writer: SecretWriter) -> Secret:
        connection = Connection(
            key.id,
            key.credential.secret_access_key,
            self._backend.region,
            self._url,
            self._bucket,
            self._backend.addressing_style,
        )
        labels = self._labels(contract.CONSUMER_ROLE, key)
        return await writer.write(plan, self._claim.secret_name, connection.data(), labels=labels)

    async def _bind_anonymous(self) -> None:
        ctx, claim, old = self._ctx, self._claim, self._held.binding
        if not self._terms.public or not (asked := claim.spec.anonymous_access):
            if old:
                await proxy_secrets.delete(ctx, old)
            return
        name = shortened(f"anon-{claim.namespace}-{claim.name}", 253)
        if old is None and await ctx.secret(name, proxy_secrets.home(ctx.env)):  # a-b/c and a/b-c meet here
            name = shortened(f"{name}-{proxy_secrets.digest(str(claim.key))}", 253)
        binding = Binding(
            self._bucket, claim.spec.backend_ref.name, "ReadOnly", asked.per_source_iprps, claim.metadata.uid
        )
        labels = proxy_secrets.labels_for(claim, contract.BINDING_ROLE, self._bucket)
        self._held.names.add((await proxy_secrets.put(ctx, old, name, binding.data(), labels)).key.name)

    def _labels(self, role: str, key: AccessKey) -> dict[str, str]:
        own = {contract.ACCESS_KEY_ID: key.id, contract.GENERATION: str(key.generation)}
        return proxy_secrets.labels_for(self._claim, role, self._bucket) | own

    def _report(self, stored: Secret, key: AccessKey) -> None:
        ctx, status = self._ctx, self._ctx.status
        status.access_key_id, status.bound_secret_name = key.id, stored.key.name
        status.proxy_endpoint = self._url
        status.rotated_at = status.credential.issued_at if status.credential else None
        ctx.condition("CredentialsProvisioned", True, "SecretWritten")


async def _listed(ctx: Context[BucketClaim]) -> list[Secret]:
    claim = ctx.obj
    selector = (
        f"{contract.ROLE} in ({','.join(_ROLES)}),{contract.CLAIM_NAMESPACE}={claim.namespace},"
        f"{contract.CLAIM_NAME}={shortened(claim.name)}"
    )
    found = map(
        ctx.env.secrets.remember, await ctx.kube.list(SECRETS.where(selector), proxy_secrets.home(ctx.env))
    )
    return [secret for secret in found if _is_named_for(secret, claim)]


def _is_named_for(secret: Secret, claim: BucketClaim) -> bool:
    """The labels cannot tell, as they shorten a long name."""
    named = mark_of(claim).removesuffix(claim.first_uid)
    return secret.annotations.get(OWNER, named).startswith(named)


def _usable(secret: Secret, claim: BucketClaim) -> AccessKey | None:
    try:
        key = AccessKey.read(secret)
    except contract.Unusable:
        return None
    fits = key.credential.backend == claim.spec.backend_ref.name and claim.spec.bucket_name in (
        "",
        key.bucket,
    )
    return key if fits and contract.credential_name(key.id) else None
