"""BucketAccess."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from sutler.credentials.status import Issuer, IssuerStatus
from sutler.kube.model import AGE, READY, REASON, Column, Label, Model, Name, Reference
from sutler.kube.resource import Key, Resource
from sutler.s3.api.prefixes import Prefixes
from sutler.s3.contract import shortened
from sutler.s3.protocol.grants import Mode

FINALIZER = "sutler.dev/revoke"


class ClaimReference(Model):
    name: Name
    """The name of the BucketClaim."""
    namespace: Label | None = None
    """Its namespace; this resource's own if omitted. Another one needs the claim's `shareWith`."""


class GrantSpec(Model):
    claim_ref: ClaimReference
    """The claim whose bucket the key opens."""
    mode: Mode = "ReadOnly"
    """ReadOnly reads and lists. WriteOnly uploads, and cannot read, list or delete. ReadWrite does all."""
    prefixes: Prefixes | None = None
    """The key reaches only the objects whose keys begin with one of these; the whole bucket if omitted."""

    def claim(self, own_namespace: str) -> Key:
        return Key(self.claim_ref.namespace or own_namespace, self.claim_ref.name)


class BucketAccessSpec(Model):
    grants: Annotated[list[GrantSpec], Field(min_length=1, max_length=20)]
    """What the key may do. Grants add up. The first one's bucket is `BUCKET_NAME` in the Secret."""


class GrantStatus(Model):
    claim: str
    """The claim's namespace and name."""
    bucket: str
    """Its bucket."""
    mode: Mode
    """The mode that is in force."""
    prefixes: list[str] | None = None
    """The prefixes that are in force; the whole bucket if omitted."""


class BucketAccessStatus(IssuerStatus):
    grants: list[GrantStatus] = Field(default_factory=list)
    """What the key may do now: the spec's grants, cut down to what their claims share."""
    access_key_id: str | None = None
    """The current key's ID."""


class BucketAccess(Issuer):
    """A Secret with a key to the buckets of one or more claims, limited by mode and prefix."""

    resource = Resource("sutler.dev", "v1alpha1", "BucketAccess", "bucketaccesses")
    columns = (Column("Access", ".status.credential.scope"), READY, REASON, AGE)

    spec: BucketAccessSpec
    """The access that is asked for."""
    status: BucketAccessStatus = Field(default_factory=BucketAccessStatus)
    """The access that the key has."""

    @property
    def secret_name(self) -> str:
        return shortened(f"{self.name}-s3", 253)

    def references(self) -> Iterable[Reference]:
        claims = dict.fromkeys(grant.claim(self.namespace) for grant in self.spec.grants)
        return [Reference("BucketClaim", claim.name, claim.namespace) for claim in claims]
