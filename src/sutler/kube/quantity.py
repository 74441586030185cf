"""Kubernetes quantities, such as `512Mi` or `100m`."""

import math
import re
from fractions import Fraction
from typing import Annotated, Self

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from sutler.kube.markers import Rule
from sutler.kube.resource import Json

_BINARY = {f"{letter}i": 1024**power for power, letter in enumerate("KMGTPE", start=1)}
_DECIMAL = {"n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
_PATTERN = "^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
_MAX_LENGTH = 40


class Quantity:
    """An exact amount. It equals any other spelling of itself, and keeps its own."""

    __slots__ = ("amount", "written")

    def __init__(self, written: int | str) -> None:
        text = str(written)
        match = re.fullmatch(_PATTERN, text) if len(text) <= _MAX_LENGTH else None
        if not match:
            raise ValueError("must be a quantity such as 1048576, 512Mi or 10G")
        number, suffix = match.groups("")
        exponent = 0 if suffix in _BINARY else _DECIMAL[suffix] if suffix in _DECIMAL else int(suffix[1:])
        self.written = written
        self.amount: Fraction = Fraction(number) * _BINARY.get(suffix, 1) * Fraction(10) ** exponent

    @classmethod
    def binary(cls, value: int) -> Self:
        """Spelled with the largest binary suffix that divides it."""
        for suffix, size in reversed(_BINARY.items()):
            if value and value % size == 0:
                return cls(f"{value // size}{suffix}")
        return cls(str(value))

    @property
    def value(self) -> int:
        """The amount, rounded up."""
        return math.ceil(self.amount)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Quantity) and other.amount == self.amount

    def __hash__(self) -> int:
        return hash(self.amount)

    def __str__(self) -> str:
        return str(self.written)

    def __repr__(self) -> str:
        return f"Quantity({self.written!r})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda value: value if isinstance(value, cls) else cls(value),
            serialization=core_schema.plain_serializer_function_ser_schema(lambda amount: amount.written),
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, core: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        return {"x-kubernetes-int-or-string": True, "maxLength": _MAX_LENGTH, "pattern": _PATTERN}


# isInteger() is false for 1.5Gi, so the amount is compared with its own rounding, as far up as a
# float can do that.
_FLOAT = "quantity(self).asApproximateFloat()"
_WHOLE_NUMBER = (
    f"type(self) == int || isQuantity(self) && {_FLOAT} < 9e18 && (quantity(self).isInteger()"
    f" || {_FLOAT} > 1e14 || quantity(self).sub(int({_FLOAT} + 0.5)).asApproximateFloat() == 0.0)"
)

Bytes = Annotated[
    Quantity, Rule(_WHOLE_NUMBER, "must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G")
]
"""A quantity that is a whole number and fits 64 bits."""
