"""The annotations that work on every kind: suspend, reconcile, abandon and accept-data-loss."""

import hashlib
import re
from collections.abc import Mapping

import msgspec

from sutler.kube.resource import Json
from sutler.kube.store import Entry

ABANDON = "sutler.dev/abandon"
ACCEPT_LOSS = "sutler.dev/accept-data-loss"
RECONCILE = "sutler.dev/reconcile"
SUSPEND = "sutler.dev/suspend"


def parse_bool(value: str | None) -> bool | None:
    """None for a value that is neither true nor false."""
    return {"true": True, "false": False}.get("false" if value is None else value.strip().lower())


def loss_token(*facts: object) -> str:
    """The ACCEPT_LOSS value for one loss. It is unique, so a value left in git accepts no later loss.

    It starts with a letter that YAML reads as neither a number nor a boolean.
    """
    return "k" + hashlib.sha256("\0".join(map(str, facts)).encode()).hexdigest()[:9]


def loss_accepted(annotations: Mapping[str, str], token: str) -> bool:
    """The annotation may list several tokens, with commas or spaces between them."""
    return token in re.split(r"[,\s]+", annotations.get(ACCEPT_LOSS, ""))


def how_to_accept(token: str) -> str:
    """The fix, for the end of a condition's message."""
    return f"add the annotation {ACCEPT_LOSS}: {token} to the manifest"


def in_force(manifest: Json, known: Entry | None) -> Json:
    """Returns the manifest, with the spec from before the suspension if it is suspended.

    This happens as objects enter the cache, so dependants see the held spec too, and controllers
    go on renewing and revoking with no code of their own for it. Deletion ends a suspension,
    so that it follows the policy that the user sees.
    """
    metadata = manifest["metadata"]
    if not parse_bool(metadata.get("annotations", {}).get(SUSPEND)) or "deletionTimestamp" in metadata:
        return manifest
    if held := manifest.get("status", {}).get("held"):
        spec, generation = msgspec.json.decode(held["spec"]), held["generation"]
    elif known and (before := known.manifest())["metadata"]["uid"] == metadata["uid"] and "spec" in before:
        spec, generation = before["spec"], before["metadata"]["generation"]
    else:
        return manifest
    return manifest | {"spec": spec, "metadata": metadata | {"generation": generation}}
