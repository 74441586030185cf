"""Where a Barbican's data lies, and at which release. Like that data, the record outlives the Barbican."""

from typing import Self

from pydantic import ValidationError

from sutler.barbican import labels
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.protocol import ini
from sutler.barbican.server import logins
from sutler.barbican.server.upgrades import Installed
from sutler.barbican.stores.projection import Projection
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.model import Model
from sutler.runtime import ownership
from sutler.runtime.context import Context
from sutler.runtime.secrets import Secret

_ENTRY = "record"


class StorePlace(Model):
    """A KV engine, and all but the secret ID that it takes to look into it."""

    url: str
    namespace: str | None = None
    mount: str
    mount_id: str | None = None
    role_id: str = ""
    ca: str | None = None

    @classmethod
    def of(cls, barbican: Barbican, store: Projection) -> Self:
        """Where the pods would keep secrets. extraConfig can send them elsewhere than the store says."""
        server, extra = store.server, ini.merge(barbican.spec.extra_config).get("vault_plugin", {})
        own = {"vault_url": server.url, "namespace": server.namespace or "", "kv_mountpoint": store.mount}
        used = {option: extra.get(option, value) for option, value in own.items()}
        return cls(
            url=used["vault_url"].rstrip("/"),
            namespace=used["namespace"].strip("/") or None,
            mount=used["kv_mountpoint"].strip("/"),
            mount_id=store.mount_id if used == own else None,
            role_id=extra.get("approle_role_id", store.role.role_id),
            ca=server.ca,
        )

    def __str__(self) -> str:
        return f"{'/'.join(filter(None, (self.namespace, self.mount)))}/ on {self.url}"


class Record(Model):
    database: str
    installed: Installed | None = None
    """What a db-sync Job was seen to install."""
    store: StorePlace | None = None
    """None until pods have run."""
    moves: int = 0
    """How often the data has changed place. It makes the token for each move a new one."""


def name_of(barbican: Barbican) -> str:
    return f"{barbican.name}-record"


async def read(ctx: Context[Barbican]) -> Record:
    """One left by a Barbican of the same name counts if it is about the same database."""
    secret, blank = await _secret(ctx), Record(database=logins.database_place(ctx.obj))
    try:
        record = Record.model_validate_json(secret.data.get(_ENTRY, b"") if secret else b"")
    except ValidationError:
        return blank
    return record if (secret and ctx.owns(secret.metadata)) or record.database == blank.database else blank


async def write(ctx: Context[Barbican], record: Record) -> None:
    data = {_ENTRY: record.model_dump_json(exclude_defaults=True).encode()}
    secret = await _secret(ctx)
    if secret and not ctx.owns(secret.metadata):
        await ctx.store_secret(Secret(ownership.marked(secret.metadata, ctx.obj, collected=False), data))
    await ctx.write_secret(name_of(ctx.obj), data, labels=labels.of(ctx.obj.name), collected=False)


async def remove(ctx: Context[Barbican]) -> None:
    await ctx.remove(SECRET_METADATA, name_of(ctx.obj))


async def _secret(ctx: Context[Barbican]) -> Secret | None:
    """Stalls on a Secret that no Barbican of this name has written."""
    secret = await ctx.secret(name_of(ctx.obj))
    mark = ownership.Mark.on(secret.metadata) if secret else None
    if mark and (mark.kind, mark.key) == (Barbican.resource.kind, ctx.obj.key):
        return secret
    return await ctx.own_secret(name_of(ctx.obj))
