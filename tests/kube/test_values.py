from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sutler.kube.duration import Duration
from sutler.kube.quantity import Quantity

seeded = settings(derandomize=True, deadline=None)


@pytest.mark.parametrize(
    ("text", "nanoseconds"),
    [
        ("0", 0),
        ("1ns", 1),
        ("1.5µs", 1500),
        ("1h30m", 5400 * 10**9),
        ("30d", 30 * 86400 * 10**9),
        ("1d12h", 36 * 3600 * 10**9),
        (".5s", 5 * 10**8),
        ("2m1ms", 120_001 * 10**6),
    ],
)
def test_durations(text, nanoseconds):
    assert Duration(text).nanoseconds == nanoseconds


@pytest.mark.parametrize(
    "text", ["", "1w", "1.5d", "1h1d", "5", "-1s", "1 h", "s", "1s\n", "2562048h", "\u0661s"]
)
def test_a_bad_duration_says_how_to_write_one(text):
    with pytest.raises(ValueError, match="such as 30s, 5m, 1h30m or 7d"):
        Duration(text)


@pytest.mark.parametrize(
    ("nanoseconds", "text"),
    [
        (0, "0s"),
        (10, "10ns"),
        (1_500_000, "1.5ms"),
        (10**10, "10s"),
        (12 * 10**10, "2m0s"),
        (6048 * 10**11, "168h0m0s"),
    ],
)
def test_durations_are_spelled_as_in_go(nanoseconds, text):
    assert str(Duration.from_nanoseconds(nanoseconds)) == text


def test_days_reach_go_programs_as_hours():
    assert [Duration(text).for_go for text in ("2d1m", "90m")] == ["48h1m0s", "90m"]


@seeded
@given(st.integers(0, 2**63 - 1))
def test_every_duration_survives_its_spelling(nanoseconds):
    assert Duration.from_nanoseconds(nanoseconds).nanoseconds == nanoseconds


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        (7, 7),
        ("-1", -1),
        ("1.5Gi", 3 * 2**29),
        ("10G", 10**10),
        ("1n", Fraction(1, 10**9)),
        ("1E", 10**18),
        ("1E3", 1000),
    ],
)
def test_quantities(text, amount):
    assert Quantity(text).amount == amount


@pytest.mark.parametrize("text", ["", "1GB", "1K", "1 Gi", "Gi", "1e999999999", "1Gi\n", True])
def test_bad_quantities(text):
    with pytest.raises(ValueError, match="such as"):
        Quantity(text)


@seeded
@given(st.integers(-1, 2**40), st.integers(0, 20))
def test_every_size_survives_its_spelling(count, shift):
    assert Quantity.binary(count << shift).value == count << shift


def test_spellings_of_one_value_are_equal():
    assert Duration("90m") == Duration("1.5h") != Duration("1h")
    assert Quantity("1Ki") == Quantity(1024) != Quantity("1k")
