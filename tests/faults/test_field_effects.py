"""Every spec field changes something that Sutler writes, unless known_fields.py says where it acts.

The controllers run in memory on the golden files' resources, which get further than any without pods.
"""

import base64
import json
import re
from datetime import datetime
from functools import cache

import jwt
import pytest
from pydantic import ValidationError

from sutler import catalog
from sutler.qdrant.protocol.points import COLLECTION
from tests.faults import known_fields
from tests.faults.fields import fields_of, values_for, without
from tests.faults.specimens import CRDS, variants
from tests.golden import world
from tests.golden.services import SERVICES

pytestmark = pytest.mark.slow

KINDS = {kind.resource.kind: kind for kind in catalog.kinds()}
READ_BY_OTHERS = re.compile("Connection|Grant|Trust|Backend|Claim|SecretStore|Account")
"""For the other kinds, a pass over the resource itself must show the effect."""
TRIES = 3
"""Resources for each field, and values for each of those."""
_OF_ANY_EDIT = re.compile(r'"(generation|observedGeneration)": ("\w+"|\d+)')
_COPY_OF_SPEC = re.compile(r'"spec": "[\w+/=]+"')
"""In a Secret's data. It would make every field seem to have an effect."""


@cache
def installed(service):
    return world.installed(service)


@cache
def written(service, name, spec, alone):
    """A digest of everything after an edit to the JSON `spec`, but for that. None if no such spec can be."""
    # Without a stream on the server, the fields that count only at its creation show too.
    objects = dict(installed(service))
    objects.pop("ServerConfig {1}/{0}.{2}".format(*re.split("[ /]", name), ""), None)
    objects[name] = objects[name] | {"spec": json.loads(spec)}
    try:
        KINDS[objects[name]["kind"]].model_validate(objects[name])
        after = world.upgraded(service, list(objects.values()), name if alone else None)
    except (ValidationError, AssertionError):  # admission, which does not run here, might have refused it
        return None
    if after[name]["kind"] == "QdrantAccessKey":
        return token_of(after[name], after)
    text = json.dumps(after | {name: after[name] | {"spec": None}}, sort_keys=True)
    return hash(_COPY_OF_SPEC.sub("", _OF_ANY_EDIT.sub("", text)))


def token_of(key, objects):
    """What a key's token says and how long it lasts, without its ID and dates: any edit issues a new one."""
    status = key["status"]
    if status["phase"] != "Ready":
        return None if status["phase"] == "Failed" else status["phase"]
    secret = f"Secret {key['metadata']['namespace']}/{status['secretRef']['name']}"
    token, url = (base64.b64decode(objects[secret]["data"][each]) for each in ("token", "url"))
    claims = jwt.decode(token, options={"verify_signature": False})
    if claims.get("value_exists", {}).get("collection") == COLLECTION:
        del claims["value_exists"]
    issued = datetime.fromisoformat(status["issuedAt"])
    if "exp" in claims:
        claims["exp"] -= int(issued.timestamp())
    period = "renewAt" in status and datetime.fromisoformat(status["renewAt"]) - issued
    return secret, url, period, json.dumps(claims)


def has_effect(kind, field, values, alone):
    """Whether two specs that differ in this field alone give different results."""
    for service, name, spec in resources_of(kind, field):
        results = set()
        for changed in values.alone(spec, field)[:TRIES]:
            control = spec if field.is_reached_in(spec) else without(changed, field)
            results |= {written(service, name, json.dumps(each), alone) for each in (control, changed)}
            if len(results - {None}) > 1:
                return True
    return False


def resources_of(kind, field):
    """A few, preferring those that have the field, or else most of its parents."""
    found = [
        ((-field.depth_in(spec), number, -len(str(spec))), (service, name, spec))
        for service in SERVICES.values()
        for name, each in installed(service).items()
        if each["kind"] == kind
        for number, spec in enumerate(variants(kind, each["metadata"]["name"], each["spec"]))
    ]
    return [resource for _, resource in sorted(found, key=lambda each: each[0])[:TRIES]]


@pytest.mark.parametrize("kind", CRDS)
def test_fields_have_an_effect(kind):
    values, fields = values_for(kind, "other.example.com:8443"), fields_of(CRDS[kind])
    ways = (True, False) if READ_BY_OTHERS.search(kind) else (True,)
    idle = [
        str(field) for field in fields if not any(has_effect(kind, field, values, alone) for alone in ways)
    ]
    assert known_fields.mismatches(kind, idle, map(str, fields), known_fields.ACTS_ELSEWHERE) == []
