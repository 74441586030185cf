"""Sums up a resource's conditions as one state, such as Ready or Stalled."""

from typing import Literal

from sutler.kube.model import Kind, Model, ObjectMeta, Status
from sutler.kube.resource import Json

State = Literal["Missing", "Stalled", "Deleting", "NotReady", "Pending", "Unknown", "Suspended", "Ready"]
_WORST_FIRST: tuple[State, ...] = (
    "Missing",
    "Stalled",
    "Deleting",
    "NotReady",
    "Pending",
    "Unknown",
    "Suspended",
    "Ready",
)


class ResourceState(Model):
    kind: str
    namespace: str
    name: str
    state: State
    reason: str = ""
    message: str = ""

    @property
    def label(self) -> str:
        return f"{self.kind.lower()}/{self.name}"

    @property
    def is_problem(self) -> bool:
        return self.state not in ("Ready", "Suspended", "Unknown")

    @property
    def order(self) -> tuple[int, str, str, str]:
        return _WORST_FIRST.index(self.state), self.namespace, self.kind, self.name


def state_of(kind: type[Kind], manifest: Json) -> ResourceState:
    """Reads only metadata and status, so that it works on a resource with an invalid spec."""
    metadata = ObjectMeta.model_validate(manifest["metadata"])
    state, reason, message = _evaluate(kind, metadata, Status.model_validate(manifest.get("status", {})))
    return ResourceState(
        kind=kind.resource.kind,
        namespace=metadata.namespace,
        name=metadata.name,
        state=state,
        reason=reason,
        message=message,
    )


def _evaluate(kind: type[Kind], metadata: ObjectMeta, status: Status) -> tuple[State, str, str]:
    ready = status.condition("Ready")
    generation = status.held.generation if status.held else metadata.generation
    if metadata.deletion_timestamp:
        if ready and ready.status != "True":
            return "Deleting", ready.reason, ready.message
        return "Deleting", "Finalizing", f"held by {', '.join(metadata.finalizers)}"
    if not kind.has_status():
        return "Ready", "", ""
    if ready is None or ready.observed_generation != generation:
        return (
            "Pending",
            "NotObserved",
            "the operator has not seen this spec; if that lasts, check that it runs",
        )
    if ready.status != "True":
        return "Stalled" if status.holds("Stalled") else "NotReady", ready.reason, ready.message
    if suspended := status.condition("Suspended"):
        return "Suspended", ready.reason, suspended.message
    return "Ready", ready.reason, ready.message
