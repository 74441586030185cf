"""An account's side of its users' notes: the keys that no NatsUser may be left to ask a revocation for."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from sutler.kube.resource import Key
from sutler.kube.store import Entry
from sutler.nats import grants
from sutler.nats.api.account import AnyAccount
from sutler.nats.api.user import FINALIZER, NatsUser
from sutler.nats.auth import user_records, views
from sutler.nats.auth.user_records import StoredRecord, UserRecord
from sutler.runtime import restore
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment


class _LiveUser(NamedTuple):
    account: Key
    uids: frozenset[str]


def topic(account: Key) -> Hashable:
    """Notified when the account may have a key to revoke."""
    return user_records.NOTE, account


class Departures:
    """Wakes an account when one of its users goes: `env.shared(Departures)`. A new user wakes nobody."""

    def __init__(self, env: Environment) -> None:
        self._env = env
        env.cache.store(NatsUser).listeners.append(self._changed)

    def _changed(self, old: Entry | None, new: Entry | None) -> None:
        if (was := _standing_of(old)) and not ((now := _standing_of(new)) and now.uids & was.uids):
            self._env.notify(topic(was.account), urgent=False)


def user_exists(env: Environment, note: UserRecord) -> bool:
    """As far as the cache knows."""
    return _is_user_of(note, env.cache.store(NatsUser).get(note.user))


async def find(
    ctx: Context[AnyAccount], root: views.OperatorView, account: str, revoked: Mapping[str, int]
) -> list[StoredRecord]:
    """The notes whose user has lost its grant, or has gone without being abandoned."""
    ctx.env.shared(Departures)
    ctx.subscribe(topic(ctx.obj.key))
    found = user_records.of_account(ctx.env, root.key, account, ctx.obj.namespace)
    admitted = {
        namespace
        for namespace in {each.note.namespace for each in found}
        if grants.permitted(ctx, NatsUser, namespace, type(ctx.obj), ctx.obj.key)
    }
    strays = []
    for stored in found:
        note = stored.note
        welcome = note.namespace in admitted
        if welcome and user_exists(ctx.env, note):
            continue
        if note.covered_by(revoked):
            strays.append(stored)
        elif note.operator_uid and views.awaits_restore(ctx, root.origin, note.operator_uid):
            continue
        elif not welcome or (not note.abandoned and await _is_gone(ctx, note)):
            strays.append(stored)
    # A user that was abandoned during those requests has a newer note.
    current = user_records.of_account(ctx.env, root.key, account, ctx.obj.namespace) if strays else ()
    versions = {(each.secret, each.version) for each in current}
    return [each for each in strays if (each.secret, each.version) in versions]


async def _is_gone(ctx: Context[AnyAccount], note: UserRecord) -> bool:
    """Too grave a step for the cache's word."""
    if not ctx.env.cache.covers(note.namespace):
        return False
    if until := restore.awaited_until(ctx, NatsUser.resource.kind, note.user):
        ctx.wake_at(until)
        return False
    live = await ctx.kube.get(NatsUser.resource, note.user)
    return not _is_user_of(note, Entry(live, NatsUser) if live else None)


def _is_user_of(note: UserRecord, entry: Entry | None) -> bool:
    standing = _standing_of(entry)
    return bool(standing and not standing.uids.isdisjoint(note.uids))


def _standing_of(entry: Entry | None) -> _LiveUser | None:
    try:
        return entry.view(_standing) if entry else None
    except ValueError:  # a spec that cannot be read is no reason to revoke
        assert entry
        return _LiveUser(entry.key, frozenset([entry.manifest()["metadata"]["uid"]]))


def _standing(user: NatsUser) -> _LiveUser | None:
    if views.is_released(user, FINALIZER):
        return None
    account = user.spec.account_ref.key(user.namespace)
    return _LiveUser(account, frozenset((user.first_uid, user.metadata.uid)))
