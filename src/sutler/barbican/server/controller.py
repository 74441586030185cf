"""Brings a Barbican up, and changes its pods only after the database is ready for the change."""

from collections.abc import Iterable

from sutler.barbican import watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol.ini import IniError
from sutler.barbican.protocol.releases import Release
from sutler.barbican.report import Report
from sutler.barbican.server import (
    config,
    exposure,
    inputs,
    jobs,
    logins,
    mariadb,
    moves,
    record,
    rollout,
    upgrades,
)
from sutler.barbican.server.inputs import Inputs
from sutler.barbican.server.metrics import RunMetrics
from sutler.barbican.server.preview import effects
from sutler.barbican.stores import projection
from sutler.barbican.stores.projection import Projection
from sutler.kube.resource import Json
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.controls import parse_bool
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import NotReady, Ready, Stalled, Waiting
from sutler.runtime.rbac import OWNS_SECRETS, allow, owns, reads


class BarbicanController(Controller[Barbican]):
    kind = Barbican
    finalizer = "barbican.openstack.c5c3.io/finalizer"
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
        self._moves = moves.Moves()

    async def reconcile(self, ctx: Context[Barbican]) -> Ready:
        for component, metrics in self._runs.items():
            metrics.saw(ctx.obj.key, jobs.last_run(ctx, component))
        return await _Pass(ctx, self._moves).run()

    async def finalize(self, ctx: Context[Barbican]) -> None:
        await mariadb.release(ctx, drop=mariadb.deletion_asked(ctx.obj))
        if ctx.obj.spec.database.cluster_ref and mariadb.deletion_asked(ctx.obj):
            await record.remove(ctx)
        for metrics in self._runs.values():
            metrics.saw(ctx.obj.key, None)

    @classmethod
    def preview(cls, before: Barbican | None, after: Barbican, related: Related) -> Iterable[Effect]:
        return effects(before, after)


