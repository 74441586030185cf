"""The Secret entries and Helm marks that both controllers know."""

from codecs import BOM_UTF8

from sutler.kube.resource import Json, Key
from sutler.runtime.ownership import OWNER

API_KEY, READ_ONLY_KEY = "api-key", "read-only-api-key"


def bare(key: bytes) -> bytes:
    """A key as the pods have it: without what an editor or `echo` adds.

    Helm's chart loses that on its way through YAML. It must go, since peers send each other the key in a
    header, and Qdrant panics on a line end there.
    """
    return key.removeprefix(BOM_UTF8).strip()


def is_of_cluster(metadata: Json, cluster: Key) -> bool:
    """Whether Sutler made the object for this QdrantCluster, or for an earlier one of its name."""
    mark: str = (metadata.get("annotations") or {}).get(OWNER, "")
    return mark.startswith(f"QdrantCluster/{cluster}/")


def is_of_release(metadata: Json, release: str) -> bool:
    """Whether Helm installed the object, as it does for the original operator."""
    annotations = metadata.get("annotations") or {}
    return bool(annotations.get("meta.helm.sh/release-name") == release)
