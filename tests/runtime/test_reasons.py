"""The enums are the only source of the reference, so they must match what the code reports."""

import ast
from pathlib import Path

import pytest

import sutler
from sutler import catalog
from sutler.runtime.reasons import COMMON, ConditionType, EventReason, Reason, members
from tools.reported import declared, meaning

ENUMS = [
    enum
    for base in (ConditionType, Reason, EventReason)
    for enum in base.__subclasses__()
    if enum.__module__.startswith("sutler.")
]


def named(words):
    return {(type(word).__name__, word.name) for word in words}


def test_every_member_is_used():
    used = set()
    for path in Path(sutler.__file__).parent.rglob("*.py"):
        text = path.read_text()
        if any(f"{enum.__name__}." in text for enum in ENUMS):
            used |= set(attributes(ast.parse(text)))
    assert named(members(ENUMS)) - used == set()


def attributes(node):
    """Each `Owner.NAME`, except in a controller's `reports`: declaring a member is not using it."""
    match node:
        case ast.Assign([ast.Name("reports")]) | ast.AnnAssign(ast.Name("reports")):
            return
        case ast.Attribute(ast.Name(owner) | ast.Attribute(attr=owner), name):
            yield owner, name
    for child in ast.iter_child_nodes(node):
        yield from attributes(child)


def test_every_member_is_in_the_reference():
    assert [each.name() for each in catalog.CONTROLLERS if each.kind.has_status() and not each.reports] == []
    reports = [*COMMON, *(each for controller in catalog.CONTROLLERS for each in controller.reports)]
    assert named(members(ENUMS)) - named(members(reports)) == set()


def test_every_member_has_a_sentence():
    assert [word for word in members(ENUMS) if not meaning(word).endswith(".")] == []


def test_a_member_without_a_sentence_stops_the_reference():
    class Bare(Reason):
        UNEXPLAINED = "Unexplained"

    with pytest.raises(ValueError, match=r"Bare\.UNEXPLAINED needs a docstring"):
        declared([Bare])
