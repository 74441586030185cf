"""NatsAccount and NatsSystemAccount."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from sutler.kube.duration import Duration
from sutler.kube.markers import Rule
from sutler.kube.model import Int32, Int64, Kind, Model, Reference, Status, Time
from sutler.kube.quantity import Bytes
from sutler.kube.resource import Resource
from sutler.nats.api.common import VERSION, ObjectReference, ReferenceName
from sutler.nats.api.keys import AUTH_GROUP, Keys, PublicKey, Signer, offline_rules, seed_references

SubjectText = Annotated[str, Field(max_length=1024)]
ExportType = Literal["Stream", "Service"]


class AccountReference(ObjectReference):
    """Points at an account of either kind."""

    kind: Literal["NatsAccount", "NatsSystemAccount"]
    """Which kind it is."""


class JetStreamLimits(Model):
    memory_storage: Bytes | None = None
    """Bytes in memory streams, counting every replica."""
    disk_storage: Bytes | None = None
    """Bytes in file streams, counting every replica."""
    streams: Int64 | None = None
    """How many streams there may be."""
    consumers: Int64 | None = None
    """How many consumers each stream may have."""


class Limits(Model):
    connections: Int64 | None = None
    """How many clients may be connected at once."""
    subscriptions: Int64 | None = None
    """How many subscriptions each connection may have."""
    payload: Bytes | None = None
    """The size of the largest message."""
    jetstream: JetStreamLimits | None = None
    """Turns JetStream on, even when empty."""


class Export(Model):
    """Subjects that other accounts may import."""

    admission = (
        Rule(
            "has(self.preset) ? !(has(self.name) || has(self.type) || has(self.subject)"
            " || has(self.responseType) || has(self.access) || has(self.importers))"
            " : has(self.name) && has(self.type) && has(self.subject)",
            "set either preset alone, or all of name, type and subject",
        ),
        Rule(
            "!has(self.responseType) || has(self.type) && self.type == 'Service'",
            "responseType needs type: Service",
            ".responseType",
        ),
        Rule(
            "!has(self.importers) || has(self.access) && self.access == 'Private'",
            "importers needs access: Private",
            ".importers",
        ),
    )

    preset: Literal["jetstream-stepdown"] | None = None
    """Lets the system account move this account's stream and consumer leaders, as balancers do."""
    name: ReferenceName | None = None
    """What imports call it."""
    type: ExportType | None = None
    """A Stream carries this account's messages out. A Service takes requests in."""
    subject: SubjectText | None = None
    """The subjects, with or without wildcards."""
    response_type: Literal["Singleton", "Stream", "Chunked"] | None = None
    """How many replies a request to a Service may get: one by default, which is Singleton."""
    access: Literal["Public", "Private"] | None = None
    """Public by default. Only `importers` can import a Private export."""
    importers: Annotated[list[AccountReference], Field(max_length=1000)] | None = None
    """The accounts that get an activation token."""


class Import(Model):
    account_ref: AccountReference
    """The NatsAccount that exports. It must have the same operator."""
    export: ReferenceName
    """The name of its export."""
    local_subject: SubjectText | None = None
    """Where the subjects appear here, if not under their own name. $1, $2 stand for the export's `*`."""


class IdentitySpec(Model):
    admission = offline_rules("publicKey")

    operator_ref: ObjectReference
    """The NatsOperator that signs the account."""
    keys: Keys | None = None
    public_key: PublicKey | None = None
    """The account's public key, for an identity whose seed stays offline."""


class NatsAccountSpec(IdentitySpec):
    jwt_ttl: Annotated[Duration, Field(alias="jwtTTL")] = Duration("48h")
    """How long each JWT is valid. It is renewed halfway. With 0 it never expires."""
    limits: Limits | None = None
    """What servers allow the account. A limit that is left out, or 0, does not apply."""
    exports: Annotated[list[Export], Field(max_length=1000)] = Field(default_factory=list)
    """What it offers to other accounts."""
    imports: Annotated[list[Import], Field(max_length=1000)] = Field(default_factory=list)
    """What it takes from other accounts."""


class Distribution(Model):
    """What was read back from the servers."""

    servers: Int32 | None = None
    """How many servers there are."""
    current: Int32 | None = None
    """How many of them have this JWT."""
    last_push_time: Time | None = None
    """When a server last accepted a JWT from Sutler."""


class Revocation(Model):
    public_key: str
    """The user's key, or * for all users."""
    at: Time
    """Its JWTs from this time or earlier are void."""
    issuers: list[str] | None = None
    """The keys that may have signed those JWTs. The entry goes once the account has none of them."""


class ImportStatus(Model):
    export: str | None = None
    """As account/export, with the namespace in front if it is another."""
    subject: str | None = None
    """The exporter's subject."""
    local_subject: str | None = None
    """The subject here, if the import sets one."""
    type: ExportType | None = None
    """Whether messages or requests flow."""
    activation: Literal["Signed"] | None = None
    """Set when the export is Private, and the import has its token."""


class AccountStatus(Status):
    """The account's identity, and how far its JWT has reached the servers."""

    public_key: str | None = None
    """The account's public key."""
    operator: str | None = None
    """The NatsOperator that signed the JWT, as namespace/name."""
    signer: Signer | None = None
    jwt: str | None = None
    """The account JWT. Empty once the operator has withdrawn the account."""
    jwt_hash: str | None = None
    """The SHA-256 of the JWT."""
    distribution: Distribution | None = None
    revocations: list[Revocation] = Field(default_factory=list)
    """The latest 1,000 of the user keys that the JWT revokes."""
    revocation_count: Int32 | None = None
    """How many user keys the JWT revokes."""
    last_recovery_time: Time | None = None
    """When the account last took on revocations that no NatsUser had asked for."""


class NatsAccountStatus(AccountStatus):
    """The account's identity and imports, and how far its JWT has reached the servers."""

    imports: list[ImportStatus] = Field(default_factory=list)
    """The imports that are in force."""
    closed_jwt: Annotated[str | None, Field(alias="closedJWT")] = None
    """A JWT that admits nobody and keeps the streams. Sutler pushes it if the account is deleted and its
    NatsOperator is gone."""


class NatsAccount(Kind):
    """A tenant of a NATS system, with its own subjects, users, streams and limits."""

    resource = Resource(AUTH_GROUP, VERSION, "NatsAccount", "natsaccounts")
    short_names = ("nacc",)

    spec: NatsAccountSpec
    """Its operator, its limits, and what it shares."""
    status: NatsAccountStatus = Field(default_factory=NatsAccountStatus)

    def references(self) -> Iterable[Reference]:
        yield self.spec.operator_ref.to("NatsOperator")
        yield from seed_references(self.spec.keys)
        yield from dict.fromkeys(each.account_ref.to(each.account_ref.kind) for each in self.spec.imports)


class NatsSystemAccount(Kind):
    """The account through which servers are monitored and managed. Its operator must name it."""

    resource = Resource(AUTH_GROUP, VERSION, "NatsSystemAccount", "natssystemaccounts")
    short_names = ("nsys",)

    spec: IdentitySpec
    """Its operator and its keys."""
    status: AccountStatus = Field(default_factory=AccountStatus)

    def references(self) -> Iterable[Reference]:
        yield self.spec.operator_ref.to("NatsOperator")
        yield from seed_references(self.spec.keys)


AnyAccount = NatsAccount | NatsSystemAccount
ACCOUNT_KINDS: dict[str, type[AnyAccount]] = {
    "NatsAccount": NatsAccount,
    "NatsSystemAccount": NatsSystemAccount,
}
