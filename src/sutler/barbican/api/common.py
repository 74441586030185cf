"""What both kinds share."""

from typing import Annotated

from pydantic import ConfigDict, Field

from sutler.barbican.protocol.ini import LINE_PATTERN
from sutler.kube.markers import Rule
from sutler.kube.model import Int32, Model, Name

GROUP = "barbican.openstack.c5c3.io"
VERSION = "v1alpha1"

BY_RULE = ConfigDict(json_schema_extra={"required": []})
"""For a model whose field the published schema leaves optional. A rule requires it instead."""
SPEC_REQUIRED = Rule("has(self.spec)", "is required", ".spec")

Count = Annotated[Int32, Field(ge=1)]
Line = Annotated[str, Field(max_length=255, pattern=LINE_PATTERN)]
Host = Annotated[str, Field(max_length=253, pattern=r"^[A-Za-z0-9_.:-]+$")]

_AFTER_SCHEME = r"([A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?(/[!-~]*)?"
_VALID_PORT = Rule(
    "!isURL(self) || url(self).getPort() == '' || int(url(self).getPort()) < 65536",
    "the port must be below 65536",
)
HttpUrl = Annotated[str, Field(max_length=1024, pattern=f"^https?://{_AFTER_SCHEME}$"), _VALID_PORT]
HttpsUrl = Annotated[str, Field(max_length=1024, pattern=f"^https://{_AFTER_SCHEME}$"), _VALID_PORT]


class Reference(Model):
    """An object in the same namespace."""

    name: Name
    """The object's name."""


class LocalReference(Model):
    """An object in the same namespace."""

    model_config = BY_RULE
    admission = (Rule("has(self.name)", "is required", ".name"),)

    name: Name
    """The object's name."""


def exactly_one(first: str, second: str) -> Rule:
    return Rule(f"has(self.{first}) != has(self.{second})", f"set exactly one of {first} and {second}")
