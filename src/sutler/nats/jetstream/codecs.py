"""Converts values between a spec and a JetStream config."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from pydantic.alias_generators import to_snake

from sutler.kube.duration import Duration
from sutler.kube.quantity import Quantity
from sutler.kube.resource import Json
from sutler.nats.protocol.jetstream import Config

# The server leaves these values out of its replies, as it does with false, 0 and "".
_ZERO_ENUMS = {"compression": "none", "persist_mode": "default", "priority_policy": "none"}


@dataclass(frozen=True)
class Codec:
    """Both directions work on JSON values. `decode` gives None for what a spec cannot say."""

    encode: Callable[[Any], Any] = lambda value: value
    decode: Callable[[Any], Any] = lambda value: value


@dataclass(frozen=True)
class Field:
    key: str
    codec: Codec = Codec()
    since: tuple[int, int] = (2, 10)
    """The first release of nats-server that knows it."""


Fields = Mapping[str, Field]
"""The fields of a spec, by name."""


def encode(fields: Fields, spec: Json) -> Config:
    """The keys that the spec sets. An empty string, list or object gives None, which removes the key."""
    config: Config = {}
    for name, field in fields.items():
        if name not in spec:
            continue
        value = None if is_empty(spec[name]) else field.codec.encode(spec[name])
        if value == {}:  # it sets only what is no part of a config
            continue
        says_nothing = isinstance(value, dict) and all(part is None for part in value.values())
        config[field.key] = None if says_nothing else value
    return config


def decode(fields: Fields, config: Config) -> Json:
    """The fields whose value on the server is not zero."""
    decoded = {
        name: field.codec.decode(config[field.key]) for name, field in fields.items() if config.get(field.key)
    }
    return {name: value for name, value in decoded.items() if value}


def differing(wanted: Config, found: Config) -> list[str]:
    """Returns the keys of `wanted` that have another value in `found`."""
    return [key for key, value in wanted.items() if not _matches(key, value, found.get(key))]


def _matches(key: str, wanted: object, found: Any) -> bool:
    if wanted is None:
        return not (any(found.values()) if isinstance(found, dict) and key != "metadata" else found)
    if isinstance(wanted, dict):
        return wanted == (found or {}) if key == "metadata" else not differing(wanted, found or {})
    if found is None:
        return not wanted or wanted == _ZERO_ENUMS.get(key)
    if isinstance(wanted, list):
        return len(wanted) == len(found) and all(
            _matches(key, *pair) for pair in zip(wanted, found, strict=True)
        )
    if isinstance(wanted, datetime):
        return wanted == (datetime.fromisoformat(found) if isinstance(found, str) else found)
    return bool(wanted == found)


def is_empty(value: object) -> bool:
    return value in ("", [], {})


def enum(*values: str, **irregular: str) -> Codec:
    on_wire = {value: to_snake(value) for value in values} | irregular
    return Codec(on_wire.__getitem__, {wire: value for value, wire in on_wire.items()}.get)


def each(item: Codec) -> Codec:
    return Codec(lambda items: [*map(item.encode, items)], lambda items: [*map(item.decode, items)])


def nested(fields: Fields, *required: str) -> Codec:
    return Codec(
        lambda spec: encode(fields, spec), lambda config: dict.fromkeys(required, "") | decode(fields, config)
    )


def _limit(value: int) -> int:
    return value if value > 0 else -1


DURATION = Codec(lambda text: Duration(text).nanoseconds, lambda count: Duration.from_nanoseconds(count).text)
TIME = Codec(lambda text: datetime.fromisoformat(text).astimezone(UTC))
LIMIT = Codec(_limit)
"""A count for which the server turns anything below 1 into -1, no limit."""
BYTE_LIMIT = Codec(lambda written: _limit(Quantity(written).value), lambda size: str(Quantity.binary(size)))