class _Pass:
    """Each step leaves None behind if it cannot finish. What does not depend on it goes ahead."""

    def __init__(self, ctx: Context[Barbican], guard: moves.Moves) -> None:
        self.ctx, self.moves = ctx, guard
        self.report = Report(ctx)
        self.inputs: Inputs | None = None
        self.verified: Projection | None = None
        self.store: Projection | None = None
        """`verified`, unless a move to it is held."""
        # Read before any comparison of two stores, which is final only if no pod could write meanwhile.
        self.stopped = rollout.has_stopped(ctx)
        self.config: str | None = None

    async def run(self) -> Ready:
        ctx, step = self.ctx, self.report.step
        _remark_on_spec(ctx)
        await mariadb.follow_annotation(ctx)
        if refusal := inputs.unsupported(ctx.obj.spec):
            self.report.fail("SecretsReady", refusal)
            return self.report.conclude("")
        ctx.status.endpoint = endpoint = ctx.obj.endpoint(ctx.env.cluster_domain)

        with step("SecretsReady") as passed:
            self.inputs = await inputs.read(ctx)
            passed(Ready("SecretsAvailable"))
        with step("SecretStoresReady") as passed:
            self.store = await self._attached_store()
            passed(Ready("AllStoresProjected"))
        with step("NetworkPolicyReady") as passed:  # before any pod starts
            urls = [*(ctx.status.projected_secret_store_hosts or ()), *self._store_urls()]
            passed(await exposure.network_policy(ctx, urls))

        migrated = await self._prepare_database()
        deployment = rollout.running(ctx)
        with step("DeploymentReady") as passed:
            deployment = await self._deploy(migrated)
            passed(rollout.judge(ctx, deployment))
        with step("HPAReady") as passed:
            passed(await exposure.autoscaler(ctx))
        with step("HTTPRouteReady") as passed:
            passed(await exposure.route(ctx))
        with step("BarbicanAPIReady") as passed:
            passed(await exposure.health(ctx, deployment))
        if self.config:
            await rollout.prune_configs(ctx, self.config)
        return self.report.conclude(f"release {ctx.status.installed_release} answers at {endpoint}")

    async def _attached_store(self) -> Projection:
        ctx = self.ctx
        stores = projection.attached(ctx, ctx.obj.key)
        names = [store.name for store in stores]
        in_use = set(ctx.status.projected_secret_stores or ())
        for name in in_use & set(ctx.status.attached_secret_stores or ()) - set(names):
            message = f"BarbicanSecretStore {name} is gone; attach another"
            ctx.event("SecretStoreDetached", message, warning=True)
        ctx.status.attached_secret_stores = names
        store = projection.choose(ctx.obj.name, stores)
        if store.name in in_use and (fault := projection.fault_of(store)):
            before = ctx.status.condition("SecretStoresReady")
            if not before or before.message != fault:
                ctx.event("BarbicanSecretStoreSkipped", f"{fault}. The pods keep their config", warning=True)
        verified = self.verified = await projection.verified(ctx, store)
        known, place = await record.read(ctx), record.StorePlace.of(ctx.obj, verified)
        if (noted := moves.with_store_resource(known, logins.database_place(ctx.obj), place)) != known:
            await record.write(ctx, noted)
        await self.moves.check_store(ctx, noted, verified)
        return verified

    def _store_urls(self) -> list[str]:
        return [self.store.server.url] if self.store else []

    async def _prepare_database(self) -> bool:
        """Whether the pods may take the spec as it stands."""
        ctx, report = self.ctx, self.report
        installed = await jobs.record_installed(ctx)
        release = upgrades.judge(ctx.obj.spec, installed)
        if isinstance(release, upgrades.Refusal):
            ctx.status.target_release = None
            await jobs.pause_clean(ctx)
            report.fail("DatabaseReady", Stalled(release.reason, release.message))
            report.fail("DBCleanReady", Waiting("DBCleanBlocked", "paused until the release is put right"))
            return False
        at_release = installed is not None and Release.parse(installed.release) == release
        ctx.status.target_release = str(release) if installed and not at_release else None

        try:
            await self.moves.check_database(ctx, await record.read(ctx), self.verified)
        except Stalled as hold:
            report.fail("DatabaseReady", hold)
            return False

        await self._write_config(release)
        if not self.inputs or not self.config:
            for type_ in ("DBCleanReady", "DatabaseReady"):
                report.fail(type_, self._held())
            return False
        with report.step("DBCleanReady") as passed:
            passed(await jobs.schedule_clean(ctx, self.config, self.inputs.database, migrated=at_release))
        with report.step("DatabaseReady") as passed:
            await mariadb.provide(ctx)
            trial = logins.on_trial(ctx.obj, self.inputs.database)
            await rollout.write_login(ctx, trial)
            passed(await jobs.migrate(ctx, self.config, trial))
        return at_release and report.holds("DatabaseReady")

    async def _write_config(self, release: Release) -> None:
        if not self.inputs or not self.store:
            return
        try:
            files = config.render(
                self.ctx.obj, release, self.store, self.inputs.policy, self.ctx.env.cluster_domain
            )
            self.config = await rollout.write_config(self.ctx, files)
        except IniError as error:
            self.report.fail("SecretsReady", Stalled("ConfigError", str(error)))

    async def _deploy(self, migrated: bool) -> Json:
        ctx, given, store = self.ctx, self.inputs, self.store
        usable = [logins.store(ctx.obj, self.verified)] if self.verified else []
        if given:
            # Where a Job can run, it is the test of a new database password.
            usable += [given.keystone, *([given.database] if migrated or not self.config else [])]
        known, database = await record.read(ctx), logins.database_place(ctx.obj)
        if migrated and self.config and store:
            place = record.StorePlace.of(ctx.obj, store)
            if moves.is_move(known, database, place) and not self.stopped:
                await self._stop(known)
                raise Waiting("WaitingForDeployment", "waiting for the API pods to stop before they move")
            await record.write(ctx, moves.after_rollout(known, database, place))
            deployment = await rollout.roll(ctx, self.config, usable, store.ca_secret)
            ctx.status.projected_secret_stores = [store.name]
            ctx.status.projected_secret_store_hosts = self._store_urls()
            return deployment
        attached = [each.first_uid for each in projection.attached(ctx, ctx.obj.key)]
        if known.store and known.store.minted_by not in (None, *attached) and rollout.running(ctx):
            await self._release_store(known, known.store)
            message = "the API pods stop, since their managed store was deleted; attach another"
            raise Waiting("WaitingForSecretStores", message)
        held = await rollout.renew_logins(ctx, usable)
        if not held:
            raise self._held()
        if known.stopped:
            held = await rollout.scale(ctx, ctx.obj.spec.min_replicas)
            await record.write(ctx, known.model_copy(update={"stopped": False}))
        return held

    async def _stop(self, known: record.Record) -> None:
        await record.write(self.ctx, known.model_copy(update={"stopped": True}))
        if (live := rollout.running(self.ctx)) and live["spec"].get("replicas") != 0:
            await rollout.scale(self.ctx, 0)

    async def _release_store(self, known: record.Record, place: record.StorePlace) -> None:
        """Stops the pods, whose tokens would outlive the secret ID, then uses it to list the secrets."""
        ctx = self.ctx
        await self._stop(known)
        if self.stopped and ctx.status.projected_secret_stores:
            if place.last_names is None:
                names = await moves.list_secrets(place, await logins.secret_id_of_pods(ctx))
                place = place.model_copy(update={"last_names": names})
                await record.write(ctx, known.model_copy(update={"store": place, "stopped": True}))
            # The store's finalizer waits for this.
            ctx.status.projected_secret_stores = ctx.status.projected_secret_store_hosts = None

    def _held(self) -> NotReady:
        if not self.store:
            return Waiting("WaitingForSecretStores", "waiting for SecretStoresReady")
        if not self.inputs:
            return Waiting("WaitingForSecrets", "waiting for SecretsReady")
        return Waiting("WaitingForDeployment", "waiting for DatabaseReady")


def _remark_on_spec(ctx: Context[Barbican]) -> None:
    """The conditions that do not count towards Ready."""
    if overridden := config.overridden(ctx.obj.spec):
        message = f"spec.extraConfig replaces options that Sutler sets: {', '.join(overridden)}"
        before = ctx.status.condition("ExtraConfigHealthy")
        if not before or before.message != message:
            ctx.event("ExtraConfigOwnedKeyOverride", message, warning=True)
        ctx.condition("ExtraConfigHealthy", False, "OwnedKeysOverridden", message)
    else:
        ctx.condition("ExtraConfigHealthy", True, "NoOwnedKeysOverridden")
    if ignored := inputs.ignored(ctx.obj.spec):
        ctx.condition("FieldsIgnored", True, "NoEffect", f"these have no effect: {', '.join(ignored)}")
    else:
        ctx.drop_condition("FieldsIgnored")
    if parse_bool(ctx.obj.metadata.annotations.get(mariadb.DELETE_DATABASE)) is None:
        message = f'{mariadb.DELETE_DATABASE} is ignored; write "true" or "false"'
        ctx.event("InvalidAnnotation", message, warning=True)
