"""Lets a resource that comes from git take over the Secrets that `sutler restore` brought back.

The restore marks each resource's Secrets as awaiting their owner. The first resource of that kind and name
takes the UID in their owner mark as its first UID, and so owns all that its predecessor did. A credential is
passed on only until the restore's deadline: after that its resource counts as deleted.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.ownership import Mark

AWAITS_OWNER = "sutler.dev/awaits-owner"
"""Removed when the owner arrives. Its value is CREDENTIAL or STATE, by what the Secret holds."""
CREDENTIAL, STATE = "credential", "state"
RESTORED_UNTIL = "sutler.dev/restored-until"
"""On every restored Secret that Sutler had made: the time until which its resources may still arrive."""


def restored_until(metadata: Json, now: datetime) -> datetime | None:
    """Until when the resources behind a restored Secret are awaited. None if they are not, or no longer."""
    until = _deadline(metadata)
    return until if until and until > now else None


def _deadline(metadata: Json) -> datetime | None:
    with suppress(ValueError):
        stamp = (metadata.get("annotations") or {}).get(RESTORED_UNTIL, "")
        return datetime.strptime(stamp, "%Y-%m-%dT%H:%M:%S%z")
    return None


@dataclass(frozen=True)
class _RestoredSecret:
    secret: Key
    version: str
    owner: Mark
    until: datetime
    is_credential: bool

    def expired(self, now: datetime) -> bool:
        return self.is_credential and self.until <= now


def inherited_uid(ctx: Context[Any]) -> str | None:
    """The first UID of the resource that this one replaces after a restore."""
    found = _restored_for(ctx)
    return found[0].owner.first_uid if found and not any(each.expired(ctx.now) for each in found) else None


async def mark_arrived(ctx: Context[Any]) -> None:
    """Removes AWAITS_OWNER, so that no later resource inherits. Deletes an expired credential."""
    for each in _restored_for(ctx):
        if each.expired(ctx.now) and each.owner.first_uid != ctx.obj.first_uid:
            await ctx.kube.delete(SECRETS, each.secret, version=each.version)
        else:
            changes = {"metadata": {"annotations": {AWAITS_OWNER: None}, "resourceVersion": each.version}}
            ctx.env.secrets.remember(await ctx.kube.patch(SECRETS, each.secret, changes))


def _restored_for(ctx: Context[Any]) -> list[_RestoredSecret]:
    """Those in the resource's namespace or in Sutler's. Others could be forged."""
    # Not tracked: every reconcile of every resource asks, and a restore comes before the resources.
    found = ctx.env.cache.store(SECRET_METADATA).find(_by_owner, (ctx.obj.resource.kind, ctx.obj.key))
    trusted = (entry for entry in found if entry.key.namespace in (ctx.obj.namespace, ctx.env.namespace))
    return [awaiting for entry in trusted if (awaiting := entry.view(_restored))]


def _restored(secret: Json) -> _RestoredSecret | None:
    metadata = secret["metadata"]
    holds = (metadata.get("annotations") or {}).get(AWAITS_OWNER)
    if holds and (owner := Mark.on(metadata)) and (until := _deadline(metadata)):
        return _RestoredSecret(Key.of(secret), metadata["resourceVersion"], owner, until, holds == CREDENTIAL)
    return None


def _by_owner(secret: Json) -> Iterator[tuple[str, Key]]:
    if awaiting := _restored(secret):
        yield awaiting.owner.kind, awaiting.owner.key
