"""NatsOperator."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from sutler.kube.markers import Rule
from sutler.kube.model import Kind, Label, Model, Reference, Status, Time
from sutler.kube.resource import Resource
from sutler.nats.api.common import VERSION, ObjectReference
from sutler.nats.api.keys import AUTH_GROUP, Jwt, Keys, Signer, offline_rules, seed_references


class Adoption(Model):
    public_key: Annotated[str, Field(pattern="^A[A-Z2-7]{55}$")]
    """The account's public key."""
    namespace: Label
    """The namespace whose NatsAccount may have it."""


class NatsOperatorSpec(Model):
    admission = (
        *offline_rules("jwt"),
        Rule(
            "!has(self.jwt) || !has(self.strictSigningKeyUsage)",
            "with jwt this is set where that is signed; leave out strictSigningKeyUsage",
            ".strictSigningKeyUsage",
        ),
    )

    keys: Keys | None = None
    jwt: Jwt | None = None
    """An operator JWT that was signed elsewhere, so that the identity's seed stays offline.
    It must name the system account's key, and list each signing key that is not retiring."""
    strict_signing_key_usage: bool | None = None
    """Has servers refuse whatever an identity key signs, since that key can never be revoked. It is on by
    default if Sutler generated the identity, and otherwise stays as it was. A change restarts the servers."""
    system_account_ref: ObjectReference
    """The NatsSystemAccount. It must name this operator in turn."""
    system_connections: Annotated[list[ObjectReference], Field(max_length=64)] = Field(default_factory=list)
    """NatsConnections over which accounts are sent to servers: one for each NATS system that trusts this
    operator, as a user with the preset auth-controller. Those of --system-connection are added."""
    adoptions: Annotated[list[Adoption], Field(max_length=1000)] = Field(default_factory=list)
    """Consent for another namespace to take over an account that the servers hold, or that a third
    namespace has held."""


class SeedSecrets(Model):
    identity: str | None = None
    """The Secret with the identity's seed."""
    signing: list[str] | None = None
    """The Secrets with the signing keys' seeds."""


class SystemAccount(Model):
    name: str | None = None
    """The name of the NatsSystemAccount."""
    public_key: str | None = None
    """Its public key."""
    jwt: str | None = None
    """Its JWT, which servers preload."""


class DeletedAccount(Model):
    public_key: str
    """The account's public key."""
    expires: Time | None = None
    """When its last JWT runs out, if ever."""
    retained: bool | None = None
    """The servers keep its streams, and let nobody in. It stays listed until it comes back."""


class NatsOperatorStatus(Status):
    """The operator's identity, and what servers need to trust it."""

    public_key: str | None = None
    """The identity's public key."""
    signing_keys: list[str] = Field(default_factory=list)
    """The public keys of the signing keys, retiring ones included."""
    signer: Signer | None = None
    seed_secrets: SeedSecrets | None = None
    """The seeds that Sutler generated. Back them up."""
    jwt: str | None = None
    """The operator JWT, which servers are configured to trust."""
    system_account: SystemAccount | None = None
    """The system account that the JWT names."""
    deleted_accounts: list[DeletedAccount] = Field(default_factory=list)
    """Accounts that servers are told to close or forget, until their JWT runs out or they come back."""


class NatsOperator(Kind):
    """The root of trust of a NATS system. It signs accounts."""

    resource = Resource(AUTH_GROUP, VERSION, "NatsOperator", "natsoperators")
    short_names = ("nop",)

    spec: NatsOperatorSpec
    """Its keys, its system account, and the way to its servers."""
    status: NatsOperatorStatus = Field(default_factory=NatsOperatorStatus)

    def references(self) -> Iterable[Reference]:
        yield self.spec.system_account_ref.to("NatsSystemAccount")
        yield from seed_references(self.spec.keys)
        yield from (connection.to("NatsConnection") for connection in self.spec.system_connections)
