"""S3Backend."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Annotated, Literal

from pydantic import Field

from sutler.kube.markers import Rule
from sutler.kube.model import (
    AGE,
    READY,
    REASON,
    Column,
    Int32,
    Kind,
    Label,
    Model,
    Name,
    Reference,
    SecretKey,
    Status,
)
from sutler.kube.quantity import Bytes
from sutler.kube.resource import Resource

GROUP, VERSION = "broker.stowage.io", "v1alpha1"

Pattern = Annotated[str, Field(max_length=63, pattern="^[-.*a-z0-9]+$")]
POSITIVE = Rule("type(self) == int ? self > 0 : sign(quantity(self)) > 0", "must be more than 0")

VARIABLE = "[{][{](- )? *[.](?P<name>Namespace|Name|Hash) *( -)?[}][}]"
TEMPLATE_RULE = "may hold only text, {{ .Namespace }}, {{ .Name }} and {{ .Hash }}, with no functions"
Template = Annotated[
    str, Field(max_length=256), Rule(f"self.matches('^([^{{}}]|{VARIABLE})*$')", TEMPLATE_RULE)
]


class AdminSecret(Model):
    name: Name
    """The Secret's name."""
    namespace: Label
    """Its namespace: the operator's own, or one named by `--s3-admin-namespace`."""
    access_key_field: SecretKey = "AWS_ACCESS_KEY_ID"
    """The key that holds the access key ID."""
    secret_key_field: SecretKey = "AWS_SECRET_ACCESS_KEY"
    """The key that holds the secret key."""
    session_token_field: SecretKey | None = None
    """For a temporary key, the key that holds its token. Whatever renews it must update the Secret."""


class CABundle(Model):
    name: Name
    """The Secret's name."""
    namespace: Label
    """Its namespace, under the same rule as the admin Secret's."""
    key: SecretKey = "ca.crt"
    """The key that holds the PEM certificates."""


class BackendTLS(Model):
    insecure_skip_verify: bool = False
    """Accepts any certificate, so that whoever is on the path can read and alter the traffic."""
    ca_bundle_secret_ref: CABundle | None = None
    """The authorities to trust, in place of the system's."""


class Adoption(Model):
    """Lets one namespace claim buckets that Sutler did not make for it."""

    namespace: Label
    """The namespace that may claim them."""
    bucket: Pattern
    """A bucket's name, in which `*` stands for any text."""
    allow_delete: bool = False
    """Whether `deletionPolicy: Delete` may remove such a bucket."""


class S3BackendSpec(Model):
    endpoint: Annotated[str, Field(max_length=1024, pattern="^https?://.+")]
    """The store's URL, which may end in a path prefix."""
    region: Annotated[str, Field(max_length=64, pattern="^[-._a-zA-Z0-9]+$")] = "us-east-1"
    """The region that requests are signed for, and that new buckets are made in."""
    addressing_style: Literal["path", "virtual"] = "path"
    """Whether a bucket is named in a request's path or in its host."""
    admin_credentials_secret_ref: AdminSecret
    """A key pair that may list, make and delete buckets, and use their objects. Applications never get it."""
    tls: BackendTLS | None = None
    """How the operator and the proxy check the store's certificate."""
    bucket_name_template: Template = "{{ .Namespace }}-{{ .Name }}"
    """Names the bucket of a new claim, from text and `{{ .Namespace }}`, `{{ .Name }}` and `{{ .Hash }}`."""
    allowed_namespaces: Annotated[list[Pattern], Field(max_length=1000)] | None = None
    """The namespaces that may claim, where `*` stands for any text; all if omitted.
    Claims in a namespace that is taken off the list lose their keys, and keep their buckets."""
    max_quota: Annotated[Bytes, POSITIVE] | None = None
    """The largest hard quota that a claim may have, and the one that it gets if it names none."""
    allow_anonymous: bool = True
    """Whether a claim may open its bucket to readers without a key."""
    adoptions: Annotated[list[Adoption], Field(max_length=1000)] | None = None
    """Without an entry here, a namespace can claim only new buckets and those that it retained."""

    def admits(self, namespace: str) -> bool:
        patterns = self.allowed_namespaces
        return patterns is None or any(fnmatchcase(namespace, pattern) for pattern in patterns)

    def adoptions_of(self, namespace: str, bucket: str) -> list[Adoption]:
        return [
            each
            for each in self.adoptions or ()
            if each.namespace == namespace and fnmatchcase(bucket, each.bucket)
        ]

    @property
    def ca_bundle(self) -> CABundle | None:
        return self.tls.ca_bundle_secret_ref if self.tls else None


class S3BackendStatus(Status):
    bucket_count: Int32 | None = None
    """How many buckets the admin key saw at the last probe, claimed or not."""


class S3Backend(Kind):
    """An object store in which namespaces may claim buckets."""

    resource = Resource(GROUP, VERSION, "S3Backend", "s3backends", namespaced=False)
    short_names = ("s3b",)
    admitted_without = ("spec",)
    columns = (
        Column("Endpoint", ".spec.endpoint"),
        READY,
        Column("Buckets", ".status.bucketCount", "integer"),
        REASON,
        AGE,
    )

    spec: S3BackendSpec
    """The store, and what claims may ask of it."""
    status: S3BackendStatus = Field(default_factory=S3BackendStatus)
    """The result of the last probe."""

    def references(self) -> Iterable[Reference]:
        secrets = (self.spec.admin_credentials_secret_ref, self.spec.ca_bundle)
        return [Reference("Secret", each.name, each.namespace) for each in secrets if each]
