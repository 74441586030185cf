"""Admission reads durations as `Duration` does."""

import pytest

from sutler.sandbox.client import ApiError
from tests.support.toy import widget


@pytest.mark.parametrize(
    ("every", "timeout"), [("2d", "48h"), ("48h", "2d"), ("1d23h59m", "2d"), ("0d", "1ms")]
)
def test_days_are_admitted(toys, kube, every, timeout):
    assert kube.apply(widget(every=every, timeout=timeout))["spec"]["every"] == every


@pytest.mark.parametrize(
    ("every", "timeout", "message"),
    [
        ("2d1ms", "48h", "not be longer than timeout"),
        ("49h", "2d", "not be longer than timeout"),
        ("1.5d", "2d", "whole days"),
        ("0", "0d", "longer than zero"),
    ],
)
def test_rules_count_a_day_as_24_hours(toys, kube, every, timeout, message):
    with pytest.raises(ApiError, match=message):
        kube.apply(widget(every=every, timeout=timeout))
