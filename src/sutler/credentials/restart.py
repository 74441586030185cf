"""Restarts a workload that opted in, once for each change to a Secret that Sutler manages for it."""

import msgspec

from sutler.credentials import consumers
from sutler.credentials.consumers import RESTART_ON_ROTATION, SECRET_DIGESTS, Workload, digest
from sutler.credentials.reasons import RestartEvent, RestartReason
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
    reports = (RestartReason, RestartEvent)

    async def reconcile(self, ctx: Context[Workload]) -> Ready:
        workload = ctx.obj
        if parse_bool(workload.metadata.annotations.get(RESTART_ON_ROTATION)) is None:
            message = f'{RESTART_ON_ROTATION} is ignored; write "true" or "false"'
            ctx.event(RestartEvent.INVALID_ANNOTATION, message, warning=True)
        recorded = workload.secret_digests
        used = workload.secrets if workload.restarts_on_rotation else set()
        # A Secret that is missing for a while keeps its entry, so that its return counts as a change.
        current = {name: value for name, value in recorded.items() if name in used}
        for name in sorted(used):
            if ctx.view(SECRET_METADATA, _is_managed, name) and (secret := await ctx.secret(name)):
                current[name] = digest(secret)
        if current != recorded:
            changed = sorted(name for name, value in current.items() if recorded.get(name, value) != value)
            await self._patch(ctx, current, changed)
        return Ready(RestartReason.CURRENT)

    async def _patch(self, ctx: Context[Workload], digests: dict[str, str], changed: list[str]) -> None:
        """Stores the digests and starts the rollout in one write, so that it cannot happen twice."""
        encoded = msgspec.json.encode(digests, order="sorted").decode() if digests else None
        changes: Json = {"metadata": {"annotations": {SECRET_DIGESTS: encoded}}}
        if changed:
            changes["spec"] = {"template": {"metadata": {"annotations": {RESTARTED_AT: ctx.now.isoformat()}}}}
        await ctx.patch(changes)
        if changed:
            ctx.event(RestartEvent.RESTARTED, f"rolling out, since Secret {', '.join(changed)} changed")


class DeploymentController(RestartController):
    kind = consumers.Deployment
    rbac = (READS_SECRETS, allow(kind, "patch"))


class StatefulSetController(RestartController):
    kind = consumers.StatefulSet
    rbac = (READS_SECRETS, allow(kind, "patch"))


class DaemonSetController(RestartController):
    kind = consumers.DaemonSet
    rbac = (READS_SECRETS, allow(kind, "patch"))


CONTROLLERS = (DeploymentController, StatefulSetController, DaemonSetController)


def _is_managed(secret: Json) -> bool:
    return OWNER in secret["metadata"].get("annotations", ())
