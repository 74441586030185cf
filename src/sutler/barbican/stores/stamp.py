"""When a secret ID was minted, and so when it must be minted again."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from sutler.kube.model import format_time

MINTED_AT = "barbican.c5c3.io/secret-id-minted-at"
TTL_SECONDS = "barbican.c5c3.io/secret-id-ttl-seconds"
ACCESSOR = "sutler.dev/secret-id-accessor"

REMINT_PAUSE = timedelta(minutes=10)
"""A login refused sooner than this after minting has another cause than the secret ID."""


@dataclass(frozen=True)
class Stamp:
    minted_at: datetime
    ttl: timedelta
    """Zero for one that never expires."""
    accessor: str | None

    @staticmethod
    def read(annotations: Mapping[str, str]) -> "Stamp | None":
        try:
            minted_at = datetime.fromisoformat(annotations[MINTED_AT])
            ttl = timedelta(seconds=int(annotations[TTL_SECONDS]))
            usable = minted_at.tzinfo and minted_at + ttl >= minted_at
        except (KeyError, ValueError, OverflowError):
            return None
        return Stamp(minted_at, ttl, annotations.get(ACCESSOR)) if usable else None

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
