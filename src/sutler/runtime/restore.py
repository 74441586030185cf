"""Lets a resource that comes from git take over the Secrets that `sutler restore` brought back.

The restore marks one Secret of each resource as awaiting its owner. The first resource of that kind and name
takes the UID in the Secret's owner mark as its first UID, and so owns all that its predecessor did.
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
from sutler.runtime.reader import Reader

AWAITS_OWNER = "sutler.dev/awaits-owner"
"""Its value is the time until which the owner's absence does not count as a deletion."""
RESTORED_UNTIL = "sutler.dev/restored-until"
"""On every restored Secret that Sutler had made: the time until which its resources may still arrive."""


def restored_until(metadata: Json, now: datetime) -> datetime | None:
    """Until when the resources behind a restored Secret are awaited. None if they are not, or no longer."""
    with suppress(ValueError):
        stamp = (metadata.get("annotations") or {}).get(RESTORED_UNTIL, "")
        until = datetime.strptime(stamp, "%Y-%m-%dT%H:%M:%S%z")
        return until if until > now else None
    return None


@dataclass(frozen=True)
class _RestoredSecret:
    secret: Key
    version: str
    owner: Mark
    until: datetime


def inherited_uid(ctx: Context[Any]) -> str | None:
    """The first UID of the resource that this one replaces after a restore."""
    return next((each.owner.first_uid for each in _restored_for(ctx)), None)


async def mark_arrived(ctx: Context[Any]) -> None:
    """Removes AWAITS_OWNER, so that no later resource of this name inherits the stored first UID."""
    for each in _restored_for(ctx):
        changes = {"metadata": {"annotations": {AWAITS_OWNER: None}, "resourceVersion": each.version}}
        ctx.env.secrets.remember(await ctx.kube.patch(SECRETS, each.secret, changes))


def awaited_until(reader: Reader, kind: str, key: Key) -> datetime | None:
    """Until when a resource is expected back after a restore. None if it is not, or no longer."""
    found = _trusted(reader, reader.find(SECRET_METADATA, _restored, _by_owner, (kind, key)))
    return max((each.until for each in found if each.until > reader.env.clock.now()), default=None)


def _restored_for(ctx: Context[Any]) -> list[_RestoredSecret]:
    # Not tracked: every reconcile of every resource asks, and a restore comes before the resources.
    found = ctx.env.cache.store(SECRET_METADATA).find(_by_owner, (ctx.obj.resource.kind, ctx.obj.key))
    return _trusted(ctx, [awaiting for entry in found if (awaiting := entry.view(_restored))])


def _trusted(reader: Reader, found: list[_RestoredSecret]) -> list[_RestoredSecret]:
    """Keeps the Secrets that are in their owner's namespace or in Sutler's. Others could be forged."""
    home = reader.env.namespace
    return [each for each in found if each.secret.namespace in (each.owner.key.namespace, home)]


def _restored(secret: Json) -> _RestoredSecret | None:
    metadata = secret["metadata"]
    until, owner = (metadata.get("annotations") or {}).get(AWAITS_OWNER), Mark.on(metadata)
    if until and owner:
        with suppress(ValueError):
            moment = datetime.strptime(until, "%Y-%m-%dT%H:%M:%S%z")
            return _RestoredSecret(Key.of(secret), metadata["resourceVersion"], owner, moment)
    return None


def _by_owner(secret: Json) -> Iterator[tuple[str, Key]]:
    if awaiting := _restored(secret):
        yield awaiting.owner.kind, awaiting.owner.key
