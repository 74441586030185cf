import functools
import itertools
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sutler.nats.protocol import subjects

LITERALS = [".".join(tokens) for size in range(1, 5) for tokens in itertools.product("abc", repeat=size)]
PATTERNS = [
    ".".join([*head, last])
    for size in range(3)
    for head in itertools.product("ab*", repeat=size)
    for last in "ab*>"
]


@functools.cache
def matched(pattern):
    expression = pattern.replace(".", r"\.").replace("*", r"\w").replace(">", ".+")
    return {literal for literal in LITERALS if re.fullmatch(expression, literal)}


def test_relations_agree_with_the_sets_of_matched_subjects():
    for first, second in itertools.product(PATTERNS, repeat=2):
        both = subjects.intersection(first, second)
        assert subjects.contains(first, second) == (matched(first) >= matched(second))
        assert (matched(both) if both else set()) == matched(first) & matched(second)


@pytest.mark.parametrize("subject", ["", "a b", "a.", ".a", "a..b", "a.>.b", "a\r\n", "a\x00"])
def test_invalid_subjects(subject):
    with pytest.raises(subjects.InvalidSubject):
        subjects.check(subject)


@pytest.mark.parametrize("subject", ["a", "$JS.API.>", "*.a.*", "größe.a*b"])
def test_valid_subjects(subject):
    subjects.check(subject)
    assert subjects.contains(">", subject)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sets(st.sampled_from(PATTERNS), max_size=12), st.sampled_from(PATTERNS))
def test_a_set_of_patterns_agrees_with_trying_each(patterns, subject):
    found = subjects.Patterns(patterns)
    assert sorted(found.containing(subject)) == sorted(p for p in patterns if subjects.contains(p, subject))
    assert found.cover(subject) == (set().union(*map(matched, patterns)) >= matched(subject))
