"""One credential's lifecycle during one pass. A service supplies only minting and revoking:

    secret = await ctx.own_secret(name)
    rotation = Rotation(ctx, secret)
    if rotation.urgent:
        await rotation.end(id_of(secret))
    for old in rotation.expired():
        await revoke(old.id)
        rotation.revoked(old.id)
    await rotation.save()
    if secret is None or rotation.due:
        data = mint()
        rotation.issued(previous=id_of(secret))
    stored = await ctx.write_secret(name, data, annotations=rotation.annotations())
    rotation.report(stored, scope="...")

Revoking comes first, so that it goes on when minting fails.
Whoever can edit the Secret can edit its ledger, so revoke an id only if it is this resource's own.
"""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from sutler.credentials.consumers import WORKLOADS
from sutler.credentials.ledger import Ledger, overlap_end
from sutler.credentials.policy import Policy
from sutler.credentials.restart import rolling_out
from sutler.credentials.status import CredentialStatus, IssuerStatus, Retired
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.errors import Conflict, KubeError
from sutler.runtime.context import Context
from sutler.runtime.rbac import OWNS_SECRETS, reads
from sutler.runtime.secrets import Secret

ROTATES = (OWNS_SECRETS, *map(reads, WORKLOADS))
"""The rights of a controller that uses `Rotation`."""


POLICY_VALID = "RotationPolicyValid"


def report_policy(ctx: Context[Any], policy: Policy) -> None:
    """Shows the annotations that are ignored in a condition, which is absent while there are none."""
    if not policy.problems:
        ctx.drop_condition(POLICY_VALID)
        return
    message, shown = "; ".join(policy.problems), ctx.status.condition(POLICY_VALID)
    if not shown or shown.message != message:
        ctx.event("InvalidAnnotation", message, warning=True)
    ctx.condition(POLICY_VALID, False, "InvalidAnnotation", message)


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
        self._saved = self._ledger
        self._events: list[tuple[str, str]] = []
        self._fresh = False
        report_policy(ctx, self.policy)

    @property
    def requested(self) -> bool:
        return self._ledger.requested(self.policy)

    @property
    def urgent(self) -> bool:
        """Whether a request with revoke-now is pending."""
        return self.requested and self.policy.revoke_now

    @property
    def ended(self) -> bool:
        """Whether the credential in the Secret is retired itself. It must never be made valid again."""
        return self._ledger.ended_at is not None

    @property
    def due(self) -> bool:
        """Whether a request, the schedule or the end of the current one calls for a new credential."""
        scheduled = self._ledger.next_rotation(self.policy)
        return self.requested or self.ended or (scheduled is not None and scheduled <= self._ctx.now)

    @property
    def retired(self) -> tuple[Retired, ...]:
        """All that are replaced and not yet revoked. Deleting the resource must revoke these too."""
        return self._ledger.retired

    async def end(self, current: str | None) -> None:
        """Makes every credential expire now, `current` too. A new one is due until it is issued."""
        self._ledger = self._ledger.ended(current, self._ctx.now)
        await self.save()

    async def save(self) -> None:
        """Stores what has been ended and revoked so far, in case no credential is written in this pass.

        A Secret that cannot be written holds up no revocation. The next `write_secret` reports it.
        """
        assert not self._fresh, "the ledger of a new credential is written together with it"
        ctx, ledger = self._ctx, self._ledger
        if known := self._status.credential:
            changes = {"previous": list(ledger.retired), "ended_at": ledger.ended_at}
            self._status.credential = known.model_copy(update=changes)
            self._record_events(known.secret)
        if self._secret and ledger != self._saved:
            annotations = {**self._secret.annotations, **ledger.annotations()}
            changed = replace(self._secret, metadata=self._secret.metadata | {"annotations": annotations})
            try:
                self._secret, self._saved = await ctx.store_secret(changed), ledger
            except Conflict:
                raise
            except KubeError:
                pass
        for each in ledger.retired:
            if each.until > ctx.now:
                ctx.wake_at(each.until)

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
        if self._fresh:
            return []
        now = self._ctx.now
        ended = [each for each in self.retired if each.until <= now]
        rolling = bool(ended and self._secret and rolling_out(self._ctx, self._secret))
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
            earlier_requests=list(self._ledger.earlier_requests) or None,
            ended_at=self._ledger.ended_at,
            revocable=revocable,
            previous=list(self.retired),
        )
        self._record_events(stored.key.name)
        for moment in (upcoming, *(each.until for each in self.retired)):
            if moment and (moment > ctx.now or self._fresh):
                ctx.wake_at(moment)

    def _record_events(self, secret_name: str) -> None:
        for reason, message in self._events:
            self._ctx.event(reason, f"{message} (Secret {secret_name})")
        self._events.clear()

    def _recovered(self) -> Ledger:
        """For a Secret that is new, was deleted, or comes from another operator."""
        if known := self._status.credential:
            ledger = Ledger.from_status(known)
            # The Secret that status names is still there if the spec has only named another.
            deleted = self._secret is None and self._ctx.get(SECRET_METADATA, known.secret) is None
            return ledger.without_overlap() if deleted else ledger
        created = self._secret and self._secret.metadata.get("creationTimestamp")
        return Ledger(issued_at=datetime.fromisoformat(created) if created else self._ctx.now)
