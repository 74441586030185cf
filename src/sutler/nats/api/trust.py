"""NatsOperatorTrust and NatsAccountTrust."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pydantic import Field

from sutler.kube.markers import Rule
from sutler.kube.model import Kind, Model, Reference, Status
from sutler.kube.resource import Resource
from sutler.nats.api.common import GROUP, VERSION, ObjectReference
from sutler.nats.api.keys import Jwt, PublicKey


class Roots(NamedTuple):
    operator_jwt: str
    system_account_jwt: str


class TrustedAccount(NamedTuple):
    public_key: str
    jwt: str | None


class NatsOperatorTrustSpec(Model):
    admission = (
        Rule(
            "has(self.operatorJWT) == has(self.systemAccountJWT)",
            "operatorJWT and systemAccountJWT go together",
        ),
        Rule(
            "has(self.operatorRef) != (has(self.operatorJWT) || has(self.systemAccountJWT))",
            "set either operatorRef, or operatorJWT and systemAccountJWT",
        ),
    )

    operator_ref: ObjectReference | None = None
    """A NatsOperator, whose JWTs are then kept in this resource's status."""
    operator_jwt: Annotated[Jwt | None, Field(alias="operatorJWT")] = None
    """The JWT of an operator that lives elsewhere."""
    system_account_jwt: Annotated[Jwt | None, Field(alias="systemAccountJWT")] = None
    """The JWT of that operator's system account."""


class NatsOperatorTrustStatus(Status):
    """The public JWTs of the operator and its system account."""

    operator_jwt: Annotated[str | None, Field(alias="operatorJWT")] = None
    """With operatorRef: the operator's JWT."""
    system_account_jwt: Annotated[str | None, Field(alias="systemAccountJWT")] = None
    """With operatorRef: its system account's JWT."""


class NatsOperatorTrust(Kind):
    """The two JWTs that a NatsCluster needs in order to trust an operator."""

    resource = Resource(GROUP, VERSION, "NatsOperatorTrust", "natsoperatortrusts")

    spec: NatsOperatorTrustSpec
    """The operator, by reference or by value."""
    status: NatsOperatorTrustStatus = Field(default_factory=NatsOperatorTrustStatus)

    @property
    def roots(self) -> Roots | None:
        """In either form, unchecked. None while a reference is unresolved."""
        source = self.status if self.spec.operator_ref else self.spec
        if source.operator_jwt and source.system_account_jwt:
            return Roots(source.operator_jwt, source.system_account_jwt)
        return None

    def references(self) -> Iterable[Reference]:
        return [self.spec.operator_ref.to("NatsOperator")] if self.spec.operator_ref else []


class NatsAccountTrustSpec(Model):
    admission = (
        Rule("has(self.accountRef) != has(self.publicKey)", "set either accountRef or publicKey"),
        Rule("!has(self.jwt) || has(self.publicKey)", "jwt needs publicKey", ".jwt"),
    )

    account_ref: ObjectReference | None = None
    """A NatsAccount, whose key and JWT are then kept in this resource's status."""
    public_key: PublicKey | None = None
    """The key of an account that lives elsewhere."""
    jwt: Jwt | None = None
    """That account's JWT, so that a leaf can serve it before it reaches its hub."""


class NatsAccountTrustStatus(Status):
    """The account's public identity."""

    public_key: str | None = None
    """With accountRef: the account's public key."""
    jwt: str | None = None
    """With accountRef: the account's JWT."""


class NatsAccountTrust(Kind):
    """The local account to which a leaf NatsCluster binds a remote."""

    resource = Resource(GROUP, VERSION, "NatsAccountTrust", "natsaccounttrusts")

    spec: NatsAccountTrustSpec
    """The account, by reference or by value."""
    status: NatsAccountTrustStatus = Field(default_factory=NatsAccountTrustStatus)

    @property
    def account(self) -> TrustedAccount | None:
        """In either form, unchecked. None while a reference is unresolved."""
        source = self.status if self.spec.account_ref else self.spec
        return TrustedAccount(source.public_key, source.jwt) if source.public_key else None

    def references(self) -> Iterable[Reference]:
        return [self.spec.account_ref.to("NatsAccount")] if self.spec.account_ref else []
