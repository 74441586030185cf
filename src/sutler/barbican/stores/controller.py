"""Keeps a store's credentials working, and says whether they do."""

from collections.abc import Iterable
from datetime import timedelta

from prometheus_client import Counter

from sutler.barbican import watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.conditions import Conditions
from sutler.barbican.protocol.vault import Mount
from sutler.barbican.reasons import HoldReason, SharedReason, StoreCondition, StoreEvent, StoreReason
from sutler.barbican.stores import observe, orphans, probe, projection, provisioner
from sutler.barbican.stores.apply import SecretIdWriter
from sutler.barbican.stores.projection import Projection
from sutler.credentials.metrics import export_lifetimes
from sutler.credentials.observe import ROTATION_RBAC
from sutler.credentials.policy import ROTATE, ROTATE_EVERY
from sutler.credentials.reasons import ROTATION, CredentialEvent
from sutler.kube.resource import Key
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import NotReady, Ready, Stalled, Waiting
from sutler.runtime.rbac import allow, reads
from sutler.runtime.reasons import CommonReason

RECHECK_SECONDS = 15 * 60
LONGEST_STOP = timedelta(minutes=1)
"""How long a deleted store's secret IDs wait for its Barbican to stop the pods and list the secrets."""
LONGEST_DELETION = timedelta(minutes=2)
"""After this, a store whose secret IDs cannot be destroyed goes, and the OrphanCollector keeps trying."""


