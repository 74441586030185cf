"""Types that more than one NATS API group uses."""

from typing import Annotated

from pydantic import Field

from sutler.kube.markers import Rule
from sutler.kube.model import Model, Reference
from sutler.kube.resource import Key

GROUP = "nats.mikluko.io"
VERSION = "v1beta1"

_TOKEN = "([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*"
SUBJECT_PATTERN = f"^({_TOKEN}[.])*({_TOKEN}|>)$"
_SUBJECT_ADVICE = (
    "must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, '>' only last"
)

Subject = Annotated[str, Field(max_length=512), Rule(f"self.matches('{SUBJECT_PATTERN}')", _SUBJECT_ADVICE)]
"""A subject, with or without wildcards."""
SubjectOrEmpty = Annotated[
    str, Field(max_length=512), Rule(f"self.matches('^$|{SUBJECT_PATTERN}')", _SUBJECT_ADVICE)
]

ReferenceName = Annotated[str, Field(min_length=1, max_length=253)]


class ObjectReference(Model):
    """Points at another resource."""

    name: ReferenceName
    """Its name."""
    namespace: Annotated[str, Field(max_length=63)] | None = None
    """Its namespace, by default this resource's. Any other must hold a NatsReferenceGrant that allows it."""

    def key(self, default_namespace: str) -> Key:
        return Key(self.namespace or default_namespace, self.name)

    def to(self, kind: str) -> Reference:
        return Reference(kind, self.name, self.namespace or None)


class SecretReference(Model):
    """Points at a Secret in this namespace."""

    name: ReferenceName
    """The Secret's name."""


class CredentialsKey(SecretReference):
    key: ReferenceName = "user.creds"
    """The entry that holds the creds file."""


class Credentials(Model):
    """The place of a NATS creds file."""

    secret_key_ref: CredentialsKey
    """An entry of a Secret in this namespace."""


class CAKey(SecretReference):
    key: ReferenceName = "ca.crt"
    """The entry that holds the certificates, as PEM."""


class CA(Model):
    """The place of a bundle of CA certificates."""

    secret_key_ref: CAKey
    """An entry of a Secret in this namespace."""
