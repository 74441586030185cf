"""Holds a change of store or database that would leave a Barbican's secrets behind."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from sutler.barbican import labels
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.protocol import vault
from sutler.barbican.reasons import BarbicanReason, HoldReason
from sutler.barbican.server import logins
from sutler.barbican.server.plan import same_engine_id, store_change
from sutler.barbican.server.record import Record, StoreLocation
from sutler.barbican.stores import probe
from sutler.barbican.stores.projection import Projection
from sutler.kube.resource import Key
from sutler.runtime.context import Context
from sutler.runtime.controls import how_to_accept, loss_accepted, loss_token
from sutler.runtime.outcome import Stalled

MAX_LOOKUPS = 200
"""Barbican's deleted secrets stay listed. With more names than this, some are taken to be in use."""

_Login = tuple[StoreLocation, str]
"""A KV engine, and the secret ID for its role."""


@dataclass(frozen=True)
class _Comparison:
    inputs: object
    text: str
    until: datetime


class MoveGuard:
    """Caches each result for a while, so that refused logins do not lock the old role out."""

    def __init__(self) -> None:
        self._comparisons: dict[tuple[Key, bool], _Comparison] = {}

    async def store_hold(self, ctx: Context[Barbican], record: Record, store: Projection) -> Stalled | None:
        old, new = record.store, StoreLocation.of(ctx.obj, store)
        change = store_change(old, new)
        if not old or not change:
            return None
        token = loss_token(record.moves, old, old.mount_id, new, new.mount_id)
        if loss_accepted(ctx.obj.metadata.annotations, token):
            return None
        accept = f"{how_to_accept(token)} of Barbican {ctx.obj.name}"
        if change == "replaced":
            return Stalled(
                HoldReason.DATA_LOST,
                f"{old} is a new KV engine, without the secrets that were stored in the one before."
                f" Restore the server from a snapshot, or to go on with this one {accept}",
            )
        if result := await self._left_behind(ctx, token, old, store, compare=True):
            return Stalled(
                HoldReason.STORE_MOVE_HELD,
                f"the pods do not move to {new}, since {result}. Copy the secrets, or point the store back."
                f" To move regardless, {accept}",
            )
        return None

    async def database_hold(
        self, ctx: Context[Barbican], record: Record, store: Projection | None
    ) -> Stalled | None:
        new = logins.database_address(ctx.obj)
        if not record.store or record.database == new:
            return None
        token = loss_token(record.moves, record.database, new)
        if loss_accepted(ctx.obj.metadata.annotations, token):
            return None
        if result := await self._left_behind(ctx, token, record.store, store, compare=False):
            return Stalled(
                BarbicanReason.DATABASE_MOVE_HELD,
                f"the pods do not move to {new}, since {result}, and {record.database} is their only index."
                " Set spec.database back. If you have copied the schema, or can do without,"
                f" {how_to_accept(token)}",
            )
        return None

    async def _left_behind(
        self,
        ctx: Context[Barbican],
        token: str,
        old: StoreLocation,
        store: Projection | None,
        *,
        compare: bool,
    ) -> str | None:
        """Returns why secrets may be left in `old`. With `compare`, those that `store` has do not count."""
        self._comparisons = {key: each for key, each in self._comparisons.items() if each.until > ctx.now}
        new = (StoreLocation.of(ctx.obj, store), store.role.secret_id) if store else None
        same_id = new is not None and same_engine_id(old, new[0])
        login = old, await logins.secret_id_of_pods(ctx)
        if new and str(new[0]) == str(old):
            login = new
        elif new and same_id and not login[1]:  # a snapshot has the AppRole too
            login = old.model_copy(update={"role_id": new[0].role_id}), new[1]
        if old.last_names is None and not login[1]:
            return f"Sutler has no login left with which to look into {old}"

        key, inputs = (ctx.obj.key, compare), (token, old.last_names, labels.digest(login[1]))
        result = self._comparisons.pop(key, None)
        if not result or result.inputs != inputs or ctx.requested:
            pause = timedelta(seconds=probe.RETRY_SECONDS)
            try:
                if not await _has_secrets(old, login, besides=new if compare else None):
                    return None
                text = f"{old} has secrets" + (" that are not there" if compare else "")
            except vault.VaultError as error:
                if compare and same_id and not isinstance(error, vault.Refused | vault.TooLarge):
                    return None  # the server was renamed, or restored after it was lost
                text = f"Sutler cannot tell whether {old} has secrets ({error})"
                pause = probe.LOCKOUT_MEMORY if isinstance(error, vault.Refused) else pause
            result = _Comparison(inputs, text, ctx.now + pause)
        self._comparisons[key] = result
        ctx.wake_at(result.until)
        return result.text


async def list_secrets(location: StoreLocation, secret_id: str) -> tuple[str, ...] | None:
    """Returns a digest of the name of each secret in use, or None if they cannot be listed."""
    with suppress(vault.VaultError):
        async with _logged_in(location, secret_id) as user:
            return tuple(
                sorted(_digests(await _in_use(user, location.mount, await user.keys(location.mount))))
            )
    return None


async def _has_secrets(old: StoreLocation, login: _Login, besides: _Login | None) -> bool:
    if old.last_names is not None:
        return bool(set(old.last_names) - _digests(await _names(besides)))
    async with _logged_in(*login) as user:
        # The old address first: if both lead to one server, a secret stored meanwhile is not missed.
        return bool(await _in_use(user, old.mount, await user.keys(old.mount) - await _names(besides)))


async def _names(login: _Login | None) -> set[str]:
    if login:
        with suppress(vault.VaultError):
            async with _logged_in(*login) as user:
                return await user.keys(login[0].mount)
    return set()


async def _in_use(user: vault.Vault, mount: str, names: set[str]) -> set[str]:
    if len(names) > MAX_LOOKUPS:
        return names
    return {name for name in names if name.endswith("/") or not await user.is_deleted(mount, name)}


def _digests(names: set[str]) -> set[str]:
    """Short, so that those of the longest list that Sutler reads fit in a Secret."""
    return {labels.digest(name)[:12] for name in names}


@asynccontextmanager
async def _logged_in(location: StoreLocation, secret_id: str) -> AsyncIterator[vault.Vault]:
    async with (
        vault.connect(vault.Server(location.url, location.ca, location.namespace)) as anonymous,
        anonymous.as_approle(vault.AppRole(location.role_id, secret_id)) as user,
    ):
        yield user
