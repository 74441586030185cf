"""Keeps a QdrantAccessKey's token current. Qdrant itself is never called."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from sutler.credentials.ledger import Ledger
from sutler.credentials.metrics import export_lifetimes
from sutler.credentials.rotation import ROTATES, Rotation
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.model import Model, format_time
from sutler.qdrant.access import decide
from sutler.qdrant.access.signer import ALLOW_NAMESPACES, Signer, SigningKey, signer_of, signing_key
from sutler.qdrant.api.access_key import TOKEN, URL, QdrantAccessKey, TokenRef, seconds_in
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.protocol import tokens, versions
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Outcome, Ready, Stalled, Waiting
from sutler.runtime.rights import reads
from sutler.runtime.secrets import Secret

ISSUED_FOR = "sutler.dev/issued-for"

Pass = Context[QdrantAccessKey]


class QdrantSettings(Model):
    qdrant_allow_all_namespaces: bool = False
    """Let a QdrantAccessKey in any namespace use any QdrantCluster, without that cluster's consent."""


class AccessKeyController(Controller[QdrantAccessKey]):
    kind = QdrantAccessKey
    rights = (reads(QdrantCluster), *ROTATES)
    settings = (QdrantSettings,)

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, QdrantAccessKey)

    async def reconcile(self, ctx: Pass) -> Ready:
        obj = ctx.obj
        signer = ctx.view(QdrantCluster, signer_of, obj.cluster.name, obj.cluster.namespace)
        if signer and not (
            signer.admits(obj.namespace) or self.env.settings(QdrantSettings).qdrant_allow_all_namespaces
        ):
            await _withdraw(ctx)
            raise Waiting(
                "NamespaceNotAllowed",
                f"QdrantCluster {obj.cluster} does not list {obj.namespace} in {ALLOW_NAMESPACES}; "
                f"its owner can allow it with: {signer.command_to_admit(obj.namespace)}",
            )
        if fault := decide.fault(obj.spec):
            raise Stalled("InvalidSpec", fault)
        if signer is None:
            raise Waiting("ClusterNotFound", f"QdrantCluster {obj.cluster} does not exist; create it")
        if not signer.api_key.jwt_rbac:
            message = f"QdrantCluster {obj.cluster} accepts no tokens; set its apiKey.jwtRbac to true"
            raise Waiting("JwtRbacDisabled", message)
        if signer.version < (needed := decide.oldest_reader(obj.spec)):
            message = f"only Qdrant {versions.spell(needed)} and later read this token; upgrade {obj.cluster}"
            raise Waiting("VersionTooOld", message)
        key = await signing_key(ctx, signer)
        secret = await ctx.secret(obj.secret_name)
        if secret and not ctx.owns(secret.metadata):
            cure = "delete it, or create this QdrantAccessKey again with another secretName"
            raise Waiting("SecretNotOwned", f"Secret {obj.secret_name} belongs to something else; {cure}")
        await _keep_token(ctx, signer, key, secret)
        if key.trouble:
            raise key.trouble
        return Ready("TokenIssued", f"the token is in Secret {obj.secret_name}")

    def summarize(self, ctx: Pass, outcome: Outcome) -> None:
        status = ctx.status
        if isinstance(outcome, Ready):
            status.phase, status.error = "Ready", None
        else:
            status.phase = "Pending" if isinstance(outcome, Waiting) else "Failed"
            status.error = outcome.message
            status.observed_generation = ctx.obj.status.observed_generation

    @classmethod
    def preview(cls, before: QdrantAccessKey | None, after: QdrantAccessKey) -> Iterator[Effect]:
        if fault := decide.fault(after.spec):
            yield Effect(f"no token is issued: {fault}")
        elif before is None:
            life = f"lasts {after.spec.ttl}" if seconds_in(after.spec.ttl) else "never expires"
            yield Effect(f"Secret {after.secret_name} gets a token that {life}: {decide.scope(after.spec)}")
        elif decide.digest(before.spec) != decide.digest(after.spec):
            yield Effect(f"the token in Secret {after.secret_name} is re-issued: {decide.scope(after.spec)}")
            if before.status.issued_at:
                end = before.status.expires_at
                until = format_time(end) if end else "the cluster's API key changes"
                yield Effect(f"the old token cannot be revoked, and keeps its rights until {until}")


async def _keep_token(ctx: Pass, signer: Signer, key: SigningKey, secret: Secret | None) -> None:
    spec, status = ctx.obj.spec, ctx.status
    rotation = _rotation(ctx, secret)
    times = _intact(ctx, key, secret)
    recovered = ctx.obj.status.phase in ("Pending", "Failed") and not key.trouble
    if times and rotation.due and ctx.now < (next_second := times.issued_at + timedelta(seconds=1)):
        ctx.wake_at(next_second)  # within one second, the new token would equal the old
    elif times is None or recovered or rotation.due or (times.renew_at and times.renew_at <= ctx.now):
        times = decide.timeline(spec, ctx.now)
        rotation.issued()
    stored = await ctx.write_secret(
        ctx.obj.secret_name,
        {TOKEN: decide.token(spec, key.value, times), URL: signer.url},
        annotations=rotation.annotations() | {ISSUED_FOR: decide.digest(spec)},
    )
    status.secret_ref = TokenRef(name=stored.key.name, key=TOKEN)
    status.issued_at, status.expires_at, status.renew_at = times.issued_at, times.expires_at, times.renew_at
    status.key_fingerprint = tokens.fingerprint(key.value)
    rotation.report(
        stored,
        scope=decide.scope(spec),
        expires_at=times.expires_at,
        renews_at=times.renew_at,
        revocable=False,
    )


def _intact(ctx: Pass, key: SigningKey, secret: Secret | None) -> decide.Timeline | None:
    """The stored token's timeline, if signing again for the same moment gives the same token."""
    spec, ledger = ctx.obj.spec, Ledger.on(secret) if secret else None
    # An issue date in the future would let whoever edits the Secret choose the expiry.
    if not secret or not ledger or ledger.issued_at > ctx.now:
        return None
    times = decide.timeline(spec, ledger.issued_at)
    same = secret.data.get(TOKEN) == decide.token(spec, key.value, times).encode()
    return times if same and secret.annotations.get(ISSUED_FOR) == decide.digest(spec) else None


def _rotation(ctx: Pass, secret: Secret | None) -> Rotation:
    spec, refusal = ctx.obj.spec, ctx.obj.rotation_refusal
    every = decide.renewal_period(spec) if seconds_in(spec.renew_before) else None
    rotation = Rotation(ctx, secret, every=every)
    if refusal and (rotation.requested or rotation.policy.every):
        if not ctx.obj.status.holds("RotationRefused"):
            ctx.event("RotationRefused", refusal, warning=True)
        ctx.condition("RotationRefused", True, "NoTtl", refusal)
        rotation.policy = replace(rotation.policy, request=None, every=None)
    else:
        ctx.drop_condition("RotationRefused")
    return rotation


async def _withdraw(ctx: Pass) -> None:
    await ctx.remove(SECRET_METADATA, ctx.obj.secret_name)
    status = ctx.status
    status.secret_ref = status.credential = status.key_fingerprint = None
    status.issued_at = status.expires_at = status.renew_at = None
