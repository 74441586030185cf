"""Rolls a workload once when a Secret of Sutler's that it uses changes."""

import msgspec

from sutler.credentials.consumers import (
    RESTART_ON_ROTATION,
    SEEN,
    DaemonSet,
    Deployment,
    StatefulSet,
    Workload,
    digest,
)
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.resource import Json
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller
from sutler.runtime.controls import parse_bool
from sutler.runtime.outcome import Ready
from sutler.runtime.ownership import OWNER
from sutler.runtime.rbac import READS_SECRETS, allow

RESTARTED_AT = "sutler.dev/restarted-at"


class RestartController(Controller[Workload]):
    keeps_first_uid = False

    async def reconcile(self, ctx: Context[Workload]) -> Ready:
        workload = ctx.obj
        if parse_bool(workload.metadata.annotations.get(RESTART_ON_ROTATION)) is None:
            message = f'{RESTART_ON_ROTATION} is ignored; write "true" or "false"'
            ctx.event("InvalidAnnotation", message, warning=True)
        used = workload.secrets if workload.restarts_on_rotation else set()
        # A Secret that is missing for a while keeps its entry, so that its return counts as a change.
        current = {name: value for name, value in workload.seen.items() if name in used}
        for name in sorted(used):
            if ctx.view(SECRET_METADATA, _is_sutlers, name) and (secret := await ctx.secret(name)):
                current[name] = digest(secret)
        if current != workload.seen:
            await self._record(ctx, current)
        return Ready("Current")

    async def _record(self, ctx: Context[Workload], current: dict[str, str]) -> None:
        """One write notes the digests and starts the rollout, so it cannot happen twice."""
        changed = sorted(name for name, value in current.items() if ctx.obj.seen.get(name, value) != value)
        noted = msgspec.json.encode(current, order="sorted").decode() if current else None
        changes: Json = {"metadata": {"annotations": {SEEN: noted}}}
        if changed:
            changes["spec"] = {"template": {"metadata": {"annotations": {RESTARTED_AT: ctx.now.isoformat()}}}}
        await ctx.patch(changes)
        if changed:
            ctx.event("Restarted", f"rolling out, since Secret {', '.join(changed)} changed")


class DeploymentController(RestartController):
    kind = Deployment
    rbac = (READS_SECRETS, allow(Deployment, "patch"))


class StatefulSetController(RestartController):
    kind = StatefulSet
    rbac = (READS_SECRETS, allow(StatefulSet, "patch"))


class DaemonSetController(RestartController):
    kind = DaemonSet
    rbac = (READS_SECRETS, allow(DaemonSet, "patch"))


CONTROLLERS = (DeploymentController, StatefulSetController, DaemonSetController)


def _is_sutlers(secret: Json) -> bool:
    return OWNER in secret["metadata"].get("annotations", ())
