"""The record of a user's public keys: an annotation on an empty Secret in the operator's namespace.

A key is recorded before it is handed out. If a NatsUser goes without its finalizer, the record stays, and
the account revokes the keys in it.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.resource import Json, Key
from sutler.kube.store import Entry
from sutler.nats import labels
from sutler.nats.api.user import NatsUser
from sutler.nats.auth.revocations import Revocation
from sutler.nats.protocol import claims, jwt
from sutler.runtime import restore
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.reader import Reader

_EPOCH = datetime.fromtimestamp(0, UTC)
LABELS = {labels.RECORD: "nats-user"}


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
    """The keys outlive the NatsUser, and are revoked only when the grant is withdrawn."""

    @property
    def user(self) -> Key:
        return Key(self.namespace, self.name)

    def covered_by(self, revoked: Mapping[str, int]) -> bool:
        return all(each.signed <= claims.revoked_until(revoked, key) for key, each in self.keys.items())

    def revocations(self) -> list[Revocation]:
        return [Revocation(key, each.signed, permanent=each.client_held) for key, each in self.keys.items()]


class StoredRecord(NamedTuple):
    secret: Key
    version: str
    record: UserRecord
    restored_until: datetime | None = None
    """Set by `sutler restore`, and gone once a NatsUser has written the record again."""


class _CrossNamespaceKey(msgspec.Struct):
    """The form in version 0.1: one Secret beside the account for each key in another namespace."""

    account: str
    namespace: str
    key: str
    signed: int
    client_held: bool


def with_key(keys: Mapping[str, IssuedKey], token: jwt.Token, client_held: bool) -> dict[str, IssuedKey]:
    """Adds the JWT's key, unless a JWT of it that is as late is recorded."""
    if token.subject in keys and keys[token.subject].signed >= token.issued_at:
        return dict(keys)
    return {**keys, token.subject: IssuedKey(token.issued_at, client_held)}


def secret_key(operator: Key, account: str, user: NatsUser) -> Key:
    digest = hashlib.sha256(f"{account}/{user.key}/{user.first_uid}".encode()).hexdigest()[:20]
    return Key(operator.namespace, f"{operator.name[:180].rstrip('.-')}-user-{digest}")


def read(reader: Reader, secret: Key) -> StoredRecord | None:
    return reader.view(SECRET_METADATA, _stored, secret.name, secret.namespace)


async def write(
    ctx: Context[Any], secret: Key, record: UserRecord, over: StoredRecord | None
) -> StoredRecord:
    """Raises Conflict unless the Secret is still as `over` found it."""
    metadata = {
        "name": secret.name,
        "namespace": secret.namespace,
        "labels": LABELS,
        "annotations": {labels.USER_RECORD: msgspec.json.encode(record, order="deterministic").decode()},
    }
    # One that cannot be read is written anew.
    damaged = None if over else ctx.env.cache.store(SECRET_METADATA).get(secret)
    version = over.version if over else damaged.version if damaged else None
    manifest = {"apiVersion": "v1", "kind": "Secret", "metadata": metadata}
    if version:
        metadata["resourceVersion"] = version
    written = await (ctx.kube.replace if version else ctx.kube.create)(SECRETS, manifest)
    ctx.env.cache.wrote(SECRET_METADATA, written)
    return StoredRecord(secret, written["metadata"]["resourceVersion"], record)


async def remove(ctx: Context[Any], found: Iterable[StoredRecord]) -> None:
    for each in found:
        await ctx.kube.delete(SECRETS, each.secret, version=each.version)


def is_awaited(ctx: Context[Any], stored: StoredRecord) -> bool:
    """Whether `sutler restore` wrote the record, and its user may still arrive. Requeues for the end."""
    if stored.restored_until is None or stored.restored_until <= ctx.now:
        return False
    ctx.wake_at(stored.restored_until)
    return True


# These reads are not watched: each new user would cost its account a reconcile.


def of_user(env: Environment, user: NatsUser) -> list[StoredRecord]:
    return _found(env.cache.store(SECRET_METADATA).find(_index, (user.key, user.first_uid)))


def restored_for(ctx: Context[NatsUser], operator: Key, account: str) -> list[StoredRecord]:
    """The restored records of this namespace and name that are still awaited, whatever their UIDs."""
    found = _found(ctx.env.cache.store(SECRET_METADATA).find(_index, (operator, account, ctx.obj.key)))
    return [each for each in found if each.restored_until and each.restored_until > ctx.now]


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
        if labels.USER_RECORD in annotations:
            record = msgspec.json.decode(annotations[labels.USER_RECORD], type=UserRecord)
        elif labels.CROSS_NAMESPACE_RECORD in annotations:
            old = msgspec.json.decode(annotations[labels.CROSS_NAMESPACE_RECORD], type=_CrossNamespaceKey)
            keys = {old.key: IssuedKey(old.signed, old.client_held)}
            # A restore drops the owner reference. Any UID but the operator's means restored.
            operator_uid = "" if metadata.get("ownerReferences") else "restored"
            record = UserRecord("", operator_uid, old.account, old.namespace, "", (), keys, abandoned=True)
        else:
            return None
    except msgspec.DecodeError:
        return None
    return StoredRecord(
        Key.of(secret), metadata["resourceVersion"], record, restore.restored_until(metadata, _EPOCH)
    )


def _index(secret: Json) -> Iterator[tuple[object, ...]]:
    if stored := _stored(secret):
        record, namespace = stored.record, stored.secret.namespace
        if not record.operator:
            yield namespace, record.account
            return
        operator = Key(namespace, record.operator)
        yield operator, record.account
        yield operator, record.account, record.namespace
        if stored.restored_until:
            yield operator, record.account, record.user
        yield from ((record.user, uid) for uid in record.uids)
