"""Sets conditions on a status. These functions are pure.

Ready is always there. Reconciling or Stalled is there only while true, and never both, which is
what Flux, Helm and other readers of kstatus expect. Argo CD's health check reads them in the same way.
"""

from datetime import datetime
from typing import Literal

from sutler.kube.model import Condition, Status
from sutler.runtime.outcome import Failed, Outcome, Ready, Stalled
from sutler.runtime.reasons import CommonCondition

MAX_MESSAGE = 4096

_STATES: dict[bool | None, Literal["True", "False", "Unknown"]] = {
    True: "True",
    False: "False",
    None: "Unknown",
}


def set_condition(
    status: Status, type_: str, holds: bool | None, reason: str, message: str, generation: int, now: datetime
) -> None:
    old = status.condition(type_)
    state = _STATES[holds]
    new = Condition(
        type=str(type_),
        status=state,
        reason=str(reason),
        message=message[:MAX_MESSAGE],
        last_transition_time=old.last_transition_time if old and old.status == state else now,
        observed_generation=generation,
    )
    kept = [new if found is old else found for found in status.conditions]
    status.conditions = kept if old else [*kept, new]


def drop_condition(status: Status, type_: str) -> None:
    status.conditions = [found for found in status.conditions if found.type != type_]


def set_outcome(status: Status, outcome: Outcome, generation: int, now: datetime) -> None:
    """Sets Ready, Reconciling, Stalled and observedGeneration from the result of a reconcile."""
    ready = isinstance(outcome, Ready)
    set_condition(status, CommonCondition.READY, ready, outcome.reason, outcome.message, generation, now)
    abnormal = None if ready else "Stalled" if isinstance(outcome, Stalled) else "Reconciling"
    for type_ in ("Reconciling", "Stalled"):
        if type_ == abnormal:
            set_condition(status, type_, True, outcome.reason, outcome.message, generation, now)
        else:
            drop_condition(status, type_)
    if not isinstance(outcome, Failed):
        status.observed_generation = generation
    if ready:  # the reconcile ran to its end, so the conditions that it kept are current too
        status.conditions = [
            found
            if found.observed_generation == generation
            else found.model_copy(update={"observed_generation": generation})
            for found in status.conditions
        ]
