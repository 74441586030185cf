"""Decides when a managed store's secret ID is minted again, and when an old one is destroyed."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from sutler.barbican.protocol import vault
from sutler.barbican.stores.records import SecretIdRecord
from sutler.credentials.ledger import MAX_OVERLAPPING
from sutler.credentials.rotation import Cause, RotationPlan
from sutler.credentials.status import Retired
from sutler.kube.model import format_time
from sutler.kube.resource import Key
from sutler.runtime.secrets import Secret

MINTED_AT = "barbican.c5c3.io/secret-id-minted-at"
TTL_SECONDS = "barbican.c5c3.io/secret-id-ttl-seconds"
ACCESSOR = "sutler.dev/secret-id-accessor"

REMINT_PAUSE = timedelta(minutes=10)
"""A login refused sooner than this after minting has another cause than the secret ID."""


@dataclass(frozen=True)
class SecretIdInfo:
    """What the annotations of `STORE-approle` say about its secret ID."""

    minted_at: datetime
    ttl: timedelta
    """Zero for one that never expires."""
    accessor: str | None

    @staticmethod
    def read(annotations: Mapping[str, str]) -> "SecretIdInfo | None":
        try:
            minted_at = datetime.fromisoformat(annotations[MINTED_AT])
            ttl = timedelta(seconds=int(annotations[TTL_SECONDS]))
            usable = minted_at.tzinfo and minted_at + ttl >= minted_at
        except (KeyError, ValueError, OverflowError):
            return None
        return SecretIdInfo(minted_at, ttl, annotations.get(ACCESSOR)) if usable else None

    def annotations(self) -> dict[str, str | None]:
        return {
            MINTED_AT: format_time(self.minted_at),
            TTL_SECONDS: str(int(self.ttl.total_seconds())),
            ACCESSOR: self.accessor,
        }

    @property
    def expires_at(self) -> datetime | None:
        return self.minted_at + self.ttl if self.ttl else None

    @property
    def renews_at(self) -> datetime | None:
        return self.minted_at + self.ttl * 2 / 3 if self.ttl else None

    def due(self, now: datetime) -> bool:
        return self.renews_at is not None and now >= self.renews_at


@dataclass(frozen=True)
class SecretIds:
    """A managed store's current and earlier secret IDs, at one time."""

    now: datetime
    instance: Key
    secret: Secret | None
    info: SecretIdInfo | None
    accessor: str | None
    """That of the current secret ID. Status still has it when the Secret was deleted."""
    rotation: RotationPlan
    records: Mapping[str, SecretIdRecord]
    """By instance."""

    @property
    def due(self) -> bool:
        """Whether to mint a new one."""
        # A schedule pauses while old IDs pile up. Expiry and requests cannot wait.
        cause, retired = self.rotation.cause, self.rotation.ledger.retired
        asked = cause is not None and not (cause is Cause.SCHEDULED and len(retired) >= MAX_OVERLAPPING)
        listed_by = (name for name, record in self.records.items() if self.accessor in record.accessors)
        moved = next(listed_by, self.instance.name) != self.instance.name
        return not self.info or self.info.due(self.now) or asked or moved

    @property
    def due_if_refused(self) -> bool:
        """Whether a refused login is a reason to mint again. Not for ever: each try leaves an ID behind."""
        old_enough = self.info and self.now >= self.info.minted_at + REMINT_PAUSE
        return bool(old_enough) and len(self.rotation.ledger.retired) < MAX_OVERLAPPING

    @property
    def urgent(self) -> list[Retired]:
        """Those to destroy without waiting for a successor or for the pods."""
        policy, ledger = self.rotation.policy, self.rotation.ledger
        # An overlap that was cut only because there are too many still waits for the pods.
        crowded = len(ledger.retired) > MAX_OVERLAPPING and self.secret and not ledger.ended_at
        if crowded and policy.overlap and not policy.revoke_now:
            return []
        return [old for old in self.rotation.expired if old.until == old.replaced_at]

    @property
    def undelivered(self) -> list[str]:
        """The recorded accessors that never reached the Secret, or whose ledger is lost."""
        delivered = self._delivered
        return [each for each in self._recorded if each not in delivered]

    @property
    def unrecorded(self) -> list[str]:
        recorded = set(self._recorded)
        return [each for each in self._delivered if each not in recorded]

    def has_expired(self, old: Retired) -> bool:
        return bool(self.info and self.info.ttl and self.now > old.replaced_at + self.info.ttl)

    def record_for(self, server: vault.Server) -> SecretIdRecord:
        """Returns the record for the store's instance, brought up to date."""
        namespace, name = self.instance
        record = self.records.get(name) or SecretIdRecord(namespace=namespace, instance=name, url=server.url)
        if self.info and self.accessor in self.unrecorded:
            record = record.model_copy(update={"expires_at": self.info.expires_at})
        return record.adding(self.unrecorded).model_copy(update={"ca": server.ca})

    @property
    def _recorded(self) -> list[str]:
        return [each for record in self.records.values() for each in record.accessors]

    @property
    def _delivered(self) -> list[str]:
        """The accessors of all secret IDs that were in the Secret and may still work."""
        ledger = self.rotation.ledger
        current = [self.accessor] if self.accessor and not ledger.ended_at else []
        return [*(old.id for old in ledger.retired), *current]
