"""What users ask for by annotation. A request stays in the manifest, and acts once for each value.

A value is a server's name or `true`, with an optional `@` and any text that tells it from earlier ones.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from itertools import count

from sutler.nats import labels
from sutler.runtime.controls import parse_bool

ALL = (labels.FORCE_STEP, labels.REPLACE_SERVER, labels.RESTART_ALL)
REMEMBERED = 200


def pending(annotations: Mapping[str, str], name: str) -> str | None:
    """Returns the annotation's value without its `@` suffix, or None if it is absent, empty or handled."""
    value = annotations.get(name, "").strip()
    if not value or _digest(name, value) in _handled(annotations):
        return None
    return value.partition("@")[0].strip()


def restarts_all(annotations: Mapping[str, str]) -> bool:
    return bool(parse_bool(pending(annotations, labels.RESTART_ALL)))


def with_handled(annotations: Mapping[str, str], handled: Iterable[str]) -> str:
    """Returns the record of handled requests, with the present values of these annotations added."""
    present = {name: _digest(name, annotations[name].strip()) for name in ALL if name in annotations}
    known = dict.fromkeys([*_handled(annotations), *(present[name] for name in handled)])
    # A value that is still in the manifest is the last to be forgotten.
    return ",".join(sorted(known, key=lambda digest: digest in present.values())[-REMEMBERED:])


def how_to_ask(annotations: Mapping[str, str], name: str, subject: str) -> str:
    """Returns the fix for a message, with a value that has not been used."""
    values = (subject if number == 1 else f"{subject}@{number}" for number in count(1))
    unused = next(value for value in values if _digest(name, value) not in _handled(annotations))
    return f"add the annotation {name}: {json.dumps(unused)} to the manifest"


def skips_deletion_guard(annotations: Mapping[str, str]) -> bool:
    """Any value counts, as it does for nats-operator, except an explicit false."""
    return parse_bool(annotations.get(labels.FORCE_DELETE)) is not False


def _handled(annotations: Mapping[str, str]) -> list[str]:
    return [digest for digest in annotations.get(labels.HANDLED_REQUESTS, "").split(",") if digest]


def _digest(name: str, value: str) -> str:
    return hashlib.sha256(f"{name}={value}".encode()).hexdigest()[:10]
