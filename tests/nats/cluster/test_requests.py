"""Requests by annotation act once for each value."""

import pytest

from sutler.nats import labels
from sutler.nats.cluster.rollout import requests
from tests.nats.cluster.world import World


def handle(annotations, name, value):
    annotations[name] = value
    annotations[labels.HANDLED_REQUESTS] = requests.with_handled(annotations, [name])


@pytest.mark.parametrize("value", ["false", "", "no", "false@2"])
def test_only_true_restarts_all(value):
    silent = World().edit(jetstream=None)
    silent.silent |= {"nats-0", "nats-2"}
    for world, expected in (
        (World().edit(version="2.15.9"), "RESTART nats-2"),
        (World().edit(auth=None), "AuthChangeBlocked"),
        (silent, "JetStreamDataRemains"),
    ):
        world.annotations[labels.RESTART_ALL] = value
        assert world.next == expected


@pytest.mark.parametrize(
    ("name", "value", "forced"),
    [(labels.RESTART_ALL, "true", "nats-2 nats-0 nats-1"), (labels.FORCE_STEP, "nats-1", "nats-1")],
)
def test_a_request_that_stays_does_not_force_a_later_rollout(name, value, forced):
    world = World().edit(version="2.15.0")
    handle(world.annotations, name, value)
    assert world.next == "RESTART nats-2"
    assert f'{name}: "{value}@2"' in requests.how_to_ask(world.annotations, name, value)
    world.annotations[name] = f" {value}@2\n"
    assert world.next == f"RESTART {forced}"
    handle(world.annotations, name, f"{value}@2")
    world.annotations[name] = value  # git puts its own value back
    assert world.next == "RESTART nats-2"


def test_the_record_is_bounded_and_keeps_what_is_still_asked():
    annotations = {}
    handle(annotations, labels.RESTART_ALL, "true")
    for number in range(requests.REMEMBERED + 10):
        handle(annotations, labels.FORCE_STEP, f"nats-0@{number}")
    assert len(annotations[labels.HANDLED_REQUESTS].split(",")) == requests.REMEMBERED
    assert not requests.restarts_all(annotations)


@pytest.mark.parametrize(
    ("value", "skips"), [(None, False), ("false", False), (" False\n", False), ("true", True), ("", True)]
)
def test_force_delete(value, skips):
    assert requests.skips_deletion_guard({} if value is None else {labels.FORCE_DELETE: value}) is skips
