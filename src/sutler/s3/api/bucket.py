"""The parts of a BucketClaim for sharing, expiry, CORS and usage."""

from typing import Annotated, Literal

from pydantic import Field

from sutler.kube.markers import Rule
from sutler.kube.model import Int32, Int64, Label, Model
from sutler.s3.api.prefixes import Prefix, Prefixes
from sutler.s3.protocol.grants import Mode

Days = Annotated[Int32, Field(ge=1, le=36500)]
Origin = Annotated[
    str,
    Field(max_length=256),
    Rule(
        "self.matches('^([*]|[a-zA-Z][-+.a-zA-Z0-9]*://([-*._a-zA-Z0-9]+|[[][:a-fA-F0-9]+[]])(:[*0-9]+)?)$')",
        "must be * or a scheme and a host with no path, not even /, as in https://shop.example.com",
    ),
    Rule("!self.matches('[*].*[*]')", "may have only one *"),
]
HeaderPattern = Annotated[
    str, Field(min_length=1, max_length=128, pattern="^[-._a-zA-Z0-9]*[*]?[-._a-zA-Z0-9]*$")
]
HeaderName = Annotated[str, Field(max_length=128, pattern="^([*]|[-._a-zA-Z0-9]+)$")]
Method = Literal["GET", "HEAD", "PUT", "POST", "DELETE"]


class Share(Model):
    namespace: Label
    """The namespace whose BucketAccess resources may name this claim."""
    mode: Mode = "ReadOnly"
    """The widest mode that they get."""
    prefixes: Prefixes | None = None
    """They reach only the objects whose keys begin with one of these; the whole bucket if omitted."""


class ExpiryRule(Model):
    admission = (Rule("has(self.days) || has(self.noncurrentDays)", "needs days, noncurrentDays or both"),)

    prefix: Prefix | None = None
    """The rule covers the objects whose keys begin with this; the whole bucket if omitted."""
    days: Days | None = None
    """The age at which an object is deleted. With versioning, it then becomes an old version."""
    noncurrent_days: Days | None = None
    """How long an old version is kept after it was replaced or deleted."""


class CorsRule(Model):
    allowed_origins: Annotated[list[Origin], Field(min_length=1, max_length=50)]
    """The pages' origins. One `*` stands for any text, as in `https://*.example.com`."""
    allowed_methods: Annotated[list[Method], Field(min_length=1, max_length=5)]
    """The methods that they may use."""
    allowed_headers: Annotated[list[HeaderPattern], Field(max_length=50)] | None = None
    """The headers that they may send, in which one `*` stands for any text; all if omitted."""
    expose_headers: Annotated[list[HeaderName], Field(max_length=50)] | None = None
    """The headers that they may read; ETag, x-amz-version-id and x-amz-request-id if omitted."""
    max_age_seconds: Annotated[Int32, Field(ge=0)] = 600
    """How long a browser may remember the answer to a preflight request."""


class Usage(Model):
    """What the last listing of the bucket found."""

    bytes: Int64
    """The size of the objects and their old versions."""
    size: str
    """The same, rounded for people."""
    objects: Int64
    """How many objects there are, without old versions."""
