"""Decides when a credential is replaced, and when the earlier ones are revoked. Pure: no I/O and no clock.

Every service takes the same steps. It revokes first, so that revocation goes on while issuing fails:

    snapshot = observe_rotation(ctx, secret)
    plan, writer = plan_rotation(snapshot, ctx.now, current_id), SecretWriter(ctx, snapshot)
    if plan.revokes_all:
        await writer.save_ledger(plan)
    plan = plan.revoked(await revoke(plan.expired))
    await writer.save_ledger(plan)
    if secret is None or plan.cause:
        data, plan = issue(), plan.issued(previous=current_id)
    await writer.write(plan, name, data)
    writer.report(plan, scope="...")

Whoever can edit the Secret can edit its ledger, so revoke an ID only if it belongs to this resource.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto
from typing import Self

from sutler.credentials.ledger import Ledger, overlap_end
from sutler.credentials.policy import Policy
from sutler.credentials.reasons import CredentialEvent
from sutler.credentials.status import Retired
from sutler.runtime.secrets import Secret


class Cause(Enum):
    """Why a new credential is due."""

    ENDED = auto()
    """The current one is revoked, or being revoked. It must never be made valid again."""
    REQUESTED = auto()
    SCHEDULED = auto()


@dataclass(frozen=True)
class RotationSnapshot:
    policy: Policy
    ledger: Ledger
    secret: Secret | None = None
    first: bool = False
    """The resource has never had a credential."""
    rolling_out: bool = False
    """A consumer's pods may still use an earlier credential."""


@dataclass(frozen=True)
class RotationPlan:
    """What is due at `now`. `revoked` and `issued` return the plan as it stands after that step."""

    policy: Policy
    ledger: Ledger
    """The ledger to store."""
    now: datetime
    first: bool
    rolling_out: bool
    revokes_all: bool
    """Every credential ends now. Save the ledger before revoking, so that a crash cannot undo that."""
    has_issued: bool = False
    events: tuple[tuple[CredentialEvent, str], ...] = ()

    @property
    def cause(self) -> Cause | None:
        if self.ledger.ended_at:
            return Cause.ENDED
        if self.ledger.is_requested(self.policy):
            return Cause.REQUESTED
        return Cause.SCHEDULED if self.next_rotation and self.next_rotation <= self.now else None

    @property
    def next_rotation(self) -> datetime | None:
        return self.ledger.issued_at + self.policy.every if self.policy.every else None

    @property
    def expired(self) -> list[Retired]:
        """The credentials to revoke now. None after `issued`, as the new one has yet to be stored."""
        retired = () if self.has_issued else self.ledger.retired
        return [each for each in retired if overlap_end(each, self.rolling_out) <= self.now]

    @property
    def wake_at(self) -> datetime | None:
        """When the next overlap ends. After `issued` this may be past, which asks for a reconcile at once."""
        ends = (
            each.until if each.until > self.now or self.has_issued else overlap_end(each, self.rolling_out)
            for each in self.ledger.retired
        )
        return min((end for end in ends if end > self.now or self.has_issued), default=None)

    def revoked(self, ids: Collection[str]) -> Self:
        """Records that the service now refuses these."""
        events = ((CredentialEvent.REVOKED, f"revoked the earlier credential {each}") for each in ids)
        return replace(self, ledger=self.ledger.without(ids), events=(*self.events, *events))

    def issued(self, previous: str | None) -> Self:
        """Records a new credential. `previous` is the ID of the one it replaces, if that needs revoking."""
        event = (CredentialEvent.ROTATED, "issued a new credential")
        if self.first:
            event = (CredentialEvent.ISSUED, "issued a credential")
        ledger = self.ledger.after_issue(previous, self.policy, self.now)
        return replace(self, ledger=ledger, revokes_all=False, has_issued=True, events=(*self.events, event))


def plan_rotation(
    snapshot: RotationSnapshot, now: datetime, current: str | None = None, *, revoke_all: bool | None = None
) -> RotationPlan:
    """`current` is the ID of the credential in use. `revoke_all` overrides sutler.dev/revoke-now."""
    policy, ledger = snapshot.policy, snapshot.ledger
    if revoke_all is None:
        revoke_all = policy.revoke_now and ledger.is_requested(policy)
    if revoke_all:
        ledger = ledger.with_all_ended(current, now)
    return RotationPlan(policy, ledger, now, snapshot.first, snapshot.rolling_out, revoke_all)
