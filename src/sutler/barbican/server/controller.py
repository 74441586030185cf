"""Brings a Barbican up, and changes its pods only after the database is ready for the change."""

from collections.abc import Iterable

from sutler.barbican import watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.conditions import Conditions
from sutler.barbican.reasons import BarbicanCondition, BarbicanEvent, BarbicanReason, HoldReason, SharedReason
from sutler.barbican.server import jobs, mariadb, record, status
from sutler.barbican.server.apply import Apply
from sutler.barbican.server.metrics import RunMetrics
from sutler.barbican.server.moves import MoveGuard
from sutler.barbican.server.observe import observe
from sutler.barbican.server.plan import plan_barbican, unsupported
from sutler.barbican.server.preview import effects
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Ready
from sutler.runtime.rbac import OWNS_SECRETS, allow, owns, reads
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
    rbac = (
        OWNS_SECRETS,
        reads(BarbicanSecretStore),
        *map(reads, (watched.PODS, watched.CONFIG_MAP_METADATA, watched.MARIADBS)),
        *map(owns, (watched.DEPLOYMENTS, watched.SERVICES, watched.DISRUPTION_BUDGETS)),
        *map(owns, (watched.JOBS, watched.CRON_JOBS, *mariadb.RESOURCES)),
        *map(owns, (watched.AUTOSCALERS, watched.NETWORK_POLICIES, watched.HTTP_ROUTES)),
        *(allow(store, "get") for store in watched.EXTERNAL_STORES.values()),
    )

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        self._runs = {name: RunMetrics(env.metrics.registry, name) for name in ("db-sync", "db-clean")}
        self._guard = MoveGuard()

    async def reconcile(self, ctx: Context[Barbican]) -> Ready:
        for component, metrics in self._runs.items():
            metrics.observe(ctx.obj.key, jobs.last_run(ctx, component))
        status.report_spec(ctx)
        await mariadb.sync_cleanup_policy(ctx)
        if refusal := unsupported(ctx.obj.spec):
            conditions = Conditions(ctx)
            conditions.fail(BarbicanCondition.SECRETS_READY, refusal)
            return conditions.conclude("")
        snapshot = await observe(ctx, self._guard)
        return await Apply(ctx, snapshot, plan_barbican(snapshot)).run()

    async def finalize(self, ctx: Context[Barbican]) -> None:
        await mariadb.release(ctx, drop=mariadb.deletion_asked(ctx.obj))
        if ctx.obj.spec.database.cluster_ref and mariadb.deletion_asked(ctx.obj):
            await record.remove(ctx)
        for metrics in self._runs.values():
            metrics.observe(ctx.obj.key, None)

    @classmethod
    def preview(cls, before: Barbican | None, after: Barbican, related: Related) -> Iterable[Effect]:
        return effects(before, after)
