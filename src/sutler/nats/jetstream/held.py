"""Spec values that Sutler does not apply, because nobody has asked to change the object with them. Pure.

These are the values that `adoptionPolicy: Adopt` replaced and git then applies again, and the empty values
that release 0.1.0 ignored. An annotation has a digest of each, so giving the field another value applies it.
"""

import hashlib
from collections.abc import Iterable

import msgspec

from sutler.kube.resource import Json
from sutler.nats.jetstream.objects import Managed
from sutler.nats.labels import HELD_FIELDS
from sutler.runtime.controls import loss_accepted, loss_token


def fields(resource: Managed) -> list[str]:
    """Returns the fields that have their held value now."""
    digests = _digests(resource)
    if not digests or accepted(resource):
        return []
    spec = resource.spec.to_json()
    return [name for name, value in spec.items() if _digest(value) in digests.get(name, ())]


def annotation(resource: Managed, names: Iterable[str], adopted: Json | None = None) -> str:
    """Returns the value of HELD_FIELDS that also holds these fields at their present values.

    `adopted` has the values that replace them. A client-side apply merges objects and maps into those.
    """
    spec, digests = resource.spec.to_json(), _digests(resource)
    for name in names:
        digests[name] = [_digest(spec[name])]
        if adopted and isinstance(adopted.get(name), dict):
            digests[name].append(_digest(adopted[name] | spec[name]))
    return msgspec.json.encode(digests, order="sorted").decode()


def token(resource: Managed) -> str:
    return loss_token(resource.first_uid, resource.metadata.annotations.get(HELD_FIELDS))


def accepted(resource: Managed) -> bool:
    return loss_accepted(resource.metadata.annotations, token(resource))


def _digests(resource: Managed) -> dict[str, list[str]]:
    text = resource.metadata.annotations.get(HELD_FIELDS, "{}")
    try:
        return msgspec.json.decode(text, type=dict[str, list[str]])
    except msgspec.DecodeError:
        return {}


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:12]
