"""Finds the user records whose keys an account must revoke without a request from a NatsUser."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from sutler.kube.resource import Key
from sutler.kube.store import Entry
from sutler.nats import grants, labels
from sutler.nats.api.account import ACCOUNT_KINDS
from sutler.nats.api.user import NatsUser
from sutler.nats.auth import user_records, views
from sutler.nats.auth.records import AccountRecord
from sutler.nats.auth.user_records import StoredRecord, UserRecord
from sutler.nats.protocol import claims
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment


class _LiveUser(NamedTuple):
    account: Key
    uids: frozenset[str]


def topic(account: Key) -> Hashable:
    """Notified when the account may have a key to revoke."""
    return labels.USER_RECORD, account


class UserDeletions:
    """Wakes an account when one of its users goes: `env.shared(UserDeletions)`. A new user wakes nobody."""

    def __init__(self, env: Environment) -> None:
        self._env = env
        env.cache.store(NatsUser).listeners.append(self._changed)

    def _changed(self, old: Entry | None, new: Entry | None) -> None:
        if (was := _live_user_in(old)) and not ((now := _live_user_in(new)) and now.uids & was.uids):
            self._env.notify(topic(was.account), urgent=False)


def user_exists(env: Environment, record: UserRecord) -> bool:
    """Whether the cache has the record's NatsUser."""
    return _is_user_of(record, env.cache.store(NatsUser).get(record.user))


async def find(ctx: Context[Any], operator: views.OperatorView, account: AccountRecord) -> list[StoredRecord]:
    """The records whose user has lost its grant, or has gone without being abandoned."""
    owner, revoked = account.header.owner, claims.revocations(account.token) if account.token else {}
    ctx.env.shared(UserDeletions)
    ctx.subscribe(topic(owner.key))
    found = user_records.of_account(ctx.env, operator.key, account.account, owner.namespace)
    admitted = {
        namespace
        for namespace in {each.record.namespace for each in found}
        if grants.permitted(ctx, NatsUser, namespace, ACCOUNT_KINDS[owner.kind], owner.key)
    }
    orphans = []
    for stored in found:
        record = stored.record
        permitted = record.namespace in admitted
        if permitted and user_exists(ctx.env, record):
            continue
        if record.covered_by(revoked):
            orphans.append(stored)
        elif user_records.is_awaited(ctx, stored) or (
            record.operator_uid and views.awaits_restore(ctx, operator.origin, record.operator_uid)
        ):
            continue
        elif not permitted or (not record.abandoned and await _is_gone(ctx, record)):
            orphans.append(stored)
    # A user that was abandoned during those requests has a newer record.
    current = (
        user_records.of_account(ctx.env, operator.key, account.account, owner.namespace) if orphans else ()
    )
    versions = {(each.secret, each.version) for each in current}
    return [each for each in orphans if (each.secret, each.version) in versions]


async def _is_gone(ctx: Context[Any], record: UserRecord) -> bool:
    """Asks the API server, since a stale cache must not get a key revoked."""
    if not ctx.env.cache.covers(record.namespace):
        return False
    live = await ctx.kube.get(NatsUser.resource, record.user)
    return not _is_user_of(record, Entry(live, NatsUser) if live else None)


def _is_user_of(record: UserRecord, entry: Entry | None) -> bool:
    user = _live_user_in(entry)
    return bool(user and not user.uids.isdisjoint(record.uids))


def _live_user_in(entry: Entry | None) -> _LiveUser | None:
    try:
        return entry.view(_live_user) if entry else None
    except ValueError:  # a spec that cannot be read is no reason to revoke
        assert entry
        return _LiveUser(entry.key, frozenset([entry.manifest()["metadata"]["uid"]]))


def _live_user(user: NatsUser) -> _LiveUser | None:
    if views.is_finalized(user, labels.USER_FINALIZER):
        return None
    return _LiveUser(user.account, frozenset((user.first_uid, user.metadata.uid)))
