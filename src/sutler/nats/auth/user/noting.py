"""A user's side of its note."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

import msgspec

from sutler.kube.errors import ApiError
from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api.operator import NatsOperator
from sutler.nats.auth import orphans, user_records, views
from sutler.nats.auth.user.revoker import Revoker, UserContext
from sutler.nats.auth.user_records import IssuedKey, StoredRecord, UserRecord
from sutler.runtime.outcome import NotReady


class Noting:
    def __init__(self, ctx: UserContext, revoker: Revoker, operator: Key, account: str) -> None:
        self._ctx, self._revoker, self._operator, self._account = ctx, revoker, operator, account
        self._secret = user_records.secret_key(operator, account, ctx.obj)
        self._stored = user_records.read(ctx, self._secret)

    @property
    def keys(self) -> Mapping[str, IssuedKey]:
        return self._stored.note.keys if self._stored else {}

    @asynccontextmanager
    async def handing_out(self, keys: Mapping[str, IssuedKey]) -> AsyncIterator[None]:
        """Notes the keys for a block that stores them. If that is refused, nobody got them."""
        before = self._stored
        await self.add(keys)
        try:
            yield
        except (ApiError, NotReady) as error:
            if self._stored is not before and not (isinstance(error, ApiError) and error.code >= 500):
                await self._put_back(before)
            raise

    async def add(self, keys: Mapping[str, IssuedKey]) -> None:
        """Also drops the keys that the account has revoked."""
        ctx, user, operator = self._ctx, self._ctx.obj, self._operator
        origin = ctx.view(NatsOperator, views.origin, operator.name, operator.namespace)
        if origin is None:
            raise views.not_found(NatsOperator, operator)
        later = {
            key: new for key, new in keys.items() if new.signed > self.keys.get(key, IssuedKey(0)).signed
        }
        valid = {
            key: each
            for key, each in {**self.keys, **later}.items()
            if each.signed > self._revoker.revoked_until(key)
        }
        uids = tuple(dict.fromkeys((user.first_uid, user.metadata.uid)))
        abandoned = views.asks_to_be_abandoned(user)
        note = UserRecord(
            operator.name, origin.uid, self._account, user.namespace, user.name, uids, valid, abandoned
        )
        if self._stored and self._stored.note == note:
            return
        followed = user_records.any_from(ctx.env, operator, self._account, user.namespace)
        was_restored = self._stored is not None and self._stored.note.operator_uid != origin.uid
        self._stored = await user_records.write(ctx, self._secret, note, self._stored)
        # The account must follow this namespace's grants, and must not miss what changed during the write.
        admitted = grants.permitted(
            ctx, type(user), user.namespace, self._revoker.kind, self._revoker.account
        )
        if not followed or was_restored or not admitted or not orphans.user_exists(ctx.env, note):
            ctx.env.notify(orphans.topic(self._revoker.account), urgent=False)

    async def _put_back(self, before: StoredRecord | None) -> None:
        assert self._stored
        if before:
            self._stored = await user_records.write(self._ctx, self._secret, before.note, self._stored)
        else:
            await user_records.remove(self._ctx, [self._stored])
            self._stored = None


def awaits_grant(ctx: UserContext) -> bool:
    """Whether a missing grant may just not be restored yet, so that nothing is to be taken away for it."""
    for stored in user_records.of_user(ctx.env, ctx.obj):
        origin = ctx.view(NatsOperator, views.origin, stored.note.operator, stored.secret.namespace)
        if origin is None:
            return grants.may_be_restored_yet(ctx)
        return views.awaits_restore(ctx, origin, stored.note.operator_uid)
    return not ctx.status.public_key and grants.may_be_restored_yet(ctx)


async def abandon(ctx: UserContext) -> None:
    for stored in user_records.of_user(ctx.env, ctx.obj):
        if not stored.note.abandoned:
            note = msgspec.structs.replace(stored.note, abandoned=True)
            await user_records.write(ctx, stored.secret, note, stored)
