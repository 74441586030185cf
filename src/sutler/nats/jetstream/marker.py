"""The ownership marker, which Sutler keeps in the metadata of each object on the server."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from sutler.kube.model import Kind
from sutler.kube.resource import Key
from sutler.nats.api.jetstream import Origin
from sutler.nats.labels import MARKER_CLUSTER, MARKER_ORIGIN, MARKER_OWNER, MARKER_RESOURCE

_SERVER_PREFIX = "_nats."


@dataclass(frozen=True)
class Marker:
    uid: str
    """The owner's first UID, which survives a restore."""
    origin: Origin
    resource: str = ""
    """`Kind/namespace/name`. The markers of nats-operator lack it."""
    cluster: str = ""
    """The ID of the owner's Kubernetes cluster. The markers of Sutler's first release lack it too."""

    @classmethod
    def of(cls, owner: Kind, origin: Origin, cluster: str = "") -> Self:
        return cls(owner.first_uid, origin, path_of(owner), cluster)

    @classmethod
    def read(cls, metadata: Mapping[str, str] | None) -> Self | None:
        if not metadata or not metadata.get(MARKER_OWNER):
            return None
        origin: Origin = "Adopted" if metadata.get(MARKER_ORIGIN) == "Adopted" else "Created"
        return cls(
            metadata[MARKER_OWNER],
            origin,
            metadata.get(MARKER_RESOURCE, ""),
            metadata.get(MARKER_CLUSTER, ""),
        )

    def names(self, candidate: Kind) -> bool:
        """Whether this resource is the owner. A first UID can be copied, so it counts only with the name."""
        return self.uid == candidate.metadata.uid or (
            self.uid == candidate.first_uid and self.resource == path_of(candidate)
        )

    def left_for(self, candidate: Kind, cluster: str) -> bool:
        """Whether the owner had this resource's kind, namespace and name, in this Kubernetes cluster."""
        return bool(cluster) and (self.cluster, self.resource) == (cluster, path_of(candidate))

    def kind_and_key(self) -> tuple[str, Key] | None:
        """The owner's kind and key, if the marker tells them."""
        match self.resource.split("/"):
            case [kind, namespace, name] if namespace and name.strip("."):
                return kind, Key(namespace, name)
        return None

    def metadata(self) -> dict[str, str]:
        keys = {MARKER_OWNER: self.uid, MARKER_ORIGIN: self.origin, MARKER_RESOURCE: self.resource}
        return keys | ({MARKER_CLUSTER: self.cluster} if self.cluster else {})


def user_metadata(metadata: Mapping[str, str] | None) -> dict[str, str]:
    """Without the marker and the server's own keys."""
    return {
        key: value
        for key, value in (metadata or {}).items()
        if key not in (MARKER_OWNER, MARKER_ORIGIN, MARKER_RESOURCE, MARKER_CLUSTER)
        and not key.startswith(_SERVER_PREFIX)
    }


def path_of(owner: Kind) -> str:
    return f"{owner.resource.kind}/{owner.key}"
