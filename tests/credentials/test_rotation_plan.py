"""The rules of rotation, as tables. Times are seconds from NOW."""

from datetime import UTC, datetime, timedelta

import pytest

from sutler.credentials.ledger import Ledger
from sutler.credentials.policy import Policy
from sutler.credentials.rotation import Cause, RotationSnapshot, plan_rotation
from sutler.credentials.status import Retired, request_digest

NOW = datetime(2030, 1, 1, tzinfo=UTC)
LEAK = {"rotate": "leak", "revoke-now": "leak"}


def at(seconds):
    return None if seconds is None else NOW + timedelta(seconds=seconds)


def old(until, replaced_at=-4000, id_="old"):
    return Retired(id=id_, replaced_at=at(replaced_at), until=at(until))


def plan(annotations=None, *, first=False, rolling_out=False, revoke_all=None, **stored):
    """For a credential called `current`, issued an hour ago."""
    policy = Policy.read({f"sutler.dev/{name}": value for name, value in (annotations or {}).items()})
    ledger = Ledger(issued_at=at(-3600), **stored)
    snapshot = RotationSnapshot(policy, ledger, first=first, rolling_out=rolling_out)
    return plan_rotation(snapshot, NOW, "current", revoke_all=revoke_all)


def ids(retired):
    return [each.id for each in retired]


CAUSES = {
    "nothing asked": ({}, {}, None),
    "a new request": ({"rotate": "b"}, {"rotated_for": "a"}, Cause.REQUESTED),
    "a handled request": ({"rotate": "a"}, {"rotated_for": "a"}, None),
    "an empty request": ({"rotate": ""}, {"rotated_for": "a"}, None),
    "a value that git puts back": (
        {"rotate": "git"},
        {"rotated_for": "command", "earlier_requests": (request_digest("git"),)},
        None,
    ),
    "a schedule, a second early": ({"rotate-every": "3601s"}, {}, None),
    "a schedule, on time": ({"rotate-every": "1h"}, {}, Cause.SCHEDULED),
    "an invalid schedule": ({"rotate-every": "monthly"}, {}, None),
    "a request and a schedule": ({"rotate": "a", "rotate-every": "1h"}, {}, Cause.REQUESTED),
    "revoke-now": (LEAK, {}, Cause.ENDED),
    "revoke-now, taken back": ({}, {"ended_at": at(-1)}, Cause.ENDED),
    "revoke-now, handled": (LEAK, {"rotated_for": "leak"}, None),
    "revoke-now for another request": (LEAK | {"rotate": "b"}, {}, Cause.REQUESTED),
}


@pytest.mark.parametrize(("annotations", "stored", "cause"), CAUSES.values(), ids=CAUSES)
def test_why_a_new_credential_is_due_and_that_issuing_one_settles_it(annotations, stored, cause):
    planned = plan(annotations, **stored)
    assert planned.cause is cause
    assert planned.issued("current").cause is None


OVERLAPS = {
    "still running": (old(1), False, False, 1),
    "over": (old(0), False, True, None),
    "still running, during a rollout": (old(1), True, False, 1),
    "over, but a rollout holds it": (old(0), True, False, 3600),
    "held for nearly an hour": (old(-3599), True, False, 1),
    "no rollout holds it for ever": (old(-3600), True, True, None),
    "no rollout holds an overlap of zero": (old(0, replaced_at=0), True, True, None),
}


@pytest.mark.parametrize(("retired", "rolling_out", "expired", "wake"), OVERLAPS.values(), ids=OVERLAPS)
def test_when_an_overlap_ends(retired, rolling_out, expired, wake):
    planned = plan(retired=(retired,), rolling_out=rolling_out)
    assert (planned.expired, planned.wake_at) == ([retired] if expired else [], at(wake))
    assert planned.ledger.retired == (retired,)


ENDINGS = {
    "revoke-now": (LEAK, None, ["old", "current"]),
    "a plain request": ({"rotate": "a"}, None, []),
    "the service asks": ({}, True, ["old", "current"]),
    "the service cannot": (LEAK, False, []),
}


@pytest.mark.parametrize(("annotations", "revoke_all", "expired"), ENDINGS.values(), ids=ENDINGS)
def test_what_ends_without_waiting_for_a_new_credential_or_a_rollout(annotations, revoke_all, expired):
    planned = plan(annotations, retired=(old(60),), rolling_out=True, revoke_all=revoke_all)
    assert ids(planned.expired) == expired
    assert (planned.revokes_all, planned.ledger.ended_at) == ((True, NOW) if expired else (False, None))


ISSUES = {
    "the default overlap": ({}, "current", ["current"], 300),
    "a given overlap": ({"overlap": "1m"}, "current", ["current"], 60),
    "no overlap": ({"overlap": "0"}, "current", ["current"], 0),
    "revoke-now": (LEAK, "current", ["current"], 0),
    "nothing to revoke": ({}, None, [], None),
}


@pytest.mark.parametrize(("annotations", "previous", "retired", "wake"), ISSUES.values(), ids=ISSUES)
def test_what_a_new_credential_replaces_is_revoked_in_a_later_reconcile(annotations, previous, retired, wake):
    issued = plan(annotations).issued(previous)
    assert (ids(issued.ledger.retired), issued.expired, issued.wake_at) == (retired, [], at(wake))
    assert (issued.ledger.issued_at, issued.ledger.ended_at) == (NOW, None)


def test_issuing_restarts_the_schedule():
    planned = plan({"rotate-every": "2h"})
    assert (planned.next_rotation, planned.issued("current").next_rotation) == (at(3600), at(7200))


def test_a_revoked_credential_leaves_the_ledger_and_the_earliest_overlap_wakes():
    planned = plan(retired=(old(0, id_="a"), old(90, id_="b"), old(60, id_="c"))).revoked(["a"])
    assert (ids(planned.ledger.retired), planned.expired, planned.wake_at) == (["b", "c"], [], at(60))


@pytest.mark.parametrize(("first", "event"), [(True, "Issued"), (False, "Rotated")])
def test_events_are_in_the_order_of_the_steps(first, event):
    planned = plan(first=first, retired=(old(0),)).revoked(["old"]).issued("current")
    assert [reason for reason, _ in planned.events] == ["Revoked", event]
