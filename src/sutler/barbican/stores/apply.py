"""Mints a managed store's secret IDs, records them, and destroys them once no pod can need them."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol import vault
from sutler.barbican.stores import observe, provisioner, records
from sutler.barbican.stores.plan import SecretIdInfo, SecretIds
from sutler.barbican.stores.projection import ROLE_ID, SECRET_ID, pod_digest
from sutler.barbican.stores.records import SecretIdRecord
from sutler.credentials.reasons import CredentialEvent
from sutler.credentials.rotation import plan_rotation
from sutler.credentials.secret_writer import SecretWriter
from sutler.credentials.status import Retired
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.errors import Conflict
from sutler.runtime.context import Context
from sutler.runtime.outcome import NotReady


class SecretIdWriter:
    """The writes of one pass. `ids` follows them."""

    def __init__(self, ctx: Context[BarbicanSecretStore], ids: SecretIds) -> None:
        self._ctx, self.ids, self._instance = ctx, ids, ids.instance.name
        self._writer = SecretWriter(ctx, observe.rotation(ctx, ids.secret))

    async def keep_record(self, server: vault.Server) -> None:
        """Stores all that is needed to destroy the secret IDs once the store and its namespace are gone."""
        ctx, record = self._ctx, self.ids.record_for(server)
        if record.accessors:  # even if the login below fails
            await self._write(record)
            record = self.ids.records[self._instance]
        due = not record.renews_at or record.renews_at <= ctx.now
        if due or not await records.is_logged_in(record):
            token = await provisioner.new_token(ctx.kube, record.instance_key, server)
            unused = renewed = record.with_token(token, ctx.now)
            try:
                # If the role may not look its tokens up, the kept one was not revoked after all.
                if due or await records.is_logged_in(renewed):
                    await self._write(renewed)
                    unused = record
            finally:
                await records.log_out(unused)
        ctx.wake_at(self.ids.records[self._instance].renews_at or ctx.now)

    async def mint(self, server: vault.Server) -> None:
        ctx, record = self._ctx, self.ids.record_for(server)
        await self._confirm()
        async with provisioner.logged_in(ctx.kube, record.instance_key, server) as bao:
            role_id = await bao.role_id(provisioner.ROLE)
            ctx.env.fence()
            new = await bao.mint_secret_id(provisioner.ROLE)
        # A crash here leaves a secret ID that nobody knows, and that expires.
        info = SecretIdInfo(
            ctx.now.replace(microsecond=0), timedelta(seconds=new.secret_id_ttl), new.secret_id_accessor
        )
        record = record.adding([new.secret_id_accessor])
        await self._write(record.model_copy(update={"expires_at": info.expires_at}))
        snapshot = observe.rotation(ctx, self.ids.secret)
        plan = plan_rotation(snapshot, ctx.now, self.ids.accessor).issued(previous=self.ids.accessor)
        writer = SecretWriter(ctx, snapshot)
        data = {ROLE_ID: role_id, SECRET_ID: new.secret_id}
        secret = await writer.write(plan, ctx.obj.credentials_secret, data, annotations=info.annotations())
        self.ids = replace(self.ids, secret=secret, info=info, accessor=info.accessor, rotation=plan)
        self._writer = writer

    async def destroy_urgent(self) -> None:
        """Destroys those that wait for neither a successor nor the pods."""
        if self.ids.rotation.revokes_all:
            await self._writer.save_ledger(self.ids.rotation)
        try:
            await self._revoke(self.ids.urgent)
        finally:
            await self._writer.save_ledger(self.ids.rotation)
            self.ids = replace(self.ids, secret=await self._ctx.own_secret(self._ctx.obj.credentials_secret))
        if undelivered := self.ids.undelivered:
            await self._confirm()
            await self._destroy(undelivered)

    async def destroy_superseded(self, current: vault.AppRole | None) -> None:
        """`current` has been seen to work. With None, they are destroyed only if there are no pods."""
        expired = self.ids.rotation.expired
        if expired and not await observe.pods_use_another(
            self._ctx, pod_digest(current) if current else None
        ):
            await self._revoke(expired)

    async def destroy_all(self) -> None:
        """For a store that is being deleted."""
        ctx = self._ctx
        if self.ids.unrecorded:
            await self._write(self.ids.record_for(await provisioner.instance_of(ctx)))
        if not self.ids.records:
            return
        for record in self.ids.records.values():
            await records.destroy(ctx.env, record, record.accessors)
        # The records go last. Without them, a repeated pass would have no login for what it finds.
        await ctx.remove(SECRET_METADATA, ctx.obj.credentials_secret)
        ctx.status.credential = ctx.status.secret_id_accessor = None
        await ctx.save_status()
        for record in self.ids.records.values():
            await records.close(ctx.env, records.key_of(ctx, record), record.without(record.accessors))
        ctx.event(CredentialEvent.REVOKED, "destroyed every secret ID of the store")

    async def report(self) -> None:
        ctx, info = self._ctx, self.ids.info
        if not self.ids.secret or not info:
            return
        await self._writer.write(self.ids.rotation, self.ids.secret.key.name, self.ids.secret.data)
        ctx.status.secret_id_accessor = info.accessor
        scope = f"{ctx.obj.mount}/ on {ctx.obj.instance}"
        self._writer.report(
            self.ids.rotation,
            scope=scope,
            expires_at=info.expires_at,
            renews_at=info.renews_at,
            revocable=info.accessor is not None,  # another operator's Secret has no accessor
        )

    async def _write(self, record: SecretIdRecord) -> None:
        self._remember(await records.write(self._ctx, record))

    def _remember(self, record: SecretIdRecord) -> None:
        self.ids = replace(self.ids, records={**self.ids.records, record.instance: record})

    def _forget(self, instance: str) -> None:
        kept = {name: record for name, record in self.ids.records.items() if name != instance}
        self.ids = replace(self.ids, records=kept)

    async def _confirm(self) -> None:
        """Raises Conflict unless the Secret and the store are still as this pass read them."""
        ctx = self._ctx
        if await ctx.secret(ctx.obj.credentials_secret, fresh=True) != self.ids.secret:
            raise Conflict(409, f"Secret {ctx.obj.credentials_secret} has changed")
        await ctx.confirm()

    async def _revoke(self, expired: Collection[Retired]) -> None:
        spared = None if self.ids.rotation.ledger.ended_at else self.ids.accessor
        try:
            await self._destroy([old.id for old in expired if old.id != spared])
        except NotReady:
            if not all(map(self.ids.has_expired, expired)):
                raise
        self.ids = replace(self.ids, rotation=self.ids.rotation.revoked([old.id for old in expired]))

    async def _destroy(self, accessors: Collection[str]) -> None:
        ctx = self._ctx
        if set(accessors) & set(self.ids.unrecorded):
            self._remember(self.ids.record_for(await provisioner.instance_of(ctx)))
        for instance, record in self.ids.records.items():
            doomed = [each for each in record.accessors if each in accessors]
            if not doomed:
                continue
            if instance != self._instance and provisioner.instance_is_gone(ctx, instance):
                await records.write(ctx, record, records.RELEASED)
                self._forget(instance)
            elif instance != self._instance and len(doomed) == len(record.accessors):
                await records.close(ctx.env, records.key_of(ctx, record), record)
                self._forget(instance)
            else:
                await records.destroy(ctx.env, record, doomed)
                await self._write(record.without(doomed))
