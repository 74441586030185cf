"""The secret ID of a managed store: minted, renewed, and destroyed once no pod can need it."""

from collections.abc import Collection
from datetime import timedelta

from sutler.barbican import labels, sightings, watched
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol import vault
from sutler.barbican.stores import minted, provisioner
from sutler.barbican.stores.minted import Minted
from sutler.barbican.stores.projection import ROLE_ID, SECRET_ID, pod_digest
from sutler.barbican.stores.stamp import ACCESSOR, REMINT_PAUSE, Stamp
from sutler.credentials.ledger import MAX_OVERLAPPING
from sutler.credentials.observe import observe_rotation
from sutler.credentials.policy import OVERLAP
from sutler.credentials.rotation import Cause, RotationPlan, plan_rotation
from sutler.credentials.secret_writer import SecretWriter
from sutler.credentials.status import Retired
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.errors import Conflict
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.outcome import NotReady
from sutler.runtime.secrets import Secret

# The pods decide how long an old secret ID is needed. Zero would mean "at once, whatever they need".
_SHORTEST_OVERLAP = timedelta(seconds=1)


class SecretId:
    """One pass over `<store>-approle`."""

    def __init__(
        self, ctx: Context[BarbicanSecretStore], secret: Secret | None, records: dict[str, Minted]
    ) -> None:
        self._ctx, self._secret, self._records = ctx, secret, records
        self._instance = ctx.obj.instance or ""
        complete = secret and all(secret.data.get(key) for key in (ROLE_ID, SECRET_ID))
        self._stamp = Stamp.read(secret.annotations) if secret and complete else None
        self._plan, self._writer = self._plan_rotation()

    @staticmethod
    async def load(ctx: Context[BarbicanSecretStore]) -> "SecretId":
        return SecretId(ctx, await ctx.own_secret(ctx.obj.credentials_secret), await minted.records_of(ctx))

    @property
    def exists(self) -> bool:
        return self._secret is not None

    @property
    def due(self) -> bool:
        # A schedule pauses while old IDs pile up. Expiry and requests cannot wait.
        paused = self._plan.cause is Cause.SCHEDULED and len(self._plan.ledger.retired) >= MAX_OVERLAPPING
        asked = self._plan.cause is not None and not paused
        moved = self._instance_of(self._accessor) != self._instance
        return not self._stamp or self._stamp.due(self._ctx.now) or asked or moved

    @property
    def may_be_at_fault(self) -> bool:
        """Whether a refused login is a reason to mint again. Not for ever: each try leaves an ID behind."""
        rested = self._stamp and self._ctx.now >= self._stamp.minted_at + REMINT_PAUSE
        return bool(rested) and len(self._plan.ledger.retired) < MAX_OVERLAPPING

    async def keep_record(self, server: vault.Server) -> None:
        """Stores all that is needed to destroy the secret IDs once the store and its namespace are gone."""
        ctx, record = self._ctx, self._record_on(server)
        if record.accessors:  # even if the login below fails
            await self._write(record)
            record = self._records[self._instance]
        due = not record.renews_at or record.renews_at <= ctx.now
        if due or not await minted.is_logged_in(record):
            token = await provisioner.lasting_login(ctx.kube, record.instance_key, server)
            unused = renewed = record.holding(token, ctx.now)
            try:
                # If the role may not look its tokens up, the kept one was not revoked after all.
                if due or await minted.is_logged_in(renewed):
                    await self._write(renewed)
                    unused = record
            finally:
                await minted.log_out(unused)
        ctx.wake_at(self._records[self._instance].renews_at or ctx.now)

    async def mint(self, server: vault.Server) -> None:
        ctx, record = self._ctx, self._record_on(server)
        await self._confirm()
        async with provisioner.logged_in(ctx.kube, record.instance_key, server) as bao:
            role_id = await bao.role_id(provisioner.ROLE)
            ctx.env.fence()
            new = await bao.mint_secret_id(provisioner.ROLE)
        # A crash here leaves a secret ID that nobody knows, and that expires.
        stamp = Stamp(
            ctx.now.replace(microsecond=0), timedelta(seconds=new.secret_id_ttl), new.secret_id_accessor
        )
        record = record.adding([new.secret_id_accessor])
        await self._write(record.model_copy(update={"expires_at": stamp.expires_at}))
        plan, writer = self._plan_rotation()  # counts only if the write succeeds
        plan = plan.issued(previous=self._accessor)
        data = {ROLE_ID: role_id, SECRET_ID: new.secret_id}
        self._secret = await writer.write(
            plan, ctx.obj.credentials_secret, data, annotations=stamp.annotations()
        )
        self._stamp, self._plan, self._writer = stamp, plan, writer

    async def destroy_urgent(self) -> None:
        """Destroys those that wait for neither a successor nor the pods."""
        if self._plan.revokes_all:
            await self._writer.save_ledger(self._plan)
        try:
            await self._revoke(list(filter(self._at_once, self._plan.expired)))
        finally:
            await self._writer.save_ledger(self._plan)
            self._secret = await self._ctx.own_secret(self._ctx.obj.credentials_secret)
        # These were minted and never delivered, or their ledger is lost.
        known = self._known
        if strays := [e for record in self._records.values() for e in record.accessors if e not in known]:
            await self._confirm()
            await self._destroy(strays)

    async def destroy_superseded(self, current: vault.AppRole | None) -> None:
        """`current` has been seen to work. With None, they are destroyed only if there are no pods."""
        expired = self._plan.expired
        if expired and not await self._pods_lag(pod_digest(current) if current else None):
            await self._revoke(expired)

    async def destroy_all(self) -> None:
        """For a store that is being deleted."""
        ctx = self._ctx
        if self._unrecorded:
            await self._write(self._record_on(await provisioner.instance_of(ctx)))
        if not self._records:
            return
        for record in self._records.values():
            await minted.destroy(ctx.env, record, record.accessors)
        # The records go last. Without them, a repeated pass would have no login for what it finds.
        await ctx.remove(SECRET_METADATA, ctx.obj.credentials_secret)
        ctx.status.credential = ctx.status.secret_id_accessor = None
        await ctx.save_status()
        for record in self._records.values():
            await minted.close(ctx.env, minted.key_of(ctx, record), record.without(record.accessors))
        ctx.event("Revoked", "destroyed every secret ID of the store")

    async def report(self) -> None:
        ctx, stamp = self._ctx, self._stamp
        if not self._secret or not stamp:
            return
        await self._writer.write(self._plan, self._secret.key.name, self._secret.data)
        ctx.status.secret_id_accessor = stamp.accessor
        scope = f"{ctx.obj.mount}/ on {ctx.obj.instance}"
        self._writer.report(
            self._plan,
            scope=scope,
            expires_at=stamp.expires_at,
            renews_at=stamp.renews_at,
            revocable=stamp.accessor is not None,  # another operator's Secret notes none
        )

    def _plan_rotation(self) -> tuple[RotationPlan, SecretWriter]:
        overlap = None if OVERLAP in self._ctx.obj.metadata.annotations else _SHORTEST_OVERLAP
        snapshot = observe_rotation(self._ctx, self._secret, overlap=overlap)
        return plan_rotation(snapshot, self._ctx.now, self._accessor), SecretWriter(self._ctx, snapshot)

    @property
    def _accessor(self) -> str | None:
        """Status still has it when the Secret was deleted."""
        noted = self._secret and self._secret.annotations.get(ACCESSOR)
        return noted or self._ctx.status.secret_id_accessor

    @property
    def _known(self) -> list[str]:
        """The accessors of all secret IDs that were handed out and may still work."""
        current = [self._accessor] if self._accessor and not self._plan.ledger.ended_at else []
        return [*(old.id for old in self._plan.ledger.retired), *current]

    @property
    def _unrecorded(self) -> list[str]:
        recorded = {each for record in self._records.values() for each in record.accessors}
        return [each for each in self._known if each not in recorded]

    def _instance_of(self, accessor: str | None) -> str:
        listing = (name for name, record in self._records.items() if accessor in record.accessors)
        return next(listing, self._instance)

    def _record_on(self, server: vault.Server) -> Minted:
        """The record for the store's instance, brought up to date."""
        record = self._records.get(self._instance) or Minted(
            namespace=self._ctx.obj.namespace, instance=self._instance, url=server.url
        )
        if self._stamp and self._accessor in self._unrecorded:
            record = record.model_copy(update={"expires_at": self._stamp.expires_at})
        return record.adding(self._unrecorded).model_copy(update={"ca": server.ca})

    async def _write(self, record: Minted) -> None:
        self._records[record.instance] = await minted.write(self._ctx, record)

    async def _confirm(self) -> None:
        """The cache may lag behind the last write, and the Secret may have gone with the store."""
        ctx = self._ctx
        if await ctx.secret(ctx.obj.credentials_secret, fresh=True) != self._secret:
            raise Conflict(409, f"Secret {ctx.obj.credentials_secret} has changed")
        await ctx.confirm()

    async def _revoke(self, expired: Collection[Retired]) -> None:
        spared = None if self._plan.ledger.ended_at else self._accessor
        try:
            await self._destroy([old.id for old in expired if old.id != spared])
        except NotReady:
            if not all(map(self._lapsed, expired)):
                raise
        self._plan = self._plan.revoked([old.id for old in expired])

    async def _destroy(self, accessors: Collection[str]) -> None:
        ctx = self._ctx
        if set(accessors) & set(self._unrecorded):
            self._records[self._instance] = self._record_on(await provisioner.instance_of(ctx))
        for instance, record in list(self._records.items()):
            doomed = [each for each in record.accessors if each in accessors]
            if not doomed:
                continue
            if instance != self._instance and provisioner.instance_is_gone(ctx, instance):
                await minted.write(ctx, self._records.pop(instance), minted.RELEASED)
            elif instance != self._instance and len(doomed) == len(record.accessors):
                await minted.close(ctx.env, minted.key_of(ctx, record), record)
                del self._records[instance]
            else:
                await minted.destroy(ctx.env, record, doomed)
                await self._write(record.without(doomed))

    def _at_once(self, old: Retired) -> bool:
        policy, ledger = self._plan.policy, self._plan.ledger
        # An overlap that was cut only because there are too many still waits for the pods.
        crowded = len(ledger.retired) > MAX_OVERLAPPING and self._secret and not ledger.ended_at
        return old.until == old.replaced_at and (not crowded or policy.revoke_now or not policy.overlap)

    def _lapsed(self, old: Retired) -> bool:
        return bool(self._stamp and self._stamp.ttl and self._ctx.now > old.replaced_at + self._stamp.ttl)

    async def _pods_lag(self, digest: str | None) -> bool:
        """A restarted container reads the ID of the moment, so a lagging pod may hold any of the old ones."""
        ctx = self._ctx
        barbican = Key(ctx.obj.namespace, ctx.obj.spec.barbican_ref.name)
        template = ctx.view(watched.DEPLOYMENTS, _template_digest, barbican.name)
        if template not in (None, digest) or sightings.secret_ids_in_use(ctx, barbican) - {digest}:
            return True
        live = await ctx.kube.list(watched.PODS, barbican.namespace)
        api = (pod for pod in live if labels.place_of(pod) == (barbican, "api"))
        return any(sightings.secret_id_of(pod) not in (None, digest) for pod in api)


def _template_digest(deployment: Json) -> str | None:
    return sightings.secret_id_of(deployment["spec"]["template"])
