"""NatsReferenceGrant."""

from typing import Annotated

from pydantic import Field

from sutler.kube.model import AGE, Kind, Model
from sutler.kube.resource import Key, Resource
from sutler.nats.api.common import GROUP, VERSION, ReferenceName


class GrantFrom(Model):
    group: ReferenceName
    """The API group of the resources that refer, such as jetstream.nats.mikluko.io."""
    kind: ReferenceName
    """Their kind, such as NatsStream."""
    namespace: ReferenceName
    """Their namespace. There are no wildcards."""


class GrantTo(Model):
    group: ReferenceName
    """The API group of the resources referred to, such as nats.mikluko.io."""
    kind: ReferenceName
    """Their kind, such as NatsConnection."""
    name: str | None = None
    """Narrows the grant to the one resource of this name."""


class NatsReferenceGrantSpec(Model):
    from_: Annotated[list[GrantFrom], Field(min_length=1, alias="from")]
    """Who may refer. Each entry may use every entry of `to`."""
    to: Annotated[list[GrantTo], Field(min_length=1)]
    """What they may refer to, in this namespace."""


class NatsReferenceGrant(Kind):
    """This namespace's consent to references from other namespaces.

    Whoever may refer to a NatsConnection acts as its user, and a NatsCluster receives a copy of its creds.
    """

    resource = Resource(GROUP, VERSION, "NatsReferenceGrant", "natsreferencegrants")
    short_names = ("ngrant",)
    columns = (AGE,)

    spec: NatsReferenceGrantSpec
    """The references allowed."""

    def admits(self, referrer: Resource, namespace: str, target: Resource, key: Key) -> bool:
        """Whether a `referrer` in `namespace` may refer to the `target` at `key`."""
        return (
            key.namespace == self.namespace
            and any(
                (entry.group, entry.kind, entry.namespace) == (referrer.group, referrer.kind, namespace)
                for entry in self.spec.from_
            )
            and any(
                (entry.group, entry.kind, entry.name or key.name) == (target.group, target.kind, key.name)
                for entry in self.spec.to
            )
        )