class StoreController(Controller[BarbicanSecretStore]):
    kind = BarbicanSecretStore
    finalizer = orphans.FINALIZER
    reports = (
        StoreCondition,
        StoreReason,
        StoreEvent,
        SharedReason,
        HoldReason,
        *ROTATION,
        CredentialEvent.REVOKED,
        CommonReason.RECONCILE_ERROR,
    )
    rbac = (
        *ROTATION_RBAC,
        reads(Barbican),
        *map(reads, (watched.OPENBAO_CLUSTERS, watched.DEPLOYMENTS, watched.PODS)),
        allow(watched.PRIORITY_CLASSES, "get"),
    )

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        export_lifetimes(env, BarbicanSecretStore)
        self._refusals: dict[Key, probe.Refusals] = {}
        self._remints = Counter(
            "barbican_operator_secretstore_remints",
            "Secret IDs minted before they were needed (proactive), or after a refused login (reactive).",
            ["trigger"],
            registry=env.metrics.registry,
        )

    async def while_leading(self) -> None:
        await orphans.OrphanCollector(self.env).run()

    async def reconcile(self, ctx: Context[BarbicanSecretStore]) -> Ready:
        conditions, store = Conditions(ctx), ctx.obj
        parent, barbican = store.spec.barbican_ref.name, observe.barbican_of(ctx)
        ctx.wake_after(RECHECK_SECONDS)
        ctx.status.verified_credentials = ctx.status.mount_id = None
        writer = None
        if store.instance:
            with conditions.step(StoreCondition.PROVISIONING_READY):
                secret = await ctx.own_secret(store.credentials_secret)
                writer = SecretIdWriter(ctx, await observe.secret_ids(ctx, secret))
                await writer.destroy_urgent()
        if problem := _parent_problem(store, barbican):
            conditions.fail(StoreCondition.CREDENTIALS_READY, problem)
            if writer and writer.ids.secret:
                with conditions.step(StoreCondition.PROVISIONING_READY) as passed:
                    await writer.keep_record(await provisioner.instance_of(ctx))
                    await writer.destroy_superseded(None)
                    passed(Ready(StoreReason.PROVISIONED))
                await writer.report()
        elif store.instance:
            await self._provision(ctx, conditions, writer)
        else:
            if store.rotation_refusal and {ROTATE, ROTATE_EVERY} & store.metadata.annotations.keys():
                ctx.event(StoreEvent.INVALID_ANNOTATION, store.rotation_refusal, warning=True)
            await self._check(ctx, conditions)
        with conditions.step(StoreCondition.CONFIG_PROJECTED) as passed:
            if barbican and barbican.hold:
                raise Stalled(*barbican.hold)
            if not barbican or barbican.projected.get(store.name) != store.url:
                raise Waiting(
                    StoreReason.WAITING_FOR_PROJECTION, f"Barbican {parent} does not use this store yet"
                )
            passed(Ready(StoreReason.CONFIG_PROJECTED))
        return conditions.conclude(f"Barbican {parent} keeps its secrets in {store.mount}/ on {store.url}")

    async def finalize(self, ctx: Context[BarbicanSecretStore]) -> None:
        store = ctx.obj
        if not store.instance:
            return
        since, parent = store.metadata.deletion_timestamp or ctx.now, store.spec.barbican_ref.name
        barbican = observe.barbican_of(ctx)
        in_use = barbican and not barbican.deleting and store.name in barbican.projected
        if in_use and ctx.now < since + LONGEST_STOP:
            ctx.wake_at(since + LONGEST_STOP)
            raise Waiting(
                StoreReason.WAITING_FOR_PARENT, f"waiting for the pods of Barbican {parent} to stop"
            )
        secret = await ctx.secret(store.credentials_secret)
        own = secret if secret and ctx.owns(secret.metadata) else None
        try:
            await SecretIdWriter(ctx, await observe.secret_ids(ctx, own)).destroy_all()
        except NotReady as problem:
            end = since + LONGEST_DELETION
            if ctx.now < end and not provisioner.instance_is_gone(ctx, store.instance):
                ctx.wake_at(end)
                raise
            ctx.event(
                StoreEvent.NOT_REVOKED,
                f"the secret IDs are not destroyed yet: {problem.message}",
                warning=True,
            )

    @classmethod
    def preview(
        cls, before: BarbicanSecretStore | None, after: BarbicanSecretStore, related: Related
    ) -> Iterable[Effect]:
        if before and (before.url, before.open_bao.namespace) != (after.url, after.open_bao.namespace):
            text = f"the move is held until {after.url} has every secret, or you accept losing the rest"
            yield Effect(text, loses_data=True)
        if not before or before.spec != after.spec:
            yield Effect(f"the pods of Barbican {after.spec.barbican_ref.name} are replaced")

    async def _provision(
        self, ctx: Context[BarbicanSecretStore], conditions: Conditions, writer: SecretIdWriter | None
    ) -> None:
        """A secret ID that works keeps CredentialsReady true, even while the next cannot be minted."""
        server = None
        if writer:
            with conditions.step(StoreCondition.PROVISIONING_READY) as passed:
                server = await provisioner.instance_of(ctx)
                await writer.keep_record(server)
                if writer.ids.due:
                    await writer.mint(server)
                    if ctx.status.credential:
                        self._remints.labels("proactive").inc()
                passed(Ready(StoreReason.PROVISIONED))
        if not writer or not writer.ids.secret:
            conditions.fail(
                StoreCondition.CREDENTIALS_READY,
                Waiting(StoreReason.WAITING_FOR_CREDENTIALS, "waiting for ProvisioningReady"),
            )
            return
        if server and writer.ids.due_if_refused and await self._is_refused(ctx):
            with conditions.step(StoreCondition.PROVISIONING_READY):
                await writer.mint(server)
                self._remints.labels("reactive").inc()
        working = await self._check(ctx, conditions)
        if server and working:
            with conditions.step(StoreCondition.PROVISIONING_READY):
                await writer.destroy_superseded(working.role)
        await writer.report()

    async def _is_refused(self, ctx: Context[BarbicanSecretStore]) -> bool:
        try:
            await self._probe(ctx)
        except NotReady as problem:
            return problem.reason is StoreReason.INVALID_CREDENTIALS
        return False

    async def _check(self, ctx: Context[BarbicanSecretStore], conditions: Conditions) -> Projection | None:
        try:
            working, mount = await self._probe(ctx)
        except NotReady as problem:
            if ctx.obj.instance and problem.reason is StoreReason.KV_MOUNT_NOT_FOUND:
                conditions.fail(
                    StoreCondition.PROVISIONING_READY,
                    Waiting(StoreReason.INSTANCE_NOT_PROVISIONED, problem.message),
                )
            conditions.fail(StoreCondition.CREDENTIALS_READY, problem)
            return None
        ctx.status.verified_credentials, ctx.status.mount_id = working.digest, mount.uuid
        conditions.succeed(
            StoreCondition.CREDENTIALS_READY,
            Ready(StoreReason.CREDENTIALS_AVAILABLE, "the login and the mount work"),
        )
        return working

    async def _probe(self, ctx: Context[BarbicanSecretStore]) -> tuple[Projection, Mount]:
        """Spaces out the logins that are being refused, so that they do not lock the role out."""
        store = await projection.read(ctx, ctx.obj, StoreReason.WAITING_FOR_CREDENTIALS)
        run = self._refusals.pop(ctx.obj.key, None)
        if run and run.digest != store.digest:
            run = None
        if not run or ctx.now >= run.next_attempt or ctx.requested:
            try:
                return store, await probe.probe(store)
            except Waiting as problem:
                if problem.reason is not StoreReason.INVALID_CREDENTIALS:
                    raise
                first = probe.Refusals(store.digest, problem.message, ctx.now)
                run = run.again(problem.message, ctx.now) if run else first
        self._refusals[ctx.obj.key] = run
        ctx.wake_at(run.next_attempt)
        raise Stalled(StoreReason.INVALID_CREDENTIALS, run.message)


def _parent_problem(store: BarbicanSecretStore, barbican: observe.BarbicanView | None) -> NotReady | None:
    name = store.spec.barbican_ref.name
    if not barbican:
        return Waiting(StoreReason.WAITING_FOR_PARENT, f"Barbican {name} does not exist; create it")
    if store.instance and not barbican.is_local:
        return Stalled(
            SharedReason.TARGET_CLUSTER_UNAVAILABLE,
            f"Barbican {name} runs in another cluster, and an instanceRef is reachable only within one;"
            " replace this store with one whose openBao.server both clusters can reach",
        )
    return None
