"""The bodies of operator, account, user and activation JWTs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from sutler.nats.protocol.jwt import Body, Claims, Token
from sutler.nats.protocol.permissions import UserPermissions

UNLIMITED = -1  # on the wire, an absent limit is 0 and allows nothing
ALL_USERS = "*"

Flow = Literal["stream", "service"]


@dataclass(frozen=True)
class Export:
    name: str
    subject: str
    type: Flow
    private: bool = False
    response_type: str = "Singleton"

    @classmethod
    def from_wire(cls, body: Body) -> Self:
        private, response_type = body.get("token_req", False), body.get("response_type", "Singleton")
        return cls(body.get("name", ""), body["subject"], body["type"], private, response_type)

    def to_wire(self) -> Body:
        return _present(
            name=self.name,
            subject=self.subject,
            type=self.type,
            token_req=self.private,
            response_type=self.type == "service" and self.response_type,
        )


@dataclass(frozen=True)
class Import:
    name: str
    subject: str
    type: Flow
    account: str
    local_subject: str = ""
    token: str = ""

    @classmethod
    def from_wire(cls, body: Body) -> Self:
        local, token = body.get("local_subject", ""), body.get("token", "")
        return cls(body.get("name", ""), body["subject"], body["type"], body["account"], local, token)

    def to_wire(self) -> Body:
        return _present(
            name=self.name,
            subject=self.subject,
            type=self.type,
            account=self.account,
            local_subject=self.local_subject != self.subject and self.local_subject,
            token=self.token,
        )


def limits(connections: int = 0, subscriptions: int = 0, payload: int = 0) -> dict[str, int]:
    """An account's limits, where 0 is unlimited."""
    chosen = {"conn": connections, "subs": subscriptions, "payload": payload}
    unlimited = dict.fromkeys(("data", "imports", "exports", "leaf"), UNLIMITED)
    return {**{name: value or UNLIMITED for name, value in chosen.items()}, **unlimited, "wildcards": True}


def jetstream_limits(memory: int = 0, disk: int = 0, streams: int = 0, consumers: int = 0) -> dict[str, int]:
    """Added to an account's limits, these turn JetStream on. 0 is unlimited."""
    chosen = {"mem_storage": memory, "disk_storage": disk, "streams": streams, "consumer": consumers}
    return {name: value or UNLIMITED for name, value in chosen.items()}


def jetstream_part(limits: Mapping[str, int]) -> dict[str, int]:
    """Those of an account's limits that concern JetStream. Empty if it is off."""
    return {name: limits[name] for name in jetstream_limits() if limits.get(name)}


@dataclass(frozen=True)
class Account:
    public_key: str
    name: str
    signing_keys: tuple[str, ...] = ()
    limits: Mapping[str, int] = field(default_factory=limits)
    exports: tuple[Export, ...] = ()
    imports: tuple[Import, ...] = ()
    revocations: Mapping[str, int] = field(default_factory=dict)
    """For each user key, the time up to which its JWTs are refused."""

    @classmethod
    def of(cls, token: Token) -> Self:
        return cls(
            token.subject,
            token.claims.name,
            signing_keys(token),
            token.nats.get("limits", {}),
            tuple(map(Export.from_wire, token.nats.get("exports", ()))),
            tuple(map(Import.from_wire, token.nats.get("imports", ()))),
            revocations(token),
        )

    @property
    def has_jetstream(self) -> bool:
        return bool(jetstream_part(self.limits))

    @property
    def is_closed(self) -> bool:
        return self == self.closed()

    def closed(self) -> Self:
        """The account with its streams and revocations, and no way in. A limit of 0 admits no connection."""
        return replace(
            self, signing_keys=(), limits={**self.limits, "conn": 0, "leaf": 0}, exports=(), imports=()
        )

    def claims(self) -> Claims:
        exports = sorted(self.exports, key=lambda export: (export.subject, export.type))
        imports = sorted(self.imports, key=lambda taken: (taken.subject, taken.account, taken.type))
        body = _present(
            limits=dict(self.limits),
            signing_keys=sorted(self.signing_keys),
            exports=[export.to_wire() for export in exports],
            imports=[taken.to_wire() for taken in imports],
            revocations=dict(self.revocations),
            default_permissions={"pub": {}, "sub": {}},
        )
        return _claims("account", self.public_key, self.name, body)


@dataclass(frozen=True)
class User:
    """What a user JWT says of its user. One that differs from the spec in any of this is signed again."""

    account: str
    permissions: UserPermissions

    @classmethod
    def of(cls, token: Token) -> Self:
        return cls(token.account, UserPermissions.from_wire(token.nats))

    def claims(self, public_key: str, name: str) -> Claims:
        unlimited = dict.fromkeys(("subs", "data", "payload"), UNLIMITED)
        body = {**self.permissions.to_wire(), **unlimited, "issuer_account": self.account}
        return _claims("user", public_key, name, body)


def operator(
    public_key: str, name: str, signing: Iterable[str], system_account: str, strict: bool = False
) -> Claims:
    """With `strict`, servers accept only what a signing key signs, and nothing that an identity key does."""
    body = _present(
        signing_keys=sorted(signing), system_account=system_account, strict_signing_key_usage=strict
    )
    return _claims("operator", public_key, name, body)


def user(public_key: str, name: str, account: str, permissions: UserPermissions) -> Claims:
    return User(account, permissions).claims(public_key, name)


def activation(export: Export, exporter: str, importer: str) -> Claims:
    body = {"subject": export.subject, "kind": export.type, "issuer_account": exporter}
    return _claims("activation", importer, export.name, body)


def deletion(signer: str, accounts: Iterable[str]) -> Claims:
    """A request to resolvers to forget accounts, which `signer` must sign."""
    return Claims(signer, "", {"accounts": sorted(accounts), "version": 2})


def signing_keys(token: Token) -> tuple[str, ...]:
    # A scoped signing key, as nsc makes them, is an object.
    return tuple(key if isinstance(key, str) else key["key"] for key in token.nats.get("signing_keys", ()))


def is_strict(operator: Token | None) -> bool:
    return bool(operator and operator.nats.get("strict_signing_key_usage"))


def revocations(token: Token) -> Mapping[str, int]:
    """For each user key that an account JWT revokes, the time up to which its JWTs are refused."""
    found: Mapping[str, int] = token.nats.get("revocations", {})
    return found


def revoked_until(revocations: Mapping[str, int], user_key: str) -> int:
    """The user's JWTs are refused if issued at or before this time."""
    return max(revocations.get(user_key, 0), revocations.get(ALL_USERS, 0))


def _claims(type_: str, subject: str, name: str, body: Body) -> Claims:
    return Claims(subject, name, {**body, "type": type_, "version": 2})


def _present(**fields: object) -> Body:
    return {name: value for name, value in fields.items() if value}
