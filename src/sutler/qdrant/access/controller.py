"""Keeps a QdrantAccessKey's token current, and revokes it."""

from collections.abc import Iterator
from dataclasses import replace

from sutler.credentials.metrics import export_lifetimes
from sutler.credentials.observe import ROTATION_RBAC, observe_rotation
from sutler.credentials.rotation import RotationPlan, plan_rotation
from sutler.credentials.secret_writer import SecretWriter
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.model import format_time
from sutler.qdrant import records
from sutler.qdrant.access import decide, issuing, revocation
from sutler.qdrant.access.servers import PointWriter
from sutler.qdrant.access.signer import (
    ALLOW_NAMESPACES,
    QdrantSettings,
    Signer,
    admits,
    signer_of,
    signing_key,
)
from sutler.qdrant.access.sweeper import Sweeper
from sutler.qdrant.api.access_key import FINALIZER, REVOCABLE, QdrantAccessKey, seconds_in
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster import watched
from sutler.qdrant.protocol import versions
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.controls import parse_bool
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, Outcome, Ready, Stalled, Waiting
from sutler.runtime.rbac import reads
from sutler.runtime.secrets import Secret

ASK_AGAIN_SECONDS = 5

Pass = Context[QdrantAccessKey]


class AccessKeyController(Controller[QdrantAccessKey]):
    kind = QdrantAccessKey
    finalizer = FINALIZER
    rbac = (reads(QdrantCluster), reads(watched.PODS), *ROTATION_RBAC)
    settings = (QdrantSettings,)

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, QdrantAccessKey)

    async def while_leading(self) -> None:
        await Sweeper(self.env).run()

    async def reconcile(self, ctx: Pass) -> Ready:
        obj = ctx.obj
        signer = ctx.view(QdrantCluster, signer_of, obj.cluster.name, obj.cluster.namespace)
        admitted = admits(ctx, obj.cluster, signer, obj.namespace)
        if signer and not admitted:
            await _withdraw(ctx, signer)
            raise _not_admitted(obj)
        secret = await ctx.secret(obj.secret_name)
        if secret is None and (await records.read(ctx)).ids:  # its tokens are about to be revoked
            secret = await ctx.secret(obj.secret_name, fresh=True)
        own = secret if secret and ctx.owns(secret.metadata) else None
        plan, writer = _plan_rotation(ctx, own)
        record, plan = await revocation.end_overlaps(ctx, signer, plan, writer, issuing.token_id(own))

        failure = self.env.shared(PointWriter).failure(ctx, obj.cluster) if record.ids and admitted else None
        if failure:
            message = f"Sutler can neither revoke nor repair tokens on {obj.cluster}: {failure.message}"
            ctx.condition("TokensUnchecked", True, "CheckFailing", message)
        else:
            ctx.drop_condition("TokensUnchecked")
        if not admitted:  # the Secret stays: a restore may bring the key back before its cluster
            raise _not_admitted(obj)
        signer = _checked(obj, signer)
        key = await signing_key(ctx, signer.cluster)
        if secret and not own:
            cure = "delete it, or create this QdrantAccessKey again with another secretName"
            raise Waiting("SecretNotOwned", f"Secret {obj.secret_name} belongs to something else; {cure}")
        record = await issuing.keep_token(ctx, signer, key.value, plan, writer, record)
        if key.trouble:
            raise key.trouble
        if failure and issuing.token_id(await ctx.secret(obj.secret_name)) in failure.missing:
            message = f"Qdrant refuses the token, and Sutler cannot put its point back: {failure.message}"
            raise Waiting("PointMissing", message)
        later = "" if record.ids == set(ctx.status.token_ids or ()) else ", and works once Qdrant is up"
        return Ready("TokenIssued", f"the token is in Secret {obj.secret_name}{later}")

    async def finalize(self, ctx: Pass) -> None:
        cluster = ctx.obj.cluster
        if not self.env.cache.covers(cluster.namespace):
            return
        signer = ctx.view(QdrantCluster, signer_of, cluster.name, cluster.namespace)
        if trouble := await revocation.end_all(ctx, signer):
            raise trouble
        if not (await records.read(ctx)).irrevocable.tokens:  # else the sweeper deletes it once they end
            await ctx.remove(SECRET_METADATA, records.name_of(ctx.obj), cluster.namespace)

    def summarize(self, ctx: Pass, outcome: Outcome) -> None:
        status = ctx.status
        if isinstance(outcome, Ready):
            status.phase, status.error = "Ready", None
        else:
            status.phase = "Failed" if isinstance(outcome, Stalled | Failed) else "Pending"
            status.error = outcome.message

    @classmethod
    def preview(
        cls, before: QdrantAccessKey | None, after: QdrantAccessKey, related: Related
    ) -> Iterator[Effect]:
        if fault := decide.fault(after.spec):
            yield Effect(f"no token is issued: {fault}")
        elif before is None:
            life = f"lasts {after.spec.ttl}" if seconds_in(after.spec.ttl) else "never expires"
            yield Effect(f"Secret {after.secret_name} gets a token that {life}: {decide.scope(after.spec)}")
        elif decide.digest(before.spec) != decide.digest(after.spec):
            yield Effect(f"the token in Secret {after.secret_name} is re-issued: {decide.scope(after.spec)}")
            if before.credential and before.credential.revocable:
                yield Effect("the old token is revoked when its overlap ends")
            elif before.status.issued_at:
                end = before.status.expires_at
                until = format_time(end) if end else "the cluster's API key changes"
                yield Effect(f"the old token cannot be revoked, and keeps its rights until {until}")


