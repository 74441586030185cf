import pytest

from tests.upgrade.changes import added, removed, replaced, surprises


@pytest.mark.parametrize(
    ("found", "announced", "count"),
    [
        ([], [], 0),
        ([("a b", None, 1)], [added("a *", 1)], 0),
        ([("a b", 1, 2)], [replaced("a b", 1, 2)], 0),
        ([("a b", 1, None)], [removed("a b")], 0),
        ([("a b", None, 1)], [], 1),
        ([], [added("a b")], 1),
        ([("a b", None, 1), ("a c", None, 1)], [added("a *")], 1),
        ([("a b", None, 2)], [added("a b", 1)], 2),
        ([("a b", 1, 2)], [added("a b")], 2),
        ([("a b", 1, None)], [replaced("a b")], 2),
    ],
)
def test_a_change_must_be_announced_and_must_happen_as_announced(found, announced, count):
    assert len(surprises(found, announced)) == count
