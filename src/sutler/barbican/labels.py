"""The labels and annotations by which a Barbican's objects are found."""

import hashlib

from sutler.kube.resource import Json, Key

NAME = "app.kubernetes.io/name"
INSTANCE = "app.kubernetes.io/instance"
COMPONENT = "app.kubernetes.io/component"
MANAGED_BY = "app.kubernetes.io/managed-by"

SELECTOR = f"{NAME}=barbican,{MANAGED_BY}=barbican-operator"

CONFIG_BASE = "cobaltcore.c5c3.io/config-base"
POD_SPEC_HASH = "cobaltcore.c5c3.io/pod-spec-hash"

# On a pod: digests of its credentials, so that a change to one rolls the pods.
DATABASE_HASH = "barbican.c5c3.io/db-connection-hash"
KEYSTONE_HASH = "barbican.c5c3.io/authtoken-hash"
STORE_HASH = "barbican.c5c3.io/secret-store-credentials-hash"


def selecting(instance: str, component: str | None = None) -> dict[str, str]:
    return {NAME: "barbican", INSTANCE: instance, **({COMPONENT: component} if component else {})}


def of(instance: str, component: str | None = None) -> dict[str, str]:
    return {**selecting(instance, component), MANAGED_BY: "barbican-operator"}


def digest(*parts: str | None) -> str:
    """To digest a password, add its Secret's UID: readers of the result lack it, so they cannot guess."""
    return hashlib.sha256("\0".join(part or "" for part in parts).encode()).hexdigest()


def component_of(manifest: Json) -> tuple[Key, str]:
    """The Barbican and the component that an object belongs to."""
    metadata = manifest["metadata"]
    return Key(metadata["namespace"], metadata["labels"].get(INSTANCE, "")), metadata["labels"].get(COMPONENT)
