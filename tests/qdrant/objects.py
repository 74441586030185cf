"""Manifests for the Qdrant tests."""

import re

import jwt

from sutler.qdrant.api.access_key import QdrantAccessKey
from sutler.qdrant.api.cluster import QdrantCluster

KEY, CLUSTER = "QdrantAccessKey", "QdrantCluster"
FIRST, SECOND = "first-api-key-" + "1" * 20, "second-api-key-" + "2" * 20
OWN_KEY = {"secretRef": {"name": "admin", "key": "key"}, "jwtRbac": True}


def manifest(kind, name, spec, annotations=None):
    metadata = {"name": name} | ({"annotations": annotations} if annotations else {})
    spec = {field: value for field, value in spec.items() if value is not None}
    return {"apiVersion": "qdrant.io/v1alpha1", "kind": kind, "metadata": metadata, "spec": spec}


def cluster(name="db", annotations=None, **spec):
    return manifest(CLUSTER, name, {"version": "v1.19.0", "apiKey": OWN_KEY} | spec, annotations)


def access_key(name="app", annotations=None, **spec):
    rights = {} if "collections" in spec else {"access": "r"}
    return manifest(KEY, name, {"clusterRef": {"name": "db"}} | rights | spec, annotations)


def parsed(manifest, **status):
    kind = QdrantCluster if manifest["kind"] == CLUSTER else QdrantAccessKey
    return kind.model_validate(manifest | {"status": status})


def claims(token, key=FIRST):
    return jwt.decode(token, key, ["HS256"], options={"verify_exp": False})


def rights(token, key=FIRST):
    """Its claims, but for the one by which Sutler revokes it."""
    found = claims(token, key)
    assert found.pop("value_exists")["collection"] == "sutler-tokens"
    return found


def annotate(kube, kind, name, **annotations):
    named = {f"sutler.dev/{key.replace('_', '-')}": value for key, value in annotations.items()}
    kube.patch(kind, name, {"metadata": {"annotations": named}})


def accept(kube, condition):
    """Gives the owner's word that a condition of the cluster "db" asks for."""
    message = kube.condition(CLUSTER, "db", condition)["message"]
    annotate(kube, CLUSTER, "db", accept_data_loss=re.search(r"accept-data-loss: (\w+)", message)[1])
