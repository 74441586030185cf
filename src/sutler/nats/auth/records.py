"""The record of an account key: one Secret in the operator's namespace, which is never deleted.

It is written before a JWT is pushed, so it outlasts a crash, a restore and the account itself. It also
decides which of two accounts that want the same key has it. No tenant can edit it.
"""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

import msgspec

from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.model import Kind
from sutler.kube.resource import Json, Key
from sutler.nats import labels
from sutler.nats.api.keys import Signer
from sutler.nats.auth import revocations
from sutler.nats.auth.revocations import Revocations
from sutler.nats.protocol import claims, jwt
from sutler.runtime import restore
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Stalled
from sutler.runtime.reader import Reader
from sutler.runtime.reasons import CommonReason
from sutler.runtime.secrets import Secret

LABELS = {labels.RECORD: "nats-account"}
_MAX_DETAILS = 32 * 2**20


class Owner(msgspec.Struct, frozen=True):
    kind: str
    namespace: str
    name: str

    @classmethod
    def of(cls, account: Kind) -> "Owner":
        return cls(account.resource.kind, account.namespace, account.name)

    @property
    def key(self) -> Key:
        return Key(self.namespace, self.name)

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}"


class RecordHeader(msgspec.Struct, frozen=True, omit_defaults=True):
    """The part that is in an annotation, and so is cached and indexed."""

    operator: str
    account: str
    owner: Owner = msgspec.field(name="holder")
    uid: str
    state: Literal["Active", "Closed", "Deleted", "Released"] = "Active"
    """Closed: it has ended, and servers keep its streams.
    Released: its owner is gone, and servers are not told, since the key may be somebody else's."""
    expires: datetime | None = None
    """For a deleted account, when its last JWT runs out."""
    operator_uid: str = ""
    """The NatsOperator under which the owner was last admitted. After a restore it has another."""
    abandoned: bool = False
    """The account outlives its NatsAccount, and ends only when the grant is withdrawn."""
    ended: int = 0
    """The Unix time at which it ended. Of several keys that a name has had, it regains the last."""


class _Details(msgspec.Struct, omit_defaults=True):
    """The Secret's entry `notes`. Attribute names are the stored JSON keys."""

    ttl: int
    issuers: list[tuple[str, ...]]
    recovered: bool
    proven: bool
    members: dict[str, int] | None
    signer: Json | None
    awaited: tuple[tuple[str, str], ...] = ()
    removed_keys: dict[str, int] = {}


@dataclass(frozen=True)
class AccountRecord:
    header: RecordHeader
    token: jwt.Token | None = None
    ttl: int = 0
    revocations: Revocations = field(default_factory=dict)
    recovered: bool = False
    """The revocations that servers knew before Sutler came have been taken over."""
    proven: bool = False
    """The owner has the identity's seed or the operator's consent, or the servers knew no such account."""
    user_keys: Mapping[str, int] | None = None
    """While out of service: its users' keys. Those deleted meanwhile are revoked on its return."""
    signer: Signer | None = None
    """The key that signs its users, for when there is neither a status nor a usable spec."""
    awaited: frozenset[tuple[str, str]] = frozenset()
    """The exporter and name of each import that has not been resolved since a restore."""
    removed_keys: Mapping[str, int] = field(default_factory=dict)
    """The signing keys that were removed, and when. Their revocations went with them."""
    secret: Secret | None = field(default=None, compare=False, repr=False)

    @property
    def account(self) -> str:
        return self.header.account

    def with_header(self, **changes: object) -> "AccountRecord":
        return replace(self, header=msgspec.structs.replace(self.header, **changes))

    def revoking_all_users(self, now: datetime) -> "AccountRecord":
        """Has the next JWT revoke every user JWT so far. The users that exist are then signed again."""
        up_to = max([int(now.timestamp()), *(self.user_keys or {}).values()])
        return replace(self, user_keys={claims.ALL_USERS: up_to})


def secret_name(operator: Key, account: str) -> str:
    return f"{operator.name[:180].rstrip('.-')}-account-{account.lower()}"


