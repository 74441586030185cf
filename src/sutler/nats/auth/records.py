"""What an operator remembers of each account key: one Secret in the operator's namespace, kept for good.

It is written before a JWT is pushed, so it outlasts a crash, a restore and the account itself. It is also the
one place where two accounts that want the same key are told apart, and no tenant can edit it.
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
from sutler.nats.api.keys import Signer
from sutler.nats.auth.revocations import Revocations, Revoked
from sutler.nats.protocol import jwt
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Stalled
from sutler.runtime.reader import Reader
from sutler.runtime.secrets import Secret

HEADER = "sutler.dev/nats-account"
LABELS = {"sutler.dev/record": "nats-account"}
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
    """The part that is in an annotation, and so can be searched."""

    operator: str
    account: str
    holder: Owner
    uid: str
    state: Literal["Active", "Closed", "Deleted", "Released"] = "Active"
    """Closed: it has ended, and servers keep its streams.
    Released: its holder is gone, and servers are not told, since the key may be somebody else's."""
    expires: datetime | None = None
    """For a deleted account, when its last JWT runs out."""
    operator_uid: str = ""
    """The NatsOperator under which the holder was last admitted. After a restore it has another."""
    abandoned: bool = False
    """The account outlives its holder, and ends only with the consent."""


class _Details(msgspec.Struct, omit_defaults=True):
    ttl: int
    issuers: list[tuple[str, ...]]
    """In the order of the revoked keys, which are in the JWT and too many to store twice."""
    recovered: bool
    proven: bool
    members: dict[str, int] | None
    signer: Json | None
    awaited: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class AccountRecord:
    header: RecordHeader
    token: jwt.Token | None = None
    ttl: int = 0
    revocations: Revocations = field(default_factory=dict)
    recovered: bool = False
    """The revocations that servers knew before Sutler came have been taken over."""
    proven: bool = False
    """The holder has the identity's seed or the operator's consent, or the servers knew no such account."""
    members: Mapping[str, int] | None = None
    """While the account is out of service: the user keys that it had. Those that go meanwhile get revoked."""
    signer: Signer | None = None
    """The key that signs its users, for when there is neither a status nor a usable spec."""
    awaited: frozenset[tuple[str, str]] = frozenset()
    """The exporter and name of each import that has not been resolved since a restore."""
    secret: Secret | None = field(default=None, compare=False, repr=False)

    @property
    def account(self) -> str:
        return self.header.account

    def with_header(self, **changes: object) -> "AccountRecord":
        return replace(self, header=msgspec.structs.replace(self.header, **changes))


def secret_name(operator: Key, account: str) -> str:
    return f"{operator.name[:180].rstrip('.-')}-account-{account.lower()}"


async def read(reader: Reader, operator: Key, account: str) -> AccountRecord | None:
    secret = await reader.secret(secret_name(operator, account), operator.namespace)
    if secret is None:
        return None
    try:
        header = msgspec.json.decode(secret.annotations[HEADER], type=RecordHeader)
        token = jwt.decode(secret.data["account.jwt"], "account")
        packed = zlib.decompressobj().decompress(secret.data["notes"], _MAX_DETAILS)
        notes = msgspec.json.decode(packed, type=_Details)
        signer = Signer.model_validate(notes.signer) if notes.signer else None
        times = sorted(token.nats.get("revocations", {}).items())
        revoked = {key: Revoked(at, issuers) for (key, at), issuers in zip(times, notes.issuers, strict=True)}
    except (KeyError, ValueError, zlib.error, msgspec.DecodeError):
        raise Stalled(
            "SecretConflict",
            f"Secret {secret.key} is not an intact record of this account; restore it, or delete it",
        ) from None
    kept = (notes.recovered, notes.proven, notes.members, signer, frozenset(notes.awaited))
    return AccountRecord(header, token, notes.ttl, revoked, *kept, secret)


async def write(ctx: Context[Any], operator: Key, record: AccountRecord) -> AccountRecord:
    """Writes it if it differs from what was read, and only over that version."""
    assert record.token
    issuers = [record.revocations[key].issuers for key in sorted(record.revocations)]
    members = None if record.members is None else dict(record.members)
    signer = record.signer.to_json() if record.signer else None
    awaited = tuple(sorted(record.awaited))
    notes = _Details(record.ttl, issuers, record.recovered, record.proven, members, signer, awaited)
    name = secret_name(operator, record.account)
    base = record.secret or Secret({"name": name, "namespace": operator.namespace, "labels": LABELS}, {})
    annotations = {**base.annotations, HEADER: msgspec.json.encode(record.header).decode()}
    data = {"account.jwt": record.token.text.encode(), "notes": zlib.compress(msgspec.json.encode(notes))}
    wanted = replace(base, metadata=base.metadata | {"annotations": annotations}, data=data)
    return record if wanted == record.secret else replace(record, secret=await ctx.store_secret(wanted))


def held_by(reader: Reader, operator: Key, account: Kind) -> str | None:
    """The key that this very resource has under the operator, also after a restore."""
    found = reader.find(SECRET_METADATA, _header, _index, (operator, Owner.of(account), account.first_uid))
    return found[0].account if found else None


def last_held_by(reader: Reader, operator: Key, holder: Owner) -> str | None:
    """The key that this namespace and name have or last had, whichever resource that was."""
    found = reader.find(SECRET_METADATA, _recency, _index, (operator, holder))
    return max(found)[-1] if found else None


def is_current(env: Environment, record: AccountRecord) -> bool:
    """Whether nothing is known to have changed it since it was read or written."""
    entry = record.secret and env.cache.store(SECRET_METADATA).get(record.secret.key)
    return bool(entry and record.secret and entry.version == record.secret.version)


def of_operator(reader: Reader, operator: Key, state: str) -> list[RecordHeader]:
    return reader.find(SECRET_METADATA, _header, _index, (operator, state))


def _header(secret: Json) -> RecordHeader | None:
    try:
        return msgspec.json.decode(secret["metadata"]["annotations"][HEADER], type=RecordHeader)
    except (KeyError, msgspec.DecodeError):
        return None


def _recency(secret: Json) -> tuple[bool, str, str] | None:
    header = _header(secret)
    if header is None:
        return None
    return (header.state == "Active", secret["metadata"]["creationTimestamp"], header.account)


def _index(secret: Json) -> Iterator[tuple[object, ...]]:
    if header := _header(secret):
        operator = Key(secret["metadata"]["namespace"], header.operator)
        yield operator, header.state
        if header.state != "Released":
            yield operator, header.holder
        if header.state == "Active":
            yield operator, header.holder, header.uid
