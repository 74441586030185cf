"""The condition types, reasons and Event reasons that controllers declare, each with its sentence."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sutler.kube.docstrings import attribute_docstring
from sutler.runtime.reasons import ConditionType, EventReason, Word, members


@dataclass
class Reported:
    """Each word with its meanings. Two enums may spell a word alike."""

    conditions: dict[str, list[str]] = field(default_factory=dict)
    reasons: dict[str, list[str]] = field(default_factory=dict)
    events: dict[str, list[str]] = field(default_factory=dict)


def declared(reports: Iterable[type[Word] | Word]) -> Reported:
    found = Reported()
    for word in members(reports):
        if isinstance(word, ConditionType):
            table = found.conditions
        else:
            table = found.events if isinstance(word, EventReason) else found.reasons
        table.setdefault(word.value, []).append(meaning(word))
    return found


def meaning(word: Word) -> str:
    text = attribute_docstring(type(word), word.name)
    if not text:
        raise ValueError(f"{type(word).__name__}.{word.name} needs a docstring that says what it means")
    if isinstance(word, ConditionType) and word.warns_if is not None:
        return f"{text} A warning while {word.warns_if}."
    return text
