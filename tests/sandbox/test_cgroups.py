"""Where the node's cgroup goes on a host with cgroup v2."""

import pytest

from sutler.sandbox.node.cgroups import parent_on_v2

ALL = "cpuset cpu io memory pids"


@pytest.mark.parametrize(
    ("handed_down", "own", "parent"),
    [
        ({"": ALL, "user": "memory pids", "user/shell": ""}, "user/shell", ""),
        ({"": ALL, "user": ALL, "user/shell": ""}, "user/shell", "user"),
        ({"": ALL}, "", ""),
        ({"": "memory pids", "user": ""}, "user", None),
    ],
)
def test_it_is_the_nearest_that_hands_down_the_controllers(tmp_path, handed_down, own, parent):
    for name, controllers in handed_down.items():
        (tmp_path / name).mkdir(exist_ok=True)
        (tmp_path / name / "cgroup.subtree_control").write_text(f"{controllers}\n")
    assert parent_on_v2(tmp_path, f"0::/{own}\n") == (None if parent is None else tmp_path / parent)
