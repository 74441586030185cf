"""Durations as Go writes them, such as `1h30m`, and with whole days in front: `7d`, `1d12h`."""

import re
from datetime import timedelta
from fractions import Fraction
from typing import Annotated, Self

from pydantic import AfterValidator, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from sutler.kube.markers import Rule
from sutler.kube.resource import Json

_SECOND = 10**9
_UNITS = {
    "ns": 1,
    "us": 10**3,
    "µs": 10**3,
    "ms": 10**6,
    "s": _SECOND,
    "m": 60 * _SECOND,
    "h": 3600 * _SECOND,
    "d": 86400 * _SECOND,
}
_TERM = "([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|µs|ms|s|m|h)"
_DAYS = "([0-9]{1,5})(d)"
_WHOLE = f"0|{_DAYS}|({_DAYS})?({_TERM})+"
_MAX_LENGTH = 32
_ADVICE = "must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days"


class Duration:
    """A length of time, not negative. It equals any other spelling of itself, and keeps its own."""

    __slots__ = ("nanoseconds", "text")

    def __init__(self, text: str) -> None:
        if len(text) > _MAX_LENGTH or not re.fullmatch(_WHOLE, text):
            raise ValueError(_ADVICE)
        self.text = text
        terms = re.findall(_DAYS, text) + re.findall(_TERM, text)
        self.nanoseconds = sum(int(Fraction(count) * _UNITS[unit]) for count, unit in terms)
        if self.nanoseconds >= 2**63:
            raise ValueError(_ADVICE)

    @classmethod
    def from_nanoseconds(cls, nanoseconds: int) -> Self:
        """Spelled as Go would: `168h0m0s`, `1.5ms`."""
        if 0 < nanoseconds < _SECOND:
            unit = next(unit for unit in ("ms", "µs", "ns") if nanoseconds >= _UNITS[unit])
            return cls(_in_unit(nanoseconds, unit))
        minutes, rest = divmod(nanoseconds, _UNITS["m"])
        hours, minutes = divmod(minutes, 60)
        head = f"{hours}h{minutes}m" if hours else f"{minutes}m" if minutes else ""
        return cls(head + _in_unit(rest, "s"))

    @property
    def for_go(self) -> str:
        """As written, unless that has days, which Go programs do not read."""
        return self.from_nanoseconds(self.nanoseconds).text if "d" in self.text else self.text

    @property
    def seconds(self) -> float:
        return self.nanoseconds / _SECOND

    @property
    def delta(self) -> timedelta:
        return timedelta(microseconds=self.nanoseconds // 1000)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Duration) and other.nanoseconds == self.nanoseconds

    def __hash__(self) -> int:
        return hash(self.nanoseconds)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Duration({self.text!r})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda value: value if isinstance(value, cls) else cls(str(value)),
            serialization=core_schema.to_string_ser_schema(),
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, core: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        # duration() fails on overflow, which the pattern cannot see.
        rule = Rule(
            f"self.matches('^({_WHOLE})$') && duration(self.replace('d', 'h')) >= duration('0s')", _ADVICE
        )
        return {"type": "string", "maxLength": _MAX_LENGTH, **rule.keywords()}


def comparable_in_cel(field: str) -> str:
    """A CEL expression that compares as the duration in `field` does. CEL's duration() knows no days."""
    days = f"({field}.contains('d') ? int({field}.split('d')[0]) : 0)"
    return f"(timestamp({days} * {23 * 3600}) + duration({field}.replace('d', 'h')))"


def _in_unit(nanoseconds: int, unit: str) -> str:
    whole, part = divmod(nanoseconds, _UNITS[unit])
    digits = len(str(_UNITS[unit])) - 1
    return f"{whole}.{part:0{digits}}".rstrip("0").rstrip(".") + unit


PositiveDuration = Annotated[
    Duration, Rule("!self.matches('^([0.]+[^0-9.]*)+$')", "must be longer than zero, such as 30s")
]


def _a_second_or_more(period: Duration) -> Duration:
    if period.seconds < 1:
        raise ValueError("must be at least 1s")
    return period


Period = Annotated[Duration, AfterValidator(_a_second_or_more)]
"""For a flag that says how often something is done."""
