"""The keys that each user has been given, noted on an empty Secret beside the operator.

A NatsUser can go without a revocation, if its finalizer is removed. Its note stays, and its account revokes
what is on it. A key is noted before it is handed out.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.resource import Json, Key
from sutler.kube.store import Entry
from sutler.nats.api.user import NatsUser
from sutler.nats.protocol import claims
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.reader import Reader

NOTE = "sutler.dev/nats-user"
LABELS = {"sutler.dev/record": "nats-user"}
GUEST_NOTE = "sutler.dev/nats-guest"
"""The form in version 0.1: one for each key in another namespace, beside the account, with no user's name."""


class IssuedKey(msgspec.Struct, frozen=True, omit_defaults=True):
    signed: int
    """No JWT of the key is later."""
    client_held: bool = False


class UserRecord(msgspec.Struct, frozen=True, omit_defaults=True):
    operator: str
    operator_uid: str
    """The NatsOperator under which the user was last admitted. After a restore it has another."""
    account: str
    namespace: str
    name: str
    uids: tuple[str, ...]
    """The user's first UID and its present one."""
    keys: dict[str, IssuedKey]
    abandoned: bool = False
    """The keys outlive the user, and end only with the consent."""

    @property
    def user(self) -> Key:
        return Key(self.namespace, self.name)

    def covered_by(self, revoked: Mapping[str, int]) -> bool:
        return all(each.signed <= claims.revoked_until(revoked, key) for key, each in self.keys.items())


class StoredRecord(NamedTuple):
    secret: Key
    version: str
    note: UserRecord


class _Guest(msgspec.Struct):
    account: str
    namespace: str
    key: str
    signed: int
    client_held: bool


def secret_key(operator: Key, account: str, user: NatsUser) -> Key:
    digest = hashlib.sha256(f"{account}/{user.key}/{user.first_uid}".encode()).hexdigest()[:20]
    return Key(operator.namespace, f"{operator.name[:180].rstrip('.-')}-user-{digest}")


def read(reader: Reader, secret: Key) -> StoredRecord | None:
    return reader.view(SECRET_METADATA, _stored, secret.name, secret.namespace)


async def write(ctx: Context[Any], secret: Key, note: UserRecord, over: StoredRecord | None) -> StoredRecord:
    """Raises Conflict unless the Secret is still as `over` found it."""
    metadata = {
        "name": secret.name,
        "namespace": secret.namespace,
        "labels": LABELS,
        "annotations": {NOTE: msgspec.json.encode(note, order="deterministic").decode()},
    }
    # One that cannot be read is written anew.
    damaged = None if over else ctx.env.cache.store(SECRET_METADATA).get(secret)
    version = over.version if over else damaged.version if damaged else None
    manifest = {"apiVersion": "v1", "kind": "Secret", "metadata": metadata}
    if version:
        metadata["resourceVersion"] = version
    written = await (ctx.kube.replace if version else ctx.kube.create)(SECRETS, manifest)
    ctx.env.cache.wrote(SECRET_METADATA, written)
    return StoredRecord(secret, written["metadata"]["resourceVersion"], note)


async def remove(ctx: Context[Any], found: Iterable[StoredRecord]) -> None:
    for each in found:
        await ctx.kube.delete(SECRETS, each.secret, version=each.version)


# These are not tracked: each new user would cost its account a pass.


def of_user(env: Environment, user: NatsUser) -> list[StoredRecord]:
    return _found(env.cache.store(SECRET_METADATA).find(_index, (user.key, user.first_uid)))


def of_account(env: Environment, operator: Key, account: str, home: str) -> list[StoredRecord]:
    """`home` is the account's namespace."""
    store = env.cache.store(SECRET_METADATA)
    return _found((*store.find(_index, (operator, account)), *store.find(_index, (home, account))))


def any_from(env: Environment, operator: Key, account: str, namespace: str) -> bool:
    return env.cache.store(SECRET_METADATA).has(_index, (operator, account, namespace))


def _found(entries: Iterable[Entry]) -> list[StoredRecord]:
    return [stored for entry in entries if (stored := entry.view(_stored))]


def _stored(secret: Json) -> StoredRecord | None:
    metadata = secret["metadata"]
    annotations = metadata.get("annotations") or {}
    try:
        if NOTE in annotations:
            note = msgspec.json.decode(annotations[NOTE], type=UserRecord)
        elif GUEST_NOTE in annotations:
            guest = msgspec.json.decode(annotations[GUEST_NOTE], type=_Guest)
            keys = {guest.key: IssuedKey(guest.signed, guest.client_held)}
            # A restore drops the owner reference, and so shows as it does in a note of today.
            operator_uid = "" if metadata.get("ownerReferences") else "restored"
            note = UserRecord("", operator_uid, guest.account, guest.namespace, "", (), keys, abandoned=True)
        else:
            return None
    except msgspec.DecodeError:
        return None
    return StoredRecord(Key.of(secret), metadata["resourceVersion"], note)


def _index(secret: Json) -> Iterator[tuple[object, ...]]:
    if stored := _stored(secret):
        note, namespace = stored.note, stored.secret.namespace
        if not note.operator:
            yield namespace, note.account
            return
        operator = Key(namespace, note.operator)
        yield operator, note.account
        yield operator, note.account, note.namespace
        yield from ((note.user, uid) for uid in note.uids)
