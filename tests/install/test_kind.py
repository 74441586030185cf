"""The steps of `./dev kind`. No container engine runs here, so a stand-in notes the commands."""

import json
from pathlib import Path

import pytest

from sutler.sandbox import programs
from sutler.sandbox.errors import SandboxError
from tools import kind

NETWORK = {"IPAddress": "172.18.0.2", "Gateway": "172.18.0.1", "NetworkID": "0123456789abcdef"}


def note_commands(monkeypatch, failing=None):
    ran = []

    def run(*argv):
        line = " ".join(str(word) for word in argv if not str(word).startswith("--"))
        if line == failing:
            raise SandboxError("it exists")
        ran.append(line)
        return json.dumps([{"NetworkSettings": {"Networks": {"kind": NETWORK}}}])

    monkeypatch.setattr(programs, "run", run)
    return ran


def test_it_points_the_tests_at_the_cluster_and_then_undoes_each_step(monkeypatch):
    ran = note_commands(monkeypatch)
    with kind.cluster(Path("kind")) as variables:
        assert variables["SUTLER_TEST_HOST_IP"] == "172.18.0.1"
        assert variables["SUTLER_TEST_LOAD_IMAGE"] == "kind load image-archive --name=sutler-test"
        ran.clear()
    assert ran == [
        "resolvectl revert br-0123456789ab",
        "ip route delete 10.96.0.0/16 via 172.18.0.2",
        "ip route delete 10.244.0.0/16 via 172.18.0.2",
        "kind delete cluster",
    ]


@pytest.mark.parametrize(
    ("failing", "undone"),
    [("kind create cluster", []), ("ip route add 10.244.0.0/16 via 172.18.0.2", ["kind delete cluster"])],
)
def test_a_cluster_or_route_that_was_there_before_is_left(monkeypatch, failing, undone):
    ran = note_commands(monkeypatch, failing)
    with pytest.raises(SandboxError, match="it exists"), kind.cluster(Path("kind")):
        pass
    assert [line for line in ran if "delete" in line] == undone
