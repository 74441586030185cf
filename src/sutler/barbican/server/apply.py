"""Carries out a plan, one condition at a time. A step that fails stops only those that depend on it."""

from functools import partial

from sutler.barbican import watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.conditions import Conditions
from sutler.barbican.protocol.ini import IniError
from sutler.barbican.protocol.releases import Release
from sutler.barbican.reasons import BarbicanCondition, BarbicanReason
from sutler.barbican.server import (
    config,
    deployment,
    jobs,
    logins,
    manifests,
    mariadb,
    moves,
    pods,
    record,
    status,
)
from sutler.barbican.server.logins import Login
from sutler.barbican.server.plan import Inputs, Plan, PodAction, Snapshot, after_rollout, plan_pods
from sutler.barbican.stores.projection import Projection
from sutler.kube.errors import Forbidden, Invalid
from sutler.kube.resource import Json
from sutler.runtime.context import Context
from sutler.runtime.outcome import Failed, NotReady, Ready, Stalled, Waiting
from sutler.workloads.objects import apply_or_remove


class Apply:
    def __init__(self, ctx: Context[Barbican], snapshot: Snapshot, plan: Plan) -> None:
        self._ctx, self._snapshot, self._plan = ctx, snapshot, plan
        self._conditions = Conditions(ctx)
        self._inputs = snapshot.inputs if isinstance(snapshot.inputs, Inputs) else None
        self._config: str | None = None
        """The name of the config Secret, once it is written."""
        self._timeouts = True
        """False for pods that were started without timeouts, until their config or image changes."""
        self._on_trial = False
        """Whether the db-sync Job is trying the database login, or has failed with it."""

    async def run(self) -> Ready:
        ctx, barbican, snapshot, store = self._ctx, self._ctx.obj, self._snapshot, self._plan.store
        step = self._conditions.step
        ctx.status.endpoint = endpoint = barbican.endpoint(ctx.env.cluster_domain)
        status.report_stores(ctx, snapshot)
        with step(BarbicanCondition.SECRETS_READY) as passed:
            if not isinstance(snapshot.inputs, Inputs):
                raise snapshot.inputs
            passed(Ready(BarbicanReason.SECRETS_AVAILABLE))
        with step(BarbicanCondition.SECRET_STORES_READY) as passed:
            if not isinstance(snapshot.store, Projection):
                raise snapshot.store
            if snapshot.store_hold:
                raise snapshot.store_hold
            passed(Ready(BarbicanReason.ALL_STORES_PROJECTED))
        with step(BarbicanCondition.NETWORK_POLICY_READY) as passed:  # before any pod starts
            urls = [*(ctx.status.projected_secret_store_hosts or ()), *([store.server.url] if store else [])]
            wanted = manifests.network_policy(barbican, urls, ctx.env.namespace)
            present = await apply_or_remove(ctx, watched.NETWORK_POLICIES, barbican.name, wanted)
            passed(
                Ready(
                    BarbicanReason.NETWORK_POLICY_READY
                    if present
                    else BarbicanReason.NETWORK_POLICY_NOT_REQUIRED
                )
            )

        await self._save_release()
        migrated, live = await self._migrate(), snapshot.deployment
        with step(BarbicanCondition.DEPLOYMENT_READY) as passed:
            live = await self._deploy(migrated)
            passed(status.rollout(ctx, live))
        with step(BarbicanCondition.HPA_READY) as passed:
            present = await apply_or_remove(
                ctx, watched.AUTOSCALERS, barbican.name, manifests.autoscaler(barbican)
            )
            passed(status.autoscaler(barbican, present))
        with step(BarbicanCondition.VPA_READY) as passed:
            passed(await self._autoscale_vertically())
        with step(BarbicanCondition.HTTP_ROUTE_READY) as passed:
            wanted = manifests.http_route(barbican)
            if wanted and not ctx.installed(watched.HTTP_ROUTES):
                raise Waiting(
                    BarbicanReason.GATEWAY_API_NOT_INSTALLED,
                    "install the Gateway API's CRDs, or remove spec.gateway",
                )
            passed(status.route(await apply_or_remove(ctx, watched.HTTP_ROUTES, barbican.name, wanted)))
        with step(BarbicanCondition.BARBICAN_API_READY) as passed:
            passed(await status.health(ctx, live))
        if self._config:
            await deployment.prune_configs(ctx, live, self._config)
        return self._conditions.conclude(f"release {ctx.status.installed_release} answers at {endpoint}")

    async def _autoscale_vertically(self) -> Ready:
        ctx, wanted = self._ctx, manifests.vertical_autoscaler(self._ctx.obj)
        if wanted and not ctx.installed(watched.VERTICAL_AUTOSCALERS):
            raise Waiting(
                BarbicanReason.VPA_NOT_INSTALLED,
                "install the Vertical Pod Autoscaler, or remove spec.deployment.verticalAutoscaling",
                recheck=15,
            )
        try:
            present = await apply_or_remove(ctx, watched.VERTICAL_AUTOSCALERS, ctx.obj.name, wanted)
        except (Forbidden, Invalid) as error:
            raise Failed(BarbicanReason.VPA_ERROR, str(error)) from None
        return Ready(BarbicanReason.VPA_READY if present else BarbicanReason.VPA_NOT_REQUIRED)

    async def _save_release(self) -> None:
        ctx, plan = self._ctx, self._plan
        if installed := plan.installed:
            if plan.annotate:
                await ctx.patch({"metadata": {"annotations": installed.annotations}})
            ctx.status.installed_release, ctx.status.installed_image = installed.release, installed.image
        if plan.record != self._snapshot.record:
            await record.write(ctx, plan.record)
        upgrading = installed and isinstance(plan.release, Release) and not plan.at_release
        ctx.status.target_release = str(plan.release) if upgrading else None

    async def _migrate(self) -> bool:
        """Returns whether the database is ready for pods with the current spec."""
        ctx, conditions, plan, inputs = self._ctx, self._conditions, self._plan, self._inputs
        if isinstance(plan.release, Stalled):
            await jobs.pause_clean(ctx)
            conditions.fail(BarbicanCondition.DATABASE_READY, plan.release)
            conditions.fail(
                BarbicanCondition.DB_CLEAN_READY,
                Waiting(BarbicanReason.DB_CLEAN_BLOCKED, "paused until the release is corrected"),
            )
            return False
        if self._snapshot.database_hold:
            conditions.fail(BarbicanCondition.DATABASE_READY, self._snapshot.database_hold)
            return False
        if inputs and plan.store:
            try:
                self._config = await self._write_config(plan.release, plan.store, inputs)
            except IniError as error:
                conditions.fail(
                    BarbicanCondition.SECRETS_READY, Stalled(BarbicanReason.CONFIG_ERROR, str(error))
                )
        if not inputs or not self._config:
            for type_ in (BarbicanCondition.DB_CLEAN_READY, BarbicanCondition.DATABASE_READY):
                conditions.fail(type_, self._waiting_for())
            return False
        with conditions.step(BarbicanCondition.DB_CLEAN_READY) as passed:
            passed(await jobs.schedule_clean(ctx, self._config, inputs.database, migrated=plan.at_release))
        with conditions.step(BarbicanCondition.DATABASE_READY) as passed:
            await mariadb.provide(ctx)
            login = logins.for_db_sync(ctx.obj, inputs.database)
            await deployment.write_login(ctx, login)
            try:
                passed(await jobs.migrate(ctx, self._config, login))
            except NotReady:
                self._on_trial = not jobs.sync_is_stuck(ctx)
                raise
            if self._timeouts:  # else the indexes wait for the same change
                await jobs.add_indexes(ctx, self._config, login)
        return plan.at_release and conditions.is_true(BarbicanCondition.DATABASE_READY)

    async def _write_config(self, release: Release, store: Projection, inputs: Inputs) -> str:
        ctx = self._ctx
        render = partial(config.render, ctx.obj, release, store, inputs.policy, ctx.env.cluster_domain)
        unchanged = self._pods_run(manifests.config_name(ctx.obj, render(timeouts=False)))
        self._timeouts = not unchanged or manifests.has_timeouts(self._snapshot.deployment)
        return await deployment.write_config(ctx, render(timeouts=self._timeouts))

    def _pods_run(self, config_name: str | None) -> bool:
        return pods.runs(self._snapshot.deployment, config_name, str(self._ctx.obj.spec.image))

    async def _deploy(self, migrated: bool) -> Json:
        ctx, plan, live = self._ctx, self._plan, self._snapshot.deployment
        action = plan_pods(self._snapshot, plan, migrated=migrated)
        if action is PodAction.STOP_FOR_MOVE or (action is PodAction.ROLL and plan.record.stopped):
            # A Deployment that is refused only after the move would leave no pods, and no way back.
            assert plan.store and self._config, "the db-sync Job has run with them"
            await deployment.dry_run(ctx, self._config, self._logins(migrated), plan.store.ca_secret)
        if action is PodAction.ROLL:
            assert plan.store and self._config, "the db-sync Job has run with them"
            location = record.StoreLocation.of(ctx.obj, plan.store)
            await record.write(ctx, after_rollout(plan.record, logins.database_address(ctx.obj), location))
            try:
                live = await deployment.roll(
                    ctx, live, self._config, self._logins(migrated), plan.store, timeouts=self._timeouts
                )
            except (Forbidden, Invalid):
                if live:  # a refused edit must not let the pods' logins expire
                    await self._renew(live, migrated)
                raise
            ctx.status.projected_secret_stores = [plan.store.name]
            ctx.status.projected_secret_store_hosts = [plan.store.server.url]
            return live
        if action is PodAction.KEEP:
            if not live:
                raise self._waiting_for()
            live = await self._renew(live, migrated)
            if plan.record.stopped:
                live = await deployment.scale(ctx, ctx.obj.spec.min_replicas)
                await record.write(ctx, plan.record.model_copy(update={"stopped": False}))
            return live

        stopped = plan.record.model_copy(update={"stopped": True})
        await record.write(ctx, stopped)
        if live and live["spec"].get("replicas") != 0:
            await deployment.scale(ctx, 0)
        if action is PodAction.STOP_FOR_MOVE:
            raise Waiting(
                BarbicanReason.WAITING_FOR_DEPLOYMENT, "waiting for the API pods to stop before they move"
            )
        if self._snapshot.pods_stopped and ctx.status.projected_secret_stores:
            await self._release_store(stopped)
        raise Waiting(
            BarbicanReason.WAITING_FOR_SECRET_STORES,
            "the API pods stop, since their managed store was deleted;"
            " they start again once SecretStoresReady and DatabaseReady are True",
        )

    async def _renew(self, live: Json, migrated: bool) -> Json:
        ctx, store = self._ctx, self._snapshot.store
        if isinstance(store, Projection) and logins.store(ctx.obj, store).account in deployment.accounts(
            live
        ):
            await deployment.provide_store_ca(ctx, store)
        return await deployment.renew_logins(ctx, live, self._logins(migrated))

    async def _release_store(self, stopped: record.Record) -> None:
        """Lists the deleted store's secrets while its secret ID works, then lets its finalizer go on."""
        ctx, store = self._ctx, stopped.store
        if store and store.last_names is None:
            names = await moves.list_secrets(store, await logins.secret_id_of_pods(ctx))
            store = store.model_copy(update={"last_names": names})
            await record.write(ctx, stopped.model_copy(update={"store": store}))
        ctx.status.projected_secret_stores = ctx.status.projected_secret_store_hosts = None

    def _logins(self, migrated: bool) -> list[Login]:
        inputs, store = self._inputs, self._snapshot.store
        usable = [logins.store(self._ctx.obj, store)] if isinstance(store, Projection) else []
        if inputs:
            # Where a Job can run, it is the test of a new database password.
            untested = self._config and not migrated
            # A dynamic login expires, so it waits only for a Job that runs, and tests nothing else.
            tried_alone = self._on_trial and self._pods_run(self._config)
            urgent = self._ctx.obj.spec.database.is_dynamic and not tried_alone
            usable += [inputs.keystone, *([inputs.database] if urgent or not untested else [])]
        return usable

    def _waiting_for(self) -> Waiting:
        if not self._plan.store:
            return Waiting(BarbicanReason.WAITING_FOR_SECRET_STORES, "waiting for SecretStoresReady")
        if not self._inputs:
            return Waiting(BarbicanReason.WAITING_FOR_SECRETS, "waiting for SecretsReady")
        return Waiting(BarbicanReason.WAITING_FOR_DEPLOYMENT, "waiting for DatabaseReady")