async def read(reader: Reader, operator: Key, account: str) -> AccountRecord | None:
    secret = await reader.secret(secret_name(operator, account), operator.namespace)
    if secret is None:
        return None
    try:
        header = msgspec.json.decode(secret.annotations[labels.ACCOUNT_RECORD], type=RecordHeader)
        token = jwt.decode(secret.data["account.jwt"], "account")
        packed = zlib.decompressobj().decompress(secret.data["notes"], _MAX_DETAILS)
        details = msgspec.json.decode(packed, type=_Details)
        signer = Signer.model_validate(details.signer) if details.signer else None
        revoked = revocations.from_account_record(token, details.issuers)
    except (KeyError, ValueError, zlib.error, msgspec.DecodeError):
        raise Stalled(
            CommonReason.SECRET_CONFLICT,
            f"Secret {secret.key} is not an intact record of this account; restore it, or delete it",
        ) from None
    return AccountRecord(
        header,
        token,
        details.ttl,
        revoked,
        recovered=details.recovered,
        proven=details.proven,
        user_keys=details.members,
        signer=signer,
        awaited=frozenset(details.awaited),
        removed_keys=details.removed_keys,
        secret=secret,
    )


async def write(ctx: Context[Any], operator: Key, record: AccountRecord) -> AccountRecord:
    """Writes it if it differs from what was read, and only over that version."""
    assert record.token
    details = _Details(
        ttl=record.ttl,
        issuers=revocations.to_account_record(record.revocations),
        recovered=record.recovered,
        proven=record.proven,
        members=None if record.user_keys is None else dict(record.user_keys),
        signer=record.signer.to_json() if record.signer else None,
        awaited=tuple(sorted(record.awaited)),
        removed_keys=dict(record.removed_keys),
    )
    name = secret_name(operator, record.account)
    base = record.secret or Secret({"name": name, "namespace": operator.namespace, "labels": LABELS}, {})
    annotations = {**base.annotations, labels.ACCOUNT_RECORD: msgspec.json.encode(record.header).decode()}
    annotations.pop(restore.RESTORED_UNTIL, None)  # its account has arrived, or has ended
    data = {"account.jwt": record.token.text.encode(), "notes": zlib.compress(msgspec.json.encode(details))}
    wanted = replace(base, metadata=base.metadata | {"annotations": annotations}, data=data)
    return record if wanted == record.secret else replace(record, secret=await ctx.store_secret(wanted))


def held_by(reader: Reader, operator: Key, account: Kind) -> str | None:
    """The account key that this resource has under the operator, going by its first UID."""
    found = reader.find(SECRET_METADATA, _header, _index, (operator, Owner.of(account), account.first_uid))
    return found[0].account if found else None


def last_held_by(reader: Reader, operator: Key, owner: Owner) -> str | None:
    """The key that this namespace and name have or last had, whichever resource that was."""
    found = reader.find(SECRET_METADATA, _recency, _index, (operator, owner))
    return max(found)[-1] if found else None


def is_awaited(ctx: Context[Any], operator: Key, account: str) -> bool:
    """Whether `sutler restore` wrote the record, and its account may still arrive. Requeues for the end."""
    secret = ctx.get(SECRET_METADATA, secret_name(operator, account), operator.namespace)
    until = restore.restored_until(secret["metadata"], ctx.now) if secret else None
    if until:
        ctx.wake_at(until)
    return until is not None


def is_current(env: Environment, record: AccountRecord) -> bool:
    """Whether nothing is known to have changed it since it was read or written."""
    entry = record.secret and env.cache.store(SECRET_METADATA).get(record.secret.key)
    return bool(entry and record.secret and entry.version == record.secret.version)


def of_operator(reader: Reader, operator: Key, state: str) -> list[RecordHeader]:
    return reader.find(SECRET_METADATA, _header, _index, (operator, state))


def _header(secret: Json) -> RecordHeader | None:
    try:
        return msgspec.json.decode(
            secret["metadata"]["annotations"][labels.ACCOUNT_RECORD], type=RecordHeader
        )
    except (KeyError, msgspec.DecodeError):
        return None


def _recency(secret: Json) -> tuple[bool, int, str, str] | None:
    header = _header(secret)
    if header is None:
        return None
    return (header.state == "Active", header.ended, secret["metadata"]["creationTimestamp"], header.account)


def _index(secret: Json) -> Iterator[tuple[object, ...]]:
    if header := _header(secret):
        operator = Key(secret["metadata"]["namespace"], header.operator)
        yield operator, header.state
        if header.state != "Released":
            yield operator, header.owner
        if header.state == "Active":
            yield operator, header.owner, header.uid
