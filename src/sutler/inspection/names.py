"""Resolves the kind names, plurals and short names that users type."""

from difflib import get_close_matches

from sutler import catalog
from sutler.errors import UserError
from sutler.kube.model import Kind


class InspectionError(UserError):
    """A resource cannot be found or used as the command asks."""


def spellings() -> dict[str, type[Kind]]:
    known = {}
    for kind in catalog.kinds():
        resource = kind.resource
        for name in (resource.kind.lower(), resource.plural, *kind.short_names):
            known[name] = known[f"{name}.{resource.group}"] = kind
    return known


def kind_named(word: str) -> type[Kind]:
    known = spellings()
    if kind := known.get(word.lower()):
        return kind
    close = get_close_matches(f"nats{word.lower()}", known, 1, 0.95) or get_close_matches(
        word.lower(), known, 1
    )
    fix = (
        f"did you mean {known[close[0]].resource.kind}?"
        if close
        else "see `kubectl api-resources --categories sutler`"
    )
    raise InspectionError(f"Sutler has no kind {word!r}; {fix}")


def parse_target(words: list[str]) -> tuple[type[Kind], str]:
    """From `KIND/NAME` or `KIND NAME`."""
    parts = "/".join(words).split("/")
    if len(parts) != 2 or not all(part.strip(".") for part in parts):
        raise InspectionError(f"expected KIND/NAME, such as natsuser/app, not {' '.join(words)!r}")
    return kind_named(parts[0]), parts[1]
