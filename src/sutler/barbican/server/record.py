"""The Secret `NAME-record`: a Barbican's database, store and release. Like the data, it outlives it."""

from posixpath import dirname
from typing import Self

from pydantic import ValidationError

from sutler.barbican import labels
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.protocol import ini
from sutler.barbican.server import config, logins, pods
from sutler.barbican.server.upgrades import Installed
from sutler.barbican.stores.projection import Projection
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.model import Model
from sutler.kube.resource import Json
from sutler.runtime import ownership
from sutler.runtime.context import Context
from sutler.runtime.secrets import Secret

_ENTRY = "record"


class StoreLocation(Model):
    """A KV engine's address, with the role ID and CA bundle for logging in to it."""

    url: str
    namespace: str | None = None
    mount: str
    mount_id: str | None = None
    role_id: str = ""
    ca: str | None = None
    minted_by: str | None = None
    """The first UID of the managed store that gave the pods their secret ID."""
    last_names: tuple[str, ...] | None = None
    """Digests of the secrets' names, listed when that store was deleted and the pods had stopped."""

    @classmethod
    def of(cls, barbican: Barbican, store: Projection) -> Self:
        """Returns where the pods would keep secrets. extraConfig can override the store."""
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
            minted_by=store.minted_by,
        )

    def __str__(self) -> str:
        return f"{'/'.join(filter(None, (self.namespace, self.mount)))}/ on {self.url}"


class Record(Model):
    database: str
    installed: Installed | None = None
    """What a db-sync Job was seen to install."""
    store: StoreLocation | None = None
    """None until pods have run."""
    moves: int = 0
    """Counts the moves, so that each needs its own value of the accept-data-loss annotation."""
    stopped: bool = False
    """Whether Sutler has scaled the API pods to zero."""


def name_of(barbican: Barbican) -> str:
    return f"{barbican.name}-record"


async def read(ctx: Context[Barbican], deployment: Json | None) -> Record:
    """Returns the record, also one that an earlier Barbican of this name left."""
    secret, database = await _secret(ctx), logins.database_address(ctx.obj)
    try:
        record = Record.model_validate_json(secret.data.get(_ENTRY, b"") if secret else b"")
    except ValidationError:
        record = Record(database=database)
    if secret and not ctx.owns(secret.metadata) and record.database != database:
        record = record.model_copy(update={"installed": None})  # that was another schema's release
    return record if record.store or not deployment else await _from_deployment(ctx, record, deployment)


async def _from_deployment(ctx: Context[Barbican], record: Record, deployment: Json) -> Record:
    """Fills in the store and database of pods that an older Sutler or CobaltCore started, with no record."""

    async def text(name: str | None, key: str) -> str:
        secret = await ctx.secret(name) if name else None
        return secret.data.get(key, b"").decode("utf-8-sig", "replace") if secret else ""

    barbican, template = ctx.obj, deployment["spec"]["template"]
    options = ini.read_section(await text(pods.config_of(template), config.MAIN_FILE), "vault_plugin")
    if "vault_url" not in options:
        return record
    ca_secret = pods.store_ca_of(template, dirname(options.get("ssl_ca_crt_file", "")))
    store = StoreLocation(
        url=options["vault_url"].rstrip("/"),
        namespace=options.get("namespace", "").strip("/") or None,
        mount=options.get("kv_mountpoint", "secret").strip("/"),
        role_id=ini.unescaped(options.get("approle_role_id", "")),
        ca=await text(ca_secret, "ca.crt") or None,
    )
    database = (
        (await text(f"{barbican.name}-db-connection", "connection")).rpartition("@")[2].partition("?")[0]
    )
    if database in ("", logins.database_address(barbican, replicated=True)):
        database = logins.database_address(barbican)
    return record.model_copy(update={"database": database, "store": store})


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
