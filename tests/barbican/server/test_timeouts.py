"""Pods of 0.1.0 get the timeouts and indexes only with a change that replaces them anyway."""

import pytest

from tests.golden import world
from tests.golden.api import merged, name_of
from tests.golden.services import SERVICES

SERVICE = SERVICES["barbican"]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({}, False),
        ({"deployment": {"replicas": 2}}, False),
        ({"region": "two"}, True),
        ({"image": {"tag": "2025.2-p1"}}, True),
        ({"extraConfig": {"keystone_authtoken": {"http_connect_timeout": "5"}}}, True),
    ],
    ids=str,
)
def test_they_come_with_the_next_config_or_image(edit, expected):
    stored = [
        merged(each, {"spec": edit}) if name_of(each) == "Barbican apps/managed" else each
        for each in SERVICE.releases["0.1.0"]
    ]
    after = world.upgraded(SERVICE, stored)
    assert ("read_timeout=10" in str(after["Deployment apps/managed"])) == expected
    assert ("Job apps/managed-db-index" in after) == expected
