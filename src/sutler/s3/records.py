"""Bucket records: empty Secrets in the proxy's namespace that say which namespace owns each bucket.

A record is written before its bucket is created, and outlives a claim that retains the bucket. Its name is
derived from the bucket's, so if two claims race for one bucket, the API server lets only one win.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Self

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.model import FIRST_UID
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.ownership import OWNER, mark_of
from sutler.runtime.secrets import Secret
from sutler.s3 import contract, proxy_secrets
from sutler.s3.api.claim import BucketClaim

ORIGIN = "sutler.dev/origin"
CREATED_AT = "sutler.dev/bucket-created-at"
LOSSES = "sutler.dev/accepted-losses"
NAMED_IN_CLAIM = "sutler.dev/named-in-claim"
"""The bucket's name came from the claim's `bucketName`, and not from the template."""
MISSING_SINCE = "sutler.dev/missing-since"
HAS_EXPIRY = "sutler.dev/has-expiry"
"""The bucket may have expiry rules of Sutler's."""
SAVED_RULES = "sutler.dev/saved-lifecycle-rules"
"""Other people's lifecycle rules, while they are off the store to be put back."""


class Origin(StrEnum):
    REQUESTED = "Requested"
    """The store has not confirmed creating it yet."""
    CREATED = "Created"
    INHERITED = "Inherited"
    """The claim came with a key for it, from another operator."""
    ADOPTED = "Adopted"
    """The claim has it only while the backend's `adoptions` list it."""


@dataclass(frozen=True)
class Record:
    secret: Secret
    """It has no data, so the watch on metadata knows all of it."""
    bucket: str
    origin: Origin
    mark: str
    """The owner annotation of the claim that has the bucket, or had it last."""

    @classmethod
    def of(cls, manifest: Json) -> Self:
        secret = Secret(manifest["metadata"], {})
        written = secret.annotations.get(ORIGIN)
        origin = next((each for each in Origin if each == written), Origin.ADOPTED)
        return cls(secret, secret.labels.get(contract.BUCKET, ""), origin, secret.annotations.get(OWNER, ""))

    @property
    def claim(self) -> Key:
        _, namespace, name, *_ = [*self.mark.split("/"), "", ""]
        return Key(namespace, name)

    @property
    def confirmed(self) -> bool:
        return self.origin is not Origin.REQUESTED

    def counts_for(self, claim: BucketClaim) -> bool:
        """An unconfirmed record counts only for the claim that wrote it."""
        return self.confirmed or self.mark == mark_of(claim)

    @property
    def created_at(self) -> str:
        """Empty for most stores. See `AdminClient.created_at`."""
        return self.secret.annotations.get(CREATED_AT, "")

    @property
    def named_in_claim(self) -> bool:
        return NAMED_IN_CLAIM in self.secret.annotations

    @property
    def missing_since(self) -> datetime | None:
        """When a probe first found that the bucket is not in the store."""
        try:
            return contract.expiry(self.secret.annotations.get(MISSING_SINCE))
        except contract.Unusable:
            return None

    def was_replaced(self, created_at: str) -> bool:
        return bool(self.created_at and created_at) and self.created_at != created_at

    @property
    def losses(self) -> int:
        """How many losses of the bucket its owner has accepted."""
        written = self.secret.annotations.get(LOSSES, "")
        return int(written) if written.isdecimal() else 0


def name_for(backend: str, bucket: str) -> str:
    return f"bucket-{bucket}-{proxy_secrets.digest(backend, bucket)}"


# These reads are not tracked: a claim that writes a record and takes it back must not wake itself.


def for_bucket(env: Environment, backend: str, bucket: str) -> Record | None:
    entry = env.cache.store(SECRET_METADATA).get(Key(proxy_secrets.namespace(env), name_for(backend, bucket)))
    return Record.of(entry.manifest()) if entry else None


def under_name(env: Environment, claim: BucketClaim) -> list[Record]:
    """Returns the records of this claim, and of earlier ones with its namespace and name."""
    index_key = proxy_secrets.index_key(claim, proxy_secrets.namespace(env), contract.RECORD_ROLE)
    found = env.cache.store(SECRET_METADATA).find(proxy_secrets.by_claim, index_key)
    return [Record.of(each.manifest()) for each in found]


def owned_by(env: Environment, claim: BucketClaim) -> Record | None:
    return next((record for record in under_name(env, claim) if record.mark == mark_of(claim)), None)


def on_backend(env: Environment, backend: str) -> list[Record]:
    place = (proxy_secrets.namespace(env), contract.shortened(backend))
    return [Record.of(each.manifest()) for each in env.cache.store(SECRET_METADATA).find(_by_backend, place)]


def _by_backend(secret: Json) -> Iterable[tuple[str, str]]:
    labels = secret["metadata"].get("labels") or {}
    if labels.get(contract.ROLE) == contract.RECORD_ROLE:
        yield secret["metadata"]["namespace"], labels.get(contract.BACKEND, "")


def in_use(env: Environment, record: Record) -> bool:
    """Whether its claim still exists. One in a namespace that is not watched is assumed to."""
    if not env.cache.covers(record.claim.namespace):
        return True
    entry = env.cache.store(BucketClaim).get(record.claim)
    if entry is None:
        return False
    metadata = entry.manifest()["metadata"]
    first_uid = (metadata.get("annotations") or {}).get(FIRST_UID) or metadata["uid"]
    return record.mark.endswith(f"/{first_uid}")


async def write(
    ctx: Context[BucketClaim],
    old: Record | None,
    bucket: str,
    origin: Origin,
    losses: int = 0,
    created_at: str = "",
) -> Record:
    name = name_for(ctx.obj.spec.backend_ref.name, bucket)
    labels = proxy_secrets.labels_for(ctx.obj, contract.RECORD_ROLE, bucket)
    annotations = {
        ORIGIN: origin.value,
        LOSSES: str(losses) if losses else "",
        CREATED_AT: created_at,
        NAMED_IN_CLAIM: "true" if ctx.obj.spec.bucket_name else "",
        MISSING_SINCE: "",
    }
    stored = await proxy_secrets.put(ctx, old.secret if old else None, name, {}, labels, annotations)
    return Record.of({"metadata": stored.metadata})


async def annotate(env: Environment, record: Record, name: str, value: str | None) -> Record:
    metadata = {"annotations": {name: value}, "resourceVersion": record.secret.version}
    stored = env.secrets.remember(await env.kube.patch(SECRETS, record.secret.key, {"metadata": metadata}))
    return Record.of({"metadata": stored.metadata})


async def delete(env: Environment, record: Record) -> None:
    await env.kube.delete(SECRET_METADATA, record.secret.key, version=record.secret.version)
