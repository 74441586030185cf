"""Keeps a QdrantAccessKey's token current, and revokes it."""

from collections.abc import Iterator

from sutler.credentials.metrics import export_lifetimes
from sutler.credentials.observe import ROTATION_RBAC
from sutler.credentials.reasons import ROTATION
from sutler.credentials.secret_writer import SecretWriter
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.model import format_time
from sutler.qdrant import records
from sutler.qdrant.access import apply, claims, signing, status
from sutler.qdrant.access.observe import observe
from sutler.qdrant.access.plan import not_admitted, plan_revocation, plan_token
from sutler.qdrant.access.reasons import KeyCondition, KeyEvent, KeyReason
from sutler.qdrant.access.sweeper import Sweeper
from sutler.qdrant.api.access_key import FINALIZER, QdrantAccessKey, seconds_in
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster import resources
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, Outcome, Ready, Stalled
from sutler.runtime.rbac import reads
from sutler.runtime.reasons import CommonReason

RETRY_SECONDS = 5


class AccessKeyController(Controller[QdrantAccessKey]):
    kind = QdrantAccessKey
    finalizer = FINALIZER
    rbac = (reads(QdrantCluster), reads(resources.PODS), *ROTATION_RBAC)
    reports = (KeyCondition, KeyReason, KeyEvent, CommonReason.INVALID_SPEC, *ROTATION)
    settings = (signing.QdrantSettings,)

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, QdrantAccessKey)

    async def while_leading(self) -> None:
        await Sweeper(self.env).run()

    async def reconcile(self, ctx: Context[QdrantAccessKey]) -> Ready:
        key = ctx.obj
        view = ctx.view(QdrantCluster, signing.view_of, key.cluster.name, key.cluster.namespace)
        admitted = signing.admits(ctx, key.cluster, view, key.namespace)
        if view and not admitted:
            if error := await apply.revoke_all(ctx, view):
                ctx.wake_after(RETRY_SECONDS)
            await ctx.remove(SECRET_METADATA, key.secret_name)
            status.report_withdrawal(ctx, error)
            raise not_admitted(key)

        snapshot = await observe(ctx, view, admitted)
        # Revoking comes first, so that it waits for no new token.
        revocation, writer = plan_revocation(snapshot, ctx.now), SecretWriter(ctx, snapshot.rotation)
        status.report_warnings(ctx, revocation.rotation_refusal, snapshot.sweep_failure)
        rotation = await apply.revoke(ctx, view, revocation, writer)
        token_id, record = await apply.issue(ctx, plan_token(snapshot, revocation, ctx.now), rotation, writer)
        return status.readiness(ctx, token_id, record, snapshot.sweep_failure)

    async def finalize(self, ctx: Context[QdrantAccessKey]) -> None:
        cluster = ctx.obj.cluster
        if not self.env.cache.covers(cluster.namespace):
            return
        view = ctx.view(QdrantCluster, signing.view_of, cluster.name, cluster.namespace)
        if error := await apply.revoke_all(ctx, view):
            raise error
        if not (await records.read(ctx)).irrevocable.tokens:  # else the sweeper deletes it once they end
            await ctx.remove(SECRET_METADATA, records.name_of(ctx.obj), cluster.namespace)

    def summarize(self, ctx: Context[QdrantAccessKey], outcome: Outcome) -> None:
        if isinstance(outcome, Ready):
            ctx.status.phase, ctx.status.error = "Ready", None
        else:
            ctx.status.phase = "Failed" if isinstance(outcome, Stalled | Failed) else "Pending"
            ctx.status.error = outcome.message

    @classmethod
    def preview(
        cls, before: QdrantAccessKey | None, after: QdrantAccessKey, related: Related
    ) -> Iterator[Effect]:
        if error := claims.spec_error(after.spec):
            yield Effect(f"no token is issued: {error}")
        elif before is None:
            life = f"lasts {after.spec.ttl}" if seconds_in(after.spec.ttl) else "never expires"
            yield Effect(f"Secret {after.secret_name} gets a token that {life}: {claims.scope(after.spec)}")
        elif claims.digest(before.spec) != claims.digest(after.spec):
            yield Effect(f"the token in Secret {after.secret_name} is re-issued: {claims.scope(after.spec)}")
            if before.credential and before.credential.revocable:
                yield Effect("the old token is revoked when its overlap ends")
            elif before.status.issued_at:
                end = before.status.expires_at
                until = format_time(end) if end else "the cluster's API key changes"
                yield Effect(f"the old token cannot be revoked, and keeps its rights until {until}")
