"""A resource can be Ready and still have a condition that its owner must hear of."""

import asyncio

import pytest

from sutler.cli.status import print_states
from sutler.cli.why import print_explanation
from sutler.inspection.causes import explain
from sutler.inspection.state import state_of
from sutler.kube.resource import Key
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.user import NatsUser
from sutler.nats.connection.controller import ConnectionController
from sutler.runtime.reasons import WARNS_IF_FALSE, WARNS_IF_TRUE, ConditionType


class Extra(ConditionType):
    DATA_LOST = "DataLost", WARNS_IF_TRUE
    POLICY_VALID = "PolicyValid", WARNS_IF_FALSE
    ADOPTED = "Adopted"


@pytest.fixture(autouse=True)
def declared(monkeypatch):
    monkeypatch.setattr(ConnectionController, "reports", (Extra,))


def ready(name, **conditions):
    common = {"reason": "Cause", "message": "fix it", "lastTransitionTime": "2026-01-01T00:00:00Z"}
    listed = [
        {"type": type_, "status": status, "observedGeneration": 1, **common}
        for type_, status in {"Ready": "True", **conditions}.items()
    ]
    return {
        "metadata": {"name": name, "namespace": "shop", "generation": 1},
        "spec": {"servers": ["nats://nats:4222"]},
        "status": {"conditions": listed},
    }


class Holding:
    """A stand-in for an API server with one object."""

    def __init__(self, manifest):
        self.manifest = manifest

    async def get(self, resource, key):
        return self.manifest


@pytest.mark.parametrize(
    ("type_", "status", "warns"),
    [
        ("DataLost", "True", True),
        ("DataLost", "False", False),
        ("DataLost", "Unknown", False),
        ("PolicyValid", "False", True),
        ("PolicyValid", "True", False),
        ("Adopted", "True", False),
        ("Adopted", "False", False),
    ],
)
def test_why_says_that_nothing_is_wrong_only_without_a_warning(capsys, type_, status, warns):
    kube = Holding(ready("main", **{type_: status}))
    print_explanation(asyncio.run(explain(kube, NatsConnection, Key("shop", "main"))))
    ending = f"Warnings:\n  natsconnection/main: {type_}={status}: fix it" if warns else "Nothing is wrong."
    assert capsys.readouterr().out.endswith(f"\n\n{ending}\n")


def test_status_shows_and_counts_warnings_before_the_healthy(capsys):
    found = [state_of(NatsConnection, each) for each in (ready("a"), ready("b", DataLost="True"))]
    print_states(sorted(found, key=lambda each: each.order), with_namespace=False)
    assert [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[1:]] == [
        "natsconnection/b Ready Cause",
        "Warning: DataLost=True: fix it",
        "natsconnection/a Ready Cause",
        "",
        "2 Ready; 1 with warnings.",
    ]


def test_an_invalid_rotation_policy_is_a_warning():
    (warning,) = state_of(NatsUser, ready("app", RotationPolicyValid="False")).warnings
    assert str(warning) == "RotationPolicyValid=False: fix it"


def test_a_warning_does_not_repeat_why_the_resource_is_not_ready():
    found = state_of(NatsConnection, ready("main", Ready="False", DataLost="True"))
    assert (found.message, found.warnings) == ("fix it", None)
