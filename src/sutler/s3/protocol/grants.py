"""What a restricted key may do: a mode on some prefixes of a bucket."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Literal
from urllib.parse import unquote

import msgspec

Mode = Literal["ReadOnly", "ReadWrite", "WriteOnly"]
WHOLE_BUCKET = ("",)


class Action(StrEnum):
    READ = "read"
    """Includes listing."""
    WRITE = "write"
    DELETE = "delete"


ACTIONS_OF: Mapping[Mode, frozenset[Action]] = {
    "ReadOnly": frozenset({Action.READ}),
    "WriteOnly": frozenset({Action.WRITE}),
    "ReadWrite": frozenset(Action),
}


class Grant(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An unknown field could be a restriction from a later release, so it makes the key unusable."""

    claim: str
    """As `namespace/name`."""
    backend: str
    bucket: str
    mode: Mode
    prefixes: tuple[str, ...]
    soft_quota: int | None = None
    hard_quota: int | None = None


def allows(grants: Iterable[Grant], action: Action, bucket: str, key: str) -> bool:
    """Under `a/` a key needs a name, since SeaweedFS takes `a/` and `a/.` for the object `a`."""
    for prefix in _prefixes(grants, action, bucket):
        if key.startswith(prefix) and (prefix[-1:] != "/" or unquote(key[len(prefix) :]).strip("/.\\ ")):
            return True
    return False


def is_own_folder(grants: Iterable[Grant], action: Action, bucket: str, key: str) -> bool:
    """Whether `key` is the empty object with which some tools mark a granted folder."""
    return key in _prefixes(grants, action, bucket)


def readable(grants: Iterable[Grant], bucket: str) -> tuple[str, ...]:
    return outermost(_prefixes(grants, Action.READ, bucket))


def _prefixes(grants: Iterable[Grant], action: Action, bucket: str) -> Iterator[str]:
    for grant in grants:
        if grant.bucket == bucket and action in ACTIONS_OF[grant.mode]:
            yield from grant.prefixes


def outermost(prefixes: Iterable[str]) -> tuple[str, ...]:
    """Sorts the prefixes, and drops each one that another covers."""
    kept: list[str] = []
    for prefix in sorted(prefixes):
        if not (kept and prefix.startswith(kept[-1])):
            kept.append(prefix)
    return tuple(kept)


def common_prefixes(one: Sequence[str], other: Sequence[str]) -> tuple[str, ...]:
    """Returns the prefixes of the keys that both lists cover."""
    return outermost(max(a, b) for a in one for b in other if a.startswith(b) or b.startswith(a))


def common_mode(one: Mode, other: Mode) -> Mode | None:
    both = ACTIONS_OF[one] & ACTIONS_OF[other]
    return next((mode for mode, actions in ACTIONS_OF.items() if actions == both), None)
