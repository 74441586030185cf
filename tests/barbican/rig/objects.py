"""The least that a Barbican and a store must say."""

import copy

from sutler.barbican.api.barbican import Barbican

API_VERSION = Barbican.resource.api_version

_SPEC = {
    "openStackRelease": "2025.2",
    "image": {"repository": "localhost/barbican", "tag": "2025.2"},
    "database": {"host": "db.test", "database": "barbican", "secretRef": {"name": "db"}},
    "cache": {"servers": ["cache.test:11211"]},
    "keystoneEndpoint": "http://keystone.test:5000/v3",
    "serviceUser": {"secretRef": {"name": "keystone"}},
}


def merged(base, changes):
    """As a JSON merge patch does it."""
    if not isinstance(changes, dict):
        return changes
    result = copy.deepcopy(base) if isinstance(base, dict) else {}
    for name, value in changes.items():
        result[name] = merged(result.get(name), value)
    return {name: value for name, value in result.items() if value is not None}


def barbican(name="keys", annotations=None, **spec):
    metadata = {"name": name, "annotations": annotations or {}}
    return {"apiVersion": API_VERSION, "kind": "Barbican", "metadata": metadata, "spec": merged(_SPEC, spec)}


def model(**spec):
    return Barbican.model_validate(merged(barbican(**spec), {"metadata": {"namespace": "openstack"}}))


def release(name):
    return {"openStackRelease": name, "image": {"tag": name}}


def store(name="vault", url=None, barbican="keys", annotations=None, **spec):
    """Brownfield if it has a `url`, else managed."""
    server = {"url": url, "credentialsSecretRef": {"name": "approle"}, "caBundleSecretRef": {"name": "ca"}}
    base = {
        "barbicanRef": {"name": barbican},
        "type": "OpenBao",
        "isDefault": True,
        "openBao": {"server": server} if url else {"instanceRef": {"name": "bao"}},
    }
    metadata = {"name": name, "annotations": annotations or {}}
    kind = "BarbicanSecretStore"
    return {"apiVersion": API_VERSION, "kind": kind, "metadata": metadata, "spec": merged(base, spec)}
