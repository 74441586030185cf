"""Records the accessors of a store's secret IDs, with a token that can destroy them.

The record is a Secret in Sutler's namespace, so that it outlasts the store, its finalizer and its namespace.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Self

from pydantic import Field, ValidationError

from sutler.barbican import labels
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol import vault
from sutler.barbican.stores import provisioner
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.model import Model, Time
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.ownership import OWNER, mark_of
from sutler.runtime.secrets import Secret

RECORD = "sutler.dev/secret-ids"
"""The label of a record: IN_USE, or RELEASED once its store has left it to the OrphanCollector."""
IN_USE, RELEASED = "in-use", "released"

MAX_ACCESSORS = 1000
_ENTRY = "record"


class SecretIdRecord(Model):
    """The secret IDs of one store on one OpenBaoCluster."""

    namespace: str
    instance: str
    url: str
    ca: str | None = None
    accessors: tuple[str, ...] = ()
    expires_at: Time | None = None
    """When the newest of them ends by itself."""
    token: str | None = Field(default=None, repr=False)
    """A login as the provisioner. Kubernetes gives none for a namespace that is being deleted."""
    renews_at: Time | None = None
    """When that login is replaced."""
    uid: str | None = None
    """The UID of the Secret that this was written to. A restored copy has another."""

    @classmethod
    def read(cls, secret: Secret) -> Self | None:
        try:
            return cls.model_validate_json(secret.data.get(_ENTRY, b""))
        except ValidationError:
            return None

    @property
    def server(self) -> vault.Server:
        return vault.Server(self.url, self.ca)

    @property
    def instance_key(self) -> Key:
        return Key(self.namespace, self.instance)

    def adding(self, accessors: Collection[str]) -> Self:
        every = tuple(dict.fromkeys((*self.accessors, *accessors)))
        return self.model_copy(update={"accessors": every[-MAX_ACCESSORS:]})

    def without(self, accessors: Collection[str]) -> Self:
        kept = tuple(each for each in self.accessors if each not in accessors)
        return self.model_copy(update={"accessors": kept})

    def with_token(self, token: vault.Token, now: datetime) -> Self:
        half = (
            timedelta(seconds=max(token.lease_duration / 2, 30))
            if token.lease_duration
            else timedelta(days=16)
        )
        renews_at = (now + half).replace(microsecond=0)
        return self.model_copy(update={"token": token.client_token, "renews_at": renews_at})


async def records_of(ctx: Context[BarbicanSecretStore]) -> dict[str, SecretIdRecord]:
    """Returns the records by instance. There are two while the store moves from one to another."""
    home = ctx.env.namespace
    names = ctx.find(SECRET_METADATA, _name, _by_owner, (home, mark_of(ctx.obj)))
    secrets = [await ctx.secret(name, home) for name in names]
    return {
        record.instance: record for secret in secrets if secret and (record := SecretIdRecord.read(secret))
    }


async def write(
    ctx: Context[BarbicanSecretStore], record: SecretIdRecord, state: str = IN_USE
) -> SecretIdRecord:
    name = key_of(ctx, record).name
    while True:
        data = {_ENTRY: record.model_dump_json(exclude_defaults=True)}
        stored = await ctx.write_secret(
            name, data, namespace=ctx.env.namespace, labels={RECORD: state}, collected=False
        )
        if record.uid == stored.metadata["uid"]:
            return record
        record = record.model_copy(update={"uid": stored.metadata["uid"]})


def key_of(ctx: Context[BarbicanSecretStore], record: SecretIdRecord) -> Key:
    return Key(ctx.env.namespace, f"barbican-store-{labels.digest(mark_of(ctx.obj), record.instance)[:20]}")


async def destroy(env: Environment, record: SecretIdRecord, accessors: Collection[str]) -> None:
    """Destroys secret IDs with the recorded token, or else a new login. Raises NotReady if it cannot."""

    async def destroy_as(provisioning: vault.Vault) -> None:
        for accessor in accessors:
            env.fence()
            await provisioning.destroy_secret_id(provisioner.ROLE, accessor)

    if not accessors:
        return
    if record.token:
        async with provisioner.connected(record.server) as anonymous:
            with suppress(vault.Refused):
                await destroy_as(anonymous.with_token(record.token))
                return
    async with provisioner.logged_in(env.kube, record.instance_key, record.server) as provisioning:
        await destroy_as(provisioning)


async def is_logged_in(record: SecretIdRecord) -> bool:
    async with provisioner.connected(record.server) as anonymous:
        return await anonymous.with_token(record.token or "").is_logged_in()


async def log_out(record: SecretIdRecord) -> None:
    if record.token:
        async with vault.connect(record.server) as anonymous:
            await anonymous.with_token(record.token).log_out()


async def close(env: Environment, key: Key, record: SecretIdRecord, version: str | None = None) -> None:
    """Destroys all that the record lists, and then the record, which is the Secret `key`."""
    await destroy(env, record, record.accessors)
    await env.kube.delete(SECRET_METADATA, key, version=version)
    await log_out(record)


def _name(secret: Json) -> str:
    return str(secret["metadata"]["name"])


def _by_owner(secret: Json) -> list[tuple[str, str | None]]:
    metadata = secret["metadata"]
    if (metadata.get("labels") or {}).get(RECORD) != IN_USE:
        return []
    return [(metadata["namespace"], (metadata.get("annotations") or {}).get(OWNER))]
