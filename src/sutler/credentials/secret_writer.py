"""Applies a RotationPlan: writes the Secret with its ledger, then status and Events. Metrics read status."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from sutler.credentials.policy import Policy
from sutler.credentials.reasons import PolicyCondition, PolicyReason
from sutler.credentials.rotation import RotationPlan, RotationSnapshot
from sutler.credentials.status import CredentialStatus
from sutler.kube.errors import Conflict, KubeError
from sutler.runtime.context import Context
from sutler.runtime.secrets import Secret


def report_policy(ctx: Context[Any], policy: Policy) -> None:
    """Lists the invalid annotations in a condition, or removes it if there are none."""
    if not policy.problems:
        ctx.drop_condition(PolicyCondition.VALID)
        return
    message, shown = "; ".join(policy.problems), ctx.status.condition(PolicyCondition.VALID)
    if not shown or shown.message != message:
        ctx.event(PolicyReason.INVALID_ANNOTATION, message, warning=True)
    ctx.condition(PolicyCondition.VALID, False, PolicyReason.INVALID_ANNOTATION, message)


class SecretWriter:
    """Serves one reconcile. It reports invalid annotations at once, so that no later failure hides them."""

    def __init__(self, ctx: Context[Any], snapshot: RotationSnapshot) -> None:
        self._ctx, self._secret, self._saved = ctx, snapshot.secret, snapshot.ledger
        self._events_recorded = 0
        report_policy(ctx, snapshot.policy)

    async def save_ledger(self, plan: RotationPlan) -> None:
        """Stores the revocations so far, in case no credential gets written.

        An unwritable Secret must not block a revocation, so that error is left for `write` to raise.
        """
        assert not plan.has_issued, "a new credential and its ledger are written together"
        ctx, ledger = self._ctx, plan.ledger
        if known := ctx.status.credential:
            changes = {"previous": list(ledger.retired), "ended_at": ledger.ended_at}
            ctx.status.credential = known.model_copy(update=changes)
            self._record_events(plan, known.secret)
        if self._secret and ledger != self._saved:
            annotations = {**self._secret.annotations, **ledger.annotations()}
            changed = replace(self._secret, metadata=self._secret.metadata | {"annotations": annotations})
            try:
                self._secret, self._saved = await ctx.store_secret(changed), ledger
            except Conflict:
                raise
            except KubeError:
                pass
        if wake_at := plan.wake_at:
            ctx.wake_at(wake_at)

    async def write(
        self,
        plan: RotationPlan,
        name: str,
        data: Mapping[str, str | bytes],
        *,
        labels: Mapping[str, str] | None = None,
        annotations: Mapping[str, str | None] | None = None,
    ) -> Secret:
        """Stores the credential and its ledger in one write, or none if nothing differs."""
        annotations = {**plan.ledger.annotations(), **(annotations or {})}
        self._secret = await self._ctx.write_secret(name, data, labels=labels, annotations=annotations)
        return self._secret

    def report(
        self,
        plan: RotationPlan,
        *,
        scope: str,
        expires_at: datetime | None = None,
        renews_at: datetime | None = None,
        revocable: bool = True,
    ) -> None:
        """After `write`: sets `status.credential`, records Events, and schedules the next reconcile."""
        assert self._secret
        ctx, ledger, name = self._ctx, plan.ledger, self._secret.key.name
        upcoming = min(filter(None, (renews_at, plan.next_rotation)), default=None)
        ctx.status.credential = CredentialStatus(
            secret=name,
            scope=scope,
            issued_at=ledger.issued_at,
            expires_at=expires_at,
            next_rotation=upcoming,
            rotated_for=ledger.rotated_for,
            earlier_requests=list(ledger.earlier_requests) or None,
            ended_at=ledger.ended_at,
            revocable=revocable,
            previous=list(ledger.retired),
        )
        self._record_events(plan, name)
        for moment in (upcoming, plan.wake_at):
            if moment and (moment > ctx.now or plan.has_issued):
                ctx.wake_at(moment)

    def _record_events(self, plan: RotationPlan, secret_name: str) -> None:
        for reason, message in plan.events[self._events_recorded :]:
            self._ctx.event(reason, f"{message} (Secret {secret_name})")
        self._events_recorded = len(plan.events)