def _not_admitted(obj: QdrantAccessKey) -> Waiting:
    """It tells a stranger neither whether the cluster exists, nor whom it admits."""
    return Waiting(
        "NamespaceNotAllowed",
        f"QdrantCluster {obj.cluster} does not exist, or does not admit this namespace; its owner can "
        f"add {obj.namespace} to the comma-separated annotation {ALLOW_NAMESPACES} in its manifest",
    )


def _checked(obj: QdrantAccessKey, signer: Signer | None) -> Signer:
    """Raises unless a token can be made that the cluster would read."""
    if fault := decide.fault(obj.spec):
        raise Stalled("InvalidSpec", fault)
    if signer is None:
        raise Waiting("ClusterNotFound", f"QdrantCluster {obj.cluster} does not exist; create it")
    if not signer.cluster.spec.api_key.jwt_rbac:
        message = f"QdrantCluster {obj.cluster} accepts no tokens; set its apiKey.jwtRbac to true"
        raise Waiting("JwtRbacDisabled", message)
    if signer.cluster.spec.release < (needed := decide.oldest_reader(obj.spec)):
        message = f"only Qdrant {versions.spell(needed)} and later read this token; upgrade {obj.cluster}"
        raise Waiting("VersionTooOld", message)
    return signer


def _plan_rotation(ctx: Pass, secret: Secret | None) -> tuple[RotationPlan, SecretWriter]:
    spec, refusal = ctx.obj.spec, ctx.obj.rotation_refusal
    every = decide.renewal_period(spec) if seconds_in(spec.renew_before) and not decide.fault(spec) else None
    snapshot, token_id = observe_rotation(ctx, secret, every), issuing.token_id(secret)
    policy, writer = snapshot.policy, SecretWriter(ctx, snapshot)
    if parse_bool(ctx.obj.metadata.annotations.get(REVOCABLE)) is None:
        ctx.event("InvalidAnnotation", f'{REVOCABLE} is ignored; write "true" or "false"', warning=True)
    # A key that has just opted out still has a token that can be revoked.
    if refusal and (snapshot.ledger.is_requested(policy) or policy.every) and not token_id:
        if not ctx.obj.status.holds("RotationRefused"):
            ctx.event("RotationRefused", refusal, warning=True)
        ctx.condition("RotationRefused", True, "NoTtl", refusal)
        snapshot = replace(snapshot, policy=replace(policy, request=None, every=None))
    else:
        ctx.drop_condition("RotationRefused")
    # Without an ID there is no token to revoke, so revoke-now takes effect with the next token.
    return plan_rotation(snapshot, ctx.now, token_id, revoke_all=None if token_id else False), writer


async def _withdraw(ctx: Pass, signer: Signer) -> None:
    if trouble := await revocation.end_all(ctx, signer):
        ctx.condition("TokensUnchecked", True, trouble.reason, f"not yet revoked: {trouble.message}")
        ctx.wake_after(ASK_AGAIN_SECONDS)
    else:
        ctx.drop_condition("TokensUnchecked")
    await ctx.remove(SECRET_METADATA, ctx.obj.secret_name)
    status = ctx.status
    status.secret_ref = status.credential = status.key_fingerprint = None
    status.issued_at = status.expires_at = status.renew_at = None
