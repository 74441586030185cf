"""A credential's history. It is stored on the Secret, in the same write as the credential itself,
so neither a crash nor a restore can part the two."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Self

from pydantic import ValidationError

from sutler.credentials.policy import Policy
from sutler.credentials.status import Retired
from sutler.kube.model import Model, Time
from sutler.runtime.secrets import Secret

LEDGER = "sutler.dev/ledger"

MAX_OVERLAPPING = 10
"""Beyond this many, the oldest overlaps end early."""
MAX_ROLLOUT_HOLD = timedelta(hours=1)
"""A rollout that is under way prolongs an overlap by at most this."""


class Ledger(Model):
    issued_at: Time
    rotated_for: str | None = None
    retired: tuple[Retired, ...] = ()

    @classmethod
    def on(cls, secret: Secret) -> Self | None:
        try:
            return cls.model_validate_json(secret.annotations.get(LEDGER, ""))
        except ValidationError:
            return None

    def annotations(self) -> dict[str, str]:
        return {LEDGER: self.model_dump_json(exclude_defaults=True)}

    def requested(self, policy: Policy) -> bool:
        return policy.request not in (None, self.rotated_for)

    def next_rotation(self, policy: Policy) -> datetime | None:
        return self.issued_at + policy.every if policy.every else None

    def replaced(self, previous: str | None, policy: Policy, now: datetime) -> "Ledger":
        """After a new credential is issued, for whatever cause. That also answers a pending request."""
        now = now.replace(microsecond=0)
        retired = list(self.retired)
        if previous is not None and all(each.id != previous for each in retired):
            retired.append(Retired(id=previous, replaced_at=now, until=now + policy.overlap))
        cut = len(retired) if policy.revoke_now and self.requested(policy) else len(retired) - MAX_OVERLAPPING
        return Ledger(
            issued_at=now,
            rotated_for=policy.request or self.rotated_for,
            retired=tuple(
                each.model_copy(update={"until": each.replaced_at}) if position < cut else each
                for position, each in enumerate(retired)
            ),
        )

    def without(self, ids: Collection[str]) -> Self:
        return self.model_copy(update={"retired": tuple(each for each in self.retired if each.id not in ids)})


def overlap_end(retired: Retired, rolling_out: bool) -> datetime:
    """No rollout prolongs an overlap of zero: that is a request to revoke at once."""
    prolonged = rolling_out and retired.until > retired.replaced_at
    return retired.until + MAX_ROLLOUT_HOLD if prolonged else retired.until
