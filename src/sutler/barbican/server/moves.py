"""Holds a change of store or database that would leave a Barbican's secrets behind."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sutler.barbican.api.barbican import Barbican
from sutler.barbican.protocol import vault
from sutler.barbican.server import logins
from sutler.barbican.server.record import Record, StorePlace
from sutler.barbican.stores import probe
from sutler.barbican.stores.projection import DATA_LOST, MOVE_HELD, Projection
from sutler.kube.resource import Key
from sutler.runtime.context import Context
from sutler.runtime.controls import how_to_accept, loss_accepted, loss_token
from sutler.runtime.outcome import Stalled

MAX_LOOKUPS = 200
"""Barbican's deleted secrets stay listed. With more names than this, some are taken to be in use."""


def store_change(old: StorePlace | None, new: StorePlace) -> Literal["moved", "replaced"] | None:
    """The engine's ID tells a new name for the same server from another server, and the reverse."""
    if old is None or (old.mount_id and old.mount_id == new.mount_id):
        return None
    if str(old) != str(new):
        return "moved"
    return "replaced" if old.mount_id and new.mount_id else None


def after_rollout(record: Record, database: str, store: StorePlace) -> Record:
    old = record.store
    moved = old is not None and (record.database != database or store_change(old, store) is not None)
    if old and not store.mount_id and str(old) == str(store):
        store = store.model_copy(update={"mount_id": old.mount_id})
    return record.model_copy(update={"database": database, "store": store, "moves": record.moves + moved})


@dataclass(frozen=True)
class _Finding:
    token: str
    text: str
    until: datetime


class Moves:
    """Remembers why a move is held for a while, so that refused logins do not lock the old role out."""

    def __init__(self) -> None:
        self._findings: dict[tuple[Key, bool], _Finding] = {}

    async def check_store(self, ctx: Context[Barbican], record: Record, store: Projection) -> None:
        old, new = record.store, StorePlace.of(ctx.obj, store)
        change = store_change(old, new)
        if not old or not change:
            return
        token = loss_token(record.moves, old, old.mount_id, new, new.mount_id)
        if loss_accepted(ctx.obj.metadata.annotations, token):
            return
        accept = f"{how_to_accept(token)} of Barbican {ctx.obj.name}"
        if change == "replaced":
            raise Stalled(
                DATA_LOST,
                f"{old} is a new KV engine, without the secrets that were stored in the one before."
                f" Restore the server from a snapshot, or to go on with this one {accept}",
            )
        if finding := await self._left_behind(ctx, token, old, (new, store.role.secret_id)):
            raise Stalled(
                MOVE_HELD,
                f"the pods do not move to {new}, since {finding}. Copy the secrets, or point the store back."
                f" To move regardless, {accept}",
            )

    async def check_database(self, ctx: Context[Barbican], record: Record) -> None:
        new = logins.database_place(ctx.obj)
        if not record.store or record.database == new:
            return
        token = loss_token(record.moves, record.database, new)
        if loss_accepted(ctx.obj.metadata.annotations, token):
            return
        if finding := await self._left_behind(ctx, token, record.store, None):
            raise Stalled(
                "DatabaseMoveHeld",
                f"the pods do not move to {new}, since {finding}, and {record.database} is their only index."
                " Set spec.database back. If you have copied the schema, or can do without,"
                f" {how_to_accept(token)}",
            )

    async def _left_behind(
        self, ctx: Context[Barbican], token: str, old: StorePlace, new: tuple[StorePlace, str] | None
    ) -> str | None:
        """Why secrets may be left in `old`. `new` is the place to compare with, and its secret ID."""
        self._findings = {key: each for key, each in self._findings.items() if each.until > ctx.now}
        key = ctx.obj.key, new is None
        finding = self._findings.pop(key, None)
        if not finding or finding.token != token or ctx.requested:
            pause = timedelta(seconds=probe.RETRY_SECONDS)
            try:
                if not (secret_id := await logins.secret_id_of_pods(ctx)):
                    text = f"Sutler has no login left with which to look into {old}"
                elif await _has_secrets(old, secret_id, besides=await _names(*new) if new else set()):
                    text = f"{old} has secrets" + (" that are not there" if new else "")
                else:
                    return None
            except vault.VaultError as error:
                text = f"Sutler cannot tell whether {old} has secrets ({error})"
                pause = probe.LOCKOUT_MEMORY if isinstance(error, vault.Refused) else pause
            finding = _Finding(token, text, ctx.now + pause)
        self._findings[key] = finding
        ctx.wake_at(finding.until)
        return finding.text


async def _names(place: StorePlace, secret_id: str) -> set[str]:
    with suppress(vault.VaultError):
        async with (
            vault.connect(_server(place)) as anonymous,
            anonymous.as_approle(vault.AppRole(place.role_id, secret_id)) as user,
        ):
            return await user.keys(place.mount)
    return set()


async def _has_secrets(place: StorePlace, secret_id: str, besides: set[str]) -> bool:
    async with (
        vault.connect(_server(place)) as anonymous,
        anonymous.as_approle(vault.AppRole(place.role_id, secret_id)) as user,
    ):
        names = await user.keys(place.mount) - besides
        if len(names) > MAX_LOOKUPS:
            return True
        for name in sorted(names):
            if name.endswith("/") or not await user.is_deleted(place.mount, name):
                return True
    return False


def _server(place: StorePlace) -> vault.Server:
    return vault.Server(place.url, place.ca, place.namespace)
