"""Keeps a store's credentials working, and says whether they do."""

from collections.abc import Iterable

from prometheus_client import Counter

from sutler.barbican import watched
from sutler.barbican.admission import WEBHOOKS
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.report import Report
from sutler.barbican.stores import probe, projection, provisioner
from sutler.barbican.stores.managed import SecretId
from sutler.barbican.stores.projection import Projection
from sutler.credentials import webhook
from sutler.credentials.metrics import export_lifetimes
from sutler.credentials.policy import ROTATE, ROTATE_EVERY
from sutler.credentials.rotation import ROTATES
from sutler.kube.resource import Key
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import NotReady, Ready, Stalled, Waiting
from sutler.runtime.rights import may, reads
from sutler.runtime.webhook import WebhookSettings

RECHECK_SECONDS = 15 * 60


class StoreController(Controller[BarbicanSecretStore]):
    kind = BarbicanSecretStore
    settings = (WebhookSettings,)
    rights = (
        *ROTATES,
        *webhook.RIGHTS,
        reads(Barbican),
        *map(reads, (watched.OPENBAO_CLUSTERS, watched.DEPLOYMENTS, watched.PODS)),
        may(watched.PRIORITY_CLASSES, "get"),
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

    async def on_every_replica(self) -> None:
        await webhook.serve(self.env, WEBHOOKS)

    async def while_leading(self) -> None:
        await webhook.keep_certificate(self.env)

    async def reconcile(self, ctx: Context[BarbicanSecretStore]) -> Ready:
        report, store = Report(ctx), ctx.obj
        parent = store.spec.barbican_ref.name
        ctx.wake_after(RECHECK_SECONDS)
        ctx.status.verified_credentials = None
        if problem := _parent_problem(parent, ctx.view(Barbican, _is_local, parent)):
            report.fail("CredentialsReady", problem)
        elif store.instance:
            await self._provision(ctx, report)
        else:
            if store.rotation_refusal and {ROTATE, ROTATE_EVERY} & store.metadata.annotations.keys():
                ctx.event("InvalidAnnotation", store.rotation_refusal, warning=True)
            await self._check(ctx, report)
        with report.step("ConfigProjected") as passed:
            if (store.name, store.url) not in (ctx.view(Barbican, _projected, parent) or ()):
                raise Waiting("WaitingForProjection", f"Barbican {parent} does not use this store yet")
            passed(Ready("ConfigProjected"))
        return report.conclude(f"Barbican {parent} keeps its secrets in {store.mount}/ on {store.url}")

    @classmethod
    def preview(cls, before: BarbicanSecretStore | None, after: BarbicanSecretStore) -> Iterable[Effect]:
        if before and (before.url, before.open_bao.namespace) != (after.url, after.open_bao.namespace):
            yield Effect(f"secrets that {after.url} does not hold can no longer be read", loses_data=True)
        if not before or before.spec != after.spec:
            yield Effect(f"the pods of Barbican {after.spec.barbican_ref.name} are replaced")

    async def _provision(self, ctx: Context[BarbicanSecretStore], report: Report) -> None:
        """A secret ID that works keeps CredentialsReady true, even while the next cannot be minted."""
        secret_id = server = None
        with report.step("ProvisioningReady") as passed:
            secret_id = await SecretId.load(ctx)
            server = await provisioner.instance_of(ctx)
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
                await secret_id.destroy_superseded(server, working.role)
        await secret_id.report()

    async def _is_refused(self, ctx: Context[BarbicanSecretStore]) -> bool:
        try:
            await self._probe(ctx)
        except NotReady as problem:
            return problem.reason == probe.LOGIN_REFUSED
        return False

    async def _check(self, ctx: Context[BarbicanSecretStore], report: Report) -> Projection | None:
        try:
            working = await self._probe(ctx)
        except NotReady as problem:
            if ctx.obj.instance and problem.reason == probe.NO_MOUNT:
                report.fail("ProvisioningReady", Waiting("InstanceNotProvisioned", problem.message))
            report.fail("CredentialsReady", problem)
            return None
        ctx.status.verified_credentials = working.digest
        report.succeed("CredentialsReady", Ready("CredentialsAvailable", "the login and the mount work"))
        return working

    async def _probe(self, ctx: Context[BarbicanSecretStore]) -> Projection:
        """Spaces out the logins that are being refused, so that they do not lock the role out."""
        store = await projection.read(ctx, ctx.obj, "WaitingForCredentials")
        run = self._refusals.pop(ctx.obj.key, None)
        if run and run.digest != store.digest:
            run = None
        if not run or ctx.now >= run.next_attempt or ctx.requested:
            try:
                await probe.probe(store)
            except Waiting as problem:
                if problem.reason != probe.LOGIN_REFUSED:
                    raise
                first = probe.Refusals(store.digest, problem.message, ctx.now)
                run = run.again(problem.message, ctx.now) if run else first
            else:
                return store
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


def _projected(barbican: Barbican) -> set[tuple[str, str]]:
    status = barbican.status
    return set(
        zip(status.projected_secret_stores or (), status.projected_secret_store_hosts or (), strict=False)
    )
