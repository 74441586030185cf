"""Brings a Barbican up, and changes its pods only after the database is ready for the change."""

from collections.abc import Iterable
from contextlib import suppress

from sutler.barbican import watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.conditions import Conditions
from sutler.barbican.reasons import BarbicanCondition, BarbicanEvent, BarbicanReason, HoldReason, SharedReason
from sutler.barbican.server import jobs, mariadb, record, status, suspension
from sutler.barbican.server.apply import Apply
from sutler.barbican.server.metrics import RunMetrics
from sutler.barbican.server.moves import MoveGuard
from sutler.barbican.server.observe import observe
from sutler.barbican.server.plan import plan_barbican
from sutler.barbican.server.preview import effects
from sutler.barbican.targets import cleanup, identity
from sutler.barbican.targets.clusters import TargetClusters, TargetSettings
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.controls import ABANDON
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import NotReady, Outcome, Ready, Stalled, Waiting
from sutler.runtime.rbac import allow, owns, reads
from sutler.runtime.reasons import CommonReason


class BarbicanController(Controller[Barbican]):
    kind = Barbican
    finalizer = "barbican.openstack.c5c3.io/finalizer"
    reports = (
        BarbicanCondition,
        BarbicanReason,
        BarbicanEvent,
        SharedReason,
        HoldReason,
        CommonReason.RECONCILE_ERROR,
    )
    settings = (TargetSettings,)
    rbac = (
        reads(BarbicanSecretStore),
        *map(reads, watched.READ),
        *map(owns, watched.OWNED),
        *(allow(store, "get") for store in watched.EXTERNAL_STORES.values()),
    )

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        self._runs = {name: RunMetrics(env.metrics.registry, name) for name in ("db-sync", "db-clean")}
        self._guard = MoveGuard()
        self._targets = env.shared(TargetClusters)

    async def while_leading(self) -> None:
        await self._targets.drop_unused()

    async def reconcile(self, ctx: Context[Barbican]) -> Ready:
        if ctx.obj.spec.suspend and not mariadb.deletion_asked(ctx.obj):
            # The one write under suspension: a request to drop the schema can still be withdrawn.
            with suppress(Waiting):
                await mariadb.sync_cleanup_policy(await self._targets.enter(ctx))
        suspension.stop_if_suspended(ctx)
        try:
            ctx = await self._enter(ctx)
        except (Waiting, Stalled) as unusable:
            conditions = Conditions(ctx)
            conditions.fail(BarbicanCondition.SECRETS_READY, unusable)
            return conditions.conclude("")
        await cleanup.set_needed(ctx, ctx.obj.spec.target_cluster_ref is not None)
        for component, metrics in self._runs.items():
            metrics.observe(ctx.obj.key, jobs.last_run(ctx, component))
        status.report_spec(ctx)
        await mariadb.sync_cleanup_policy(ctx)
        snapshot = await observe(ctx, self._guard)
        return await Apply(ctx, snapshot, plan_barbican(snapshot)).run()

    def summarize(self, ctx: Context[Barbican], outcome: Outcome) -> None:
        suspension.freeze_status(ctx)

    async def finalize(self, ctx: Context[Barbican]) -> None:
        if not ctx.obj.spec.target_cluster_ref:
            await self._release_database(ctx)
        elif cleanup.is_needed(ctx.obj):
            try:
                target = await self._enter(ctx)
            except NotReady as unusable:
                unusable.message += f'. To leave its objects where they are, annotate it {ABANDON}: "true"'
                raise
            ctx.status.projected_secret_stores = None  # from here on, an empty target is no surprise
            await ctx.save_status()
            await self._release_database(target)
            await cleanup.delete_objects(target, keep_secret=record.name_of(ctx.obj))
        await self.abandon(ctx)

    async def abandon(self, ctx: Context[Barbican]) -> None:
        await cleanup.set_needed(ctx, False)
        for metrics in self._runs.values():
            metrics.observe(ctx.obj.key, None)

    async def _enter(self, ctx: Context[Barbican]) -> Context[Barbican]:
        entered = await self._targets.enter(ctx)
        await identity.require_same_cluster(entered, record.name_of(ctx.obj))
        return entered

    async def _release_database(self, ctx: Context[Barbican]) -> None:
        await mariadb.release(ctx, drop=mariadb.deletion_asked(ctx.obj))
        if ctx.obj.spec.database.cluster_ref and mariadb.deletion_asked(ctx.obj):
            await record.remove(ctx)

    @classmethod
    def preview(cls, before: Barbican | None, after: Barbican, related: Related) -> Iterable[Effect]:
        return effects(before, after)
