"""The base of every API type. A model is the only source of its CRD and its reference page.

A docstring under a field is its description. A default other than None, "" or an empty
collection becomes the CRD's default.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import (
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    PlainSerializer,
    ValidationError,
)
from pydantic.alias_generators import to_camel
from pydantic_core import CoreSchema

from sutler.kube.docstrings import field_docstring
from sutler.kube.markers import RULES, Rule, Schema, list_map
from sutler.kube.resource import Json, Key, Resource


def format_time(moment: datetime) -> str:
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


Time = Annotated[AwareDatetime, PlainSerializer(format_time, when_used="json")]
"""Stored in whole seconds."""

Int32 = Annotated[int, Field(ge=-(2**31), le=2**31 - 1), Schema({"format": "int32"})]
"""The format alone does not make the API server check the range."""
Int64 = Annotated[int, Schema({"format": "int64"})]
IntOrString = int | str

DNS_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
Label = Annotated[str, Field(max_length=63, pattern=f"^{DNS_LABEL}$")]
"""A DNS label, such as the name of a namespace."""
Name = Annotated[str, Field(max_length=253, pattern=f"^{DNS_LABEL}([.]{DNS_LABEL})*$")]
"""The name of an object."""
SecretKey = Annotated[str, Field(max_length=253, pattern="^[-._a-zA-Z0-9]+$")]
"""A key in a Secret's data."""


class Model(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        hide_input_in_errors=True,
        defer_build=True,
        frozen=True,
    )

    admission: ClassVar[tuple[Rule, ...]] = ()
    """Rules over the whole object. Those of base classes apply too."""

    def to_json(self) -> Json:
        return self.model_dump(mode="json", exclude_none=True)

    @classmethod
    def description_of(cls, field: str) -> str | None:
        return cls.model_fields[field].description or field_docstring(cls, field)

    @classmethod
    def __get_pydantic_json_schema__(cls, core: CoreSchema, handler: GetJsonSchemaHandler, /) -> Json:
        schema = handler(core)
        properties = handler.resolve_ref_schema(schema).get("properties", {})
        for name, field in cls.model_fields.items():
            if field.alias in properties and (description := cls.description_of(name)):
                properties[field.alias]["description"] = description
        rules = [rule for base in reversed(cls.__mro__) for rule in vars(base).get("admission", ())]
        if rules:
            handler.resolve_ref_schema(schema)[RULES] = [rule.keywords()[RULES][0] for rule in rules]
        return schema


def explain(error: ValidationError) -> str:
    """One line that names each bad field, and quotes no value."""
    return "; ".join(
        f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}"
        for fault in error.errors()[:10]
    )


class OwnerReference(Model):
    api_version: str
    kind: str
    name: str
    uid: str
    controller: bool | None = None


class ObjectMeta(Model):
    name: str
    namespace: str = ""
    uid: str = ""
    resource_version: str = ""
    generation: int = 0
    creation_timestamp: Time | None = None
    deletion_timestamp: Time | None = None
    labels: dict[str, str] = Field(default_factory=dict)
    annotations: dict[str, str] = Field(default_factory=dict)
    finalizers: list[str] = Field(default_factory=list)
    owner_references: list[OwnerReference] = Field(default_factory=list)


class Condition(Model):
    """One aspect of the resource's state."""

    type: str
    """The aspect, such as Ready."""
    status: Literal["True", "False", "Unknown"]
    """Whether the condition is true."""
    reason: str
    """The cause in one word, for programs."""
    message: str = ""
    """The cause and how to fix it, for people."""
    last_transition_time: Time
    """When `status` last changed."""
    observed_generation: Int64 | None = None
    """The generation of the spec that this condition describes."""


class HeldSpec(Model):
    """The spec that stays in force while the annotation sutler.dev/suspend is set."""

    generation: Int64
    """The generation that it had."""
    spec: str
    """The spec, as JSON."""


class Status(Model):
    """What Sutler last saw. Unlike other models it can be assigned to, since a reconcile fills it in."""

    model_config = ConfigDict(frozen=False)

    observed_generation: Int64 | None = None
    """The last generation that Sutler finished reconciling."""
    conditions: Annotated[list[Condition], list_map("type")] = Field(default_factory=list)
    """Ready, and the conditions that explain it."""
    last_handled_reconcile: str | None = None
    """The last value of the annotation sutler.dev/reconcile that was acted on."""
    held: HeldSpec | None = None

    def condition(self, type_: str) -> Condition | None:
        return next((found for found in self.conditions if found.type == type_), None)

    def holds(self, type_: str) -> bool:
        found = self.condition(type_)
        return found is not None and found.status == "True"


@dataclass(frozen=True)
class Column:
    """A column of `kubectl get`."""

    name: str
    path: str
    type: Literal["string", "integer", "boolean", "date"] = "string"
    wide: bool = False

    @classmethod
    def condition(cls, type_: str) -> "Column":
        return cls(type_, f'.status.conditions[?(@.type=="{type_}")].status')


READY = Column.condition("Ready")
REASON = Column("Reason", '.status.conditions[?(@.type=="Ready")].reason', wide=True)
AGE = Column("Age", ".metadata.creationTimestamp", "date")


class Reference(NamedTuple):
    kind: str
    name: str
    namespace: str | None = None
    """The referrer's own when None."""


FIRST_UID = "sutler.dev/first-uid"


class Kind(Model):
    """A custom resource. A subclass adds `spec`, and `status` if it has one."""

    resource: ClassVar[Resource]
    short_names: ClassVar[tuple[str, ...]] = ()
    columns: ClassVar[tuple[Column, ...]] = (READY, REASON, AGE)
    admitted_without: ClassVar[tuple[str, ...]] = ()
    """Fields that the served API leaves optional. A resource that lacks one is reported as InvalidSpec."""

    metadata: ObjectMeta

    @classmethod
    def has_status(cls) -> bool:
        field = cls.model_fields.get("status")
        return bool(field and isinstance(field.annotation, type) and issubclass(field.annotation, Status))

    @property
    def name(self) -> str:
        return self.metadata.name

    @property
    def namespace(self) -> str:
        return self.metadata.namespace

    @property
    def key(self) -> Key:
        return Key(self.metadata.namespace, self.metadata.name)

    @property
    def deleting(self) -> bool:
        return self.metadata.deletion_timestamp is not None

    @property
    def first_uid(self) -> str:
        """The UID from before any restore. Anyone can copy it, so trust it only together with `key`."""
        return self.metadata.annotations.get(FIRST_UID) or self.metadata.uid

    @property
    def ready(self) -> bool:
        """Whether Ready is true of the current spec."""
        status: Status | None = getattr(self, "status", None)
        found = status.condition("Ready") if status else None
        return bool(
            found and found.status == "True" and found.observed_generation == self.metadata.generation
        )

    def references(self) -> Iterable[Reference]:
        """The resources and Secrets that this one needs, which `sutler why` follows."""
        return ()

    def to_json(self) -> Json:
        return {"apiVersion": self.resource.api_version, "kind": self.resource.kind, **super().to_json()}
