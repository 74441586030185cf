"""NatsUser."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from sutler.credentials.status import Issuer, IssuerStatus
from sutler.kube.markers import IMMUTABLE, LIST_SET, Rule
from sutler.kube.model import AGE, READY, REASON, Column, Model, Reference, Time
from sutler.kube.resource import Key, Resource
from sutler.nats.api.account import ACCOUNT_KINDS, AccountReference, AnyAccount, SubjectText
from sutler.nats.api.common import VERSION, Credentials, CredentialsKey
from sutler.nats.api.keys import AUTH_GROUP, PublicKey

ConnectionType = Literal["STANDARD", "WEBSOCKET", "LEAFNODE", "LEAFNODE_WS", "MQTT", "MQTT_WS", "IN_PROCESS"]
Preset = Literal["cluster-controller", "jetstream-controller", "auth-controller", "readonly", "leafnode"]
Subjects = Annotated[list[SubjectText], Field(max_length=1000)]


class SubjectPermissions(Model):
    admission = (
        Rule(
            "!has(self.allow) || size(self.allow) > 0 || has(self.deny) && '>' in self.deny",
            'an empty list would allow everything; for nothing write deny: [">"], '
            'and for anything allow: [">"]',
            ".allow",
        ),
    )

    allow: Subjects = Field(default_factory=list)
    """The subjects that may be used. If it is left out, all may. For none, write `deny: [">"]`."""
    deny: Subjects = Field(default_factory=list)
    """Exceptions, which win over `allow`."""


class Permissions(Model):
    publish: SubjectPermissions | None = None
    """Where the user may send messages and requests."""
    subscribe: SubjectPermissions | None = None
    """What it may listen to. Replies need `_INBOX.>`. A queue group may follow a subject, after a space."""


class NatsUserSpec(Model):
    admission = (
        Rule(
            "!has(self.preset) || !has(self.permissions) && !has(self.connectionTypes)",
            "a preset replaces permissions and connectionTypes; leave those out",
            ".preset",
        ),
        Rule(
            "!has(self.publicKey) || !has(self.credentials)",
            "with publicKey the client holds the seed and no Secret is written; leave out credentials",
            ".publicKey",
        ),
        Rule(
            "!has(self.preset) || !self.preset.endsWith('-controller')"
            " || self.accountRef.kind == 'NatsSystemAccount'",
            "a controller preset needs accountRef.kind: NatsSystemAccount",
            ".preset",
        ),
        Rule(
            "!has(self.preset) || self.preset != 'readonly' || self.accountRef.kind == 'NatsAccount'",
            "the preset readonly needs accountRef.kind: NatsAccount",
            ".preset",
        ),
    )

    account_ref: Annotated[AccountReference, IMMUTABLE]
    """The account that the user belongs to, for good."""
    permissions: Permissions | None = None
    """By default, everything within the account. Narrowing them revokes the user's earlier JWTs."""
    connection_types: Annotated[list[ConnectionType], LIST_SET] | None = None
    """The ways in which it may connect. With none listed, any."""
    preset: Preset | None = None
    """A ready-made set of permissions."""
    public_key: PublicKey | None = None
    """The key of a client that keeps its own seed. The JWT then appears in status, and there is no Secret."""
    credentials: Credentials | None = None
    """Where to write the creds file. By default, the key user.creds of the Secret <name>-creds."""


class VoidKey(Model):
    public_key: str
    """The user key."""
    at: Time
    """Its JWTs from this time or earlier are to be void."""


class NatsUserStatus(IssuerStatus):
    """The user's identity and credential."""

    public_key: str | None = None
    """The user's public key."""
    jwt: str | None = None
    """The user JWT, if the client keeps its own seed."""
    signed_by: str | None = None
    """The account's key that signed the current JWT."""
    signed_at: Time | None = None
    """The time of issue in the current JWT."""
    replaced_keys: list[VoidKey] = Field(default_factory=list)
    """Earlier keys whose overlap is over. Each stays here until the servers refuse it."""
    revoking: VoidKey | None = None
    """JWTs of the current key that are being revoked: after narrowing, deletion or the loss of a grant."""
    disconnected: list[str] = Field(default_factory=list)
    """Earlier credentials whose clients were disconnected once, so that they log in with the new one."""


class NatsUser(Issuer):
    """A login to a NATS account. Deleting it revokes the login and closes its connections."""

    resource = Resource(AUTH_GROUP, VERSION, "NatsUser", "natsusers")
    short_names = ("nuser",)
    columns = (Column("Account", ".spec.accountRef.name"), READY, REASON, AGE)

    spec: NatsUserSpec
    """Its account, its rights, and where its credentials go."""
    status: NatsUserStatus = Field(default_factory=NatsUserStatus)

    @property
    def account(self) -> Key:
        return self.spec.account_ref.key(self.namespace)

    @property
    def account_kind(self) -> type[AnyAccount]:
        return ACCOUNT_KINDS[self.spec.account_ref.kind]

    @property
    def creds_place(self) -> CredentialsKey:
        if self.spec.credentials:
            return self.spec.credentials.secret_key_ref
        return CredentialsKey.model_construct(name=f"{self.name}-creds")

    @property
    def secret_name(self) -> str | None:
        return None if self.spec.public_key else self.creds_place.name

    @property
    def rotation_refusal(self) -> str | None:
        if self.spec.public_key:
            return "the client holds this user's seed; make a new key there, and put it in spec.publicKey"
        return None

    def references(self) -> Iterable[Reference]:
        yield self.spec.account_ref.to(self.spec.account_ref.kind)
