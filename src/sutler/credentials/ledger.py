"""A credential's rotation history: an annotation on its Secret, so that both are stored in one write."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Self

from pydantic import ValidationError

from sutler.credentials.policy import Policy
from sutler.credentials.status import CredentialStatus, Retired, request_digest
from sutler.kube.model import Model, Time

LEDGER = "sutler.dev/ledger"

MAX_OVERLAPPING = 10
"""Beyond this many, the oldest overlaps end early."""
MAX_EARLIER_REQUESTS = 100
"""How many earlier values of sutler.dev/rotate are remembered."""
MAX_ROLLOUT_HOLD = timedelta(hours=1)
"""The longest that a consumer's rollout can extend an overlap."""


class Ledger(Model):
    issued_at: Time
    rotated_for: str | None = None
    earlier_requests: tuple[str, ...] = ()
    ended_at: Time | None = None
    """When the current credential was ended, if no new one has been issued since."""
    retired: tuple[Retired, ...] = ()

    @classmethod
    def read(cls, annotations: Mapping[str, str]) -> Self | None:
        try:
            return cls.model_validate_json(annotations.get(LEDGER, ""))
        except ValidationError:
            return None

    @classmethod
    def from_status(cls, known: CredentialStatus) -> Self:
        return cls(
            issued_at=known.issued_at,
            rotated_for=known.rotated_for,
            earlier_requests=tuple(known.earlier_requests or ()),
            ended_at=known.ended_at,
            retired=tuple(known.previous),
        )

    def annotations(self) -> dict[str, str]:
        return {LEDGER: self.model_dump_json(exclude_defaults=True)}

    def is_requested(self, policy: Policy) -> bool:
        """Whether sutler.dev/rotate has a new value. An old one that git puts back does not count."""
        if policy.request is None or policy.request == self.rotated_for:
            return False
        return request_digest(policy.request) not in self.earlier_requests

    def after_issue(self, previous: str | None, policy: Policy, now: datetime) -> "Ledger":
        """The ledger once `previous` is replaced. Whatever the cause, that handles a pending request."""
        now = now.replace(microsecond=0)
        ledger = self._with_retired(previous, now, policy.overlap)
        requested = self.is_requested(policy)
        ledger = ledger.without_overlap(keep=0 if requested and policy.revoke_now else MAX_OVERLAPPING)
        earlier = self.earlier_requests
        if requested and self.rotated_for is not None:
            earlier = (*earlier, request_digest(self.rotated_for))[-MAX_EARLIER_REQUESTS:]
        return Ledger(
            issued_at=now,
            rotated_for=policy.request if requested else self.rotated_for,
            earlier_requests=earlier,
            retired=ledger.retired,
        )

    def with_all_ended(self, current: str | None, now: datetime) -> Self:
        """Marks every credential for revocation now, including `current`, without waiting for a new one."""
        now = now.replace(microsecond=0)
        ledger = self._with_retired(current, now, timedelta()).without_overlap()
        return ledger.model_copy(update={"ended_at": self.ended_at or now})

    def without_overlap(self, keep: int = 0) -> Self:
        """Ends the overlap of every earlier credential, except the `keep` newest."""
        cut = len(self.retired) - keep
        retired = tuple(
            each.model_copy(update={"until": each.replaced_at}) if position < cut else each
            for position, each in enumerate(self.retired)
        )
        return self.model_copy(update={"retired": retired})

    def without(self, ids: Collection[str]) -> Self:
        return self.model_copy(update={"retired": tuple(each for each in self.retired if each.id not in ids)})

    def _with_retired(self, id_: str | None, now: datetime, overlap: timedelta) -> Self:
        # An ended credential was listed when it ended, and may have been revoked and removed since.
        if id_ is None or self.ended_at or any(each.id == id_ for each in self.retired):
            return self
        added = Retired(id=id_, replaced_at=now, until=now + overlap)
        return self.model_copy(update={"retired": (*self.retired, added)})


def overlap_end(retired: Retired, rolling_out: bool) -> datetime:
    """When to revoke it. A rollout extends any overlap but zero, which means to revoke at once."""
    extended = rolling_out and retired.until > retired.replaced_at
    return retired.until + MAX_ROLLOUT_HOLD if extended else retired.until
