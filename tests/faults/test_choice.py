import pytest

from tests.faults.disturbances import Kill, LoseReply, every_disturbance, sample
from tests.faults.known_fields import mismatches


def test_some_seed_picks_each_write():
    every = every_disturbance(30, has_service=True)
    picked = {each for seed in range(1000) for each in sample(every, seed)}
    assert picked == {each for each in every if each.quick or isinstance(each, Kill | LoseReply)}
    assert sample(every, "a commit") == sample(every, "a commit")


@pytest.mark.parametrize(
    ("found", "known", "faults"),
    [
        ([], [], 0),
        (["spec.a.b", "spec.a.c[0]"], ["a"], 0),
        (["spec.a.c[0]"], ["a.c"], 0),
        (["spec.ab"], [], 1),
        (["spec.a.b"], ["a"], 1),
        ([], ["gone"], 1),
    ],
)
def test_the_known_exceptions_must_be_exactly_those_found(found, known, faults):
    assert len(mismatches("Kind", found, ["spec.a.b", "spec.a.c[0]", "spec.ab"], {"Kind": known})) == faults
