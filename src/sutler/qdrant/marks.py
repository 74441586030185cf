"""The Secret entries and Helm marks that both controllers know."""

from sutler.kube.resource import Json

API_KEY, READ_ONLY_KEY = "api-key", "read-only-api-key"


def is_of_release(metadata: Json, release: str) -> bool:
    """Whether Helm installed the object, as it does for the original operator."""
    annotations = metadata.get("annotations") or {}
    return bool(annotations.get("meta.helm.sh/release-name") == release)
