from datetime import UTC, datetime, timedelta

import pytest

from sutler.credentials.ledger import (
    MAX_EARLIER_REQUESTS,
    MAX_OVERLAPPING,
    MAX_ROLLOUT_HOLD,
    Ledger,
    overlap_end,
)
from sutler.credentials.policy import DEFAULT_OVERLAP, OVERLAP, REVOKE_NOW, ROTATE, ROTATE_EVERY, Policy

NOW = datetime(2030, 1, 1, tzinfo=UTC)
HOUR = timedelta(hours=1)
FIRST = Ledger(issued_at=NOW - HOUR)


def test_a_kinds_own_fields_win():
    annotations = {ROTATE_EVERY: " 2h\n", OVERLAP: "1h"}
    assert Policy.read(annotations) == Policy(every=2 * HOUR, overlap=HOUR)
    assert Policy.read(annotations, 3 * HOUR, timedelta()) == Policy(every=3 * HOUR, overlap=timedelta())


@pytest.mark.parametrize(
    ("annotation", "value", "cure"),
    [
        (ROTATE_EVERY, "monthly", "such as 30s"),
        (REVOKE_NOW, "true", "the same value"),
        (ROTATE_EVERY, "1s", "at least 5s"),
        (OVERLAP, "", "such as 30s"),
    ],
)
def test_a_bad_annotation_is_named_and_stops_nothing_else(annotation, value, cure):
    policy = Policy.read({annotation: value, ROTATE: "a"})
    (problem,) = policy.problems
    assert problem.startswith(annotation)
    assert cure in problem
    assert (policy.request, policy.every, policy.overlap) == ("a", None, DEFAULT_OVERLAP)


def test_each_request_rotates_once_and_removing_it_does_not():
    asked = Policy(request="a")
    assert FIRST.is_requested(asked)
    done = FIRST.after_issue("old", asked, NOW)
    assert not done.is_requested(asked)
    assert not done.is_requested(Policy())
    assert not done.after_issue("next", Policy(), NOW).is_requested(asked)
    assert done.is_requested(Policy(request="b"))


def test_a_value_that_comes_back_neither_rotates_nor_revokes():
    in_git = Policy(request="git", revoke_now=True)
    ledger = FIRST.after_issue(None, in_git, NOW)
    for number in range(MAX_EARLIER_REQUESTS):
        ledger = ledger.after_issue(None, Policy(request=f"command-{number}"), NOW)
        assert not ledger.is_requested(in_git)
    renewed = ledger.after_issue("old", in_git, NOW)
    assert (renewed.rotated_for, renewed.retired[0].until) == (ledger.rotated_for, NOW + DEFAULT_OVERLAP)
    assert len(ledger.after_issue(None, Policy(request="more"), NOW).earlier_requests) == MAX_EARLIER_REQUESTS


def test_a_credential_that_has_ended_is_retired_once():
    ended = FIRST.after_issue("one", Policy(), NOW).with_all_ended("two", NOW)
    assert [(old.id, overlap_end(old, rolling_out=True)) for old in ended.retired] == [
        ("one", NOW),
        ("two", NOW),
    ]
    revoked = ended.without(["one", "two"])
    assert revoked.with_all_ended("two", NOW + HOUR) == revoked
    assert revoked.after_issue("two", Policy(), NOW + HOUR) == Ledger(issued_at=NOW + HOUR)


def test_a_rollout_prolongs_an_overlap_up_to_a_limit():
    (old,) = FIRST.after_issue("old", Policy(), NOW).retired
    assert overlap_end(old, rolling_out=False) == NOW + DEFAULT_OVERLAP
    assert overlap_end(old, rolling_out=True) == NOW + DEFAULT_OVERLAP + MAX_ROLLOUT_HOLD


def test_revoke_now_ends_every_overlap_but_applies_to_one_rotation():
    urgent = Policy.read({ROTATE: "a", REVOKE_NOW: "a"})
    ledger = FIRST.after_issue("one", Policy(), NOW).after_issue("two", urgent, NOW)
    assert [overlap_end(old, rolling_out=True) for old in ledger.retired] == [NOW, NOW]
    assert ledger.after_issue("three", urgent, NOW).retired[-1].until == NOW + DEFAULT_OVERLAP
    assert not Policy.read({ROTATE: "b", REVOKE_NOW: "a"}).revoke_now


def test_only_so_many_overlap():
    ledger = FIRST
    for number in range(MAX_OVERLAPPING + 2):
        ledger = ledger.after_issue(str(number), Policy(), NOW)
    assert [old.id for old in ledger.retired if old.until == NOW] == ["0", "1"]


def test_the_stored_form():
    ledger = FIRST.after_issue("old", Policy(request="a"), NOW)
    stored = {
        "sutler.dev/ledger": '{"issuedAt":"2030-01-01T00:00:00Z","rotatedFor":"a","retired":'
        '[{"id":"old","replacedAt":"2030-01-01T00:00:00Z","until":"2030-01-01T00:05:00Z"}]}'
    }
    assert ledger.annotations() == stored
    assert Ledger.read(stored) == ledger
    assert Ledger.read({"sutler.dev/ledger": "{"}) is None
