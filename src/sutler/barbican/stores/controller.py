"""Keeps a store's credentials working, and says whether they do."""

from collections.abc import Iterable
from datetime import timedelta

from prometheus_client import Counter

from sutler.barbican import watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol.vault import Mount
from sutler.barbican.report import Report
from sutler.barbican.stores import minted, probe, projection, provisioner, sweep
from sutler.barbican.stores.managed import SecretId
from sutler.barbican.stores.projection import Projection
from sutler.credentials.metrics import export_lifetimes
from sutler.credentials.observe import ROTATION_RBAC
from sutler.credentials.policy import ROTATE, ROTATE_EVERY
from sutler.kube.resource import Key
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import NotReady, Ready, Stalled, Waiting
from sutler.runtime.rbac import allow, reads

RECHECK_SECONDS = 15 * 60
LONGEST_STOP = timedelta(minutes=1)
"""How long a deleted store's secret IDs wait for its Barbican to stop the pods and list the secrets."""
LONGEST_DELETION = timedelta(minutes=2)
"""After this, a store whose secret IDs cannot be destroyed goes, and the sweep tries on."""


class StoreController(Controller[BarbicanSecretStore]):
    kind = BarbicanSecretStore
    finalizer = sweep.FINALIZER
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
        await sweep.Sweep(self.env).run()

    async def reconcile(self, ctx: Context[BarbicanSecretStore]) -> Ready:
        report, store = Report(ctx), ctx.obj
        parent = store.spec.barbican_ref.name
        ctx.wake_after(RECHECK_SECONDS)
        ctx.status.verified_credentials = ctx.status.mount_id = None
        secret_id = None
        if store.instance:
            with report.step("ProvisioningReady"):
                secret_id = await SecretId.load(ctx)
                await secret_id.destroy_urgent()
        if problem := _parent_problem(parent, ctx.view(Barbican, _is_local, parent)):
            report.fail("CredentialsReady", problem)
            if secret_id and secret_id.exists:
                with report.step("ProvisioningReady") as passed:
                    await secret_id.keep_record(await provisioner.instance_of(ctx))
                    await secret_id.destroy_superseded(None)
                    passed(Ready("Provisioned"))
                await secret_id.report()
        elif store.instance:
            await self._provision(ctx, report, secret_id)
        else:
            if store.rotation_refusal and {ROTATE, ROTATE_EVERY} & store.metadata.annotations.keys():
                ctx.event("InvalidAnnotation", store.rotation_refusal, warning=True)
            await self._check(ctx, report)
        with report.step("ConfigProjected") as passed:
            if hold := ctx.view(Barbican, _hold, parent):
                raise Stalled(*hold)
            if (store.name, store.url) not in (ctx.view(Barbican, _projected, parent) or ()):
                raise Waiting("WaitingForProjection", f"Barbican {parent} does not use this store yet")
            passed(Ready("ConfigProjected"))
        return report.conclude(f"Barbican {parent} keeps its secrets in {store.mount}/ on {store.url}")

    async def finalize(self, ctx: Context[BarbicanSecretStore]) -> None:
        store = ctx.obj
        if not store.instance:
            return
        since, parent = store.metadata.deletion_timestamp or ctx.now, store.spec.barbican_ref.name
        if ctx.now < since + LONGEST_STOP and store.name in (
            ctx.view(Barbican, _stores_in_use, parent) or ()
        ):
            ctx.wake_at(since + LONGEST_STOP)
            raise Waiting("WaitingForParent", f"waiting for the pods of Barbican {parent} to stop")
        secret = await ctx.secret(store.credentials_secret)
        own = secret if secret and ctx.owns(secret.metadata) else None
        try:
            await SecretId(ctx, own, await minted.records_of(ctx)).destroy_all()
        except NotReady as problem:
            end = since + LONGEST_DELETION
            if ctx.now < end and not provisioner.instance_is_gone(ctx, store.instance):
                ctx.wake_at(end)
                raise
            ctx.event("NotRevoked", f"the secret IDs are not destroyed yet: {problem.message}", warning=True)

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
        self, ctx: Context[BarbicanSecretStore], report: Report, secret_id: SecretId | None
    ) -> None:
        """A secret ID that works keeps CredentialsReady true, even while the next cannot be minted."""
        server = None
        if secret_id:
            with report.step("ProvisioningReady") as passed:
                server = await provisioner.instance_of(ctx)
                await secret_id.keep_record(server)
                if secret_id.due:
                    await secret_id.mint(server)
                    if ctx.status.credential:
                        self._remints.labels("proactive").inc()
                passed(Ready("Provisioned"))
        if not secret_id or not secret_id.exists:
            report.fail("CredentialsReady", Waiting("WaitingForCredentials", "waiting for ProvisioningReady"))
            return
        if server and secret_id.may_be_at_fault and await self._is_refused(ctx):
            with report.step("ProvisioningReady"):
                await secret_id.mint(server)
                self._remints.labels("reactive").inc()
        working = await self._check(ctx, report)
        if server and working:
            with report.step("ProvisioningReady"):
                await secret_id.destroy_superseded(working.role)
        await secret_id.report()

    async def _is_refused(self, ctx: Context[BarbicanSecretStore]) -> bool:
        try:
            await self._probe(ctx)
        except NotReady as problem:
            return problem.reason == probe.LOGIN_REFUSED
        return False

    async def _check(self, ctx: Context[BarbicanSecretStore], report: Report) -> Projection | None:
        try:
            working, mount = await self._probe(ctx)
        except NotReady as problem:
            if ctx.obj.instance and problem.reason == probe.NO_MOUNT:
                report.fail("ProvisioningReady", Waiting("InstanceNotProvisioned", problem.message))
            report.fail("CredentialsReady", problem)
            return None
        ctx.status.verified_credentials, ctx.status.mount_id = working.digest, mount.uuid
        report.succeed("CredentialsReady", Ready("CredentialsAvailable", "the login and the mount work"))
        return working

    async def _probe(self, ctx: Context[BarbicanSecretStore]) -> tuple[Projection, Mount]:
        """Spaces out the logins that are being refused, so that they do not lock the role out."""
        store = await projection.read(ctx, ctx.obj, "WaitingForCredentials")
        run = self._refusals.pop(ctx.obj.key, None)
        if run and run.digest != store.digest:
            run = None
        if not run or ctx.now >= run.next_attempt or ctx.requested:
            try:
                return store, await probe.probe(store)
            except Waiting as problem:
                if problem.reason != probe.LOGIN_REFUSED:
                    raise
                first = probe.Refusals(store.digest, problem.message, ctx.now)
                run = run.again(problem.message, ctx.now) if run else first
        self._refusals[ctx.obj.key] = run
        ctx.wake_at(run.next_attempt)
        raise Stalled(probe.LOGIN_REFUSED, run.message)


def _parent_problem(name: str, is_local: bool | None) -> NotReady | None:
    if is_local is None:
        return Waiting("WaitingForParent", f"Barbican {name} does not exist; create it")
    if not is_local:
        return Stalled("TargetClusterUnavailable", f"Barbican {name} sets the unsupported targetClusterRef")
    return None


def _is_local(barbican: Barbican) -> bool:
    return barbican.spec.target_cluster_ref is None


def _hold(barbican: Barbican) -> tuple[str, str] | None:
    found = barbican.status.condition("SecretStoresReady")
    held = found and found.reason in (projection.MOVE_HELD, projection.DATA_LOST)
    return (found.reason, found.message) if found and held else None


def _stores_in_use(barbican: Barbican) -> list[str] | None:
    return None if barbican.deleting else barbican.status.projected_secret_stores


def _projected(barbican: Barbican) -> set[tuple[str, str]]:
    status = barbican.status
    return set(
        zip(status.projected_secret_stores or (), status.projected_secret_store_hosts or (), strict=False)
    )
