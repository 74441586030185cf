"""What NatsOperator and both kinds of account say about their keys."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from sutler.kube.markers import Rule, list_map
from sutler.kube.model import Model, Reference
from sutler.nats.api.common import GROUP, ReferenceName, SecretReference

AUTH_GROUP = f"auth.{GROUP}"

PublicKey = Annotated[str, Field(max_length=256)]
Jwt = Annotated[str, Field(max_length=1024 * 1024)]

Owner = Literal["operator", "systemaccount", "account"]


class SeedKey(SecretReference):
    """The place of an nkey seed, in this namespace."""

    key: ReferenceName
    """The entry that holds the seed, bare or as nsc writes it."""


class IdentityKey(Model):
    secret_key_ref: SeedKey


class SigningKey(Model):
    name: ReferenceName
    """Tells this key from the others in the list."""
    secret_key_ref: SeedKey
    retiring: bool | None = None
    """What this key signed stays valid, and is signed again with another. Removing it is up to you."""


class Keys(Model):
    """Seeds to use. Whichever of the two is left out is generated, in a Secret that outlives the resource."""

    identity: IdentityKey | None = None
    """The key that names it."""
    signing: Annotated[list[SigningKey], Field(max_length=64), list_map("name")] = Field(default_factory=list)
    """The keys that sign on its behalf. The first that is not retiring does the signing."""


class Signer(Model):
    """The signing key in use. A new one takes over only once the servers accept it."""

    public_key: str
    """Its public key."""
    secret_key_ref: SeedKey


def offline_rules(field: str) -> tuple[Rule, ...]:
    """For the field whose presence means that the identity's seed is kept elsewhere."""
    return (
        Rule(
            f"!has(self.{field}) || !has(self.keys) || !has(self.keys.identity)",
            f"{field} keeps the identity offline, so leave out keys.identity",
            f".{field}",
        ),
        Rule(
            f"!has(self.{field}) || has(self.keys) && has(self.keys.signing) && size(self.keys.signing) > 0",
            f"{field} needs at least one key in keys.signing",
            f".{field}",
        ),
    )


def generated_seed(name: str, owner: Owner, purpose: Literal["identity", "signing-1"]) -> SeedKey:
    return SeedKey.model_construct(name=f"{name}-{owner}-{purpose}", key="seed")


def seed_references(keys: Keys | None) -> Iterator[Reference]:
    if keys:
        for key in filter(None, (keys.identity, *keys.signing)):
            yield Reference("Secret", key.secret_key_ref.name)
