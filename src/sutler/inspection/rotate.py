"""Requests a credential rotation, and reports its progress."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta
from typing import Literal

from sutler.credentials.policy import REVOKE_NOW, ROTATE
from sutler.credentials.status import Issuer
from sutler.inspection.lister import fetch
from sutler.inspection.names import InspectionError
from sutler.inspection.state import state_of
from sutler.kube.client import KubeClient
from sutler.kube.model import Model, format_time

POLL_SECONDS = 0.5
EXPECTED_ANSWER_TIME = timedelta(seconds=10)


class Progress(Model):
    stage: Literal["Requested", "Blocked", "Issued", "Overlapping", "Revoking", "Revoked", "Irrevocable"]
    message: str


async def rotate(kube: KubeClient, before: Issuer, revoke_now: bool) -> AsyncIterator[Progress]:
    """Yields progress until the old credential is revoked, or turns out to be irrevocable."""
    if refusal := before.rotation_refusal:
        raise InspectionError(f"cannot rotate {before.resource.kind} {before.key}: {refusal}")
    asked = datetime.now(UTC)
    request = f"{format_time(asked)}-{secrets.token_hex(2)}"
    annotations = {ROTATE: request, REVOKE_NOW: request if revoke_now else None}
    await kube.patch(before.resource, before.key, {"metadata": {"annotations": annotations}})
    yield Progress(stage="Requested", message="asked the operator for a new credential")
    reported: set[Progress] = set()
    while not any(step.stage in ("Revoked", "Irrevocable") for step in reported):
        await asyncio.sleep(POLL_SECONDS)
        current = await fetch(kube, type(before), before.key)
        for step in progress(before, current, request, asked, datetime.now(UTC)):
            if step not in reported:
                reported.add(step)
                yield step


def progress(before: Issuer, current: Issuer, request: str, asked: datetime, now: datetime) -> list[Progress]:
    credential, old = current.credential, before.credential
    resource = state_of(type(current), current.to_json())
    blocked = [Progress(stage="Blocked", message=resource.message)] if resource.is_problem else []
    if credential is None or not credential.has_answered(request):
        if current.metadata.annotations.get(ROTATE) != request:
            raise InspectionError(f"someone else changed {ROTATE} meanwhile; see `sutler credentials`")
        if blocked and credential and credential.ended_at and not credential.previous:
            message = f"the old credential is revoked, but no new one can be issued: {resource.message}"
            return [Progress(stage="Blocked", message=message)]
        if not blocked and now - asked > EXPECTED_ANSWER_TIME:
            message = "the operator has not answered yet; check that it runs, and watches this namespace"
            return [Progress(stage="Blocked", message=message)]
        return blocked
    steps = [Progress(stage="Issued", message=f"a new credential is in Secret {credential.secret}"), *blocked]
    if old and not old.revocable:
        end = f"it expires at {format_time(old.expires_at)}" if old.expires_at else "it does not expire"
        return [
            *steps,
            Progress(stage="Irrevocable", message=f"the service cannot revoke the old one; {end}"),
        ]
    if not credential.previous:
        return (
            steps if blocked else [*steps, Progress(stage="Revoked", message="the old credential is revoked")]
        )
    if (until := max(each.until for each in credential.previous)) > now:
        return [
            *steps,
            Progress(stage="Overlapping", message=f"the old one works until {format_time(until)}"),
        ]
    return [*steps, Progress(stage="Revoking", message="waiting for any rollout to end, and for the service")]
