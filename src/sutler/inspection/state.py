"""Sums up a resource's conditions as one state, such as Ready or Stalled."""

from typing import Literal, get_args

from sutler import catalog
from sutler.credentials.reasons import ROTATION
from sutler.kube.model import Kind, Model, ObjectMeta, Status
from sutler.kube.resource import Json
from sutler.runtime.reasons import warning_values

State = Literal["Missing", "Stalled", "Deleting", "NotReady", "Pending", "Unknown", "Suspended", "Ready"]
"""Worst first."""
NOT_OBSERVED = "NotObserved"


class WarningCondition(Model):
    """A condition that shows a problem whether or not the resource is Ready."""

    type: str
    status: str
    reason: str
    message: str

    def __str__(self) -> str:
        return f"{self.type}={self.status}: {self.message or self.reason}"


class ResourceState(Model):
    kind: str
    namespace: str
    name: str
    state: State
    reason: str = ""
    message: str = ""
    warnings: list[WarningCondition] | None = None

    @property
    def label(self) -> str:
        return f"{self.kind.lower()}/{self.name}"

    @property
    def is_problem(self) -> bool:
        return self.state not in ("Ready", "Suspended", "Unknown")

    @property
    def order(self) -> tuple[int, bool, str, str, str]:
        return get_args(State).index(self.state), not self.warnings, self.namespace, self.kind, self.name


def state_of(kind: type[Kind], manifest: Json) -> ResourceState:
    """Reads only metadata and status, so that it works on a resource with an invalid spec."""
    metadata = ObjectMeta.model_validate(manifest["metadata"])
    status = Status.model_validate(manifest.get("status", {}))
    state, reason, message = _evaluate(kind, metadata, status)
    already_said = message if state in ("Stalled", "NotReady") else None
    warnings = [each for each in _warnings(kind, status) if each.message != already_said]
    return ResourceState(
        kind=kind.resource.kind,
        namespace=metadata.namespace,
        name=metadata.name,
        state=state,
        reason=reason,
        message=message,
        warnings=warnings or None,
    )


def _warnings(kind: type[Kind], status: Status) -> list[WarningCondition]:
    reports = [each for controller in catalog.controllers_of(kind) for each in controller.reports]
    bad = warning_values([*reports, *ROTATION])
    return [
        WarningCondition(type=each.type, status=each.status, reason=each.reason, message=each.message)
        for each in status.conditions
        if (each.type, each.status) in bad
    ]


def _evaluate(kind: type[Kind], metadata: ObjectMeta, status: Status) -> tuple[State, str, str]:
    ready = status.condition("Ready")
    generation = status.held.generation if status.held else metadata.generation
    if metadata.deletion_timestamp:
        if ready and ready.status != "True":
            return "Deleting", ready.reason, ready.message
        return "Deleting", "Finalizing", f"held by {', '.join(metadata.finalizers)}"
    if not kind.has_status():
        return "Ready", "", ""
    suspended = status.condition("Suspended")
    # Under a Barbican's spec.suspend, Ready stays at the generation that it had.
    if ready is None or generation not in (each.observed_generation for each in (ready, suspended) if each):
        return (
            "Pending",
            NOT_OBSERVED,
            "the operator has not seen this spec; if that lasts, check that it runs",
        )
    if ready.status != "True":
        return "Stalled" if status.holds("Stalled") else "NotReady", ready.reason, ready.message
    if suspended:
        return "Suspended", ready.reason, suspended.message
    return "Ready", ready.reason, ready.message
