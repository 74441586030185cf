"""Base enums for the words that controllers report: condition types, their reasons, and Event reasons.

The docstring under each member is its entry in the reference: one sentence on what it means, with the fix
if there is one. A controller lists its enums in `Controller.reports`.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Self, TypeAlias

WARNS_IF_TRUE = True
WARNS_IF_FALSE = False


class Reason(StrEnum):
    """The `reason` of a condition. Stalled and Failed outcomes also become Events with their reason."""


class EventReason(StrEnum):
    """The `reason` of an Event that `ctx.event` records."""


class ConditionType(StrEnum):
    """The `type` of a condition.

    One that can show a problem while Ready is True names its bad value, as in
    `DATA_LOST = "DataLost", WARNS_IF_TRUE`. `sutler status` and `sutler why` then show it as a warning.
    """

    warns_if: bool | None

    def __new__(cls, value: str, warns_if: bool | None = None) -> Self:
        member = str.__new__(cls, value)
        member._value_, member.warns_if = value, warns_if
        return member


Word: TypeAlias = ConditionType | Reason | EventReason
Reports: TypeAlias = tuple[type[Word] | Word, ...]
"""Whole enums, and single members of enums that are used only in part."""


def members(reports: Iterable[type[Word] | Word]) -> Iterator[Word]:
    for each in reports:
        yield from each.__members__.values() if isinstance(each, type) else [each]


def warning_values(reports: Iterable[type[Word] | Word]) -> set[tuple[str, str]]:
    """The `type` and `status` of each condition that shows a problem whether or not Ready is True."""
    types = (word for word in members(reports) if isinstance(word, ConditionType))
    return {(each.value, str(each.warns_if)) for each in types if each.warns_if is not None}


class CommonCondition(ConditionType):
    READY = "Ready"
    """The resource works as its spec asks."""
    SUSPENDED = "Suspended"
    """Changes to the spec wait until the annotation sutler.dev/suspend is removed."""


class CommonReason(Reason):
    INVALID_SPEC = "InvalidSpec"
    """The spec has a value that Sutler cannot use; correct the field that the message names."""
    NAMESPACE_NOT_WATCHED = "NamespaceNotWatched"
    """The resource refers to a namespace that Sutler does not watch; add it to --watch-namespaces."""
    RECONCILE_ERROR = "ReconcileError"
    """A request failed or timed out, and Sutler retries; if it lasts, see the message and the log."""
    REFERENCE_INVALID = "ReferenceInvalid"
    """A resource that this one refers to has an invalid spec; correct that resource."""
    RESOURCE_CONFLICT = "ResourceConflict"
    """An object that Sutler must create exists and has another owner; delete it, or use another name."""
    SECRET_CONFLICT = "SecretConflict"
    """A Secret that Sutler must create exists and has another owner; delete it, or use another name."""
    SUSPENDED = "Suspended"
    """The annotation sutler.dev/suspend is set; remove it to apply changes to the spec."""


class CommonEvent(EventReason):
    ABANDONED = "Abandoned"
    """The resource was deleted without cleanup, as the annotation sutler.dev/abandon asked."""
    INVALID_ANNOTATION = "InvalidAnnotation"
    """The annotation sutler.dev/suspend or sutler.dev/abandon is ignored; set it to "true" or "false"."""


COMMON: Reports = (CommonCondition, CommonReason, CommonEvent)
"""What the runtime itself may report on any kind."""
