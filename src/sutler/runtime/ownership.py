"""Records and checks which resource owns an object, in a way that survives a restore's new UIDs."""

import hashlib
from typing import Any, NamedTuple

import msgspec

from sutler.kube.model import Kind
from sutler.kube.quantity import Quantity
from sutler.kube.resource import Json, Key

OWNER = "sutler.dev/owner"
APPLIED = "sutler.dev/applied"

# Fields that the API server stores even when false, zero or empty, and that mean something else when absent.
_KEPT_WHEN_EMPTY = frozenset(
    {
        "allowPrivilegeEscalation",
        "automountServiceAccountToken",
        "enableServiceLinks",
        "fsGroup",
        "hostUsers",
        "maxUnavailable",
        "minAvailable",
        "namespaceSelector",
        "podSelector",
        "runAsGroup",
        "runAsNonRoot",
        "runAsUser",
        "tolerationSeconds",
        "ttlSecondsAfterFinished",
    }
)


class Mark(NamedTuple):
    """The parsed value of an object's sutler.dev/owner annotation."""

    kind: str
    key: Key
    first_uid: str

    @classmethod
    def on(cls, metadata: Json) -> "Mark | None":
        match str((metadata.get("annotations") or {}).get(OWNER)).split("/"):
            case [kind, namespace, name, first_uid]:
                return cls(kind, Key(namespace, name), first_uid)
            case [kind, name, first_uid]:
                return cls(kind, Key("", name), first_uid)
        return None


def mark_of(owner: Kind) -> str:
    return f"{owner.resource.kind}/{owner.key}/{owner.first_uid}"


def is_owned(metadata: Json, owner: Kind) -> bool:
    if (metadata.get("annotations") or {}).get(OWNER) == mark_of(owner):
        return True
    if owner.namespace not in ("", metadata.get("namespace")):
        return False
    return any(
        reference.get("controller")
        and reference["uid"] in (owner.metadata.uid, owner.first_uid)
        and (reference["kind"], reference["name"]) == (owner.resource.kind, owner.name)
        for reference in metadata.get("ownerReferences") or ()
    )


def marked(metadata: Json, owner: Kind, collected: bool = True) -> Json:
    """Adds the owner annotation and, with `collected` and in the same namespace, an owner reference."""
    metadata = {"namespace": owner.namespace} | metadata
    metadata["annotations"] = {**(metadata.get("annotations") or {}), OWNER: mark_of(owner)}
    references = [other for other in metadata.pop("ownerReferences", ()) if not other.get("controller")]
    if collected and owner.namespace in ("", metadata["namespace"]):
        references.append(
            {
                "apiVersion": owner.resource.api_version,
                "kind": owner.resource.kind,
                "name": owner.name,
                "uid": owner.metadata.uid,
                "controller": True,
            }
        )
    return metadata | ({"ownerReferences": references} if references else {})


def with_digest(manifest: Json) -> Json:
    """Adds a hash of the manifest as an annotation, since `covers` cannot see that a field was removed."""
    digest = hashlib.sha256(msgspec.json.encode(manifest, order="sorted")).hexdigest()[:16]
    metadata = manifest["metadata"]
    return manifest | {"metadata": metadata | {"annotations": metadata["annotations"] | {APPLIED: digest}}}


def covers(live: object, wanted: object) -> bool:
    """Whether `live` has all that `wanted` sets. The API server adds defaults and drops most empty values."""
    if live is None:
        return not any(wanted.values()) and covers({}, wanted) if isinstance(wanted, dict) else not wanted
    if isinstance(wanted, dict) and isinstance(live, dict):
        return all(_covers_field(name, live.get(name), value) for name, value in wanted.items())
    if isinstance(wanted, list) and isinstance(live, list):
        return len(live) == len(wanted) and all(map(covers, live, wanted))
    return live == wanted


def _covers_field(name: str, live: object, wanted: object) -> bool:
    if wanted is None:
        return True
    if live is None and name in _KEPT_WHEN_EMPTY:
        return False
    return covers(live, wanted) or (name in ("requests", "limits") and _same_amounts(live, wanted))


def _same_amounts(live: Any, wanted: Any) -> bool:
    """The API server stores 0.5 as 500m."""
    try:
        return all(Quantity(live[name]) == Quantity(wanted[name]) for name in wanted)
    except (KeyError, TypeError, ValueError):
        return False
