"""BucketClaim."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Annotated, Literal

from pydantic import Field

from sutler.credentials.status import Issuer, IssuerStatus
from sutler.kube.markers import IMMUTABLE, Rule, list_map
from sutler.kube.model import AGE, DNS_LABEL, READY, REASON, Column, Int32, Model, Name, Reference, Time
from sutler.kube.quantity import Bytes
from sutler.kube.resource import Resource
from sutler.s3.api.backend import GROUP, VERSION
from sutler.s3.api.bucket import CorsRule, ExpiryRule, Share, Usage
from sutler.s3.contract import shortened

Size = Annotated[
    Bytes, Rule("type(self) == int ? self >= 0 : sign(quantity(self)) >= 0", "cannot be negative")
]
FINALIZER = "broker.stowage.io/bucketclaim-protection"
ABORT_UPLOADS_AFTER_DAYS = 7
Phase = Literal["Pending", "Creating", "Bound", "Failed", "Deleting"]


class BackendReference(Model):
    name: Annotated[Name, IMMUTABLE]
    """The name of the S3Backend."""


class SecretTarget(Model):
    name: Annotated[str, Field(max_length=253, pattern=f"^({DNS_LABEL}([.]{DNS_LABEL})*)?$")] = ""
    """The Secret's name; the claim's name followed by `-s3` if omitted."""


class RotationPolicy(Model):
    admission = (
        Rule(
            "self.mode != 'TimeBased' || self.intervalDays >= 7",
            "must be at least 7; for shorter periods use the annotation sutler.dev/rotate-every",
            ".intervalDays",
        ),
    )

    mode: Literal["Manual", "TimeBased"] = "Manual"
    """TimeBased replaces the key every `intervalDays`. An annotation can ask for a new key in either mode."""
    interval_days: Annotated[Int32, Field(ge=1, le=36500)] = 90
    """The age at which a key is replaced, under TimeBased."""
    overlap_seconds: Annotated[Int32, Field(ge=0)] = 300
    """How long a replaced key works on. 0 ends it at once."""


class AnonymousAccess(Model):
    mode: Literal["None", "ReadOnly"] = "None"
    """ReadOnly lets anyone who reaches the proxy list and read the bucket, if it runs with `--anonymous`."""
    per_source_iprps: Annotated[Int32, Field(ge=0, alias="perSourceIPRPS")] = 0
    """Requests a second from one address. 0 leaves it to the proxy."""


class Quota(Model):
    admission = (
        Rule(
            "!has(self.soft) || !has(self.hard) || sign(quantity(string(self.hard))) == 0"
            " || !quantity(string(self.soft)).isGreaterThan(quantity(string(self.hard)))",
            "cannot be more than hard",
            ".soft",
        ),
    )

    soft: Size | None = None
    """Above this the proxy warns. 0 is no limit."""
    hard: Size | None = None
    """The proxy refuses an upload that would take the bucket above this. 0 is no limit."""


class BucketClaimSpec(Model):
    admission = (
        Rule(
            "(has(self.bucketName) ? self.bucketName : '')"
            " == (has(oldSelf.bucketName) ? oldSelf.bucketName : '')",
            "cannot be changed, added or removed; create a new claim instead",
            ".bucketName",
        ),
        Rule(
            "!self.forceDelete || self.deletionPolicy == 'Delete'",
            "needs deletionPolicy: Delete",
            ".forceDelete",
        ),
    )

    backend_ref: BackendReference
    """The store that holds the bucket."""
    bucket_name: Annotated[str, Field(max_length=63, pattern="^([a-z0-9][a-z0-9.-]{2,62})?$")] = ""
    """The bucket's name, in place of the one from the backend's template."""
    deletion_policy: Literal["Retain", "Delete"] = "Retain"
    """What deleting the claim does to the bucket. Its keys end either way."""
    force_delete: bool = False
    """Lets Delete remove a bucket that is not empty, with every object, version and unfinished upload."""
    write_connection_secret_to_ref: SecretTarget | None = None
    """Where the application finds its key, the endpoint and the bucket's name."""
    rotation_policy: RotationPolicy | None = None
    """When the key is replaced. It wins over sutler.dev/rotate-every and sutler.dev/overlap."""
    anonymous_access: AnonymousAccess | None = None
    """What requests without a key may do."""
    quota: Quota | None = None
    """Limits on the total size of the bucket's objects."""
    share_with: Annotated[list[Share], Field(max_length=200), list_map("namespace")] | None = None
    """The other namespaces that may get a key to the bucket, through a BucketAccess."""
    versioning: bool | None = None
    """True keeps an object's old versions, and false suspends that. If omitted, the bucket stays as it is."""
    expiry: Annotated[list[ExpiryRule], Field(max_length=100)] | None = None
    """Rules by which the store deletes objects and old versions. Rules that Sutler did not make stay."""
    abort_uploads_after_days: Annotated[Int32, Field(ge=0, le=36500)] | None = None
    """The age at which an unfinished multipart upload is aborted; 7 if omitted, and never if 0."""
    cors: Annotated[list[CorsRule], Field(max_length=20)] | None = None
    """The pages that may use the bucket from a browser. The first rule that fits a request applies."""

    @property
    def abort_days(self) -> int:
        days = self.abort_uploads_after_days
        return ABORT_UPLOADS_AFTER_DAYS if days is None else days

    @property
    def has_settings(self) -> bool:
        """Whether it asks the store for more than the defaults."""
        return bool(self.expiry) or self.versioning is not None or self.abort_uploads_after_days is not None

    @property
    def public(self) -> bool:
        return self.anonymous_access is not None and self.anonymous_access.mode == "ReadOnly"

    @property
    def soft_quota(self) -> int | None:
        return (self.quota.soft.value or None) if self.quota and self.quota.soft else None

    @property
    def hard_quota(self) -> int | None:
        return (self.quota.hard.value or None) if self.quota and self.quota.hard else None

    @property
    def rotate_every(self) -> timedelta | None:
        policy = self.rotation_policy
        return timedelta(days=policy.interval_days) if policy and policy.mode == "TimeBased" else None

    @property
    def overlap(self) -> timedelta | None:
        return timedelta(seconds=self.rotation_policy.overlap_seconds) if self.rotation_policy else None


