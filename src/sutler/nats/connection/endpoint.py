"""Turns a NatsConnection and its Secrets into an Endpoint to connect to."""

import ssl
from dataclasses import dataclass, field

from sutler.kube.resource import Key
from sutler.nats.api.common import CA, Credentials
from sutler.nats.api.connection import NatsConnection, NatsConnectionSpec
from sutler.nats.connection.reasons import PoolReason
from sutler.nats.protocol import creds
from sutler.nats.protocol.client import Endpoint
from sutler.runtime.outcome import Waiting
from sutler.runtime.reader import Reader


class ConnectionNotFound(Waiting):
    def __init__(self, key: Key) -> None:
        super().__init__(PoolReason.CONNECTION_NOT_FOUND, f"NatsConnection {key} does not exist; create it")


class UnusableSecret(Waiting):
    """Its reason is SecretNotFound or InvalidSecret."""


@dataclass(frozen=True)
class Material:
    """A connection's servers, CA bundle and creds, unparsed. Cheap to compare, unlike an Endpoint."""

    spec: NatsConnectionSpec = field(repr=False)
    creds: bytes | None = field(repr=False)
    ca: bytes | None = field(repr=False)

    def endpoint(self) -> Endpoint:
        spec, login, bundle = self.spec, None, None
        if spec.credentials and self.creds:
            try:
                login = creds.parse(self.creds)
            except creds.InvalidCreds as error:
                raise _invalid(spec.credentials, f"is unusable: {error}") from None
        if spec.tls and spec.tls.ca and self.ca:
            bundle = self.ca.decode("ascii", "ignore")  # PEM is ASCII; a BOM or a comment may not be
            try:
                ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=bundle)
            except (ssl.SSLError, ValueError):
                raise _invalid(spec.tls.ca, "is not a bundle of PEM certificates in ASCII or UTF-8") from None
        return Endpoint(
            tuple(spec.servers),
            login,
            bundle,
            require_tls=spec.tls is not None,
            handshake_first=bool(spec.tls and spec.tls.handshake_first),
        )


async def read_material(reader: Reader, key: Key) -> Material:
    spec = reader.view(NatsConnection, _spec, key.name, key.namespace)
    if spec is None:
        raise ConnectionNotFound(key)
    return Material(
        spec,
        await _entry(reader, key.namespace, spec.credentials),
        await _entry(reader, key.namespace, spec.tls.ca if spec.tls else None),
    )


async def read_endpoint(reader: Reader, key: Key) -> Endpoint:
    """Checks no grant. Raises ConnectionNotFound or UnusableSecret."""
    return (await read_material(reader, key)).endpoint()


def _spec(connection: NatsConnection) -> NatsConnectionSpec:
    return connection.spec


async def _entry(reader: Reader, namespace: str, place: Credentials | CA | None) -> bytes | None:
    if place is None:
        return None
    selector = place.secret_key_ref
    secret = await reader.secret(selector.name, namespace)
    if secret is None:
        raise UnusableSecret(
            PoolReason.SECRET_NOT_FOUND, f"Secret {namespace}/{selector.name} does not exist; create it"
        )
    if not secret.data.get(selector.key):
        raise _invalid(place, "is missing or empty; fill it, or name another in secretKeyRef.key")
    return secret.data[selector.key]


def _invalid(place: Credentials | CA, fault: str) -> UnusableSecret:
    selector = place.secret_key_ref
    return UnusableSecret(PoolReason.INVALID_SECRET, f"key {selector.key} of Secret {selector.name} {fault}")
