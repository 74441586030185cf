"""QdrantAccessKey."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field

from sutler.credentials.status import Issuer, IssuerStatus
from sutler.kube.duration import comparable_in_cel
from sutler.kube.markers import IMMUTABLE, Rule, Schema, list_map
from sutler.kube.model import AGE, REASON, Column, Label, Model, Name, Reference, Time
from sutler.kube.resource import Key, Resource

TOKEN, URL = "token", "url"
REVOCABLE = "sutler.dev/revocable"
FINALIZER = "sutler.dev/revoke"

Period = Annotated[str, Field(max_length=64, pattern="^([0-9]+d([0-9]+[hms])*|([0-9]+[hms])+)$")]
Text = Annotated[str, Field(min_length=1, max_length=255)]

_SEGMENT = r'([\pL\pN_-]+|"[^"\\]*")'
_PAYLOAD_PATH = rf"^{_SEGMENT}(\.{_SEGMENT}|\[[0-9]*\])*$"


def seconds_in(period: str | None) -> int:
    units = {"d": 86400, "h": 3600, "m": 60, "s": 1}
    return sum(int(count) * units[unit] for count, unit in re.findall("([0-9]+)([dhms])", period or ""))


class ClusterRef(Model):
    """A QdrantCluster that has `apiKey.jwtRbac` on."""

    name: Name
    """Its name."""
    namespace: Label | None = None
    """This one if omitted. A cluster elsewhere must list this one in sutler.dev/allow-namespaces."""


class CollectionAccess(Model):
    """Rights on one collection."""

    name: Text
    """The collection's exact name. It need not exist yet."""
    access: Literal["r", "rw", "prw"]
    """r reads; rw also writes points, indexes and snapshots; prw reads and writes points only."""


class Match(Model):
    """One field of a point's payload."""

    key: Annotated[Text, Schema({"pattern": _PAYLOAD_PATH})]
    """A payload path, such as owner or tags[].name. Put a part with other characters in double quotes."""
    value: Any
    """A string, a whole number or a boolean."""


class ValueExists(Model):
    """A point of your own that must exist for the token to work. Sutler cannot revoke such a token.

    A cluster in another namespace must list this one in sutler.dev/allow-irrevocable.
    """

    collection: Text
    """The collection to look in."""
    matches: Annotated[list[Match], Field(min_length=1, max_length=32)]
    """What the point's payload must hold."""


class QdrantAccessKeySpec(Model):
    """What the token allows, and for how long."""

    cluster_ref: Annotated[ClusterRef, IMMUTABLE]
    access: Literal["r", "m"] | None = None
    """Rights on the whole cluster: r reads, m manages. Set this or `collections`."""
    collections: Annotated[list[CollectionAccess], Field(max_length=256), list_map("name")] | None = None
    """Rights on single collections. Set this or `access`."""
    subject: Annotated[str, Field(max_length=255)] | None = None
    """The token's claims `sub` and `subject`. Qdrant's audit log shows the latter."""
    ttl: Period | None = None
    """How long each token works, such as 1h30m or 30d. If omitted or zero, it works until it is revoked."""
    renew_before: Period | None = None
    """How long before it expires a token is replaced. A third of `ttl` if omitted or zero."""
    value_exists: ValueExists | None = None
    secret_name: Annotated[Name, IMMUTABLE] | None = None
    """The Secret to write, named like this resource if omitted. It cannot be changed."""

    admission = (
        Rule("has(self.access) != has(self.collections)", "set exactly one of access and collections"),
        Rule("!has(self.collections) || size(self.collections) > 0", "list at least one", ".collections"),
        Rule("!has(self.renewBefore) || has(self.ttl)", "renewBefore needs ttl", ".renewBefore"),
        Rule(
            "!has(self.renewBefore) || !has(self.ttl) || !self.renewBefore.matches('[1-9]')"
            f" || {comparable_in_cel('self.renewBefore')} < {comparable_in_cel('self.ttl')}",
            "renewBefore must be shorter than ttl",
            ".renewBefore",
        ),
        Rule(
            "has(self.secretName) == has(oldSelf.secretName)",
            "secretName cannot be changed; create a new resource instead",
            ".secretName",
        ),
    )


class TokenRef(Model):
    """Where the token is."""

    name: str = ""
    """The Secret."""
    key: str = ""
    """Always token."""


class QdrantAccessKeyStatus(IssuerStatus):
    """What Sutler last saw."""

    phase: Literal["Pending", "Ready", "Failed"] | None = None
    """Pending waits for something else; Failed needs an edit here, or is being retried."""
    secret_ref: TokenRef | None = None
    issued_at: Time | None = None
    """When the token was signed."""
    expires_at: Time | None = None
    """When it expires."""
    renew_at: Time | None = None
    """When it is replaced."""
    key_fingerprint: str | None = None
    """The start of the SHA-256 of the API key that signed it, in hex."""
    token_ids: list[str] | None = None
    """The tokens of this key that Qdrant was last seen to have points for."""
    error: str | None = None
    """The cause and its fix, unless the phase is Ready."""


class QdrantAccessKey(Issuer):
    """Keeps a token for a QdrantCluster in a Secret, renews it, and revokes it when deleted."""

    resource = Resource("qdrant.io", "v1alpha1", "QdrantAccessKey", "qdrantaccesskeys")
    short_names = ("qak",)
    columns = (
        Column("Cluster", ".spec.clusterRef.name"),
        Column("Access", ".spec.access"),
        Column("Phase", ".status.phase"),
        Column("Secret", ".status.secretRef.name"),
        Column("Expires", ".status.expiresAt"),  # kubectl shows a date in the future as <invalid>
        REASON,
        AGE,
    )

    spec: QdrantAccessKeySpec
    status: QdrantAccessKeyStatus = QdrantAccessKeyStatus()

    @property
    def cluster(self) -> Key:
        return Key(self.spec.cluster_ref.namespace or self.namespace, self.spec.cluster_ref.name)

    @property
    def secret_name(self) -> str:
        return self.spec.secret_name or self.name

    @property
    def opts_out(self) -> bool:
        return self.metadata.annotations.get(REVOCABLE, "").strip().lower() == "false"

    @property
    def revocable(self) -> bool:
        """Whether its new tokens depend on a point in Sutler's collection."""
        return not (self.spec.value_exists or self.opts_out)

    @property
    def rotation_refusal(self) -> str | None:
        if self.revocable or seconds_in(self.spec.ttl):
            return None
        return (
            "with no ttl a new token that cannot be revoked would equal the old one; set spec.ttl, "
            "and change the cluster's API key to end the tokens issued so far"
        )

    def references(self) -> Iterable[Reference]:
        return [Reference("QdrantCluster", self.cluster.name, self.spec.cluster_ref.namespace)]


def by_cluster(key: QdrantAccessKey) -> list[Key]:
    """Indexes access keys by their cluster."""
    return [key.cluster]