class BucketClaimStatus(IssuerStatus):
    phase: Phase | None = None
    """The Ready condition in one word."""
    bucket_name: str | None = None
    """The bucket, once it is bound. It never changes."""
    proxy_endpoint: str | None = None
    """The URL at which the key works."""
    bound_secret_name: str | None = None
    """The Secret that holds the key."""
    access_key_id: str | None = None
    """The current key's ID."""
    rotated_at: Time | None = None
    """When the current key was issued."""
    usage: Usage | None = None
    """What the bucket holds. It is measured from time to time, and not for each upload."""


class BucketClaim(Issuer):
    """A bucket, and a Secret with a key that opens this bucket alone."""

    resource = Resource(GROUP, VERSION, "BucketClaim", "bucketclaims")
    short_names = ("bc",)
    admitted_without = ("spec",)
    columns = (
        Column("Bucket", ".status.bucketName"),
        Column("Phase", ".status.phase"),
        READY,
        Column("Size", ".status.usage.size"),
        Column("Objects", ".status.usage.objects", "integer"),
        REASON,
        AGE,
    )

    spec: BucketClaimSpec
    """The bucket and its limits."""
    status: BucketClaimStatus = Field(default_factory=BucketClaimStatus)
    """The bucket and key that the claim has."""

    @property
    def secret_name(self) -> str:
        target = self.spec.write_connection_secret_to_ref
        return target.name if target and target.name else shortened(f"{self.name}-s3", 253)

    def references(self) -> Iterable[Reference]:
        return [Reference("S3Backend", self.spec.backend_ref.name, "")]
