"""One credential's lifecycle during one pass. A service supplies only minting and revoking:

    secret = await ctx.own_secret(name)
    rotation = Rotation(ctx, secret)
    if secret is None or rotation.due:
        data = mint()
        rotation.issued(previous=id_of(secret))
    for old in rotation.expired():
        await revoke(old.id)
        rotation.revoked(old.id)
    stored = await ctx.write_secret(name, data, annotations=rotation.annotations())
    rotation.report(stored, scope="...")

Whoever can edit the Secret can edit its ledger, so revoke an id only if it is this resource's own.
"""

from datetime import datetime, timedelta
from typing import Any

from sutler.credentials.ledger import Ledger, overlap_end
from sutler.credentials.policy import Policy
from sutler.credentials.restart import rolling_out
from sutler.credentials.status import CredentialStatus, IssuerStatus, Retired
from sutler.credentials.workloads import WORKLOADS
from sutler.runtime.context import Context
from sutler.runtime.rights import OWNS_SECRETS, reads
from sutler.runtime.secrets import Secret

ROTATES = (OWNS_SECRETS, *map(reads, WORKLOADS))
"""The rights of a controller that uses `Rotation`."""


class Rotation:
    def __init__(
        self,
        ctx: Context[Any],
        secret: Secret | None,
        *,
        every: timedelta | None = None,
        overlap: timedelta | None = None,
    ) -> None:
        """The kind's status is an IssuerStatus. Pass `every` and `overlap` if its own fields set them."""
        self.policy = Policy.read(ctx.obj.metadata.annotations, every, overlap)
        self._ctx, self._secret = ctx, secret
        self._status: IssuerStatus = ctx.status
        self._ledger = (secret and Ledger.on(secret)) or self._recovered()
        self._events: list[tuple[str, str]] = []
        self._fresh = False
        for problem in self.policy.problems:
            ctx.event("InvalidAnnotation", problem, warning=True)

    @property
    def requested(self) -> bool:
        return self._ledger.requested(self.policy)

    @property
    def due(self) -> bool:
        """Whether a request or the schedule calls for a new credential."""
        scheduled = self._ledger.next_rotation(self.policy)
        return self.requested or (scheduled is not None and scheduled <= self._ctx.now)

    @property
    def retired(self) -> tuple[Retired, ...]:
        """All that are replaced and not yet revoked. Deleting the resource must revoke these too."""
        return self._ledger.retired

    def issued(self, previous: str | None = None) -> None:
        """Notes a new credential. `previous` identifies the one that it replaces, if that needs revoking."""
        first = self._secret is None and self._status.credential is None
        self._events.append(
            ("Issued", "issued a credential") if first else ("Rotated", "issued a new credential")
        )
        self._ledger = self._ledger.replaced(previous, self.policy, self._ctx.now)
        self._fresh = True

    def expired(self) -> list[Retired]:
        """Those to revoke now. None in a pass that issues, since the successor is not stored yet."""
        if self._fresh or self._secret is None:
            return []
        now = self._ctx.now
        ended = [each for each in self.retired if each.until <= now]
        rolling = bool(ended) and rolling_out(self._ctx, self._secret)
        for each in ended:
            if (end := overlap_end(each, rolling)) > now:
                self._ctx.wake_at(end)
        return [each for each in ended if overlap_end(each, rolling) <= now]

    def revoked(self, id_: str) -> None:
        """Notes that the service now refuses it."""
        self._ledger = self._ledger.without([id_])
        self._events.append(("Revoked", f"revoked the earlier credential {id_}"))

    def annotations(self) -> dict[str, str]:
        """To be written with the Secret."""
        return self._ledger.annotations()

    def report(
        self,
        stored: Secret,
        *,
        scope: str,
        expires_at: datetime | None = None,
        renews_at: datetime | None = None,
        revocable: bool = True,
    ) -> None:
        """Once the Secret is written: sets status, records Events, and asks for the next pass."""
        ctx = self._ctx
        upcoming = min(filter(None, (renews_at, self._ledger.next_rotation(self.policy))), default=None)
        self._status.credential = CredentialStatus(
            secret=stored.key.name,
            scope=scope,
            issued_at=self._ledger.issued_at,
            expires_at=expires_at,
            next_rotation=upcoming,
            rotated_for=self._ledger.rotated_for,
            revocable=revocable,
            previous=list(self.retired),
        )
        for reason, message in self._events:
            ctx.event(reason, f"{message} (Secret {stored.key.name})")
        self._events.clear()
        for moment in (upcoming, *(each.until for each in self.retired)):
            if moment and (moment > ctx.now or self._fresh):
                ctx.wake_at(moment)

    def _recovered(self) -> Ledger:
        """For a Secret that is new, was deleted, or comes from another operator."""
        if known := self._status.credential:
            return Ledger(
                issued_at=known.issued_at, rotated_for=known.rotated_for, retired=tuple(known.previous)
            )
        created = self._secret and self._secret.metadata.get("creationTimestamp")
        return Ledger(issued_at=datetime.fromisoformat(created) if created else self._ctx.now)
