"""The record of an access key's tokens: a Secret with no data, beside the cluster.

Other namespaces cannot edit it there, and it outlasts a key that is deleted without its finalizer. An ID
that has left its record never returns. The points in Qdrant are made to match the records.
"""

import hashlib
import re
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.resource import Json, Key
from sutler.qdrant.api.access_key import QdrantAccessKey
from sutler.qdrant.irrevocable import Irrevocable
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.ownership import OWNER
from sutler.runtime.reader import Reader

CLUSTER = "sutler.dev/qdrant-cluster"
TOKEN_IDS = "sutler.dev/token-ids"
NEXT_TOKEN_ID = "sutler.dev/next-token-id"
IRREVOCABLE = "sutler.dev/irrevocable-tokens"
OWN_UID = "sutler.dev/record-uid"
"""A restore changes the record's UID. Until its key is back and notes the new one, it admits no token."""

_ID = re.compile("[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(frozen=True)
class Record:
    ids: frozenset[str] = frozenset()
    next: str | None = None
    """One of `ids` that is in no Secret yet. A repeated reconcile uses it again."""
    irrevocable: Irrevocable = field(default_factory=Irrevocable)

    @classmethod
    def parse(cls, annotations: Mapping[str, str]) -> Self:
        ids = frozenset(_ID.findall(annotations.get(TOKEN_IDS, "")))
        irrevocable = Irrevocable.parse(annotations.get(IRREVOCABLE))
        return cls(ids, annotations.get(NEXT_TOKEN_ID), irrevocable).keeping(ids)

    def annotations(self) -> dict[str, str | None]:
        ids = ",".join(sorted(self.ids))
        return {TOKEN_IDS: ids, NEXT_TOKEN_ID: self.next, IRREVOCABLE: self.irrevocable.text()}

    def ended(self) -> "Record":
        """What is left when the access key or its consent is gone."""
        return Record(irrevocable=Irrevocable(tokens=self.irrevocable.replacing().tokens))

    def keeping(self, ids: Iterable[str | None]) -> Self:
        kept = self.ids & set(ids)
        return replace(self, ids=kept, next=self.next if self.next in kept else None)

    def with_next(self) -> Self:
        drawn = self.next or str(uuid.uuid4())
        return replace(self, ids=self.ids | {drawn}, next=drawn)


@dataclass(frozen=True)
class StoredRecord:
    secret: Key
    uid: str
    version: str | None
    """Only with irrevocable tokens, so that other writes wake no sweep."""
    owner: Key
    owner_uid: str
    """The first UID of its access key."""
    record: Record
    restored_at: datetime | None
    """Set until its key has come back too."""

    @property
    def ids(self) -> frozenset[str]:
        return frozenset() if self.restored_at else self.record.ids


def name_of(key: QdrantAccessKey) -> str:
    owner = hashlib.sha256(f"{key.key}/{key.first_uid}".encode()).hexdigest()[:16]
    return f"qdrant-{key.cluster.name[:200].rstrip('.-')}-token-{owner}"


async def read(ctx: Context[QdrantAccessKey]) -> Record:
    secret = await ctx.secret(name_of(ctx.obj), ctx.obj.cluster.namespace)
    if secret is None or "deletionTimestamp" in secret.metadata:
        return Record()
    return Record.parse(secret.annotations)


async def end(ctx: Reader, stored: StoredRecord) -> None:
    """Revokes the tokens of a record that has to stay for its irrevocable ones."""
    metadata = {"resourceVersion": stored.version, "annotations": stored.record.ended().annotations()}
    await ctx.env.kube.patch(SECRETS, stored.secret, {"metadata": metadata})


async def delete(ctx: Reader, record: StoredRecord) -> None:
    await ctx.env.kube.delete(SECRETS, record.secret, uid=record.uid)


def of_cluster(ctx: Reader, cluster: Key) -> list[StoredRecord]:
    return ctx.find(SECRET_METADATA, _stored, _by_cluster, cluster)


def replaced_tokens(ctx: Reader, cluster: Key) -> list[tuple[Key, Irrevocable]]:
    """Each access key, present or deleted, that has left irrevocable tokens behind."""
    return ctx.find(SECRET_METADATA, _replaced, _by_cluster, cluster)


def clusters(env: Environment) -> set[Key]:
    """Returns the clusters that have records, whether or not they exist."""
    secrets = env.cache.store(SECRET_METADATA).entries()
    return {key for entry in secrets for key in _by_cluster(entry.manifest())}


def exist(env: Environment, cluster: Key) -> bool:
    return env.cache.store(SECRET_METADATA).has(_by_cluster, cluster)


def _stored(secret: Json) -> StoredRecord | None:
    metadata = secret["metadata"]
    mark = re.fullmatch(
        "QdrantAccessKey/([^/]+)/([^/]+)/(.*)", metadata["annotations"].get(OWNER, ""), re.DOTALL
    )
    if not mark or "deletionTimestamp" in metadata:
        return None
    restored = metadata["annotations"].get(OWN_UID, metadata["uid"]) != metadata["uid"]
    record = replace(Record.parse(metadata["annotations"]), next=None)
    return StoredRecord(
        Key.of(secret),
        metadata["uid"],
        metadata["resourceVersion"] if record.irrevocable.tokens else None,
        Key(mark[1], mark[2]),
        mark[3],
        record,
        datetime.fromisoformat(metadata["creationTimestamp"]) if restored else None,
    )


def _replaced(secret: Json) -> tuple[Key, Irrevocable] | None:
    if (stored := _stored(secret)) and (tokens := stored.record.irrevocable.replaced):
        return stored.owner, Irrevocable(tokens=tuple(tokens))
    return None


def _by_cluster(secret: Json) -> list[Key]:
    metadata = secret["metadata"]
    name = (metadata.get("annotations") or {}).get(CLUSTER)
    return [Key(metadata["namespace"], name)] if name else []
